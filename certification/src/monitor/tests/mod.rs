mod books;
mod chance;
mod house;
mod returns;
mod studios;

use std::fs::File;

use jiff::tz::TimeZone;

use super::{Calendar, Results, Scope, Thresholds, books::Marked};
use crate::report;

const USUAL: Thresholds =
    Thresholds { false_alarms: 0.01, resolution: 0.1, min_judged: 0.8, max_voids: 0.05 };

fn scope() -> Scope {
    let calendar = Calendar::new(TimeZone::UTC, None, None).unwrap();
    Scope {
        calendar,
        thresholds: USUAL,
        operator: None,
        marked: Marked::default(),
        large_wins: Vec::new(),
        approved: None,
    }
}

/// The folder that `monitor --out` writes.
fn folder(results: &Results, bets: Option<File>) -> tempfile::TempDir {
    let (folder, bets) =
        (tempfile::tempdir().unwrap(), bets.unwrap_or_else(|| tempfile::tempfile().unwrap()));
    report::monitoring::write(
        &report::Folder::prepare(folder.path()).unwrap(),
        results,
        Some("A & \"B\""),
        bets,
    )
    .unwrap();
    folder
}

/// Its text files, by name.
fn files(results: &Results, bets: Option<File>) -> impl Fn(&str) -> String + use<> {
    let folder = folder(results, bets);
    move |name| std::fs::read_to_string(folder.path().join(name)).unwrap()
}
