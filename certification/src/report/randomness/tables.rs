//! Results arranged for the template and for spreadsheets.

use cutcard_statistical_tests::{Judged, Verdict};
use minijinja::{Value, context};

use super::histogram::histogram;
use crate::randomness::bit_file::Examined;
use crate::randomness::plan::Subject;
use crate::randomness::survey::{Survey, Surveyed};
use crate::report::{Spreadsheet, data, spreadsheet};
use crate::words::p_value;

/// How many draws stand side by side in a table of p-values.
const DRAWS_ACROSS: usize = 13;

/// A failed test, in a line.
pub(super) fn fault(test: &Judged) -> String {
    let note = test.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
    format!("generator: {} has p = {}{note}", test.name, test.p.map(p_value).unwrap_or_default())
}

/// Each draw's line in the summary, with its histogram.
pub(super) fn draws(survey: &Survey, subjects: &[Subject]) -> anyhow::Result<Vec<Value>> {
    let line = |(surveyed, subject): (&Surveyed, &Subject)| {
        let tests = survey.tests_of(surveyed);
        let frequency = &tests[0];
        let failed = tests.iter().any(|test| test.verdict == Verdict::Fail);
        Ok(context! {
            frequency => data(frequency),
            ran => tests.iter().filter(|test| test.verdict != Verdict::Insufficient).count(),
            least_p => tests.iter().filter_map(|test| test.p).reduce(f64::min),
            verdict => data(&if failed { Verdict::Fail } else { frequency.verdict }),
            first_only => subject.draw.model.is_shuffle(),
            histogram => histogram(&subject.draw, &surveyed.counts)?,
            ..data(surveyed)
        })
    };
    survey.draws.iter().zip(subjects).map(line).collect()
}

/// Tables of every p-value, with a row for each test and a column for each draw.
pub(super) fn matrices(survey: &Survey) -> Vec<Value> {
    let matrix = |draws: &[Surveyed]| {
        let columns: Vec<Vec<Judged>> = draws.iter().map(|draw| survey.tests_of(draw)).collect();
        let mut names: Vec<&str> = Vec::new();
        for test in columns.iter().flatten() {
            if !names.contains(&test.name.as_str()) {
                names.push(&test.name);
            }
        }
        let row = |name: &str| {
            let cells: Vec<_> =
                columns.iter().map(|tests| tests.iter().find(|test| test.name == name)).collect();
            context! { name => name, cells => data(&cells) }
        };
        context! {
            draws => draws.iter().map(|draw| draw.name.clone()).collect::<Vec<_>>(),
            rows => names.into_iter().map(row).collect::<Vec<_>>(),
        }
    };
    let tables = survey.draws.len().div_ceil(DRAWS_ACROSS);
    survey.draws.chunks(survey.draws.len().div_ceil(tables)).map(matrix).collect()
}

/// The rows of SP 800-22's second level. Of the 148 templates only those that stand out are kept, and the first.
pub(super) fn bit_rows(bits: &Examined) -> Vec<Value> {
    let failed = |name: &str| {
        bits.report
            .with_verdict(Verdict::Fail)
            .any(|test| test.name.rsplit_once(' ').is_some_and(|(row, _)| row == name))
    };
    let rows = bits.second_level.iter().filter(|row| {
        let routine = row.name.starts_with("non_overlapping_template") && !row.name.ends_with(" 000000001");
        !routine || !row.within_nist_limits || failed(&row.name)
    });
    rows.map(|row| context! { verdict => if failed(&row.name) { "fail" } else { "pass" }, ..data(row) })
        .collect()
}

/// Every test, on outcomes and on bits.
pub(super) fn test_sheet(survey: &Survey, bits: &Examined) -> Spreadsheet {
    let on_outcomes = survey
        .draws
        .iter()
        .flat_map(|draw| survey.tests_of(draw).into_iter().map(|test| (draw.name.as_str(), test)));
    let on_bits = bits.report.tests.iter().map(|test| ("raw bits", test.clone()));
    spreadsheet!("randomness-tests", for (subject, test) in on_outcomes.chain(on_bits), {
        "subject": subject,
        "test": test.name,
        "statistic": test.statistic,
        "df": test.df,
        "p": test.p,
        "p_too_good": test.p_too_good,
        "verdict": test.verdict,
        "note": test.note,
    })
}

/// The figures behind the histograms.
pub(super) fn count_sheet(survey: &Survey, subjects: &[Subject]) -> Spreadsheet {
    let values = survey.draws.iter().zip(subjects).flat_map(|(surveyed, Subject { draw, .. })| {
        let expected = draw.model.expected_counts(surveyed.counts.iter().sum());
        (0..=u16::MAX).zip(expected).map(move |(index, expected)| (surveyed, draw, index, expected))
    });
    spreadsheet!("randomness-counts", for (surveyed, draw, index, (mean, deviation)) in values, {
        "draw": surveyed.name,
        "index": index,
        "value": draw.label(index),
        "count": surveyed.counts[usize::from(index)],
        "expected": mean,
        "deviation": deviation,
    })
}
