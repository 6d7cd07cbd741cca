//! Tells whether a node is running with a folder of keys.
//!
//! A restore moves that folder's checkpoint to a new epoch. A node that still ran on its own store would go on with the old
//! one, and could never start again.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

const LOCK: &str = "nodes.lock";

/// A node is present for as long as it holds this, and no longer than its process lives.
pub(super) struct Presence {
    /// None in a folder that cannot be written, whose checkpoint no restore can move either.
    _lock: Option<File>,
}

impl Presence {
    pub(super) fn in_folder(keys: &Path) -> Self {
        // Some network filesystems share a lock only on a file that is open for reading.
        let lock = File::options().read(true).append(true).create(true).open(keys.join(LOCK));
        Self { _lock: lock.ok().filter(|lock| lock.lock_shared().is_ok()) }
    }

    pub(super) fn is_any_in(keys: &Path) -> bool {
        let lock = File::options().append(true).open(keys.join(LOCK));
        lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    }
}
