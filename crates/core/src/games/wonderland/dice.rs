//! Magic Dice: a red and a white die each climb a grid, until a cell awards a multiplier.

use std::fmt;

use serde::Deserialize;

use super::MAX_VALUE;
use crate::games::{Chance, Illegal, Physical};

const MOST_ROWS: usize = 6;

/// A ruleset's `[magic_dice]`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grid {
    /// From the bottom, with a cell for each face.
    pub(super) rows: Vec<Vec<Cell>>,
    /// The award for going up from the last row.
    pub(super) top: u32,
}

/// One of the two dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    /// Chosen with `die:red`.
    Red,
    /// Chosen with `die:white`.
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(super) enum Cell {
    Award(u32),
    /// To the next row, adding this to the award that the die ends on.
    Up(u32),
}

/// How the dice fell, by [`Die`].
#[derive(Clone, Debug)]
pub(super) struct Rolls {
    pub(super) faces: [Vec<u8>; 2],
    pub(super) awards: [u32; 2],
}

impl Grid {
    /// The award of a die that has shown `faces`, each from 1 to 6; `None` while it is still climbing.
    pub fn award(&self, faces: &[u8]) -> Option<u32> {
        let mut added = 0;
        for (row, &face) in self.rows.iter().zip(faces) {
            match row[usize::from(face) - 1] {
                Cell::Award(award) => return Some(award + added),
                Cell::Up(more) => added += more,
            }
        }
        (faces.len() >= self.rows.len()).then_some(self.top + added)
    }

    pub(super) fn validate(&self) -> Result<(), Illegal> {
        Illegal::unless(
            (1..=MOST_ROWS).contains(&self.rows.len()) && self.rows.iter().all(|row| row.len() == 6),
            format_args!("`magic_dice.rows` must be 1 to {MOST_ROWS} rows of six cells"),
        )?;
        Illegal::unless(
            (1..=MAX_VALUE).contains(&self.top),
            format_args!("`magic_dice.top` must be 1 to {MAX_VALUE}"),
        )
    }

    /// Rolls both dice for each row, red first, for as long as either is climbing.
    pub(super) fn roll(&self, chance: &mut impl Chance) -> Rolls {
        let mut faces = [Vec::new(), Vec::new()];
        loop {
            for (colour, shown) in ["red", "white"].into_iter().zip(&mut faces) {
                shown.push(chance.physical(Physical::shown(format_args!("the {colour} die")), Chance::die));
            }
            if let [Some(red), Some(white)] = faces.each_ref().map(|shown| self.award(shown)) {
                return Rolls { faces, awards: [red, white] };
            }
        }
    }
}

impl TryFrom<toml::Value> for Cell {
    type Error = Illegal;

    fn try_from(value: toml::Value) -> Result<Self, Illegal> {
        let bounded =
            |number: i64| u32::try_from(number).ok().filter(|number| (1..=MAX_VALUE).contains(number));
        let cell = match value.as_str() {
            Some("up") => Some(Self::Up(0)),
            Some(text) => text.strip_prefix("up+").and_then(|more| bounded(more.parse().ok()?)).map(Self::Up),
            None => value.as_integer().and_then(bounded).map(Self::Award),
        };
        cell.ok_or_else(|| {
            Illegal(format!(
                "{value} is not a cell: write an award from 1 to {MAX_VALUE}, \"up\", or one like \"up+2\""
            ))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Award(award) => write!(f, "{award}"),
            Self::Up(0) => f.write_str("up"),
            Self::Up(more) => write!(f, "up+{more}"),
        }
    }
}
