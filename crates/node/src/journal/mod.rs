//! Durable events, in one gapless log.
//!
//! Events are the only truth. The other rows that a store keeps (calls, tables, rulesets, totals) are
//! indices. A reader never finds one behind the events, though SQLite keeps the newest part of some in memory.
//! The Merkle tree's upper hashes are worked out afterwards.

mod batch;
mod postgres;
mod sqlite;

use std::{collections::HashMap, ops::Range, sync::Arc};

pub(crate) use batch::{Batch, CallKey, Entry, MOST_IN_ENTRY, TableRow};
pub use postgres::DatabaseUrl;
pub(crate) use postgres::Postgres;
use prost::Message;
pub(crate) use sqlite::Sqlite;

use crate::{
    api,
    fair::{Digest, Origin, TableId},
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

    /// Reads all that deciding a batch of calls needs to know.
    fn begin(&mut self, wants: &Wants) -> Result<Snapshot, Error>;

    /// Writes all of `batch` or none, and returns its events' place in the log once they are durable.
    /// After any error but [`Error::Conflict`], it may or may not have been written.
    fn commit(&mut self, batch: &Batch) -> Result<Range<u64>, Error>;

    /// Gives up whatever `begin` holds for a commit, when none will follow.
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

    /// From one moment and in order, a table's [entries](Entry) that hold an event of `round`, and perhaps one more.
    fn entries_around(&self, table: &TableId, round: u64) -> Result<Vec<Leaf>, Error>;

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

    /// How many tables are not closed. Each has one round open.
    fn open_tables(&self) -> Result<u64, Error>;

    /// The tables that have an event at `indices`, which begin and end with whole commits.
    fn tables_changed(&self, indices: Range<u64>) -> Result<Vec<String>, Error>;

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

    /// A round's events so far, with their leaves; none if there is no such round.
    fn round(&self, table: &TableId, round: u64) -> Result<Vec<(Leaf, api::Event)>, Error> {
        let mut events = Vec::new();
        for leaf in self.entries_around(table, round)? {
            let event = leaf.event()?;
            events.extend((event.round == round).then_some((leaf, event)));
        }
        Ok(events)
    }
}

/// A journal that is only read, with its identity if it has one.
pub(crate) type Reading = (Arc<dyn Journal>, Option<Identity>);

/// Which journal this is. Only a restore or a move changes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) origin: Origin,
    /// Counts from 1. Cursors name it, so that one from another history is refused.
    pub(crate) epoch: u64,
    /// Tells whether a key is the one that the seeds are encrypted under.
    pub(crate) key_check: Vec<u8>,
    pub(crate) standing: Standing,
}

/// Whether a journal may be served. The stores keep these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    InService = 0,
    /// Some of its tables may still be open.
    Restoring = 1,
    /// Its log goes on in another store.
    Moved = 2,
}

impl Identity {
    fn from_row((origin, epoch, key_check, standing): (String, i64, Vec<u8>, i64)) -> Result<Self, Error> {
        let known = [Standing::InService, Standing::Restoring, Standing::Moved];
        let standing = known.into_iter().find(|known| *known as i64 == standing);
        let standing = standing.ok_or_else(|| damaged("its standing is unknown"))?;
        Ok(Self { origin: origin.parse().map_err(damaged)?, epoch: epoch as u64, key_check, standing })
    }

    pub(crate) fn check_in_service(&self) -> Result<(), Error> {
        Err(Error::Unusable(String::from(match self.standing {
            Standing::InService => return Ok(()),
            Standing::Restoring => "a restore of this store did not finish: run `cutcard restore --in-place`",
            Standing::Moved => "this store was moved to PostgreSQL: name that with --database",
        })))
    }
}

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
    /// Compared with [`TableRow::stake`].
    pub(crate) stake: Option<String>,
    pub(crate) after: u64,
    pub(crate) limit: usize,
}

/// An event's stored bytes, and their index in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(crate) index: u64,
    pub(crate) bytes: Vec<u8>,
}

impl Leaf {
    pub(crate) fn event(&self) -> Result<api::Event, Error> {
        api::Event::decode(self.bytes.as_slice())
            .map_err(|why| Error::Damaged(format!("event {} cannot be decoded: {why}", self.index)))
    }
}

/// Why a journal could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    /// Nothing was written.
    #[error("another process wrote to the same table or under the same id first")]
    Conflict,
    #[error("the store failed: {0}")]
    Unavailable(String),
    #[error("the store is damaged: {0}")]
    Damaged(String),
    /// The store is sound, but this process must not use it.
    #[error("{0}")]
    Unusable(String),
}

impl Error {
    fn newer_schema(found: usize, known: usize) -> Self {
        Self::Unusable(format!(
            "its schema is version {found}, and this build knows {known}; upgrade cutcard"
        ))
    }
}

/// Only a writer upgrades a schema, so that a backup before an upgrade leaves the store as it was.
fn check_current(found: usize, known: usize) -> Result<(), Error> {
    match found {
        0 => Err(Error::Unusable("it holds no store".into())),
        _ if found < known => Err(Error::Unusable(format!(
            "its schema is version {found}, and this build reads {known}; use the cutcard that serves it"
        ))),
        _ if found > known => Err(Error::newer_schema(found, known)),
        _ => Ok(()),
    }
}

fn damaged(why: impl ToString) -> Error {
    Error::Damaged(why.to_string())
}

/// A count as a database holds it. One too large for that is larger than any stored, which is all that a query
/// needs.
fn signed(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}
