//! Puts archived events back in the places of their stubs.

use std::{
    cell::Cell,
    collections::{HashMap, VecDeque},
    ops::Range,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;

use super::shelf::Shelf;
use crate::store::{Error, Journal, Leaf};

const PATIENCE: Duration = Duration::from_secs(10);
/// A block is about 150 KB.
const MOST_BLOCKS_HELD: usize = 64;

thread_local! {
    static MAY_FETCH: Cell<bool> = const { Cell::new(true) };
}

/// From now on this thread gets [`Error::Archived`] for an event that is not [lent](Archive::lend), and never waits for the archive.
pub(crate) fn never_fetch_on_this_thread() {
    MAY_FETCH.set(false);
}

/// Events that any thread can read for as long as this is held.
pub(crate) type Lent = Arc<Events>;
type Events = HashMap<u64, Vec<u8>>;
type OpenBlock = Arc<(Range<u64>, Vec<Vec<u8>>)>;

pub(crate) struct Archive {
    journal: Arc<dyn Journal>,
    shelf: Mutex<Option<(String, Arc<Shelf>)>>,
    /// The latest first.
    recent: Mutex<VecDeque<OpenBlock>>,
    lent: Mutex<Vec<Weak<Events>>>,
}

impl Archive {
    pub(crate) fn of(journal: Arc<dyn Journal>) -> Self {
        Self { journal, shelf: Mutex::default(), recent: Mutex::default(), lent: Mutex::default() }
    }

    /// `leaves`, with the bytes of each that is a stub.
    pub(crate) fn fill(&self, mut leaves: Vec<Leaf>) -> Result<Vec<Leaf>, Error> {
        let mut wanted = Vec::new();
        for leaf in leaves.iter_mut().filter(|leaf| leaf.is_stub()) {
            let lent = || self.lent.lock().iter().find_map(|lent| lent.upgrade()?.get(&leaf.index).cloned());
            match if MAY_FETCH.get() { Some(self.event(leaf.index)?) } else { lent() } {
                Some(bytes) => leaf.bytes = bytes,
                None => wanted.push(leaf.index),
            }
        }
        if wanted.is_empty() { Ok(leaves) } else { Err(Error::Archived(wanted)) }
    }

    /// Fetches the events at `indices` for a thread that may not.
    pub(crate) fn lend(&self, indices: &[u64]) -> Result<Lent, Error> {
        let events = indices.iter().map(|&index| Ok((index, self.event(index)?)));
        let (events, mut lent) = (Arc::new(events.collect::<Result<Events, Error>>()?), self.lent.lock());
        lent.retain(|lent| lent.strong_count() > 0);
        lent.push(Arc::downgrade(&events));
        Ok(events)
    }

    fn event(&self, index: u64) -> Result<Vec<u8>, Error> {
        let held = self.recent.lock().iter().find(|block| block.0.contains(&index)).cloned();
        let block = held.map_or_else(|| self.fetch(index), Ok)?;
        Ok(block.1[(index - block.0.start) as usize].clone())
    }

    fn fetch(&self, index: u64) -> Result<OpenBlock, Error> {
        let Some((archived, block)) = self.journal.archived()?.zip(self.journal.block(index)?) else {
            return Err(Error::Corrupt(format!("event {index} is neither in the store nor in its archive")));
        };
        let leaves =
            self.shelf(&archived.url).and_then(|shelf| shelf.events_of(&block)).map_err(|cause| {
                Error::ArchiveUnavailable {
                    segment: block.segment,
                    cause: format!("{}: {cause}", archived.url),
                }
            })?;
        let (block, mut recent) = (Arc::new((block.events, leaves)), self.recent.lock());
        recent.push_front(block.clone());
        recent.truncate(MOST_BLOCKS_HELD);
        Ok(block)
    }

    fn shelf(&self, url: &str) -> Result<Arc<Shelf>, String> {
        let mut held = self.shelf.lock();
        match &*held {
            Some((at, shelf)) if at == url => Ok(shelf.clone()),
            _ => Ok(held.insert((url.into(), Arc::new(Shelf::at(url, PATIENCE)?))).1.clone()),
        }
    }
}
