//! The stored requests to correct a studio round.

use super::history::History;
use crate::{
    api::{self, Event},
    failure::Failure,
    fair::TableId,
    store::Error,
    table::{Corrections, Round, Viewer},
};

/// The events of the requests to correct `round`.
pub(crate) fn events(history: &History, round: &Round) -> Result<Vec<Event>, Error> {
    history.corrections(round.table().as_str(), round.number())?.iter().map(|leaf| leaf.event()).collect()
}

/// The latest correction of a round that took effect, as `viewer` sees it.
pub(crate) fn in_force(
    history: &History,
    table: &TableId,
    number: u64,
    viewer: Viewer<'_>,
) -> Result<Option<api::Correction>, Failure> {
    if history.corrections(table.as_str(), number)?.is_empty() {
        return Ok(None);
    }
    let correction = history.round(viewer.operator, table, number, |round| {
        let damaged = |why| Error::Damaged(format!("table {table}, round {number}: its corrections: {why}"));
        Ok::<_, Error>(Corrections::after(round, &events(history, round)?).map_err(damaged)?.in_force(viewer))
    });
    Ok(correction??)
}
