//! What is worked out from stored events. All of it may block, so none of it runs on a thread that serves sockets.

pub(crate) mod activity;
mod checked_log;
pub(crate) mod corrections;
mod crowds;
pub(crate) mod cursor;
pub(crate) mod feed;
mod history;
pub(crate) mod index;
mod known_hashes;
mod listeners;
mod open_rounds;
pub(crate) mod period;
pub(crate) mod proofs;
mod recent;
mod roads;
pub(crate) mod scoreboard;
pub(crate) mod search;

pub(crate) use history::{History, WITNESSED};
pub(crate) use known_hashes::TILE_LEVEL;
pub(crate) use listeners::{Listener, Topic};
