//! Writes a batch in one transaction, and so with one sync.

use std::{
    collections::HashSet,
    fs::{File, TryLockError},
    ops::Range,
    path::Path,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use prost::Message;
use rusqlite::{Connection, TransactionBehavior, params};

use super::{
    backlog::Backlog,
    fence::{self, Checked, Fence},
    reader::{Readers, identity, totals},
    schema::{MIGRATIONS, migrate},
};
use crate::{
    files,
    ledger::Totals,
    store::{
        Batch, CallKey, Error, FEED_SPAN, Identity, Journal, Reading, Snapshot, Store, TableRow, Wants,
        error::{check_readable, damaged},
        journal::signed,
    },
    table::Time,
};

/// Beyond this many, rows of the index get a commit of their own. So a long log is indexed while nobody plays.
const MOST_UNWRITTEN_ROWS: usize = 32;

/// The writing end of a SQLite journal.
pub(crate) struct Sqlite {
    pub(super) connection: Connection,
    pub(super) readers: Arc<Readers>,
    /// The calls that the latest `begin` found to be new, which its commit need not look up again.
    new_calls: HashSet<CallKey>,
    fence: Fence,
    /// Turns a second process away before it has stopped this one.
    _lock: File,
}

impl Sqlite {
    /// Opens or creates the journal at `path`, unless another process has it open.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let unusable =
            |why: &dyn std::fmt::Display| Error::Unusable(format!("cannot open {}: {why}", path.display()));
        let lock = File::create(path.with_extension("lock")).map_err(|why| unusable(&why))?;
        lock.try_lock().map_err(|why| match why {
            TryLockError::WouldBlock => unusable(&"another cutcard process is using it; stop that one first"),
            TryLockError::Error(why) => unusable(&why),
        })?;
        // SQLite gives the other two files the rights of the first.
        files::make_private(path).map_err(|why| unusable(&why))?;
        fence::files(path).iter().for_each(|file| files::hide_from_others(file));
        let mut connection = Connection::open(path).map_err(|why| unusable(&why))?;
        migrate(&mut connection).map_err(|why| unusable(&why))?;
        let readers = Arc::new(Readers::new(path));
        // A reader does this sooner than the writer would, whose large cache would have to be allocated for it.
        readers.with(|reader| readers.backlog(reader).map(drop)).map_err(|why| unusable(&why))?;
        let fence = Fence::new(path, &connection).map_err(|why| unusable(&why))?;
        Ok(Self { connection, readers, fence, new_calls: HashSet::new(), _lock: lock })
    }

    /// Whether a process has the journal at `path` open for writing.
    pub(crate) fn is_in_use(path: &Path) -> bool {
        File::open(path.with_extension("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    }

    /// Opens the journal at `path` for reading, even while another process writes it.
    pub(crate) fn read(path: &Path) -> Result<Reading, Error> {
        let readers = Arc::new(Readers::anywhere(path));
        let identity = readers.with(|connection| {
            let version = connection.query_row("PRAGMA user_version", [], |row| row.get::<_, i32>(0))?;
            check_readable(version as usize, MIGRATIONS.len())?;
            identity(connection)
        });
        let identity =
            identity.map_err(|why| Error::Unusable(format!("cannot open {}: {why}", path.display())))?;
        Ok((readers, identity))
    }

    /// Runs `work` in a transaction behind the fence, and returns once that is durable. It takes the write lock as it
    /// begins, because only then does SQLite wait for another program that holds it, for five seconds.
    /// `work` is told the size of the log, and returns how many events it has added. This returns their indices.
    fn write(
        &mut self,
        work: impl FnOnce(&Connection, &Readers, u64) -> Result<u64, Error>,
    ) -> Result<Range<u64>, Error> {
        let write = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let checked = self.fence.check(&transaction)?;
            let events = work(&transaction, &self.readers, checked.log_size)?;
            let rows = self.readers.unwritten_rows().clone();
            for (key, bytes) in &rows {
                transaction
                    .prepare_cached("INSERT OR REPLACE INTO index_rows VALUES (?, ?)")?
                    .execute((key, &**bytes))?;
            }
            if let Some(writer) = checked.new_writer {
                transaction.execute("UPDATE guards SET writer = ?", [writer])?;
            }
            transaction.commit()?;
            self.readers.unwritten_rows().retain(|key, bytes| rows.get(key) != Some(bytes));
            self.fence.passed(&checked, events)
        };
        write().inspect_err(|why| self.readers.retire_if_lost(why))
    }
}

impl Drop for Sqlite {
    /// Leaves the whole journal in its one file, which SQLite does by itself only if the writer closes last.
    fn drop(&mut self) {
        if let Err(why) = self.connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)") {
            tracing::warn!(%why, "the latest events stay in the write-ahead log beside the store's file");
        }
    }
}

