//! What a deployment asks of new rounds and tables, beyond their own settings.

use crate::table::Version;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    /// The version of the table's rules that new rounds open under.
    pub(crate) rules: Version,
    /// The shortest clock that a match with guests may have.
    pub(crate) guest_clock_floor_millis: u32,
    /// How many tables that play on without bets an operator may have.
    pub(crate) most_timed_tables: Option<u64>,
}

impl Policy {
    pub(crate) const DEFAULT: Self =
        Self { rules: Version::LATEST, guest_clock_floor_millis: 10_000, most_timed_tables: None };
}
