//! The latest checkpoint, kept beside the keys, so that an older copy of the store is never served.
//!
//! An old copy of a store holds open rounds whose seeds have since been revealed, and has forgotten calls that were
//! answered. Nothing inside the store can tell that it is old.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::error::StoreError;
use crate::{files, log::Checkpoint, read::History};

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

    /// Keeps a checkpoint of the log as it now stands, unless that would hide that the log has lost events.
    pub(super) fn raise(&self, history: &History) -> Result<Checkpoint, StoreError> {
        // This also keeps the stored tree close behind the log, so it comes before anything that may fail.
        let latest = history.checkpoint()?;
        let cannot = |why| StoreError::new(format_args!("cannot write {}: {why}", self.path.display()));
        let turn = File::create(self.path.with_extension("lock")).map_err(cannot)?;
        // If another node is raising it, there is no need to wait.
        if turn.try_lock().is_err_and(|why| matches!(why, std::fs::TryLockError::WouldBlock)) {
            return Ok(latest);
        }
        if let Some(kept) = self.read()? {
            self.check(&kept, history)?;
            if kept.log() == latest.log() && kept.size() >= latest.size() {
                return Ok(latest);
            }
        }
        let mut file = files::draft(&self.path).map_err(cannot)?;
        file.write_all(latest.to_string().as_bytes())
            .and_then(|()| files::publish(file, &self.path))
            .map_err(cannot)?;
        Ok(latest)
    }

    /// Raises it, and returns one that is surely kept: as late as the log was when this was called.
    pub(super) fn raise_surely(&self, history: &History) -> Result<Checkpoint, StoreError> {
        let latest = self.raise(history)?;
        for _ in 0..100 {
            if self.read()?.is_some_and(|kept| kept.log() == latest.log() && kept.size() >= latest.size()) {
                return Ok(latest);
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
            self.raise(history)?;
        }
        Err(StoreError::new(format_args!("another process keeps {} locked", self.path.display())))
    }

    /// Raises it for a running service, which goes on whatever happens.
    pub(super) fn follow(&self, history: &History) {
        let trouble = self.raise(history).err().map(|why| why.to_string());
        let mut complaint = self.complaint.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(why) = trouble.as_ref().filter(|_| trouble != *complaint) {
            tracing::error!(
                why,
                "no checkpoint is being kept, so an old copy of the store could pass for the latest"
            );
        }
        *complaint = trouble;
    }
}
