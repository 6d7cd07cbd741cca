//! How often something happened, against how often it should have.
//!
//! A round is one trial, whose result is the share of its bets that hit. Bets of one round may move together in any
//! way, and the chance may differ from round to round: Hoeffding's bound holds all the same.

use serde::Serialize;

use crate::status::Judgement;

/// A running shoe moves a chance from that of a full one by less than this share of it.
const SHOE_SLACK: f64 = 0.02;

#[derive(Clone, Copy, Default)]
pub(super) struct Hits {
    pub(super) rounds: u64,
    hits: f64,
    /// The least and the most that are expected.
    expected: [f64; 2],
}

/// A count with its verdict.
#[derive(Debug, Serialize)]
pub(crate) struct Judged {
    pub(crate) rounds: u64,
    pub(crate) hits: f64,
    pub(crate) expected: f64,
    /// At least the chance that honest play strays this far to this side.
    pub(crate) p: f64,
    pub(crate) verdict: Judgement,
    /// `high` or `low`, if it fails.
    pub(crate) alarm: Option<&'static str>,
}

/// The least and the most that a chance from a full shoe can come to.
pub(super) fn loosened([least, most]: [f64; 2], has_running_shoe: bool) -> [f64; 2] {
    let slack = if has_running_shoe { SHOE_SLACK } else { 0.0 };
    [least * (1.0 - slack), (most * (1.0 + slack)).min(1.0)]
}

impl Hits {
    /// Adds a round, as whether each of its bets hit, with the least and the most that its chance was.
    pub(super) fn add_round(&mut self, bets: impl ExactSizeIterator<Item = (bool, [f64; 2])>) {
        let share = 1.0 / bets.len() as f64;
        self.rounds += u64::from(bets.len() > 0);
        for (has_hit, [least, most]) in bets {
            self.hits += if has_hit { share } else { 0.0 };
            self.expected = [self.expected[0] + share * least, self.expected[1] + share * most];
        }
    }

    /// Fails a count that honest play passes, on either side, with a chance under `risk`. It passes only if one twice
    /// as large, or all that there can be, would have failed.
    pub(super) fn judge(&self, risk: f64) -> Judged {
        let ([least, most], hits) = (self.expected, self.hits);
        let p = self.tail(hits, hits.clamp(least.min(most), most));
        let alarm = (p < risk).then_some(if hits > most { "high" } else { "low" });
        self.with_verdict(p, alarm, risk)
    }

    /// The same, where only too many are a fault.
    pub(super) fn judge_ceiling(&self, risk: f64) -> Judged {
        let p = self.tail(self.hits, self.hits.min(self.expected[1]));
        self.with_verdict(p, (p < risk).then_some("high"), risk)
    }

    fn with_verdict(&self, p: f64, alarm: Option<&'static str>, risk: f64) -> Judged {
        let [least, most] = self.expected;
        let verdict = match alarm {
            Some(_) => Judgement::Fail,
            None if self.tail((2.0 * most).min(self.rounds as f64), most) < risk => Judgement::Pass,
            None => Judgement::Insufficient,
        };
        Judged { rounds: self.rounds, hits: self.hits, expected: least.midpoint(most), p, verdict, alarm }
    }

    /// `exp(-n KL(hits / n, expected / n))`, with room for the floats' rounding where a result is certain.
    fn tail(&self, hits: f64, expected: f64) -> f64 {
        let term =
            |found: f64, due: f64| if found > 1e-6 { found * (found / due.max(0.0)).ln() } else { 0.0 };
        let rounds = self.rounds as f64;
        (-term(hits, expected) - term(rounds - hits, rounds - expected)).exp().min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    #[test]
    fn the_true_chance_of_an_alarm_is_under_the_risk_and_not_far_under() {
        for (chance, rounds) in [(18.0 / 37.0, 400), (1.0 / 37.0, 2000), (1e-4, 500)] {
            let alarms = (0..=rounds).filter(|&wins| {
                let hits = Hits { rounds, hits: wins as f64, expected: [chance * rounds as f64; 2] };
                hits.judge(1e-3).alarm.is_some()
            });
            let risk: f64 = alarms.map(|wins| Binomial::new(chance, rounds).unwrap().pmf(wins)).sum();
            assert!((1e-5..2e-3).contains(&risk), "{chance} {rounds}: {risk}");
        }
    }
}
