//! Whether streaks and waits are as long as chance makes them.
//!
//! Each test cuts the leads into stretches that are independent of one another, and compares their
//! lengths with the exact distribution. The stretch still open at the end is left out.

use std::iter::successors;

use super::streaming::StreamingTest;
use crate::finding::Finding;
use crate::fit::{self, Histogram, Pearson};

/// Lengths from zero up of something that goes on, step after step, with this chance.
fn geometric(goes_on: f64) -> Histogram {
    Histogram::of_lengths(successors(Some(goes_on), |longer| Some(longer * goes_on)))
}

/// Lengths of runs in the lower and in the upper half of the values.
pub(super) struct Runs {
    first_high: usize,
    /// Rounds for a low run and a high one together, on average.
    pace: f64,
    /// The open run: whether it is high, and its length beyond one.
    open: Option<(bool, usize)>,
    lengths: [Histogram; 2],
}

impl Runs {
    pub(super) fn new(probabilities: &[f64]) -> Self {
        let (first_high, low) = fit::split(probabilities, 0.5);
        let lengths = [geometric(low), geometric(1.0 - low)];
        Self { first_high, pace: 1.0 / (low * (1.0 - low)), open: None, lengths }
    }
}

impl StreamingTest for Runs {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            let is_high = usize::from(lead) >= self.first_high;
            self.open = match self.open {
                Some((high, length)) if high == is_high => Some((high, length + 1)),
                Some((high, length)) => {
                    self.lengths[usize::from(high)].record(length);
                    Some((is_high, 0))
                }
                None => Some((is_high, 0)),
            };
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        let [low, high] = self.lengths.each_ref().map(|lengths| lengths.fit(rounds, self.pace));
        let fit = match (low, high) {
            (Ok(low), Ok(high)) => Ok(low + high),
            _ => low.or(high),
        };
        vec![Finding::new("runs", fit.map(Pearson::measure))]
    }
}

/// Lengths of strictly rising runs. The lead that ends a run is dropped, since it is known to be low.
pub(super) struct RunsUp {
    /// The open run: its latest lead, and its length beyond one.
    open: Option<(u16, usize)>,
    lengths: Histogram,
}

impl RunsUp {
    /// Fewer than one run in 10^10 is longer than this.
    const LONGEST: usize = 14;

    pub(super) fn new(probabilities: &[f64]) -> Self {
        let rising = rising_chances(probabilities, Self::LONGEST);
        Self { open: None, lengths: Histogram::of_lengths(rising.into_iter().skip(2)) }
    }
}

/// The chance that 0, 1, .. `most` leads in a row rise strictly.
pub(super) fn rising_chances(probabilities: &[f64], most: usize) -> Vec<f64> {
    let mut rising = vec![0.0; most + 1];
    rising[0] = 1.0;
    for probability in probabilities {
        for length in (1..=most).rev() {
            rising[length] += rising[length - 1] * probability;
        }
    }
    rising
}

impl StreamingTest for RunsUp {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            self.open = match self.open {
                Some((latest, length)) if lead > latest => Some((lead, length + 1)),
                Some((_, length)) => {
                    self.lengths.record(length);
                    None
                }
                None => Some((lead, 0)),
            };
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        let fit = self.lengths.fit(rounds, self.lengths.mean() + 2.0);
        vec![Finding::new("runs-up", fit.map(Pearson::measure))]
    }
}

/// Waits between visits to the lowest eighth of the values.
pub(super) struct Gaps {
    first_outside: usize,
    chance: f64,
    waited: usize,
    lengths: Histogram,
}

impl Gaps {
    pub(super) fn new(probabilities: &[f64]) -> Self {
        let (first_outside, chance) = fit::split(probabilities, 0.125);
        Self { first_outside, chance, waited: 0, lengths: geometric(1.0 - chance) }
    }
}

impl StreamingTest for Gaps {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            if usize::from(lead) < self.first_outside {
                self.lengths.record(std::mem::take(&mut self.waited));
            } else {
                self.waited += 1;
            }
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new("gaps", self.lengths.fit(rounds, 1.0 / self.chance).map(Pearson::measure))]
    }
}
