//! Decides batches of calls and commits them: the service without its sockets and threads.
//!
//! Time comes from the store and seeds from an [`Entropy`], so a test can drive it deterministically.

use std::{
    collections::HashSet,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::RwLock;

use super::{
    cache::Cache,
    policy::Policy,
    request::{Reply, Request},
    restrictions::Restrictions,
    transaction::{Abort, State, Transaction},
};
use crate::{
    api::{self, event::Kind, noted::What},
    failure::Failure,
    fair::{Key, TableId},
    keys::{Asked, Entropy, Unhealthy},
    metrics::METRICS,
    read::History,
    store::{self, Store, Wants},
    table::Time,
};

/// How many tables' deadlines one batch fires, so that a crowd of them does not hold up the calls.
const MOST_DUE: usize = 256;
/// How often a batch is decided again after losing a race, before its callers are told to retry.
const ATTEMPTS: usize = 8;
/// Batches come several times a second even when idle, so a gap this long means that the service was stalled.
const STALL_MILLIS: u32 = 5_000;

/// What the latest batch learned about the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    pub(crate) healthy: bool,
    pub(crate) log_size: u64,
    /// Whether any node has ever had an API key.
    pub(crate) requires_api_keys: bool,
}

pub(crate) struct Engine {
    store: Box<dyn Store>,
    state: State,
    /// Whether the log has been told that the source of seeds failed a health test.
    has_logged_unhealthy: bool,
    status: Status,
    /// The store's time at the latest batch, and the earliest deadline after it.
    now: Time,
    next_deadline: Option<Time>,
    /// This process's record of its start, and whether it is owed again because a commit has failed since.
    started: Option<api::ServiceStarted>,
    owes_start: bool,
    /// Why the latest batch failed, if it did.
    trouble: Option<Abort>,
    /// Where the events lie that other nodes, or commits that seemed to fail, have added since the streams were last told.
    missed: Option<Range<u64>>,
}

impl Engine {
    pub(crate) fn new(
        store: Box<dyn Store>,
        history: Arc<History>,
        mut entropy: Box<dyn Entropy>,
        policy: Policy,
    ) -> Result<Self, Unhealthy> {
        let salts = Key::from(*entropy.seed()?.expose()).stream();
        let state = State {
            history,
            entropy,
            policy,
            restrictions: Arc::default(),
            salts,
            tables: Cache::default(),
            broken: HashSet::new(),
            resumed_at: Time(0),
            settling: Vec::new(),
            news: Vec::new(),
        };
        Ok(Self {
            store,
            state,
            has_logged_unhealthy: false,
            status: Status::default(),
            now: Time(0),
            next_deadline: None,
            started: None,
            owes_start: false,
            trouble: None,
            missed: None,
        })
    }

    /// Journals the start of this process.
    pub(crate) fn record_start(&mut self, started: api::ServiceStarted) -> Result<(), store::Error> {
        self.started = Some(started.clone());
        self.record(Kind::ServiceStarted(started))
    }

    /// What may not be bet on. A change holds from the next bet on.
    pub(crate) fn restrictions(&self) -> Arc<RwLock<Restrictions>> {
        self.state.restrictions.clone()
    }

    /// Commits one event of no table, in a batch of its own.
    fn record(&mut self, kind: Kind) -> Result<(), store::Error> {
        let snapshot = self.store.begin(&Wants::default())?;
        let mut transaction = Transaction::new(&mut self.state, snapshot);
        transaction.note(None, kind)?;
        let written = self.store.commit(transaction.finish())?;
        self.reach(&written);
        Ok(())
    }

    fn reach(&mut self, written: &Range<u64>) {
        if written.start > self.status.log_size {
            self.missed =
                Some(self.missed.as_ref().map_or(self.status.log_size, |missed| missed.start)..written.start);
        }
        self.status.log_size = written.end;
    }

    /// Wakes the streams that the batches so far bear on. They go by the status, so that is published first.
    pub(super) fn tell_streams(&mut self) {
        let listeners = &self.state.history.listeners;
        listeners.wake(&std::mem::take(&mut self.state.news));
        self.missed.take().into_iter().for_each(|missed| listeners.miss(missed));
    }

