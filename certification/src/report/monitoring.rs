//! The section on live play: alarms and totals first, then every kind of row, the charts and the method.

use minijinja::context;

use super::{
    Section, Spreadsheet,
    chart::{self, Band},
    data, render, spreadsheet,
};
use crate::monitor::{Period, Results};

/// How many rows of one kind are printed. The JSON and the CSV have them all.
const MOST_ROWS: usize = 100;
/// A chart leaves out the first rounds, whose band would dwarf the rest.
const CHARTED_SPAN: u64 = 100;

/// Lays out `results`.
pub(crate) fn section(results: &Results) -> anyhow::Result<Section> {
    let mut charts = Vec::new();
    for (name, points) in &results.traces {
        let first = points.last().map_or(0, |last| last.rounds / CHARTED_SPAN).max(10);
        let points = || points.iter().filter(|point| point.rounds >= first);
        let band: Vec<Band> = points()
            .map(|at| Band { count: at.rounds, theory: at.theoretical, margin: at.margin_95 })
            .collect();
        let trace: Vec<(u64, f64)> = points().map(|at| (at.rounds, at.actual)).collect();
        charts.extend(
            chart::convergence(&band, &[trace])?.map(|svg| context! { name => name.as_str(), svg => svg }),
        );
    }
    let span = |(name, period): (&str, &Period)| {
        context! {
            name => name,
            start => period.from.as_str(),
            end => period.to.as_str(),
            unfinished => period.unfinished(),
            excerpts => data(&period.excerpts(MOST_ROWS)),
        }
    };
    let context = context! {
        results => data(results),
        alarms => results.alarms(),
        without_alarm => results.without_alarm(),
        most_rows => MOST_ROWS,
        spans => results.spans().into_iter().map(span).collect::<Vec<_>>(),
        charts => charts,
    };
    let page = |part: &str| {
        render(&[include_str!("templates/monitoring-table.html"), part].concat(), context.clone())
    };
    Ok(Section {
        key: "monitor",
        status: results.verdict.into(),
        summary: page(include_str!("templates/monitoring-summary.html"))?,
        pages: page(include_str!("templates/monitoring.html"))?,
        json: serde_json::to_value(results)?,
        spreadsheets: vec![rows(results), abandoned(results)],
    })
}

fn rows(results: &Results) -> Spreadsheet {
    let spans = [("period", &results.period), ("rolling_30_days", &results.rolling_30_days)];
    let rows = spans.map(|(span, period)| period.rows.iter().map(move |row| (span, period, row)));
    spreadsheet!("monitor", for (span, period, row) in rows.into_iter().flatten(), {
        "span": span,
        "from": period.from,
        "to": period.to,
        "by": row.by,
        "ruleset": row.ruleset,
        "name": row.name,
        "currency": row.currency,
        "rounds": row.rounds,
        "bets": row.bets,
        "turnover": row.turnover,
        "wins": row.wins,
        "actual_rtp": row.actual_rtp,
        "theoretical_rtp": row.theoretical_rtp,
        "margin_95": row.margin_95,
        "lower_limit": row.lower_limit,
        "upper_limit": row.upper_limit,
        "choices_matter": row.choices_matter,
        "verdict": row.verdict,
        "alarm": row.alarm,
        "voids": row.voids,
        "refunded": row.refunded,
        "cancelled": row.cancelled,
    })
}

/// Only the period's, so that the column of stakes can be added up.
fn abandoned(results: &Results) -> Spreadsheet {
    spreadsheet!("monitor-abandoned", for stake in &results.period.interruptions.abandoned_stakes, {
        "at": stake.at,
        "table": stake.table,
        "round": stake.round,
        "operator": stake.operator,
        "currency": stake.currency,
        "staked": stake.staked,
    })
}
