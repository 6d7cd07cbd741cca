//! Wakes the streams that follow a table when it changes, whichever node changed it.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tokio::sync::{Semaphore, watch};

use crate::fair::TableId;

const MOST_LOOKING: usize = 64;

/// The tables that streams follow.
pub(super) struct Watchers {
    tables: Mutex<HashMap<String, watch::Sender<()>>>,
    /// A change wakes every watcher of its table. They take turns to look, and so cannot fill the engine's queue.
    pub(super) looking: Semaphore,
}

impl Default for Watchers {
    fn default() -> Self {
        Self { tables: Mutex::default(), looking: Semaphore::new(MOST_LOOKING) }
    }
}

/// One stream's interest in a table.
pub(super) struct Subscription<'a> {
    watchers: &'a Watchers,
    table: &'a TableId,
    pub(super) changes: watch::Receiver<()>,
}

impl Watchers {
    /// Signals every change to `table` that is committed from now on.
    pub(super) fn subscribe<'a>(&'a self, table: &'a TableId) -> Subscription<'a> {
        let changes = self.tables().entry(table.to_string()).or_default().subscribe();
        Subscription { watchers: self, table, changes }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tables().is_empty()
    }

    /// Wakes those who follow the tables that have `changed`, or everyone if that is not known.
    pub(super) fn wake(&self, changed: Option<&[String]>) {
        let (tables, wake) = (self.tables(), |changes: &watch::Sender<()>| changes.send_replace(()));
        match changed {
            Some(changed) => changed.iter().filter_map(|table| tables.get(table)).for_each(wake),
            None => tables.values().for_each(wake),
        }
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<String, watch::Sender<()>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Subscription<'_> {
    fn drop(&mut self) {
        let mut tables = self.watchers.tables();
        if tables.get(self.table.as_str()).is_some_and(|changes| changes.receiver_count() == 1) {
            tables.remove(self.table.as_str());
        }
    }
}
