//! The master keys, which are kept outside the database: a copy of the store alone opens no seed.
//!
//! What the first key seals or fingerprints has an even length. A later key adds one byte, which is its number.

use std::sync::atomic::{AtomicUsize, Ordering};

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use parking_lot::{RwLock, RwLockReadGuard};
use prost::Message;
use sha2::Sha256;
use zeroize::Zeroizing;

use super::api_keys::Asked;
use crate::{
    api::{self, noted::What},
    fair::{Digest, Origin, Seed},
    log::{Handover, Signer, VerifierKey},
    store::Error,
};

/// A refusal is padded to a multiple of this, so that its length says little.
const REFUSAL_BLOCK: usize = 256;

/// Every master key that a deployment has had.
pub(crate) struct Vault {
    keys: RwLock<Vec<Derived>>,
    /// The number of the one that seals.
    sealing: AtomicUsize,
}

/// The keys that are derived from one master key.
struct Derived {
    cipher: XChaCha20Poly1305,
    fingerprints: Hmac<Sha256>,
    check: Vec<u8>,
    signing: Zeroizing<[u8; 32]>,
    /// How it came to replace the one before.
    rotation: Option<Rotation>,
}

#[derive(Clone)]
pub(crate) struct Rotation {
    pub(crate) handover: Handover,
    pub(crate) asked: Asked,
}

impl Rotation {
    /// The log's event for it, if it brought the key of that `number`.
    pub(crate) fn noted(&self, number: usize) -> api::Noted {
        let Handover { old, new, leak, .. } = &self.handover;
        let leak =
            leak.map(|leak| format!(", after a leak from event {} on", leak.event)).unwrap_or_default();
        let noted = self.asked.noted(
            What::KeysRotated,
            &format!("the house's key {number}{leak}"),
            [&old.to_string(), &new.to_string()],
        );
        api::Noted { handover: self.handover.to_string(), ..noted }
    }
}

impl Derived {
    fn from(master: &Seed, rotation: Option<Rotation>) -> Self {
        let derive = |purpose: &str| {
            let tag = mac(master.expose()).chain_update(purpose).finalize();
            Zeroizing::new(<[u8; 32]>::from(tag.into_bytes()))
        };
        Self {
            cipher: XChaCha20Poly1305::new((&*derive("cutcard/v1/seal")).into()),
            fingerprints: mac(&derive("cutcard/v1/fingerprint")),
            check: derive("cutcard/v1/check").to_vec(),
            signing: derive("cutcard/v1/signing"),
            rotation,
        }
    }

    fn fingerprint(&self, parts: &[&[u8]]) -> Vec<u8> {
        parts.iter().fold(self.fingerprints.clone(), Mac::chain_update).finalize().into_bytes()[..16].to_vec()
    }
}

impl Vault {
    /// With its first key.
    pub(crate) fn new(master: &Seed) -> Self {
        Self { keys: RwLock::new(vec![Derived::from(master, None)]), sealing: AtomicUsize::new(1) }
    }

    /// Signs with `master` from now on, if `rotation` leads from the latest key to it.
    pub(super) fn add(&self, master: &Seed, rotation: Rotation) -> bool {
        let Handover { old, new, .. } = rotation.handover.clone();
        let (added, mut keys) = (Derived::from(master, Some(rotation)), self.keys.write());
        let follows = old.name().parse().is_ok_and(|origin| {
            [(&keys[keys.len() - 1], old.clone()), (&added, new)]
                .iter()
                .all(|(key, public)| Signer::new(&origin, &key.signing).public() == public)
        });
        keys.extend(follows.then_some(added));
        follows
    }

    /// Seals with the key of that `number` from now on.
    pub(crate) fn seal_with(&self, number: usize) {
        self.sealing.store(number, Ordering::Release);
    }

    /// How many it has.
    pub(crate) fn keys(&self) -> usize {
        self.all().len()
    }

    pub(crate) fn rotations(&self) -> Vec<Rotation> {
        self.all().iter().filter_map(|key| key.rotation.clone()).collect()
    }

    /// The key that signs checkpoints and receipts.
    pub(crate) fn signer(&self, origin: &Origin) -> Signer {
        let keys = self.all();
        let handovers =
            Vec::from_iter(keys.iter().filter_map(|key| Some(key.rotation.as_ref()?.handover.clone())));
        Handover::carry(&handovers, Signer::new(origin, &keys[keys.len() - 1].signing))
    }

    /// The public key that leads to every later one.
    pub(crate) fn first_key(&self, origin: &Origin) -> VerifierKey {
        Signer::new(origin, &self.all()[0].signing).public().clone()
    }

