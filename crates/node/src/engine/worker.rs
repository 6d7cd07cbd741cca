//! The engine's thread, and the bounded queue in front of it.
//!
//! Whatever arrives while one batch is being synced makes up the next, so the batches grow with the load and
//! nobody waits for one to fill. Many waiting calls are shared between two batches. The thread outlives any handler, so a
//! caller that gives up cannot stop a commit.

use std::{
    collections::VecDeque,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicI64, Ordering},
        mpsc::{self, RecvTimeoutError, TrySendError},
    },
    thread,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use tokio::sync::{oneshot, watch};

use super::{
    batches::{Engine, Status},
    request::{Reply, Request},
};
use crate::{failure::Failure, metrics::METRICS, table::Time};

const MOST_IN_BATCH: usize = 512;
/// So few calls are never divided between batches, since a sync would cost more than that gains.
const FEWEST_TO_DIVIDE: usize = 32;
/// How many of the calls that wait for a crowd to be settled each batch tries again.
const MOST_PARKED_IN_BATCH: usize = 64;
/// How long the engine sleeps at most, which is how soon it notices another node's events and deadlines.
const TICK_MILLIS: u32 = 200;

enum Job {
    Decide(Box<Request>, oneshot::Sender<Reply>),
    Stop,
}

/// The way to the engine.
#[derive(Clone)]
pub(crate) struct Queue {
    jobs: mpsc::SyncSender<Job>,
    status: watch::Receiver<Status>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    has_api_keys: AtomicBool,
    /// How many calls wait. Each is counted a moment after it could be taken.
    waiting: AtomicI64,
    /// By how many milliseconds the store's clock is ahead of this machine's.
    store_is_ahead: AtomicI64,
}

impl Shared {
    fn waiting(&self) -> usize {
        self.waiting.load(Ordering::Relaxed).try_into().unwrap_or(0)
    }
}

fn own_millis() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

/// The engine's thread.
pub(crate) struct Worker {
    jobs: mpsc::SyncSender<Job>,
    thread: thread::JoinHandle<()>,
    lost: watch::Receiver<Option<String>>,
}

impl Worker {
    /// Starts `engine` behind a queue that holds `capacity` requests.
    pub(crate) fn spawn(mut engine: Engine, capacity: usize) -> io::Result<(Self, Queue)> {
        engine.run(&[]);
        let (jobs, waiting) = mpsc::sync_channel(capacity);
        let (publish, status) = watch::channel(engine.status());
        let ((report, lost), shared) = (watch::channel(None), Arc::<Shared>::default());
        let own = shared.clone();
        let thread = thread::Builder::new().name("engine".into()).spawn(move || {
            crate::store::never_fetch_on_this_thread();
            report.send_replace(work(engine, &waiting, &publish, &own));
        })?;
        Ok((Self { jobs: jobs.clone(), thread, lost }, Queue { jobs, status, shared }))
    }

    /// Ends if the engine stops by itself, with the reason.
    pub(crate) async fn failure(&self) -> String {
        let mut lost = self.lost.clone();
        let why = lost.wait_for(Option::is_some).await.ok().and_then(|why| why.clone());
        why.unwrap_or_else(|| "the engine has stopped".into())
    }

    /// Decides what is already queued, and then closes the store. It blocks until then.
    pub(crate) fn stop(self) {
        self.jobs.send(Job::Stop).ok();
        if self.thread.join().is_err() {
            tracing::error!("the engine had panicked");
        }
    }
}

impl Queue {
    pub(crate) async fn ask(&self, request: Request) -> Reply {
        let (sender, reply) = oneshot::channel();
        match self.jobs.try_send(Job::Decide(Box::new(request), sender)) {
            Ok(()) => {
                self.shared.waiting.fetch_add(1, Ordering::Relaxed);
                reply.await.unwrap_or(Reply::Failed(Failure::Unavailable))
            }
            Err(TrySendError::Full(_)) => Reply::Failed(Failure::Overloaded),
            Err(TrySendError::Disconnected(_)) => Reply::Failed(Failure::Unavailable),
        }
    }

    /// How many calls wait for the engine.
    pub(crate) fn waiting(&self) -> usize {
        self.shared.waiting()
    }

