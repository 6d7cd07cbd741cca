//! A round's secret.

use std::{fmt, str::FromStr};

use zeroize::Zeroizing;

use super::Error;

/// A round's 32-byte server seed.
///
/// It has no `Display`, its `Debug` shows nothing, and it is wiped when dropped. The bytes live on
/// the heap, so that moving a seed leaves no copy behind.
#[derive(Clone)]
pub struct Seed(Box<Zeroizing<[u8; 32]>>);

impl Seed {
    /// A seed whose bytes `fill` writes in place.
    pub fn filled<E>(fill: impl FnOnce(&mut [u8; 32]) -> Result<(), E>) -> Result<Self, E> {
        let mut seed = Self::from([0; 32]);
        fill(&mut seed.0)?;
        Ok(seed)
    }

    /// The secret bytes. Whoever calls this answers for where they go.
    pub fn expose(&self) -> &[u8; 32] {
        &self.0
    }
}

impl From<[u8; 32]> for Seed {
    fn from(bytes: [u8; 32]) -> Self {
        Self(Box::new(Zeroizing::new(bytes)))
    }
}

impl TryFrom<&[u8]> for Seed {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::filled(|seed| {
            *seed =
                bytes.try_into().map_err(|_| Error::Malformed { what: "a server seed", form: "32 bytes" })?;
            Ok(())
        })
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::filled(|seed| hex::decode_to_slice(text, seed))
            .map_err(|_| Error::Malformed { what: "a server seed", form: "64 hex digits" })
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}