    /// A value that only the first master key gives, and that says nothing about it.
    pub(crate) fn check(&self) -> Vec<u8> {
        self.all()[0].check.clone()
    }

    /// Encrypts a seed for the round with that commitment. No two rounds share one, so it serves as the nonce.
    pub(crate) fn seal_seed(&self, seed: &Seed, commitment: Digest) -> Vec<u8> {
        self.seal(&commitment.0, seed.expose())
    }

    pub(crate) fn open_seed(&self, opened: &api::RoundOpened) -> Result<Option<Seed>, Error> {
        Ok(self
            .open(&opened.commitment, &opened.sealed_seed)?
            .and_then(|seed| Seed::try_from(seed.as_slice()).ok()))
    }

    /// Encrypts a refusal for the event with that salt.
    pub(crate) fn seal_refusal(&self, refusal: &api::Refusal, salt: &[u8]) -> Vec<u8> {
        let mut padded = refusal.encode_length_delimited_to_vec();
        padded.resize(padded.len().next_multiple_of(REFUSAL_BLOCK), 0);
        self.seal(salt, &padded)
    }

    pub(crate) fn open_refusal(&self, sealed: &[u8], salt: &[u8]) -> Result<Option<api::Refusal>, Error> {
        Ok(self
            .open(salt, sealed)?
            .and_then(|padded| api::Refusal::decode_length_delimited(padded.as_slice()).ok()))
    }

    /// Names a request, under the first key. It is keyed because a plain hash would give a secret choice away to anyone
    /// who tried the few that there are.
    pub(crate) fn fingerprint(&self, method: api::Method, request: &impl Message) -> Vec<u8> {
        self.all()[0].fingerprint(&[&[method as u8], &request.encode_to_vec()])
    }

    /// What the log keeps of a `fingerprint`: its own fingerprint, once the first key has been replaced.
    pub(crate) fn fingerprint_to_log(&self, fingerprint: Vec<u8>) -> Vec<u8> {
        match self.sealing.load(Ordering::Acquire) {
            1 => fingerprint,
            number => numbered(self.all()[number - 1].fingerprint(&[&fingerprint]), number),
        }
    }

    /// Whether the request with that `fingerprint` is the one that was `logged`.
    pub(crate) fn is_same_request(&self, fingerprint: &[u8], logged: &[u8]) -> Result<bool, Error> {
        if fingerprint == logged || logged.len() != 17 {
            return Ok(fingerprint == logged);
        }
        self.with_key_of(logged, |key, logged| key.fingerprint(&[fingerprint]) == logged)
    }

    fn all(&self) -> RwLockReadGuard<'_, Vec<Derived>> {
        self.keys.read()
    }

    fn seal(&self, unique: &[u8], msg: &[u8]) -> Vec<u8> {
        let number = self.sealing.load(Ordering::Acquire);
        let sealed = self.all()[number - 1].cipher.encrypt(&nonce(unique), Payload { msg, aad: unique });
        numbered(sealed.expect("a short value can be sealed"), number)
    }

    fn open(&self, unique: &[u8], sealed: &[u8]) -> Result<Option<Zeroizing<Vec<u8>>>, Error> {
        self.with_key_of(sealed, |key, msg| {
            key.cipher.decrypt(&nonce(unique), Payload { msg, aad: unique }).ok().map(Zeroizing::new)
        })
    }

    /// Hands `work` the key that made `bytes`, and those without its number. Another node may have had it sooner.
    fn with_key_of<T>(&self, bytes: &[u8], work: impl FnOnce(&Derived, &[u8]) -> T) -> Result<T, Error> {
        let (&number, bytes) = bytes.split_last().filter(|_| bytes.len() % 2 == 1).unwrap_or((&1, bytes));
        let lacking = || {
            Error::Unavailable(format!(
                "this node lacks the key master-{number}.toml: copy it into its folder of keys"
            ))
        };
        self.all().get(usize::from(number).wrapping_sub(1)).map(|key| work(key, bytes)).ok_or_else(lacking)
    }
}

fn numbered(mut bytes: Vec<u8>, number: usize) -> Vec<u8> {
    bytes.extend((number > 1).then_some(number as u8));
    bytes
}

fn mac(key: &[u8; 32]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

/// The first 24 of at least 16 random bytes, padded with zeros.
fn nonce(unique: &[u8]) -> XNonce {
    XNonce::from(std::array::from_fn::<u8, 24, _>(|at| unique.get(at).copied().unwrap_or(0)))
}
