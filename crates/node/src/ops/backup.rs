//! A backup is an export of the whole log. It can be audited as it is, fits either store, and cannot be served by
//! mistake.

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use super::{config::Config, error::StoreError, last_checkpoint::LastCheckpoint, offline::Offline};
use crate::{
    api,
    audit::Export,
    files,
    keys::Vault,
    log::{Checkpoint, Frontier, leaf_hash},
    store::{Identity, Standing},
};

/// A file that has been read to its end, and is a whole log that the master key has signed.
pub(super) struct Backup {
    path: PathBuf,
    pub(super) identity: Identity,
    pub(super) checkpoint: Checkpoint,
}

/// Writes the log of `config`'s store, which may be in service, to the new file `path`. The file appears once it
/// has been read back and is durable. Returns the checkpoint that it ends at. `progress` is told how many events
/// have been written, and then how many read back, with their number.
pub fn backup(
    config: &Config,
    path: &Path,
    mut progress: impl FnMut(u64, u64),
) -> Result<Checkpoint, StoreError> {
    if path.exists() {
        return Err(StoreError::new(format_args!(
            "{} exists, and a backup overwrites nothing: give it a new name",
            path.display()
        )));
    }
    let last_checkpoint = LastCheckpoint::in_folder(&config.keys);
    let (kept, store) = (last_checkpoint.read()?, Offline::open(config)?);
    store.history.identity.check_in_service()?;
    kept.iter().try_for_each(|kept| last_checkpoint.check(kept, &store.history))?;

    let cannot = |why| StoreError::new(format_args!("cannot write {}: {why}", path.display()));
    let mut file = files::draft(path).map_err(cannot)?;
    store.export(&api::ExportLogRequest::default(), &mut file, &mut progress).map_err(cannot)?;
    let written = Backup::check(file.path(), &store.history.vault, &mut progress).map_err(|why| {
        StoreError::new(format_args!("the store is damaged, or the disk that the backup went to: {why}"))
    })?;
    files::publish(file, path).map_err(cannot)?;
    Ok(written.checkpoint)
}

impl Backup {
    pub(super) fn check(
        path: &Path,
        vault: &Vault,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Self, StoreError> {
        let export = open(path)?;
        let (origin, checkpoint) = (export.origin().clone(), export.checkpoint().clone());
        if export.range().start > 0 {
            return Err(unfit(path, "it holds only a range of the log"));
        }
        if checkpoint.check(vault.signer(&origin).public()).is_err() {
            return Err(unfit(path, "it was not signed with this master key: name its own with --keys"));
        }
        let (epoch, key_check) = (checkpoint.epoch(), vault.check().to_vec());
        let identity = Identity { origin, epoch, key_check, standing: Standing::Restoring };
        let (backup, mut tree) = (Self { path: path.into(), identity, checkpoint }, Frontier::default());
        backup.read(|leaf| {
            tree.push(leaf_hash(&leaf));
            progress(tree.size(), backup.checkpoint.size());
            Ok(())
        })?;
        if tree.root() != backup.checkpoint.root() {
            return Err(unfit(path, "its events are not those that its checkpoint signs"));
        }
        Ok(backup)
    }

    /// Hands the bytes of each event to `take`, in order.
    pub(super) fn read(
        &self,
        mut take: impl FnMut(Vec<u8>) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let mut export = open(&self.path)?;
        while let Some(leaf) = export.next_leaf().map_err(|why| unfit(&self.path, why))? {
            take(leaf)?;
        }
        Ok(())
    }
}

fn open(path: &Path) -> Result<Export<BufReader<File>>, StoreError> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(unfit(path, "it is read twice, so it must be a file"));
    }
    let file = File::open(path).map_err(|why| unfit(path, why))?;
    Export::open(BufReader::with_capacity(1 << 16, file)).map_err(|why| unfit(path, why))
}

fn unfit(path: &Path, why: impl std::fmt::Display) -> StoreError {
    StoreError::new(format_args!("{} cannot be restored: {why}", path.display()))
}
