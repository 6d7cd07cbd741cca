//! Tests 1 to 4: the share of ones, overall and by block, and the number and length of runs.

use super::bits::{Bits, leading, require};
use super::classes::classify;
use crate::finding::{Finding, Measure};

pub(super) fn frequency(bits: &Bits) -> Finding {
    let measure = || {
        let n = bits.len() as f64;
        Measure::normal((2.0 * bits.ones(0, bits.len()) as f64 - n) / n.sqrt())
    };
    Finding::new("frequency", require(bits, 100).map(|()| measure())).essential()
}

pub(super) fn block_frequency(bits: &Bits) -> Finding {
    const BLOCK: usize = 128;
    let measure = || {
        let excess = |start| 2.0 * bits.ones(start, BLOCK) as f64 - BLOCK as f64;
        let sum: f64 = bits.blocks(BLOCK).map(|start| excess(start).powi(2)).sum();
        Measure::chi_square(sum / BLOCK as f64, bits.blocks(BLOCK).len() as u64)
    };
    Finding::new("block_frequency", require(bits, BLOCK).map(|()| measure()))
}

/// The statistic is the number of runs.
pub(super) fn runs(bits: &Bits) -> Finding {
    let measure = || {
        let n = bits.len() as f64;
        let share = bits.ones(0, bits.len()) as f64 / n;
        let changes = bits.pieces(0, bits.len() - 1).zip(bits.pieces(1, bits.len() - 1));
        let runs =
            1.0 + changes.map(|((these, _), (next, _))| f64::from((these ^ next).count_ones())).sum::<f64>();
        // The standard gives up on a stream whose share of ones is four deviations out, and scores it 0.
        if (share - 0.5).abs() > 2.0 / n.sqrt() {
            return Measure::new(runs, 0.0);
        }
        let spread = 2.0 * share * (1.0 - share);
        Measure { statistic: runs, ..Measure::normal((runs - n * spread) / (n.sqrt() * spread)) }
    };
    Finding::new("runs", require(bits, 100).map(|()| measure()))
}

pub(super) fn longest_run(bits: &Bits) -> Finding {
    // The block's size, the run that the first class goes up to, and the classes' probabilities.
    let (block, shortest, probabilities): (usize, usize, &[f64]) = match bits.len() {
        ..6272 => (8, 1, &[0.21484375, 0.3671875, 0.23046875, 0.1875]),
        6272..750_000 => {
            (128, 4, &[0.1174035788, 0.242955959, 0.249363483, 0.17517706, 0.102701071, 0.112398847])
        }
        _ => (10_000, 10, &[0.0882, 0.2092, 0.2483, 0.1933, 0.1208, 0.0675, 0.0727]),
    };
    let classes = bits.blocks(block).map(|start| longest_ones(bits, start, block).saturating_sub(shortest));
    Finding::new("longest_run_of_ones", require(bits, 128).map(|()| classify(classes, probabilities)))
}

fn longest_ones(bits: &Bits, start: usize, len: usize) -> usize {
    let (mut longest, mut carried) = (0, 0);
    for (piece, width) in bits.pieces(start, len) {
        longest = longest.max(carried + piece.leading_ones() as usize);
        if piece == leading(width) {
            carried += width;
            continue;
        }
        carried = piece.trailing_ones() as usize;
        // Each pass wears one bit off every run.
        let passes = std::iter::successors(Some(piece), |left| Some(left & (left << 1)));
        longest = longest.max(passes.take_while(|&left| left != 0).count());
    }
    longest
}
