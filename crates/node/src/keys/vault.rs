//! The master key, which is kept outside the database: a copy of the store alone opens no seed.

use std::{fs, io, io::Write, path::Path};

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305, XNonce,
    aead::{Aead, Payload},
};
use hmac::{Hmac, Mac};
use prost::Message;
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::{
    api,
    fair::{Digest, Origin, Seed},
    files,
    log::Signer,
};

/// A refusal is padded to a multiple of this, so that its length says little.
const REFUSAL_BLOCK: usize = 256;

/// The keys that are derived from the master key.
pub(crate) struct Vault {
    cipher: XChaCha20Poly1305,
    fingerprints: Hmac<Sha256>,
    check: Vec<u8>,
    signing: Zeroizing<[u8; 32]>,
}

impl Vault {
    pub(crate) fn new(master: &Seed) -> Self {
        let derive = |purpose: &str| {
            let tag = mac(master.expose()).chain_update(purpose).finalize();
            Zeroizing::new(<[u8; 32]>::from(tag.into_bytes()))
        };
        Self {
            cipher: XChaCha20Poly1305::new((&*derive("cutcard/v1/seal")).into()),
            fingerprints: mac(&derive("cutcard/v1/fingerprint")),
            check: derive("cutcard/v1/check").to_vec(),
            signing: derive("cutcard/v1/signing"),
        }
    }

    /// The key that signs checkpoints and receipts.
    pub(crate) fn signer(&self, origin: &Origin) -> Signer {
        Signer::new(origin, &self.signing)
    }

    /// A value that only this master key gives, and that says nothing about it.
    pub(crate) fn check(&self) -> &[u8] {
        &self.check
    }

    /// Encrypts a seed for the round with that commitment. No two rounds share one, so it serves as the nonce.
    pub(crate) fn seal_seed(&self, seed: &Seed, commitment: Digest) -> Vec<u8> {
        self.seal(&commitment.0, seed.expose())
    }

    pub(crate) fn open_seed(&self, opened: &api::RoundOpened) -> Option<Seed> {
        Seed::try_from(self.open(&opened.commitment, &opened.sealed_seed)?.as_slice()).ok()
    }

    /// Encrypts a refusal for the event with that salt.
    pub(crate) fn seal_refusal(&self, refusal: &api::Refusal, salt: &[u8]) -> Vec<u8> {
        let mut padded = refusal.encode_length_delimited_to_vec();
        padded.resize(padded.len().next_multiple_of(REFUSAL_BLOCK), 0);
        self.seal(salt, &padded)
    }

    pub(crate) fn open_refusal(&self, sealed: &[u8], salt: &[u8]) -> Option<api::Refusal> {
        api::Refusal::decode_length_delimited(self.open(salt, sealed)?.as_slice()).ok()
    }

    /// Names a request. It is keyed because a plain hash would give a secret choice away to anyone who
    /// tried the few that there are.
    pub(crate) fn fingerprint(&self, method: api::Method, request: &impl Message) -> Vec<u8> {
        let mac =
            self.fingerprints.clone().chain_update([method as u8]).chain_update(request.encode_to_vec());
        mac.finalize().into_bytes()[..16].to_vec()
    }

    fn seal(&self, unique: &[u8], msg: &[u8]) -> Vec<u8> {
        self.cipher
            .encrypt(&nonce(unique), Payload { msg, aad: unique })
            .expect("a short value can be sealed")
    }

    fn open(&self, unique: &[u8], msg: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
        self.cipher.decrypt(&nonce(unique), Payload { msg, aad: unique }).ok().map(Zeroizing::new)
    }
}

fn mac(key: &[u8; 32]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

/// The first 24 of at least 16 random bytes, padded with zeros.
fn nonce(unique: &[u8]) -> XNonce {
    XNonce::from(std::array::from_fn::<u8, 24, _>(|at| unique.get(at).copied().unwrap_or(0)))
}

/// Reads a key file: 64 hex digits.
pub(crate) fn read_key(path: &Path) -> io::Result<Seed> {
    let text = Zeroizing::new(crate::text::read(fs::File::open(path)?, 1 << 16)?);
    text.trim().parse().map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "it must hold 64 hex digits"))
}

/// Reads a key file, first making it from `fresh` if there is none. It appears whole or not at all, readable
/// only by its owner, and of two processes that race, both get the winner's key.
pub(crate) fn read_or_create_key(path: &Path, fresh: &Seed) -> io::Result<Seed> {
    if !path.exists() {
        path.parent().into_iter().try_for_each(files::make_folder)?;
        let mut file = files::draft(path)?;
        file.write_all(Zeroizing::new(hex::encode(fresh.expose())).as_bytes())?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(path) {
            Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => return Err(lost.error),
            _ => {}
        }
        // The new name must be durable before any seed is sealed under this key.
        files::sync_folder_of(path)?;
    }
    read_key(path)
}
