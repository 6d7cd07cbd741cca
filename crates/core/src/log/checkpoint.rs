//! A C2SP checkpoint (c2sp.org/tlog-checkpoint): the house's signed word on what its log holds.

use std::{fmt, str::FromStr};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use super::{BadNote, Note, Signer, VerifierKey};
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

    /// Checks that `key` signed it.
    pub fn check(&self, key: &VerifierKey) -> Result<(), BadNote> {
        self.note.check(key)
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
