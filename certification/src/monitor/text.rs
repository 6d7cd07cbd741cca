//! The results in words: which rows a page shows, what an alarm says, and the terminal's tables.

use std::cmp::Reverse;

use cutcard_statistical_tests::Verdict;
use serde::Serialize;

use super::{
    chance::{Counter, Judged},
    interruptions::Interruptions,
    results::Results,
    returns::{By, Period, Row},
};
use crate::{
    status::{Judgement, Status},
    words::{columns, counted, money, percent, plain, points, printable, row, thousands},
};

/// How many rows of one kind a terminal shows.
const MOST_ROWS: usize = 20;

/// The rows of one kind that a page has room for.
#[derive(Serialize)]
pub(crate) struct Excerpt<'a> {
    by: String,
    rows: Vec<&'a Row>,
    left_out: usize,
}

/// Every failed test, as a sentence.
pub(super) fn alarms(results: &Results) -> Vec<String> {
    let mut alarms = Vec::new();
    for (span, (_, period)) in ["", ", over the rolling 30 days,"].into_iter().zip(results.spans()) {
        for (row, way) in period.rows.iter().filter_map(|row| Some((row, row.alarm?))) {
            let [actual, theory] =
                [row.actual_rtp, row.theoretical_rtp].map(|rtp| percent(rtp.unwrap_or(f64::NAN)));
            let part =
                if way == "low" && row.choices_matter { " on the bets that no choice can lower" } else { "" };
            let (by, name, currency) = (kind(row), label(row), &row.currency);
            alarms.push(format!(
                "{by} {name} in {currency}{span} is too {way}{part}: {actual} against {theory}"
            ));
        }
    }
    for (kind, subject, test, judged) in counts(results).filter(|(.., judged)| judged.alarm.is_some()) {
        let (found, rounds, due) =
            (plain(judged.hits, 1), counted(judged.rounds, "round"), plain(judged.expected, 1));
        let (way, basis) = match judged.alarm {
            _ if kind == "voids" => ("often", "allowed"),
            Some("high") => ("often", "expected"),
            _ => ("seldom", "expected"),
        };
        alarms.push(format!("{subject}: {test} too {way}: {found} in {rounds}, against {due} {basis}"));
    }
    for table in results.outcomes.iter().filter(|table| table.verdict == Status::Fail) {
        let failed =
            table.tests.iter().filter(|test| test.verdict == Verdict::Fail).map(|test| test.name.as_str());
        alarms.push(format!(
            "the draws of {}{} fail {}",
            if table.table.contains('/') { "" } else { "table " },
            printable(&table.table),
            Vec::from_iter(failed).join(", ")
        ));
    }
    alarms
}

pub(super) fn unmatched(rounds: u64, first: &str) -> String {
    let (rounds, first) = (counted(rounds, "round"), printable(first));
    format!("the log's result could not be had again in {rounds} (first {first}): run `cutcard audit`")
}

/// Every test of a count, with its kind, its ruleset and what was counted.
pub(crate) fn counts(results: &Results) -> impl Iterator<Item = (&'static str, &String, String, &Judged)> {
    let refunds = (results.refunds.iter())
        .map(|test| ("refunds", &test.ruleset, format!("{} bets would have won", test.refund), &test.judged));
    let voids = results
        .void_rates
        .iter()
        .map(|test| ("voids", &test.ruleset, "rounds were void".into(), &test.judged));
    let lines = (results.lines.iter()).map(|test| {
        ("lines", &test.ruleset, format!("{} hit its line {}", test.spot, test.line), &test.judged)
    });
    refunds.chain(voids).chain(lines)
}

/// What deserves a look and is no fault of the house.
pub(crate) fn flags(results: &Results) -> impl Iterator<Item = String> {
    let counters = results.counters.iter().map(|Counter { operator, player, rounds, correlation, .. }| {
        let (player, rounds) = (printable(player), counted(*rounds, "round"));
        format!("The stakes of {player} at {} follow the count: a correlation of {correlation:.2} over {rounds}.", printable(operator))
    });
    let far_below =
        results.period.rows.iter().filter(|row| row.far_below_theory && row.by == By::Ruleset).map(|row| {
            let [actual, theory] =
                [row.actual_rtp, row.theoretical_rtp].map(|rtp| percent(rtp.unwrap_or(f64::NAN)));
            format!(
                "{} in {} returned {actual} against {theory}. Poor play can do that, but it is no pass.",
                label(row),
                row.currency
            )
        });
    far_below.chain(counters)
}

/// What the house signed, and how far that was checked.
pub(crate) fn checkpoint(results: &Results) -> Option<String> {
    let signed = results.source.checkpoint.as_ref()?;
    let trust = if signed.key_given {
        "the key given"
    } else {
        "the export's own key, which proves nothing: give --key"
    };
    Some(format!("{} with the root {}, checked against {trust}", counted(signed.size, "event"), signed.root))
}

