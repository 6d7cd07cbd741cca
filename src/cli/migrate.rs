//! `cutcard migrate`

use cutcard::service;

use super::{Verdict, backup::report, output, store::Store};

/// Move a stopped SQLite store to an empty PostgreSQL database.
///
/// The log stays the same, and so do open rounds, cursors and checkpoints. The SQLite file is left, and marked so
/// that it is not served again. If the move is cut short, run it again.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cutcard migrate --data /var/lib/cutcard --database postgres://cutcard@db/cutcard"
)]
pub(super) struct Args {
    #[command(flatten)]
    store: Store,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let checkpoint = service::migrate(&self.store.config()?, output::progress())?;
        report(&checkpoint, self.json, "are now in PostgreSQL: serve them with --database and the same keys")
    }
}
