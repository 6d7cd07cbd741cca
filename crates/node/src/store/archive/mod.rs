//! The log's past, in sealed segments outside the database.
//!
//! An archived entry keeps its row, and so its place in every index, but its events give way to a [stub](super::Entry::stub).
//! The store lists the blocks of each segment with their hashes, and keeps the edge of the tree where the archive ends.
//! So an id stays used, and the log can be signed and added to, with the archive out of reach.

mod fetch;
mod segment;
mod shelf;

use std::ops::Range;

pub(crate) use fetch::{Archive, Lent, never_fetch_on_this_thread};
pub(crate) use segment::{Packer, Segment};
pub(crate) use shelf::Shelf;

use super::error::{Error, damaged};
use crate::{
    fair::Digest,
    log::{Frontier, Subtree},
};

/// Where a store's archive is, and how far it goes.
#[derive(Clone, Debug)]
pub(crate) struct Archived {
    pub(crate) url: String,
    /// The tree of the events that are in it.
    pub(crate) edge: Frontier,
    /// Every entry before this event is a stub, or is listed as spared.
    pub(crate) shed: u64,
}

/// A run of events that is compressed by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub(crate) events: Range<u64>,
    /// The name of its segment, and its place there.
    pub(crate) segment: String,
    pub(crate) bytes: Range<u64>,
    pub(crate) sha256: Vec<u8>,
}

/// The end of a store that takes the archived events out of it. It works beside the nodes, and adds no event.
pub(crate) trait Shedder {
    /// Notes in one step that the archive, which had `before` events, now goes as far as `now`. If another process has
    /// moved it meanwhile, that is a conflict.
    fn extend(
        &mut self,
        before: u64,
        now: &Archived,
        blocks: &[Block],
        subtrees: &[(Subtree, Digest)],
    ) -> Result<(), Error>;

    /// The events of each entry that holds any of `indices`, in order.
    fn entries(&mut self, indices: Range<u64>) -> Result<Vec<Range<u64>>, Error>;

    /// The same for the archived entries that were left whole.
    fn spared(&mut self) -> Result<Vec<Range<u64>>, Error>;

    /// In one step, gives entries other bytes and takes them off the list of the spared, adds `spared` to that list,
    /// and raises [`Archived::shed`]. Entries are named by their first events.
    fn rewrite(&mut self, entries: &[(u64, Vec<u8>)], spared: &[u64], shed: u64) -> Result<(), Error>;

    /// Has the database take back the space that was freed.
    fn reclaim(&mut self) -> Result<(), Error>;
}

impl Archived {
    pub(super) fn from_row((url, size, edge, shed): (String, i64, Vec<u8>, i64)) -> Result<Self, Error> {
        let hashes = edge.as_chunks().0.iter().copied().map(Digest).collect();
        let edge = Frontier::new(size as u64, hashes)
            .ok_or_else(|| damaged("the archive's edge does not fit its size"))?;
        Ok(Self { url, edge, shed: shed as u64 })
    }

    pub(super) fn edge_bytes(&self) -> Vec<u8> {
        self.edge.hashes().iter().flat_map(|hash| hash.0).collect()
    }
}

impl Block {
    pub(super) fn from_row(
        (first, until, segment, start, end, sha256): (i64, i64, String, i64, i64, Vec<u8>),
    ) -> Self {
        Self { events: first as u64..until as u64, segment, bytes: start as u64..end as u64, sha256 }
    }
}
