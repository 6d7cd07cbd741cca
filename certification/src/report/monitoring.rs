//! The section on live play: alarms and totals first, then every kind of row, the charts and the method.

use std::{
    fs::File,
    io::{self, Seek},
    path::PathBuf,
};

use minijinja::context;

use super::{
    Cover, Folder, Section, Spreadsheet,
    chart::{self, Band},
    data, monthly_tabs, render, spreadsheet, workbook,
};
use crate::{
    monitor::{Period, Results, text},
    program,
};

/// How many rows of one kind are printed. The JSON and the CSV have them all.
const MOST_ROWS: usize = 100;
/// A chart leaves out the first rounds, whose band would dwarf the rest.
const CHARTED_SPAN: u64 = 100;

/// Writes the whole report into `folder`, and returns the HTML file's path. `bets` holds the settlements as CSV.
pub(crate) fn write(
    folder: &Folder,
    results: &Results,
    licensee: Option<&str>,
    mut bets: File,
) -> anyhow::Result<PathBuf> {
    let Results { operator, marked, period, time_zone, .. } = results;
    let mut filters = Vec::from_iter(operator.iter().map(|operator| format!("operator {operator}")));
    filters.extend(marked.test_money.iter().map(|which| format!("test money {}", which.0)));
    filters.extend(marked.bonus_money.iter().map(|which| format!("bonus money {}", which.0)));
    let filters = if filters.is_empty() { "none".into() } else { filters.join(", ") };
    let (title, licensee) = ("Return monitoring", licensee.unwrap_or(&results.source.origin));
    let (version, period) = (
        format!("cutcard-cert {}", program::VERSION),
        format!("{} to {} ({time_zone})", period.from, period.to),
    );
    let (head, foot) = (format!("{title}, {version}"), format!("Filters: {filters}"));

    let particulars = vec![("Licensee", licensee.into()), ("Period", period.clone()), ("Filters", filters)];
    let written = format!("{:.0} by {version}", jiff::Timestamp::now());
    let tabs = monthly_tabs::tabs(
        results,
        &[&[("Title", title.into()), ("Written", written)], &particulars[..]].concat(),
    );
    folder.put("monitor.xlsx", &workbook::to_xlsx(&tabs, [&head, licensee], [&period, &foot])?)?;
    folder.put_with("bets.csv", |file| {
        Ok(bets.rewind().and_then(|()| io::copy(&mut bets, file)).map(drop)?)
    })?;
    let cover = Cover {
        name: "monitor",
        title,
        preface: "This report checks the log's hashes and tests its figures. The audit holds each round to the rules.",
        particulars,
        margins: [format!("{head}. {licensee}"), format!("{period}. {foot}")],
        other_files: &["monitor.xlsx", "bets.csv"],
    };
    super::write(folder, &cover, &[section(results)?])
}

fn section(results: &Results) -> anyhow::Result<Section> {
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
            unfinished => text::unfinished(period),
            excerpts => data(&text::excerpts(period, MOST_ROWS)),
        }
    };
    let context = context! {
        results => data(results),
        flags => Vec::from_iter(text::flags(results)),
        checkpoint => text::checkpoint(results),
        without_alarm => text::without_alarm(results),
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
        pages: page(
            &[include_str!("templates/monitoring-dealt.html"), include_str!("templates/monitoring.html")]
                .concat(),
        )?,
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
        "subtotal": row.subtotal,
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
