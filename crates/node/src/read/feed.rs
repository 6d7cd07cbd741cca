//! The feeds of settlements and of adjustments, which are views of the log.

use super::history::History;
use crate::{api, failure::Failure, store::Error};

/// How many events are read at a time, and how many at most for one page.
const EVENTS_IN_READ: u64 = 1024;
const MOST_EVENTS_FOR_PAGE: u64 = 32 * EVENTS_IN_READ;

/// The entry of an operator's feed that an event is, if it is one.
pub(crate) type Feed<T> = fn(&api::Event, &str) -> Option<T>;

/// At most `most` entries of `operator`'s `feed` between two indices, and the index to go on from.
pub(crate) fn page<T>(
    history: &History,
    (feed, operator): (Feed<T>, &str),
    mut from: u64,
    until: u64,
    most: usize,
) -> Result<(Vec<T>, u64), Failure> {
    let (until, mut found) = (until.min(from + MOST_EVENTS_FOR_PAGE), Vec::new());
    while from < until {
        let end = until.min(from + EVENTS_IN_READ);
        let leaves = history.journal.read(from..end)?;
        if leaves.len() as u64 != end - from {
            return Err(Error::Damaged(format!("the log has a gap between {from} and {end}")).into());
        }
        for leaf in leaves {
            found.extend(feed(&leaf.event()?, operator));
            if found.len() == most {
                return Ok((found, leaf.index + 1));
            }
        }
        from = end;
    }
    Ok((found, from))
}
