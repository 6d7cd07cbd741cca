//! Who has bet what in a round. Games know only seats; the book ties them to operators, players and ids.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    sync::Arc,
};

use super::{fact::Decision, input::Caller, time::Time};
use crate::{
    api,
    fair::BetTag,
    games::{Bet, Limited, Payout, Seat, make_room},
    money::{Amount, Currency},
};

/// The bets of one round, cancelled ones included, in the order accepted.
#[derive(Debug, Default)]
pub(super) struct Book {
    pub(super) wagers: Vec<Wager>,
    /// The tag of each, until the draw takes them. They lie apart so that a crowd's need not be copied then.
    pub(super) tags: Vec<BetTag>,
    players: Vec<Player>,
    /// Players by operator and id, and slips by operator and id. An operator's name has no line feed.
    by_name: HashMap<String, usize>,
    slips: HashMap<String, Range<usize>>,
    /// Who sits where. Without seats of its own, a game gets them at the draw.
    seats: BTreeMap<Seat, usize>,
    /// How many players have a bet that is not cancelled.
    pub(super) playing: u32,
    /// How many bets of guests are unsettled, and since when there has been one.
    guest_stakes: Option<(usize, Time)>,
    /// Whether any bet has been shown its `sale` draws.
    has_sold: bool,
    /// When the first bet was accepted.
    pub(super) first_bet_at: Option<Time>,
    /// The player of each slip, decision and settlement, in order.
    pub(super) changed: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Player {
    pub(super) operator: String,
    pub(super) id: String,
    is_guest: bool,
    /// Places in [`Book::wagers`].
    pub(super) wagers: Vec<usize>,
    pub(super) seats: Vec<Seat>,
    /// Each with its sequence number and its time.
    pub(super) decisions: Vec<(u64, Time, Decision)>,
    unsettled: u32,
    uncancelled: u32,
}

/// An accepted bet.
#[derive(Debug)]
pub(crate) struct Wager {
    pub(crate) id: String,
    pub(super) player: usize,
    /// The bet as the rules see it.
    pub(crate) bet: Bet<String>,
    /// The seat that its player named, which is 0 in a game without seats.
    pub(crate) named_seat: u32,
    /// The sequence number of its slip. None if an action made it.
    pub(crate) slip: Option<u64>,
    pub(super) disguise: Option<String>,
    /// It backs its seat, and does not take it.
    pub(crate) backs: bool,
    /// The spots over which it is spread, each with its number of chips and the stake of one.
    pub(super) chips: Vec<(String, u32, Amount)>,
    pub(super) limited: Limited,
    pub(super) most_won: Amount,
    pub(super) accepted_at: Time,
    pub(super) funding: api::Funding,
    pub(super) note: Option<Arc<str>>,
    /// Its slip took the place of its player's earlier ones.
    pub(crate) replaces: bool,
    pub(super) sale: Option<Box<api::Outcome>>,
    pub(crate) staked: Amount,
    pub(super) raised_by: Vec<String>,
    pub(crate) end: Option<End>,
}

/// How a bet ended.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fate {
    Decided(Payout),
    Cancelled,
    Void,
}

/// How and when a bet was settled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub(crate) fate: Fate,
    /// Whether its player had no other bet open.
    pub(super) last: bool,
    pub(crate) sequence: u64,
    pub(super) at: Time,
}

/// The id of the bet at `place` in a call, counting from 1.
pub(super) fn bet_id(call: &str, place: usize) -> String {
    [call, "/", itoa::Buffer::new().format(place)].concat()
}

fn key(operator: &str, id: &str) -> String {
    [operator, id].join("\n")
}

impl Wager {
    /// The bet at `place` in a call. It is not yet in a book, and no limit applies to it.
    pub(super) fn new(caller: Caller, place: usize, bet: Bet<String>, named_seat: u32) -> Self {
        Self {
            id: bet_id(caller.id, place),
            player: 0,
            staked: bet.stake,
            bet,
            named_seat,
            slip: None,
            disguise: None,
            backs: false,
            chips: Vec::new(),
            limited: Limited::PerBet,
            most_won: Amount::ZERO,
            accepted_at: Time(0),
            funding: api::Funding::Unspecified,
            note: None,
            replaces: false,
            sale: None,
            raised_by: Vec::new(),
            end: None,
        }
    }

    /// The id of the call that placed it.
    pub(super) fn call(&self) -> &str {
        self.id.rsplit_once('/').map_or(&self.id, |(call, _)| call)
    }

    pub(super) fn public_spot(&self) -> &str {
        self.disguise.as_ref().unwrap_or(&self.bet.spot)
    }

    /// What it has on `spot`, itself or in chips.
    pub(super) fn on(&self, spot: &str) -> Amount {
        let chips =
            self.chips.iter().filter(|(under, ..)| under == spot).map(|&(_, count, chip)| chip * count);
        if self.bet.spot == spot { self.bet.stake } else { chips.sum() }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        matches!(self.end, Some(End { fate: Fate::Cancelled, .. }))
    }
}

impl Book {
    pub(super) fn find_player(&self, operator: &str, id: &str) -> Option<usize> {
        self.by_name.get(&key(operator, id)).copied()
    }

    pub(super) fn player(&self, player: usize) -> &Player {
        &self.players[player]
    }

    pub(super) fn players(&self) -> &[Player] {
        &self.players
    }

    pub(super) fn slip(&self, operator: &str, id: &str) -> Option<Range<usize>> {
        self.slips.get(&key(operator, id)).cloned()
    }

    /// The seats that are taken, with their players.
    pub(super) fn seats(&self) -> &BTreeMap<Seat, usize> {
        &self.seats
    }

