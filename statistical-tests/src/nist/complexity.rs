//! Test 10: the length of the shortest feedback shift register that makes each block of 500 bits.

use super::bits::{Bits, require};
use super::classes::classify;
use crate::finding::Finding;

const BLOCK: usize = 500;
const WORDS: usize = BLOCK.div_ceil(64);

/// The chances of a length of 247 or less, 248, .., 252, and 253 or more. The first is exactly 1/96; NIST's
/// suite has 0.01047, its published p-values depend on that, and the difference is too small to matter.
const CHANCES: [f64; 7] = [0.01047, 0.03125, 0.125, 0.5, 0.25, 0.0625, 0.020833];

pub(super) fn linear_complexity(bits: &Bits) -> Finding {
    let classes = bits.blocks(BLOCK).map(|start| {
        let mut block = [0; WORDS];
        block.iter_mut().zip(bits.pieces(start, BLOCK)).for_each(|(word, (piece, _))| *word = piece);
        shortest_register(block).saturating_sub(BLOCK / 2 - 3)
    });
    Finding::new("linear_complexity", require(bits, 1_000_000).map(|()| classify(classes, &CHANCES)))
}

/// Berlekamp-Massey, on words.
///
/// Only the length is wanted, so the registers themselves are never built. What is kept of one is its
/// errors: the bits where its prediction of the block is wrong, from the current bit on. Adding two
/// registers adds their errors, and a stretch without any is skipped in one step.
pub(super) fn shortest_register(block: [u64; WORDS]) -> usize {
    let mut errors = block;
    // The errors of the register last given up, from the bit where it failed. At first that is the empty
    // register, taken to have failed just before the block.
    let mut spare: [u64; WORDS] = std::array::from_fn(|word| {
        (block[word] >> 1) | (word.checked_sub(1).map_or(1, |before| block[before]) << 63)
    });
    let (mut length, mut at) = (0, 0);
    loop {
        let skip = errors[0].leading_zeros().min(63);
        at += skip as usize;
        if at >= BLOCK {
            return length;
        }
        errors = std::array::from_fn(|word| {
            (errors[word] << skip) | errors.get(word + 1).map_or(0, |next| next >> 1 >> (63 - skip))
        });
        if errors[0].leading_zeros() == 0 {
            let mended = std::array::from_fn(|word| errors[word] ^ spare[word]);
            if 2 * length <= at {
                (length, spare) = (at + 1 - length, errors);
            }
            errors = mended;
        }
    }
}
