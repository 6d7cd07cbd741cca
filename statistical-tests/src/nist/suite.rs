//! Runs the fifteen tests on one stream.

use rayon::prelude::*;

use super::bits::Bits;
use super::{complexity, counts, rank, spectrum, templates, universal, walks, windows};
use crate::finding::Finding;

/// The fifteen tests. It keeps the Fourier transform's tables and buffers from one stream to the next.
#[derive(Default)]
pub struct Suite {
    spectrum: spectrum::Spectrum,
}

impl Suite {
    /// Runs the tests on one stream, in parallel, and lists the findings in the standard's order.
    pub fn run(&self, bits: &Bits) -> Vec<Finding> {
        let tests: [&(dyn Fn() -> Vec<Finding> + Sync); 14] = [
            &|| vec![counts::frequency(bits)],
            &|| vec![counts::block_frequency(bits)],
            &|| vec![counts::runs(bits)],
            &|| vec![counts::longest_run(bits)],
            &|| vec![rank::rank(bits)],
            &|| vec![self.spectrum.test(bits)],
            &|| templates::non_overlapping(bits),
            &|| vec![templates::overlapping(bits)],
            &|| vec![universal::universal(bits)],
            &|| vec![complexity::linear_complexity(bits)],
            &|| windows::serial_and_entropy(bits),
            &|| walks::cumulative_sums(bits),
            &|| walks::excursions(bits),
            &|| walks::excursions_variant(bits),
        ];
        tests.par_iter().flat_map_iter(|test| test()).collect()
    }
}
