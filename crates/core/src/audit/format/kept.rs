//! What a player or an auditor brings to a check, apart from the file that the house handed over.

use std::collections::BTreeMap;

use super::receipt::Receipt;
use crate::log::{BadNote, Checkpoint, VerifierKey, Witnesses};

/// What the house signed earlier and somebody kept. A proof or an export must agree with all of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Kept {
    /// Any of the house's keys, from a source that the checker trusts. Without it the file's own is used.
    pub key: Option<VerifierKey>,
    /// Checkpoints. The log must start with what they sign.
    pub checkpoints: Vec<Checkpoint>,
    /// Receipts and signed commitments. The log must hold what they say.
    pub receipts: Vec<Receipt>,
    /// The witnesses whose quorum must have cosigned the log.
    pub witnesses: Option<Witnesses>,
}

/// The tables that were open at the end of an audit, each with the sequence number of its last event. A range's
/// export cannot show that it leaves none out, so the auditor keeps them with the checkpoint.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenTables(pub(crate) BTreeMap<String, u64>);

/// Something that was kept is not signed by the house, and so proves nothing against it.
#[derive(Debug, thiserror::Error)]
#[error("{what} is not this house's: {why}")]
pub struct NotTheHouses {
    pub(super) what: String,
    pub(super) why: BadNote,
}

impl Kept {
    /// The key alone.
    pub fn key(key: VerifierKey) -> Self {
        Self { key: Some(key), ..Self::default() }
    }

    /// The warning that a file was checked against the `key` that it names itself.
    pub(crate) fn unpinned(key: &VerifierKey) -> String {
        format!("the signer is unchecked: give --key to make sure that {key} is the house's")
    }
}

impl OpenTables {
    const NAME: &str = "cutcard-open-tables";

    /// Those that an audit has written into `checkpoint`, if one has.
    pub(crate) fn kept_with(checkpoint: &Checkpoint) -> Option<Self> {
        serde_json::from_slice(checkpoint.remark(Self::NAME)?).ok().map(Self)
    }

    /// `checkpoint`, with these in place of any that it came with.
    pub(crate) fn keep_with(&self, checkpoint: Checkpoint) -> Checkpoint {
        checkpoint.with_remark(Self::NAME, &serde_json::to_vec(&self.0).expect("its keys are strings"))
    }
}
