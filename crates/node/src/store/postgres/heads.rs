//! The latest sequence number of each table, for as long as no other node writes.
//!
//! Looking one up takes two indices. They can only have changed if the log has grown by events that this node has not
//! been told it wrote, and then all are forgotten.

use std::collections::{BTreeSet, HashMap};

use crate::{fair::TableId, store::Batch};

const MOST_KNOWN: usize = 100_000;

#[derive(Default)]
pub(super) struct Heads {
    /// The size of the log at which they hold.
    log_size: u64,
    known: HashMap<String, u64>,
}

impl Heads {
    pub(super) fn log_size(&self) -> u64 {
        self.log_size
    }

    /// Each of `tables` once, and how many at the start of that list are unknown.
    pub(super) fn unknown_first<'a>(&mut self, tables: &'a [TableId]) -> (Vec<&'a TableId>, usize) {
        if self.known.len() > MOST_KNOWN {
            self.known.clear();
        }
        let (known, mut all): (Vec<_>, Vec<_>) = BTreeSet::from_iter(tables)
            .into_iter()
            .partition(|table| self.known.contains_key(table.as_str()));
        let unknown = all.len();
        all.extend(known);
        (all, unknown)
    }

    /// The heads of those `tables` that exist in a log of `log_size`. The first were `found` there, or all if it has grown.
    pub(super) fn complete(
        &mut self,
        log_size: u64,
        tables: &[&TableId],
        found: Vec<Option<u64>>,
    ) -> Vec<(TableId, u64)> {
        self.reach(log_size);
        let found = tables.iter().zip(found).filter_map(|(table, head)| Some((table.to_string(), head?)));
        self.known.extend(found);
        tables.iter().filter_map(|&table| Some((table.clone(), *self.known.get(table.as_str())?))).collect()
    }

    /// Takes in a `batch` that this node has written from index `first` on.
    pub(super) fn follow(&mut self, first: u64, batch: &Batch) {
        self.reach(first);
        for entry in &batch.entries {
            if let Some(head) = self.known.get_mut(&entry.table) {
                *head = entry.sequence + entry.count - 1;
            }
        }
        self.log_size += batch.events();
    }

    fn reach(&mut self, log_size: u64) {
        if std::mem::replace(&mut self.log_size, log_size) != log_size {
            self.known.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Event;

    /// One look at the tables `a` and `b`, in a log of `size` where they have the heads `stored`. Returns the heads that
    /// it gives, and how many it looked up.
    fn look(heads: &mut Heads, size: u64, stored: [Option<u64>; 2]) -> ([Option<u64>; 2], usize) {
        let ids: [TableId; 3] = ["a", "b", "a"].map(|id| id.parse().unwrap());
        let (tables, unknown) = heads.unknown_first(&ids);
        let asked = if size == heads.log_size() { unknown } else { tables.len() };
        let found = tables[..asked].iter().map(|&table| stored[usize::from(*table == ids[1])]).collect();
        let given = heads.complete(size, &tables, found);
        ([0, 1].map(|at| given.iter().find(|(table, _)| *table == ids[at]).map(|&(_, head)| head)), asked)
    }

    fn write(heads: &mut Heads, first: u64, table: &str, sequences: [u64; 2]) {
        let mut batch = Batch::default();
        let event = |sequence| Event { table: table.into(), sequence, ..Event::default() };
        batch.push(&sequences.map(event)).unwrap();
        heads.follow(first, &batch);
    }

    #[test]
    fn a_head_is_looked_up_again_only_after_another_node_has_written() {
        let heads = &mut Heads::default();
        assert_eq!(look(heads, 10, [Some(4), None]), ([Some(4), None], 2));
        write(heads, 10, "a", [5, 6]);
        write(heads, 12, "b", [0, 1]);
        assert_eq!(look(heads, 14, [Some(6), Some(1)]), ([Some(6), Some(1)], 1));
        assert_eq!(look(heads, 14, [Some(6), Some(1)]), ([Some(6), Some(1)], 0));

        // Another node writes before a look, and then between a look and a commit.
        assert_eq!(look(heads, 15, [Some(7), Some(1)]), ([Some(7), Some(1)], 2));
        write(heads, 16, "b", [2, 3]);
        assert_eq!(look(heads, 18, [Some(8), Some(3)]), ([Some(8), Some(3)], 2));
    }
}
