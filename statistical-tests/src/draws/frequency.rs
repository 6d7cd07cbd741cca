//! Whether each value comes as often as it should, over the whole run and in each stretch of it.
//!
//! A bias that drifts can cancel out in the totals. So the run is also cut into equal samples, and their
//! p-values must be spread evenly.

use super::model::{Model, all_equal};
use crate::finding::{Finding, Measure, Shortfall};
use crate::fit::{self, Pearson};
use crate::tails::kolmogorov_smirnov;

const FEWEST_SAMPLES: usize = 10;
/// At this many samples, neighbours are merged. Many more would expose the chi-square's own approximation.
const MOST_SAMPLES: usize = 128;

pub(super) struct Frequency {
    model: Model,
    /// Counts for each full sample.
    samples: Vec<Vec<u64>>,
    sample_rounds: u64,
    /// Counts since the last full sample, and their sum.
    current: Vec<u64>,
    filled: u64,
}

impl Frequency {
    pub(super) fn new(model: &Model) -> Self {
        // With few values, a small sample has so few possible p-values that they cannot look even.
        let smooth = 10_000.0 / (model.values() - 1) as f64 / informative(model);
        let smooth = if all_equal(model.probabilities()) { smooth } else { 100.0 * rounds_needed(model) };
        Self {
            model: model.clone(),
            samples: Vec::new(),
            sample_rounds: smooth.max(4.0 * rounds_needed(model)).round() as u64,
            current: vec![0; model.values()],
            filled: 0,
        }
    }

    /// Takes every value of whole rounds or, for a shuffle, the first of each.
    pub(super) fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.model.counted()) {
            round.iter().for_each(|&value| self.current[usize::from(value)] += 1);
            self.filled += 1;
            if self.filled == self.sample_rounds {
                self.close_sample();
            }
        }
    }

    fn close_sample(&mut self) {
        self.samples.push(std::mem::replace(&mut self.current, vec![0; self.model.values()]));
        self.filled = 0;
        if self.samples.len() == MOST_SAMPLES {
            self.samples = self.samples.chunks_exact(2).map(|pair| add(pair[0].clone(), &pair[1])).collect();
            self.sample_rounds *= 2;
        }
    }

    /// The total counts, and the findings `frequency` and `kolmogorov-smirnov`.
    pub(super) fn finish(self, rounds: u64) -> (Vec<u64>, Vec<Finding>) {
        let p_values: Vec<f64> = self
            .samples
            .iter()
            .filter_map(|counts| Some(measure(&self.model, counts, self.sample_rounds).ok()?.p))
            .collect();
        let spread = if p_values.len() < FEWEST_SAMPLES {
            let needed = FEWEST_SAMPLES as f64 * self.sample_rounds as f64;
            Finding::new("kolmogorov-smirnov", Err(Shortfall::rounds(needed)))
        } else {
            let (distance, p) = kolmogorov_smirnov(&p_values);
            Finding::new("kolmogorov-smirnov", Ok(Measure::new(distance, p))).with_note(format!(
                "{} samples of {} rounds",
                p_values.len(),
                self.sample_rounds
            ))
        };
        let counts = self.samples.iter().fold(self.current, |sum, sample| add(sum, sample));
        let frequency = of_counts(&self.model, &counts, rounds);
        (counts, vec![frequency, spread])
    }
}

/// The finding `frequency`.
pub(super) fn of_counts(model: &Model, counts: &[u64], rounds: u64) -> Finding {
    let finding = Finding::new("frequency", measure(model, counts, rounds)).essential();
    if model.is_shuffle() { finding.with_note("of each round's first value".to_owned()) } else { finding }
}

fn measure(model: &Model, counts: &[u64], rounds: u64) -> Result<Measure, Shortfall> {
    let needed = rounds_needed(model);
    Shortfall::require_rounds(rounds, needed)?;
    let fit = Pearson::pooled(counts, model.probabilities(), least_expected(model));
    Ok(fit.ok_or(Shortfall::rounds(needed))?.scaled(1.0 / model.count_variance()).measure())
}

/// How many values a round is worth. Taking 59 balls of 60 says as much as taking one.
fn informative(model: &Model) -> f64 {
    let counted = model.counted();
    model.urn_size().map_or(counted, |size| counted.min(size - counted)) as f64
}

/// What a cell must expect. Equal cells bear a low count better than a thin cell among fat ones does.
fn least_expected(model: &Model) -> f64 {
    if all_equal(model.probabilities()) { 5.0 } else { 10.0 }
}

/// Enough for two cells, and for the likeliest value to be a cell of its own.
fn rounds_needed(model: &Model) -> f64 {
    let likeliest = model.probabilities().iter().copied().fold(0.0, f64::max);
    least_expected(model) / likeliest.min(fit::lesser_half(model.probabilities())) / informative(model)
}

fn add(mut sum: Vec<u64>, counts: &[u64]) -> Vec<u64> {
    sum.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    sum
}
