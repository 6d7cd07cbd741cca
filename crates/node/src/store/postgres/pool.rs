//! The connections of one process, each of which is known to reach the same history as those before it.
//!
//! A failover or a restart ends every connection, so a new connection is where either can be noticed.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::{connection::Connection, url::Target};
use crate::store::Error;

pub(super) struct Pool {
    target: Target,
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
    pub(super) fn new(target: Target) -> Self {
        Self { target, idle: Mutex::default(), latest: Mutex::default(), retired: OnceLock::new() }
    }

    /// A new connection.
    ///
    /// A primary that restarts shows commits that never reached its standby. Waiting for one more commit to get
    /// there makes sure of all before it. And a server that lacks an entry that this process has seen is refused.
    pub(super) fn connect(&self) -> Result<Connection, Error> {
        let latest = lock(&self.latest).clone();
        let mut connection = Connection::open(&self.target)?;
        if connection.value("SELECT current_setting('fsync')::boolean", &[])? != Some(true) {
            return Err(Error::Unusable(
                "the server runs with fsync off, and could lose bets: turn it on".into(),
            ));
        }
        connection.run("UPDATE barrier SET passes = passes + 1")?;
        if let Some(Landmark { first, opening }) = latest {
            let query = "SELECT substring(leaves FOR $2::integer) FROM entries WHERE first = $1";
            if connection.value(query, &[&first, &Landmark::LENGTH])? != Some(opening) {
                return Err(Error::Unusable(format!(
                    "the database has lost event {first}, which it had committed. Bring back the server that has \
                     it, or stop every node and run `cutcard restore`"
                )));
            }
        }
        Ok(connection)
    }

    pub(super) fn saw(&self, landmark: Landmark) {
        *lock(&self.latest) = Some(landmark);
    }

    /// Fails every read from now on, so that this process signs nothing of a store that is no longer the one it opened.
    pub(super) fn retire(&self, why: &Error) {
        self.retired.get_or_init(|| why.clone());
    }

    /// Runs `work`, which may be run twice: an idle connection is found to be closed only by using it.
    pub(super) fn with<T>(&self, work: impl Fn(&mut Connection) -> Result<T, Error>) -> Result<T, Error> {
        self.retired.get().cloned().map_or(Ok(()), Err)?;
        let mut reused = lock(&self.idle).pop();
        loop {
            let is_new = reused.is_none();
            let mut connection = reused.take().map_or_else(|| self.connect(), Ok)?;
            match work(&mut connection) {
                Ok(done) => {
                    lock(&self.idle).push(connection);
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
        lock(&self.idle).clear();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
