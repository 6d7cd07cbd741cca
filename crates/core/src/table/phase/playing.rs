//! A round from its draw on: decisions, timeouts and a dealer's calls, and booking what the game settles.

use super::dealing::Dealing;
use crate::{
    api::Funding,
    fair::Opening,
    games::{AnyPlay, Bet, Dealer, Price, Seat, Spelling, Studio},
    money::Amount,
    table::{
        allowance::{Allowance, Charge},
        book::{Fate, Wager},
        clocks::Expiry,
        fact::{Decision, Fact},
        input::{Act, Caller, Deal, Due, Lapse},
        refusal::Refusal,
        shared::{Retraction, Shared},
        time::Time,
        version::Version,
    },
};

/// From version 2 of the rules on, an input settles bets only while it has fewer events than this. The rest follow as
/// inputs of their own, so that a crowd's draw holds up no other table.
const MOST_EVENTS_AT_ONCE: usize = 2048;

pub(in crate::table) struct Playing {
    pub(super) closed_at: Time,
    pub(in crate::table) play: Box<dyn AnyPlay>,
    /// For each bet on the felt, its place in the book.
    pub(super) places: Vec<usize>,
    /// How many of the game's settlements are in the book.
    booked: usize,
    /// The turn whose clock is running.
    clocked_turn: u32,
    /// Only in a studio.
    pub(in crate::table) dealing: Option<Dealing>,
}

impl Playing {
    /// Draws, with checked `openings`.
    pub(super) fn start(round: &mut Shared, closed_at: Time, openings: &[Opening], with_slip: bool) -> Self {
        round.keys.openings = openings.into();
        round.emit(Fact::Drawn { with_slip });
        if !round.has_seats() {
            round.book.seat_everyone();
        }
        let (tags, places) = (round.book.take_tags(), round.book.unsettled());
        let (felt, dealer) = (round.take_felt(), Dealer::fair(round.keys.clone(), tags));
        let (shoe, settings) = (round.plan.shoe, round.settings());
        let play = match settings.is_studio() {
            true => Box::new(
                Studio::start((felt, shoe, dealer), Vec::new(), settings.confirms_results())
                    .expect("no draw has been reported"),
            ),
            false => felt.start(shoe, dealer),
        };
        let dealing = settings.is_studio().then(|| Dealing::new(round.now));
        let mut playing = Self { closed_at, play, places, booked: 0, clocked_turn: 0, dealing };
        playing.follow_game(round);
        playing
    }

    pub(super) fn deadline(&self, round: &Shared) -> Option<(Time, Due)> {
        if self.is_settling() {
            return Some((round.now, Due::Settle));
        }
        if let Some(dealing) = self.dealing.filter(|_| self.awaits_dealer()) {
            return dealing.deadline(round);
        }
        let (at, whose) = round.clocks.expiry()?;
        Some(match whose {
            Expiry::Undecided => {
                (self.turn_ends(round)?, Due::TimeOut { turn: self.clocked_turn, seat: None })
            }
            Expiry::Seat(seat) => (at, Due::TimeOut { turn: self.clocked_turn, seat: Some(seat) }),
            Expiry::Both => (at, Due::Void(Lapse::TiedClocks)),
        })
    }

    /// When the decision's time is up. Outside a match, that is as soon as all who have yet to decide have stayed away.
    pub(in crate::table) fn turn_ends(&self, round: &Shared) -> Option<Time> {
        let ends = round.clocks.turn_ends()?;
        let all_gone = round.clocks.all_gone(self.play.turn().waiting()).filter(|_| !round.is_match());
        Some(all_gone.map_or(ends, |gone| gone.max(round.now).min(ends)))
    }

    pub(in crate::table) fn act(
        &mut self,
        round: &mut Shared,
        caller: Caller,
        act: &Act,
    ) -> Result<(), Refusal> {
        let (player, seat) = seat_of(round, caller.operator, &act.player, act.seat)?;
        if self.awaits_dealer() {
            return Err(Refusal::AwaitsDealer);
        }
        let illegal = |action: &str, why| Refusal::IllegalAction { action: action.into(), why };
        let action =
            round.plan.ruleset.game().action(&act.action).map_err(|why| illegal(&act.action, why))?;
        let currency = round.book.currency_of(player);
        let offered = if act.price.is_empty() { Amount::ZERO } else { currency.parse_price(&act.price)? };
        let turn = self.play.turn().number();
        if act.turn != turn {
            return Err(Refusal::StaleTurn { turn: act.turn, current: turn });
        }
        let price =
            self.play.check(seat, &action.text).map_err(|why| illegal(action.public(), why))?.amount();
        if offered != price {
            return Err(Refusal::WrongPrice {
                offered: currency.format(offered),
                price: currency.format(price),
            });
        }

        let funding = match self.play.act(seat, &action.text).map_err(|why| illegal(action.public(), why))? {
            Price::Free => Funding::Unspecified,
            Price::Raise(bet, amount) => {
                let wager = &mut round.book.wagers[self.places[bet.0]];
                wager.staked += amount;
                wager.raised_by.extend((amount > Amount::ZERO).then(|| caller.id.into()));
                wager.funding
            }
            Price::NewBet(spot, stake) => {
                let first =
                    round.book.held(Some(player)).find(|(_, wager)| wager.bet.seat == seat && !wager.backs);
                let (funding, note) =
                    first.map(|(_, first)| (first.funding, first.note.clone())).unwrap_or_default();
                let wager = Wager {
                    funding,
                    note,
                    ..Wager::new(caller, 1, Bet { seat, spot, stake, currency }, act.seat)
                };
                self.places.push(round.book.add(player, wager, round.now));
                funding
            }
        };
        let price = (price > Amount::ZERO).then_some((price, currency));
        round.emit(Fact::Acted(Decision {
            player,
            seat: act.seat,
            turn,
            action,
            price,
            funding,
            timed_out: false,
        }));
        if round.has_seats() && round.plan.version >= Version::Two {
            round.note_present(player);
        }
        self.follow_game(round);
        Ok(())
    }

