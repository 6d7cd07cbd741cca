//! The chi-square of counts in classes, as the standard works it out: no class is pooled.

use crate::finding::Measure;

/// The chi-square of items sorted into classes with these probabilities. The last class takes all beyond it.
pub(super) fn classify(items: impl Iterator<Item = usize>, probabilities: &[f64]) -> Measure {
    let mut counts = vec![0; probabilities.len()];
    items.for_each(|class| counts[class.min(probabilities.len() - 1)] += 1);
    chi_square(&counts, probabilities)
}

pub(super) fn chi_square(counts: &[u64], probabilities: &[f64]) -> Measure {
    let total = crate::fit::total(counts);
    let terms =
        counts.iter().zip(probabilities).map(|(&count, p)| (count as f64 - total * p).powi(2) / (total * p));
    Measure::chi_square(terms.sum(), counts.len() as u64 - 1)
}
