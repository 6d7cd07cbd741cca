//! `outcomes`: the battery on anyone's recorded outcomes.

use std::path::PathBuf;

use anyhow::Context;
use cutcard_statistical_tests::{Confidence, Report};
use serde::Serialize;

use crate::console::Output;
use crate::randomness::draw::{Draw, KINDS};
use crate::randomness::records::{self, Hints, Records};
use crate::randomness::{input, record_faults, text};
use crate::status::Status;
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  cutcard-cert outcomes spins.txt --draw roulette-european
  cutcard-cert outcomes lottery.csv --draw 5-of-60 --column 'Winning Numbers'
  cutcard-cert outcomes draws.txt --draw 6-of-49 --delimiter space --column 3
  cutcard-cert outcomes spins.xlsx --draw roulette-american --sheet May
  cutcard-cert stream --draw d6 --rounds 100k | cutcard-cert outcomes - --draw d6";

/// Test recorded outcomes, from this service or any other source.
///
/// The file may be text, JSON, JSON Lines or a workbook. It may hold a list of outcomes, a table with a row
/// for each round, or a table of value and count.
#[derive(Debug, clap::Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// The records, or - for standard input
    file: PathBuf,
    /// What was drawn
    #[arg(long, value_name = "KIND")]
    draw: Draw,
    #[command(flatten)]
    hints: Hints,
    /// How many records in a hundred must pass, if their source is fair
    #[arg(long, value_name = "PERCENT", default_value_t)]
    confidence: Confidence,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Tested<'a> {
    #[serde(flatten)]
    report: &'a Report,
    draw: String,
    rounds: u64,
    read_as: &'a str,
    notes: &'a [String],
    counts: Vec<Count<'a>>,
}

/// How often a value came; for a shuffle, how often it came first.
#[derive(Serialize)]
struct Count<'a> {
    value: &'a str,
    count: u64,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let records =
            input::open(&self.file).and_then(|source| records::read(source, &self.draw, &self.hints));
        let records = records.with_context(|| self.file.display().to_string())?;
        let notes = record_faults::notes(&self.draw, &records);
        let Records { results, read_as, .. } = records;
        let report = Report::judge(results.findings, self.confidence);
        let count = |(count, value)| Count { value: self.draw.label(value), count };
        let counts = results.counts.into_iter().zip(0..=u16::MAX).map(count).collect();
        let (draw, rounds) = (self.draw.to_string(), results.rounds);
        let tested = Tested { report: &report, draw, rounds, read_as: &read_as, notes: &notes, counts };
        self.output.print(&tested, || {
            let heading = format!("{} of {}, read as {read_as}", counted(rounds, "round"), self.draw);
            let notes: String = notes.iter().map(|note| format!("Note: {note}.\n")).collect();
            format!("{heading}\n\n{}\n{}{notes}", text::tests(&report.tests), text::verdict(&report))
        })?;
        Ok(report.verdict.into())
    }
}
