//! C2SP cosignatures with Ed25519 (c2sp.org/tlog-cosignature): a witness's word that at some time a checkpoint was the
//! largest that it had seen of its log, and went on from all the others.

use std::fmt;

use ed25519_dalek::{Signer as _, SigningKey};

use super::{
    checkpoint::Checkpoint,
    note::{BadNote, Note, PublicKey},
};

/// The byte that names this kind of signature in a key's encoding.
const COSIGNATURE: u8 = 4;

/// A witness's public key, written as `name+id+key`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WitnessKey(PublicKey);

/// A witness's signing key. It is wiped when dropped.
pub struct Cosigner {
    key: SigningKey,
    public: WitnessKey,
}

fn message(note: &Note, seconds: u64) -> String {
    format!("cosignature/v1\ntime {seconds}\n{}", note.text())
}

impl WitnessKey {
    /// The key that `text` spells, if it is one of this kind.
    pub fn read(text: &str) -> Option<Self> {
        PublicKey::read(text, COSIGNATURE).map(Self)
    }

    /// Whether both are one key, under whatever names.
    pub(super) fn is_same_key(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }

    /// When this key cosigned `checkpoint`, in seconds since 1970, if it has.
    pub fn cosigned(&self, checkpoint: &Checkpoint) -> Result<Option<u64>, BadNote> {
        let note = checkpoint.note();
        let time = |signed: &[u8]| {
            let (time, signature) = signed.split_first_chunk()?;
            let seconds = u64::from_be_bytes(*time);
            self.0.verifies(&message(note, seconds), signature).then_some(seconds)
        };
        let times: Option<Vec<u64>> = note.signatures_of(&self.0).map(time).collect();
        Ok(times.ok_or_else(|| BadNote::Forged(self.to_string()))?.into_iter().min())
    }
}

impl fmt::Display for WitnessKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Cosigner {
    /// The key of the witness `name`, from its 32 secret bytes. A name has no space and no `+`.
    pub fn new(name: &str, secret: &[u8; 32]) -> Option<Self> {
        let key = SigningKey::from_bytes(secret);
        Some(Self { public: WitnessKey(PublicKey::new(name, COSIGNATURE, key.verifying_key())?), key })
    }

    /// What checks this key's cosignatures.
    pub fn public(&self) -> &WitnessKey {
        &self.public
    }

    /// The line that cosigns `checkpoint` at a time, which is in seconds since 1970.
    pub fn cosign(&self, checkpoint: &Checkpoint, seconds: u64) -> String {
        let signature = self.key.sign(message(checkpoint.note(), seconds).as_bytes());
        self.public.0.line(&[seconds.to_be_bytes().as_slice(), &signature.to_bytes()].concat()).to_string()
    }
}
