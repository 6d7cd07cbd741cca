//! The second level of SP 800-22: over many streams, do enough pass, and are their p-values even?
//!
//! The standard's limits are for one test at a time, and most fair generators break at least one of 188.
//! So each [`Row`] says whether it is within them, and the findings carry p-values for a corrected verdict.

use serde::Serialize;

use super::classes::chi_square;
use crate::finding::{Finding, Measure, Shortfall};
use crate::tails::binomial_at_least;

/// A stream passes a test with a p-value of at least this.
const LEVEL: f64 = 0.01;
const BINS: usize = 10;
/// The standard's least number of streams for a judgement of uniformity.
const FEWEST_FOR_UNIFORMITY: u64 = 55;

/// Gathers the findings of streams of one length, in memory that does not grow with their number.
#[derive(Clone, Debug)]
pub struct Tally {
    stream_bits: usize,
    streams: u64,
    tests: Vec<Tallied>,
    /// The smallest p-value of all, and where it came from.
    worst: Option<(f64, String)>,
}

#[derive(Clone, Debug)]
struct Tallied {
    /// The test's finding on the first stream.
    first: Finding,
    histogram: [u64; BINS],
    passed: u64,
}

/// One line of the report that NIST's suite prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The test.
    pub name: String,
    /// Its p-values, counted in ten equal bins.
    pub histogram: [u64; BINS],
    /// The p-value of that histogram's chi-square.
    pub uniformity_p: f64,
    /// The streams with a p-value of at least 0.01.
    pub passed: u64,
    /// The streams that the test could run on.
    pub streams: u64,
    /// Whether the share passed is no more than three deviations under 99%, and `uniformity_p` is at least 0.0001.
    pub within_nist_limits: bool,
}

impl Tally {
    /// A tally of no streams yet.
    pub fn new(stream_bits: usize) -> Self {
        Self { stream_bits, streams: 0, tests: Vec::new(), worst: None }
    }

    /// Adds what [`Suite::run`](super::Suite::run) found in the next stream.
    pub fn add(&mut self, findings: &[Finding]) {
        if self.streams == 0 {
            let tallied = |first: &Finding| Tallied { first: first.clone(), histogram: [0; BINS], passed: 0 };
            self.tests = findings.iter().map(tallied).collect();
        }
        self.streams += 1;
        for (test, finding) in self.tests.iter_mut().zip(findings) {
            let Some(Measure { p, .. }) = finding.evidence() else { continue };
            test.histogram[((p * BINS as f64) as usize).min(BINS - 1)] += 1;
            test.passed += u64::from(p >= LEVEL);
            if self.worst.as_ref().is_none_or(|(worst, _)| p < *worst) {
                self.worst = Some((p, format!("{} in stream {}", finding.name, self.streams)));
            }
        }
    }

    /// How many streams have been added.
    pub fn streams(&self) -> u64 {
        self.streams
    }

    /// A row for each test that ran on some stream.
    pub fn rows(&self) -> Vec<Row> {
        self.tests.iter().filter(|test| test.streams() > 0).map(Tallied::row).collect()
    }

    /// The findings of a single stream as they are. For several, each test's `proportion` and `uniformity`,
    /// and `worst_stream`.
    pub fn findings(&self) -> Vec<Finding> {
        if self.streams == 1 {
            return self.tests.iter().map(|test| test.first.clone()).collect();
        }
        let second_level = self.tests.iter().flat_map(|test| match test.streams() {
            0 => vec![test.first.clone()],
            _ => vec![self.proportion(test), self.uniformity(test)],
        });
        second_level.chain(self.worst_stream()).collect()
    }

    /// A first-level p-value is approximate and takes only so many values. Enough streams will show that,
    /// however fair they are, and shorter ones show it sooner.
    fn outruns_the_approximations(&self) -> bool {
        self.streams > (self.stream_bits as u64 / 500).min(2000)
    }

    fn proportion(&self, test: &Tallied) -> Finding {
        let streams = test.streams();
        let failure_rate = if self.outruns_the_approximations() { 2.0 * LEVEL } else { LEVEL };
        let p = binomial_at_least(streams - test.passed, streams, failure_rate);
        let measure = Measure::new(test.passed as f64 / streams as f64, p);
        let finding = Finding::new(format!("{} proportion", test.first.name), Ok(measure));
        Finding {
            essential: test.first.essential,
            ..finding.with_note(format!("{} of {streams}", test.passed))
        }
    }

    fn uniformity(&self, test: &Tallied) -> Finding {
        let shortfall = if test.streams() < FEWEST_FOR_UNIFORMITY {
            Some(Shortfall::TooLittle { needed: FEWEST_FOR_UNIFORMITY, unit: "streams" })
        } else if self.outruns_the_approximations() {
            Some(Shortfall::Unsupported(
                "so many streams would show the test's own approximation; use fewer, longer ones",
            ))
        } else {
            None
        };
        Finding { shortfall, ..Finding::new(format!("{} uniformity", test.first.name), Ok(test.evenness())) }
    }

    /// Counting passes would let one stream of zeros through among a hundred good ones. Far out in the
    /// tail the first-level p-values are much too small, so only the square root of the least is held against it.
    fn worst_stream(&self) -> Option<Finding> {
        let (p, place) = self.worst.clone()?;
        let p_values: u64 = self.tests.iter().map(Tallied::streams).sum();
        Some(Finding::new("worst_stream", Ok(Measure::new(p, p.sqrt() * p_values as f64))).with_note(place))
    }
}

impl Tallied {
    fn streams(&self) -> u64 {
        self.histogram.iter().sum()
    }

    fn evenness(&self) -> Measure {
        chi_square(&self.histogram, &[1.0 / BINS as f64; BINS])
    }

    fn row(&self) -> Row {
        let (streams, uniformity_p) = (self.streams(), self.evenness().p);
        let least_share = 1.0 - LEVEL - 3.0 * (LEVEL * (1.0 - LEVEL) / streams as f64).sqrt();
        Row {
            name: self.first.name.clone(),
            histogram: self.histogram,
            uniformity_p,
            passed: self.passed,
            streams,
            within_nist_limits: self.passed as f64 / streams as f64 >= least_share && uniformity_p >= 0.0001,
        }
    }
}
