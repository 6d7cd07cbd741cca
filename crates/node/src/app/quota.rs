//! One operator's quota of the service, so that no operator can starve the rest.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::failure::Failure;

/// What each operator may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    /// Calls in a second, of which a whole second's may come at once. 0 is no limit.
    pub(crate) rate: u32,
    /// Calls in progress, and apart from them, open streams.
    pub(crate) calls: usize,
    pub(crate) streams: usize,
    /// Threads in each line of readers, and exports, each of which holds a thread of its own.
    pub(crate) readers: usize,
    pub(crate) exports: usize,
}

/// How many of an operator's streams may have a large message on its way.
const MOST_LARGE_MESSAGES: usize = 32;
/// A change can wake every watcher of a table. They take turns to look, and so cannot fill the engine's queue.
const MOST_LOOKING: usize = 64;

/// Reads wait only behind those of their own kind.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Read,
    Retry,
    Replay,
}

/// Whose quota some work counts toward. The service's own counts toward none.
#[derive(Clone, Default)]
pub(crate) struct Share(pub(super) Option<Arc<Quota>>);

/// What one operator is using.
#[derive(Debug)]
pub(super) struct Quota {
    rate: u32,
    /// When the calls so far would have been over at exactly the allowed rate.
    paid_until: Mutex<Instant>,
    pub(super) calls: Arc<Semaphore>,
    pub(super) streams: Arc<Semaphore>,
    pub(super) readers: [Arc<Semaphore>; 3],
    pub(super) exports: Arc<Semaphore>,
    pub(super) large_messages: Arc<Semaphore>,
    pub(super) looking: Arc<Semaphore>,
}

impl Quota {
    pub(super) fn new(limit: Limit, now: Instant) -> Self {
        let places = |count| Arc::new(Semaphore::new(count));
        Self {
            rate: limit.rate,
            paid_until: Mutex::new(now),
            calls: places(limit.calls),
            streams: places(limit.streams),
            // Plain reads mostly wait for the store, and the others for a core.
            readers: [limit.readers + 1, limit.readers, limit.readers].map(places),
            exports: places(limit.exports),
            large_messages: places(MOST_LARGE_MESSAGES),
            looking: places(MOST_LOOKING),
        }
    }

    /// Counts a call at `now`, unless it would be over the rate.
    pub(super) fn admits(&self, now: Instant) -> bool {
        let second = Duration::from_secs(1);
        let Some(interval) = second.checked_div(self.rate) else { return true };
        let mut paid_until = self.paid_until.lock();
        let then = (*paid_until).max(now) + interval;
        let admitted = then <= now + second;
        if admitted {
            *paid_until = then;
        }
        admitted
    }
}

impl Share {
    /// Waits for one of the operator's own places of some `kind`.
    pub(super) async fn turn(
        &self,
        kind: impl FnOnce(&Quota) -> &Arc<Semaphore>,
    ) -> Option<OwnedSemaphorePermit> {
        kind(self.0.as_ref()?).clone().acquire_owned().await.ok()
    }

    /// The same, at once or not at all.
    pub(super) fn place(
        &self,
        kind: impl FnOnce(&Quota) -> &Arc<Semaphore>,
    ) -> Result<Option<OwnedSemaphorePermit>, Failure> {
        self.0.as_deref().map(kind).map(place).transpose()
    }
}

/// One of `places`, at once or not at all.
pub(super) fn place(places: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit, Failure> {
    places.clone().try_acquire_owned().map_err(|_| Failure::Overloaded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seconds_calls_may_come_at_once_and_then_only_at_the_rate() {
        let start = Instant::now();
        let quota = Quota::new(Limit { rate: 10, calls: 1, streams: 1, readers: 1, exports: 1 }, start);
        let admitted =
            |millis| (0..100).filter(|_| quota.admits(start + Duration::from_millis(millis))).count();
        assert_eq!([0, 99, 100, 450, 60_000].map(admitted), [10, 0, 1, 3, 10]);
    }
}
