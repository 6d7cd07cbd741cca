//! Whether the order within a round is fair: what stands where, and what stands beside what.
//!
//! Values taken from an urn are not independent, since each one taken is missing from the rest. Every
//! mean and variance here allows for that exactly.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::model::{Model, Scores};
use super::streaming::StreamingTest;
use crate::finding::{Finding, Measure, Shortfall};
use crate::fit::{Histogram, Pearson};
use crate::tails::normal_two_sided;

/// The table of value against position: in a shuffle, which card lands where.
pub(super) struct ValueByPosition {
    model: Model,
    counts: Vec<u64>,
}

impl ValueByPosition {
    const LEAST_EXPECTED: f64 = 10.0;

    pub(super) fn new(model: &Model) -> Self {
        Self { model: model.clone(), counts: vec![0; model.per_round() * model.values()] }
    }

    /// Each count is set against its value's mean over the positions, which leaves the frequencies to
    /// their own test. In an urn of N these differences vary more than independent ones, by N / (N - 1).
    fn measure(&self, rounds: u64) -> Result<Measure, Shortfall> {
        let (values, positions) = (self.model.values(), self.model.per_round());
        Shortfall::require_rounds(rounds, Self::LEAST_EXPECTED * values as f64)?;
        let expected = rounds as f64 / values as f64;
        let cells = self.counts.chunks_exact(positions).flat_map(|counts| {
            let mean = crate::fit::total(counts) / positions as f64;
            counts.iter().map(move |&count| (count as f64 - mean, expected))
        });
        let correction = self.model.urn_size().map_or(1.0, |size| (size - 1) as f64 / size as f64);
        Ok(Pearson::new(cells, (values - 1) * (positions - 1)).scaled(correction).measure())
    }
}

impl StreamingTest for ValueByPosition {
    fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.model.per_round()) {
            for (position, &value) in round.iter().enumerate() {
                self.counts[usize::from(value) * round.len() + position] += 1;
            }
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new("positions", self.measure(rounds))]
    }
}

/// The table of a value against its neighbour. Each round gives one pair, one place further along than
/// the last round's, because two pairs from one urn would not be independent.
pub(super) struct Neighbours {
    values: usize,
    per_round: usize,
    place: usize,
    pairs: Histogram,
}

impl Neighbours {
    pub(super) fn new(model: &Model) -> Self {
        let values = model.values();
        let chance =
            |pair: usize| model.next_chance(usize::from(pair / values == pair % values), 1) / values as f64;
        let pairs = Histogram::new((0..values * values).map(chance).collect());
        Self { values, per_round: model.per_round(), place: 0, pairs }
    }
}

impl StreamingTest for Neighbours {
    fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.per_round) {
            self.pairs
                .record(usize::from(round[self.place]) * self.values + usize::from(round[self.place + 1]));
            self.place = (self.place + 1) % (self.per_round - 1);
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new("pairs-within", self.pairs.fit(rounds, 1.0).map(Pearson::measure))]
    }
}

/// Correlation between neighbours all along a round, and between every two of its first positions.
pub(super) struct Correlations {
    scores: Vec<f64>,
    moments: Moments,
    per_round: usize,
    neighbours: f64,
    /// The sum of products for each position with each one before it.
    products: Vec<Vec<f64>>,
}

/// Means of products of the scores at different positions `a`, `b`, `c` and `d`.
struct Moments {
    ab: f64,
    aabb: f64,
    aabc: f64,
    abcd: f64,
}

impl Correlations {
    const MOST_POSITIONS: usize = 64;

    /// There is no test for an urn of under five, whose products take too few values to be near normal.
    pub(super) fn new(model: &Model) -> Option<Self> {
        let Scores { of: scores, kurtosis, .. } = Scores::new(model.probabilities());
        let moments = match model.urn_size().map(|size| size as f64) {
            None => Moments { ab: 0.0, aabb: 1.0, aabc: 0.0, abcd: 0.0 },
            Some(..5.0) => return None,
            // These follow from the scores of the whole urn adding up to zero.
            Some(n) => Moments {
                ab: -1.0 / (n - 1.0),
                aabb: (n - kurtosis) / (n - 1.0),
                aabc: (2.0 * kurtosis - n) / ((n - 1.0) * (n - 2.0)),
                abcd: (3.0 * n - 6.0 * kurtosis) / ((n - 1.0) * (n - 2.0) * (n - 3.0)),
            },
        };
        let per_round = model.per_round();
        let products = (0..per_round.min(Self::MOST_POSITIONS)).map(|before| vec![0.0; before]).collect();
        Some(Self { scores, moments, per_round, neighbours: 0.0, products })
    }

