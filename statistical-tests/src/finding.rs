//! What one test found, before any verdict.
//!
//! A test cannot judge itself: how small a p-value is damning depends on how many other tests ran.

use std::fmt;

use crate::tails;

/// One test's result, which [`Report::judge`](crate::Report::judge) turns into figures and a verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The test's name, unique within a report.
    pub name: String,
    /// The figures, where they could be worked out.
    pub(crate) measure: Option<Measure>,
    /// Why the test gives no verdict. Any figures beside it are for information only.
    pub(crate) shortfall: Option<Shortfall>,
    /// What a reader needs in order to follow the result up.
    pub(crate) note: Option<String>,
    /// Whether nothing can be said to pass unless this test ran.
    pub(crate) essential: bool,
}

/// A statistic and how surprising it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Measure {
    /// The test statistic.
    pub(crate) statistic: f64,
    /// Its degrees of freedom, if it is a chi-square.
    pub(crate) df: Option<u64>,
    /// The chance that a fair source strays at least this far.
    pub(crate) p: f64,
    /// The chance that a fair source fits at least this well, for the tests that ask.
    pub(crate) p_too_good: Option<f64>,
}

/// Why a test gives no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortfall {
    /// More of the same data would do.
    TooLittle {
        /// How much the test needs in all.
        needed: u64,
        /// What that amount counts, in the plural.
        unit: &'static str,
    },
    /// Data of this form cannot support the test, for the reason given.
    Unsupported(&'static str),
}

impl Finding {
    /// The finding of a test that ran, or could not.
    pub(crate) fn new(name: impl Into<String>, result: Result<Measure, Shortfall>) -> Self {
        Self {
            name: name.into(),
            measure: result.ok(),
            shortfall: result.err(),
            note: None,
            essential: false,
        }
    }

    pub(crate) fn with_note(self, note: String) -> Self {
        Self { note: Some(note), ..self }
    }

    pub(crate) fn essential(self) -> Self {
        Self { essential: true, ..self }
    }

    /// The figures, if they count toward a verdict.
    pub(crate) fn evidence(&self) -> Option<Measure> {
        self.measure.filter(|_| self.shortfall.is_none())
    }
}

impl Measure {
    /// A statistic with a p-value, which is held within `[0, 1]`: bounds and long sums can overshoot.
    pub(crate) fn new(statistic: f64, p: f64) -> Self {
        debug_assert!(!statistic.is_nan() && !p.is_nan(), "statistic {statistic}, p {p}");
        Self { statistic, df: None, p: p.clamp(0.0, 1.0).abs(), p_too_good: None }
    }

    /// A standard normal statistic, of which either sign is suspect.
    pub(crate) fn normal(z: f64) -> Self {
        Self::new(z, tails::normal_two_sided(z))
    }

    /// A chi-square statistic, of which only a large value is suspect.
    pub(crate) fn chi_square(statistic: f64, df: u64) -> Self {
        Self { df: Some(df), ..Self::new(statistic, tails::chi_square_above(statistic, df)) }
    }
}

impl Shortfall {
    /// Passes if `have` rounds are at least `needed`.
    pub(crate) fn require_rounds(have: u64, needed: f64) -> Result<(), Self> {
        if have < whole(needed) { Err(Self::rounds(needed)) } else { Ok(()) }
    }

    pub(crate) fn rounds(needed: f64) -> Self {
        Self::TooLittle { needed: whole(needed), unit: "rounds" }
    }
}

/// Rounds up, but not for the last bit of a float: 5 / (1 / 37) is 185.
fn whole(amount: f64) -> u64 {
    (amount * (1.0 - 1e-12)).ceil() as u64
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLittle { needed, unit } => write!(f, "needs {needed} {unit}"),
            Self::Unsupported(reason) => write!(f, "skipped: {reason}"),
        }
    }
}
