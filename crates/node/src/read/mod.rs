//! What is worked out from stored events. All of it may block, so none of it runs on a thread that serves sockets.

pub(crate) mod activity;
pub(crate) mod corrections;
pub(crate) mod cursor;
pub(crate) mod feed;
mod history;
mod long_rounds;
pub(crate) mod proofs;

pub(crate) use history::History;
