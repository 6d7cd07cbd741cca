//! `outcomes`: the battery on anyone's recorded outcomes.

use std::path::PathBuf;

use anyhow::Context;
use cutcard_statistical_tests::{Confidence, Report};
use serde::Serialize;

use crate::console::Output;
use crate::randomness::draw::{Draw, KINDS};
use crate::randomness::records::{Hints, Records};
use crate::randomness::text;
use crate::status::Status;
use crate::words::counted;

const EXAMPLES: &str = "\
Examples:
  cutcard-cert outcomes spins.txt --draw roulette-european
  cutcard-cert outcomes lottery.csv --draw 5-of-60 --column 'Winning Numbers'
  cutcard-cert stream --draw d6 --rounds 100k | cutcard-cert outcomes - --draw d6";

/// Test recorded outcomes, from this service or any other source.
///
/// The file may be a list of outcomes, a table with a row for each round, or a table of value and count.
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
        let Records { results, read_as } = Records::open(&self.file, &self.draw, &self.hints)
            .with_context(|| self.file.display().to_string())?;
        let report = Report::judge(results.findings, self.confidence);
        let count = |(count, value)| Count { value: self.draw.label(value), count };
        let counts = results.counts.into_iter().zip(0..=u16::MAX).map(count).collect();
        let (draw, rounds) = (self.draw.to_string(), results.rounds);
        self.output.print(&Tested { report: &report, draw, rounds, read_as: &read_as, counts }, || {
            let heading = format!("{} of {}, read as {read_as}", counted(rounds, "round"), self.draw);
            format!("{heading}\n\n{}\n{}", text::tests(&report.tests), text::verdict(&report))
        })?;
        Ok(report.verdict.into())
    }
}
