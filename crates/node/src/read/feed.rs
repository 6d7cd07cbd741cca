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
    let (start, until) = (from, until.min(from + MOST_EVENTS_FOR_PAGE));
    let (mut found, mut step) = (Vec::new(), EVENTS_IN_READ);
    while from < until {
        let end = until.min(from + step);
        // All that comes before any damage is given out, and only the page that starts at it fails.
        let leaves = match history.log.read(from..end) {
            Err(Error::Corrupt(_)) if step > 1 => {
                step /= 2;
                continue;
            }
            Err(Error::Corrupt(_)) if from > start => break,
            read => read?,
        };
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
