//! What a player or an auditor brings to a check, apart from the file that the house handed over.

use super::Receipt;
use crate::log::{BadNote, Checkpoint, VerifierKey};

/// What the house signed earlier and somebody kept. A proof or an export must agree with all of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Kept {
    /// The house's key, from a source that the checker trusts. Without it the file's own is used.
    pub key: Option<VerifierKey>,
    /// Checkpoints. The log must start with what they sign.
    pub checkpoints: Vec<Checkpoint>,
    /// Receipts and signed commitments. The log must hold what they say.
    pub receipts: Vec<Receipt>,
}

/// Something that was kept is not signed by the house, and so proves nothing against it.
#[derive(Debug, thiserror::Error)]
#[error("{what} is not this house's: {why}")]
pub struct NotTheHouses {
    what: String,
    why: BadNote,
}

impl Kept {
    /// The key alone.
    pub fn key(key: VerifierKey) -> Self {
        Self { key: Some(key), ..Self::default() }
    }

    /// Checks that `key` signed every checkpoint and receipt.
    pub(super) fn check(&self, key: &VerifierKey) -> Result<(), NotTheHouses> {
        for kept in &self.checkpoints {
            let what = || format!("the kept checkpoint of size {}", kept.size());
            kept.check(key).map_err(|why| NotTheHouses { what: what(), why })?;
        }
        self.receipts
            .iter()
            .try_for_each(|kept| kept.check(key).map_err(|why| NotTheHouses { what: kept.title(), why }))
    }

    /// The warning that a file was checked against the `key` that it names itself.
    pub(super) fn unpinned(key: &VerifierKey) -> String {
        format!("the signer is unchecked: give --key to make sure that {key} is the house's")
    }
}
