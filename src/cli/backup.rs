//! `cutcard backup`

use std::path::PathBuf;

use cutcard::{log::Checkpoint, service};

use super::{
    Verdict,
    output::{self, say},
    store::Store,
};

/// Copy the whole log to a signed file, while the service runs or not.
///
/// The file holds no key, and cannot be restored without the master key: keep a copy of that elsewhere.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard backup --data /var/lib/cutcard --out backup-2026-11-01.jsonl")]
pub(super) struct Args {
    /// The file to make. It appears only once it has been read back and checked.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    store: Store,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let checkpoint = service::backup(&self.store.config()?, &self.out, output::progress())?;
        report(&checkpoint, self.json, &format!("are in {}", self.out.display()))
    }
}

/// Says where the events that `checkpoint` signs now are.
pub(super) fn report(checkpoint: &Checkpoint, json: bool, place: &str) -> anyhow::Result<Verdict> {
    let (log, events) = (checkpoint.log(), checkpoint.size());
    if json {
        output::json(
            &serde_json::json!({ "log": log, "events": events, "checkpoint": checkpoint.to_string() }),
        )?;
    } else {
        say!("The {events} events of {log} {place}.");
    }
    Ok(Verdict::Holds)
}
