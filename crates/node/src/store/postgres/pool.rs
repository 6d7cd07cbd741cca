//! The connections of one process, each of which is known to reach the same history as those before it.
//!
//! A failover or a restart ends every connection, so a new connection is where either can be noticed.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{
    connection::Connection,
    error::advice,
    hosts::{Access, Hosts},
    url::DatabaseUrl,
};
use crate::store::{Entry, Error};

pub(super) struct Pool {
    hosts: Arc<Hosts>,
    pub(super) access: Access,
    /// As many as have been needed at once, which the service bounds.
    idle: Mutex<Vec<Connection>>,
    latest: Mutex<Option<Landmark>>,
    retired: OnceLock<Error>,
}

/// An entry that was in the log: its index, and enough of its first bytes to hold a random salt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Landmark {
    pub(super) first: i64,
    pub(super) opening: Vec<u8>,
}

impl Landmark {
    pub(super) const LENGTH: i32 = 24;
}

impl Pool {
    /// Reaches the database at `url`, and has `prepare` look at its schema.
    pub(super) fn open(
        url: &DatabaseUrl,
        access: Access,
        prepare: fn(Connection) -> Result<(), Error>,
    ) -> Result<Arc<Self>, Error> {
        let target = url.target().map_err(|why| Error::Unusable(format!("bad database URL: {why}")))?;
        let name = target.to_string();
        let open = || {
            let hosts = Hosts::watch(target.servers)?;
            let mut first = hosts.connect(access)?;
            check_sessions([&mut first, &mut hosts.connect(access)?])?;
            prepare(first)?;
            let pool = Self {
                hosts,
                access,
                idle: Mutex::default(),
                latest: Mutex::default(),
                retired: OnceLock::new(),
            };
            pool.with(|_| Ok(()))?;
            Ok(Arc::new(pool))
        };
        open().map_err(|error: Error| {
            let cause = error.cause();
            Error::Unusable(format!("cannot open {name}: {cause}{}", advice(&cause)))
        })
    }

    /// A new connection.
    ///
    /// A primary that restarts shows commits that never reached its standby. Waiting for one more commit to get
    /// there makes sure of all before it. And a server that lacks an entry that this process has seen is refused.
    pub(super) fn connect(&self) -> Result<Connection, Error> {
        let latest = self.latest.lock().clone();
        let mut connection = self.hosts.connect(self.access)?;
        if self.access == Access::Read {
            if connection.timeline.is_some() {
                // This commits, and so waits for the standbys, without any right to write.
                connection.run("SELECT pg_logical_emit_message(true, 'cutcard', '')")?;
            }
            return Ok(connection);
        }
        if connection.value("SELECT current_setting('fsync')::boolean", &[])? != Some(true) {
            return Err(Error::Unusable(
                "the server runs with fsync off, and could lose bets: turn it on".into(),
            ));
        }
        connection.run("UPDATE barrier SET passes = passes + 1")?;
        if let Some(Landmark { first, opening }) = latest {
            let query = "SELECT substring(leaves FOR $2::integer) FROM entries WHERE first = $1";
            let found: Option<Vec<u8>> = connection.value(query, &[&first, &Landmark::LENGTH])?;
            if found.is_none_or(|found| found != opening && !Entry::is_stub(&found)) {
                return Err(lost(first));
            }
        }
        Ok(connection)
    }

    /// Whether `connection` may be used just now.
    pub(super) fn check(&self, connection: &Connection) -> Result<(), Error> {
        self.hosts.check(connection)
    }

    /// Refuses a log whose `last` entry starts before one that this process has seen.
    pub(super) fn check_reaches(&self, last: Option<i64>) -> Result<(), Error> {
        self.latest
            .lock()
            .as_ref()
            .filter(|seen| last < Some(seen.first))
            .map_or(Ok(()), |seen| Err(lost(seen.first)))
    }

    pub(super) fn saw(&self, landmark: Landmark) {
        *self.latest.lock() = Some(landmark);
    }

    /// Fails every read from now on, so that this process signs nothing of a store that is no longer the one it opened.
    pub(super) fn retire(&self, why: &Error) {
        self.retired.get_or_init(|| why.clone());
    }

    /// Runs `work`, which may be run twice: an idle connection is found to be closed only by using it.
    pub(super) fn with<T>(&self, work: impl Fn(&mut Connection) -> Result<T, Error>) -> Result<T, Error> {
        self.retired.get().cloned().map_or(Ok(()), Err)?;
        let mut reused = self.idle.lock().pop();
        loop {
            let is_new = reused.is_none();
            let mut connection = reused.take().map_or_else(|| self.connect(), Ok)?;
            match self.check(&connection).and_then(|()| work(&mut connection)) {
                Ok(done) => {
                    self.idle.lock().push(connection);
                    return Ok(done);
                }
                Err(error) => {
                    self.forget_idle();
                    if is_new || !connection.is_closed() {
                        return Err(error);
                    }
                }
            }
        }
    }

    /// Drops the idle connections, after one has failed. They lead to the same server.
    pub(super) fn forget_idle(&self) {
        self.idle.lock().clear();
    }
}

/// A pooler in transaction mode lets two connections share a session, or moves one between sessions. Either would
/// lose the settings that make a commit durable.
fn check_sessions(connections: [&mut Connection; 2]) -> Result<(), Error> {
    let mut sessions = Vec::new();
    for turn in 0..8 {
        sessions.push(connections[turn % 2].texts::<1>("SELECT pg_backend_pid()")?);
    }
    if sessions[0] == sessions[1] || sessions.chunks(2).any(|pair| pair != &sessions[..2]) {
        return Err(Error::Unusable(
            "it is behind a pooler in transaction or statement mode: connect directly, or set pgbouncer's pool_mode \
             to session".into(),
        ));
    }
    Ok(())
}

fn lost(first: i64) -> Error {
    Error::Unusable(format!(
        "the database has lost event {first}, which it had committed. Bring back the server that has \
                     it, or stop every node and run `cutcard restore`"
    ))
}
