//! `cutcard verify`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use cutcard::audit::{Kept, Proof, Verification};
use serde_json::json;

use super::{
    Verdict, kept,
    output::{self, printable, say},
};

/// Replay rounds from their proofs, offline, and say step by step what holds.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cutcard verify proof.json\n  cutcard verify --key public.key --quiet proofs/*.json"
)]
pub(super) struct Args {
    /// Proofs, as JSON files.
    #[arg(required = true, value_name = "PROOF")]
    proofs: Vec<PathBuf>,
    #[command(flatten)]
    kept: kept::Flags,
    /// Show the steps only of proofs that fail.
    #[arg(long, short)]
    quiet: bool,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let kept = self.kept.read()?;
        let (mut reports, mut failed, mut unread, mut unsure) = (Vec::new(), 0, 0, 0);
        for path in &self.proofs {
            // One unreadable file does not hide what the others show.
            let (proof, found) = match check(path, &kept) {
                Ok(checked) => checked,
                Err(error) if self.proofs.len() == 1 => return Err(error),
                Err(error) => {
                    eprintln!("error: {}", printable(&format!("{error:#}")));
                    reports
                        .push(json!({ "file": path.display().to_string(), "error": format!("{error:#}") }));
                    unread += 1;
                    continue;
                }
            };
            failed += usize::from(!found.holds());
            unsure += usize::from(found.holds() && !found.unchecked.is_empty());
            if self.json {
                let mut report = serde_json::to_value(&found)?;
                report["file"] = path.display().to_string().into();
                report["round"] = proof.title().into();
                report["verdict"] = verdict(found.holds(), found.unchecked.is_empty()).into();
                reports.push(report);
            } else if !self.quiet || !found.holds() || !found.unchecked.is_empty() {
                explain(path, &proof, &found)?;
            }
        }

        let (all, is_whole) = (self.proofs.len(), unsure == 0);
        if self.json {
            output::json(&json!({ "verdict": verdict(failed + unread == 0, is_whole), "proofs": reports }))?;
        } else {
            match (all, all - failed - unread - unsure, unsure) {
                (1, 1, _) => say!("The proof holds."),
                (1, _, 0) => say!("The proof FAILS."),
                (1, ..) => {
                    say!("No step failed, but the proof could not be compared with all that was given.")
                }
                (_, held, 0) => say!("{held} of {all} proofs hold."),
                (_, held, _) => say!(
                    "{held} of {all} proofs hold, and {unsure} could not be compared with all that was given."
                ),
            }
        }
        if self.quiet && !self.json && kept.key.is_none() {
            say!("Warning: the signer is unchecked: give --key to make sure that the house signed them.");
        }
        match (failed, unread) {
            (0, 0) => Ok(if is_whole { Verdict::Holds } else { Verdict::Unknown }),
            (0, _) => bail!("{unread} of the files could not be checked"),
            _ => Ok(Verdict::Fails),
        }
    }
}

fn check(path: &Path, kept: &Kept) -> anyhow::Result<(Proof, Verification)> {
    let proof = kept::proof(path)?;
    let found = proof.verify(kept).with_context(|| format!("cannot check {}", path.display()))?;
    Ok((proof, found))
}

fn verdict(holds: bool, is_whole: bool) -> &'static str {
    match (holds, is_whole) {
        (true, true) => "pass",
        (true, false) => "insufficient",
        (false, _) => "fail",
    }
}

fn explain(path: &Path, proof: &Proof, found: &Verification) -> anyhow::Result<()> {
    say!("{}: {}", path.display(), proof.title());
    for check in &found.checks {
        say!("  ok    {:<10}  {}", check.step, printable(&check.detail));
    }
    if let Some(failure) = &found.failure {
        say!("  FAIL  {:<10}  {}", failure.step, printable(&failure.problem));
    }
    if let Some(words) = found.assurance_in_words() {
        say!("  Assurance, {words}.");
    }
    for unchecked in &found.unchecked {
        say!("  Not checked: {unchecked}.");
    }
    for warning in &found.warnings {
        say!("  Warning: {}.", printable(warning));
    }
    say!();
    Ok(())
}
