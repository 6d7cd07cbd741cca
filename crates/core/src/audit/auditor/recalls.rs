//! Gathers each correction's events with those of its round.
//!
//! A correction may come long after its round, which an audit no longer holds. So an export recalls that round and its
//! earlier corrections just before it, each event with its path to the checkpoint.

use prost::Message;

use crate::{
    api::{Event, event::Kind},
    audit::format::evidence::Included,
    fair::Digest,
    log::Checkpoint,
    table::corrected_round,
};

/// A round, and every event of the requests to correct it up to the latest.
pub(super) struct Recall {
    pub(super) table: String,
    pub(super) round: u64,
    pub(super) events: Vec<Event>,
    pub(super) corrections: Vec<Event>,
    /// Whether the latest request is in the export, and not only the end of its events.
    pub(super) is_whole: bool,
}

#[derive(Default)]
pub(super) struct Recalls {
    /// What has been recalled since the last event, and the last one's path and index.
    recalled: Vec<Event>,
    path: Vec<Digest>,
    last: Option<u64>,
    current: Option<Recall>,
}

impl Recalls {
    /// Takes a recalled event, unless it is not in the log, in order, before the event `next`.
    pub(super) fn recall(&mut self, event: &Included, signed: &Checkpoint, next: u64) -> Option<()> {
        let leaf = event
            .leaf_in(signed, &mut self.path)
            .filter(|_| self.last < Some(event.index) && event.index < next)?;
        self.last = Some(event.index);
        self.recalled.push(Event::decode(leaf.as_slice()).ok()?);
        Some(())
    }

    /// Takes the log's next event. Returns the correction that has ended before it, if one has.
    pub(super) fn add(&mut self, event: &Event) -> Option<Recall> {
        let (recalled, is_whole) =
            (std::mem::take(&mut self.recalled), matches!(event.kind, Some(Kind::CorrectionAsked(_))));
        self.last = None;
        let Some((table, round)) = corrected_round(event) else { return self.current.take() };
        let ended = self.current.take_if(|_| is_whole);
        let current = self.current.get_or_insert_with(|| {
            let (events, corrections) = recalled.into_iter().partition(|event| !event.table.is_empty());
            Recall { table: table.into(), round, events, corrections, is_whole }
        });
        current.corrections.push(event.clone());
        ended
    }

    /// The correction whose events end the export, if one's do.
    pub(super) fn finish(&mut self) -> Option<Recall> {
        self.current.take()
    }
}
