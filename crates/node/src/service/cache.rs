//! The rounds that are in memory. Any of them can be dropped at any time, and replayed from the journal.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, PoisonError},
};

use crate::{fair::TableId, journal::TableRow, table::Round};

/// Between this many tables and twice as many of the most recently used stay in memory.
const OPEN_GENERATION: usize = 50_000;
/// The same for closed tables, whose players look at them for only a moment more.
const CLOSED_GENERATION: usize = 128;
/// A round of fewer events is replayed about as fast as it is found.
const FEWEST_EVENTS_TO_KEEP: u64 = 256;
const MOST_EVENTS_KEPT: u64 = 500_000;

/// A table's current round, and its row as the store has it.
pub(super) struct Table {
    pub(super) round: Round,
    pub(super) row: Option<TableRow>,
}

/// The engine's tables.
#[derive(Default)]
pub(super) struct Cache {
    open: Generations,
    closed: Generations,
}

#[derive(Default)]
struct Generations {
    recent: HashMap<TableId, Box<Table>>,
    older: HashMap<TableId, Box<Table>>,
}

impl Cache {
    /// Takes a table out. Whoever changes it puts it back only once the change is durable.
    pub(super) fn take(&mut self, id: &TableId) -> Option<Box<Table>> {
        [&mut self.open, &mut self.closed]
            .into_iter()
            .find_map(|tables| tables.recent.remove(id).or_else(|| tables.older.remove(id)))
    }

    pub(super) fn put(&mut self, table: Box<Table>) {
        let (tables, generation) = if table.round.is_over() {
            (&mut self.closed, CLOSED_GENERATION)
        } else {
            (&mut self.open, OPEN_GENERATION)
        };
        if tables.recent.len() == generation {
            tables.older = std::mem::take(&mut tables.recent);
        }
        tables.recent.insert(table.round.table().clone(), table);
    }
}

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
