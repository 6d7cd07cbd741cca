//! Maps a key's ChaCha20 words onto outcomes without bias.
//!
//! 2^32 is not a multiple of 37, so a bare remainder would favour pockets 0 to 6. Words past the last
//! whole multiple are skipped, which leaves every value exactly as likely as every other. No float
//! and no library's mapping is used, since players replay these three operations.

use std::{fmt, hint::black_box};

use rand_chacha::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

use super::Key;

/// The ChaCha20 keystream of one key (zero nonce, counter from 0), as little-endian 32-bit words.
pub struct Stream(ChaCha20Rng);

impl Stream {
    pub(super) fn new(key: &Key) -> Self {
        Self(ChaCha20Rng::from_seed(*key.expose()))
    }

    /// The next word.
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A uniform value in `0..bound`. It takes a word even when `bound` is 1.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let word = self.word();
            let value = word % bound;
            // `word - value` starts this word's run of `bound` words, which counts only if it is whole.
            if word - value <= bound.wrapping_neg() {
                return value;
            }
        }
    }

    /// An index, each as likely as its weight.
    ///
    /// # Panics
    /// If the weights add up to 0 or to more than `u32::MAX`.
    #[inline]
    pub fn pick<W: Copy + Into<u32>>(&mut self, weights: &[W]) -> usize {
        let mut rest = self.below(weights.iter().map(|&weight| weight.into()).sum());
        let mut index = 0;
        while let Some(beyond) = rest.checked_sub(weights[index].into()) {
            (rest, index) = (beyond, index + 1);
        }
        index
    }

    /// Draws one item from an urn that holds `urn[i]` items of kind `i`, and removes it.
    ///
    /// # Panics
    /// If the urn is empty.
    #[inline]
    pub fn take(&mut self, urn: &mut [u8]) -> usize {
        let kind = self.pick(urn);
        urn[kind] -= 1;
        kind
    }

    /// How many words have been taken.
    pub(crate) fn position(&self) -> u128 {
        self.0.get_word_pos()
    }

    /// Goes on from where an earlier stream of the same key stood.
    pub(crate) fn seek(&mut self, position: u128) {
        self.0.set_word_pos(position);
    }
}

impl Drop for Stream {
    /// The cipher does not wipe itself, so its key and buffered words are overwritten here.
    fn drop(&mut self) {
        self.0 = ChaCha20Rng::from_seed([0; 32]);
        black_box(&self.0);
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stream(..)")
    }
}
