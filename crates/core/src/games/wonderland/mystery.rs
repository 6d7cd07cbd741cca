//! The Mystery sector: a multiplier of every stake, chosen blind or given outright, or a respin.

use serde::Deserialize;

use super::{MAX_VALUE, check_weights, sum};
use crate::games::{Chance, Faces, Illegal, Weighted};

const MOST_BATCHES: usize = 64;
const MAX_CEILING: u32 = 1_000_000_000;

/// A ruleset's `[mystery]`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mystery {
    weights: Weights,
    batches: Vec<Vec<u32>>,
    respins: Weighted,
    respin_ceiling: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Weights {
    card_soldiers: u32,
    caterpillar: u32,
    respin: u32,
}

/// What Mystery turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// A batch is shuffled onto the four suits, and each player picks one.
    CardSoldiers,
    /// One multiplier of a batch, for everyone.
    Caterpillar,
    /// The main wheel spins again, for a multiplied prize.
    Respin,
}

impl Bonus {
    /// Every bonus, in the order that `pick` sees them.
    pub const ALL: [Self; 3] = [Self::CardSoldiers, Self::Caterpillar, Self::Respin];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::CardSoldiers => "card-soldiers",
            Self::Caterpillar => "caterpillar",
            Self::Respin => "respin",
        }
    }
}

impl Mystery {
    /// The weight of each of [`Bonus::ALL`].
    pub fn weights(&self) -> [u32; 3] {
        [self.weights.card_soldiers, self.weights.caterpillar, self.weights.respin]
    }

    /// The batches, all equally likely, of four multipliers each.
    pub fn batches(&self) -> &[Vec<u32>] {
        &self.batches
    }

    /// What a respin multiplies by.
    pub fn respins(&self) -> &Weighted {
        &self.respins
    }

    /// The round's `multiplier` after one more respin `by`.
    pub fn raised(&self, multiplier: u32, by: u32) -> u32 {
        multiplier.saturating_mul(by).min(self.respin_ceiling)
    }

    /// The weight of a respin, and of all bonuses.
    pub(super) fn respin_share(&self) -> (u128, u128) {
        (self.weights.respin.into(), sum(&self.weights()))
    }

    pub(super) fn validate(&self) -> Result<(), Illegal> {
        check_weights("`mystery.weights`", &self.weights())?;
        let sound =
            |batch: &Vec<u32>| batch.len() == 4 && batch.iter().all(|value| (1..=MAX_VALUE).contains(value));
        Illegal::unless(
            (1..=MOST_BATCHES).contains(&self.batches.len()) && self.batches.iter().all(sound),
            format_args!(
                "`mystery.batches` must be 1 to {MOST_BATCHES} lists of four values from 1 to {MAX_VALUE}"
            ),
        )?;
        Illegal::unless(
            (1..=MAX_CEILING).contains(&self.respin_ceiling),
            format_args!("`mystery.respin_ceiling` must be 1 to {MAX_CEILING}"),
        )
    }

    pub(super) fn bonus(&self, chance: &mut impl Chance) -> Bonus {
        Bonus::ALL[chance.pick(&self.weights(), Faces::Spelled(&|index| Bonus::ALL[index].name().into()))]
    }

    /// The multiplier behind each suit, from clubs to spades.
    pub(super) fn soldiers(&self, chance: &mut impl Chance) -> [u32; 4] {
        let (batch, mut left) = (self.batch(chance), [1; 4]);
        std::array::from_fn(|_| batch[chance.take(&mut left, Faces::Values(batch))])
    }

    pub(super) fn caterpillar(&self, chance: &mut impl Chance) -> u32 {
        let batch = self.batch(chance);
        batch[chance.below(4, Faces::Values(batch)) as usize]
    }

    fn batch(&self, chance: &mut impl Chance) -> &[u32] {
        &self.batches[chance.below(self.batches.len() as u32, Faces::From(1)) as usize]
    }
}