    /// Has the store note, before the next batch, that the service has had API keys.
    pub(crate) fn require_api_keys(&self) {
        self.shared.has_api_keys.store(true, Ordering::Relaxed);
    }

    /// The time by the store's clock, which is the one that deadlines follow.
    pub(crate) fn now(&self) -> Time {
        Time(own_millis() + self.shared.store_is_ahead.load(Ordering::Relaxed))
    }

    /// Changes when the log grows or the store's health turns, and closes when the engine stops.
    pub(crate) fn status(&self) -> watch::Receiver<Status> {
        self.status.clone()
    }
}

/// How many of the `waiting` calls the batch after one of `taken` calls may have.
///
/// Callers who wait for an answer before their next call would otherwise fall into step: all in one batch, with the engine
/// idle while they are answered and the other cores idle while they are decided. So two batches in a row share them evenly.
fn most_to_take(waiting: usize, taken: usize) -> usize {
    (waiting + taken).div_ceil(2).clamp(FEWEST_TO_DIVIDE, MOST_IN_BATCH)
}

/// Runs until it is told to stop, or the store is lost. In that case it returns why.
fn work(
    mut engine: Engine,
    waiting: &mpsc::Receiver<Job>,
    publish: &watch::Sender<Status>,
    shared: &Shared,
) -> Option<String> {
    let (mut requests, mut senders, mut began) = (Vec::new(), Vec::new(), Instant::now());
    let (mut parked, mut taken, mut stopping) = (VecDeque::new(), 0, false);
    while !stopping && engine.lost().is_none() {
        let sleep = engine.millis_to_deadline().map_or(TICK_MILLIS, |millis| millis.min(TICK_MILLIS));
        let sleep = if parked.is_empty() { sleep } else { 0 };
        let first =
            match waiting.recv_timeout(Duration::from_millis(sleep.into()).saturating_sub(began.elapsed())) {
                Ok(job) => Some(job),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return None,
            };
        let most = most_to_take(shared.waiting(), taken);
        for job in first.into_iter().chain(waiting.try_iter()).take(most) {
            match job {
                Job::Decide(request, sender) => {
                    requests.push(*request);
                    senders.push(sender);
                }
                Job::Stop => stopping = true,
            }
        }
        taken = requests.len();
        if taken > 0 {
            shared.waiting.fetch_sub(taken as i64, Ordering::Relaxed);
            METRICS.batch_calls.observe(taken as f64);
        }
        for (request, sender) in parked.drain(..parked.len().min(MOST_PARKED_IN_BATCH)) {
            requests.push(request);
            senders.push(sender);
        }
        began = Instant::now();
        if shared.has_api_keys.load(Ordering::Relaxed) {
            engine.require_api_keys();
        }
        let (asked_at, replies) = (own_millis(), engine.run(&requests));
        if engine.status().healthy {
            shared.store_is_ahead.store(engine.now().0 - asked_at, Ordering::Relaxed);
        }
        publish.send_if_modified(|status| std::mem::replace(status, engine.status()) != engine.status());
        for ((request, sender), reply) in requests.drain(..).zip(senders.drain(..)).zip(replies) {
            match reply {
                Reply::Failed(Failure::Settling) if !sender.is_closed() => {
                    parked.push_back((request, sender))
                }
                // A caller that has gone away finds its answer in the journal when it retries.
                reply => drop(sender.send(reply)),
            }
        }
        engine.tell_streams();
    }
    engine.lost().map(String::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The batches of `callers` who all call at once, and each again one batch after its answer.
    fn batches(callers: usize) -> [usize; 4] {
        let mut taken = 0;
        [(); 4].map(|()| {
            let waiting = callers - taken;
            taken = waiting.min(most_to_take(waiting, taken));
            taken
        })
    }

    #[test]
    fn many_callers_are_shared_evenly_and_a_few_are_kept_together() {
        assert_eq!(batches(256), [128; 4]);
        assert_eq!(batches(101), [51, 50, 51, 50]);
        assert_eq!(batches(30), [30, 0, 30, 0]);
        assert_eq!(batches(5_000), [512; 4]);
    }
}
