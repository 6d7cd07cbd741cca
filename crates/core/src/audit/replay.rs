//! One round of any game, played again outside a table.
//!
//! A game may assume that its bets were admitted, and here they come from a stranger's file. So they pass
//! the same rules as at a table, limits aside, before the game sees them.

use std::collections::BTreeMap;

use crate::{
    cards::Shoe,
    games::{AnyPlay, Bet, BetNo, Dealer, Illegal, Price, Ruleset, Seat, Seating},
    table::Refusal,
};

/// A drawn round, with every bet on its felt.
pub(super) struct Replay {
    play: Box<dyn AnyPlay>,
    bets: Vec<Bet<String>>,
}

impl Replay {
    /// Draws a round of `bets`, which come in the order placed.
    pub(super) fn start(
        ruleset: &Ruleset,
        shoe: Option<Shoe>,
        mut bets: Vec<Bet<String>>,
        dealer: Dealer,
    ) -> Result<Self, Illegal> {
        admit(ruleset, &mut bets)?;
        if ruleset.seating() == Seating::Match {
            let even = matches!(&bets[..], [a, b]
                if a.seat != b.seat && (a.stake, a.currency) == (b.stake, b.currency));
            Illegal::unless(even, "a match has two seats, each with one bet of the same stake")?;
        }
        let play = ruleset.game().clone().start(&bets.iter().collect::<Vec<_>>(), shoe, dealer)?;
        Ok(Self { play, bets })
    }

    /// Takes `action` for `seat`.
    pub(super) fn act(&mut self, seat: Seat, action: &str) -> Result<(), Illegal> {
        let first = self.first_bet(seat)?.clone();
        if let Price::NewBet(spot, stake) = self.play.act(seat, action)? {
            self.bets.push(Bet { spot, stake, ..first });
        }
        Ok(())
    }

    /// Takes the rules' default for `seat`, and returns it.
    pub(super) fn time_out(&mut self, seat: Seat) -> Result<String, Illegal> {
        self.first_bet(seat)?;
        self.play.time_out(seat)
    }

    /// The first seat that has yet to decide.
    pub(super) fn on_turn(&self) -> Option<Seat> {
        self.play.turn().waiting().next()
    }

    /// The bets as placed, and then those that actions added.
    pub(super) fn bets(&self) -> impl Iterator<Item = (BetNo, &Bet<String>)> {
        (0..).map(BetNo).zip(&self.bets)
    }

    pub(super) fn play(&self) -> &dyn AnyPlay {
        &*self.play
    }

    fn first_bet(&self, seat: Seat) -> Result<&Bet<String>, Illegal> {
        let first = self.bets.iter().find(|bet| bet.seat == seat);
        first.ok_or_else(|| Illegal(format!("seat {} has no bet", seat.0)))
    }
}

/// Checks that a table could have taken `bets`, and gives their spots the canonical spelling.
pub(super) fn admit(ruleset: &Ruleset, bets: &mut [Bet<String>]) -> Result<(), Illegal> {
    let game = ruleset.game();
    let seats = match ruleset.seating() {
        Seating::Open => 1,
        Seating::Seats(seats) => seats,
        Seating::Match => 2,
    };
    let mut by_seat: BTreeMap<Seat, Vec<&Bet<String>>> = BTreeMap::new();
    for bet in bets {
        let unknown = |why| Illegal(Refusal::UnknownSpot { spot: bet.spot.clone(), why }.to_string());
        bet.spot = game.spot(&bet.spot).map_err(unknown)?.text;
        Illegal::unless(bet.seat.0 < seats, format_args!("there is no seat {}", bet.seat.0))?;
        Illegal::unless(
            game.takes(bet.currency),
            format_args!("the ruleset does not take {}", bet.currency),
        )?;
        by_seat.entry(bet.seat).or_default().push(bet);
    }
    by_seat.values().try_for_each(|bets| {
        let one_currency = bets.iter().all(|bet| bet.currency == bets[0].currency);
        Illegal::unless(one_currency, "all of a seat's bets are in one currency")?;
        game.admit(bets)
    })
}
