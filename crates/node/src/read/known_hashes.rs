//! The hashes of the tree that were needed lately. None ever changes.
//!
//! The proofs of a crowd's players climb through the same few tiles and the same large subtrees. Each would otherwise read and
//! hash a thousand events, and ask the store for more subtrees the larger the crowd is.

use std::{ops::Range, sync::Arc};

use hashlink::LruCache;
use parking_lot::Mutex;

use crate::{
    fair::Digest,
    log::{Frontier, Subtree},
    store::Error,
};

/// The level of the smallest subtrees that a store keeps, and how many events those have.
pub(crate) const TILE_LEVEL: u32 = 8;
pub(super) const TILE: u64 = 1 << TILE_LEVEL;
/// Those of half a million events, which take 16 MB.
const MOST_TILES: usize = 2048;

/// The hashes of a tile's leaves, as far as they were needed. None if part of it is archived.
type Tile = Option<Arc<[Digest]>>;

pub(super) struct KnownHashes {
    large: Mutex<LruCache<Subtree, Digest>>,
    /// By the index of their first event.
    tiles: Mutex<LruCache<u64, Tile>>,
}

impl KnownHashes {
    pub(super) fn new() -> Self {
        Self { large: LruCache::new(4 * MOST_TILES).into(), tiles: LruCache::new(MOST_TILES).into() }
    }

    /// The hash of a `subtree` of a tile or more, if it has been `stored`.
    pub(super) fn large(
        &self,
        subtree: Subtree,
        stored: impl FnOnce() -> Result<Option<Digest>, Error>,
    ) -> Result<Option<Digest>, Error> {
        if let Some(&hash) = self.large.lock().get(&subtree) {
            return Ok(Some(hash));
        }
        let Some(hash) = stored()? else { return Ok(None) };
        self.large.lock().insert(subtree, hash);
        Ok(Some(hash))
    }

    /// The hash of a `subtree` within one tile. None if `hash_leaves` meets an archived event.
    ///
    /// Nothing after the subtree is read, so that a log can be exported up to an event that is damaged.
    pub(super) fn small(
        &self,
        subtree: Subtree,
        hash_leaves: impl FnOnce(Range<u64>) -> Result<Option<Vec<Digest>>, Error>,
    ) -> Result<Option<Digest>, Error> {
        let (leaves, first) = (subtree.leaves(), subtree.leaves().start / TILE * TILE);
        let places = (leaves.start - first) as usize..(leaves.end - first) as usize;
        let mut tile = self.tiles.lock().get(&first).cloned().unwrap_or_else(|| Some(Arc::default()));
        if let Some(known) = tile.as_ref().filter(|known| known.len() < places.end) {
            let rest = hash_leaves(first + known.len() as u64..leaves.end)?;
            tile = rest.map(|rest| known.iter().copied().chain(rest).collect());
            self.tiles.lock().insert(first, tile.clone());
        }
        Ok(tile.map(|tile| Frontier::from_iter(tile[places].iter().copied()).root()))
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    fn leaf(index: u64) -> Digest {
        Digest::of(index.to_string())
    }

    /// As RFC 9162 has it.
    fn node(left: Digest, right: Digest) -> Digest {
        Digest::of([&[1][..], &left.0, &right.0].concat())
    }

    #[test]
    fn each_event_is_read_once_and_none_after_the_subtree() {
        let (known, reads) = (KnownHashes::new(), RefCell::new(Vec::new()));
        // The events before 600 are archived.
        let hash = |level, index| {
            let hash_leaves = |indices: Range<u64>| {
                reads.borrow_mut().push(indices.clone());
                Ok((indices.start >= 600).then(|| indices.map(leaf).collect()))
            };
            known.small(Subtree { level, index }, hash_leaves).unwrap()
        };
        assert_eq!(hash(0, 769), Some(leaf(769)));
        assert_eq!(hash(1, 384), Some(node(leaf(768), leaf(769))));
        assert_eq!(hash(2, 192), Some(node(node(leaf(768), leaf(769)), node(leaf(770), leaf(771)))));
        assert_eq!([hash(0, 1023), hash(0, 900)], [Some(leaf(1023)), Some(leaf(900))]);
        assert_eq!([hash(0, 700), hash(0, 701)], [None, None]);
        assert_eq!(reads.take(), [768..770, 770..772, 772..1024, 512..701]);
    }

    #[test]
    fn a_large_subtree_is_asked_for_until_the_store_has_it() {
        let (known, subtree) = (KnownHashes::new(), Subtree { level: 9, index: 1 });
        assert_eq!(known.large(subtree, || Ok(None)), Ok(None));
        assert_eq!(known.large(subtree, || Ok(Some(leaf(1)))), Ok(Some(leaf(1))));
        assert_eq!(known.large(subtree, || Err(Error::Conflict)), Ok(Some(leaf(1))));
        assert_eq!(known.large(Subtree { index: 2, ..subtree }, || Ok(None)), Ok(None));
    }
}
