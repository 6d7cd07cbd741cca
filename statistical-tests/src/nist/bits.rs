//! A stream of bits packed into words, so that tests can take 64 at a time.

use crate::finding::Shortfall;

/// A sequence of bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    /// Most significant bit first. Everything past the end is zero, for at least one whole word.
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// The bits of `bytes`, most significant first.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let word = |chunk: &[u8]| {
            let mut padded = [0; 8];
            padded[..chunk.len()].copy_from_slice(chunk);
            u64::from_be_bytes(padded)
        };
        Self { words: bytes.chunks(8).map(word).chain([0, 0]).collect(), len: bytes.len() * 8 }
    }

    /// Up to `len` bits from `start`: fewer if the stream ends first.
    pub fn slice(&self, start: usize, len: usize) -> Self {
        let len = len.min(self.len.saturating_sub(start));
        let words = self.pieces(start, len).map(|(piece, _)| piece);
        Self { words: words.chain([0, 0]).collect(), len }
    }

    /// How many bits there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The 64 bits from `start`, the first as the most significant.
    #[inline]
    pub(super) fn word(&self, start: usize) -> u64 {
        let (index, offset) = (start / 64, start % 64);
        (self.words[index] << offset) | (self.words[index + 1] >> 1 >> (63 - offset))
    }

    /// The `width` bits from `start`, as a number.
    #[inline]
    pub(super) fn number(&self, start: usize, width: usize) -> usize {
        (self.word(start) >> (64 - width)) as usize
    }

    /// A stretch as words, each with how many of its leading bits belong to it. The other bits are zero.
    pub(super) fn pieces(&self, start: usize, len: usize) -> impl Iterator<Item = (u64, usize)> {
        (0..len).step_by(64).map(move |offset| {
            let width = (len - offset).min(64);
            (self.word(start + offset) & leading(width), width)
        })
    }

    /// How many ones a stretch holds.
    pub(super) fn ones(&self, start: usize, len: usize) -> usize {
        self.pieces(start, len).map(|(piece, _)| piece.count_ones() as usize).sum()
    }

    /// Where each whole block of `size` bits starts.
    pub(super) fn blocks(&self, size: usize) -> impl ExactSizeIterator<Item = usize> {
        (0..self.len / size).map(move |block| block * size)
    }

    /// How often each `width`-bit number starts at one of `count` successive places. `width` is at most 32.
    pub(super) fn window_counts(&self, start: usize, count: usize, width: usize) -> Vec<u64> {
        let mut counts = vec![0; 1 << width];
        for offset in (0..count).step_by(32) {
            let word = self.word(start + offset);
            for shift in 0..(count - offset).min(32) {
                counts[(word << shift >> (64 - width)) as usize] += 1;
            }
        }
        counts
    }
}

/// A word whose first `width` bits are set, for a width of 1 to 64.
pub(super) fn leading(width: usize) -> u64 {
    u64::MAX << (64 - width)
}

/// Passes if the stream has `needed` bits.
pub(super) fn require(bits: &Bits, needed: usize) -> Result<(), Shortfall> {
    if bits.len() < needed {
        Err(Shortfall::TooLittle { needed: needed as u64, unit: "bits" })
    } else {
        Ok(())
    }
}
