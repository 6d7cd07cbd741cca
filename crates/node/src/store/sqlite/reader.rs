//! Reads the journal on connections of their own, each read from one snapshot.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs,
    ops::Range,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use parking_lot::{Mutex, MutexGuard};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use prost::Message;
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, params};

use super::backlog::{Backlog, Place};
use crate::{
    api,
    fair::{Digest, TableId},
    log::Subtree,
    store::{
        Archived, Block, CallKey, Entry, Error, Identity, IndexRow, Journal, Leaf, Part, TableFilter,
        journal::signed,
    },
};

const MOST_ROUNDS_AT: usize = 1000;

/// Read-only connections, as many as have been needed at once.
pub(super) struct Readers {
    path: PathBuf,
    /// The parameters to open it with, if it is a copy in a folder that cannot be written.
    read_only_copy: Option<&'static str>,
    retired: OnceLock<Error>,
    idle: Mutex<Vec<Connection>>,
    backlog: Mutex<Backlog>,
    /// Hashes of the tree that go along with the next commit, so that there is still only one writer.
    unwritten: Mutex<HashMap<Subtree, Digest>>,
    /// The same for rows of the index. They stay here until they are written.
    unwritten_rows: Mutex<BTreeMap<i64, Arc<[u8]>>>,
}

impl Readers {
    pub(super) fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            read_only_copy: None,
            retired: OnceLock::new(),
            idle: Mutex::default(),
            backlog: Mutex::default(),
            unwritten: Mutex::default(),
            unwritten_rows: Mutex::default(),
        }
    }

    /// The same, for a store that may be a read-only copy. SQLite wants to make the index of the write-ahead log beside
    /// it. If it cannot, there is none, so no process is writing, and the copy can be read without locks.
    pub(super) fn anywhere(path: &Path) -> Self {
        let usual = Self::new(path);
        let tried = usual
            .connect()
            .and_then(|connection| connection.query_row("PRAGMA user_version", [], |_| Ok(())));
        let beside = |name: &str| fs::metadata(format!("{}-{name}", path.display()));
        match tried.err().and_then(|why| why.sqlite_error_code()) {
            Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly) if beside("shm").is_err() => {
                let has_log = beside("wal").is_ok_and(|log| log.len() > 0);
                Self { read_only_copy: Some(if has_log { "vfs=unix-none" } else { "immutable=1" }), ..usual }
            }
            _ => usual,
        }
    }

    /// After [`Error::Lost`] every read fails, so that this process signs nothing of what is now in the store's place.
    pub(super) fn retire_if_lost(&self, why: &Error) {
        if matches!(why, Error::Lost(_)) {
            self.retired.get_or_init(|| why.clone());
        }
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let Some(parameters) = self.read_only_copy else {
            return Connection::open_with_flags(&self.path, flags);
        };
        let path = percent_encode(self.path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let connection = Connection::open_with_flags(
            format!("file:{path}?{parameters}"),
            flags | OpenFlags::SQLITE_OPEN_URI,
        )?;
        // This keeps that index in memory.
        connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
        Ok(connection)
    }

    /// The backlog as the transaction of `connection` sees the log, which must have read nothing yet. The writer
    /// needs it too, so it is held only for a look-up.
    pub(super) fn backlog(&self, connection: &Connection) -> Result<MutexGuard<'_, Backlog>, Error> {
        let mut backlog = self.backlog.lock();
        backlog.catch_up(connection)?;
        Ok(backlog)
    }

    pub(super) fn unwritten(&self) -> MutexGuard<'_, HashMap<Subtree, Digest>> {
        self.unwritten.lock()
    }

    pub(super) fn unwritten_rows(&self) -> MutexGuard<'_, BTreeMap<i64, Arc<[u8]>>> {
        self.unwritten_rows.lock()
    }

    pub(super) fn with<T>(&self, read: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        self.retired.get().cloned().map_or(Ok(()), Err)?;
        let idle = || self.idle.lock();
        let reused = idle().pop();
        let mut connection = reused.map_or_else(|| self.connect(), Ok)?;
        let found = read(&*connection.transaction()?)?;
        idle().push(connection);
        Ok(found)
    }
}

