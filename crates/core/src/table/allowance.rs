//! A round is loaded and audited whole, so the inputs that no rule of a game bounds are bounded here.

use std::collections::BTreeMap;

use super::{refusal::Refusal, version::Version};
use crate::games::Seat;

const FULL: u32 = 10_000;

/// What is left of a round's allowances.
#[derive(Debug)]
pub(super) struct Allowance {
    owner: u32,
    /// For each charge of each seat. Being apart, they let a seat use up nothing of another's.
    seats: BTreeMap<Charge, u32>,
}

/// An input that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Charge {
    /// An update of the table, or a retraction of draws.
    Update,
    /// A closing of a table that is closing already, or a change of its shoe.
    Closing,
    Departure(Seat),
    /// A report that a seat which was away is back. It is never refused: each follows a departure.
    Return,
    /// A report that a seat which was not away is there.
    Repeat(Seat),
    /// The taking of a seat. Leaving is never refused: it follows one of these.
    Seating(Seat),
}

impl Allowance {
    pub(super) const FULL: Self = Self { owner: FULL, seats: BTreeMap::new() };

    pub(super) fn spend(&mut self, version: Version, charge: Charge) -> Result<(), Refusal> {
        let (left, cost) = match charge {
            Charge::Update => (&mut self.owner, 100),
            Charge::Closing => (&mut self.owner, 1),
            _ if version == Version::One => (&mut self.owner, 1),
            Charge::Departure(_) | Charge::Repeat(_) | Charge::Seating(_) => {
                (self.seats.entry(charge).or_insert(FULL), 1)
            }
            Charge::Return => return Ok(()),
        };
        *left = left.checked_sub(cost).ok_or(Refusal::TooManyChanges)?;
        Ok(())
    }
}