/// The results for a terminal.
pub(crate) fn for_terminal(results: &Results) -> String {
    let mut text = match results.first_event.as_ref().zip(results.last_event.as_ref()) {
        Some((first, last)) => {
            format!("{}: events from {first} to {last} ({})\n", results.source.origin, results.time_zone)
        }
        None => format!("{}: no events\n", results.source.origin),
    };
    text.extend(checkpoint(results).map(|checkpoint| format!("Checkpoint: {checkpoint}\n")));
    for (name, period) in results.spans() {
        text += &format!("\n{name}\n{} to {}: {}\n", period.from, period.to, unfinished(period));
        for Excerpt { by, rows, left_out } in excerpts(period, MOST_ROWS) {
            let mut table = vec![row![
                by,
                "",
                "bets",
                "turnover",
                "wins",
                "actual",
                "theory",
                "95% band (points)",
                "voids",
                "verdict"
            ]];
            table.extend(rows.into_iter().map(cells));
            text += &format!("\n{}", columns(&table, "<<>>>>>>><"));
            if left_out > 0 {
                text += &format!("and {left_out} more, which --json and --out list\n");
            }
        }
    }
    text += &dealt(results);
    text += "\n";
    text.extend(flags(results).map(|flag| format!("FLAG {flag}\n")));
    text.extend(results.warnings.iter().map(|warning| format!("WARNING {warning}\n")));
    let headline = Status::from(results.verdict).headline();
    match results.verdict {
        Judgement::Fail => text.extend(results.alarms.iter().map(|alarm| format!("{headline} {alarm}\n"))),
        _ => text += &format!("{headline}. {}\n", without_alarm(results)),
    }
    text
}

/// How much it says that nothing raised an alarm.
pub(crate) fn without_alarm(results: &Results) -> String {
    let [judged, needed] =
        [results.judged_share, results.thresholds.min_judged].map(|share| plain(100.0 * share, 1));
    match results.verdict {
        _ if results.period.rows.is_empty() => {
            "No bet settled in the period: check its dates against the log's.".into()
        }
        Judgement::Insufficient => format!(
            "Nothing raised an alarm, but only {judged}% of the turnover could be judged, and a pass needs {needed}%: take a longer period."
        ),
        _ => format!(
            "Nothing lies outside the limits that chance explains, and {judged}% of the turnover was judged."
        ),
    }
}

/// A line for each table's draws, and one for each other kind of test.
fn dealt(results: &Results) -> String {
    let mut tables = Vec::from_iter(&results.outcomes);
    tables.sort_by_key(|table| (table.verdict != Status::Fail, Reverse(table.rounds)));
    let mut rows = vec![row!["draws of", "rounds", "tests that ran", "verdict"]];
    rows.extend(tables.iter().take(MOST_ROWS).map(|table| {
        let ran = table.tests.iter().filter(|test| test.verdict != Verdict::Insufficient).count();
        row![
            printable(&table.table),
            thousands(table.rounds),
            format!("{ran} of {}", table.tests.len()),
            table.verdict.words()
        ]
    }));
    let mut text = if tables.is_empty() { String::new() } else { format!("\n{}", columns(&rows, "<>><")) };
    if tables.len() > MOST_ROWS {
        text += &format!("and {} more, which --json and --out list\n", tables.len() - MOST_ROWS);
    }
    let mut rows = vec![row!["counts of", "pass", "insufficient data", "fail"]];
    for (kind, name) in
        [("lines", "paytable lines"), ("refunds", "wins among refunds"), ("voids", "void rounds")]
    {
        let [pass, thin, fail] = [Judgement::Pass, Judgement::Insufficient, Judgement::Fail].map(|verdict| {
            counts(results).filter(|count| count.0 == kind && count.3.verdict == verdict).count()
        });
        rows.push(row![name, pass, thin, fail]);
    }
    format!("{text}\n{}", columns(&rows, "<>>>"))
}

/// The rounds that did not play to their end.
pub(crate) fn unfinished(period: &Period) -> String {
    let Interruptions { void_rounds, void_rounds_with_bets, abandoned_rounds, .. } = period.interruptions;
    let mut text = counted(void_rounds, "void round");
    if void_rounds > 0 {
        text += &format!(", {} of them with bets", thousands(void_rounds_with_bets));
    }
    if abandoned_rounds > 0 {
        text += &format!("; {}", counted(abandoned_rounds, "abandoned round"));
    }
    text
}

/// For each kind of row, at most `most`: those with an alarm first, and then those of the largest turnover.
pub(crate) fn excerpts(period: &Period, most: usize) -> Vec<Excerpt<'_>> {
    let mut excerpts = Vec::new();
    for all in period.rows.chunk_by(|a, b| a.by == b.by) {
        let mut places: Vec<usize> = (0..all.len()).collect();
        places.sort_by_key(|&at| (all[at].alarm.is_none(), Reverse(all[at].weight)));
        places.truncate(most);
        places.sort_unstable();
        let rows: Vec<&Row> = places.into_iter().map(|at| &all[at]).collect();
        excerpts.push(Excerpt { by: kind(&all[0]), left_out: all.len() - rows.len(), rows });
    }
    excerpts
}

fn kind(row: &Row) -> String {
    format!("{:?}", row.by).to_lowercase()
}

fn label(row: &Row) -> String {
    printable(
        &row.ruleset.as_ref().map_or_else(|| row.name.clone(), |ruleset| format!("{ruleset} {}", row.name)),
    )
}

fn cells(row: &Row) -> Vec<String> {
    let [actual, theory] = [row.actual_rtp, row.theoretical_rtp].map(|rtp| percent(rtp.unwrap_or(f64::NAN)));
    row![
        label(row),
        if row.by == By::Currency { "" } else { &row.currency },
        thousands(row.bets),
        money(&row.turnover),
        money(&row.wins),
        actual,
        format!("{}{theory}", if row.choices_matter { "≤" } else { "" }),
        row.margin_95.map_or("-".into(), |margin| format!("±{}", points(margin))),
        thousands(row.voids),
        match row.alarm {
            Some(way) => format!("FAIL, {way}"),
            None if row.far_below_theory => "far below, no pass".into(),
            None => row.verdict.words().into(),
        },
    ]
}
