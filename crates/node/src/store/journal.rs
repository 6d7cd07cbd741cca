//! What every store provides: one end that writes, and one that reads.

use std::{collections::HashMap, ops::Range, sync::Arc};

use super::{
    archive::{Archived, Block},
    batch::{Batch, CallKey, Leaf},
    error::Error,
    identity::Identity,
};
use crate::{
    api,
    fair::{Digest, TableId},
    log::Subtree,
    table::Time,
};

/// The writing end of a journal. One thread owns it, and takes turns of `begin` and `commit`.
pub(crate) trait Store: Send {
    /// The journal's identity, or `None` if it has none yet.
    fn identity(&mut self) -> Result<Option<Identity>, Error>;

    /// Gives a journal its identity unless it has one, and returns the one that it then has.
    fn initialise(&mut self, identity: &Identity) -> Result<Identity, Error>;

    /// Gives a journal an identity in place of any that it has.
    fn replace_identity(&mut self, identity: &Identity) -> Result<(), Error>;

    /// Notes for good that the service has had API keys.
    fn require_api_keys(&mut self) -> Result<(), Error>;

    /// Reads all that deciding a batch of calls needs to know.
    fn begin(&mut self, wants: &Wants) -> Result<Snapshot, Error>;

    /// Writes all of `batch` or none, and returns its events' place in the log once they are durable.
    /// After any error but [`Error::Conflict`], it may or may not have been written.
    fn commit(&mut self, batch: &Batch) -> Result<Range<u64>, Error>;

    /// Ends a batch. It gives up whatever `begin` holds for a commit, if none has followed.
    fn end(&mut self) {}

    /// The reading end.
    fn journal(&self) -> Arc<dyn Journal>;
}

/// The reading end of a journal. It shows only what is durable.
pub(crate) trait Journal: Send + Sync {
    /// How many events the log has.
    fn size(&self) -> Result<u64, Error>;

    /// The events at `indices`, as far as the log goes.
    fn read(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error>;

    /// The number of a table's current or last round, or `None` if there is no such table.
    fn current_round(&self, table: &TableId) -> Result<Option<u64>, Error>;

    /// From one moment and in order, a table's [entries](super::Entry) that hold a `part` of `round`, and perhaps one more.
    fn entries_around(&self, table: &TableId, round: u64, part: Part) -> Result<Vec<Leaf>, Error>;

    /// The events that other processes added to a table after event `sequence`, if it is still in `round`.
    /// `None` says to load the table afresh, which is always right.
    fn missed(&self, _table: &TableId, _round: u64, _sequence: u64) -> Result<Option<Vec<Leaf>>, Error> {
        Ok(None)
    }

    /// The index of the first event of a call.
    fn call(&self, key: CallKey) -> Result<Option<u64>, Error>;

    /// The text of a ruleset that was used.
    fn ruleset(&self, hash: Digest) -> Result<Option<String>, Error>;

    /// A page of tables, oldest first, each with the number that a later page can start after.
    fn tables(&self, filter: &TableFilter) -> Result<Vec<(u64, api::TableSummary)>, Error>;

    /// How many of an owner's tables play on without bets.
    fn timed_tables(&self, owner: &str) -> Result<u64, Error>;

    /// The first `most` of the [`spans`](super::FEED_SPAN) that may hold an entry of `feed`, in order.
    fn feed_spans(&self, feed: &str, spans: Range<u64>, most: usize) -> Result<Vec<u64>, Error>;

    /// An operator's totals, and the size of the log that they cover.
    fn totals(&self, operator: &str) -> Result<(Vec<api::Totals>, u64), Error>;

    /// A page of the tables whose ids sort after `after`, in order, each with the round of its last entry that
    /// starts before `index`. Tables without one, and those that had closed by then, are left out.
    fn rounds_at(&self, index: u64, after: &str) -> Result<Vec<(String, u64)>, Error>;

    /// The hash of a complete subtree of the log's Merkle tree, if it has been kept.
    fn subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Error>;

    /// Keeps such hashes. They follow from the events, so any process may keep the same again, and they need
    /// not be durable.
    fn keep_subtrees(&self, subtrees: Vec<(Subtree, Digest)>) -> Result<(), Error>;

    /// The row of the index of players and periods that has this key, if it has been kept.
    fn index_row(&self, key: i64) -> Result<Option<Vec<u8>>, Error>;

    /// Keeps such rows, in place of any with the same keys. They too follow from the events.
    fn keep_index_rows(&self, rows: Vec<IndexRow>) -> Result<(), Error>;

    /// Its archive, if any event is in one. The reads above give [stubs](Leaf::is_stub) for such events.
    fn archived(&self) -> Result<Option<Archived>, Error> {
        Ok(None)
    }

    /// The block of the archive that has the event at `index`.
    fn block(&self, _index: u64) -> Result<Option<Block>, Error> {
        Ok(None)
    }
}

/// A key, and bytes that mean nothing to a store.
pub(crate) type IndexRow = (i64, Vec<u8>);

/// Which events of a round are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    Whole,
    /// Its first.
    Opening,
    /// Those after the one that was its latest at some moment.
    After {
        index: u64,
        sequence: u64,
    },
}

/// A journal that is only read, with its identity if it has one.
pub(crate) type Reading = (Arc<dyn Journal>, Option<Identity>);

/// What a batch of calls refers to.
#[derive(Debug, Default)]
pub(crate) struct Wants {
    pub(crate) calls: Vec<CallKey>,
    pub(crate) tables: Vec<TableId>,
    /// How many tables whose deadline has come to name at most.
    pub(crate) due: usize,
}

/// The journal as a batch begins.
#[derive(Debug, Default)]
pub(crate) struct Snapshot {
    /// The store's time, which is the only clock that tables follow.
    pub(crate) now: Time,
    pub(crate) log_size: u64,
    /// Whether any node has ever had an API key.
    pub(crate) requires_api_keys: bool,
    /// For each wanted call that is known, the index of its first event.
    pub(crate) calls: HashMap<CallKey, u64>,
    /// Tables whose deadline has come, earliest first.
    pub(crate) due: Vec<TableId>,
    /// The earliest deadline that is still to come.
    pub(crate) next_deadline: Option<Time>,
    /// Where other processes write too, the latest sequence number of each wanted or due table that exists.
    pub(crate) heads: Vec<(TableId, u64)>,
}

/// Which tables to list.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableFilter {
    /// Those that this operator runs or is a guest at.
    pub(crate) operator: String,
    pub(crate) ruleset: Option<String>,
    pub(crate) include_closed: bool,
    /// Only matches that wait for a second player.
    pub(crate) open_matches: bool,
    pub(crate) currency: Option<String>,
    /// Compared with [`super::TableRow::stake`].
    pub(crate) stake: Option<String>,
    pub(crate) after: u64,
    pub(crate) limit: usize,
}

/// A count as a database holds it. One too large for that is larger than any stored, which is all that a query
/// needs.
pub(super) fn signed(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}
