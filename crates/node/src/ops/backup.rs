//! A backup is an export of the whole log, or of all that came since an earlier one. It can be audited as it is, fits either store, and cannot be served by
//! mistake.

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use super::{config::Config, error::StoreError, offline::Offline};
use crate::{
    api::{self, log_place::Place},
    audit::Export,
    files,
    keys::Vault,
    log::{Checkpoint, Frontier, Subtrees, leaf_hash},
    store::{Identity, Standing},
};

/// Files that have been read to their ends, and are one log that the deployment has signed.
pub(super) struct Backup {
    paths: Vec<PathBuf>,
    pub(super) identity: Identity,
    pub(super) checkpoint: Checkpoint,
}

/// Writes the log of `config`'s store, which may be in service, to the new file `path`. The file appears once it
/// has been read back and is durable. Returns the checkpoint that it ends at. `progress` is told how many events
/// have been written, and then how many read back, with their number.
pub fn backup(
    config: &Config,
    path: &Path,
    progress: impl FnMut(u64, u64),
) -> Result<Checkpoint, StoreError> {
    backup_since(config, None, path, progress)
}

/// The same, but with `since`, of only the events after that checkpoint, which must be of this log.
pub fn backup_since(
    config: &Config,
    since: Option<&Checkpoint>,
    path: &Path,
    mut progress: impl FnMut(u64, u64),
) -> Result<Checkpoint, StoreError> {
    if path.exists() {
        return Err(StoreError::new(format_args!(
            "{} exists, and a backup overwrites nothing: give it a new name",
            path.display()
        )));
    }
    let store = Offline::open_in_service(config)?;
    let from = since.map_or(0, Checkpoint::size);
    let before =
        store.history.reached(from).ok().map(|from| store.history.publisher().frontier(from)).transpose()?;
    if since.is_some_and(|since| before.as_ref().map(Frontier::root) != Some(since.root())) {
        return Err(StoreError::new("this store's log does not go on from that backup: make a whole one"));
    }
    let request = api::ExportLogRequest {
        start: Some(api::LogPlace { place: Some(Place::Index(from)) }),
        ..Default::default()
    };

    let cannot = |why| StoreError::new(format_args!("cannot write {}: {why}", path.display()));
    let mut file = files::draft(path).map_err(cannot)?;
    store.export(&request, &mut file, &mut progress).map_err(cannot)?;
    let written =
        Backup::check(&[file.path()], before, &store.history.vault, &mut progress).map_err(|why| {
            StoreError::new(format_args!("the store is damaged, or the disk that the backup went to: {why}"))
        })?;
    files::publish(file, path).map_err(cannot)?;
    Ok(written.expect("one file was given").checkpoint)
}

impl Backup {
    /// Reads any `paths`, which must follow one another from the log's start, or from the end of the tree `before`.
    pub(super) fn check(
        paths: &[&Path],
        before: Option<Frontier>,
        vault: &Vault,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Option<Self>, StoreError> {
        let mut exports =
            paths.iter().map(|&path| Ok((path, open(path)?))).collect::<Result<Vec<_>, StoreError>>()?;
        exports.sort_by_key(|(_, export)| (export.range().start, export.range().end));
        let Some((_, last)) = exports.last() else { return Ok(None) };
        let (origin, checkpoint) = (last.origin().clone(), last.checkpoint().clone());
        let (paths, mut tree) =
            (exports.iter().map(|(path, _)| path.into()).collect(), before.unwrap_or_default());
        for (path, mut export) in exports {
            let (start, size) = (export.range().start, tree.size());
            if start != size {
                return Err(unfit(
                    path,
                    format_args!(
                        "it holds only a range of the log, from event {start}, and the files before it end at event {size}: give a whole \
                     backup and each that was made since"
                    ),
                ));
            }
            if export.checkpoint().check(&vault.first_key(&origin)).is_err() {
                return Err(unfit(path, "it was not signed with this master key: name its own with --keys"));
            }
            while let Some(leaf) = export.next_leaf().map_err(|why| unfit(path, why))? {
                tree.push(leaf_hash(&leaf));
                progress(tree.size(), checkpoint.size());
            }
            if tree.root() != export.checkpoint().root() {
                return Err(unfit(path, "its events are not those that its checkpoint signs"));
            }
        }
        let identity = Identity {
            origin,
            epoch: checkpoint.epoch(),
            key_check: vault.check(),
            standing: Standing::Restoring,
        };
        Ok(Some(Self { paths, identity, checkpoint }))
    }

    /// Hands the bytes of each event to `take`, in order.
    pub(super) fn read(
        &self,
        mut take: impl FnMut(Vec<u8>) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        for path in &self.paths {
            let mut export = open(path)?;
            while let Some(leaf) = export.next_leaf().map_err(|why| unfit(path, why))? {
                take(leaf)?;
            }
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
