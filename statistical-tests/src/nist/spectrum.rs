//! Test 6: peaks of the discrete Fourier transform, which a period in the bits raises.

use std::sync::{Arc, Mutex, PoisonError};

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use super::bits::{Bits, require};
use crate::finding::{Finding, Measure};

/// Transforms that are not in use. Making one takes longer than running it.
#[derive(Default)]
pub(super) struct Spectrum(Mutex<Vec<Transform>>);

struct Transform {
    plan: Arc<dyn RealToComplex<f64>>,
    signal: Vec<f64>,
    peaks: Vec<Complex<f64>>,
    scratch: Vec<Complex<f64>>,
}

impl Spectrum {
    pub(super) fn test(&self, bits: &Bits) -> Finding {
        Finding::new("dft", require(bits, 1000).map(|()| self.measure(bits)))
    }

    fn measure(&self, bits: &Bits) -> Measure {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = idle().pop().filter(|transform| transform.signal.len() == bits.len());
        let mut transform = reused.unwrap_or_else(|| Transform::new(bits.len()));
        let low = transform.low_peaks(bits) as f64;
        idle().push(transform);
        let n = bits.len() as f64;
        Measure::normal((low - 0.95 * n / 2.0) / (n * 0.95 * 0.05 / 4.0).sqrt())
    }
}

impl Transform {
    fn new(len: usize) -> Self {
        let plan = RealFftPlanner::new().plan_fft_forward(len);
        Self {
            signal: plan.make_input_vec(),
            peaks: plan.make_output_vec(),
            scratch: plan.make_scratch_vec(),
            plan,
        }
    }

    /// How many peaks stay under the height that 95% should.
    fn low_peaks(&mut self, bits: &Bits) -> usize {
        for (samples, (piece, _)) in self.signal.chunks_mut(64).zip(bits.pieces(0, bits.len())) {
            for (shift, sample) in samples.iter_mut().enumerate() {
                *sample = [-1.0, 1.0][(piece << shift >> 63) as usize];
            }
        }
        self.plan
            .process_with_scratch(&mut self.signal, &mut self.peaks, &mut self.scratch)
            .expect("the plan made its own buffers");
        let squared_height = 20f64.ln() * bits.len() as f64;
        self.peaks[..bits.len() / 2].iter().filter(|peak| peak.norm_sqr() < squared_height).count()
    }
}
