//! The drand quicknet beacon: when a round is published, and whether a signature is that round's.
//!
//! A round has exactly one valid signature, and only its canonical encoding is accepted, so whoever
//! brings the opening has no choice of bytes with which to steer the key.

use std::sync::LazyLock;

use blst::{
    BLST_ERROR,
    min_sig::{PublicKey, Signature},
};

use super::Digest;

const GENESIS_MILLIS: i64 = 1_692_803_367_000;
const PERIOD_MILLIS: i64 = 3_000;
const DOMAIN: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const PUBLIC_KEY: &str = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c\
                          8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb\
                          5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";

static QUICKNET: LazyLock<PublicKey> = LazyLock::new(|| {
    let bytes = hex::decode(PUBLIC_KEY).expect("the constant is hex");
    PublicKey::key_validate(&bytes).expect("the constant is a point in G2")
});

/// When `round` is published, in milliseconds since 1970.
pub(super) fn published_at(round: u64) -> i64 {
    let periods = i64::try_from(round.saturating_sub(1)).unwrap_or(i64::MAX);
    periods.saturating_mul(PERIOD_MILLIS).saturating_add(GENESIS_MILLIS)
}

/// Whether `signature` is the canonical, compressed signature of `round`.
pub(super) fn verifies(round: u64, signature: &[u8]) -> bool {
    let Ok(point) = Signature::sig_validate(signature, true) else { return false };
    let message = Digest::of(round.to_be_bytes());
    point.compress() == signature
        && point.verify(false, &message.0, DOMAIN, &[], &QUICKNET, false) == BLST_ERROR::BLST_SUCCESS
}
