//! What ties a proof to the house: its receipts, and its events with their paths to a signed checkpoint.
//!
//! Anyone can make up a round that replays. These show that this one is the round that the house played.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use serde::{Deserialize, Serialize};

use super::{receipt::Receipt, text::Text};
use crate::{
    fair::Digest,
    log::{self, Checkpoint, VerifierKey},
};

/// The `log` of a proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Evidence {
    /// The key that the proof says it is signed with.
    pub(crate) signer: Text<VerifierKey>,
    /// The signed commitment, and a receipt for each slip.
    pub(crate) receipts: Vec<Text<Receipt>>,
    pub(crate) checkpoint: Text<Checkpoint>,
    /// The holder's events, and those that are about no player.
    pub(crate) events: Vec<Included>,
    /// The requests to correct the round, each with its note and the holder's adjustments.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) corrections: Vec<Included>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) since: Option<Since>,
}

/// An event with its RFC 9162 inclusion proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Included {
    pub(crate) index: u64,
    /// The event's bytes, in base64.
    leaf: String,
    /// Without the hashes at its end that also end the path of the event before. A round's events lie close
    /// together, so this leaves out most of them.
    path: Vec<Text<Digest>>,
}

/// That the proof's checkpoint goes on from an earlier one: an RFC 9162 consistency proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Since {
    pub(crate) size: u64,
    pub(crate) path: Vec<Text<Digest>>,
}

impl Included {
    /// `previous` is the whole path of the event before.
    pub(crate) fn new(index: u64, leaf: &[u8], path: &[Digest], previous: &[Digest]) -> Self {
        let shared = path.iter().rev().zip(previous.iter().rev()).take_while(|(a, b)| a == b).count();
        let path = path[..path.len() - shared].iter().copied().map(Text).collect();
        Self { index, leaf: BASE64.encode(leaf), path }
    }

    /// The bytes that it claims.
    pub(crate) fn leaf(&self) -> Vec<u8> {
        BASE64.decode(&self.leaf).unwrap_or_default()
    }

    /// The event's bytes, if they are in the log that `checkpoint` signs. `path` comes as the whole path of the
    /// event before, and is left as this one's.
    pub(crate) fn leaf_in(&self, checkpoint: &Checkpoint, path: &mut Vec<Digest>) -> Option<Vec<u8>> {
        let (index, leaf) = (self.index, self.leaf());
        let shared = log::path_length(index, checkpoint.size()).saturating_sub(self.path.len());
        path.splice(..path.len().saturating_sub(shared), self.path.iter().map(|hash| hash.0));
        log::is_included(&leaf, index, path, checkpoint.size(), checkpoint.root()).then_some(leaf)
    }
}
