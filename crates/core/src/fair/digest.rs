//! A SHA-256 value: a commitment, a ruleset's name, a hash in the log.

use std::{fmt, str::FromStr};

use sha2::{Digest as _, Sha256};

use super::Error;

const MALFORMED: Error = Error::Malformed { what: "a hash", form: "64 hex digits" };

/// A SHA-256 value, written as 64 lower-case hex digits and read in either case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// The SHA-256 of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The SHA-256 of `fields`, each followed by a line feed.
    #[doc(hidden)]
    pub fn of_lines<'a>(fields: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut hash = Sha256::new();
        super::absorb_lines(&mut hash, fields);
        Self(hash.finalize().into())
    }

    pub(super) fn hex(&self) -> [u8; 64] {
        hex_digits(&self.0)
    }
}

/// Spells 32 bytes without touching the heap, where a secret could not be wiped.
pub(super) fn hex_digits(bytes: &[u8; 32]) -> [u8; 64] {
    let mut digits = [0; 64];
    hex::encode_to_slice(bytes, &mut digits).expect("64 digits hold 32 bytes");
    digits
}

/// Writes `bytes` in hex, several times as fast as `hex::encode`, which goes by characters.
pub(super) fn write_hex(bytes: &[u8], out: &mut impl fmt::Write) -> fmt::Result {
    bytes.chunks(32).try_for_each(|bytes| {
        let digits = &mut [0; 64][..2 * bytes.len()];
        hex::encode_to_slice(bytes, digits).map_err(|_| fmt::Error)?;
        out.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
    })
}

/// `bytes` in hex.
pub fn to_hex(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(2 * bytes.len());
    write_hex(bytes, &mut text).expect("a string takes any text");
    text
}

impl FromStr for Digest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text, &mut bytes).map_err(|_| MALFORMED)?;
        Ok(Self(bytes))
    }
}

impl TryFrom<&[u8]> for Digest {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        bytes.try_into().map(Self).map_err(|_| Error::Malformed { what: "a hash", form: "32 bytes" })
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(&self.0, f)
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
