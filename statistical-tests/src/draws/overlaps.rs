//! How much each round has in common with the one before.
//!
//! Whatever the earlier round was, the overlap has the same distribution. So successive overlaps are
//! independent, although each round takes part in two of them.

use statrs::function::factorial::ln_binomial;

use super::model::Model;
use super::streaming::StreamingTest;
use crate::finding::Finding;
use crate::fit::{Histogram, Pearson};

pub(super) struct Overlaps {
    per_round: usize,
    likeness: Likeness,
    previous: Vec<u16>,
    overlaps: Histogram,
}

enum Likeness {
    /// Dice: the positions that show the same value again.
    Positions,
    /// Balls: the values among the first `count` of both rounds. `marked` is all false between rounds.
    Values { count: usize, marked: Vec<bool> },
}

impl Overlaps {
    /// There is no test for a single value, a shoe or sorted dice: the argument above fails for the last two.
    pub(super) fn new(model: &Model) -> Option<Self> {
        let (values, per_round) = (model.values(), model.per_round());
        let (likeness, chances) = match model.copies() {
            _ if per_round == 1 => return None,
            None if model.is_ordered() => (Likeness::Positions, binomial(per_round as u64, values as f64)),
            Some(1) => {
                // Two whole shuffles have everything in common, so their top halves are compared.
                let count = if model.is_shuffle() { values / 2 } else { per_round };
                (
                    Likeness::Values { count, marked: vec![false; values] },
                    hypergeometric(count as u64, values as u64),
                )
            }
            _ => return None,
        };
        Some(Self { per_round, likeness, previous: Vec::new(), overlaps: Histogram::new(chances) })
    }
}

fn binomial(dice: u64, sides: f64) -> Vec<f64> {
    let ln_chance = |same: u64| {
        ln_binomial(dice, same) + (dice - same) as f64 * (sides - 1.0).ln() - dice as f64 * sides.ln()
    };
    (0..=dice).map(|same| ln_chance(same).exp()).collect()
}

fn hypergeometric(taken: u64, balls: u64) -> Vec<f64> {
    let ln_ways = |same: u64| ln_binomial(taken, same) + ln_binomial(balls - taken, taken - same);
    (0..=taken).map(|same| (ln_ways(same) - ln_binomial(balls, taken)).exp()).collect()
}

impl Likeness {
    fn between(&mut self, earlier: &[u16], later: &[u16]) -> usize {
        match self {
            Self::Positions => earlier.iter().zip(later).filter(|(earlier, later)| earlier == later).count(),
            Self::Values { count, marked } => {
                earlier[..*count].iter().for_each(|&value| marked[usize::from(value)] = true);
                let shared = later[..*count].iter().filter(|&&value| marked[usize::from(value)]).count();
                marked.fill(false);
                shared
            }
        }
    }
}

impl StreamingTest for Overlaps {
    fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.per_round) {
            if !self.previous.is_empty() {
                self.overlaps.record(self.likeness.between(&self.previous, round));
            }
            round.clone_into(&mut self.previous);
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new("overlaps", self.overlaps.fit(rounds, 1.0).map(Pearson::measure))]
    }
}