impl Store for Sqlite {
    fn identity(&mut self) -> Result<Option<Identity>, Error> {
        identity(&self.connection)
    }

    fn initialise(&mut self, identity: &Identity) -> Result<Identity, Error> {
        self.identity()?.map_or_else(|| self.replace_identity(identity).map(|()| identity.clone()), Ok)
    }

    fn replace_identity(&mut self, identity: &Identity) -> Result<(), Error> {
        self.write(|transaction, _, _| {
            transaction.execute(
                "INSERT OR REPLACE INTO identity VALUES (1, ?, ?, ?, ?)",
                params![
                    identity.origin.as_str(),
                    signed(identity.epoch),
                    identity.key_check,
                    identity.standing as i64
                ],
            )?;
            Ok(0)
        })
        .map(drop)
    }

    fn require_api_keys(&mut self) -> Result<(), Error> {
        self.write(|transaction, _, _| {
            Ok(transaction.execute_batch("UPDATE guards SET requires_api_keys = 1").map(|()| 0)?)
        })
        .map(drop)
    }

    fn begin(&mut self, wants: &Wants) -> Result<Snapshot, Error> {
        let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let now = Time(since_1970.as_millis() as i64);
        let reading = self.connection.transaction()?;
        let backlog = self.readers.backlog(&reading);
        let Checked { log_size, requires_api_keys, .. } =
            self.fence.check(&reading).inspect_err(|why| self.readers.retire_if_lost(why))?;
        let backlog = backlog?;
        let mut snapshot = Snapshot { now, log_size, requires_api_keys, ..Snapshot::default() };
        self.new_calls.clear();
        for &key in &wants.calls {
            match backlog.call(&reading, key)? {
                Some(first) => snapshot.calls.extend([(key, first)]),
                None => self.new_calls.extend([key]),
            }
        }
        drop(backlog);
        let mut earliest = reading
            .prepare_cached("SELECT id, deadline FROM tables WHERE deadline IS NOT NULL ORDER BY deadline")?;
        for row in earliest.query_map([], |row| <(String, i64)>::try_from(row))? {
            let (table, deadline) = row?;
            if deadline > now.0 || snapshot.due.len() == wants.due {
                snapshot.next_deadline = Some(Time(deadline));
                break;
            }
            snapshot.due.push(table.parse().map_err(damaged)?);
        }
        Ok(snapshot)
    }

    fn commit(&mut self, batch: &Batch) -> Result<Range<u64>, Error> {
        let new_calls = std::mem::take(&mut self.new_calls);
        self.write(|transaction, readers, first| {
            let backlog = readers.backlog(transaction)?;
            check_calls(transaction, &backlog, batch, &new_calls)?;
            backlog.file(transaction)?;
            drop(backlog);
            batch.tables.iter().try_for_each(|table| write_table(transaction, table))?;
            write_events(transaction, batch, first)?;
            for (operator, currency, added) in crate::store::totals::rows(&batch.ledger) {
                add_totals(transaction, operator, &currency, &added)?;
            }
            let subtrees = std::mem::take(&mut *readers.unwritten());
            for (subtree, hash) in subtrees {
                let mut insert =
                    transaction.prepare_cached("INSERT OR IGNORE INTO subtrees VALUES (?, ?, ?)")?;
                insert.execute(params![subtree.level, signed(subtree.index), hash.0])?;
            }
            Ok(batch.events())
        })
    }

