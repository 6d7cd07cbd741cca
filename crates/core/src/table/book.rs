//! Who has bet what in a round. Games know only seats; the book ties them to operators, players and ids.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use super::Time;
use crate::{
    api::{self, BetResult},
    games::{Bet, Limited, Line, Seat},
    money::{Amount, Currency},
};

/// The bets of one round, cancelled ones included, in the order accepted.
#[derive(Debug, Default)]
pub(super) struct Book {
    pub(super) wagers: Vec<Wager>,
    players: Vec<Player>,
    /// Players by operator and id, and slips by operator and id. An operator's name has no line feed.
    by_name: HashMap<String, usize>,
    slips: HashMap<String, Range<usize>>,
    /// Who sits where. Without seats of its own, a game gets them at the draw.
    seats: BTreeMap<Seat, usize>,
    /// What the house could lose on the standing bets.
    exposure: BTreeMap<Currency, Amount>,
}

#[derive(Debug)]
pub(super) struct Player {
    pub(super) operator: String,
    pub(super) id: String,
    /// Places in [`Book::wagers`].
    pub(super) wagers: Vec<usize>,
    pub(super) seats: Vec<Seat>,
    unsettled: usize,
}

/// An accepted bet.
#[derive(Debug)]
pub(super) struct Wager {
    pub(super) id: String,
    pub(super) player: usize,
    /// The bet as the rules see it.
    pub(super) bet: Bet<String>,
    /// The seat that its player named, which is 0 in a game without seats.
    pub(super) named_seat: u32,
    pub(super) disguise: Option<String>,
    pub(super) limited: Limited,
    pub(super) most_won: Amount,
    pub(super) sale: Option<Box<api::Outcome>>,
    pub(super) staked: Amount,
    pub(super) raised_by: Vec<String>,
    pub(super) end: Option<End>,
}

/// How and when a bet was settled.
#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub(super) result: BetResult,
    pub(super) returned: Amount,
    pub(super) line: Option<Line>,
    pub(super) last: bool,
    pub(super) sequence: u64,
    pub(super) at: Time,
}

fn key(operator: &str, id: &str) -> String {
    [operator, id].join("\n")
}

impl Wager {
    /// A bet that is not yet in a book, and that no limit applies to.
    pub(super) fn new(id: String, bet: Bet<String>, named_seat: u32) -> Self {
        Self {
            id,
            player: 0,
            staked: bet.stake,
            bet,
            named_seat,
            disguise: None,
            limited: Limited::PerBet,
            most_won: Amount::ZERO,
            sale: None,
            raised_by: Vec::new(),
            end: None,
        }
    }

    pub(super) fn public_spot(&self) -> &str {
        self.disguise.as_ref().unwrap_or(&self.bet.spot)
    }
}

impl Book {
    pub(super) fn find_player(&self, operator: &str, id: &str) -> Option<usize> {
        self.by_name.get(&key(operator, id)).copied()
    }

    pub(super) fn player(&self, player: usize) -> &Player {
        &self.players[player]
    }

    pub(super) fn slip(&self, operator: &str, id: &str) -> Option<Range<usize>> {
        self.slips.get(&key(operator, id)).cloned()
    }

    /// The seats that are taken, with their players.
    pub(super) fn seats(&self) -> &BTreeMap<Seat, usize> {
        &self.seats
    }

    pub(super) fn exposure(&self, currency: Currency) -> Amount {
        self.exposure.get(&currency).copied().unwrap_or_default()
    }

    /// Whether any bet has been shown its `sale` draws.
    pub(super) fn has_sold(&self) -> bool {
        self.wagers.iter().any(|wager| wager.sale.is_some())
    }

    /// The places of the bets that are not yet settled.
    pub(super) fn unsettled(&self) -> Vec<usize> {
        (0..self.wagers.len()).filter(|&at| self.wagers[at].end.is_none()).collect()
    }

    /// The bets of `player` that are not yet settled, with their places.
    pub(super) fn held(&self, player: Option<usize>) -> impl Iterator<Item = (usize, &Wager)> {
        let places = player.into_iter().flat_map(|player| &self.players[player].wagers);
        places.map(|&at| (at, &self.wagers[at])).filter(|(_, wager)| wager.end.is_none())
    }

    /// Enters a checked slip, and returns its player.
    pub(super) fn add_slip(&mut self, call: &api::Call, player: &str, wagers: Vec<Wager>) -> usize {
        let (operator, first) = (&call.operator, self.wagers.len());
        let player = *self.by_name.entry(key(operator, player)).or_insert_with(|| {
            let (operator, id) = (operator.clone(), player.into());
            self.players.push(Player { operator, id, wagers: Vec::new(), seats: Vec::new(), unsettled: 0 });
            self.players.len() - 1
        });
        self.slips.insert(key(operator, &call.id), first..first + wagers.len());
        for wager in wagers {
            self.add(player, wager);
        }
        player
    }

    /// Enters one bet of a known player, and returns its place.
    pub(super) fn add(&mut self, player: usize, wager: Wager) -> usize {
        let place = self.wagers.len();
        *self.exposure.entry(wager.bet.currency).or_default() += wager.most_won;
        self.players[player].wagers.push(place);
        self.players[player].unsettled += 1;
        self.wagers.push(Wager { player, ..wager });
        place
    }

    /// Seats `player` exactly where that player's standing bets are.
    pub(super) fn reseat(&mut self, player: usize) {
        let mut seats: Vec<Seat> = self.held(Some(player)).map(|(_, wager)| wager.bet.seat).collect();
        seats.sort_unstable();
        seats.dedup();
        self.seats.retain(|_, sitter| *sitter != player);
        self.seats.extend(seats.iter().map(|&seat| (seat, player)));
        self.players[player].seats = seats;
    }

    /// Gives each player a seat, in the order of the standing bets, for a game without seats of its own.
    pub(super) fn seat_everyone(&mut self) {
        for wager in self.wagers.iter_mut().filter(|wager| wager.end.is_none()) {
            let player = &mut self.players[wager.player];
            if player.seats.is_empty() {
                let seat = Seat(self.seats.len() as u32);
                player.seats.push(seat);
                self.seats.insert(seat, wager.player);
            }
            wager.bet.seat = player.seats[0];
        }
    }

    /// Settles the bet at `place`, and works out whether it is its player's last.
    pub(super) fn settle(&mut self, place: usize, end: End) {
        let wager = &mut self.wagers[place];
        assert!(wager.end.is_none(), "a bet settles only once");
        let player = &mut self.players[wager.player];
        player.unsettled -= 1;
        wager.end = Some(End { last: player.unsettled == 0, ..end });
        let exposure = self.exposure.entry(wager.bet.currency).or_default();
        *exposure = *exposure - wager.most_won;
    }
}
