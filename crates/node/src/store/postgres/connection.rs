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
use tokio_postgres::{
    AsyncMessage, Client, Row, SimpleQueryMessage, Statement,
    error::{DbError, Severity},
    types::ToSql,
};

use super::url::Address;
use crate::{log_limit::LogLimit, store::Error};

/// How long the database may take to answer, and to connect unless the URL has a `connect_timeout`.
const PATIENCE: Duration = Duration::from_secs(5);

/// How the error begins when that time has run out.
pub(super) const NO_ANSWER: &str = "the database did not answer";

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
    /// The timeline that its server writes on. A standby has none.
    pub(super) timeline: Option<u32>,
    client: Client,
    statements: HashMap<&'static str, Statement>,
    /// The server has given up waiting for a standby. It says so in a warning, and reports the commit as done.
    warned: Arc<AtomicBool>,
    driver: Driver,
}

/// Runs the connection on whichever thread is waiting for it, which spares a hop between threads.
struct Driver {
    runtime: Option<Runtime>,
    patience: Duration,
}

impl Connection {
    pub(super) fn open(address: &Address) -> Result<Self, Error> {
        let runtime = Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|why| Error::Unavailable(why.to_string()))?;
        let patience = address.config.get_connect_timeout().copied().unwrap_or(PATIENCE);
        let (mut driver, warned) = (Driver { runtime: Some(runtime), patience }, Arc::default());
        let warning = Arc::<AtomicBool>::clone(&warned);
        let client = driver.wait(async {
            let (client, mut socket) = address.config.connect(address.tls.clone()).await?;
            tokio::spawn(async move {
                while let Some(Ok(message)) = poll_fn(|context| socket.poll_message(context)).await {
                    if let AsyncMessage::Notice(notice) = message
                        && notice.parsed_severity() == Some(Severity::Warning)
                    {
                        log_warning(&notice);
                        // This warning has no code of its own, and its words depend on the server's language.
                        warning.fetch_or(notice.file() == Some("syncrep.c"), Ordering::Relaxed);
                    }
                }
            });
            client.batch_execute(SESSION).await?;
            Ok(client)
        })?;
        driver.patience = PATIENCE;
        Ok(Self { timeline: None, client, statements: HashMap::new(), warned, driver })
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

    /// The one row of `query`, as text. It prepares nothing, so it works through any pooler.
    pub(super) fn texts<const N: usize>(&mut self, query: &str) -> Result<[Option<String>; N], Error> {
        let row =
            self.driver.wait(self.client.simple_query(query))?.into_iter().find_map(
                |message| match message {
                    SimpleQueryMessage::Row(row) => Some(row),
                    _ => None,
                },
            );
        Ok(std::array::from_fn(|at| Some(row.as_ref()?.try_get(at).ok()??.into())))
    }

    /// Whether the other end has closed it, as opposed to falling silent or refusing a statement.
    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    fn unless_warned<T>(&self, result: Result<T, Error>) -> Result<T, Error> {
        if self.warned.load(Ordering::Relaxed) {
            return Err(Error::Unavailable(
                "a commit's wait for the standby was cancelled, so it may be lost in a failover".into(),
            ));
        }
        result
    }
}

/// Some warnings, such as the one before transaction ids wrap around, come with every commit.
fn log_warning(notice: &DbError) {
    static LIMIT: LogLimit = LogLimit::new();
    if let Some(times) = LIMIT.count() {
        tracing::warn!(
            warning = notice.message(),
            hint = notice.hint(),
            times,
            "the database sent a warning"
        );
    }
}

impl Driver {
    fn wait<T>(&self, work: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T, Error> {
        let runtime = self.runtime.as_ref().expect("it is taken only to be dropped");
        match runtime.block_on(async { tokio::time::timeout(self.patience, work).await }) {
            Ok(done) => Ok(done?),
            Err(_) => Err(Error::Unavailable(format!(
                "{NO_ANSWER} in {:?}; it, or the standby that it waits for, is down or stalled",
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
