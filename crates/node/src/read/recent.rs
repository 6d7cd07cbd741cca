//! The latest events that this node has committed.
//!
//! The tree and the index go through every event just after its commit. From here they need not read it back and check it.

use std::{collections::VecDeque, ops::Range};

use parking_lot::Mutex;
use prost::bytes::Bytes;

use crate::store::Entry;

/// Room for several of the index's chapters.
const MOST_BYTES: usize = 3 << 20;

#[derive(Default)]
pub(crate) struct Recent(Mutex<Run>);

/// Events that follow each other in the log.
#[derive(Default)]
struct Run {
    first: u64,
    events: VecDeque<Bytes>,
    bytes: usize,
}

impl Recent {
    /// Adds `entries`, which are durable from index `first` on.
    pub(crate) fn add(&self, first: u64, entries: Vec<Entry>) {
        let mut run = self.0.lock();
        if !entries.is_empty() && run.first + run.events.len() as u64 != first {
            *run = Run { first, ..Run::default() };
        }
        for event in entries.into_iter().flat_map(Entry::into_events) {
            run.bytes += event.len();
            run.events.push_back(event);
        }
        while run.bytes > MOST_BYTES
            && let Some(oldest) = run.events.pop_front()
        {
            (run.first, run.bytes) = (run.first + 1, run.bytes - oldest.len());
        }
    }

    /// The bytes of the events at `indices`, if all are here.
    pub(super) fn events(&self, indices: &Range<u64>) -> Option<Vec<Bytes>> {
        let run = self.0.lock();
        let place = |index: u64| usize::try_from(index.checked_sub(run.first)?).ok();
        let places = place(indices.start)?..place(indices.end).filter(|&end| end <= run.events.len())?;
        Some(run.events.range(places).cloned().collect())
    }
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;
    use crate::{api::Event, store::Batch};

    /// An event that tells its own index, and takes a little over `bytes`.
    fn event(index: u64, bytes: usize) -> Event {
        Event { table: "t".repeat(bytes), round: index, ..Event::default() }
    }

    fn add(recent: &Recent, indices: Range<u64>, bytes: usize) {
        let mut batch = Batch::default();
        batch.push(&Vec::from_iter(indices.clone().map(|index| event(index, bytes)))).unwrap();
        recent.add(indices.start, batch.entries);
    }

    fn found(recent: &Recent, indices: Range<u64>) -> Option<Vec<u64>> {
        Some(recent.events(&indices)?.into_iter().map(|bytes| Event::decode(bytes).unwrap().round).collect())
    }

    #[test]
    fn it_gives_a_range_whole_or_not_at_all_and_starts_afresh_after_another_nodes_events() {
        let recent = Recent::default();
        add(&recent, 10..13, 1);
        add(&recent, 13..300, 1);
        recent.add(900, Vec::new());
        assert_eq!(found(&recent, 10..300), Some((10..300).collect()));
        assert_eq!(recent.events(&(12..13)), Some(vec![event(12, 1).encode_to_vec().into()]));
        assert_eq!([9..11, 299..301].map(|indices| found(&recent, indices)), [None, None]);

        add(&recent, 301..303, 1);
        assert_eq!(found(&recent, 301..303), Some(vec![301, 302]));
        assert_eq!([299..300, 300..302].map(|indices| found(&recent, indices)), [None, None]);
    }

    #[test]
    fn it_drops_the_oldest_beyond_three_mebibytes() {
        let recent = Recent::default();
        add(&recent, 0..40, 100_000);
        assert_eq!(found(&recent, 9..40), Some((9..40).collect()));
        assert_eq!(found(&recent, 8..40), None);
    }
}