    pub(super) fn has_sold(&self) -> bool {
        self.has_sold
    }

    /// Since when a guest has had a stake in the round without a break, if one has now.
    pub(super) fn guest_stake_since(&self) -> Option<Time> {
        self.guest_stakes.map(|(_, since)| since)
    }

    /// The places of the bets that are not yet settled.
    pub(super) fn unsettled(&self) -> Vec<usize> {
        (0..self.wagers.len()).filter(|&at| self.wagers[at].end.is_none()).collect()
    }

    /// Hands over the tags of those bets, for the draw.
    pub(super) fn take_tags(&mut self) -> Vec<BetTag> {
        let (mut tags, mut wagers) = (std::mem::take(&mut self.tags), self.wagers.iter());
        tags.retain(|_| wagers.next().is_some_and(|wager| wager.end.is_none()));
        tags
    }

    /// The bets of `player` that are not yet settled, with their places.
    pub(super) fn held(&self, player: Option<usize>) -> impl Iterator<Item = (usize, &Wager)> {
        let places = player.into_iter().flat_map(|player| &self.players[player].wagers);
        places.map(|&at| (at, &self.wagers[at])).filter(|(_, wager)| wager.end.is_none())
    }

    /// The currency of a seated player's bets. Only cancelled ones can be in another.
    pub(super) fn currency_of(&self, player: usize) -> Currency {
        let mut wagers = self.players[player].wagers.iter().map(|&place| &self.wagers[place]);
        wagers.find(|wager| !wager.is_cancelled()).expect("a seated player has a bet").bet.currency
    }

    /// Finds a player, or enters one with no bets.
    pub(super) fn enrol(&mut self, operator: &str, id: &str, is_guest: bool) -> usize {
        *self.by_name.entry(key(operator, id)).or_insert_with(|| {
            self.players.push(Player {
                operator: operator.into(),
                id: id.into(),
                is_guest,
                ..Player::default()
            });
            self.players.len() - 1
        })
    }

    /// Makes room for so many `bets` in all, and as many players.
    pub(super) fn reserve(&mut self, bets: usize) {
        make_room(&mut self.wagers, bets);
        make_room(&mut self.tags, bets);
        make_room(&mut self.players, bets);
    }

    /// Enters a checked slip, and returns the places of its bets.
    pub(super) fn add_slip(&mut self, player: usize, id: &str, wagers: Vec<Wager>, at: Time) -> Range<usize> {
        let places = self.wagers.len()..self.wagers.len() + wagers.len();
        self.slips.insert(key(&self.players[player].operator, id), places.clone());
        for wager in wagers {
            self.tags.push(BetTag::new(&self.players[player].operator, &wager.id));
            self.add(player, wager, at);
        }
        places
    }

    /// Enters one bet, and returns its place.
    pub(super) fn add(&mut self, player: usize, wager: Wager, at: Time) -> usize {
        let (place, holder) = (self.wagers.len(), &mut self.players[player]);
        self.first_bet_at.get_or_insert(at);
        holder.wagers.push(place);
        holder.unsettled += 1;
        self.playing += u32::from(holder.uncancelled == 0);
        holder.uncancelled += 1;
        if holder.is_guest {
            self.guest_stakes.get_or_insert((0, at)).0 += 1;
        }
        self.wagers.push(Wager { player, accepted_at: at, ..wager });
        place
    }

    pub(super) fn note_decision(&mut self, sequence: u64, at: Time, decision: &Decision) {
        self.players[decision.player].decisions.push((sequence, at, decision.clone()));
    }

    pub(super) fn sell(&mut self, place: usize, shown: api::Outcome) {
        (self.wagers[place].sale, self.has_sold) = (Some(Box::new(shown)), true);
    }

    /// Seats `player` exactly where that player's standing bets are.
    pub(super) fn reseat(&mut self, player: usize) {
        let mut seats: Vec<Seat> = self
            .held(Some(player))
            .filter(|(_, wager)| !wager.backs)
            .map(|(_, wager)| wager.bet.seat)
            .collect();
        seats.sort_unstable();
        seats.dedup();
        self.seats.retain(|_, sitter| *sitter != player);
        self.seats.extend(seats.iter().map(|&seat| (seat, player)));
        self.players[player].seats = seats;
    }

    /// Gives each player a seat, in the order of the standing bets, for a game without seats of its own.
    pub(super) fn seat_everyone(&mut self) {
        let mut seated = Vec::with_capacity(self.players.len());
        for wager in self.wagers.iter_mut().filter(|wager| wager.end.is_none()) {
            let player = &mut self.players[wager.player];
            if player.seats.is_empty() {
                let seat = Seat(seated.len() as u32);
                player.seats.push(seat);
                seated.push((seat, wager.player));
            }
            wager.bet.seat = player.seats[0];
        }
        self.seats = BTreeMap::from_iter(seated);
    }

    /// Settles the bet at `place`, by the event of that `sequence` number.
    pub(super) fn settle(&mut self, place: usize, fate: Fate, sequence: u64, at: Time) {
        let wager = &mut self.wagers[place];
        assert!(wager.end.is_none(), "a bet settles only once");
        let player = &mut self.players[wager.player];
        player.unsettled -= 1;
        wager.end = Some(End { fate, last: player.unsettled == 0, sequence, at });
        if matches!(fate, Fate::Cancelled) {
            player.uncancelled -= 1;
            self.playing -= u32::from(player.uncancelled == 0);
        }
        if player.is_guest {
            self.guest_stakes =
                self.guest_stakes.map(|(count, since)| (count - 1, since)).filter(|&(count, _)| count > 0);
        }
    }
}
