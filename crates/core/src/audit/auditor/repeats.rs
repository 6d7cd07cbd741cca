//! Finds what occurs twice in a log, in memory that does not follow the log's length.
//!
//! Table ids, call ids and seeds must be unique for good. Their fingerprints are sorted in runs, which go to
//! a scratch file and are merged at the end.

use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
};

use sha2::{Digest as _, Sha256};

const RUN: usize = if cfg!(test) { 50 } else { 1 << 17 };
/// How many marks the merge holds at once, over all runs.
const MERGE_MEMORY: usize = RUN;
const FINGERPRINT: usize = 16;

/// What must never occur twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unique {
    Table,
    Call,
    Seed,
}

/// One occurrence: its kind, 120 bits of its hash, and its event's index, in an order that sorts as bytes.
pub(super) type Mark = [u8; FINGERPRINT + 8];

pub(super) struct Repeats<S> {
    scratch: S,
    marks: Vec<Mark>,
    /// How many marks the scratch file holds. Every run but the last is full.
    written: usize,
}

impl Unique {
    /// Marks that event `index` holds the value that is made of `parts`.
    pub(super) fn mark(self, parts: [&[u8]; 2], index: u64) -> Mark {
        let hash = Sha256::new().chain_update(parts[0]).chain_update("\n").chain_update(parts[1]).finalize();
        let mut mark = [self as u8; size_of::<Mark>()];
        mark[1..FINGERPRINT].copy_from_slice(&hash[1..FINGERPRINT]);
        mark[FINGERPRINT..].copy_from_slice(&index.to_be_bytes());
        mark
    }
}

impl<S: Read + Write + Seek> Repeats<S> {
    /// `scratch` starts empty.
    pub(super) fn new(scratch: S) -> Self {
        Self { scratch, marks: Vec::new(), written: 0 }
    }

    pub(super) fn add(&mut self, mark: Mark) -> io::Result<()> {
        self.marks.push(mark);
        if self.marks.len() == RUN { self.spill() } else { Ok(()) }
    }

    /// Tells `repeated` of each value that came again, with the indices of the two events.
    pub(super) fn finish(mut self, mut repeated: impl FnMut(Unique, u64, u64)) -> io::Result<()> {
        self.spill()?;
        drop(self.marks);
        let starts = (0..self.written).step_by(RUN);
        let mut runs: Vec<Run> = starts
            .map(|start| Run { unread: start..self.written.min(start + RUN), read: Vec::new() })
            .collect();
        let share = (MERGE_MEMORY / runs.len().max(1)).max(16);
        let mut heads = BinaryHeap::new();
        for (number, run) in runs.iter_mut().enumerate() {
            heads.extend(run.next(&mut self.scratch, share)?.map(|mark| Reverse((mark, number))));
        }
        let index = |mark: Mark| u64::from_be_bytes(*mark.last_chunk().expect("a mark ends with its index"));
        let mut last: Option<Mark> = None;
        while let Some(Reverse((mark, number))) = heads.pop() {
            if let Some(last) = last.replace(mark).filter(|last| last[..FINGERPRINT] == mark[..FINGERPRINT]) {
                repeated(
                    [Unique::Table, Unique::Call, Unique::Seed][usize::from(mark[0])],
                    index(last),
                    index(mark),
                );
            }
            heads.extend(runs[number].next(&mut self.scratch, share)?.map(|mark| Reverse((mark, number))));
        }
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        self.marks.sort_unstable();
        self.scratch.write_all(self.marks.as_flattened())?;
        self.written += self.marks.len();
        self.marks.clear();
        Ok(())
    }
}

/// A sorted run in the scratch file.
struct Run {
    unread: Range<usize>,
    /// The next marks, last first.
    read: Vec<Mark>,
}

impl Run {
    fn next(&mut self, scratch: &mut (impl Read + Seek), most: usize) -> io::Result<Option<Mark>> {
        if self.read.is_empty() && !self.unread.is_empty() {
            self.read.resize(most.min(self.unread.len()), Mark::default());
            scratch.seek(SeekFrom::Start(self.unread.start as u64 * size_of::<Mark>() as u64))?;
            scratch.read_exact(self.read.as_flattened_mut())?;
            self.unread.start += self.read.len();
            self.read.reverse();
        }
        Ok(self.read.pop())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_are_found_within_a_run_and_across_runs_but_not_across_kinds() {
        let mut repeats = Repeats::new(io::Cursor::new(Vec::new()));
        for index in 0..1_001_u64 {
            let (kind, value) = match index {
                11 => (Unique::Call, 10),
                500 => (Unique::Seed, 499),
                1_000 => (Unique::Call, 3),
                _ => (Unique::Call, index),
            };
            repeats.add(kind.mark([b"", &value.to_be_bytes()], index)).unwrap();
        }
        let mut found = Vec::new();
        repeats.finish(|kind, first, second| found.push((first, second, kind))).unwrap();
        found.sort_by_key(|&(first, ..)| first);
        assert_eq!(found, [(3, 1_000, Unique::Call), (10, 11, Unique::Call)]);
    }
}
