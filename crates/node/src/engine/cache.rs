//! The rounds that are in memory. Any of them can be dropped at any time, and replayed from the journal.

use std::collections::HashMap;

use crate::{api, fair::TableId, store::TableRow, table::Round};

/// Between this many tables and twice as many of the most recently used stay in memory.
const OPEN_GENERATION: usize = 50_000;
/// The same for closed tables, whose players look at them for only a moment more.
const CLOSED_GENERATION: usize = 128;

/// A table's current round, and its row as the store has it.
pub(super) struct Table {
    pub(super) round: Round,
    pub(super) row: Option<TableRow>,
    /// What a spectator saw after the last batch, if any stream follows the table.
    pub(super) shown: Option<Box<api::Round>>,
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
