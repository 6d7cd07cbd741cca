//! How each ruleset's return has moved over the period, for the charts.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{ledger::Key, theory::Settled};
use crate::band::Z_95;

/// The trace of each ruleset in each currency.
#[derive(Default)]
pub(super) struct Traces(HashMap<Key, Trace>);

#[derive(Default)]
struct Trace {
    rounds: u64,
    turnover: f64,
    wins: f64,
    expected: f64,
    variance: f64,
    points: Vec<Point>,
}

/// The return after so many rounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) rounds: u64,
    pub(crate) actual: f64,
    pub(crate) theoretical: f64,
    pub(crate) margin_95: f64,
}

impl Traces {
    /// Adds a round of `bets`, whose return has that `variance`, to the trace of the row `key`.
    pub(super) fn add_round(&mut self, key: &Key, bets: &[&Settled], variance: f64) {
        self.0.entry(key.clone()).or_default().add_round(bets, variance);
    }

    /// The points of each trace, by ruleset and currency.
    pub(super) fn finish(self) -> BTreeMap<String, Vec<Point>> {
        let finish = |(key, mut trace): (Key, Trace)| {
            trace.mark();
            (format!("{}, {}", key.name.unwrap_or_default(), key.currency), trace.points)
        };
        self.0.into_iter().map(finish).collect()
    }
}

impl Trace {
    /// A point is kept each time that the rounds have grown by an eighth.
    fn add_round(&mut self, bets: &[&Settled], variance: f64) {
        self.rounds += 1;
        self.variance += variance;
        for bet in bets {
            self.turnover += bet.staked as f64;
            self.wins += bet.returned as f64;
            self.expected += bet.expected;
        }
        if self.points.last().is_none_or(|last| self.rounds > last.rounds + last.rounds / 8) {
            self.mark();
        }
    }

    fn mark(&mut self) {
        let [actual, theoretical, margin_95] =
            [self.wins, self.expected, Z_95 * self.variance.sqrt()].map(|amount| amount / self.turnover);
        self.points.push(Point { rounds: self.rounds, actual, theoretical, margin_95 });
    }
}
