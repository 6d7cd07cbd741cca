//! The service of cutcard.
//!
//! This crate is a part of `cutcard` and promises nothing by itself: use `cutcard::service`.
//!
//! The folders are roles, and each uses only those listed before it:
//!
//! - `store`: durable events, in SQLite or PostgreSQL, and their archive.
//! - `keys`: the master keys, API keys and the source of seeds.
//! - `read`: rounds, the feed and proofs, worked out from stored events.
//! - `engine`: one thread that decides all waiting calls, commits them with one sync, and only then answers.
//! - `app`: each call as a function of a caller and a request. It knows no transport.
//! - `transport`: gRPC, plain HTTP, the back office and the metrics page.
//! - `ops`: start, stop, backup, restore, migrate, archive, rotate the keys, and go to the witnesses.
//!
//! `witness` stands apart: it is what somebody else runs, to cosign the house's log.

mod app;
mod engine;
mod failure;
mod files;
#[doc(hidden)]
pub mod fuzzing;
mod ids;
mod keys;
mod log_limit;
mod metrics;
mod ops;
mod outbound;
mod read;
#[cfg(test)]
mod simulation;
mod store;
mod transport;
mod witness;

use cutcard_core::{api, approved, audit, fair, games, ledger, log, money, table, text};
pub use keys::{ApiKey, ApiKeys, Asked, KeyError, Order, Orders, Role, SwitchedOff};
pub use ops::{
    Archiving, Config, Offline, Restored, Rotated, Server, StartError, StoreError, Submitted, Withheld,
    archive, backup, backup_since, guard_keys, migrate, restore, restore_from, rotate_keys,
    submit_checkpoint,
};
pub use store::DatabaseUrl;
pub use transport::{Tls, WitnessServer};
pub use witness::{Witness, WitnessError, WitnessedLog};
