//! The versions of a table's rules.
//!
//! Old logs are replayed for ever, so what a version accepts, refuses and does at a deadline never changes. A change
//! to any of those is a new version, which a table takes up with its next round.

use crate::api;

/// The rules that a round runs under, from its commitment to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Those of release 0.1.0.
    One = 1,
    /// A sale is refunded only by an admin, a guest's stake has a deadline, nobody joins an absent player, each seat
    /// has an allowance of its own, and a move counts as presence.
    Two = 2,
}

/// A round names rules that came after this build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("version {0} of the table's rules, and this build knows versions 1 to {latest}", latest = Version::LATEST.number())]
pub struct UnknownVersion(pub u32);

impl Version {
    /// What every new round runs under.
    pub const LATEST: Self = Self::Two;

    /// The version that is called `number`.
    pub fn numbered(number: u32) -> Result<Self, UnknownVersion> {
        [Self::One, Self::Two]
            .into_iter()
            .find(|known| known.number() == number)
            .ok_or(UnknownVersion(number))
    }

    /// The version that a round's first event names. Release 0.1.0 named none.
    pub fn of(opened: &api::RoundOpened) -> Result<Self, UnknownVersion> {
        Self::numbered(opened.rules_version.max(1))
    }

    /// Its number, from 1.
    pub const fn number(self) -> u32 {
        self as u32
    }
}
