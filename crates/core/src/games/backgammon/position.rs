//! The legal plays in any position, outside a match, so that they can be held against another program's.

use super::{
    Backgammon, Move, Submission,
    board::{BAR, Board, CHECKERS, Checkers, OFF, Variant},
    plays::Roll,
};
use crate::games::{Illegal, matches::Match};

/// Both sides' checkers. Entries 0 to 23 count those on a side's own points 1 to 24, and entry 24 those on
/// its bar. The rest of its 15 are off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The side that has rolled.
    pub mover: [u8; 25],
    /// The other side.
    pub opponent: [u8; 25],
}

impl Match<Backgammon> {
    /// Each legal play of `dice` in `position`: its action, and the position after it, with the sides
    /// unswapped. There are none if the turn must pass.
    pub fn plays(&self, position: &Position, dice: [u8; 2]) -> Result<Vec<(String, Position)>, Illegal> {
        Illegal::unless(dice.iter().all(|die| (1..=6).contains(die)), "each die must be from 1 to 6")?;
        let roll = Roll::new(self.0.variant, position.board(self.0.variant)?, dice);
        let plays = roll.plays.into_iter();
        Ok(plays.map(|play| (Move::Play(Submission(play.steps)).to_string(), play.board.into())).collect())
    }
}

impl Position {
    fn board(&self, variant: Variant) -> Result<Board, Illegal> {
        let side = |name: &str, counts: [u8; 25]| {
            let total: u32 = counts.into_iter().map(u32::from).sum();
            Illegal::unless(
                total <= CHECKERS.into(),
                format_args!("the {name} has {total} checkers, but a side has at most {CHECKERS}"),
            )?;
            let checkers = Checkers::of((1..).zip(counts).chain([(OFF, CHECKERS - total as u8)]));
            Illegal::unless(
                variant != Variant::Long || checkers.on(BAR) == 0,
                format_args!("the {name} has a checker on the bar, but Long backgammon has no bar"),
            )?;
            Ok(checkers)
        };
        let board = Board { mover: side("mover", self.mover)?, opponent: side("opponent", self.opponent)? };
        for point in (1..BAR).filter(|&point| board.mover.on(point) > 0) {
            let opposite = variant.opposite(point);
            Illegal::unless(
                board.opponent.on(opposite) == 0,
                format_args!(
                    "both sides stand on the mover's point {point}, which is the opponent's {opposite}"
                ),
            )?;
        }
        Ok(board)
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        let counts = |checkers: Checkers| std::array::from_fn(|at| checkers.on(at as u8 + 1));
        Self { mover: counts(board.mover), opponent: counts(board.opponent) }
    }
}
