//! What is asked of the engine, and what it replies.

use crate::{
    api,
    failure::Failure,
    fair::TableId,
    store::CallKey,
    table::{Command, Correction, Plan, Refusal, Update},
};

/// What a handler asks of the engine.
#[derive(Clone, Debug)]
pub(crate) enum Request {
    Change(api::Call, Change),
    /// Answered as the call was; if there was none, the id is barred.
    Resolve(api::Call),
    /// Logs an event of no table, unless its call has been logged.
    Note(Option<api::Call>, api::Noted),
    /// Brings a table that another node has changed up to date, so that its streams hear of what they can see.
    Refresh(TableId),
    /// Answered with the table's current round as `player` sees it, or without one, with the table.
    Look {
        operator: String,
        table: TableId,
        player: Option<String>,
    },
}

/// What a call would change.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Create(TableId, Plan),
    /// A command for a table, in the round that it names if any.
    Command(TableId, Option<u64>, Command),
    /// A change of a table's next round, which is completed from what that round would have.
    Update(TableId, Update),
    /// A correction of a table's round that has ended.
    Correct(TableId, u64, Correction),
    /// A malformed request. It still comes here, since its refusal is final only if its id is unused.
    Malformed(Refusal),
}

/// What became of a request.
#[derive(Debug)]
pub(crate) enum Reply {
    Answer(Box<api::Answer>),
    /// Its id is that of the call whose first event has this index. `History::earlier` has the answer.
    Earlier(u64),
    /// The request is to be made again while these events are lent from the archive, which the engine never waits for.
    Archived(Box<Request>, Vec<u64>),
    Failed(Failure),
}

/// A call of the service's own. No key's operator can have its name, so no caller can take or bar such an id.
pub(crate) fn service_call(id: String) -> api::Call {
    api::Call { operator: "(service)".into(), id, ..Default::default() }
}

impl Request {
    /// Logs `noted`: once for each `id`, or without one, every time.
    pub(crate) fn note(id: Option<String>, noted: api::Noted) -> Self {
        Self::Note(id.map(service_call), noted)
    }

    /// The ids that deciding it looks up.
    pub(super) fn calls(&self) -> [Option<CallKey>; 2] {
        match self {
            Self::Change(call, Change::Command(_, _, Command::Cancel { slip })) => {
                [&call.id, slip].map(|id| Some(CallKey::new(&call.operator, id)))
            }
            Self::Change(api::Call { operator, id, .. }, _)
            | Self::Resolve(api::Call { operator, id, .. }) => [Some(CallKey::new(operator, id)), None],
            Self::Note(call, _) => [call.as_ref().map(|call| CallKey::new(&call.operator, &call.id)), None],
            Self::Look { .. } | Self::Refresh(_) => [None, None],
        }
    }

    pub(crate) fn table(&self) -> Option<&TableId> {
        match self {
            Self::Change(
                _,
                Change::Create(table, _)
                | Change::Command(table, ..)
                | Change::Update(table, _)
                | Change::Correct(table, ..),
            )
            | Self::Refresh(table)
            | Self::Look { table, .. } => Some(table),
            Self::Change(_, Change::Malformed(_)) | Self::Resolve(_) | Self::Note(..) => None,
        }
    }
}
