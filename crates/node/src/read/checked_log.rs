//! The stored events, each checked before anything is paid or signed on its word.
//!
//! An entry's checksum is checked as it is unpacked. Entries from schema version 1 have none, so they are hashed up to the
//! root that the log had when this process started, which its last checkpoint has vouched for. An archived event is
//! checked by the hash of its block.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use prost::bytes::Bytes;

use super::{
    known_hashes::{KnownHashes, TILE, TILE_LEVEL},
    recent::Recent,
};
use crate::{
    api::Event,
    fair::{Digest, TableId},
    log::{Frontier, Subtree, Subtrees, is_consistent, leaf_hash},
    store::{Archive, Error, Journal, Leaf, Part},
};

pub(crate) struct CheckedLog {
    journal: Arc<dyn Journal>,
    pub(crate) archive: Archive,
    pub(crate) recent: Recent,
    known: KnownHashes,
    /// A size and its root.
    anchor: OnceLock<(u64, Digest)>,
    /// The first damage that was found.
    damage: OnceLock<Error>,
}

impl CheckedLog {
    pub(super) fn new(journal: Arc<dyn Journal>) -> Self {
        Self {
            archive: Archive::of(journal.clone()),
            journal,
            recent: Recent::default(),
            known: KnownHashes::new(),
            anchor: OnceLock::new(),
            damage: OnceLock::new(),
        }
    }

    /// Fails for good once any read has found damage.
    pub(crate) fn check_sound(&self) -> Result<(), Error> {
        self.damage.get().cloned().map_or(Ok(()), Err)
    }

    /// What events without a checksum are held to. The first call fixes it.
    pub(crate) fn anchor(&self) -> Result<(u64, Digest), Error> {
        if let Some(&anchor) = self.anchor.get() {
            return Ok(anchor);
        }
        let size = self.journal.size()?;
        let root = Tree(self).frontier(size)?.root();
        Ok(*self.anchor.get_or_init(|| (size, root)))
    }

    /// The tables that are open when the log has `size` events, each with its round, a page at a time.
    pub(crate) fn open_tables(&self, size: u64) -> impl Iterator<Item = Result<Vec<(TableId, u64)>, Error>> {
        let first = self.journal.rounds_at(size, "");
        let pages = std::iter::successors(Some(first), move |page| {
            let (last, _) = page.as_ref().ok()?.last()?;
            Some(self.journal.rounds_at(size, last))
        });
        let parse = |(table, round): (String, u64)| {
            Ok((table.parse().map_err(|why| Error::Damaged(format!("table {table}: {why}")))?, round))
        };
        pages
            .take_while(|page| !page.as_ref().is_ok_and(Vec::is_empty))
            .map(move |page| page?.into_iter().map(parse).collect())
    }

