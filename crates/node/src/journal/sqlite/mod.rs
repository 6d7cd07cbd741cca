//! The journal in one SQLite file: a write-ahead log, synced at every commit, with one writing process.

mod backlog;
mod reader;
#[cfg(test)]
mod tests;
mod writer;

use std::{
    collections::HashSet,
    fs::{File, TryLockError},
    path::Path,
    sync::Arc,
};

use reader::Readers;
use rusqlite::Connection;

use super::{CallKey, Error, Reading, check_current, signed};

/// Marks the file as a cutcard journal: "cutc".
const APPLICATION_ID: i32 = 0x6375_7463;

/// The steps from an empty file to each version of the schema. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("schema.sql")];

/// The writing end of a SQLite journal.
pub(crate) struct Sqlite {
    connection: Connection,
    readers: Arc<Readers>,
    /// The calls that the latest `begin` found to be new, which its commit need not look up again.
    new_calls: HashSet<CallKey>,
    /// Held for as long as this process may write.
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
        let mut connection = Connection::open(path).map_err(|why| unusable(&why))?;
        migrate(&mut connection).map_err(|why| unusable(&why))?;
        let readers = Arc::new(Readers::new(path));
        // A reader does this sooner than the writer would, whose large cache would have to be allocated for it.
        readers.with(|reader| readers.backlog(reader).map(drop)).map_err(|why| unusable(&why))?;
        Ok(Self { connection, readers, new_calls: HashSet::new(), _lock: lock })
    }

    /// Opens the journal at `path` for reading, even while another process writes it.
    pub(crate) fn read(path: &Path) -> Result<Reading, Error> {
        let readers = Arc::new(Readers::new(path));
        let identity = readers.with(|connection| {
            let version = connection.query_row("PRAGMA user_version", [], |row| row.get::<_, i32>(0))?;
            check_current(version as usize, MIGRATIONS.len())?;
            reader::identity(connection)
        });
        let identity =
            identity.map_err(|why| Error::Unusable(format!("cannot open {}: {why}", path.display())))?;
        Ok((readers, identity))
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

/// What the table `calls` holds of a key.
fn prefix(CallKey([a, b, c, d, ..]): CallKey) -> i32 {
    i32::from_be_bytes([a, b, c, d])
}

fn migrate(connection: &mut Connection) -> Result<(), Error> {
    let number = |query: &str| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    let version = number("PRAGMA user_version")? as usize;
    if number("PRAGMA application_id")? != APPLICATION_ID && number("SELECT count(*) FROM sqlite_schema")? > 0
    {
        return Err(Error::Unusable("it is some other program's database".into()));
    }
    let steps = MIGRATIONS.get(version..).ok_or_else(|| Error::newer_schema(version, MIGRATIONS.len()))?;
    // Entries of about 850 bytes would leave a sixth of each 4 KiB page empty. `fullfsync` matters on macOS, where a
    // plain sync leaves the data in the drive's cache. Calls wait for a checkpoint, so those are kept short.
    connection.execute_batch(
        "PRAGMA page_size = 8192; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 128; PRAGMA journal_size_limit = 67108864;",
    )?;
    connection.set_prepared_statement_cache_capacity(32);
    if !steps.is_empty() {
        let transaction = connection.transaction()?;
        steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
        transaction.commit()?;
    }
    Ok(())
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}
