//! Tests 11 and 12, serial and approximate entropy: whether all patterns of a length are equally common.
//!
//! Both read the stream as a ring. There the counts of shorter windows are sums of those of longer ones,
//! so one pass over the 16-bit windows serves both tests.

use std::f64::consts::LN_2;

use super::bits::{Bits, require};
use crate::finding::{Finding, Measure};

const SERIAL: usize = 16;
const ENTROPY: usize = 10;

pub(super) fn serial_and_entropy(bits: &Bits) -> Vec<Finding> {
    let counts = ring_counts(bits);
    let n = bits.len() as f64;
    let unevenness = |width: usize| {
        let expected = n / (1 << width) as f64;
        narrowed(&counts, width).map(|count| (count - expected).powi(2) / expected).sum::<f64>()
    };
    let entropy = |width: usize| {
        -narrowed(&counts, width)
            .filter(|&count| count > 0.0)
            .map(|count| count / n * (count / n).ln())
            .sum::<f64>()
    };
    // The standard asks that a window be under log2(n) - 2 bits for one test, and log2(n) - 5 for the other.
    let serial = require(bits, 1 << (SERIAL + 3)).map(|()| [0, 1, 2].map(|less| unevenness(SERIAL - less)));
    let first = serial.map(|[a, b, _]| Measure::chi_square(a - b, 1 << (SERIAL - 1)));
    let second = serial.map(|[a, b, c]| Measure::chi_square(a - 2.0 * b + c, 1 << (SERIAL - 2)));
    let approximate = require(bits, 1 << (ENTROPY + 6)).map(|()| {
        Measure::chi_square(2.0 * n * (LN_2 - (entropy(ENTROPY + 1) - entropy(ENTROPY))), 1 << ENTROPY)
    });
    vec![
        Finding::new("serial 1", first),
        Finding::new("serial 2", second),
        Finding::new("approximate_entropy", approximate),
    ]
}

fn ring_counts(bits: &Bits) -> Vec<u64> {
    let Some(straight) = bits.len().checked_sub(SERIAL - 1) else { return Vec::new() };
    let mut counts = bits.window_counts(0, straight, SERIAL);
    let seam = (bits.number(straight, SERIAL - 1) << (SERIAL - 1)) | bits.number(0, SERIAL - 1);
    (0..SERIAL - 1).for_each(|shift| counts[(seam >> shift) % (1 << SERIAL)] += 1);
    counts
}

/// The counts of windows of `width` bits, from those of the widest.
fn narrowed(counts: &[u64], width: usize) -> impl Iterator<Item = f64> {
    counts.chunks_exact(1 << (SERIAL - width)).map(|group| group.iter().sum::<u64>() as f64)
}