    /// Fires the deadlines that have come and decides `requests`, in one commit. Every reply is about what is
    /// durable.
    pub(crate) fn run(&mut self, requests: &[Request]) -> Vec<Reply> {
        for _ in 0..ATTEMPTS {
            let attempt = self.attempt(requests);
            self.store.end();
            if let (Err(Abort::Entropy(why)), false) = (&attempt, self.has_logged_unhealthy) {
                let asked = Asked::by_the_service(&why.to_string());
                let noted = asked.noted(What::HealthTestFailed, "the source of seeds", ["healthy", "failed"]);
                self.has_logged_unhealthy = self.record(Kind::Noted(noted)).is_ok();
                self.store.end();
            }
            match attempt {
                Ok(replies) => return replies,
                Err(Abort::Journal(store::Error::Conflict) | Abort::Broken) => {}
                Err(cause) => {
                    if self.trouble.as_ref() != Some(&cause) || !requests.is_empty() {
                        tracing::error!(%cause, calls = requests.len(), "a batch failed");
                    }
                    (self.status.healthy, self.next_deadline, self.trouble) = (false, None, Some(cause));
                    break;
                }
            }
        }
        requests.iter().map(|_| Reply::Failed(Failure::Unavailable)).collect()
    }

    /// Notes in the store that the service has had API keys, unless it says so already.
    pub(super) fn require_api_keys(&mut self) {
        // If the store is failing, so does the next batch, which reports it. This is then tried again.
        self.status.requires_api_keys =
            self.status.requires_api_keys || self.status.healthy && self.store.require_api_keys().is_ok();
    }

    /// Why no batch will ever succeed again, if that is so.
    pub(super) fn lost(&self) -> Option<&str> {
        if let Some(Abort::Journal(store::Error::Lost(why))) = &self.trouble { Some(why) } else { None }
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// The store's time at the latest batch.
    pub(super) fn now(&self) -> Time {
        self.now
    }

    /// The milliseconds from the latest batch to the next deadline.
    pub(crate) fn millis_to_deadline(&self) -> Option<u32> {
        self.next_deadline.map(|deadline| deadline.since(self.now))
    }

    fn attempt(&mut self, requests: &[Request]) -> Result<Vec<Reply>, Abort> {
        // A bet that is taken now could never be paid, and would be lost in the restore.
        self.state.history.log.check_sound()?;
        let mut snapshot = self.store.begin(&Wants {
            calls: requests.iter().flat_map(Request::calls).flatten().collect(),
            tables: requests.iter().filter_map(Request::table).chain(&self.state.settling).cloned().collect(),
            due: MOST_DUE + self.state.broken.len(),
        })?;
        if !self.status.healthy || snapshot.now.since(self.now) > STALL_MILLIS {
            self.state.resumed_at = snapshot.now;
        }
        self.status.requires_api_keys |= snapshot.requires_api_keys;
        (self.now, self.next_deadline) = (snapshot.now, snapshot.next_deadline);
        let (mut due, log_size) = (std::mem::take(&mut snapshot.due), snapshot.log_size);
        due.extend_from_slice(&self.state.settling);

        // The transaction holds the tables that it touches, so any early return drops them from memory.
        let mut transaction = Transaction::new(&mut self.state, snapshot);
        // An idle batch writes nothing, so only this can show that a store which failed to write is well again.
        if let Some(started) = self.started.as_ref().filter(|_| self.owes_start) {
            transaction.note(None, Kind::ServiceStarted(started.clone()))?;
        }
        for table in &due {
            guarded(&mut transaction, Some(table), |transaction| transaction.wake(table))?;
        }
        let decide = |request: &Request| {
            guarded(&mut transaction, request.table(), |transaction| transaction.decide(request))
        };
        let decided = requests.iter().map(decide).collect::<Result<Vec<_>, _>>()?;

        let batch = transaction.finish();
        let written = if batch.events() == 0 {
            log_size..log_size
        } else {
            let committed = METRICS.committing(batch, || self.store.commit(batch));
            if committed != Err(store::Error::Conflict) {
                self.owes_start = committed.is_err();
            }
            committed?
        };
        self.next_deadline =
            batch.tables.iter().filter_map(|table| table.deadline).chain(self.next_deadline).min();
        (self.status.healthy, self.trouble) = (true, None);
        transaction.keep(written.start);
        self.reach(&written);
        if !self.state.settling.is_empty() {
            self.next_deadline = Some(self.now);
        }
        Ok(decided.into_iter().map(|decided| decided.placed_at(written.start)).collect())
    }
}

/// Runs `step`. If an assertion in the rules fails, that table is set aside and the batch is given up.
fn guarded<T>(
    transaction: &mut Transaction<'_>,
    table: Option<&TableId>,
    step: impl FnOnce(&mut Transaction<'_>) -> Result<T, Abort>,
) -> Result<T, Abort> {
    catch_unwind(AssertUnwindSafe(|| step(transaction))).unwrap_or_else(|_| {
        table.inspect(|table| transaction.set_aside(table, &"an assertion in its rules failed"));
        Err(Abort::Broken)
    })
}
