//! The versions of the schema, and the steps between them.

use rusqlite::{Connection, TransactionBehavior};

use crate::store::Error;

/// Marks the file as a cutcard journal: "cutc".
const APPLICATION_ID: i32 = 0x6375_7463;

/// The steps from an empty file to each version of the schema. A released step never changes.
pub(super) const MIGRATIONS: &[&str] =
    &[include_str!("schema.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")];

pub(super) fn migrate(connection: &mut Connection) -> Result<(), Error> {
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
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        steps.iter().try_for_each(|step| transaction.execute_batch(step))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
        transaction.commit()?;
    }
    Ok(())
}
