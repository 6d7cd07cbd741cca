//! `cutcard backup`

use std::path::PathBuf;

use cutcard::{log::Checkpoint, service};

use super::{
    Verdict, kept,
    output::{self, say},
    store::Store,
};

/// Copy the whole log, or what is new in it, to a signed file, while the service runs or not.
///
/// The file holds no key, and cannot be restored without the master key: keep a copy of that elsewhere.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard backup --data /var/lib/cutcard --out backup-2026-11-01.jsonl\n  \
    cutcard backup --data /var/lib/cutcard --since backup-2026-11-01.jsonl --out backup-2026-11-02.jsonl")]
pub(super) struct Args {
    /// The file to make. It appears only once it has been read back and checked.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Copy only what came after this backup, or this checkpoint. A restore then needs both files.
    #[arg(long, value_name = "FILE")]
    since: Option<PathBuf>,
    #[command(flatten)]
    store: Store,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let since = self.since.as_deref().map(kept::checkpoint).transpose()?;
        let checkpoint =
            service::backup_since(&self.store.config()?, since.as_ref(), &self.out, output::progress())?;
        let earlier =
            since.map(|since| format!(", apart from the first {}", since.size())).unwrap_or_default();
        report(&checkpoint, self.json, &format!("are in {}{earlier}", self.out.display()))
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
