//! Runs every test that suits a model.

#[cfg(test)]
mod tests;

use super::frequency::{self, Frequency};
use super::model::Model;
use super::streaming::StreamingTest;
use super::{blocks, coupons, duplicates, overlaps, patterns, positions, runs, serial};
use crate::finding::{Finding, Shortfall};

/// How many values are gathered before the tests see them, so that each runs in a tight loop.
const BATCH: usize = 8192;

/// Every test that suits a model, fed a round at a time.
pub struct Battery {
    model: Model,
    rounds: u64,
    pending: Vec<u16>,
    /// How often each value has come in the round being checked; all zero between calls.
    tally: Vec<u16>,
    frequency: Frequency,
    on_leads: Vec<Box<dyn StreamingTest>>,
    on_rounds: Vec<Box<dyn StreamingTest>>,
    on_positions: Vec<Box<dyn StreamingTest>>,
}

/// What a battery found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// How many rounds it saw.
    pub rounds: u64,
    /// How often each value came; for a shuffle, how often it came first.
    pub counts: Vec<u64>,
    /// Each test's finding, with `frequency` first.
    pub findings: Vec<Finding>,
}

/// Data that the model cannot have produced.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// A round, or a table of counts, of the wrong length.
    #[error("found {found} values where the draw has {expected}")]
    Length {
        /// How many there were.
        found: usize,
        /// How many there should be.
        expected: usize,
    },
    /// A value that the model does not have.
    #[error("value {0} is out of range")]
    OutOfRange(u16),
    /// A value that came more often than the urn holds it.
    #[error("value {0} comes more often than the urn holds it")]
    Exhausted(u16),
    /// Counts that no whole number of rounds gives.
    #[error("the counts do not add up to a whole number of rounds of {per_round}, under 2^64 values in all")]
    Total {
        /// How many values make a round.
        per_round: usize,
    },
}

impl Battery {
    /// A battery that has seen nothing yet.
    pub fn new(model: &Model) -> Self {
        Self {
            model: model.clone(),
            rounds: 0,
            pending: Vec::new(),
            tally: vec![0; model.values()],
            frequency: Frequency::new(model),
            on_leads: lead_tests(&model.lead_probabilities()),
            on_rounds: round_tests(model),
            on_positions: position_tests(model),
        }
    }

    /// Takes the next round. One that is refused leaves no trace.
    pub fn push(&mut self, round: &[u16]) -> Result<(), DataError> {
        self.check(round)?;
        let start = self.pending.len();
        self.pending.extend_from_slice(round);
        if !self.model.is_ordered() {
            self.pending[start..].sort_unstable();
        }
        self.rounds += 1;
        if self.pending.len() >= BATCH {
            self.flush();
        }
        Ok(())
    }

    /// Ends the run.
    pub fn finish(mut self) -> Results {
        self.flush();
        let rounds = self.rounds;
        let (counts, mut findings) = self.frequency.finish(rounds);
        findings.extend(self.on_leads.into_iter().chain(self.on_rounds).flat_map(|test| test.finish(rounds)));
        let positions = self.on_positions.into_iter().flat_map(|test| test.finish(rounds));
        if self.model.is_ordered() {
            findings.extend(positions);
        } else {
            findings.extend(positions.map(|finding| skip(finding, "sorted values have no positions")));
        }
        Results { rounds, counts, findings }
    }

    /// Ends the run, and takes the tests of position from `ordered`, which saw the rounds whose order was kept.
    pub(super) fn finish_with_positions_of(mut self, mut ordered: Self) -> Results {
        self.on_positions.clear();
        ordered.flush();
        let mut results = self.finish();
        results
            .findings
            .extend(ordered.on_positions.into_iter().flat_map(|test| test.finish(ordered.rounds)));
        results
    }

