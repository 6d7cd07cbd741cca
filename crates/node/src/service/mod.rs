//! The gRPC service.
//!
//! Handlers check a request's form and queue it. One thread, the [`engine`], decides all waiting calls
//! in turn, commits their events with one sync, and only then lets any answer out. Reads of the past go to
//! the [`archive`] on other threads.

mod access;
mod archive;
mod audit;
mod cache;
mod catalog;
mod context;
mod cursor;
mod engine;
mod entropy;
mod failure;
mod gathering;
mod listening;
mod metrics;
mod offline;
mod opening;
mod publishing;
mod recovery;
mod requests;
mod rounds;
mod server;
mod settlements;
#[cfg(test)]
mod simulation;
mod tables;
mod transaction;
mod vault;
mod watchers;
mod watermark;
mod worker;

pub use crate::journal::DatabaseUrl;
pub use access::{ApiKey, ApiKeys, KeyError, Role};
pub use failure::StoreError;
pub use listening::Tls;
pub use offline::Offline;
pub use recovery::{Restored, backup, migrate, restore};
pub use server::{Config, Server, StartError};
