//! The latest checkpoint, kept beside the keys, so that an older copy of the store is never served.
//!
//! An old copy of a store holds open rounds whose seeds have since been revealed, and has forgotten calls that were
//! answered. Nothing inside the store can tell that it is old.

use std::{
    fs::File,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use super::error::StoreError;
use crate::{files, log::Checkpoint, read::History};

const PATIENCE: Duration = Duration::from_secs(10);
const ADVICE: &str = "Bring back the store that has them, or see `cutcard restore --help`. A new deployment needs a \
                      new folder of keys";

pub(super) struct LastCheckpoint {
    path: PathBuf,
    /// The latest reason for not raising it, which is logged once.
    complaint: Mutex<Option<String>>,
}

impl LastCheckpoint {
    pub(super) fn in_folder(keys: &Path) -> Self {
        Self { path: keys.join("checkpoint"), complaint: Mutex::default() }
    }

    /// The checkpoint that is kept, if any. Read it before the store, which another node may be ahead of it in.
    pub(super) fn read(&self) -> Result<Option<Checkpoint>, StoreError> {
        if !self.path.exists() {
            return Ok(None);
        }
        let text = files::read_text(&self.path, 1 << 20).map_err(StoreError::new)?;
        let read = text.parse().map_err(|why| {
            StoreError::new(format_args!(
                "{} is damaged: {why}. Put the latest checkpoint that you have in its place",
                self.path.display()
            ))
        });
        read.map(Some)
    }

    /// Checks that `history` holds all that `kept` signs, or is of a later epoch.
    pub(super) fn check(&self, kept: &Checkpoint, history: &History) -> Result<(), StoreError> {
        if kept.check(&history.vault.first_key(&history.identity.origin)).is_err() {
            return Err(StoreError::new(format_args!(
                "{} is of another deployment than this store",
                self.path.display()
            )));
        }
        if kept.epoch() < history.identity.epoch {
            return Ok(());
        }
        let size = history.journal.size()?;
        if kept.epoch() != history.identity.epoch || size < kept.size() {
            return Err(self.behind(
                kept,
                &format!("has {size} events of {}", history.notary().log(history.identity.epoch)),
            ));
        }
        if history.publisher().checkpoint(kept.size())?.root() != kept.root() {
            return Err(self.behind(kept, "has other events in their place"));
        }
        Ok(())
    }

    /// The refusal of a store that lacks what `kept` signs. `it` says what the store has.
    pub(super) fn behind(&self, kept: &Checkpoint, it: &str) -> StoreError {
        StoreError::new(format_args!(
            "the store is behind its last checkpoint: {} signs {} events of {}, and the store {it}. {ADVICE}",
            self.path.display(),
            kept.size(),
            kept.log()
        ))
    }

    /// Keeps a checkpoint of the log as it now stands, unless that would hide that the log has lost events. If another
    /// process is at it just now, this leaves it to that one.
    pub(super) fn raise(&self, history: &History) -> Result<Checkpoint, StoreError> {
        // This also keeps the stored tree close behind the log, so it comes before anything that may fail.
        let latest = history.checkpoint()?;
        self.keep(&latest, history)?;
        Ok(latest)
    }

    /// The same, but it waits for its turn, so that what it returns is surely kept.
    pub(super) fn raise_surely(&self, history: &History) -> Result<Checkpoint, StoreError> {
        // A node that is frozen in its turn must not hold this up for ever.
        let (latest, began) = (history.checkpoint()?, Instant::now());
        while !self.keep(&latest, history)? {
            if began.elapsed() > PATIENCE {
                return Err(StoreError::new(format_args!(
                    "another process keeps {} locked",
                    self.path.display()
                )));
            }
            std::thread::sleep(PATIENCE / 100);
        }
        Ok(latest)
    }

    /// Keeps `latest`, unless a later one is kept. Returns false, having done nothing, if it is another process's turn.
    fn keep(&self, latest: &Checkpoint, history: &History) -> Result<bool, StoreError> {
        let cannot = |why| StoreError::new(format_args!("cannot write {}: {why}", self.path.display()));
        let turn = File::create(self.path.with_extension("lock")).map_err(cannot)?;
        if turn.try_lock().is_err_and(|why| matches!(why, std::fs::TryLockError::WouldBlock)) {
            return Ok(false);
        }
        if let Some(kept) = self.read()? {
            self.check(&kept, history)?;
            if kept.log() == latest.log() && kept.size() >= latest.size() {
                return Ok(true);
            }
        }
        files::write(&self.path, latest.to_string()).map(|()| true).map_err(cannot)
    }

    /// Raises it for a running service, which goes on whatever happens.
    pub(super) fn follow(&self, history: &History) {
        let trouble = self.raise(history).err().map(|why| why.to_string());
        let mut complaint = self.complaint.lock();
        if let Some(why) = trouble.as_ref().filter(|_| trouble != *complaint) {
            tracing::error!(
                why,
                "no checkpoint is being kept, so an old copy of the store could pass for the latest"
            );
        }
        *complaint = trouble;
    }
}
