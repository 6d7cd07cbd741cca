//! The journal in PostgreSQL, which any number of processes write at once.
//!
//! A batch costs two round trips: one reads all that deciding it needs, and one writes and commits it. Nothing is
//! locked between them. A node that decided from a state that has since moved on breaks a unique key, of the
//! table's sequence number or of a call's id, and writes nothing. It then takes its turn before it reads for a
//! while, so that it cannot go on losing to a quicker node.

mod connection;
mod pool;
mod reader;
mod url;
mod writer;

use std::{sync::Arc, time::Instant};

use connection::Connection;
use pool::Pool;
use tokio_postgres::error::SqlState;
pub use url::DatabaseUrl;

use super::{Error, check_current};

/// The steps from an empty schema to each version of it. A released step never changes.
const MIGRATIONS: &[&str] = &[include_str!("schema.sql")];
const VERSION: i32 = MIGRATIONS.len() as i32;

/// The writing end of a PostgreSQL journal.
pub(crate) struct Postgres {
    pool: Arc<Pool>,
    connection: Option<Connection>,
    /// The epoch that this process serves, once it has read it.
    epoch: Option<i64>,
    /// Whether `connection` is in a transaction that has the turn.
    has_turn: bool,
    lost_a_race_at: Option<Instant>,
}

impl Postgres {
    /// Connects, and creates or upgrades the schema `cutcard`.
    pub(crate) fn open(url: &DatabaseUrl) -> Result<Self, Error> {
        Self::connect(url, migrate)
    }

    /// Connects to a store that exists, and leaves its schema as it is.
    pub(crate) fn open_existing(url: &DatabaseUrl) -> Result<Self, Error> {
        Self::connect(url, |mut connection| {
            check_current(version(&mut connection)? as usize, MIGRATIONS.len())
        })
    }

    fn connect(url: &DatabaseUrl, prepare: fn(Connection) -> Result<(), Error>) -> Result<Self, Error> {
        let target = url.target().map_err(|why| Error::Unusable(format!("bad database URL: {why}")))?;
        let name = target.to_string();
        let unusable = |error| {
            let (Error::Unavailable(why) | Error::Damaged(why) | Error::Unusable(why)) = error else {
                return error;
            };
            let advice = if why.contains("TLS") {
                ". Name the server's certificate authority with sslrootcert=FILE, or on a network that you trust \
                 add sslmode=disable"
            } else {
                ""
            };
            Error::Unusable(format!("cannot open {name}: {why}{advice}"))
        };
        Connection::open(&target).and_then(prepare).map_err(unusable)?;
        let pool = Arc::new(Pool::new(target));
        let connection = Some(pool.connect().map_err(unusable)?);
        Ok(Self { pool, connection, epoch: None, has_turn: false, lost_a_race_at: None })
    }
}

/// Brings the schema up to date in one transaction. Of nodes that start together, one does and the rest wait.
fn migrate(mut connection: Connection) -> Result<(), Error> {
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
fn version(connection: &mut Connection) -> Result<i32, Error> {
    let exists =
        "SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'cutcard' AND tablename = 'version')";
    if connection.value(exists, &[])? != Some(true) {
        return Ok(0);
    }
    let version = connection.value("SELECT version FROM version", &[])?;
    known(version.ok_or_else(|| Error::Damaged("its schema has no version".into()))?)
}

fn known(version: i32) -> Result<i32, Error> {
    if version > VERSION {
        return Err(Error::newer_schema(version as usize, MIGRATIONS.len()));
    }
    Ok(version)
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(refusal) = error.as_db_error() else { return Self::Unavailable(causes(&error)) };
        match (refusal.code(), refusal.constraint()) {
            (&SqlState::UNIQUE_VIOLATION, Some("fence" | "calls_pkey")) => Self::Conflict,
            (&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED, _) => {
                Self::Damaged(refusal.message().into())
            }
            _ => Self::Unavailable(refusal.message().into()),
        }
    }
}

/// One field of every row, which is how rows travel: as an array for each column.
fn column<'a, R, T>(rows: &'a [R], field: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

/// An error with all its causes, without which the driver's say little.
fn causes(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {}", causes(cause)))
}
