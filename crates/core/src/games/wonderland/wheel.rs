//! The main wheel. Every sector but Mystery is also a spot, and is spelled as that spot.

use std::fmt;

use serde::Deserialize;

use super::{check_weights, sum};
use crate::games::{Chance, Faces, Illegal, Physical, Weighted};

const MOST_WONDER_SPINS: u32 = 20;

/// A Wonderland bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A number, which pays itself to 1.
    Number(u32),
    /// The Magic Dice bonus.
    MagicDice,
    /// The Wonder Spins bonus that starts with this many spins.
    WonderSpins(u32),
}

/// Where the main wheel stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sector {
    /// On a spot.
    Bet(Spot),
    /// On Mystery, which is for everyone with any bet.
    Mystery,
}

/// A ruleset's `[wheel]`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Counts")]
pub struct Wheel {
    /// The numbers, Magic Dice, the Wonder Spins, and last Mystery.
    sectors: Vec<Sector>,
    weights: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Counts {
    numbers: Weighted,
    magic_dice: u32,
    wonder_spins: Weighted,
    mystery: u32,
}

impl Wheel {
    /// Each kind of sector, with how many the wheel has of it.
    pub fn sectors(&self) -> impl Iterator<Item = (Sector, u32)> + Clone + '_ {
        self.sectors.iter().copied().zip(self.weights.iter().copied())
    }

    /// The spots that the wheel can stop on.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.sectors().filter_map(|sector| match sector {
            (Sector::Bet(spot), 1..) => Some(spot),
            _ => None,
        })
    }

    /// How many sectors are Mystery, and how many there are.
    pub(super) fn mystery_share(&self) -> (u128, u128) {
        (self.weights[self.weights.len() - 1].into(), sum(&self.weights))
    }

    #[inline]
    pub(super) fn spin(&self, chance: &mut impl Chance) -> Sector {
        let spell = |index: usize| self.sectors[index].to_string();
        let spin = |chance: &mut _| Chance::pick(chance, &self.weights, Faces::Spelled(&spell));
        self.sectors[chance.physical(Physical::shown(format_args!("the main wheel")), spin)]
    }
}

impl TryFrom<Counts> for Wheel {
    type Error = Illegal;

    fn try_from(Counts { numbers, magic_dice, wonder_spins, mystery }: Counts) -> Result<Self, Illegal> {
        Illegal::unless(
            wonder_spins.largest() <= MOST_WONDER_SPINS,
            format_args!("Wonder Spins start with at most {MOST_WONDER_SPINS} spins"),
        )?;
        let weights = [numbers.weights(), &[magic_dice], wonder_spins.weights(), &[mystery]].concat();
        check_weights("the sectors", &weights)?;
        let spots = (numbers.values().iter().copied().map(Spot::Number))
            .chain([Spot::MagicDice])
            .chain(wonder_spins.values().iter().copied().map(Spot::WonderSpins));
        Ok(Self { sectors: spots.map(Sector::Bet).chain([Sector::Mystery]).collect(), weights })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "number:{number}"),
            Self::MagicDice => f.write_str("magic-dice"),
            Self::WonderSpins(spins) => write!(f, "wonder-spins:{spins}"),
        }
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bet(spot) => spot.fmt(f),
            Self::Mystery => f.write_str("mystery"),
        }
    }
}