    fn along_the_round(&self, rounds: u64) -> Finding {
        let Moments { ab, aabb, aabc, abcd } = self.moments;
        let pairs = (self.per_round - 1) as f64;
        let mean = pairs * ab;
        let variance =
            pairs * aabb + 2.0 * (pairs - 1.0) * aabc + (pairs - 1.0) * (pairs - 2.0) * abcd - mean * mean;
        let z = (self.neighbours - rounds as f64 * mean) / (rounds as f64 * variance).sqrt();
        let result = Shortfall::require_rounds(rounds, 400.0 / pairs).map(|()| Measure::normal(z));
        Finding::new("serial-correlation-within", result)
    }

    /// The strongest correlation, with Šidák's correction for having looked at them all.
    fn strongest(&self, rounds: u64) -> Finding {
        const NAME: &str = "position-correlation";
        if let Err(shortfall) = Shortfall::require_rounds(rounds, 1000.0) {
            return Finding::new(NAME, Err(shortfall));
        }
        let Moments { ab, aabb, .. } = self.moments;
        let (mean, deviation) = (rounds as f64 * ab, (rounds as f64 * (aabb - ab * ab)).sqrt());
        let (mut z, mut between, mut tried) = (0.0f64, (1, 2), 0.0);
        for (later, sums) in self.products.iter().enumerate() {
            for (earlier, sum) in sums.iter().enumerate() {
                tried += 1.0;
                if (sum - mean).abs() / deviation > z.abs() {
                    (z, between) = ((sum - mean) / deviation, (earlier + 1, later + 1));
                }
            }
        }
        let p = -(tried * (-normal_two_sided(z)).ln_1p()).exp_m1();
        Finding::new(NAME, Ok(Measure::new(z, p)))
            .with_note(format!("strongest between positions {} and {}", between.0, between.1))
    }
}

impl StreamingTest for Correlations {
    fn observe(&mut self, values: &[u16]) {
        let mut scores = Vec::with_capacity(self.per_round);
        for round in values.chunks_exact(self.per_round) {
            scores.clear();
            scores.extend(round.iter().map(|&value| self.scores[usize::from(value)]));
            self.neighbours += scores.windows(2).map(|pair| pair[0] * pair[1]).sum::<f64>();
            for (sums, later) in self.products.iter_mut().zip(&scores) {
                sums.iter_mut().zip(&scores).for_each(|(sum, earlier)| *sum += earlier * later);
            }
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![self.along_the_round(rounds), self.strongest(rounds)]
    }
}

/// Spearman's correlation of value with position, averaged over shuffles. It finds an urn that was
/// filled in order and badly stirred, even from one long shuffle.
pub(super) struct Trend {
    scores: Vec<f64>,
    sum: f64,
}

impl Trend {
    /// There is a test only for a shuffle of different values.
    pub(super) fn new(model: &Model) -> Option<Self> {
        (model.is_shuffle() && model.copies() == Some(1))
            .then(|| Self { scores: Scores::new(model.probabilities()).of, sum: 0.0 })
    }

    fn measure(&self, rounds: u64) -> Result<Measure, Shortfall> {
        let size = self.scores.len() as f64;
        Shortfall::require_rounds(rounds, 200.0 / (size - 1.0))?;
        let rho = (self.sum / (rounds as f64 * size)).clamp(-1.0, 1.0);
        let df = rounds as f64 * (size - 1.0) - 1.0;
        let t = rho * (df / (1.0 - rho * rho)).sqrt();
        // With very many degrees of freedom Student's t is normal, which is also the safer to compute.
        let p = match StudentsT::new(0.0, 1.0, df) {
            Ok(student) if df < 10_000.0 && t.is_finite() => 2.0 * student.sf(t.abs()),
            _ => normal_two_sided(t),
        };
        Ok(Measure::new(rho, p))
    }
}

impl StreamingTest for Trend {
    fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.scores.len()) {
            let products =
                round.iter().zip(&self.scores).map(|(&value, place)| self.scores[usize::from(value)] * place);
            self.sum += products.sum::<f64>();
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new("trend", self.measure(rounds))]
    }
}
