//! One verdict over many tests, wrong about a fair source no more often than the confidence says.
//!
//! Two hundred tests at 1% each would fail nearly every fair source. So the allowed error is divided
//! equally among all the ways to fail (Bonferroni's correction), which holds however the tests depend
//! on one another and in whatever order they ran.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::finding::{Finding, Measure, Shortfall};

/// The share of fair sources that must pass. It is 99% by default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Confidence(f64);

/// A confidence that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("expected a confidence of at least 50% and under 100%, such as 99, 99.9% or 0.95")]
#[non_exhaustive]
pub struct ConfidenceError;

/// What the data say. There will be no fourth answer, so a match on it needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing speaks against a fair source.
    Pass,
    /// A fair source would hardly have given these data.
    Fail,
    /// The data are too few, or of the wrong form, to say.
    Insufficient,
}

/// The verdict on a set of findings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Any failure fails. Otherwise it passes if every essential test could run.
    pub verdict: Verdict,
    /// The confidence of that verdict.
    pub confidence: Confidence,
    /// A test fails if its `p` or its `p_too_good` is under this.
    pub threshold: f64,
    /// Every test, in the order given.
    pub tests: Vec<Judged>,
}

/// A finding with its verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// The test's name.
    pub name: String,
    /// The test statistic. This and the figures after it are absent if the test did not run.
    pub statistic: Option<f64>,
    /// Its degrees of freedom, if it is a chi-square.
    pub df: Option<u64>,
    /// The chance that a fair source strays at least this far.
    pub p: Option<f64>,
    /// The chance that a fair source fits at least this well, for the tests that ask.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p_too_good: Option<f64>,
    /// The verdict at the report's threshold.
    pub verdict: Verdict,
    /// How much data the test needs, if it had too little. The note gives the unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed: Option<u64>,
    /// Why there is no verdict, or what to follow up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Report {
    /// Weighs the findings together.
    pub fn judge(findings: Vec<Finding>, confidence: Confidence) -> Self {
        let ways_to_fail: usize =
            findings.iter().filter_map(Finding::evidence).map(|measure| tails(measure).count()).sum();
        let threshold = confidence.false_alarm_rate() / ways_to_fail.max(1) as f64;
        let supported = ways_to_fail > 0
            && findings.iter().all(|finding| !finding.essential || finding.evidence().is_some());
        let tests: Vec<Judged> =
            findings.into_iter().map(|finding| Judged::new(finding, threshold)).collect();
        let verdict = if tests.iter().any(|test| test.verdict == Verdict::Fail) {
            Verdict::Fail
        } else if supported {
            Verdict::Pass
        } else {
            Verdict::Insufficient
        };
        Self { verdict, confidence, threshold, tests }
    }

    /// The tests that got this verdict.
    pub fn with_verdict(&self, verdict: Verdict) -> impl Iterator<Item = &Judged> {
        self.tests.iter().filter(move |test| test.verdict == verdict)
    }
}

fn tails(measure: Measure) -> impl Iterator<Item = f64> {
    [Some(measure.p), measure.p_too_good].into_iter().flatten()
}

impl Judged {
    fn new(finding: Finding, threshold: f64) -> Self {
        let verdict = match finding.evidence() {
            None => Verdict::Insufficient,
            Some(measure) if tails(measure).all(|p| p >= threshold) => Verdict::Pass,
            Some(_) => Verdict::Fail,
        };
        let Finding { name, measure, shortfall, note, .. } = finding;
        let p_too_good = measure.and_then(|measure| measure.p_too_good);
        let too_good = p_too_good.filter(|&p| p < threshold).map(|_| "fits too well to be chance".to_owned());
        let remarks: Vec<String> = [shortfall.map(|shortfall| shortfall.to_string()), too_good, note]
            .into_iter()
            .flatten()
            .collect();
        Self {
            name,
            statistic: measure.map(|measure| measure.statistic),
            df: measure.and_then(|measure| measure.df),
            p: measure.map(|measure| measure.p),
            p_too_good,
            verdict,
            needed: match shortfall {
                Some(Shortfall::TooLittle { needed, .. }) => Some(needed),
                _ => None,
            },
            note: (!remarks.is_empty()).then(|| remarks.join("; ")),
        }
    }
}

impl Confidence {
    /// The most often that a fair source may fail.
    pub fn false_alarm_rate(self) -> f64 {
        1.0 - self.0
    }

    /// The confidence that each of several verdicts needs, for all of them together to have this one.
    pub fn shared_by(self, verdicts: u32) -> Self {
        Self(1.0 - self.false_alarm_rate() / f64::from(verdicts.max(1)))
    }
}

impl Default for Confidence {
    fn default() -> Self {
        Self(0.99)
    }
}

/// Reads `99`, `99%` or `0.99`. Under a half is refused: `0.01` is surely a significance level.
impl FromStr for Confidence {
    type Err = ConfidenceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number: f64 = text.trim_end_matches('%').trim().parse().map_err(|_| ConfidenceError)?;
        let share = if number > 1.0 || text.ends_with('%') { number / 100.0 } else { number };
        if (0.5..1.0).contains(&share) { Ok(Self(share)) } else { Err(ConfidenceError) }
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", (self.0 * 1e12).round() / 1e10)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Insufficient => "insufficient",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_p(p: f64) -> Finding {
        Finding::new(format!("p={p}"), Ok(Measure::new(0.0, p)))
    }

    fn verdict(findings: &[Finding]) -> Verdict {
        Report::judge(findings.to_vec(), Confidence::default()).verdict
    }

    #[test]
    fn the_threshold_is_shared_among_the_tests_that_ran() {
        let skipped = Finding::new("skipped", Err(Shortfall::rounds(9.0)));
        assert_eq!(verdict(&[with_p(0.006), skipped]), Verdict::Fail);
        assert_eq!(verdict(&[with_p(0.006), with_p(0.5)]), Verdict::Pass);
        assert_eq!(verdict(&[with_p(0.004), with_p(0.5)]), Verdict::Fail);
        assert_eq!(verdict(&[with_p(0.5), with_p(0.004)]), Verdict::Fail);
    }

    #[test]
    fn a_fit_that_is_too_good_fails_at_the_same_threshold() {
        for (p_too_good, expected) in [(0.004, Verdict::Fail), (0.006, Verdict::Pass)] {
            let measure = Measure { p_too_good: Some(p_too_good), ..Measure::new(0.0, 0.99) };
            assert_eq!(verdict(&[Finding::new("fit", Ok(measure))]), expected);
        }
    }

    #[test]
    fn nothing_passes_without_its_essential_test_but_a_failure_still_counts() {
        let missing = Finding::new("frequency", Err(Shortfall::rounds(185.0))).essential();
        assert_eq!(verdict(&[]), Verdict::Insufficient);
        assert_eq!(verdict(&[missing.clone(), with_p(0.5)]), Verdict::Insufficient);
        assert_eq!(verdict(&[missing, with_p(1e-9)]), Verdict::Fail);
    }

    #[test]
    fn a_confidence_is_a_percentage_or_a_share() {
        for text in ["99.9", "99.9%", "0.999"] {
            assert_eq!(text.parse::<Confidence>().unwrap().to_string(), "99.9%", "{text}");
        }
        for text in ["0.01", "1", "100", "0.99%", "-99", "NaN", "high"] {
            assert!(text.parse::<Confidence>().is_err(), "{text}");
        }
    }
}
