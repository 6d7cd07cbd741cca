//! All that `monitor` finds, and the one verdict on it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{
    books::{Lists, Marked, Revenue},
    chance::{Counter, LineTest, RefundTest, TableOutcomes, VoidRate},
    returns::{By, Period, Played, Row, Traced},
};
use crate::status::Judgement;

/// When to raise an alarm, and when to say nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Thresholds {
    /// The most that the chance may be of honest play's raising any alarm in a run.
    pub(crate) false_alarms: f64,
    /// A row has too little play if its return could be this far from theory and raise none.
    pub(crate) resolution: f64,
    /// The least share of turnover that a pass must have judged.
    pub(crate) min_judged: f64,
    /// The largest share of a ruleset's rounds with bets that may be void.
    pub(crate) max_voids: f64,
}

/// Where a monitor's events came from.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Source {
    /// The deployment.
    pub(crate) origin: String,
    pub(crate) checkpoint: Option<Signed>,
    /// The export holds only one operator's events, and so cannot show that none is missing.
    pub(crate) own_events_only: bool,
    /// Why the events are not those that the house signed.
    #[serde(skip)]
    pub(super) faults: Vec<String>,
    /// Whether events that matter may have come before the first.
    #[serde(skip)]
    pub(super) starts_late: bool,
    /// When a running service was asked. Nothing is missing up to then.
    #[serde(skip)]
    pub(super) asked_at: Option<jiff::Timestamp>,
}

/// What the house signed at the end of the export.
#[derive(Debug, Serialize)]
pub(crate) struct Signed {
    pub(crate) size: u64,
    pub(crate) root: String,
    pub(crate) note: String,
    pub(crate) signer: String,
    /// Whether the signer is the key that the user gave, and not just the one that the export names.
    pub(crate) key_given: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Results {
    pub(crate) verdict: Judgement,
    /// Why it fails.
    pub(crate) alarms: Vec<String>,
    /// What the figures leave out. It changes no verdict.
    pub(crate) warnings: Vec<String>,
    #[serde(flatten)]
    pub(crate) source: Source,
    /// The only operator that is reported on.
    pub(crate) operator: Option<String>,
    #[serde(flatten)]
    pub(crate) marked: Marked,
    pub(crate) time_zone: String,
    /// What the log covers, which may be less than a period.
    pub(crate) first_event: Option<String>,
    pub(crate) last_event: Option<String>,
    #[serde(flatten)]
    pub(crate) thresholds: Thresholds,
    pub(crate) judged_share: f64,
    pub(crate) rulesets: BTreeSet<Played>,
    pub(crate) revenue: Revenue,
    pub(crate) period: Period,
    pub(crate) rolling_30_days: Period,
    pub(crate) outcomes: Vec<TableOutcomes>,
    pub(crate) lines: Vec<LineTest>,
    pub(crate) refunds: Vec<RefundTest>,
    pub(crate) void_rates: Vec<VoidRate>,
    pub(crate) counters: Vec<Counter>,
    #[serde(skip)]
    pub(crate) lists: Lists,
    #[serde(skip)]
    pub(crate) traces: Traced,
}

impl Thresholds {
    /// The shares of the false alarms for returns, draws, paytable lines and refunds.
    pub(super) fn risks(&self) -> [f64; 4] {
        [0.4, 0.2, 0.2, 0.2].map(|share| share * self.false_alarms)
    }
}

impl Results {
    /// Each span with its name. The rolling days are left out where they hold just the period's bets.
    pub(crate) fn spans(&self) -> Vec<(&'static str, &Period)> {
        let sums = |row: &Row| (row.bets, row.voids, row.weight);
        let (period, rolling) = (&self.period, &self.rolling_30_days);
        if period.rows.iter().map(sums).eq(rolling.rows.iter().map(sums))
            && period.interruptions == rolling.interruptions
        {
            return vec![("The period (the rolling 30 days hold the same bets)", period)];
        }
        vec![("The period", period), ("The rolling 30 days", rolling)]
    }

    /// Any alarm fails. Otherwise it passes if enough of the turnover was judged.
    pub(super) fn with_verdict(self, alarms: Vec<String>) -> Self {
        let verdict = match self.judged_share {
            _ if !alarms.is_empty() => Judgement::Fail,
            share if share > 0.0 && share >= self.thresholds.min_judged => Judgement::Pass,
            _ => Judgement::Insufficient,
        };
        Self { verdict, alarms, ..self }
    }
}

/// The share of turnover in the rulesets whose rows had a verdict. Currencies cannot be added, so each one's share
/// counts by its number of bets.
pub(super) fn judged_share(period: &Period) -> f64 {
    let (mut judged, mut bets) = (0.0, 0.0);
    for all in period.rows.iter().filter(|row| row.by == By::Currency && row.weight > 0) {
        let is_judged = |row: &&Row| {
            row.by == By::Ruleset && row.currency == all.currency && row.verdict != Judgement::Insufficient
        };
        let turnover: i128 = period.rows.iter().filter(is_judged).map(|row| row.weight).sum();
        judged += all.bets as f64 * (turnover as f64 / all.weight as f64);
        bets += all.bets as f64;
    }
    judged / bets.max(1.0)
}
