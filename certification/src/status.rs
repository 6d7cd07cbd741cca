//! What a check comes to, as an exit status and as the JSON's `verdict`.

use std::process::ExitCode;

use cutcard_statistical_tests::Verdict;
use serde::Serialize;

/// The exit status when the input or the usage was wrong, so that nothing was checked.
pub(crate) const BAD_INPUT: u8 = 2;

/// How a check ended. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Pass = 0,
    Fail = 1,
    /// There was too little data to say.
    Insufficient = 3,
}

/// What a comparison with theory found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Judgement {
    Pass,
    Fail,
    /// Too few rounds to say.
    Insufficient,
    /// Theory has no figure for this way of dealing.
    NotJudged,
}

impl Status {
    /// A whole fails if any part does, and passes only if all do.
    pub(crate) fn of_all(parts: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let parts: Vec<Self> = parts.into_iter().map(Into::into).collect();
        [Self::Fail, Self::Insufficient].into_iter().find(|worst| parts.contains(worst)).unwrap_or(Self::Pass)
    }

    /// As every table shows it. Beside a return, a bare "insufficient" would read as "too low".
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "FAIL",
            Self::Insufficient => "insufficient data",
        }
    }

    /// As the last line of a command opens.
    pub(crate) fn headline(self) -> String {
        self.words().to_uppercase()
    }
}

impl Judgement {
    /// As every table shows it.
    pub(crate) fn words(self) -> &'static str {
        if self == Self::NotJudged { "not judged" } else { Status::from(self).words() }
    }
}

impl From<Judgement> for Status {
    fn from(finding: Judgement) -> Self {
        match finding {
            Judgement::Pass | Judgement::NotJudged => Self::Pass,
            Judgement::Fail => Self::Fail,
            Judgement::Insufficient => Self::Insufficient,
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Pass,
            Verdict::Fail => Self::Fail,
            Verdict::Insufficient => Self::Insufficient,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
