//! Durable events, in one gapless log.
//!
//! Events are the only truth. The other rows that a store keeps (calls, tables, feeds, rulesets, totals) are
//! indices. A reader never finds one behind the events, though SQLite keeps the newest part of some in memory.
//! The Merkle tree's upper hashes, and the index of players and periods, are worked out afterwards.

mod archive;
mod batch;
mod error;
mod identity;
mod journal;
mod postgres;
mod sqlite;
mod totals;

pub(crate) use archive::{
    Archive, Archived, Block, Lent, Packer, Segment, Shedder, Shelf, never_fetch_on_this_thread,
};
pub(crate) use batch::{
    Batch, CallKey, Entry, FEED_SPAN, Leaf, MOST_IN_ENTRY, TableRow, adjustments_of, decode, feed_of,
};
pub(crate) use error::Error;
pub(crate) use identity::{Identity, Standing};
pub(crate) use journal::{IndexRow, Journal, Part, Reading, Snapshot, Store, TableFilter, Wants};
pub use postgres::DatabaseUrl;
pub(crate) use postgres::{Postgres, PostgresShedder, read_postgres};
pub(crate) use sqlite::{Sqlite, SqliteShedder};
