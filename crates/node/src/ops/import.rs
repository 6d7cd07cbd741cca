//! Builds a store from a log: first the events with the indices that each one gives, and then the tables' rows.

use std::ops::Range;

use super::error::StoreError;
use crate::{
    api::{self, Event},
    app::Caller,
    log::Checkpoint,
    read::History,
    store::{self, Batch, Leaf, MOST_IN_ENTRY, Store, TableRow},
    table::Round,
};

const EVENTS_IN_COMMIT: u64 = 4096;

/// Copies a log into a store that has no identity yet.
pub(super) struct Import<'a> {
    store: &'a mut dyn Store,
    /// What the log must hash to.
    goal: &'a Checkpoint,
    progress: &'a mut dyn FnMut(u64, u64),
    /// How many events an earlier attempt copied, and how many have been given.
    held: u64,
    given: u64,
    /// Whether a call so far was made with an API key.
    has_had_keys: bool,
    batch: Batch,
    /// The events that the latest call of an operator made, and the latest event of any table.
    last_call: Range<u64>,
    last_event: Option<Event>,
    /// Events that will share an entry, and their stored bytes.
    events: Vec<Event>,
    leaves: Vec<Vec<u8>>,
}

impl<'a> Import<'a> {
    pub(super) fn new(
        store: &'a mut dyn Store,
        goal: &'a Checkpoint,
        progress: &'a mut dyn FnMut(u64, u64),
    ) -> Result<Self, StoreError> {
        let (held, (batch, last_call, last_event, events, leaves)) =
            (store.journal().size()?, Default::default());
        Ok(Self {
            store,
            goal,
            progress,
            held,
            given: 0,
            has_had_keys: false,
            batch,
            last_call,
            last_event,
            events,
            leaves,
        })
    }

    /// Takes the log's next event.
    pub(super) fn push(&mut self, bytes: Vec<u8>) -> Result<(), StoreError> {
        let leaf = Leaf { index: self.given, bytes, is_checked: false };
        self.given += 1;
        if leaf.index < self.held {
            return Ok(());
        }
        let event = leaf.event()?;
        // Release 0.1.0 logged no key, so an operator's name has to tell. The service's own calls have no such name.
        let is_named =
            |name: &str| name != Caller::local().operator && name.parse::<crate::fair::TableId>().is_ok();
        let is_keyed = |call: &api::Call| !call.key.is_empty() || is_named(&call.operator);
        self.has_had_keys |= event.call.as_ref().is_some_and(is_keyed);
        let is_apart =
            |last: &Event| event.call.is_some() || last.table != event.table || last.opened().is_some();
        if self.events.len() == MOST_IN_ENTRY || self.events.last().is_some_and(is_apart) {
            self.end_entry(EVENTS_IN_COMMIT)?;
        }
        if let Some(opened) = event.opened().filter(|_| event.round == 1) {
            // Its entries need a row to refer to. As an open table, it gets its true one from `revisit_tables`.
            let summary = api::TableSummary {
                id: event.table.clone(),
                owner: opened.owner.clone(),
                ..Default::default()
            };
            self.batch.tables.push(TableRow { summary, guests: Vec::new(), deadline: None, is_timed: false });
        }
        if let Some(call) = event.call.as_ref().filter(|call| !call.operator.is_empty()) {
            self.last_call = leaf.index..leaf.index + u64::from(call.events);
        }
        self.events.push(event);
        self.leaves.push(leaf.bytes);
        Ok(())
    }

    /// Checks, by hashing it, that the store now holds just the log. `history` reads that store.
    pub(super) fn finish(mut self, history: &History) -> Result<(), StoreError> {
        self.end_entry(1)?;
        let copied = history.checkpoint()?;
        if (copied.size(), copied.root()) != (self.goal.size(), self.goal.root()) {
            return Err(StoreError::new(match self.held {
                0 => "the copy does not hash to the log's checkpoint, so one of the two stores is damaged",
                _ => "that store already held a part of another log: empty it, and run this again",
            }));
        }
        if self.is_cut_short(history)? {
            return Err(StoreError::new(format_args!(
                "the log stops in the middle of one step of a table, which no store does: export it again with \
                 --to {}, and restore that into an empty place",
                self.last_call.start
            )));
        }
        Ok(())
    }

    /// An export may end at any event, and so among those that one call or one deadline made.
    fn is_cut_short(&self, history: &History) -> Result<bool, StoreError> {
        let Some(last) = &self.last_event else { return Ok(false) };
        let lacks_next_round = last.ended().is_some_and(|ended| !ended.next_commitment.is_empty());
        let table = last.table.parse().map_err(StoreError::new)?;
        Ok(history.is_cut_short(&table, last.round)? || lacks_next_round || self.last_call.end > self.given)
    }

    /// Commits as well, if that makes `enough` events.
    fn end_entry(&mut self, enough: u64) -> Result<(), StoreError> {
        self.batch.push_stored(&self.events, &std::mem::take(&mut self.leaves))?;
        if let Some(last) = self.events.pop().filter(|last| !last.table.is_empty()) {
            self.last_event = Some(last);
        }
        self.events.clear();
        if self.batch.events() >= enough {
            if std::mem::take(&mut self.has_had_keys) {
                self.store.require_api_keys()?;
            }
            let written = self.store.commit(&std::mem::take(&mut self.batch))?;
            (self.progress)(written.end, self.goal.size());
        }
        Ok(())
    }
}

/// Replays the latest round of each table that is listed as open, lets `change` add to it, and writes its row.
pub(super) fn revisit_tables(
    store: &mut dyn Store,
    history: &History,
    mut change: impl FnMut(&mut Round, &mut Batch) -> Result<(), StoreError>,
) -> Result<(), StoreError> {
    for page in history.log.open_tables(history.journal.size()?) {
        let mut batch = Batch::default();
        for (table, _) in page? {
            let no_round = || store::Error::Damaged(format!("table {table} has no round"));
            let mut round = history.current(&table)?.ok_or_else(no_round)?;
            change(&mut round, &mut batch)?;
            batch.tables.push(TableRow::of(&round));
        }
        store.commit(&batch)?;
    }
    Ok(())
}
