//! Results as text for a terminal.

use std::iter::once;

use cutcard_statistical_tests::nist::Row;
use cutcard_statistical_tests::{Judged, Report, Verdict};

use super::calibration::{Calibration, Shape};
use crate::status::Status;
use crate::words::{columns, p_value, row, statistic, thousands};

/// A line for each test.
pub(crate) fn tests<'a>(tests: impl IntoIterator<Item = &'a Judged>) -> String {
    let row = |test: &Judged| {
        vec![
            test.name.clone(),
            test.statistic.map(statistic).unwrap_or_default(),
            test.df.map(|df| df.to_string()).unwrap_or_default(),
            test.p.map(p_value).unwrap_or_default(),
            Status::from(test.verdict).words().to_owned(),
            test.note.clone().unwrap_or_default(),
        ]
    };
    let mut rows = vec![row!["test", "statistic", "df", "p", "verdict", ""]];
    rows.extend(tests.into_iter().map(row));
    columns(&rows, "<>>><<")
}

/// The verdict, with what it rests on.
pub(crate) fn verdict(report: &Report) -> String {
    const MOST_NAMED: usize = 8;
    let failed: Vec<&str> = report.with_verdict(Verdict::Fail).map(|test| test.name.as_str()).collect();
    let skipped = report.with_verdict(Verdict::Insufficient).count();
    let ran = report.tests.len() - skipped;
    let headline = Status::from(report.verdict).headline();
    let outcome = match report.verdict {
        Verdict::Pass => format!("{headline} at {} confidence: no test failed.", report.confidence),
        Verdict::Fail => {
            let more = failed.len().saturating_sub(MOST_NAMED);
            let others = if more > 0 { format!(" and {more} more") } else { String::new() };
            format!(
                "{headline} at {} confidence: {}{others}.",
                report.confidence,
                failed[..failed.len() - more].join(", ")
            )
        }
        Verdict::Insufficient => {
            let mut skipped = report.with_verdict(Verdict::Insufficient);
            let why = skipped.find(|test| test.name.rsplit('/').next() == Some("frequency"));
            let why = why.and_then(|test| Some(format!(" ({}: {})", test.name, test.note.as_ref()?)));
            format!("{headline} for a verdict{}.", why.unwrap_or_default())
        }
    };
    if ran == 0 {
        return outcome + "\n";
    }
    format!(
        "{outcome}\nOf {} tests, {ran} ran. Corrected for their number, a test fails with a p-value under {}.\n",
        report.tests.len(),
        p_value(report.threshold)
    )
}

/// The second-level report of SP 800-22, laid out as NIST's suite does.
pub(crate) fn second_level(rows: &[Row]) -> String {
    let row = |row: &Row| {
        let mark = if row.within_nist_limits { "" } else { "*" };
        let rest = [
            p_value(row.uniformity_p),
            format!("{}/{}", row.passed, row.streams),
            mark.to_owned(),
            row.name.clone(),
        ];
        row.histogram.iter().map(u64::to_string).chain(rest).collect()
    };
    let mut table =
        vec![(1..=10).map(|bin| format!("C{bin}")).chain(row!["uniformity", "passed", "", "test"]).collect()];
    table.extend(rows.iter().map(row));
    let mut text = columns(&table, ">>>>>>>>>>>><<");
    if rows.iter().any(|row| !row.within_nist_limits) {
        text += "* Outside the standard's limits for one test alone. A fair source often has a few such rows.\n  \
             NIST's suite rounds the limit down to whole streams, so it passes 96 of 100, which has a star here.\n";
    }
    text
}

/// Both tables of a calibration.
pub(crate) fn calibration(calibration: &Calibration) -> String {
    let Calibration { verdict, confidence, faults, faulty_runs, honest_runs, false_alarms, tests } =
        calibration;
    let faults = faults.iter().map(|catch| {
        let rounds = catch.rounds.map_or("NEVER".to_owned(), thousands);
        vec![catch.fault.to_string(), catch.draw.to_owned(), rounds, catch.caught_by.join(", ")]
    });
    let spreads = tests.iter().map(|test| {
        let share = format!("{:.2}%", 100.0 * test.under_one_percent as f64 / test.p_values as f64);
        let shape = match test.shape {
            Shape::Uniform => "uniform",
            Shape::Conservative => "conservative",
            Shape::Alarmist => "ALARMIST: small too often",
        };
        vec![test.name.clone(), thousands(test.p_values), share, p_value(test.uniformity_p), shape.to_owned()]
    });
    let heading = row!["test", "p-values", "under 0.01", "uniformity", "shape"];
    format!(
        "Rounds at which {faulty_runs} runs of {faulty_runs} fail, at {confidence} confidence\n\n{}\n\
         Each test's p-values over {honest_runs} honest runs\n\n{}\n\
         {}: {false_alarms} of {honest_runs} honest runs failed; up to {:.1} are expected on average.\n",
        columns(&Vec::from_iter(once(row!["fault", "draw", "rounds", "caught by"]).chain(faults)), "<<><"),
        columns(&Vec::from_iter(once(heading).chain(spreads)), "<>>><"),
        Status::from(*verdict).headline(),
        *honest_runs as f64 * confidence.false_alarm_rate(),
    )
}
