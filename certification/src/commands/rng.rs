//! `rng`: the battery on the production generator, or on a planted fault.

use cutcard::games::Ruleset;
use cutcard_statistical_tests::Confidence;

use crate::console::{self, Output};
use crate::count::parse_count;
use crate::randomness::calibration::{Calibration, HONEST_RUNS};
use crate::randomness::draw::{Draw, KINDS};
use crate::randomness::fault::Fault;
use crate::randomness::plan::{FULL_ROUNDS, Plan, Subject};
use crate::randomness::survey::{Conditions, Survey};
use crate::randomness::text;
use crate::status::Status;
use crate::words::thousands;

const EXAMPLES: &str = "\
Examples:
  cutcard-cert rng
  cutcard-cert rng --fault modulo --rounds 100k
  cutcard-cert rng --draw 6-of-49 --rounds 1M --json
  cutcard-cert rng --calibrate";

/// Test the production generator on the final outcomes of every kind of draw.
///
/// Each round takes a fresh seed, commitment, key and stream, as in the service.
#[derive(Debug, clap::Args)]
#[command(after_help = format!("{KINDS}\n\n{EXAMPLES}"))]
pub(crate) struct Args {
    /// Test this kind of draw, in place of the games' own; may be repeated
    #[arg(long = "draw", value_name = "KIND")]
    draws: Vec<Draw>,
    /// Rounds of each --draw; without one, of each simple draw, with fewer shuffles and shoes [default: 10M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    rounds: Option<u64>,
    /// Plant a known defect, which the run should catch
    #[arg(long, value_name = "NAME")]
    fault: Option<Fault>,
    /// Derive the server seeds from this number, so that the run can be repeated
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many runs in a hundred a fair generator must pass
    #[arg(long, value_name = "PERCENT", default_value_t)]
    confidence: Confidence,
    /// Test the tests: the data that each fault takes to catch, and false alarms over RUNS honest runs [default: 300]
    #[arg(long, value_name = "RUNS", value_parser = parse_count, conflicts_with_all = ["draws", "rounds", "fault", "seed"])]
    calibrate: Option<Option<u64>>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        if let Some(runs) = self.calibrate {
            return self.calibrate(runs.unwrap_or(HONEST_RUNS));
        }
        let subjects = self.subjects()?;
        if cfg!(debug_assertions) && Survey::steps(&subjects) > FULL_ROUNDS {
            console::note(
                "note: this is a debug build, in which a run takes many minutes; build with --release",
            );
        }
        let conditions = Conditions { seed: self.seed, fault: self.fault, confidence: self.confidence };
        let survey =
            Survey::run(&subjects, conditions, &console::progress("drawing", Survey::steps(&subjects)))?;
        self.output.print(&survey, || describe(&survey))?;
        Ok(survey.report.verdict.into())
    }

    fn subjects(&self) -> anyhow::Result<Vec<Subject>> {
        if self.draws.is_empty() {
            return Ok(Plan::new(Ruleset::built_in()).subjects(self.rounds.unwrap_or(FULL_ROUNDS)));
        }
        let mut subjects: Vec<Subject> = Vec::new();
        for draw in &self.draws {
            anyhow::ensure!(
                subjects.iter().all(|subject| subject.name != draw.to_string()),
                "--draw {draw} is given twice; give it once"
            );
            subjects.push(Subject::new(draw.clone(), self.rounds));
        }
        self.fault.map_or(Ok(()), |fault| fault.require_any(&self.draws))?;
        Ok(subjects)
    }

    fn calibrate(&self, runs: u64) -> anyhow::Result<Status> {
        let calibration = Calibration::run(
            runs,
            self.confidence,
            &console::progress("calibrating", Calibration::steps(runs)),
        )?;
        self.output.print(&calibration, || text::calibration(&calibration))?;
        Ok(calibration.verdict.into())
    }
}

fn describe(survey: &Survey) -> String {
    let mut out = String::new();
    for draw in &survey.draws {
        let kind = if draw.name == draw.draw { String::new() } else { format!(" of {}", draw.draw) };
        out += &format!("{}: {} rounds{kind}\n", draw.name, thousands(draw.rounds));
        out += &text::tests(&survey.tests_of(draw));
        out += "\n";
    }
    out += &match survey.seed {
        Some(seed) => {
            format!("Server seeds were derived from --seed {seed}, not taken from the operating system.\n")
        }
        None => "Server seeds came from the operating system.\n".to_owned(),
    };
    if let Some(fault) = survey.fault {
        out += &format!("Planted fault: {fault}. {}.\n", fault.description());
    }
    out + &text::verdict(&survey.report)
}
