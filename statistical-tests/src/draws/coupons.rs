//! The coupon collector's test: how many rounds it takes to see every value.
//!
//! Where values are many or unequal, they are pooled into at most ten classes first, so that the exact
//! distribution can still be worked out.

use std::iter::repeat_with;

use super::model::all_equal;
use super::streaming::StreamingTest;
use crate::finding::Finding;
use crate::fit::{self, Histogram, Pearson};

pub(super) struct Coupons {
    class_of: Vec<usize>,
    /// A bit for each class, in the full set and in the set collected so far.
    full: u128,
    collected: u128,
    waited: usize,
    lengths: Histogram,
}

impl Coupons {
    /// There is no test if one class would hold nearly everything.
    pub(super) fn new(probabilities: &[f64]) -> Option<Self> {
        let one_by_one = all_equal(probabilities) && probabilities.len() <= u128::BITS as usize;
        let (class_of, chances) = fit::classes(probabilities, if one_by_one { 0.0 } else { 0.1 });
        (chances.len() > 1).then(|| Self {
            class_of,
            full: u128::MAX >> (u128::BITS as usize - chances.len()),
            collected: 0,
            waited: 0,
            lengths: if one_by_one { equal_waits(chances.len()) } else { unequal_waits(&chances) },
        })
    }
}

/// Follows the chance of holding each number of different values, round by round.
fn equal_waits(values: usize) -> Histogram {
    let mut holding = vec![0.0; values];
    holding[0] = 1.0;
    Histogram::of_lengths(repeat_with(|| {
        let incomplete = holding.iter().sum();
        for held in (0..values).rev() {
            let gained = held.checked_sub(1).map_or(0.0, |fewer| holding[fewer] * (values - fewer) as f64);
            holding[held] = (holding[held] * held as f64 + gained) / values as f64;
        }
        incomplete
    }))
}

/// Inclusion and exclusion over the sets of classes that may still be missing.
fn unequal_waits(chances: &[f64]) -> Histogram {
    let terms: Vec<(f64, f64)> = (1..1u32 << chances.len())
        .map(|missing| {
            let others = chances.iter().enumerate().filter(|(class, _)| missing >> class & 1 == 0);
            (if missing.count_ones() % 2 == 1 { 1.0 } else { -1.0 }, others.map(|(_, chance)| chance).sum())
        })
        .collect();
    Histogram::of_lengths(
        (0..).map(|rounds| terms.iter().map(|(sign, others)| sign * others.powi(rounds)).sum()),
    )
}

impl StreamingTest for Coupons {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            self.collected |= 1 << self.class_of[usize::from(lead)];
            self.waited += 1;
            if self.collected == self.full {
                self.lengths.record(self.waited);
                (self.collected, self.waited) = (0, 0);
            }
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        let fit = self.lengths.fit(rounds, self.lengths.mean());
        vec![Finding::new("coupon-collector", fit.map(Pearson::measure))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_wait_is_the_textbook_one() {
        assert!((equal_waits(6).mean() - 14.7).abs() < 1e-6);
        assert!((unequal_waits(&[1.0 / 6.0; 6]).mean() - 14.7).abs() < 1e-6);
        // 1/p + 1/q - 1
        assert!((unequal_waits(&[0.2, 0.8]).mean() - 5.25).abs() < 1e-6);
    }
}
