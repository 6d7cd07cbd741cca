//! Tests 7 and 8: how often given 9-bit patterns occur.

use statrs::function::factorial::{binomial, factorial};

use super::bits::{Bits, leading, require};
use super::classes::classify;
use crate::finding::{Finding, Measure};

const WIDTH: usize = 9;

/// A finding for each of the 148 patterns that cannot overlap themselves.
///
/// Since they cannot, skipping past each match counts the same as looking at every place. So one count
/// of all the 9-bit windows of a block serves every pattern.
pub(super) fn non_overlapping(bits: &Bits) -> Vec<Finding> {
    const BLOCKS: usize = 8;
    /// With fewer matches to a block, their number is too far from normal.
    const LEAST_EXPECTED: usize = 20;
    let enough = require(bits, BLOCKS * ((LEAST_EXPECTED << WIDTH) + WIDTH - 1));
    let block = bits.len() / BLOCKS;
    let places = block.saturating_sub(WIDTH - 1);
    let counts: Vec<Vec<u64>> =
        (0..BLOCKS).map(|index| bits.window_counts(index * block, places, WIDTH)).collect();
    let chance = 0.5f64.powi(WIDTH as i32);
    let mean = places as f64 * chance;
    let variance = block as f64 * (chance - (2 * WIDTH - 1) as f64 * chance * chance);
    let finding = |pattern: usize| {
        let squares: f64 = counts.iter().map(|counts| (counts[pattern] as f64 - mean).powi(2)).sum();
        let measure = enough.map(|()| Measure::chi_square(squares / variance, BLOCKS as u64));
        Finding::new(format!("non_overlapping_template {pattern:0WIDTH$b}"), measure)
    };
    (0..1 << WIDTH).filter(|&pattern| !overlaps_itself(pattern)).map(finding).collect()
}

fn overlaps_itself(pattern: usize) -> bool {
    (1..WIDTH).any(|shared| pattern >> (WIDTH - shared) == pattern & ((1 << shared) - 1))
}

/// Runs of nine ones, overlaps and all.
pub(super) fn overlapping(bits: &Bits) -> Finding {
    const BLOCK: usize = 1032;
    let matches = |start: usize| -> usize {
        let all_ones = |at: usize| (0..WIDTH).fold(leading(64), |all, shift| all & bits.word(at + shift));
        (start..=start + BLOCK - WIDTH).step_by(64).map(|at| all_ones(at).count_ones() as usize).sum()
    };
    let measure = require(bits, 1_000_000)
        .map(|()| classify(bits.blocks(BLOCK).map(matches), &match_chances(bits.len())));
    Finding::new("overlapping_template", measure)
}

/// The chances of 0, 1, 2, 3, 4 and more matches in a block.
///
/// NIST's suite takes them from an approximation, and its published p-values depend on that. The error
/// would fail fair streams of tens of millions of bits, so past 2^20 the standard's exact table is used.
fn match_chances(stream_bits: usize) -> [f64; 6] {
    if stream_bits > 1 << 20 {
        return [0.364091, 0.185659, 0.139381, 0.100571, 0.0704323, 0.139865];
    }
    let mut chances = [(-1f64).exp(); 6];
    for matches in 1..5 {
        let ways: f64 =
            (1..=matches).map(|clumps| binomial(matches - 1, clumps - 1) / factorial(clumps)).sum();
        chances[matches as usize] *= ways * 0.5f64.powi(matches as i32);
    }
    chances[5] = 1.0 - chances[..5].iter().sum::<f64>();
    chances
}
