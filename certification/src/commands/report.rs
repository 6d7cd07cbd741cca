//! `report`: the package for a test lab.

use std::path::PathBuf;

use anyhow::Context;
use cutcard::{
    fair::Digest,
    files::find_ruleset,
    games::{Ruleset, Seating},
};

use crate::{
    console::{self, Output},
    count::parse_count,
    players::ShoeUse,
    report::{self, Folder},
    sheet::{self, RISK, Sheet},
    simulation::{Part, Plan, fresh_seed},
    status::Status,
    subject::Subject,
};

/// A match takes as long as thousands of rounds, and its return cannot vary.
const ROUNDS_FOR_A_MATCH: u64 = 10_000;

/// A report that simulates this many rounds counts as many shoes as `rtp --counting`, and a smaller one fewer.
const ROUNDS_FOR_A_FULL_COUNT: f64 = 8e6;

/// Write the package for a test lab: exact returns, simulations and tests of the generator.
///
/// It is one HTML document that prints to PDF, with JSON and CSV beside it. It reads no live play: for that, see
/// `monitor`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  cutcard-cert report --out lab --service /usr/local/bin/cutcard
  cutcard-cert report --out lab --ruleset blackjack --ruleset my-wheel.toml --simulate 100M
  cutcard-cert report --out lab --only rng --sample-bytes 125M --sample-rounds 10M")]
pub(crate) struct Args {
    /// The folder to write to. Files of the same names are replaced, and others are left.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A built-in id or a TOML file to cover; may be repeated [default: every built-in ruleset].
    #[arg(long)]
    ruleset: Vec<String>,
    /// The `cutcard` program that is to serve, whose hash goes into approved.json.
    #[arg(long, value_name = "FILE")]
    service: Option<PathBuf>,
    /// How many rounds of each ruleset to play. A match counts as 10,000.
    #[arg(long, value_name = "N", default_value = "2M", value_parser = parse_count)]
    simulate: u64,
    /// Any text. The same seed gives the same figures [default: random].
    #[arg(long)]
    seed: Option<String>,
    #[command(flatten)]
    options: sheet::Options,
    #[command(flatten)]
    output: Output,
    /// Write just one half of the package.
    #[arg(long, value_name = "HALF")]
    only: Option<Half>,
    #[command(flatten)]
    randomness: report::randomness::Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Half {
    /// Return to player.
    Rtp,
    /// The generator.
    Rng,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let mut rulesets =
            self.ruleset.iter().map(|name| find_ruleset(name)).collect::<Result<Vec<_>, _>>()?;
        if rulesets.is_empty() {
            rulesets = Ruleset::built_in().to_vec();
        }
        let hash = |path: &PathBuf| {
            std::fs::read(path)
                .map(Digest::of)
                .with_context(|| format!("cannot read --service {}", path.display()))
        };
        let service = self.service.as_ref().map(hash).transpose()?;
        let mut approved = None;
        let folder = Folder::prepare(&self.out)?;
        let (mut sections, mut faults) = (Vec::new(), Vec::new());
        if self.only != Some(Half::Rng) {
            let seed = self.seed.clone().map_or_else(fresh_seed, Ok)?;
            let risk = RISK / rulesets.len() as f64;
            let mut sheets = Vec::new();
            for (number, ruleset) in (1..).zip(&rulesets) {
                console::note(&format!("returns {number}/{}: {}", rulesets.len(), ruleset.id()));
                sheets.push((ruleset.clone(), self.sheet(ruleset, &seed, risk)?));
            }
            approved = Some(sheet::approve(&sheets, service, &self.options)?);
            sections.push(report::returns::section(&sheets)?);
            faults.extend(sheets.iter().flat_map(|(_, sheet)| sheet::faults(sheet)));
        }
        if self.only != Some(Half::Rtp) {
            let (section, failures) =
                report::randomness::section(&rulesets, &self.randomness, self.seed.as_deref(), &folder)?;
            sections.push(section);
            faults.extend(failures);
        }
        sections.push(report::sources::section(&folder)?);

        let status = report::status_of(&sections);
        let path = report::lab::write(&folder, &rulesets, sections, approved.as_ref())?;
        let json =
            serde_json::json!({ "verdict": status, "faults": faults, "report": path.to_string_lossy() });
        self.output.print(&json, || {
            let faults: String = faults.iter().map(|fault| format!("FAIL {fault}\n")).collect();
            format!("{faults}{}: {}\n", status.headline(), path.display())
        })?;
        Ok(status)
    }

    /// A ruleset's exact figures, with a simulation for each way of dealing it.
    fn sheet(&self, ruleset: &Ruleset, seed: &str, risk: f64) -> anyhow::Result<Sheet> {
        let subject = Subject::of(ruleset)?;
        let spots = subject.spots(&[])?;
        let mut sheet = Sheet::new(&subject, &spots, &self.options)?;
        let rounds =
            self.simulate.div_ceil(if ruleset.seating() == Seating::Match { ROUNDS_FOR_A_MATCH } else { 1 });
        let shoes = [ShoeUse::Fresh, ShoeUse::Running];
        let shoes = if subject.analyser.has_running_shoe() { &shoes[..] } else { &shoes[..1] };
        for &shoe in shoes {
            let plan = Plan { rounds, seed: seed.into(), shoe, spots: spots.clone() };
            let bar = console::progress("simulating", rounds);
            sheet.add(&subject, &plan, &plan.run(&subject, Part::WHOLE, &bar)?, risk / shoes.len() as f64)?;
        }
        sheet.count(&subject, seed, (self.simulate as f64 / ROUNDS_FOR_A_FULL_COUNT).min(1.0))?;
        Ok(sheet)
    }
}
