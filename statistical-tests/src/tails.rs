//! Tail probabilities that keep their precision far out, where verdicts are decided.
//!
//! Each tail is computed directly. One minus the other tail would be zero from about 1e-16 on.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc;
use statrs::function::factorial::ln_binomial;
use statrs::function::gamma::{gamma_lr, gamma_ur};

/// The chance that a chi-square variable exceeds `x`.
pub(crate) fn chi_square_above(x: f64, df: u64) -> f64 {
    if x > 0.0 { gamma_ur(df as f64 / 2.0, x.min(f64::MAX) / 2.0) } else { 1.0 }
}

/// The chance that a chi-square variable is under `x`.
pub(crate) fn chi_square_below(x: f64, df: u64) -> f64 {
    if x > 0.0 { gamma_lr(df as f64 / 2.0, x.min(f64::MAX) / 2.0) } else { 0.0 }
}

/// The chance that a standard normal variable is under `z`.
pub(crate) fn normal_below(z: f64) -> f64 {
    erfc(-z / SQRT_2) / 2.0
}

/// The chance that a standard normal variable is further from zero than `z`.
pub(crate) fn normal_two_sided(z: f64) -> f64 {
    erfc(z.abs() / SQRT_2)
}

/// The chance that a Poisson variable is `count` or more.
pub(crate) fn poisson_at_least(count: u64, mean: f64) -> f64 {
    if count == 0 { 1.0 } else { chi_square_below(2.0 * mean, 2 * count) }
}

/// The chance that a Poisson variable is `count` or less.
pub(crate) fn poisson_at_most(count: u64, mean: f64) -> f64 {
    chi_square_above(2.0 * mean, 2 * (count + 1))
}

/// The chance of `successes` or more in `trials`, each of which succeeds with a `chance` in `(0, 1)`.
///
/// The terms are summed, because the incomplete beta function of `statrs` stops short of converging
/// for millions of trials.
pub fn binomial_at_least(successes: u64, trials: u64, chance: f64) -> f64 {
    if successes == 0 || successes > trials {
        return f64::from(successes == 0);
    }
    if (successes as f64) < trials as f64 * chance {
        return 1.0 - binomial_at_least(trials - successes + 1, trials, 1.0 - chance);
    }
    let failures = (trials - successes) as f64;
    let mut term =
        (ln_binomial(trials, successes) + successes as f64 * chance.ln() + failures * (-chance).ln_1p())
            .exp();
    let mut sum = 0.0;
    for count in successes..=trials {
        sum += term;
        term *= (trials - count) as f64 / (count + 1) as f64 * chance / (1.0 - chance);
        if term <= sum * f64::EPSILON {
            break;
        }
    }
    sum.min(1.0)
}

/// Kolmogorov-Smirnov's p-value for `p_values` being spread evenly over `[0, 1]`. It is sound from about ten.
pub fn uniformity_p(p_values: &[f64]) -> f64 {
    kolmogorov_smirnov(p_values).1
}

/// Gives the statistic and its p-value. The statistic is the largest distance between their distribution and the even one. Its p-value is
/// Kolmogorov's limit, with Stephens's adjustment for the size of the sample.
pub(crate) fn kolmogorov_smirnov(p_values: &[f64]) -> (f64, f64) {
    let mut sorted = p_values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let n = sorted.len().max(1) as f64;
    let distance = (0u32..)
        .zip(sorted)
        .map(|(rank, p)| (p - f64::from(rank) / n).max(f64::from(rank + 1) / n - p))
        .fold(0.0, f64::max);
    let scaled = distance * (n.sqrt() + 0.12 + 0.11 / n.sqrt());
    // The series converges slowly near zero, where its sum is 1 to twelve places.
    if scaled < 0.2 {
        return (distance, 1.0);
    }
    let series = (1..=32).map(|k| (-1f64).powi(k - 1) * (-2.0 * (f64::from(k) * scaled).powi(2)).exp());
    (distance, (2.0 * series.sum::<f64>()).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: f64, expected: f64, tolerance: f64) {
        assert!((found / expected - 1.0).abs() < tolerance, "{found} is not {expected}");
    }

    #[test]
    fn chi_square_tails_match_the_closed_form_for_two_degrees_of_freedom() {
        assert_close(chi_square_above(600.0, 2), (-300f64).exp(), 1e-10);
        assert_close(chi_square_below(2e-9, 2), 1e-9, 1e-8);
        assert_eq!((chi_square_above(0.0, 2), chi_square_above(f64::INFINITY, 2)), (1.0, 0.0));
    }

    #[test]
    fn binomial_tails_match_counting() {
        for (successes, ways) in [(0, 1024.0), (1, 1023.0), (5, 638.0), (8, 56.0), (10, 1.0)] {
            assert_close(binomial_at_least(successes, 10, 0.5), ways / 1024.0, 1e-12);
        }
        assert_eq!(binomial_at_least(11, 10, 0.5), 0.0);
    }

    #[test]
    fn a_binomial_tail_is_right_for_ten_billion_trials() {
        // Three standard deviations above the mean.
        assert_close(binomial_at_least(5_000_150_000, 10_000_000_000, 0.5), 0.001_349_9, 1e-3);
    }

    #[test]
    fn poisson_tails_match_the_first_terms() {
        assert_close(poisson_at_least(2, 1.0), 1.0 - 2.0 / 1f64.exp(), 1e-12);
        assert_close(poisson_at_most(1, 3.0), 4.0 / 3f64.exp(), 1e-12);
        assert_close(poisson_at_least(1, 1e-30), 1e-30, 1e-9);
    }

    #[test]
    fn kolmogorov_smirnov_matches_the_tabled_critical_values_for_twenty() {
        for (distance, level) in [(0.294, 0.05), (0.352, 0.01)] {
            let sample: Vec<f64> = (0..20).map(|rank| (f64::from(rank) / 20.0).max(distance)).collect();
            let (statistic, found) = kolmogorov_smirnov(&sample);
            assert_close(statistic, distance, 1e-12);
            assert_close(found, level, 0.05);
        }
    }
}
