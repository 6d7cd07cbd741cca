//! The 28 tiles of a double-six set.

use std::{fmt, str::FromStr};

use crate::games::Illegal;

/// A tile. It is written with its lower half first, and read either way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile {
    low: u8,
    high: u8,
}

impl Tile {
    /// The whole set in the order that a shuffle starts from: 0-0, 0-1 and so on to 0-6, then 1-1 to 6-6.
    pub(super) fn set() -> Vec<Self> {
        (0..=6).flat_map(|low| (low..=6).map(move |high| Self { low, high })).collect()
    }

    /// The lower half, then the higher.
    pub(super) fn halves(self) -> [u8; 2] {
        [self.low, self.high]
    }

    pub(super) fn is_double(self) -> bool {
        self.low == self.high
    }

    pub(super) fn pips(self) -> u32 {
        (self.low + self.high).into()
    }

    /// The half that faces outward when the tile is laid against `number`, if it fits there.
    pub(super) fn beyond(self, number: u8) -> Option<u8> {
        self.halves().contains(&number).then(|| self.low + self.high - number)
    }

    /// Orders tiles by their right to open a match: any double, then more pips, then the higher half.
    pub(super) fn precedence(self) -> (bool, u32, u8) {
        (self.is_double(), self.pips(), self.high)
    }
}

impl FromStr for Tile {
    type Err = Illegal;

    fn from_str(text: &str) -> Result<Self, Illegal> {
        match *text.as_bytes() {
            [one @ b'0'..=b'6', b'-', other @ b'0'..=b'6'] => {
                Ok(Self { low: one.min(other) - b'0', high: one.max(other) - b'0' })
            }
            _ => Err(Illegal(format!("{text:?} is not a tile: write two numbers from 0 to 6, as in 4-6"))),
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.low, self.high)
    }
}
