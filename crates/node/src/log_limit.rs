//! Keeps a warning that can come thousands of times a second from filling the log.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// Lets one line through each second.
pub(crate) struct LogLimit(Mutex<(Option<Instant>, u64)>);

impl LogLimit {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new((None, 0)))
    }

    /// Counts one occurrence. If a line is due, returns how many occurrences it stands for.
    pub(crate) fn count(&self) -> Option<u64> {
        let (logged_at, times) = &mut *self.0.lock();
        *times += 1;
        if logged_at.is_some_and(|at| at.elapsed() < Duration::from_secs(1)) {
            return None;
        }
        *logged_at = Some(Instant::now());
        Some(std::mem::take(times))
    }
}
