//! `cutcard restore`

use std::path::PathBuf;

use cutcard::service::{self, Restored};

use super::{
    Verdict,
    audit::list_abandoned,
    output::{self, say},
    store::Store,
};

/// Go on from a backup, or from a store that has lost its latest events. Stop every node first.
///
/// The log starts a new epoch and every table closes, since an open round may have been revealed and paid in the
/// events that were lost. For the same reason open bets are listed and not refunded: settle them from the wallets'
/// own records.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard restore backup.jsonl --data /var/lib/cutcard-new --keys /etc/cutcard/keys\n  \
    cutcard restore --in-place --database postgres://cutcard@db/cutcard --keys /etc/cutcard/keys")]
pub(super) struct Args {
    /// A file from `cutcard backup`, to fill an empty store from, and any that were made with --since.
    #[arg(required_unless_present = "in_place")]
    backup: Vec<PathBuf>,
    /// Take the store as it is, after a recovery by the database's own means.
    #[arg(long, conflicts_with = "backup")]
    in_place: bool,
    /// The least number for the new epoch, if the checkpoint beside the keys is lost or old. No number may be used twice.
    #[arg(long, value_name = "N", default_value_t = 2)]
    epoch: u32,
    #[command(flatten)]
    store: Store,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let restored = service::restore_from(
            &self.store.config()?,
            &Vec::from_iter(self.backup.iter().map(PathBuf::as_path)),
            self.epoch.into(),
            output::progress(),
        )?;
        if self.json {
            output::json(&restored)?;
            return Ok(Verdict::Holds);
        }
        let Restored { epoch, events, tables_closed, .. } = restored;
        say!("Epoch          {epoch}\nEvents kept    {events}");
        match restored.lost_at_least {
            Some(lost) => say!("Events lost    at least {lost}"),
            None => say!("Events lost    not known"),
        }
        say!("Tables closed  {tables_closed}\nOpen bets      {}", restored.open_bets.len());
        list_abandoned(&restored.open_bets, usize::MAX)?;
        say!(
            "\nOld cursors no longer work: read the feed from its start, and skip the settlements that you have."
        );
        Ok(Verdict::Holds)
    }
}
