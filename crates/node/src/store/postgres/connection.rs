//! One connection to the database, for a thread that may block. Every wait on it is bounded.
//!
//! A wait is given up by dropping the connection, never by cancelling the statement: a commit that is cancelled
//! while it waits for a standby becomes visible without being on that standby.

use std::{
    collections::HashMap,
    future::poll_fn,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::runtime::{Builder, Runtime};
use tokio_postgres::{AsyncMessage, Client, Row, Statement, error::Severity, types::ToSql};

use super::url::Target;
use crate::store::Error;

/// How long the database may take to connect or to answer.
const PATIENCE: Duration = Duration::from_secs(5);

/// What the journal's promises rest on, whatever the server's defaults are. A node that falls silent while it
/// has the turn loses it after a second. Plans are made once, often while the tables are still tiny, so the
/// planner is held to the index lookups that every statement here is written for.
const SESSION: &str = "
    SET search_path = cutcard;
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') <> 'remote_apply';
    SET statement_timeout = 0;
    SET lock_timeout = '4s';
    SET idle_in_transaction_session_timeout = '1s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET client_min_messages = warning;
    SET plan_cache_mode = force_generic_plan; SET jit = off;
    SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;";

/// The values of a statement's parameters.
pub(super) type Values<'a> = &'a [&'a (dyn ToSql + Sync)];

/// After any error but [`Error::Conflict`], a connection's state is unknown and it must be dropped.
pub(super) struct Connection {
    client: Client,
    statements: HashMap<&'static str, Statement>,
    /// The server has sent a warning, which is all that it says of a commit that it did not see replicated.
    warned: Arc<AtomicBool>,
    driver: Driver,
}

/// Runs the connection on whichever thread is waiting for it, which spares a hop between threads.
struct Driver {
    runtime: Option<Runtime>,
    patience: Duration,
}

impl Connection {
    pub(super) fn open(target: &Target) -> Result<Self, Error> {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|why| Error::Unavailable(why.to_string()))?;
        let (driver, warned) = (Driver { runtime: Some(runtime), patience: PATIENCE }, Arc::default());
        let warning = Arc::<AtomicBool>::clone(&warned);
        let client = driver.wait(async {
            let (client, mut socket) = target.config.connect(target.tls.clone()).await?;
            tokio::spawn(async move {
                while let Some(Ok(message)) = poll_fn(|context| socket.poll_message(context)).await {
                    if let AsyncMessage::Notice(notice) = message
                        && notice.parsed_severity() == Some(Severity::Warning)
                    {
                        tracing::warn!(warning = notice.message(), "the database sent a warning");
                        warning.store(true, Ordering::Relaxed);
                    }
                }
            });
            client.batch_execute(SESSION).await?;
            Ok(client)
        })?;
        warned.store(false, Ordering::Relaxed);
        Ok(Self { client, statements: HashMap::new(), warned, driver })
    }

    /// Runs `work` whose time grows with the store.
    pub(super) fn patiently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.driver.patience = Duration::from_secs(600);
        let done = work(self);
        self.driver.patience = PATIENCE;
        done
    }

    /// Runs statements that have no parameters, in one round trip.
    pub(super) fn run(&mut self, statements: &str) -> Result<(), Error> {
        let done = self.driver.wait(self.client.batch_execute(statements));
        self.unless_warned(done)
    }

    pub(super) fn query(&mut self, query: &'static str, values: Values<'_>) -> Result<Vec<Row>, Error> {
        self.query_between("", query, values, "")
    }

    /// The first column of the first row, if there is one and it is not null.
    pub(super) fn value<T>(&mut self, query: &'static str, values: Values<'_>) -> Result<Option<T>, Error>
    where
        T: for<'a> tokio_postgres::types::FromSql<'a>,
    {
        Ok(self.query(query, values)?.first().map(|row| row.try_get(0)).transpose()?.flatten())
    }

    /// Runs `query` with other statements before and after it, all in one round trip.
    pub(super) fn query_between(
        &mut self,
        before: &str,
        query: &'static str,
        values: Values<'_>,
        after: &str,
    ) -> Result<Vec<Row>, Error> {
        if !self.statements.contains_key(query) {
            self.statements.insert(query, self.driver.wait(self.client.prepare(query))?);
        }
        let (client, statement) = (&self.client, &self.statements[query]);
        let run = async |statements: &str| match statements {
            "" => Ok(()),
            statements => client.batch_execute(statements).await,
        };
        let rows = self.driver.wait(async {
            let (before, rows, after) =
                tokio::join!(biased; run(before), client.query(statement, values), run(after));
            before.and(rows).and_then(|rows| after.map(|()| rows))
        });
        self.unless_warned(rows)
    }

    /// Whether the other end has closed it, as opposed to falling silent or refusing a statement.
    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    fn unless_warned<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if self.warned.load(Ordering::Relaxed) {
            return Err(Error::Unavailable("the database's answer came with a warning".into()));
        }
        result
    }
}

impl Driver {
    fn wait<T>(&self, work: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T, Error> {
        let runtime = self.runtime.as_ref().expect("it is taken only to be dropped");
        match runtime.block_on(async { tokio::time::timeout(self.patience, work).await }) {
            Ok(done) => Ok(done?),
            Err(_) => Err(Error::Unavailable(format!(
                "the database did not answer in {:?}; it, or the standby that it waits for, is down or stalled",
                self.patience
            ))),
        }
    }
}

impl Drop for Driver {
    /// A plain drop would wait for any name lookup that hangs, and may not happen in an asynchronous task.
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

/// One field of every row, which is how rows travel: as an array for each column.
pub(super) fn column<'a, R, T>(rows: &'a [R], field: impl Fn(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}
