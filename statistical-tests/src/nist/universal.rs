//! Test 9, Maurer's: the distances between equal blocks, which are short in a stream that can be compressed.

use super::bits::{Bits, require};
use crate::finding::{Finding, Measure};

/// For each width of block: the mean and the variance of the logarithm of a distance.
const WIDTHS: [(usize, f64, f64); 11] = [
    (6, 5.2177052, 2.954),
    (7, 6.1962507, 3.125),
    (8, 7.1836656, 3.238),
    (9, 8.1764248, 3.311),
    (10, 9.1723243, 3.356),
    (11, 10.170032, 3.384),
    (12, 11.168765, 3.401),
    (13, 12.168070, 3.410),
    (14, 13.167693, 3.416),
    (15, 14.167488, 3.419),
    (16, 15.167379, 3.421),
];

/// The statistic is the mean logarithm of a distance.
pub(super) fn universal(bits: &Bits) -> Finding {
    // Ten blocks for each possible one fill the table, and a thousand are tested.
    let needed = |width: usize| (1010 * width) << width;
    let (width, mean, variance) =
        WIDTHS.into_iter().rfind(|&(width, ..)| bits.len() >= needed(width)).unwrap_or(WIDTHS[0]);
    let measure = || {
        let warm_up = 10 << width;
        let mut last_seen = vec![0; 1 << width];
        let mut sum = 0.0;
        for (number, start) in (1..).zip(bits.blocks(width)) {
            let earlier: usize = std::mem::replace(&mut last_seen[bits.number(start, width)], number);
            if number > warm_up {
                sum += ((number - earlier) as f64).log2();
            }
        }
        let (tested, width) = ((bits.len() / width - warm_up) as f64, width as f64);
        let dependence = 0.7 - 0.8 / width + (4.0 + 32.0 / width) * tested.powf(-3.0 / width) / 15.0;
        let z = (sum / tested - mean) / (dependence * (variance / tested).sqrt());
        Measure { statistic: sum / tested, ..Measure::normal(z) }
    };
    Finding::new("universal", require(bits, needed(width)).map(|()| measure()))
}
