//! The work on one line of an export that needs no other line, and so is done on all cores.

use prost::{Message, bytes::Bytes};

use super::repeats::{Mark, Unique};
use crate::{
    api::{Event, TableSettings},
    audit::format::{
        evidence::Included,
        export::{Line, Record},
    },
    fair::Digest,
    log::{self, Checkpoint},
};

pub(super) enum Parsed {
    Ruleset(String),
    Settings(Box<TableSettings>),
    Recalled(Included),
    /// The event is left out if its path does not lead to the checkpoint.
    Earlier(u64, Option<Event>),
    Event {
        index: u64,
        hash: Digest,
        /// None if its bytes are no event.
        event: Option<Event>,
        marks: [Option<Mark>; 3],
    },
}

impl Parsed {
    pub(super) fn of(line: &Line, signed: &Checkpoint) -> Result<Self, String> {
        Ok(match line.parse()? {
            Record::Ruleset(text) => Self::Ruleset(text),
            Record::Settings(settings) => Self::Settings(settings),
            Record::Recalled(event) => Self::Recalled(event),
            Record::Earlier { index, leaf, path } => {
                let is_included = log::is_included(&leaf, index, &path, signed.size(), signed.root());
                Self::Earlier(index, Event::decode(leaf.as_slice()).ok().filter(|_| is_included))
            }
            Record::Event { index, leaf } => {
                let (hash, event) = (log::leaf_hash(&leaf), Event::decode(Bytes::from(leaf)).ok());
                let marks = event.as_ref().map(|event| marks(index, event)).unwrap_or_default();
                Self::Event { index, hash, event, marks }
            }
        })
    }
}

/// What `event` holds that no other event may.
fn marks(index: u64, event: &Event) -> [Option<Mark>; 3] {
    let creates = event.opened().filter(|_| event.round == 1);
    [
        event
            .call
            .as_ref()
            .map(|call| Unique::Call.mark([call.operator.as_bytes(), call.id.as_bytes()], index)),
        creates.map(|_| Unique::Table.mark([event.table.as_bytes(), b""], index)),
        event.ended().map(|ended| Unique::Seed.mark([&ended.server_seed, b""], index)),
    ]
}
