//! The service of cutcard.
//!
//! This crate is a part of `cutcard` and promises nothing by itself: use `cutcard::service`.

mod files;
mod journal;
pub mod service;

use cutcard_core::{api, audit, fair, games, log, money, table};
