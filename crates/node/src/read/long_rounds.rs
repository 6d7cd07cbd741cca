//! Keeps crowded rounds that have ended in memory.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{fair::TableId, table::Round};

/// A round of fewer events is replayed about as fast as it is found.
const FEWEST_EVENTS_TO_KEEP: u64 = 256;
const MOST_EVENTS_KEPT: u64 = 500_000;

/// The latest long rounds that were read after their end. Every player of a crowded round asks for it at
/// about the same time, and a replay for each would take the square of their number.
#[derive(Default)]
pub(super) struct LongRounds(Mutex<VecDeque<Arc<Round>>>);

impl LongRounds {
    pub(super) fn find(&self, table: &TableId, number: u64) -> Option<Arc<Round>> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find(|round| round.number() == number && round.table() == table).cloned()
    }

    /// Keeps `round` if it is long, and can no longer change.
    pub(super) fn offer(&self, round: &Arc<Round>) {
        if !round.is_over()
            || round.events() < FEWEST_EVENTS_TO_KEEP
            || self.find(round.table(), round.number()).is_some()
        {
            return;
        }
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut events = round.events();
        kept.retain(|older| {
            events += older.events();
            events <= MOST_EVENTS_KEPT
        });
        kept.push_front(round.clone());
    }
}
