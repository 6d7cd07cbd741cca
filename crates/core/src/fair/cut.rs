//! Entropy from outside the house, and what each kind of it proves.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{Digest, Error, beacon, digest::write_hex};

/// The most cuts that a round takes.
pub const MAX_CUTS: usize = 8;

/// Entropy added to a round after its commitment. Parsing is the only check of its bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cut {
    /// `seed:<hex>`: 1 to 64 bytes in the open.
    Seed(Vec<u8>),
    /// `sha256:<hex>`: the hash of a secret that is opened with the draw.
    Sha256(Digest),
    /// `drand:<round>`: a future round of the drand quicknet beacon.
    Drand(u64),
}

/// What opens a cut: a `sha256` cut's preimage, or a beacon round's signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening(Vec<u8>);

/// How much a round's cuts take out of the house's hands, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Assurance {
    /// The house could not change the draws after the bets, but could have chosen them before.
    NoCut,
    /// It could choose them only together with whoever cut last, but knew them during betting.
    Seed,
    /// It could choose or know them only together with whoever cut.
    Sha256,
    /// Nobody could choose them, or know them during betting.
    Drand,
}

impl Cut {
    /// Whether the draw waits for an opening of this cut.
    pub(crate) fn needs_opening(&self) -> bool {
        !matches!(self, Self::Seed(_))
    }

    /// What this cut proves if its opening came only after betting closed.
    pub(crate) fn assurance(&self) -> Assurance {
        match self {
            Self::Seed(_) => Assurance::Seed,
            Self::Sha256(_) => Assurance::Sha256,
            Self::Drand(_) => Assurance::Drand,
        }
    }

    /// When a `drand` cut's beacon becomes public, in milliseconds since 1970.
    pub(crate) fn public_at(&self) -> Option<i64> {
        match self {
            Self::Drand(round) => Some(beacon::published_at(*round)),
            _ => None,
        }
    }

    fn check(&self, opening: &Opening) -> Result<(), Error> {
        let why = match self {
            Self::Sha256(hash) if Digest::of(&opening.0) != *hash => "its SHA-256 is another value",
            Self::Drand(round) if !beacon::verifies(*round, &opening.0) => {
                "it is not quicknet's signature of that round"
            }
            _ => return Ok(()),
        };
        Err(Error::WrongOpening { cut: self.clone(), opening: opening.clone(), why })
    }
}

/// Checks that `openings` open, in order, exactly those of `cuts` that need it.
pub fn check_openings(cuts: &[Cut], openings: &[Opening]) -> Result<(), Error> {
    let closed = || cuts.iter().filter(|cut| cut.needs_opening());
    if closed().count() != openings.len() {
        return Err(Error::OpeningCount { needed: closed().count(), given: openings.len() });
    }
    closed().zip(openings).try_for_each(|(cut, opening)| cut.check(opening))
}

impl FromStr for Cut {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (cut, form) = match text.split_once(':') {
            Some(("seed", digits)) => {
                (read_hex(digits, 1..=64).map(Self::Seed), "`seed:` and the hex of 1 to 64 bytes")
            }
            Some(("sha256", digits)) => {
                (digits.parse().ok().map(Self::Sha256), "`sha256:` and 64 hex digits")
            }
            Some(("drand", digits)) => (
                digits
                    .parse()
                    .ok()
                    .filter(|round: &u64| *round > 0 && round.to_string() == digits)
                    .map(Self::Drand),
                "`drand:` and a round number from 1, unpadded",
            ),
            _ => (None, "`seed:<hex>`, `sha256:<hex>` or `drand:<round>`"),
        };
        cut.ok_or(Error::Malformed { what: "a cut", form })
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(bytes) => f.write_str("seed:").and_then(|()| write_hex(bytes, f)),
            Self::Sha256(hash) => write!(f, "sha256:{hash}"),
            Self::Drand(round) => write!(f, "drand:{round}"),
        }
    }
}

impl FromStr for Opening {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read_hex(text, 16..=64)
            .map(Self)
            .ok_or(Error::Malformed { what: "an opening", form: "the hex of 16 to 64 bytes" })
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex(&self.0, f)
    }
}

/// The bytes that `digits` spell, if their number is among `lengths`.
fn read_hex(digits: &str, lengths: RangeInclusive<usize>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; Some(digits.len() / 2).filter(|length| lengths.contains(length))?];
    hex::decode_to_slice(digits, &mut bytes).ok().map(|()| bytes)
}
