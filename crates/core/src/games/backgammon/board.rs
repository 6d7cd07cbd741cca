//! The board from the mover's side, and the single step that every play is made of.
//!
//! Each side numbers the points its own way, and moves from 24 down to 1.

use serde::Deserialize;

pub(super) const OFF: u8 = 0;
/// Home is this point and those below it.
pub(super) const HOME: u8 = 6;
/// Where every checker starts in Long backgammon.
pub(super) const HEAD: u8 = 24;
pub(super) const BAR: u8 = 25;
pub(super) const CHECKERS: u8 = 15;

/// Which backgammon is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Variant {
    International,
    /// International, without hit-and-run.
    Georgian,
    /// Both sides travel the same way round, and nothing is hit.
    Long,
}

/// How many of one side's checkers are in each place from [`OFF`] to [`BAR`]. Four bits hold each count,
/// so the thousands of positions that a double can reach are cheap to make and to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Checkers(u128);

/// A position, with the side that is to move first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Board {
    pub(super) mover: Checkers,
    pub(super) opponent: Checkers,
}

/// One checker moved by one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) from: u8,
    pub(super) to: u8,
}

/// Why a checker cannot be moved by a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Stuck {
    #[error("the seat has no checker there")]
    NoChecker,
    #[error("checkers on the bar must enter first")]
    OnTheBar,
    #[error("the other seat holds that point")]
    Closed,
    #[error("bearing off needs every checker at home")]
    NotAllHome,
    #[error("a larger die bears off only from the highest point held")]
    NotHighest,
}

impl Variant {
    pub(super) fn start(self) -> Checkers {
        match self {
            Self::International | Self::Georgian => Checkers::of([(24, 2), (13, 5), (8, 3), (6, 5)]),
            Self::Long => Checkers::of([(HEAD, CHECKERS)]),
        }
    }

    /// The other side's number for `point`.
    pub(super) fn opposite(self, point: u8) -> u8 {
        match self {
            Self::International | Self::Georgian => 25 - point,
            Self::Long if point <= 12 => point + 12,
            Self::Long => point - 12,
        }
    }

    /// How many checkers close a point to the other side.
    fn closing(self) -> u8 {
        if self == Self::Long { 1 } else { 2 }
    }
}

impl Checkers {
    /// The given count in each given place. They come to at most [`CHECKERS`].
    pub(super) fn of(places: impl IntoIterator<Item = (u8, u8)>) -> Self {
        Self(places.into_iter().map(|(place, count)| u128::from(count) << (4 * place)).sum())
    }

    #[inline]
    pub(super) fn on(self, place: u8) -> u8 {
        (self.0 >> (4 * place)) as u8 & 0xf
    }

    /// The place of the checker that has the furthest to go.
    #[inline]
    pub(super) fn rearmost(self) -> u8 {
        (self.0.checked_ilog2().unwrap_or(0) / 4) as u8
    }

    #[inline]
    pub(super) fn plus(self, place: u8) -> Self {
        Self(self.0 + (1 << (4 * place)))
    }

    #[inline]
    pub(super) fn minus(self, place: u8) -> Self {
        Self(self.0 - (1 << (4 * place)))
    }

    /// The places that hold a checker still in play, from the rearmost forward.
    #[inline]
    pub(super) fn occupied(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let place = self.rearmost();
            self.0 &= !(0xf << (4 * place));
            (place != OFF).then_some(place)
        })
    }
}

impl Board {
    /// The step that `die` makes from `from`, if that is a valid move.
    #[inline]
    pub(super) fn step(&self, variant: Variant, from: u8, die: u8) -> Result<Step, Stuck> {
        let (rearmost, to) = (self.mover.rearmost(), from.saturating_sub(die));
        match to {
            _ if self.mover.on(from) == 0 => Err(Stuck::NoChecker),
            _ if rearmost == BAR && from != BAR => Err(Stuck::OnTheBar),
            OFF if rearmost > HOME => Err(Stuck::NotAllHome),
            OFF if die > from && from < rearmost => Err(Stuck::NotHighest),
            OFF => Ok(Step { from, to }),
            _ if self.opponent.on(variant.opposite(to)) >= variant.closing() => Err(Stuck::Closed),
            _ => Ok(Step { from, to }),
        }
    }

    /// Makes a valid step, and says whether it hit a blot.
    #[inline]
    pub(super) fn make(&mut self, variant: Variant, Step { from, to }: Step) -> bool {
        self.mover = self.mover.minus(from).plus(to);
        let hits = to != OFF && self.opponent.on(variant.opposite(to)) > 0;
        if hits {
            self.opponent = self.opponent.minus(variant.opposite(to)).plus(BAR);
        }
        hits
    }

    /// The same position, with the other side to move.
    pub(super) fn turned(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }
}
