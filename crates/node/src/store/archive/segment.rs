//! A segment is an export of a range, [packed](Packed), as one gzip member after another. Most members are blocks, so
//! that a read takes only what it needs.

use std::io::{self, BufReader, Write};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};

use super::Block;
use crate::{audit::Packed, fair::Digest};

const EVENTS_IN_BLOCK: u64 = 1024;

/// Makes a segment from the lines of an export.
pub(crate) struct Packer {
    from: u64,
    /// The index of the next event.
    next: u64,
    /// The records that are not compressed yet, and how many events they have.
    records: Vec<u8>,
    events: u64,
    bytes: Vec<u8>,
    blocks: Vec<Block>,
}

pub(crate) struct Segment {
    /// It names its range and its hash, so that no other log's segment can take its place.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) blocks: Vec<Block>,
}

impl Packer {
    /// For the export whose first event has the index `from`.
    pub(crate) fn new(from: u64) -> Self {
        Self { from, next: from, records: Vec::new(), events: 0, bytes: Vec::new(), blocks: Vec::new() }
    }

    pub(crate) fn add(&mut self, lines: &str) {
        for record in lines.split_inclusive('\n').map(Packed::of) {
            if let Packed::Event(_) = record {
                // The header and the rounds that were open before the range are in no block.
                if self.next == self.from || self.events == EVENTS_IN_BLOCK {
                    self.compress();
                }
                (self.next, self.events) = (self.next + 1, self.events + 1);
            }
            record.write(&mut self.records);
        }
    }

    pub(crate) fn finish(mut self) -> Segment {
        self.compress();
        let name = format!(
            "{:015}-{:015}-{}.segment",
            self.from,
            self.next,
            &Digest::of(&self.bytes).to_string()[..16]
        );
        self.blocks.iter_mut().for_each(|block| block.segment.clone_from(&name));
        Segment { name, bytes: self.bytes, blocks: self.blocks }
    }

    fn compress(&mut self) {
        let start = self.bytes.len();
        let mut member = GzEncoder::new(&mut self.bytes, Compression::default());
        member.write_all(&self.records).and_then(|()| member.finish()).expect("a vector grows as needed");
        self.records.clear();
        let events = self.next - std::mem::take(&mut self.events)..self.next;
        if !events.is_empty() {
            let (bytes, sha256) =
                (start as u64..self.bytes.len() as u64, Digest::of(&self.bytes[start..]).0.into());
            self.blocks.push(Block { events, segment: String::new(), bytes, sha256 });
        }
    }
}

impl Block {
    /// Its events, given its `bytes` as the archive has them.
    pub(crate) fn open(&self, bytes: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        let altered = || io::Error::other("it is not what was archived");
        if Digest::of(bytes).0.as_slice() != self.sha256 {
            return Err(altered());
        }
        let (mut records, mut leaves) = (BufReader::new(GzDecoder::new(bytes)), Vec::new());
        while let Some(record) = Packed::read(&mut records)? {
            if let Packed::Event(leaf) = record {
                leaves.push(leaf);
            }
        }
        if leaves.len() as u64 == self.events.end - self.events.start { Ok(leaves) } else { Err(altered()) }
    }
}
