//! Judges the rows. The chance of a false alarm is shared out among all of them, in both directions.

use std::collections::{BTreeMap, BTreeSet};

use cutcard::money::Currency;
use serde::Serialize;

use super::{
    interruptions::Interruptions,
    ledger::{By, Key, Ledger, Sums},
    money::written,
    trace::Point,
};
use crate::{
    band::{Side, Z_95},
    status::Judgement,
};

/// When to raise an alarm, and when to say nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Thresholds {
    /// The most that the chance may be of honest play's raising any alarm in a run.
    pub(crate) false_alarms: f64,
    /// A row has too little play if its return could be this far from theory and raise none.
    pub(crate) resolution: f64,
}

/// All that `monitor` finds.
#[derive(Debug, Serialize)]
pub(crate) struct Results {
    pub(crate) verdict: Judgement,
    /// What the figures leave out. It changes no verdict.
    pub(crate) warnings: Vec<String>,
    /// The deployment.
    pub(crate) origin: String,
    pub(crate) time_zone: String,
    /// What the journal covers, which may be less than a period.
    pub(crate) first_event: Option<String>,
    pub(crate) last_event: Option<String>,
    #[serde(flatten)]
    pub(crate) thresholds: Thresholds,
    pub(crate) rulesets: BTreeSet<Played>,
    pub(crate) period: Period,
    pub(crate) rolling_30_days: Period,
    #[serde(skip)]
    pub(crate) traces: BTreeMap<String, Vec<Point>>,
}

/// A ruleset that a bet named.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Played {
    pub(crate) ruleset: String,
    pub(crate) ruleset_hash: String,
}

/// The rows of a span of time.
#[derive(Debug, Serialize)]
pub(crate) struct Period {
    pub(crate) from: String,
    pub(crate) to: String,
    #[serde(flatten)]
    pub(crate) interruptions: Interruptions,
    pub(crate) rows: Vec<Row>,
}

/// The bets of one currency, operator, ruleset, spot or table. Returns are shares of turnover.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Row {
    pub(crate) by: By,
    /// For a spot, its ruleset.
    pub(crate) ruleset: Option<String>,
    pub(crate) name: String,
    pub(crate) currency: String,
    pub(crate) rounds: u64,
    pub(crate) bets: u64,
    /// All that was staked on the bets that were played, raises included.
    pub(crate) turnover: String,
    /// All that they returned, stakes included.
    pub(crate) wins: String,
    pub(crate) actual_rtp: Option<f64>,
    pub(crate) theoretical_rtp: Option<f64>,
    /// How far the 95% band reaches to either side of theory.
    pub(crate) margin_95: Option<f64>,
    /// Where choices matter there is no lower limit, and only the row's other bets can be too low.
    pub(crate) lower_limit: Option<f64>,
    pub(crate) upper_limit: Option<f64>,
    pub(crate) choices_matter: bool,
    pub(crate) verdict: Judgement,
    /// `high` or `low`, if the row fails.
    pub(crate) alarm: Option<&'static str>,
    pub(crate) voids: u64,
    /// What the void bets gave back.
    pub(crate) refunded: String,
    pub(crate) cancelled: u64,
    #[serde(skip)]
    pub(crate) weight: u128,
}

/// Judges each span, given as its start, its end and its rows.
pub(super) fn judge<const N: usize>(
    spans: [(String, String, Ledger); N],
    thresholds: Thresholds,
) -> [Period; N] {
    let rows: usize = spans.iter().map(|(.., ledger)| ledger.rows.len()).sum();
    let risk = thresholds.false_alarms / (2 * rows.max(1)) as f64;
    spans.map(|(from, to, ledger)| {
        let mut rows: Vec<(Key, Sums)> = ledger.rows.into_iter().collect();
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let rows = rows.iter().map(|(key, sums)| Row::new(key, sums, risk, thresholds.resolution)).collect();
        Period { from, to, interruptions: ledger.interruptions, rows }
    })
}

/// Any alarm fails. Otherwise one row with enough play passes; a match's rake, which one match is enough to
/// check, counts only where nothing else was played.
pub(super) fn verdict(periods: [&Period; 2]) -> Judgement {
    let played = || periods[0].rows.iter().filter(|row| row.bets > 0);
    let only_rake = played().all(|row| row.margin_95 == Some(0.0));
    if periods.iter().flat_map(|period| &period.rows).any(|row| row.verdict == Judgement::Fail) {
        Judgement::Fail
    } else if played().any(|row| row.verdict == Judgement::Pass && (only_rake || row.margin_95 != Some(0.0)))
    {
        Judgement::Pass
    } else {
        Judgement::Insufficient
    }
}

impl Row {
    fn new(key: &Key, sums: &Sums, risk: f64, resolution: f64) -> Self {
        let (turnover, all, unchosen) = (sums.turnover as f64, &sums.departure, sums.unchosen());
        // The allowance is for the floats, where a return is certain.
        let above = all.spread.limit(Side::Above, risk) + 1e-13 * turnover;
        let below = unchosen.spread.limit(Side::Below, risk) + 1e-13 * turnover;
        let alarm = (all.excess > above).then_some("high").or((unchosen.excess < -below).then_some("low"));
        let verdict = match alarm {
            Some(_) => Judgement::Fail,
            None if sums.bets == 0 || above.max(below) > resolution * turnover => Judgement::Insufficient,
            None => Judgement::Pass,
        };

        let expected = sums.wins as f64 - all.excess;
        let share = |amount: f64| (sums.turnover > 0).then(|| amount / turnover);
        let currency = Currency::new(key.currency.code(), Some(sums.places)).unwrap_or(key.currency);
        let money = |units: u128| written(units, currency);
        Self {
            by: key.by,
            ruleset: key.ruleset.as_deref().map(String::from),
            name: key.name.as_deref().unwrap_or(currency.code()).into(),
            currency: currency.to_string(),
            rounds: sums.rounds,
            bets: sums.bets,
            turnover: money(sums.turnover),
            wins: money(sums.wins),
            actual_rtp: share(sums.wins as f64),
            theoretical_rtp: share(expected),
            margin_95: share(Z_95 * all.spread.sd()),
            lower_limit: share((expected - below).max(0.0)).filter(|_| !sums.choices_matter()),
            upper_limit: share(expected + above),
            choices_matter: sums.choices_matter(),
            verdict,
            alarm,
            voids: sums.voids,
            refunded: money(sums.refunded),
            cancelled: sums.cancelled,
            weight: sums.turnover,
        }
    }
}
