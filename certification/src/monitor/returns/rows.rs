//! Judges the rows. Their share of the false alarms is divided among all of them, in both directions.

use cutcard::ledger::{BadSum, Sum};
use serde::Serialize;

use super::sums::{By, Key, Span, Sums};
use crate::{
    band::{Side, Z_95},
    monitor::interruptions::Interruptions,
    status::Judgement,
};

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
    /// It gathers other rows of its kind, as `straight:*` does, so a sum must leave it out.
    pub(crate) subtotal: bool,
    /// Its return is so far under theory that poor play is not to be assumed.
    pub(crate) far_below_theory: bool,
    /// The turnover, as a number.
    #[serde(skip)]
    pub(crate) weight: i128,
}

/// Judges each span, given as its start, its end and its rows. Honest play raises any alarm with at most `risk`.
pub(crate) fn judge(
    spans: [(String, String, Span); 2],
    risk: f64,
    resolution: f64,
) -> [Result<Period, BadSum>; 2] {
    let rows: usize = spans.iter().map(|(.., span)| span.rows.len()).sum();
    let risk = risk / (2 * rows.max(1)) as f64;
    spans.map(|(from, to, span)| {
        let mut rows: Vec<(Key, Sums)> = span.rows.into_iter().collect();
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let rows =
            rows.iter().map(|(key, sums)| Row::new(key, sums, risk, resolution)).collect::<Result<_, _>>()?;
        Ok(Period { from, to, interruptions: span.interruptions, rows })
    })
}

impl Row {
    fn new(key: &Key, sums: &Sums, risk: f64, resolution: f64) -> Result<Self, BadSum> {
        let [played, void, cancelled] = sums.money;
        let (turnover, all, unchosen) = (played.staked.units() as f64, &sums.departure, sums.unchosen());
        // The allowance is for the floats, where a return is certain.
        let above = all.spread.limit(Side::Above, risk) + 1e-13 * turnover;
        let below = unchosen.spread.limit(Side::Below, risk) + 1e-13 * turnover;
        let alarm = (all.excess > above).then_some("high").or((unchosen.excess < -below).then_some("low"));
        let far = all.spread.limit(Side::Below, risk).max(resolution / 2.0 * turnover);
        let far_below_theory = sums.choices_matter() && all.excess < -far;
        let verdict = match alarm {
            Some(_) => Judgement::Fail,
            None if played.settlements == 0
                || far_below_theory
                || above.max(below) > resolution * turnover =>
            {
                Judgement::Insufficient
            }
            None => Judgement::Pass,
        };

        let wins = played.returned.units() as f64;
        let expected = wins - all.excess;
        let share = |amount: f64| (turnover > 0.0).then(|| amount / turnover);
        // Every amount of a row is written to the most places that any of its tables keeps.
        let staked = played.plus(&void)?.plus(&cancelled)?.staked;
        let money = |sum: Sum| staked.plus(-staked)?.plus(sum).map(|sum| sum.to_string());
        let currency = key.currency;
        Ok(Self {
            by: key.by,
            ruleset: key.ruleset.as_deref().map(String::from),
            name: key.name.as_deref().unwrap_or(currency.code()).into(),
            currency: currency.to_string(),
            rounds: sums.rounds,
            bets: played.settlements,
            turnover: money(played.staked)?,
            wins: money(played.returned)?,
            actual_rtp: share(wins),
            theoretical_rtp: share(expected),
            margin_95: share(Z_95 * all.spread.sd()),
            lower_limit: share((expected - below).max(0.0)).filter(|_| !sums.choices_matter()),
            upper_limit: share(expected + above),
            choices_matter: sums.choices_matter(),
            verdict,
            alarm,
            voids: void.settlements,
            refunded: money(void.refunded)?,
            cancelled: cancelled.settlements,
            subtotal: key.by == By::Spot && key.name.as_ref().is_some_and(|name| name.ends_with(":*")),
            far_below_theory,
            weight: played.staked.units(),
        })
    }
}
