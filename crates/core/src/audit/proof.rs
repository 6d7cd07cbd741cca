//! A proof, as its holder uses it.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{
    format::{
        kept::Kept,
        proof::{BadProof, ProofFile},
        receipt::Receipt,
        verification::Verification,
    },
    verify::verify,
};
use crate::log::Checkpoint;

/// What a player is told about a finished round. Nothing in it is trusted until it is verified.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Proof(pub(super) ProofFile);

impl Proof {
    /// Replays the round, and compares everything that the proof says with what follows from its seed.
    /// If anything was `kept`, the proof must be signed and agree with it.
    ///
    /// # Errors
    /// If the committed ruleset or the table's rules are ones that this build cannot run, or what was kept is not
    /// the house's.
    pub fn verify(&self, kept: &Kept) -> Result<Verification, BadProof> {
        verify(&self.0, kept)
    }

    /// The proof as JSON, which [`FromStr`] reads. It is indented unless it has more bets than anyone reads.
    pub fn to_json(&self) -> String {
        let write =
            if self.0.bets.len() <= 100 { serde_json::to_string_pretty } else { serde_json::to_string };
        write(self).expect("every key of a proof is a string")
    }

    /// Names the round, as `origin, table T, round N`.
    pub fn title(&self) -> String {
        format!("{}, table {}, round {}", self.0.origin.0, self.0.table.0, self.0.round)
    }

    /// The signed commitment and the receipts that this proof carries.
    pub fn receipts(&self) -> impl Iterator<Item = &Receipt> {
        self.0.log.iter().flat_map(|log| &log.receipts).map(|receipt| &receipt.0)
    }

    /// The checkpoint that this proof's events lead to.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.0.log.as_ref().map(|log| &log.checkpoint.0)
    }
}

#[doc(hidden)]
impl From<ProofFile> for Proof {
    fn from(file: ProofFile) -> Self {
        Self(file)
    }
}

impl FromStr for Proof {
    type Err = BadProof;

    fn from_str(text: &str) -> Result<Self, BadProof> {
        text.parse().map(Self)
    }
}
