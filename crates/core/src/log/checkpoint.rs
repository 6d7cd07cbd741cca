//! A C2SP checkpoint (c2sp.org/tlog-checkpoint): the house's signed word on what its log holds.

use std::{fmt, str::FromStr};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use super::{
    lineage::{self, Lineage},
    note::{BadNote, Note, Signer, VerifierKey},
};
use crate::fair::Digest;

/// A log's name, size and root hash, in a note whose signature is not checked until it is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    log: String,
    size: u64,
    root: Digest,
    note: Note,
}

impl Checkpoint {
    /// Signs that the first `size` events of `log` hash to `root`.
    pub(crate) fn sign(signer: &Signer, log: &str, size: u64, root: Digest) -> Self {
        let note = signer.sign(format!("{log}\n{size}\n{}\n", BASE64.encode(root.0)));
        Self { log: log.into(), size, root, note }
    }

    /// The name of the log.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// How many events the log held.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The root of their Merkle tree.
    pub fn root(&self) -> Digest {
        self.root
    }

    /// The log's epoch, which ends its name. Each restore begins a new one.
    #[doc(hidden)]
    pub fn epoch(&self) -> u64 {
        self.log.rsplit_once("/log/").and_then(|(_, epoch)| epoch.parse().ok()).unwrap_or(1)
    }

    pub(crate) fn remark(&self, name: &str) -> Option<&[u8]> {
        self.note.remark(name)
    }

    pub(crate) fn with_remark(self, name: &str, remark: &[u8]) -> Self {
        Self { note: self.note.with_remark(name, remark), ..self }
    }

    pub(crate) fn note(&self) -> &Note {
        &self.note
    }

    /// This checkpoint with only what the house, which signs as `name`, has written.
    #[doc(hidden)]
    pub fn without_cosignatures(self, name: &str) -> Self {
        Self { note: self.note.keeping(|line| line == name || line == lineage::REMARK), ..self }
    }

    /// This checkpoint, which the house signs as `name`, with the cosignatures of `witnessed` if that says the same.
    pub(crate) fn cosigned_as(self, witnessed: &Self, name: &str) -> Self {
        let is_same = self.note.text() == witnessed.note.text();
        Self {
            note: self
                .note
                .joined(&witnessed.note, |line| is_same && line != name && line != lineage::REMARK),
            ..self
        }
    }

    /// Checks that `key` signed it, or a key of the same house that the changes in it lead to.
    pub fn check(&self, key: &VerifierKey) -> Result<(), BadNote> {
        Lineage::of(key).check(&self.note).map(drop)
    }

    /// Whether it shows that `key` and `other` are one house's.
    pub(crate) fn links(&self, key: &VerifierKey, other: &VerifierKey) -> bool {
        let mut lineage = Lineage::of(key);
        lineage.check(&self.note).is_ok() && lineage.has(other)
    }
}

impl FromStr for Checkpoint {
    type Err = BadNote;

    fn from_str(text: &str) -> Result<Self, BadNote> {
        let note: Note = text.parse()?;
        let read = || {
            let mut lines = note.text().lines();
            let (log, digits, root) = (lines.next()?, lines.next()?, lines.next()?);
            let size = digits.parse().ok().filter(|size: &u64| size.to_string() == digits)?;
            let root = Digest::try_from(BASE64.decode(root).ok()?.as_slice()).ok()?;
            (!log.is_empty() && lines.all(|extension| !extension.is_empty()))
                .then(|| (log.into(), size, root))
        };
        let (log, size, root) = read().ok_or(BadNote::NotCheckpoint)?;
        Ok(Self { log, size, root, note })
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.note.fmt(f)
    }
}
