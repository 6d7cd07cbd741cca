//! Backgammon: International, Georgian (no hit-and-run) and Long (no hitting at all).

mod board;
mod hand;
mod moves;
mod plays;
mod position;
#[cfg(test)]
mod tests;
mod view;

use board::{Checkers, Variant};
use hand::{Hand, Turn, Win};
use moves::{BIDS, Move, Submission};
pub use position::Position;
use serde::Deserialize;

use super::{
    Chance, Illegal,
    matches::{Bid, Colour, Contest, Ladder, Rake, Score, Side, Terms},
};
use crate::api;

const LARGEST_MULTIPLIER: u32 = 100;

/// A backgammon ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Backgammon {
    variant: Variant,
    targets: Vec<u32>,
    ladder: Ladder,
    results: Results,
    rake: Rake,
    options: Options,
}

/// What each kind of win multiplies a hand's value by.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Results {
    oin: u32,
    mars: u32,
    home_mars: Option<u32>,
    cox: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    target: u32,
    #[serde(default)]
    jacoby: bool,
    #[serde(default)]
    beaver: bool,
}

/// A match of backgammon.
#[derive(Clone, Debug)]
pub struct State {
    hand: Hand,
    crawford: Crawford,
    last_hand: Option<Ended>,
}

/// Where a match stands in relation to its one hand without offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Crawford {
    Ahead,
    Now,
    Past,
}

/// What is remembered of a finished hand.
#[derive(Clone, Debug)]
struct Ended {
    winner: Side,
    /// None if the loser refused an offer.
    win: Option<Win>,
    value: u32,
    points: u32,
    last_turn: Option<Turn>,
    checkers: [Checkers; 2],
}

impl Backgammon {
    /// The backgammon rules on when a bid may be made. The ladder has its own say.
    fn check_bid(&self, State { hand, crawford, .. }: &State, bid: Bid) -> Result<(), Illegal> {
        if bid == Bid::Offer {
            Illegal::unless(self.options.target > 1, "a match to 1 has no offers")?;
            Illegal::unless(*crawford != Crawford::Now, "the Crawford hand has no offers")?;
            Illegal::unless(hand.last_turn.is_some(), "the first turn of a hand has no offer")?;
            Illegal::unless(hand.roll.is_none(), "an offer comes before the roll")?;
        }
        Illegal::unless(bid != Bid::Beaver || self.options.beaver, "this table does not allow beavers")?;
        hand.doubling.check(&self.ladder, hand.turn, bid)
    }

    fn multiplier(&self, hand: &Hand, win: Win) -> u32 {
        match win {
            _ if self.options.jacoby && !hand.doubling.any_accepted() => 1,
            Win::Oin => self.results.oin,
            Win::Mars => self.results.mars,
            Win::HomeMars => self.results.home_mars.unwrap_or(self.results.mars),
            Win::Cox => self.results.cox,
        }
    }
}

impl Contest for Backgammon {
    const NAME: &'static str = "backgammon";
    const RULESETS: &'static [&'static str] =
        &[include_str!("international.toml"), include_str!("georgian.toml"), include_str!("long.toml")];

    type Move = Move;
    type State = State;

    fn terms(&self) -> Terms<'_> {
        Terms { targets: &self.targets, target: self.options.target, rake: &self.rake }
    }

    fn validate(&self) -> Result<(), Illegal> {
        let Results { oin, mars, home_mars, cox } = self.results;
        Illegal::unless(
            home_mars.is_some() == (self.variant == Variant::Long),
            "`results` has a `home_mars` in Long backgammon, and in no other",
        )?;
        Illegal::unless(
            [oin, mars, cox]
                .into_iter()
                .chain(home_mars)
                .all(|times| (1..=LARGEST_MULTIPLIER).contains(&times)),
            format_args!("each of `results` must be from 1 to {LARGEST_MULTIPLIER}"),
        )
    }

    fn begin(&self, _: [Option<Colour>; 2], chance: &mut impl Chance) -> State {
        State { hand: Hand::open(self.variant, None, chance), crawford: Crawford::Ahead, last_hand: None }
    }

    fn to_act(&self, state: &State) -> Side {
        state.hand.doubling.to_act(state.hand.turn)
    }

    fn read(&self, text: &str) -> Result<Move, Illegal> {
        text.parse()
    }

    fn moves(&self, state: &State) -> Vec<Move> {
        match &state.hand.roll {
            Some(roll) => roll.plays.iter().map(|play| Move::Play(Submission(play.steps.clone()))).collect(),
            None => {
                let candidates = [Move::Roll].into_iter().chain(BIDS.map(Move::Bid));
                candidates.filter(|candidate| self.check(state, candidate).is_ok()).collect()
            }
        }
    }

    fn check(&self, state: &State, chosen: &Move) -> Result<(), Illegal> {
        if !matches!(chosen, Move::Bid(_)) {
            state.hand.doubling.check_settled()?;
        }
        match (chosen, &state.hand.roll) {
            (Move::Bid(bid), _) => self.check_bid(state, *bid),
            (Move::Roll, None) => Ok(()),
            (Move::Roll, Some(_)) => Err(Illegal("the dice have been rolled: play them".into())),
            (Move::Play(_), None) => Err(Illegal("there are no dice to play: roll first".into())),
            (Move::Play(Submission(steps)), Some(roll)) => roll.check(steps),
        }
    }

    fn play(
        &self,
        state: &mut State,
        score: &mut Score,
        chosen: &Move,
        chance: &mut impl Chance,
    ) -> Option<Side> {
        let hand = &mut state.hand;
        let (winner, win) = match chosen {
            Move::Roll => {
                hand.roll(self.variant, chance);
                return None;
            }
            Move::Play(Submission(steps)) => {
                hand.play(self.variant, steps).map(|(side, win)| (side, Some(win)))?
            }
            Move::Bid(bid) => (hand.doubling.bid(hand.turn, *bid)?, None),
        };
        let value = hand.doubling.value(&self.ladder);
        let points = value * win.map_or(1, |win| self.multiplier(hand, win));
        let (last_turn, checkers) = (hand.last_turn.clone(), hand.checkers());
        state.last_hand = Some(Ended { winner, win, value, points, last_turn, checkers });
        score.add(winner, points);
        if score.reached(winner) {
            return Some(winner);
        }

        score.next_hand();
        state.crawford = match state.crawford {
            Crawford::Ahead if score.of(winner) + 1 == score.target() => Crawford::Now,
            Crawford::Ahead => Crawford::Ahead,
            Crawford::Now | Crawford::Past => Crawford::Past,
        };
        *hand = Hand::open(self.variant, (self.variant == Variant::Georgian).then_some(winner), chance);
        None
    }

    fn view(&self, state: &State, standing: api::MatchStanding, _: Option<Side>) -> api::outcome::Game {
        api::outcome::Game::Backgammon(view::of(self, state, standing))
    }
}
