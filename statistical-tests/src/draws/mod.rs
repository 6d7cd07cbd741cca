//! Tests on the outcomes of draws, in one pass and bounded memory.
//!
//! A [`Model`] says what a fair source would do, and a [`Battery`] runs every test that suits it. Tests
//! of a sequence look at each round's *lead*: its only value, its first, or where the order is lost its
//! lowest. The others look at whole rounds. No test sees another's state.

mod battery;
mod blocks;
mod coupons;
mod duplicates;
mod fingerprint;
mod frequency;
mod model;
mod overlaps;
mod patterns;
mod positions;
mod runs;
mod serial;
mod sorted;
mod streaming;

pub use battery::{Battery, DataError, Results};
pub use duplicates::SeedDuplicates;
pub use model::{Model, ModelError};
pub use sorted::RecordBattery;
