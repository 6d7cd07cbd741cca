//! One round of any game, played again outside a table.
//!
//! A game may assume that its bets were admitted, and here they come from a stranger's file. So they pass
//! the table's own admission before the game sees them.

use crate::{
    cards::Shoe,
    games::{AnyPlay, Bet, BetNo, Dealer, Illegal, Price, Ruleset, Seat, Seating, Studio},
    table::{self, Refusal},
};

/// A drawn round, with every bet on its felt.
pub(crate) struct Replay {
    play: Box<dyn AnyPlay>,
    bets: Vec<Bet<String>>,
    ruleset: Ruleset,
}

impl Replay {
    /// Draws a round of `bets`, which come in the order placed. In a studio its physical draws are `reported`.
    pub(crate) fn start(
        ruleset: &Ruleset,
        shoe: Option<Shoe>,
        mut bets: Vec<Bet<String>>,
        dealer: Dealer,
        reported: Option<&[String]>,
    ) -> Result<Self, Illegal> {
        admit(ruleset, &mut bets)?;
        let admitted: Vec<_> = bets.iter().collect();
        if ruleset.seating() == Seating::Match {
            table::check_match(&admitted).map_err(illegal)?;
        }
        let felt = ruleset.game().clone().lay(&admitted)?;
        let play = match reported {
            Some(draws) => Box::new(Studio::start((felt, shoe, dealer), draws.into(), false)?),
            None => felt.start(shoe, dealer),
        };
        Ok(Self { play, bets, ruleset: ruleset.clone() })
    }

    /// Takes `action` for `seat`.
    pub(crate) fn act(&mut self, seat: Seat, action: &str) -> Result<(), Illegal> {
        let first = self.first_bet(seat)?.clone();
        if let Price::NewBet(spot, stake) = self.play.act(seat, action)? {
            self.bets.push(Bet { spot, stake, ..first });
        }
        Ok(())
    }

    /// Takes the rules' default for `seat`, and returns it.
    pub(crate) fn time_out(&mut self, seat: Seat) -> Result<String, Illegal> {
        self.first_bet(seat)?;
        self.play.time_out(seat)
    }

    /// The first seat that has yet to decide.
    pub(crate) fn on_turn(&self) -> Option<Seat> {
        self.play.turn().waiting().next()
    }

    /// The bets as placed, and then those that actions added.
    pub(crate) fn bets(&self) -> impl Iterator<Item = (BetNo, &Bet<String>)> {
        (0..).map(BetNo).zip(&self.bets)
    }

    pub(crate) fn bet(&self, number: BetNo) -> &Bet<String> {
        &self.bets[number.0]
    }

    /// A copy that goes on with the same draws.
    pub(crate) fn fork(&self) -> Self {
        Self { play: self.play.fork(), bets: self.bets.clone(), ruleset: self.ruleset.clone() }
    }

    pub(crate) fn studio(&self) -> Option<&Studio> {
        Studio::of(&*self.play)
    }

    pub(crate) fn play(&self) -> &dyn AnyPlay {
        &*self.play
    }

    fn first_bet(&self, seat: Seat) -> Result<&Bet<String>, Illegal> {
        let first = self.bets.iter().find(|bet| bet.seat == seat && !self.ruleset.backs(&bet.spot));
        first.ok_or_else(|| Illegal(format!("seat {} has no bet", seat.0)))
    }
}

/// Checks that a table could have taken `bets`, and gives their spots the canonical spelling.
pub(crate) fn admit(ruleset: &Ruleset, bets: &mut [Bet<String>]) -> Result<(), Illegal> {
    for bet in &mut *bets {
        let unknown = |why| illegal(Refusal::UnknownSpot { spot: bet.spot.clone(), why });
        bet.spot = ruleset.game().spot(&bet.spot).map_err(unknown)?.text;
    }
    table::admit(ruleset, &bets.iter().collect::<Vec<_>>()).map_err(illegal)
}

fn illegal(refusal: Refusal) -> Illegal {
    Illegal(refusal.to_string())
}
