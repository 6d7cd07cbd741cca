//! The shape of small groups of values: how many differ (poker), and in what order they stand.

use statrs::function::factorial::{binomial, factorial};

use super::model::Model;
use super::runs::rising_chances;
use super::streaming::StreamingTest;
use crate::finding::Finding;
use crate::fit::{Histogram, Pearson};

/// The size of a poker hand, and of the largest group whose orders are counted.
const HAND: usize = 5;

/// Cuts values into groups that do not overlap, and looks at the start of each.
struct Groups {
    /// How many values lie between the starts of two groups.
    stride: usize,
    size: usize,
    unfinished: Vec<u16>,
}

impl Groups {
    fn new(stride: usize, size: usize) -> Self {
        Self { stride, size, unfinished: Vec::new() }
    }

    fn each(&mut self, values: &[u16], mut visit: impl FnMut(&[u16])) {
        self.unfinished.extend_from_slice(values);
        self.unfinished.chunks_exact(self.stride).for_each(|group| visit(&group[..self.size]));
        self.unfinished.drain(..self.unfinished.len() / self.stride * self.stride);
    }
}

/// How many different values a hand holds.
pub(super) struct Distinct {
    name: &'static str,
    groups: Groups,
    pace: f64,
    hands: Histogram,
}

impl Distinct {
    /// Hands of five successive leads.
    pub(super) fn poker(probabilities: &[f64]) -> Self {
        let ways = probabilities.iter().map(|chance| independent(*chance));
        let hands = distinct_counts(HAND, ways);
        Self { name: "poker", groups: Groups::new(HAND, HAND), pace: HAND as f64, hands }
    }

    /// The first five values of a round, or all of a shorter one: doubles and triples among dice, or
    /// twins from a shoe. There is no test where no value can come twice, or sorting has mixed up the first.
    pub(super) fn within_rounds(model: &Model) -> Option<Self> {
        let size = model.per_round().min(HAND);
        let whole = size == model.per_round();
        if size < 2
            || model.copies() == Some(1)
            || (whole && model.is_shuffle())
            || !(whole || model.is_ordered())
        {
            return None;
        }
        let ways = match model.copies() {
            Some(copies) => std::array::from_fn(|times| binomial(copies as u64, times as u64)),
            None => independent(model.probabilities()[0]),
        };
        let hands = distinct_counts(size, std::iter::repeat_n(ways, model.values()));
        Some(Self { name: "poker-within", groups: Groups::new(model.per_round(), size), pace: 1.0, hands })
    }
}

/// The relative weight of an independent value coming 0, 1, .. 5 times in a hand.
fn independent(chance: f64) -> [f64; HAND + 1] {
    std::array::from_fn(|times| chance.powi(times as i32) / factorial(times as u64))
}

/// The distribution of different values in a hand, from each value's weights for how often it comes.
fn distinct_counts(size: usize, values: impl Iterator<Item = [f64; HAND + 1]>) -> Histogram {
    // weight[cards][different], over the values taken in so far.
    let mut weight = [[0.0; HAND + 1]; HAND + 1];
    weight[0][0] = 1.0;
    for ways in values {
        for cards in (1..=size).rev() {
            for different in 1..=cards {
                let with_it = (1..=cards).map(|times| weight[cards - times][different - 1] * ways[times]);
                weight[cards][different] += with_it.sum::<f64>();
            }
        }
    }
    let total: f64 = weight[size].iter().sum();
    Histogram::new(weight[size].iter().map(|weight| weight / total).collect())
}

impl StreamingTest for Distinct {
    fn observe(&mut self, values: &[u16]) {
        self.groups.each(values, |hand| {
            self.hands.record((0..hand.len()).filter(|&card| !hand[..card].contains(&hand[card])).count());
        });
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new(self.name, self.hands.fit(rounds, self.pace).map(Pearson::measure))]
    }
}

/// The order of a group of different values. Whatever their probabilities, every order is equally
/// likely; groups with a tie are left out.
pub(super) struct Orders {
    name: &'static str,
    /// Whole rounds, or groups of leads.
    groups: Groups,
    size: usize,
    pace: f64,
    orders: Histogram,
}

impl Orders {
    /// Groups of successive leads, as large as they can be while at least one in ten is free of ties.
    pub(super) fn between_rounds(probabilities: &[f64]) -> Option<Self> {
        let rising = rising_chances(probabilities, HAND);
        let untied = |size: usize| rising[size] * factorial(size as u64);
        let size = (3..HAND).rev().find(|&size| untied(size) >= 0.1)?;
        Some(Self::new("permutations", Groups::new(size, size), size, size as f64 / untied(size)))
    }

    /// Groups of up to five neighbours, all along a round.
    pub(super) fn within_rounds(model: &Model) -> Option<Self> {
        let untied = |size: usize| -> f64 {
            (0..size)
                .map(|drawn| model.values().saturating_sub(drawn) as f64 * model.next_chance(0, drawn))
                .product()
        };
        let length = model.per_round();
        let size = (2..=length.min(HAND)).rev().find(|&size| untied(size) >= 0.1)?;
        let pace = 1.0 / untied(size) / (length / size) as f64;
        Some(Self::new("permutations-within", Groups::new(length, length), size, pace))
    }

    fn new(name: &'static str, groups: Groups, size: usize, pace: f64) -> Self {
        let orders = factorial(size as u64);
        Self { name, groups, size, pace, orders: Histogram::new(vec![1.0 / orders; orders as usize]) }
    }
}

/// The place of a group's order among all orders, listed as in a dictionary.
fn order_of(group: &[u16]) -> Option<usize> {
    group.iter().enumerate().try_fold(0, |place, (index, value)| {
        let later = &group[index + 1..];
        let lower = later.iter().filter(|&other| other < value).count();
        (!later.contains(value)).then_some(place * (later.len() + 1) + lower)
    })
}

impl StreamingTest for Orders {
    fn observe(&mut self, values: &[u16]) {
        self.groups.each(values, |values| {
            values.chunks_exact(self.size).filter_map(order_of).for_each(|order| self.orders.record(order));
        });
    }

    fn finish(self: Box<Self>, rounds: u64) -> Vec<Finding> {
        vec![Finding::new(self.name, self.orders.fit(rounds, self.pace).map(Pearson::measure))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_digits_hold_as_many_different_ones_as_counting_gives() {
        // Each digit is among the five unless all five miss it.
        let expected = 10.0 * (1.0 - 0.9f64.powi(5));
        assert!((Distinct::poker(&[0.1; 10]).hands.mean() - expected).abs() < 1e-12);
    }

    #[test]
    fn each_order_has_its_own_place_and_a_tie_has_none() {
        let groups = [[1, 5, 9], [1, 9, 5], [5, 1, 9], [5, 9, 1], [9, 1, 5], [9, 5, 1]];
        assert_eq!(groups.map(|group| order_of(&group).unwrap()), [0, 1, 2, 3, 4, 5]);
        assert_eq!(order_of(&[4, 2, 4]), None);
    }
}
