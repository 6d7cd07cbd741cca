//! The fairness protocol, version 1: commit, cut, draw, reveal.
//!
//! The house commits to a [`Seed`] along with the round's [`Terms`]; others add [`Cut`]s; [`Keys`]
//! mixes them into a [`Stream`], whose three operations give every outcome. Players replay all of
//! this byte for byte (`docs/fairness.md`), so any change here is a new version of the protocol.

mod beacon;
mod commitment;
mod cut;
mod digest;
mod key;
mod name;
mod seed;
mod stream;
#[cfg(test)]
mod tests;

pub use commitment::Terms;
pub use cut::{Assurance, Cut, Opening};
pub use cut::{MAX_CUTS, check_openings};
pub use digest::Digest;
pub use digest::to_hex;
pub use key::{BetTag, Key, Keys, Purpose};
pub use name::{Origin, TableId};
pub use seed::Seed;
pub use stream::Stream;

/// Why a value cannot take part in the protocol. No variant ever holds a server seed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is not spelled as the protocol demands.
    #[error("{what} must be {form}")]
    Malformed {
        /// Which value.
        what: &'static str,
        /// The spelling that it must have.
        form: &'static str,
    },
    /// Every `sha256` and `drand` cut needs exactly one opening.
    #[error("the cuts need {needed} opening(s), but {given} came")]
    OpeningCount {
        /// How many cuts need an opening.
        needed: usize,
        /// How many openings there are.
        given: usize,
    },
    /// An opening does not belong to its cut.
    #[error("opening {opening} does not open cut {cut}: {why}")]
    WrongOpening {
        /// The cut.
        cut: Cut,
        /// What was offered for it.
        opening: Opening,
        /// The check that failed.
        why: &'static str,
    },
}

/// Feeds `fields` to a hash, each followed by a line feed.
fn absorb_lines<'a>(hash: &mut impl sha2::digest::Update, fields: impl IntoIterator<Item = &'a [u8]>) {
    for field in fields {
        hash.update(field);
        hash.update(b"\n");
    }
}
