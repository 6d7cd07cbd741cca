//! A ruleset's table of values with weights, such as the multipliers of a game show.

use serde::Deserialize;

use super::{Chance, Faces, Illegal};

const MAX_VALUE: u32 = 1_000_000;

/// Distinct values from 1 to a million, each drawn as often as its weight says.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Columns")]
pub struct Weighted(Columns);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Columns {
    values: Vec<u32>,
    weights: Vec<u32>,
}

impl Weighted {
    /// The values, in the order that `pick` sees them.
    pub fn values(&self) -> &[u32] {
        &self.0.values
    }

    /// The weight of each value.
    pub fn weights(&self) -> &[u32] {
        &self.0.weights
    }

    /// The largest value.
    pub(crate) fn largest(&self) -> u32 {
        self.values().iter().copied().max().unwrap_or(0)
    }

    /// Draws a value with one `pick`.
    #[inline]
    pub(crate) fn draw(&self, chance: &mut impl Chance) -> u32 {
        self.values()[chance.pick(self.weights(), Faces::Values(self.values()))]
    }
}

impl TryFrom<Columns> for Weighted {
    type Error = Illegal;

    fn try_from(columns: Columns) -> Result<Self, Illegal> {
        let Columns { values, weights } = &columns;
        Illegal::unless(values.len() == weights.len(), "`values` and `weights` must have the same length")?;
        Illegal::unless(values.len() <= 256, "there may be at most 256 `values`")?;
        Illegal::unless(
            values.iter().all(|value| (1..=MAX_VALUE).contains(value)),
            "`values` must be 1 to 1000000",
        )?;
        Illegal::unless(
            (1..values.len()).all(|at| !values[..at].contains(&values[at])),
            "`values` must all differ",
        )?;
        let total = weights.iter().try_fold(0_u32, |total, &weight| total.checked_add(weight));
        Illegal::unless(
            total.is_some_and(|total| total > 0),
            "`weights` must add up to between 1 and 2^32 - 1",
        )?;
        Ok(Self(columns))
    }
}