impl Journal for Readers {
    fn size(&self) -> Result<u64, Error> {
        self.with(log_size)
    }

    fn read(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error> {
        let query = "SELECT first, leaves FROM entries
                     WHERE first >= (SELECT max(first) FROM entries WHERE first <= ?1) AND first < ?2 ORDER BY first";
        let mut found =
            self.with(|connection| leaves(connection, query, [signed(indices.start), signed(indices.end)]))?;
        found.retain(|leaf| indices.contains(&leaf.index));
        Ok(found)
    }

    fn current_round(&self, table: &TableId) -> Result<Option<u64>, Error> {
        self.with(|connection| {
            let backlog = self.backlog(connection)?;
            let Some(table) = table_no(connection, table)? else { return Ok(None) };
            Ok(last_before(connection, &backlog, table, i64::MAX)?.map(|place| place.round as u64))
        })
    }

    fn entries_around(&self, table: &TableId, round: u64, part: Part) -> Result<Vec<Leaf>, Error> {
        let from = if let Part::After { index, .. } = part { signed(index + 1) } else { 0 };
        let [most, more] = if part == Part::Opening { [1, 0] } else { [usize::MAX, 1] };
        self.with(|connection| {
            let backlog = self.backlog(connection)?;
            let Some(table) = table_no(connection, table)? else { return Ok(Vec::new()) };
            let rounds = [(signed(round), most), (signed(round.saturating_add(1)), more)];
            let latest = rounds.map(|(round, most)| -> BTreeSet<i64> {
                backlog.places(table, round..=round, from).take(most).map(|place| place.first).collect()
            });
            drop(backlog);

            let query =
                "SELECT first FROM rounds WHERE table_no = ? AND round = ? AND first >= ? ORDER BY first";
            let (mut filed, mut found) = (connection.prepare_cached(query)?, Vec::new());
            for ((round, most), mut firsts) in rounds.into_iter().zip(latest) {
                for first in filed.query_map([table, round, from], |row| row.get(0))?.take(most) {
                    firsts.insert(first?);
                }
                for first in firsts.into_iter().take(most) {
                    found.extend(leaves(
                        connection,
                        "SELECT first, leaves FROM entries WHERE first = ?",
                        [first],
                    )?);
                }
            }
            Ok(found)
        })
    }

    fn call(&self, key: CallKey) -> Result<Option<u64>, Error> {
        self.with(|connection| self.backlog(connection)?.call(connection, key))
    }

    fn ruleset(&self, hash: Digest) -> Result<Option<String>, Error> {
        let query = "SELECT text FROM rulesets WHERE hash = ?";
        self.with(|connection| Ok(connection.query_row(query, [hash.0], |row| row.get(0)).optional()?))
    }

    fn tables(&self, filter: &TableFilter) -> Result<Vec<(u64, api::TableSummary)>, Error> {
        let (index, state) = match filter {
            TableFilter { open_matches: true, .. } => ("INDEXED BY listings_joinable", "stake IS NOT NULL"),
            TableFilter { include_closed: false, .. } => ("INDEXED BY listings_open", "NOT closed"),
            _ => ("", "TRUE"),
        };
        let query = format!(
            "SELECT no, summary FROM listings {index} JOIN tables ON no = table_no
             WHERE {state} AND operator = ?1 AND table_no > ?2 AND (?3 IS NULL OR ruleset = ?3)
               AND (?4 IS NULL OR currency = ?4) AND (?5 IS NULL OR stake = ?5)
             ORDER BY table_no LIMIT ?6"
        );
        let TableFilter { operator, ruleset, currency, stake, after, limit, .. } = filter;
        self.with(|connection| {
            let values = params![operator, signed(*after), ruleset, currency, stake, signed(*limit as u64)];
            let summary = |row: rusqlite::Result<(i64, Vec<u8>)>| {
                let (number, bytes) = row?;
                let summary = api::TableSummary::decode(bytes.as_slice())
                    .map_err(|why| Error::Damaged(why.to_string()))?;
                Ok((number as u64, summary))
            };
            connection.prepare_cached(&query)?.query_map(values, |row| row.try_into())?.map(summary).collect()
        })
    }

    fn timed_tables(&self, owner: &str) -> Result<u64, Error> {
        self.with(|connection| {
            let mut query = connection.prepare_cached("SELECT count(*) FROM tables WHERE timed_by = ?")?;
            Ok(query.query_row([owner], |row| row.get::<_, i64>(0))? as u64)
        })
    }

    fn feed_spans(&self, feed: &str, spans: Range<u64>, most: usize) -> Result<Vec<u64>, Error> {
        let query = "SELECT span FROM feeds WHERE feed = ? AND span >= ? AND span < ? ORDER BY span LIMIT ?";
        self.with(|connection| {
            let values = params![feed, signed(spans.start), signed(spans.end), signed(most as u64)];
            let mut query = connection.prepare_cached(query)?;
            Ok(query.query_map(values, |row| Ok(row.get::<_, i64>(0)? as u64))?.collect::<Result<_, _>>()?)
        })
    }

    fn totals(&self, operator: &str) -> Result<(Vec<api::Totals>, u64), Error> {
        self.with(|connection| {
            Ok((crate::store::totals::from_rows(totals(connection, operator)?), log_size(connection)?))
        })
    }

    fn rounds_at(&self, index: u64, after: &str) -> Result<Vec<(String, u64)>, Error> {
        let query = "SELECT id, no, EXISTS (SELECT 1 FROM listings WHERE table_no = no AND NOT closed)
                     FROM tables WHERE id > ? ORDER BY id";
        self.with(|connection| {
            // This passes over closed tables one by one, and there may be millions, so it works on a copy.
            let (backlog, index) = (self.backlog(connection)?.clone(), signed(index));
            let (mut query, mut found) = (connection.prepare_cached(query)?, Vec::new());
            let mut rows = query.query([after])?;
            while found.len() < MOST_ROUNDS_AT
                && let Some(row) = rows.next()?
            {
                let (id, table, is_open): (String, i64, bool) = row.try_into()?;
                let last = |index| last_before(connection, &backlog, table, index);
                if !is_open && last(i64::MAX)?.map_or(Ok(0), |last| end(connection, last))? <= index {
                    continue;
                }
                found.extend(last(index)?.map(|then| (id, then.round as u64)));
            }
            Ok(found)
        })
    }

    fn subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Error> {
        if let Some(&hash) = self.unwritten().get(&subtree) {
            return Ok(Some(hash));
        }
        self.with(|connection| {
            let mut query =
                connection.prepare_cached("SELECT hash FROM subtrees WHERE level = ? AND place = ?")?;
            Ok(query
                .query_row(params![subtree.level, signed(subtree.index)], |row| row.get(0))
                .optional()?
                .map(Digest))
        })
    }

    fn keep_subtrees(&self, subtrees: Vec<(Subtree, Digest)>) -> Result<(), Error> {
        self.unwritten().extend(subtrees);
        Ok(())
    }

    fn index_row(&self, key: i64) -> Result<Option<Vec<u8>>, Error> {
        if let Some(bytes) = self.unwritten_rows().get(&key) {
            return Ok(Some(bytes.to_vec()));
        }
        self.with(|connection| {
            let mut query = connection.prepare_cached("SELECT bytes FROM index_rows WHERE key = ?")?;
            Ok(query.query_row([key], |row| row.get(0)).optional()?)
        })
    }

    fn keep_index_rows(&self, rows: Vec<IndexRow>) -> Result<(), Error> {
        self.unwritten_rows().extend(rows.into_iter().map(|(key, bytes)| (key, bytes.into())));
        Ok(())
    }

    fn archived(&self) -> Result<Option<Archived>, Error> {
        let query = "SELECT url, size, edge, shed FROM archive WHERE size > 0";
        let row =
            self.with(|connection| Ok(connection.query_row(query, [], |row| row.try_into()).optional()?))?;
        row.map(Archived::from_row).transpose()
    }

    fn block(&self, index: u64) -> Result<Option<Block>, Error> {
        let query = "SELECT * FROM blocks WHERE first = (SELECT max(first) FROM blocks WHERE first <= ?1) AND ?1 < until";
        let row = self.with(|connection| {
            Ok(connection.query_row(query, [signed(index)], |row| row.try_into()).optional()?)
        })?;
        Ok(row.map(Block::from_row))
    }
}

fn leaves(connection: &Connection, query: &str, values: impl Params) -> Result<Vec<Leaf>, Error> {
    let (mut query, mut found) = (connection.prepare_cached(query)?, Vec::new());
    let mut rows = query.query(values)?;
    while let Some(row) = rows.next()? {
        let packed = row.get_ref(1)?.as_blob().map_err(|why| Error::Damaged(why.to_string()))?;
        Entry::unpack(row.get::<_, i64>(0)? as u64, packed, &mut found)?;
    }
    Ok(found)
}

pub(super) fn identity(connection: &Connection) -> Result<Option<Identity>, Error> {
    let query = "SELECT origin, epoch, key_check, standing FROM identity";
    connection.query_row(query, [], |row| row.try_into()).optional()?.map(Identity::from_row).transpose()
}

pub(super) fn log_size(connection: &Connection) -> Result<u64, Error> {
    let mut query =
        connection.prepare_cached("SELECT first + count FROM entries ORDER BY first DESC LIMIT 1")?;
    Ok(query.query_row([], |row| row.get::<_, i64>(0)).optional()?.unwrap_or(0) as u64)
}

fn table_no(connection: &Connection, table: &TableId) -> Result<Option<i64>, Error> {
    let mut query = connection.prepare_cached("SELECT no FROM tables WHERE id = ?")?;
    Ok(query.query_row([table.as_str()], |row| row.get(0)).optional()?)
}

/// A table's last entry that starts before `index`.
fn last_before(
    connection: &Connection,
    backlog: &Backlog,
    table: i64,
    index: i64,
) -> Result<Option<Place>, Error> {
    if let Some(&latest) = backlog.places(table, 0..=i64::MAX, 0).rfind(|place| place.first < index) {
        return Ok(Some(latest));
    }
    // No index has a table's entries by their places. But their rounds rise with those, so the rounds are halved.
    let mut last = connection.prepare_cached(
        "SELECT round, first FROM rounds WHERE table_no = ? AND round <= ? ORDER BY round DESC, first DESC LIMIT 1",
    )?;
    let place = |row: &rusqlite::Row| Ok(Place { table, round: row.get(0)?, first: row.get(1)? });
    let mut last_up_to = |round: i64| last.query_row([table, round], place).optional();
    let Some(latest) = last_up_to(i64::MAX)? else { return Ok(None) };
    if latest.first < index {
        return Ok(Some(latest));
    }
    // This ends at the first round that has an entry at `index` or after.
    let (mut low, mut high) = (0, latest.round);
    while low < high {
        let middle = low.midpoint(high);
        let is_before = last_up_to(middle)?.is_none_or(|last| last.first < index);
        (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
    }
    let mut query = connection.prepare_cached(
        "SELECT round, first FROM rounds WHERE table_no = ? AND round <= ? AND first < ?
         ORDER BY round DESC, first DESC LIMIT 1",
    )?;
    Ok(query.query_row([table, high, index], place).optional()?)
}

/// The index after an entry's last event.
fn end(connection: &Connection, entry: Place) -> Result<i64, Error> {
    let mut query = connection.prepare_cached("SELECT first + count FROM entries WHERE first = ?")?;
    Ok(query.query_row([entry.first], |row| row.get(0))?)
}

pub(super) fn totals(connection: &Connection, operator: &str) -> Result<Vec<api::Totals>, Error> {
    let mut query = connection.prepare_cached(
        "SELECT currency, settlements, staked, returned, refunded, open FROM totals WHERE operator = ? ORDER BY currency",
    )?;
    let rows = query.query_map([operator], |row| {
        let (currency, settlements, staked, returned, refunded, open): (_, i64, _, _, _, _) =
            row.try_into()?;
        Ok(api::Totals {
            currency,
            settlements: settlements as u64,
            staked,
            returned,
            refunded,
            open,
            ..Default::default()
        })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}
