//! The versions of the schema, and the steps between them.

use super::connection::Connection;
use crate::store::Error;

/// The steps from an empty schema to each version of it. A released step never changes.
pub(super) const MIGRATIONS: &[&str] = &[include_str!("schema.sql"), include_str!("schema-2.sql")];
pub(super) const VERSION: i32 = MIGRATIONS.len() as i32;

/// Brings the schema up to date in one transaction. Of nodes that start together, one does and the rest wait.
pub(super) fn migrate(mut connection: Connection) -> Result<(), Error> {
    let suitable = "SELECT current_setting('server_version_num')::integer >= 150000
                       AND current_setting('server_encoding') = 'UTF8'";
    if connection.value(suitable, &[])? != Some(true) {
        return Err(Error::Unusable("it must be on PostgreSQL 15 or later, with the encoding UTF8".into()));
    }
    if version(&mut connection)? == VERSION { Ok(()) } else { connection.patiently(upgrade) }
}

fn upgrade(connection: &mut Connection) -> Result<(), Error> {
    connection.run("SET lock_timeout = '1min'; SET idle_in_transaction_session_timeout = '10s'")?;
    // This is the lock of `take_turn`, which may not exist yet. It ends with the connection.
    connection.run("SELECT pg_advisory_lock(1668641891, 1)")?;
    let version = version(connection)?;
    connection.run("BEGIN")?;
    if version == 0 {
        if connection.value::<String>("SELECT current_schema()::text", &[])?.is_none() {
            connection.run("CREATE SCHEMA cutcard")?;
        }
        connection.run("CREATE TABLE version AS SELECT 0 AS version")?;
    }
    MIGRATIONS.iter().skip(version as usize).try_for_each(|step| connection.run(step))?;
    connection.run(&format!("UPDATE version SET version = {VERSION}; COMMIT"))
}

/// The schema's version, if this build knows it. 0 is no schema.
pub(super) fn version(connection: &mut Connection) -> Result<i32, Error> {
    let exists =
        "SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'cutcard' AND tablename = 'version')";
    if connection.value(exists, &[])? != Some(true) {
        return Ok(0);
    }
    let version = connection.value("SELECT version FROM version", &[])?;
    known(version.ok_or_else(|| Error::Damaged("its schema has no version".into()))?)
}

pub(super) fn known(version: i32) -> Result<i32, Error> {
    if version > VERSION {
        return Err(Error::newer_schema(version as usize, MIGRATIONS.len()));
    }
    Ok(version)
}
