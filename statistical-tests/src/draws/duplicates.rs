//! Whether whole rounds, or the seeds behind them, come again more often than chance allows.
//!
//! Items are compared within batches, which bounds memory and keeps duplicates rare enough for their
//! number to be Poisson.

use super::fingerprint::{FINGERPRINT_BITS, fingerprint};
use super::model::Model;
use super::streaming::StreamingTest;
use crate::finding::{Finding, Measure, Shortfall};
use crate::tails::{poisson_at_least, poisson_at_most};

/// Counts the items that equal an earlier one of their batch.
struct Counter {
    /// The chance that two items are equal.
    chance: f64,
    batch: Vec<u64>,
    capacity: usize,
    found: u64,
    expected: f64,
}

impl Counter {
    fn new(bits: f64, most: usize) -> Self {
        let capacity = ((bits.exp2() / 32.0) as usize).min(most);
        Self { chance: (-bits).exp2(), batch: Vec::new(), capacity, found: 0, expected: 0.0 }
    }

    fn push(&mut self, item: u64) {
        self.batch.push(item);
        if self.batch.len() == self.capacity {
            self.close_batch();
        }
    }

    fn close_batch(&mut self) {
        self.batch.sort_unstable();
        self.found += self.batch.windows(2).filter(|pair| pair[0] == pair[1]).count() as u64;
        // The mean is n - (1 - (1 - q)^n) / q. Its series does not cancel to nothing when q is tiny.
        let items = self.batch.len() as f64;
        let mut term = -items;
        for size in (2..=12).map(f64::from) {
            term *= -(items - size + 1.0) * self.chance / size;
            self.expected += term;
        }
        self.batch.clear();
    }

    /// Too few duplicates are suspect only if the chance is exact and some were to be expected.
    fn finish(mut self, name: &str, exact: bool, enough: Result<(), Shortfall>) -> Finding {
        self.close_batch();
        let as_many = poisson_at_least(self.found, self.expected);
        let p = if exact && self.expected >= 1.0 {
            2.0 * as_many.min(poisson_at_most(self.found, self.expected))
        } else {
            as_many
        };
        let bound = if exact { "" } else { "at most " };
        let note = match self.expected {
            0.05.. => format!("{} found, {bound}{:.1} expected", self.found, self.expected),
            _ => format!("{} found, {bound}{:.1e} expected", self.found, self.expected),
        };
        Finding::new(name, enough.map(|()| Measure::new(self.found as f64, p))).with_note(note)
    }
}

/// Duplicates among rounds or, where a round has few outcomes, among groups of successive rounds.
pub(super) struct Duplicates {
    per_round: usize,
    group_rounds: u64,
    exact: bool,
    /// The open group's fingerprint and number of rounds.
    group: (u64, u64),
    counter: Counter,
}

impl Duplicates {
    /// A group has at least this much information.
    const GROUP_BITS: f64 = 16.0;
    const MOST_IN_A_BATCH: usize = 1 << 22;

    pub(super) fn new(model: &Model) -> Self {
        let group_rounds = (Self::GROUP_BITS / model.least_bits()).ceil();
        let bits = group_rounds * model.least_bits();
        Self {
            per_round: model.per_round(),
            group_rounds: group_rounds as u64,
            // Near the size of a fingerprint, its own collisions are a noticeable part of the chance.
            exact: model.rounds_are_equally_likely() && bits < FINGERPRINT_BITS - 10.0,
            group: (0, 0),
            counter: Counter::new(bits.min(FINGERPRINT_BITS), Self::MOST_IN_A_BATCH),
        }
    }
}

impl StreamingTest for Duplicates {
    fn observe(&mut self, values: &[u16]) {
        for round in values.chunks_exact(self.per_round) {
            self.group = (fingerprint(self.group.0, round), self.group.1 + 1);
            if self.group.1 == self.group_rounds {
                self.counter.push(std::mem::take(&mut self.group).0);
            }
        }
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        let enough = Shortfall::require_rounds(rounds, 2.0 * self.group_rounds as f64);
        let mut finding = self.counter.finish("duplicates", self.exact, enough);
        if self.group_rounds > 1 {
            finding.note =
                finding.note.map(|note| format!("{note}, among groups of {} rounds", self.group_rounds));
        }
        vec![finding]
    }
}

/// Duplicates among random seeds, compared by 64 of their bits in batches of 2^24 (128 MB).
pub struct SeedDuplicates {
    seeds: u64,
    counter: Counter,
}

impl Default for SeedDuplicates {
    fn default() -> Self {
        Self { seeds: 0, counter: Counter::new(64.0, 1 << 24) }
    }
}

impl SeedDuplicates {
    /// Takes 64 bits of the next seed.
    pub fn push(&mut self, seed: u64) {
        self.seeds += 1;
        self.counter.push(seed);
    }

    /// The finding `duplicate-seeds`.
    pub fn finish(self) -> Finding {
        self.counter.finish("duplicate-seeds", true, Shortfall::require_rounds(self.seeds, 2.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_expected_number_matches_the_closed_form() {
        let mut counter = Counter::new(16.0, usize::MAX);
        (0..2048).for_each(|item| counter.push(item % 2000));
        let closed_form = 2048.0 - 65_536.0 * (1.0 - (1.0 - 1.0 / 65_536f64).powi(2048));
        assert!((counter.expected - closed_form).abs() < 1e-6, "{}", counter.expected);
        assert_eq!(counter.found, 48);
    }
}