    /// Takes the default for `seat`, or for every seat that has not decided.
    pub(in crate::table) fn time_out(&mut self, round: &mut Shared, seat: Option<Seat>) {
        let turn = self.play.turn().number();
        round.emit(Fact::TimedOut { turn: self.clocked_turn, seat });
        for seat in seat.map_or_else(|| self.play.turn().waiting().collect(), |seat| vec![seat]) {
            let text = self.play.time_out(seat).expect("the seat's clock was running");
            let (player, action) = (round.book.seats()[&seat], Spelling { text, disguise: None });
            let seat = round.named_seat(seat);
            let (price, funding) = (None, Funding::Unspecified);
            round.emit(Fact::Acted(Decision { player, seat, turn, action, price, funding, timed_out: true }));
            self.follow_game(round);
        }
    }

    /// Whether the game has settled bets that the book has not.
    pub(in crate::table) fn is_settling(&self) -> bool {
        self.booked < self.play.settled().len()
    }

    pub(in crate::table) fn resume_settling(&mut self, round: &mut Shared) {
        round.emit(Fact::SettlingResumed);
        self.follow_game(round);
    }

    pub(in crate::table) fn awaits_dealer(&self) -> bool {
        Studio::of(&*self.play).is_some_and(|studio| studio.wait().is_some())
    }

    /// Takes a call of a studio's dealer.
    pub(in crate::table) fn deal(
        &mut self,
        round: &mut Shared,
        deal: &Deal,
        allowance: &mut Allowance,
    ) -> Result<(), Refusal> {
        let (studio, dealing) =
            Studio::of_mut(&mut *self.play).zip(self.dealing.as_mut()).expect("only a studio has a dealer");
        match deal {
            Deal::Report(report) => dealing.report(round, studio, report)?,
            Deal::Confirm { count } => Dealing::confirm(round, studio, *count)?,
            Deal::Retract { first, reason } => {
                Dealing::check_retraction(studio, *first, reason)?;
                allowance.spend(round.plan.version, Charge::Update)?;
                let (draws, foregone) = Dealing::retract(round, studio, *first, reason);
                let foregone =
                    foregone.into_iter().map(|(bet, returned)| (self.places[bet.0], returned)).collect();
                round.retractions.push(Retraction { draws, foregone });
            }
            Deal::ChangeShoe => return Err(Refusal::BettingClosed { closed_at: self.closed_at }),
        }
        self.follow_game(round);
        Ok(())
    }

    /// Books what the game has settled since its last step, and starts the next decision's clock.
    fn follow_game(&mut self, round: &mut Shared) {
        let room = match round.plan.version {
            Version::One => usize::MAX,
            _ => MOST_EVENTS_AT_ONCE.saturating_sub(round.facts.len()),
        };
        for &bet in self.play.settled()[self.booked..].iter().take(room) {
            self.booked += 1;
            let place = self.places[bet.0];
            assert_eq!(
                round.book.wagers[place].staked,
                self.play.staked(bet),
                "the book and the game agree on a stake"
            );
            round.settle(place, Fate::Decided(self.play.payout(bet).expect("a settled bet has a payout")));
        }
        if self.is_settling() {
            return;
        }

        self.dealing.iter_mut().for_each(|dealing| dealing.heard(round));
        let turn = self.play.turn();
        if !turn.is_over() && turn.number() != self.clocked_turn {
            let to_act = turn.waiting().next().filter(|_| round.is_match());
            round.clocks.start_turn(to_act, round.now);
            self.clocked_turn = turn.number();
        }
    }
}

/// The book's player and the game's seat, if that player sits at the seat `named`.
fn seat_of(round: &Shared, operator: &str, player: &str, named: u32) -> Result<(usize, Seat), Refusal> {
    let found = round.book.find_player(operator, player).and_then(|player| {
        let seats = &round.book.player(player).seats;
        seats.iter().find(|&&seat| round.named_seat(seat) == named).map(|&seat| (player, seat))
    });
    found.ok_or_else(|| Refusal::NotYourSeat { player: player.into(), seat: named })
}
