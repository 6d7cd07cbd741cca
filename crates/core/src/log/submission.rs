//! What a log sends a witness, and when the witness may cosign it (c2sp.org/tlog-witness).

use std::{fmt, str::FromStr};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use super::{
    checkpoint::Checkpoint,
    lineage::Lineage,
    note::{BadNote, VerifierKey},
    tree::is_consistent,
};
use crate::fair::Digest;

const LONGEST_PATH: usize = 63;

/// The body of `add-checkpoint`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Submission {
    /// The size that the witness is thought to have cosigned last.
    pub old: u64,
    /// The consistency proof from there.
    pub path: Vec<Digest>,
    /// What it is asked to cosign.
    pub checkpoint: Checkpoint,
}

/// Why a witness does not cosign.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Declined {
    #[error("{0}")]
    Malformed(String),
    #[error("unknown log: whoever runs this witness has not approved it")]
    UnknownLog,
    #[error("invalid signature: {0}")]
    Unsigned(BadNote),
    #[error("this witness last cosigned {0} events")]
    Stale(u64),
    #[error("the consistency proof fails: this is not shown to go on from what was cosigned before")]
    Inconsistent,
}

impl Submission {
    /// Whether a witness that trusts `key` for this log, and last cosigned `latest`, may cosign this.
    pub fn judge(&self, key: &VerifierKey, latest: Option<&Checkpoint>) -> Result<(), Declined> {
        let mut lineage = Lineage::of(key);
        // It fails only if the witness has since been given a key that those changes do not lead to.
        latest.map(|latest| lineage.check(latest.note()));
        if lineage.check(self.checkpoint.note()).map_err(Declined::Unsigned)? < lineage.handovers().len() {
            return Err(Declined::Unsigned(BadNote::Replaced));
        }
        let new = (self.checkpoint.size(), self.checkpoint.root());
        if self.old > new.0 {
            return Err(Declined::Malformed("the old size is larger than the checkpoint's".into()));
        }
        let old = latest.map_or((0, Digest::of([])), |latest| (latest.size(), latest.root()));
        if self.old != old.0 {
            return Err(Declined::Stale(old.0));
        }
        if is_consistent(old, new, &self.path) { Ok(()) } else { Err(Declined::Inconsistent) }
    }
}

impl FromStr for Submission {
    type Err = Declined;

    fn from_str(text: &str) -> Result<Self, Declined> {
        let read = || {
            let (head, note) = text.split_once("\n\n")?;
            let mut lines = head.split('\n');
            let digits = lines.next()?.strip_prefix("old ")?;
            let old = digits.parse().ok().filter(|old: &u64| old.to_string() == digits)?;
            let hash = |line: &str| Digest::try_from(BASE64.decode(line).ok()?.as_slice()).ok();
            let path: Vec<Digest> = lines.map(hash).collect::<Option<_>>()?;
            (path.len() <= LONGEST_PATH).then_some((old, path, note))
        };
        let unreadable = "a request is `old SIZE`, at most 63 base64 hashes, an empty line and a checkpoint";
        let (old, path, note) = read().ok_or_else(|| Declined::Malformed(unreadable.into()))?;
        let checkpoint = note.parse().map_err(|why| match why {
            BadNote::Malformed(_) if note.contains("\n\n") => Declined::Unsigned(why),
            why => Declined::Malformed(why.to_string()),
        })?;
        Ok(Self { old, path, checkpoint })
    }
}

impl fmt::Display for Submission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "old {}", self.old)?;
        self.path.iter().try_for_each(|hash| writeln!(f, "{}", BASE64.encode(hash.0)))?;
        write!(f, "\n{}", self.checkpoint)
    }
}