    /// Tests a table of how often each value came. Every test but `frequency` is skipped.
    pub fn of_counts(model: &Model, counts: &[u64]) -> Result<Results, DataError> {
        if counts.len() != model.values() {
            return Err(DataError::Length { found: counts.len(), expected: model.values() });
        }
        let per_round = model.per_round();
        let total = counts.iter().try_fold(0u64, |total, &count| total.checked_add(count));
        let total =
            total.filter(|total| total % per_round as u64 == 0).ok_or(DataError::Total { per_round })?;
        let rounds = total / per_round as u64;
        let most = model.copies().map_or(u64::MAX, |copies| rounds.saturating_mul(copies as u64));
        if let Some(value) = counts.iter().position(|&count| count > most) {
            return Err(DataError::Exhausted(value as u16));
        }
        let unordered = |finding| skip(finding, "counts have no order");
        let mut findings: Vec<Finding> =
            Self::new(model).finish().findings.into_iter().map(unordered).collect();
        if !model.is_shuffle() {
            findings[0] = frequency::of_counts(model, counts, rounds);
        }
        Ok(Results { rounds, counts: counts.to_vec(), findings })
    }

    fn check(&mut self, round: &[u16]) -> Result<(), DataError> {
        if round.len() != self.model.per_round() {
            return Err(DataError::Length { found: round.len(), expected: self.model.per_round() });
        }
        if let Some(&value) = round.iter().find(|&&value| usize::from(value) >= self.model.values()) {
            return Err(DataError::OutOfRange(value));
        }
        let Some(copies) = self.model.copies() else { return Ok(()) };
        let exhausted = round.iter().find(|&&value| {
            self.tally[usize::from(value)] += 1;
            usize::from(self.tally[usize::from(value)]) > copies
        });
        round.iter().for_each(|&value| self.tally[usize::from(value)] = 0);
        exhausted.map_or(Ok(()), |&value| Err(DataError::Exhausted(value)))
    }

    fn flush(&mut self) {
        let leads: Vec<u16> = self.pending.iter().copied().step_by(self.model.per_round()).collect();
        self.frequency.observe(if self.model.is_shuffle() { &leads } else { &self.pending });
        self.on_leads.iter_mut().for_each(|test| test.observe(&leads));
        self.on_rounds.iter_mut().for_each(|test| test.observe(&self.pending));
        if self.model.is_ordered() {
            self.on_positions.iter_mut().for_each(|test| test.observe(&self.pending));
        }
        self.pending.clear();
    }
}

fn skip(finding: Finding, reason: &'static str) -> Finding {
    Finding { measure: None, shortfall: Some(Shortfall::Unsupported(reason)), note: None, ..finding }
}

fn boxed(test: impl StreamingTest + 'static) -> Box<dyn StreamingTest> {
    Box::new(test)
}

fn lead_tests(probabilities: &[f64]) -> Vec<Box<dyn StreamingTest>> {
    // The lowest of nearly all of an urn is nearly always the same value.
    if crate::fit::lesser_half(probabilities) < 1e-12 {
        return Vec::new();
    }
    let tests = [
        Some(boxed(serial::Correlation::new(probabilities))),
        Some(boxed(serial::Pairs::new(probabilities))),
        Some(boxed(serial::Repeats::new(probabilities))),
        Some(boxed(runs::Runs::new(probabilities))),
        Some(boxed(runs::RunsUp::new(probabilities))),
        Some(boxed(runs::Gaps::new(probabilities))),
        Some(boxed(patterns::Distinct::poker(probabilities))),
        coupons::Coupons::new(probabilities).map(boxed),
        patterns::Orders::between_rounds(probabilities).map(boxed),
    ];
    tests.into_iter().flatten().collect()
}

fn round_tests(model: &Model) -> Vec<Box<dyn StreamingTest>> {
    let tests = [
        overlaps::Overlaps::new(model).map(boxed),
        patterns::Distinct::within_rounds(model).map(boxed),
        Some(boxed(duplicates::Duplicates::new(model))),
        Some(boxed(blocks::RepeatedBlocks::new(model))),
    ];
    tests.into_iter().flatten().collect()
}

fn position_tests(model: &Model) -> Vec<Box<dyn StreamingTest>> {
    if model.per_round() == 1 {
        return Vec::new();
    }
    let tests = [
        Some(boxed(positions::ValueByPosition::new(model))),
        Some(boxed(positions::Neighbours::new(model))),
        positions::Correlations::new(model).map(boxed),
        positions::Trend::new(model).map(boxed),
        patterns::Orders::within_rounds(model).map(boxed),
    ];
    tests.into_iter().flatten().collect()
}
