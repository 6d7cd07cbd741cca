//! The service of cutcard.
//!
//! This crate is a part of `cutcard` and promises nothing by itself: use `cutcard::service`.
//!
//! The folders are roles, and each uses only those listed before it:
//!
//! - `store`: durable events, in SQLite or PostgreSQL.
//! - `keys`: the master key, API keys and the source of seeds.
//! - `read`: rounds, the feed and proofs, worked out from stored events.
//! - `engine`: one thread that decides all waiting calls, commits them with one sync, and only then answers.
//! - `app`: each call as a function of a caller and a request. It knows no transport.
//! - `transport`: gRPC, plain HTTP, the back office and the metrics page.
//! - `ops`: start, stop, backup, restore and migrate.

mod app;
mod engine;
mod failure;
mod files;
mod ids;
mod keys;
mod log_limit;
mod metrics;
mod ops;
mod read;
#[cfg(test)]
mod simulation;
mod store;
mod transport;

use cutcard_core::{api, approved, audit, fair, games, ledger, log, money, table, text};
pub use keys::{ApiKey, ApiKeys, Asked, KeyError, Order, Orders, Role, SwitchedOff};
pub use ops::{Config, Offline, Restored, Server, StartError, StoreError, backup, migrate, restore};
pub use store::DatabaseUrl;
pub use transport::Tls;
