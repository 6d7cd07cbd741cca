//! The product of a round's respins.

use std::collections::BTreeMap;

use anyhow::ensure;
use cutcard::games::wonderland::Mystery;
use num_traits::One;

use crate::exact::{
    Figure, Ratio,
    figures::{chances, float},
};

/// A product this unlikely moves no figure, even squared at the highest ceiling.
const NEGLIGIBLE: f64 = 1e-32;
const MOST_PRODUCTS: usize = 100_000;

/// The multiplier that a round ends with.
pub(super) struct Respins {
    chances: Vec<(u32, f64)>,
    mean: Figure,
}

impl Respins {
    /// The multiplier when each spin of the main wheel leads to another with the chance `again`.
    pub(super) fn of(mystery: &Mystery, again: &Ratio) -> anyhow::Result<Self> {
        let table = mystery.respins();
        let steps: Vec<(u32, Ratio)> =
            chances(table.values().iter().copied().zip(table.weights().iter().copied()))
                .map(|(by, chance)| (by, chance * again))
                .collect();
        let rough: Vec<(u32, f64)> = steps.iter().map(|(by, chance)| (*by, float(chance))).collect();

        // The product never falls, so the lowest that is left has had all the chance that flows into it.
        let (mut reached, mut chances) = (BTreeMap::from([(1, 1.0)]), Vec::new());
        while let Some((product, chance)) = reached.pop_first() {
            let (stays, moves): (Vec<_>, Vec<_>) = rough
                .iter()
                .map(|&(by, step)| (mystery.raised(product, by), step))
                .partition(|&(to, _)| to == product);
            let spins = chance / (1.0 - stays.iter().map(|(_, step)| step).sum::<f64>());
            chances.push((product, spins * (1.0 - float(again))));
            for (to, step) in moves.into_iter().filter(|(_, step)| spins * step > NEGLIGIBLE) {
                *reached.entry(to).or_default() += spins * step;
            }
            ensure!(
                chances.len() <= MOST_PRODUCTS,
                "the respins have over {MOST_PRODUCTS} products: lower `mystery.respin_ceiling`, or give fewer values"
            );
        }

        // With no ceiling the mean is a geometric series. That is the figure wherever the ceiling is too high
        // to show in it, as one that serves only the win cap is.
        let mean: f64 = chances.iter().map(|&(product, chance)| f64::from(product) * chance).sum();
        let growth: Ratio = steps.iter().map(|(by, chance)| chance * Ratio::from_integer((*by).into())).sum();
        let endless = (growth < Ratio::one()).then(|| (Ratio::one() - again) / (Ratio::one() - growth));
        let mean =
            endless.filter(|endless| (float(endless) - mean).abs() < 1e-10).map_or(mean.into(), Figure::from);
        Ok(Self { chances, mean })
    }

    /// Each product with its chance.
    pub(super) fn chances(&self) -> &[(u32, f64)] {
        &self.chances
    }

    pub(super) fn mean(&self) -> &Figure {
        &self.mean
    }

    /// The mean of the square.
    pub(super) fn square(&self) -> f64 {
        self.chances.iter().map(|&(product, chance)| f64::from(product).powi(2) * chance).sum()
    }
}
