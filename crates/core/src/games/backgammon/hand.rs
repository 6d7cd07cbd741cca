//! One hand of backgammon: who starts, whose turn it is, and what kind of win ends it.

use arrayvec::ArrayVec;

use super::{
    board::{Board, Checkers, HOME, OFF, Step, Variant},
    plays::Roll,
};
use crate::games::{
    Chance,
    matches::{Doubling, Side},
};

/// A loser with a checker on this point or behind it has not left the quarter where it started.
const FIRST_QUARTER: u8 = 19;

/// A hand in play.
#[derive(Clone, Debug)]
pub(super) struct Hand {
    /// As the side on turn sees it.
    pub(super) board: Board,
    /// The side that is about to roll or move.
    pub(super) turn: Side,
    /// What it has rolled, once it has.
    pub(super) roll: Option<Roll>,
    /// The dice that decided who starts, by side.
    pub(super) opening: Option<[u8; 2]>,
    pub(super) doubling: Doubling,
    /// None during the hand's first turn.
    pub(super) last_turn: Option<Turn>,
}

/// A finished turn.
#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub(super) side: Side,
    pub(super) dice: [u8; 2],
    /// Each step, and whether it hit.
    pub(super) steps: ArrayVec<(Step, bool), 4>,
}

/// How far the loser had come when the winner bore off its last checker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Win {
    Oin,
    Mars,
    HomeMars,
    Cox,
}

impl Hand {
    /// Sets up the board. Unless a `starter` is given, each side throws a die for the start.
    pub(super) fn open(variant: Variant, starter: Option<Side>, chance: &mut impl Chance) -> Self {
        let mut opening = None;
        let turn = loop {
            if let Some(side) = starter.or(opening.and_then(Side::with_more)) {
                break side;
            }
            opening = Some([chance.die(), chance.die()]);
        };
        let board = Board { mover: variant.start(), opponent: variant.start() };
        let roll =
            opening.filter(|_| variant == Variant::International).map(|dice| Roll::new(variant, board, dice));
        Self { board, turn, roll, opening, doubling: Doubling::default(), last_turn: None }
    }

    /// Both sides' checkers, by side.
    pub(super) fn checkers(&self) -> [Checkers; 2] {
        Side::BOTH.map(|side| if side == self.turn { self.board.mover } else { self.board.opponent })
    }

    /// Rolls for the side on turn. With no legal play, the turn passes.
    pub(super) fn roll(&mut self, variant: Variant, chance: &mut impl Chance) {
        let roll = self.roll.insert(Roll::new(variant, self.board, [chance.die(), chance.die()]));
        if roll.plays.is_empty() {
            self.play(variant, &[]);
        }
    }

    /// Plays the roll with checked `steps`. If they bear off the last checker, says who has won, and how.
    pub(super) fn play(&mut self, variant: Variant, steps: &[Step]) -> Option<(Side, Win)> {
        let (side, dice) = (self.turn, self.roll.take()?.dice);
        let steps = steps.iter().map(|&step| (step, self.board.make(variant, step))).collect();
        let won =
            (self.board.mover.rearmost() == OFF).then(|| (side, Win::over(self.board.opponent, variant)));
        self.last_turn = Some(Turn { side, dice, steps });
        (self.board, self.turn) = (self.board.turned(), side.other());
        won
    }
}

impl Win {
    fn over(loser: Checkers, variant: Variant) -> Self {
        match loser.rearmost() {
            _ if loser.on(OFF) > 0 => Self::Oin,
            FIRST_QUARTER.. => Self::Cox,
            ..=HOME if variant == Variant::Long => Self::HomeMars,
            _ => Self::Mars,
        }
    }
}
