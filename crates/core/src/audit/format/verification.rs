//! What verifying a proof found, step by step, in words and as JSON.

use std::fmt;

use serde::Serialize;

use crate::{fair::Assurance, log::Vouched};

/// The steps that held, and the one that failed if any did. Nothing is checked after a failure.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// What held, in order.
    pub checks: Vec<Check>,
    /// What did not.
    pub failure: Option<Failure>,
    /// How much the round's cuts took out of the house's hands. It is given only if the proof holds, and
    /// for a studio round only if the seed drew anything.
    #[serde(serialize_with = "assurance_name")]
    pub assurance: Option<Assurance>,
    /// A studio round's physical draws. A dealer attests them, and nothing proves them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attested: Vec<String>,
    /// Who vouches for the round's events, if witnesses were given and a quorum does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vouched: Option<Vouched>,
    /// What was kept and could not be compared with this proof, and what it cannot show.
    pub unchecked: Vec<String>,
    /// What this proof leaves open.
    pub warnings: Vec<String>,
}

/// A step that held.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Which.
    pub step: Step,
    /// What was found.
    pub detail: String,
}

/// A step that failed.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{step}: {problem}")]
#[non_exhaustive]
pub struct Failure {
    /// Which.
    pub step: Step,
    /// What is wrong, with the values that clashed.
    pub problem: String,
}

/// The steps of verifying a proof, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Step {
    /// The seed, ruleset and shoe are those that were promised.
    Commitment,
    /// Each opening belongs to its cut, and no bet came after a beacon.
    Cuts,
    /// The key follows from the seed and the cuts.
    Key,
    /// The rules allow the bets.
    Bets,
    /// The rules allow each decision.
    Actions,
    /// The draws follow from the keys.
    Draws,
    /// The result follows from the draws and decisions.
    Outcome,
    /// Each bet returned what the paytable says.
    Payouts,
    /// The house's signed log says the same.
    Log,
    /// So do the signed commitment and the receipts.
    Receipts,
    /// Each adjustment is what the true draws give.
    Corrections,
    /// A quorum of witnesses was shown the same log.
    Witnesses,
}

impl Verification {
    /// Whether every step held.
    pub fn holds(&self) -> bool {
        self.failure.is_none()
    }

    /// What the round's cuts prove, in a sentence.
    pub fn assurance_in_words(&self) -> Option<&'static str> {
        Some(match self.assurance? {
            Assurance::NoCut => {
                "no cut: the house could not change the draws after the bets, but it could have chosen \
                 them before, and it knew them during betting"
            }
            Assurance::Seed => {
                "seed cut: the house could choose the draws only together with whoever cut last, but it \
                 knew them during betting"
            }
            Assurance::Sha256 => {
                "sha256 cut: the house could choose the draws, or know them during betting, only together \
                 with whoever cut"
            }
            Assurance::Drand => "drand cut: nobody could choose the draws, or know them during betting",
        })
    }

    pub(crate) fn held(&mut self, step: Step, detail: impl Into<String>) {
        self.checks.push(Check { step, detail: detail.into() });
    }
}

impl Step {
    pub(crate) fn fails(self, problem: impl fmt::Display) -> Failure {
        Failure { step: self, problem: problem.to_string() }
    }

    /// Passes if `holds`, and otherwise fails with `problem`.
    pub(crate) fn demands(self, holds: bool, problem: impl fmt::Display) -> Result<(), Failure> {
        if holds { Ok(()) } else { Err(self.fails(problem)) }
    }

    /// Passes if the proof's value for `what` is the one that `source` gives.
    pub(crate) fn compares<T: PartialEq + fmt::Display>(
        self,
        what: impl fmt::Display,
        claimed: T,
        source: &str,
        found: T,
    ) -> Result<(), Failure> {
        self.demands(
            claimed == found,
            format_args!("{what} is {claimed} in the proof, but {found} by {source}"),
        )
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

fn assurance_name<S: serde::Serializer>(assurance: &Option<Assurance>, to: S) -> Result<S::Ok, S::Error> {
    let name = |assurance| match assurance {
        Assurance::NoCut => "none",
        Assurance::Seed => "seed",
        Assurance::Sha256 => "sha256",
        Assurance::Drand => "drand",
    };
    assurance.map(name).serialize(to)
}