    /// The events at `indices`, all of which the log must have.
    pub(crate) fn read(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error> {
        self.checked(self.read_to_hash(indices))
    }

    /// Their bytes, for a reader that follows close behind the commits.
    pub(super) fn follow(&self, indices: Range<u64>) -> Result<Vec<Bytes>, Error> {
        let stored = || Ok(self.read(indices.clone())?.into_iter().map(|leaf| leaf.bytes.into()).collect());
        self.recent.events(&indices).map_or_else(stored, Ok)
    }

    /// As [`read`](Self::read), for a reader whose result is compared with a root anyway.
    pub(super) fn read_to_hash(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error> {
        self.noting(self.archive.fill(self.read_with_stubs(indices)?))
    }

    /// The hash of a subtree of one tile or more, if the store has it.
    pub(super) fn stored_subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Error> {
        self.known.large(subtree, || self.journal.subtree(subtree))
    }

    /// The hash of a subtree of one tile at most. A whole tile's is stored, so its leaves' are not kept.
    pub(super) fn small_subtree(&self, subtree: Subtree) -> Result<Digest, Error> {
        if subtree.level < TILE_LEVEL {
            if let Some(hash) = self.known.small(subtree, |indices| self.hash_leaves(indices))? {
                return Ok(hash);
            }
        } else if let Some(leaves) = self.hash_recent(&subtree.leaves()) {
            return Ok(Frontier::from_iter(leaves).root());
        }
        self.read_subtree(subtree)
    }

    /// The hashes of the events at `indices`, unless one is archived.
    fn hash_leaves(&self, indices: Range<u64>) -> Result<Option<Vec<Digest>>, Error> {
        if let Some(hashes) = self.hash_recent(&indices) {
            return Ok(Some(hashes));
        }
        let leaves = self.read_with_stubs(indices)?;
        Ok(leaves.iter().map(|leaf| (!leaf.is_stub()).then(|| leaf_hash(&leaf.bytes))).collect())
    }

    fn hash_recent(&self, indices: &Range<u64>) -> Option<Vec<Digest>> {
        Some(self.recent.events(indices)?.iter().map(|event| leaf_hash(event)).collect())
    }

    /// Hashes a small subtree's stored events. It needs none from before the archive's end if the edge there will do.
    fn read_subtree(&self, subtree: Subtree) -> Result<Digest, Error> {
        let mut leaves = self.read_with_stubs(subtree.leaves())?;
        let archived = if leaves.iter().any(Leaf::is_stub) { self.journal.archived()? } else { None };
        let mut tree = archived.and_then(|archived| archived.edge.within(subtree)).unwrap_or_default();
        let rest = self.noting(self.archive.fill(leaves.split_off(tree.size() as usize)))?;
        rest.iter().for_each(|leaf| tree.push(leaf_hash(&leaf.bytes)));
        Ok(tree.root())
    }

    fn read_with_stubs(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error> {
        self.noting(self.journal.read(indices.clone()).and_then(|leaves| {
            let mut found = leaves.iter().map(|leaf| leaf.index);
            match indices.into_iter().find(|&index| found.next() != Some(index)).or_else(|| found.next()) {
                Some(index) => Err(Error::Corrupt(format!("event {index} is missing, or out of its place"))),
                None => Ok(leaves),
            }
        }))
    }

    /// A round's events so far, with their leaves; none if there is no such round.
    pub(crate) fn round(&self, table: &TableId, round: u64) -> Result<Vec<(Leaf, Event)>, Error> {
        self.part_of_round(table, round, Part::Whole)
    }

    /// The same for a `part` of it.
    pub(super) fn part_of_round(
        &self,
        table: &TableId,
        round: u64,
        part: Part,
    ) -> Result<Vec<(Leaf, Event)>, Error> {
        let mut events = Vec::new();
        for leaf in self.checked(self.journal.entries_around(table, round, part))? {
            let event = leaf.event()?;
            events.extend((event.round == round).then_some((leaf, event)));
        }
        Ok(events)
    }

    /// As [`Journal::missed`].
    pub(super) fn missed(
        &self,
        table: &TableId,
        round: u64,
        sequence: u64,
    ) -> Result<Option<Vec<Leaf>>, Error> {
        self.journal.missed(table, round, sequence).transpose().map(|missed| self.checked(missed)).transpose()
    }

    fn checked(&self, read: Result<Vec<Leaf>, Error>) -> Result<Vec<Leaf>, Error> {
        self.noting(read.and_then(|leaves| self.archive.fill(leaves)).and_then(|leaves| {
            let unchecked: Vec<&Leaf> = leaves.iter().filter(|leaf| !leaf.is_checked).collect();
            unchecked
                .chunk_by(|a, b| a.index / TILE == b.index / TILE)
                .try_for_each(|tile| self.check_tile(tile))?;
            Ok(leaves)
        }))
    }

    /// Checks that the log, with `leaves` in their places in one tile, leads to the anchor.
    fn check_tile(&self, leaves: &[&Leaf]) -> Result<(), Error> {
        let (anchor, start, last) =
            (self.anchor()?, leaves[0].index / TILE * TILE, leaves[leaves.len() - 1].index);
        if last >= anchor.0 {
            return Err(Error::Corrupt(format!("event {last} has lost its checksum")));
        }
        let (end, mut tree) = (anchor.0.min(start + TILE), Tree(self).frontier(start)?);
        let tile = self.read_to_hash(start..end)?;
        tile.iter().for_each(|leaf| tree.push(leaf_hash(&leaf.bytes)));
        let are_in_tile = leaves.iter().all(|leaf| tile[(leaf.index - start) as usize] == **leaf);
        if are_in_tile && is_consistent((end, tree.root()), anchor, &Tree(self).consistency(end, anchor.0)?) {
            return Ok(());
        }
        Err(Error::Corrupt(format!("the events {start} to {} do not hash to the log's checkpoint", end - 1)))
    }

    /// Passes `read` on, and remembers any damage that it found.
    pub(super) fn noting<T>(&self, read: Result<T, Error>) -> Result<T, Error> {
        if let Err(damage @ Error::Corrupt(_)) = &read {
            self.damage.get_or_init(|| damage.clone());
        }
        read
    }
}

/// The Merkle tree as the store has it.
struct Tree<'a>(&'a CheckedLog);

impl Subtrees for Tree<'_> {
    type Error = Error;

    fn hash(&mut self, subtree: Subtree) -> Result<Digest, Error> {
        if subtree.level >= TILE_LEVEL
            && let Some(hash) = self.0.stored_subtree(subtree)?
        {
            return Ok(hash);
        }
        match subtree.halves().filter(|_| subtree.level > TILE_LEVEL) {
            Some([left, right]) => Ok(Frontier::from_iter([self.hash(left)?, self.hash(right)?]).root()),
            None => self.0.small_subtree(subtree),
        }
    }
}
