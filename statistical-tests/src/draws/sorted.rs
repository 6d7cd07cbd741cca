//! The battery for a record that may have been written down sorted, in whole or in stretches.
//!
//! Lotteries publish their balls sorted, which would fail every test of position. So every round goes to a
//! battery that ignores order, and those outside a sorted stretch go to one that does not.

use std::ops::RangeInclusive;

use super::battery::{Battery, DataError, Results};
use super::model::Model;
use crate::tails::binomial_at_least;

/// A [`Battery`] that does not hold a clerk's sorting against the draw. A shuffle gets no such excuse.
pub struct RecordBattery {
    ordered: Battery,
    unordered: Option<Battery>,
    per_round: usize,
    /// The chance of a sorted round for dice, which is more than that for balls.
    chance: f64,
    rounds: u64,
    /// How many rounds were in ascending order and how many in descending: in all, and in a row up to now.
    sorted: [u64; 2],
    in_a_row: [u64; 2],
    /// The latest sorted rounds, while they are too few for a stretch.
    held: Vec<u16>,
    stretches: Vec<RangeInclusive<u64>>,
}

impl RecordBattery {
    /// A battery that has seen nothing yet.
    pub fn new(model: &Model) -> Self {
        let (values, per_round) = (model.values() as f64, model.per_round());
        Self {
            ordered: Battery::new(model),
            unordered: model.unordered().as_ref().map(Battery::new),
            per_round,
            chance: (0..per_round)
                .map(|drawn| (values + drawn as f64) / (drawn + 1) as f64 / values)
                .product(),
            rounds: 0,
            sorted: [0; 2],
            in_a_row: [0; 2],
            held: Vec::new(),
            stretches: Vec::new(),
        }
    }

    /// Takes the next round. One that is refused leaves no trace.
    pub fn push(&mut self, round: &[u16]) -> Result<(), DataError> {
        let Some(unordered) = &mut self.unordered else { return self.ordered.push(round) };
        unordered.push(round)?;
        self.rounds += 1;
        for (way, is_sorted) in [round.is_sorted(), round.iter().rev().is_sorted()].into_iter().enumerate() {
            self.sorted[way] += u64::from(is_sorted);
            self.in_a_row[way] = if is_sorted { self.in_a_row[way] + 1 } else { 0 };
        }
        let run = self.in_a_row[0].max(self.in_a_row[1]);
        self.held.extend_from_slice(round);
        self.release(run as usize);
        // Ten million fair rounds hold such a run once in 50,000 records.
        if run > 1 && self.chance.powf(run as f64) < 1e-12 {
            self.held.clear();
            let first = self.rounds + 1 - run;
            let earlier = self.stretches.pop_if(|stretch| *stretch.end() + 1 >= first);
            self.stretches.push(earlier.map_or(first, |stretch| *stretch.start())..=self.rounds);
        }
        Ok(())
    }

    /// The results, and the stretches of rounds, counted from 1, whose order was not tested.
    pub fn finish(mut self) -> (Results, Vec<RangeInclusive<u64>>) {
        self.release(0);
        let (sorted, rounds) = (self.sorted[0].max(self.sorted[1]), self.rounds);
        // Slips in a sorted record break it into many stretches, and say nothing of the draw's order.
        let is_most = sorted as f64 >= rounds as f64 * (1.0 + self.chance) / 2.0;
        let is_habit = || is_most && binomial_at_least(sorted, rounds, self.chance.max(1e-300)) < 1e-9;
        let outside = rounds - self.stretches.iter().map(|span| span.end() + 1 - span.start()).sum::<u64>();
        let has_slips = self.stretches.is_empty() || outside < 20 * (self.stretches.len() as u64 - 1);
        match self.unordered {
            Some(all) if rounds > 0 && (sorted == rounds || (has_slips && is_habit())) => {
                (all.finish(), vec![1..=rounds])
            }
            Some(all) if !self.stretches.is_empty() => {
                (all.finish_with_positions_of(self.ordered), self.stretches)
            }
            _ => (self.ordered.finish(), Vec::new()),
        }
    }

    /// Hands all held rounds but the last `keep` to the battery that tests order.
    fn release(&mut self, keep: usize) {
        let count = self.held.len().saturating_sub(keep * self.per_round);
        for round in self.held.drain(..count).as_slice().chunks(self.per_round) {
            self.ordered.push(round).expect("the other battery took this round");
        }
    }
}
