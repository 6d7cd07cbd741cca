//! Short stand-ins for rounds, for the tests that look for repeats.

/// Folds values into 64 well-mixed bits (with the finaliser of SplitMix64), to compare rounds by.
pub(super) fn fingerprint(start: u64, values: &[u16]) -> u64 {
    values.iter().fold(start, |state, &value| {
        let mut mixed = (state ^ u64::from(value)).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    })
}

/// The most information that a match of two fingerprints proves, since different rounds can share one.
pub(super) const FINGERPRINT_BITS: f64 = 63.0;
