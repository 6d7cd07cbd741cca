//! Test 5: the ranks of 32 by 32 matrices over GF(2), which linear dependence among the bits lowers.

use super::bits::{Bits, require};
use super::classes::classify;
use crate::finding::Finding;

const SIDE: usize = 32;
const FEWEST_MATRICES: usize = 38;

pub(super) fn rank(bits: &Bits) -> Finding {
    let (full, one_short) = (chance_of(SIDE as i32), chance_of(SIDE as i32 - 1));
    let shortfalls = bits
        .blocks(SIDE * SIDE)
        .map(|start| SIDE - rank_of(std::array::from_fn(|row| bits.number(start + row * SIDE, SIDE) as u32)));
    let measure = require(bits, FEWEST_MATRICES * SIDE * SIDE)
        .map(|()| classify(shortfalls, &[full, one_short, 1.0 - full - one_short]));
    Finding::new("rank", measure)
}

fn chance_of(rank: i32) -> f64 {
    let side = SIDE as i32;
    let factors = (0..rank).map(|i| (1.0 - 2f64.powi(i - side)).powi(2) / (1.0 - 2f64.powi(i - rank)));
    2f64.powi(rank * (2 * side - rank) - side * side) * factors.product::<f64>()
}

/// Gaussian elimination, with each row's lowest bit as its pivot.
fn rank_of(mut rows: [u32; SIDE]) -> usize {
    for done in 0..SIDE {
        let row = rows[done];
        let pivot = row & row.wrapping_neg();
        rows[done + 1..].iter_mut().for_each(|later| *later ^= if *later & pivot == 0 { 0 } else { row });
    }
    rows.iter().filter(|&&row| row != 0).count()
}
