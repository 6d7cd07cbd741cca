//! Whether one round's lead says anything about those that follow.

use super::model::{Scores, all_equal};
use super::streaming::StreamingTest;
use crate::finding::{Finding, Measure, Shortfall};
use crate::fit::{self, Pearson};
use crate::tails::binomial_at_least;

const LAGS: usize = 16;

/// Correlation between each lead and the next, and with those up to [`LAGS`] rounds on.
pub(super) struct Correlation {
    scores: Scores,
    /// The latest scores, newest first. Before the first round they are zero and add nothing.
    recent: [f64; LAGS],
    sums: [f64; LAGS],
}

impl Correlation {
    pub(super) fn new(probabilities: &[f64]) -> Self {
        Self { scores: Scores::new(probabilities), recent: [0.0; LAGS], sums: [0.0; LAGS] }
    }
}

impl StreamingTest for Correlation {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            let score = self.scores.of[usize::from(lead)];
            self.sums.iter_mut().zip(self.recent).for_each(|(sum, earlier)| *sum += score * earlier);
            self.recent.copy_within(..LAGS - 1, 1);
            self.recent[0] = score;
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        // A product of two scores has the square of their skewness and kurtosis, and a sum of such
        // products is normal in the tails only once it has outgrown both.
        let needed = (60.0 * self.scores.kurtosis.powi(2) + 400.0 * self.scores.skewness.powi(4)).max(200.0);
        let z = |lag: usize| self.sums[lag - 1] / ((rounds - lag as u64) as f64).sqrt();
        let next = Shortfall::require_rounds(rounds, needed).map(|()| Measure::normal(z(1)));
        let later = Shortfall::require_rounds(rounds, 10.0 * needed)
            .map(|()| Measure::chi_square((2..=LAGS).map(|lag| z(lag).powi(2)).sum(), LAGS as u64 - 1));
        vec![Finding::new("serial-correlation", next), Finding::new("serial-correlation-lags", later)]
    }
}

/// The table of each lead against the next.
pub(super) struct Pairs {
    class_of: Vec<usize>,
    probabilities: Vec<f64>,
    previous: Option<usize>,
    counts: Vec<u64>,
}

impl Pairs {
    const LEAST_EXPECTED: f64 = 20.0;
    const MOST_CLASSES: usize = 128;

    pub(super) fn new(probabilities: &[f64]) -> Self {
        let finest =
            if probabilities.len() > Self::MOST_CLASSES { 1.0 / Self::MOST_CLASSES as f64 } else { 0.0 };
        // Neither bound lets more than about that many classes form, and the second leaves at least two.
        let (class_of, probabilities) =
            fit::classes(probabilities, finest.min(fit::lesser_half(probabilities)));
        Self { class_of, previous: None, counts: vec![0; probabilities.len().pow(2)], probabilities }
    }

    /// Pairs overlap, so the table's margins are the single frequencies twice over. With those taken
    /// out, what is left is a chi-square with (classes - 1)^2 degrees of freedom.
    fn measure(&self, rounds: u64) -> Result<Measure, Shortfall> {
        let needed = Self::LEAST_EXPECTED / fit::lesser_half(&self.probabilities).powi(2) + 1.0;
        Shortfall::require_rounds(rounds, needed)?;
        let pairs = (rounds - 1) as f64;
        let (merged, chances) = fit::classes(&self.probabilities, (Self::LEAST_EXPECTED / pairs).sqrt());
        let side = chances.len();
        let mut table = vec![0.0; side * side];
        let (mut firsts, mut seconds) = (vec![0.0; side], vec![0.0; side]);
        for (cell, &count) in self.counts.iter().enumerate() {
            let (first, second) = (merged[cell / merged.len()], merged[cell % merged.len()]);
            table[first * side + second] += count as f64;
            firsts[first] += count as f64;
            seconds[second] += count as f64;
        }
        let cells = table.iter().enumerate().map(|(cell, count)| {
            let (first, second) = (cell / side, cell % side);
            let expected = pairs * chances[first] * chances[second];
            (count - firsts[first] * chances[second] - chances[first] * seconds[second] + expected, expected)
        });
        Ok(Pearson::new(cells, (side - 1).pow(2)).measure())
    }
}

impl StreamingTest for Pairs {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            let class = self.class_of[usize::from(lead)];
            if let Some(previous) = self.previous.replace(class) {
                self.counts[previous * self.probabilities.len() + class] += 1;
            }
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new("pairs", self.measure(rounds))]
    }
}

/// How often a lead equals the one before.
pub(super) struct Repeats {
    /// The chance that two leads are equal, and that three are.
    two_equal: f64,
    three_equal: f64,
    /// Among equally likely values repeats are independent, so their number is exactly binomial.
    binomial: bool,
    previous: Option<u16>,
    repeats: u64,
}

impl Repeats {
    pub(super) fn new(probabilities: &[f64]) -> Self {
        let all_of = |count: i32| probabilities.iter().map(|probability| probability.powi(count)).sum();
        let binomial = all_equal(probabilities);
        Self { two_equal: all_of(2), three_equal: all_of(3), binomial, previous: None, repeats: 0 }
    }

    fn measure(&self, rounds: u64) -> Result<Measure, Shortfall> {
        let chance = self.two_equal;
        let needed = if self.binomial { 30.0 } else { 400.0 / chance.min(1.0 - chance) };
        Shortfall::require_rounds(rounds, needed)?;
        let pairs = rounds - 1;
        let variance = pairs as f64 * chance * (1.0 - chance)
            + 2.0 * (pairs - 1) as f64 * (self.three_equal - chance * chance);
        let z = (self.repeats as f64 - pairs as f64 * chance) / variance.sqrt();
        if !self.binomial {
            return Ok(Measure::normal(z));
        }
        let as_many = binomial_at_least(self.repeats, pairs, chance);
        let as_few = binomial_at_least(pairs - self.repeats, pairs, 1.0 - chance);
        Ok(Measure::new(z, 2.0 * as_many.min(as_few)))
    }
}

impl StreamingTest for Repeats {
    fn observe(&mut self, leads: &[u16]) {
        for &lead in leads {
            self.repeats += u64::from(self.previous.replace(lead) == Some(lead));
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        let expected = rounds.saturating_sub(1) as f64 * self.two_equal;
        let note = format!("{} found, {expected:.1} expected", self.repeats);
        vec![Finding::new("repeats", self.measure(rounds)).with_note(note)]
    }
}
