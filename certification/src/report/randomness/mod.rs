//! The section on the generator: how it works, what the tests found, how far the tests can be trusted, and
//! the samples with which a lab can check all of that for itself.

mod histogram;
mod samples;
mod tables;

use cutcard::{fair::Digest, games::Ruleset};
use cutcard_statistical_tests::{Confidence, Verdict};
use indicatif::ProgressBar;
use minijinja::context;
use serde_json::json;

use super::{Folder, Section, data, render};
use crate::console;
use crate::count::parse_count;
use crate::randomness::bit_file::{BitFile, Format, STREAM_BITS};
use crate::randomness::calibration::{Calibration, HONEST_RUNS};
use crate::randomness::plan::Plan;
use crate::randomness::production::Entropy;
use crate::randomness::survey::{Conditions, Survey};
use crate::status::Status;

/// At most this much of the raw sample goes through SP 800-22, in streams.
const MOST_STREAMS: u64 = 1000;

/// How much evidence to gather.
#[derive(Debug, clap::Args)]
#[group(id = "randomness")]
#[command(next_help_heading = "The generator")]
pub(crate) struct Options {
    /// Rounds to test of each simple draw; shuffles and shoes get fewer.
    #[arg(long, value_name = "N", default_value = "10M", value_parser = parse_count)]
    rng_rounds: u64,
    /// Rounds of each simple draw to write out as a sample; shuffles and shoes get fewer.
    #[arg(long, value_name = "N", default_value = "1M", value_parser = parse_count)]
    sample_rounds: u64,
    /// The size of the sample of raw bytes, on which SP 800-22 is run.
    #[arg(long, value_name = "N", default_value = "12.5M", value_parser = parse_count)]
    sample_bytes: u64,
    /// Honest runs over which false alarms are counted.
    #[arg(long, value_name = "N", default_value_t = HONEST_RUNS, value_parser = parse_count)]
    honest_runs: u64,
    /// How many reports in a hundred a fair generator must pass.
    #[arg(long, value_name = "PERCENT", default_value_t)]
    confidence: Confidence,
}

/// Gathers the evidence, writes the samples and checksums into `folder`, and lays out the rest.
/// Also returns what failed, a line each. With a `seed`, the server seeds are derived from it.
pub(crate) fn section(
    rulesets: &[Ruleset],
    options: &Options,
    seed: Option<&str>,
    folder: &Folder,
) -> anyhow::Result<(Section, Vec<String>)> {
    let number = |purpose: &str| {
        seed.map(|seed| {
            Digest::of(format!("{purpose} {seed}")).0[..4]
                .iter()
                .fold(0, |number, &byte| (number << 8) | u64::from(byte))
        })
    };
    // The outcomes and the bits each get half of the allowed error.
    let confidence = options.confidence.shared_by(2);
    let plan = Plan::new(rulesets);
    let subjects = plan.subjects(options.rng_rounds);
    let conditions = Conditions { seed: number("tests"), fault: None, confidence };
    let survey = Survey::run(&subjects, conditions, &stage("testing outcomes", Survey::steps(&subjects)))?;

    let sampled = plan.subjects(options.sample_rounds);
    let samples = samples::write(folder, &sampled, options.sample_bytes, Entropy::from(number("samples")))?;
    console::note("generator: testing bits");
    let raw = BitFile::open(&folder.path(samples::RAW), Some(Format::Packed))?;
    let bits = raw.examine(STREAM_BITS, MOST_STREAMS, confidence)?;
    let bar = stage("testing the tests", Calibration::steps(options.honest_runs));
    let calibration = Calibration::run(options.honest_runs, options.confidence, &bar)?;

    let status = Status::of_all([survey.report.verdict, bits.report.verdict, calibration.verdict]);
    let failures = survey.report.with_verdict(Verdict::Fail).chain(bits.report.with_verdict(Verdict::Fail));
    let mut faults: Vec<String> = failures.map(tables::fault).collect();
    faults.extend(
        (calibration.verdict == Verdict::Fail)
            .then(|| "generator: the tests did not pass their own calibration".to_owned()),
    );

    let json = json!({
        "verdict": status,
        "confidence": options.confidence,
        "ranges": plan.ranges,
        "outcomes": survey,
        "bits": bits,
        "calibration": calibration,
        "samples": samples,
    });
    let context = context! {
        confidence => options.confidence.to_string(),
        seeded => seed.is_some(),
        faults => faults.clone(),
        draws => tables::draws(&survey, &subjects)?,
        matrices => tables::matrices(&survey),
        bit_rows => tables::bit_rows(&bits),
        ..data(&json)
    };
    let section = Section {
        key: "randomness",
        status,
        summary: render(include_str!("../templates/randomness-summary.html"), context.clone())?,
        pages: render(include_str!("../templates/randomness.html"), context)?,
        spreadsheets: vec![tables::test_sheet(&survey, &bits), tables::count_sheet(&survey, &subjects)],
        json,
    };
    Ok((section, faults))
}

/// Announces a stage, so that a log shows it too, and returns its bar.
fn stage(name: &str, steps: u64) -> ProgressBar {
    console::note(&format!("generator: {name}"));
    console::progress(name, steps)
}