    fn end(&mut self) {
        // A store that fails here fails its next commit too, which reports it.
        if self.readers.unwritten_rows().len() > MOST_UNWRITTEN_ROWS {
            self.write(|_, _, _| Ok(0)).ok();
        }
    }

    fn journal(&self) -> Arc<dyn Journal> {
        self.readers.clone()
    }
}

/// Makes sure that no id is taken twice, whatever was decided. No constraint of the schema does.
fn check_calls(
    connection: &Connection,
    backlog: &Backlog,
    batch: &Batch,
    new_calls: &HashSet<CallKey>,
) -> Result<(), Error> {
    let mut taken = HashSet::with_capacity(batch.entries.len());
    for (key, _) in batch.calls() {
        if !taken.insert(key) || !new_calls.contains(&key) && backlog.call(connection, key)?.is_some() {
            return Err(Error::Conflict);
        }
    }
    Ok(())
}

fn write_events(connection: &Connection, batch: &Batch, first: u64) -> Result<(), Error> {
    let mut insert = connection
        .prepare_cached("INSERT INTO entries VALUES (?, ?, (SELECT no FROM tables WHERE id = ?), ?, ?, ?)")?;
    for (place, entry) in batch.placed() {
        insert.execute(params![
            signed(first + place),
            signed(entry.count),
            entry.table,
            signed(entry.round),
            entry.call.map(|key| key.0),
            entry.leaves
        ])?;
    }
    let mut insert = connection.prepare_cached("INSERT OR IGNORE INTO feeds VALUES (?, ?)")?;
    for (feed, run) in batch.feed_runs() {
        for span in (first + run.start) / FEED_SPAN..(first + run.end).div_ceil(FEED_SPAN) {
            insert.execute(params![feed, signed(span)])?;
        }
    }
    for (hash, text) in &batch.rulesets {
        connection.execute("INSERT OR IGNORE INTO rulesets VALUES (?, ?)", params![hash.0, text])?;
    }
    Ok(())
}

fn write_table(connection: &Connection, table: &TableRow) -> Result<(), Error> {
    let summary = &table.summary;
    let number: i64 = connection
        .prepare_cached(
            "INSERT INTO tables (id, deadline, summary, timed_by) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT (id) DO UPDATE SET deadline = ?2, summary = ?3, timed_by = ?4 RETURNING no",
        )?
        .query_row(
            params![summary.id, table.deadline.map(|at| at.0), summary.encode_to_vec(), table.timed_by()],
            |row| row.get(0),
        )?;
    connection.prepare_cached("DELETE FROM listings WHERE table_no = ?")?.execute([number])?;
    let mut list =
        connection.prepare_cached("INSERT OR IGNORE INTO listings VALUES (?, ?, ?, ?, nullif(?, ''), ?)")?;
    for operator in table.operators() {
        list.execute(params![
            number,
            operator,
            summary.ruleset,
            summary.closed,
            summary.currency,
            table.stake()
        ])?;
    }
    Ok(())
}

fn add_totals(connection: &Connection, operator: &str, currency: &str, added: &Totals) -> Result<(), Error> {
    let held =
        totals(connection, operator)?.iter().find(|held| held.currency == currency).map(Totals::try_from);
    let sum = held
        .unwrap_or(Ok(Totals::default()))
        .and_then(|held| held.plus(added))
        .map_err(damaged)?
        .to_api(currency);
    connection.prepare_cached("INSERT OR REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(
        params![
            operator,
            currency,
            signed(sum.settlements),
            sum.staked,
            sum.returned,
            sum.refunded,
            sum.open
        ],
    )?;
    Ok(())
}
