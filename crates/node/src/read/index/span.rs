//! The parts of the log that the index describes.

use std::ops::Range;

/// A span has two to this power parts, and the smallest have this many events. Both are part of the stored format. Tests use
/// a small tree, so that a short log has every level.
const PART_BITS: u32 = if cfg!(test) { 2 } else { 4 };
const SMALLEST: u64 = if cfg!(test) { 2 } else { 256 };
const PARTS: u64 = 1 << PART_BITS;
/// Above this level a span has only its times, so that no commit has a large part of the index to write.
pub(super) const TOP: u32 = 3;

/// The `place`th run of events of its length. Those of level 0 have no rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) level: u32,
    pub(super) place: u64,
}

impl Span {
    /// The smallest that holds the first `size` events.
    pub(super) fn covering(size: u64) -> Self {
        let mut span = Self { level: 0, place: 0 };
        while span.events().end < size {
            span.level += 1;
        }
        span
    }

    pub(super) const fn events(self) -> Range<u64> {
        let length = SMALLEST << (PART_BITS * self.level);
        self.place * length..(self.place + 1) * length
    }

    /// Its parts in order, each with its bit in a set of them.
    pub(super) fn parts(self) -> impl DoubleEndedIterator<Item = (u16, Self)> {
        (0..PARTS).map(move |at| (1 << at, Self { level: self.level - 1, place: self.place * PARTS + at }))
    }

    /// The span whose last part it is, if it is one.
    pub(super) fn completes(self) -> Option<Self> {
        (self.place % PARTS == PARTS - 1).then_some(Self { level: self.level + 1, place: self.place / PARTS })
    }

    /// Over how many rows its marks are spread, so that a row has about as many at every level.
    pub(super) fn shards(self) -> u64 {
        PARTS.pow(self.level - 1)
    }

    /// The row that has the marks of `hash`.
    pub(super) fn shard_of(self, hash: u64) -> u64 {
        hash.checked_shr(u64::BITS - PART_BITS * (self.level - 1)).unwrap_or(0)
    }
}
