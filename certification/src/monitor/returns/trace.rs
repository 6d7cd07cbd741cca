//! How each ruleset's return has moved over the period, for the charts.

use std::{collections::BTreeMap, rc::Rc};

use cutcard::money::Currency;
use foldhash::HashMap;

use super::lots::Lot;
use crate::band::Z_95;

/// The points of each trace, by ruleset and currency.
pub(crate) type Traced = BTreeMap<String, Vec<Point>>;

/// The trace of each ruleset in each currency.
#[derive(Default)]
pub(super) struct Traces(HashMap<(Rc<str>, Currency), Trace>);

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
    /// Adds a round of `lots` in one ruleset and currency, whose return has that `variance`.
    pub(super) fn add_round(&mut self, lots: &[&Lot], variance: f64) {
        self.0.entry((lots[0].spot.ruleset.clone(), lots[0].currency)).or_default().add_round(lots, variance);
    }

    pub(super) fn finish(self) -> Traced {
        let finish = |((ruleset, currency), mut trace): (_, Trace)| {
            trace.mark();
            (format!("{ruleset}, {currency}"), trace.points)
        };
        self.0.into_iter().map(finish).collect()
    }
}

impl Trace {
    /// A point is kept each time that the rounds have grown by an eighth.
    fn add_round(&mut self, lots: &[&Lot], variance: f64) {
        self.rounds += 1;
        self.variance += variance;
        for lot in lots {
            self.turnover += lot.totals.staked.units() as f64;
            self.wins += lot.returned();
            self.expected += lot.expected;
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
