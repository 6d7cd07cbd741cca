//! What anyone sees of backgammon, which hides nothing but the dice to come.

use super::{
    Backgammon, Crawford, Ended, State,
    board::{BAR, Checkers, OFF, Step},
    hand::{Turn, Win},
};
use crate::api::{self, backgammon_outcome};

pub(super) fn of(rules: &Backgammon, state: &State, standing: api::MatchStanding) -> api::BackgammonOutcome {
    let hand = &state.hand;
    api::BackgammonOutcome {
        standing: Some(standing),
        doubling: Some(hand.doubling.view(&rules.ladder)),
        crawford: state.crawford == Crawford::Now,
        opening: hand.opening.map(dice).unwrap_or_default(),
        checkers: hand.checkers().map(checkers).into(),
        turn: hand.turn.number(),
        dice: hand.roll.as_ref().map(|roll| dice(roll.dice)).unwrap_or_default(),
        last_turn: hand.last_turn.as_ref().map(turn),
        last_hand: state.last_hand.as_ref().map(ended),
    }
}

fn dice(dice: [u8; 2]) -> Vec<u32> {
    dice.map(u32::from).into()
}

fn checkers(checkers: Checkers) -> backgammon_outcome::Checkers {
    backgammon_outcome::Checkers {
        points: (1..BAR).map(|point| checkers.on(point).into()).collect(),
        bar: checkers.on(BAR).into(),
        off: checkers.on(OFF).into(),
    }
}

fn turn(turn: &Turn) -> backgammon_outcome::Turn {
    let step = |&(Step { from, to }, hit)| backgammon_outcome::Step {
        from_point: from.into(),
        to_point: to.into(),
        hit,
    };
    backgammon_outcome::Turn {
        seat: turn.side.number(),
        dice: dice(turn.dice),
        steps: turn.steps.iter().map(step).collect(),
    }
}

fn ended(ended: &Ended) -> backgammon_outcome::Ended {
    let how = match ended.win {
        None => "refused",
        Some(Win::Oin) => "oin",
        Some(Win::Mars) => "mars",
        Some(Win::HomeMars) => "home-mars",
        Some(Win::Cox) => "cox",
    };
    backgammon_outcome::Ended {
        winner: ended.winner.number(),
        points: ended.points,
        how: how.into(),
        value: ended.value,
        last_turn: ended.last_turn.as_ref().map(turn),
        checkers: ended.checkers.map(checkers).into(),
    }
}
