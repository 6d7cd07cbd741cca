//! The settlement feed, which is a view of the log.

use super::history::History;
use crate::{api, failure::Failure, store::Error, table::settlement};

/// How many events are read at a time, and how many at most for one page.
const EVENTS_IN_READ: u64 = 1024;
const MOST_EVENTS_FOR_PAGE: u64 = 32 * EVENTS_IN_READ;

/// At most `most` of `operator`'s settlements between two indices, and the index to go on from.
pub(crate) fn settlements(
    history: &History,
    operator: &str,
    mut from: u64,
    until: u64,
    most: usize,
) -> Result<(Vec<api::Settlement>, u64), Failure> {
    let (until, mut found) = (until.min(from + MOST_EVENTS_FOR_PAGE), Vec::new());
    while from < until {
        let end = until.min(from + EVENTS_IN_READ);
        let leaves = history.journal.read(from..end)?;
        if leaves.len() as u64 != end - from {
            return Err(Error::Damaged(format!("the log has a gap between {from} and {end}")).into());
        }
        for leaf in leaves {
            found.extend(settlement(&leaf.event()?, operator));
            if found.len() == most {
                return Ok((found, leaf.index + 1));
            }
        }
        from = end;
    }
    Ok((found, from))
}
