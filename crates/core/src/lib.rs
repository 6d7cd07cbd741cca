//! The rules of cutcard, with no socket, file, clock or source of randomness. `clippy.toml` holds that.
//!
//! This crate is a part of `cutcard` and promises nothing by itself: what `cutcard` re-exports is promised.
//!
//! The modules are layers, and each uses only those listed before it:
//!
//! - [`text`]: bytes to text, for every reader.
//! - [`fair`]: commitments, cuts, keys and the stream of draws.
//! - [`money`] and [`cards`]: amounts and odds; cards and shoes.
//! - [`ledger`]: the money in events, as postings and their sums.
//! - [`games`]: the rules, written once for the service, the verifier and the simulator.
//! - [`table`]: a table's life, as inputs and their consequences.
//! - [`approved`]: the list of what a test lab passed.
//! - [`log`]: the Merkle tree and the signed notes.
//! - [`audit`]: proofs and exports, and their replay offline.

// Tests read reference data from files.
#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros))]

pub mod approved;
pub mod audit;
pub mod cards;
pub mod fair;
pub mod games;
pub mod ledger;
pub mod log;
pub mod money;
pub mod sources;
#[allow(missing_docs)]
pub mod table;
#[cfg(test)]
mod testing;
pub mod text;

pub use cutcard_api as api;
