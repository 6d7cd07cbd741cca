//! The feeds of settlements and of adjustments, which are views of the log.

use super::history::History;
use crate::{
    api,
    failure::Failure,
    store::{Error, FEED_SPAN, adjustments_of},
    table::{adjustment, settlement},
};

const MOST_SPANS_FOR_PAGE: usize = 128;

/// One operator's feed.
pub(crate) struct Feed<T> {
    /// Its name in the store's index.
    pub(crate) name: String,
    operator: String,
    /// The entry of an operator's feed that an event is, if it is one.
    entry: fn(&api::Event, &str) -> Option<T>,
}

pub(crate) fn settlements(operator: &str) -> Feed<api::Settlement> {
    Feed { name: operator.into(), operator: operator.into(), entry: settlement }
}

pub(crate) fn adjustments(operator: &str) -> Feed<api::Adjustment> {
    Feed { name: adjustments_of(operator), operator: operator.into(), entry: adjustment }
}

impl<T> Feed<T> {
    /// At most `most` entries between two indices, and the index to go on from. It reads only the spans that hold one.
    pub(crate) fn page(
        &self,
        history: &History,
        start: u64,
        until: u64,
        most: usize,
    ) -> Result<(Vec<T>, u64), Failure> {
        if start >= until {
            return Ok((Vec::new(), start));
        }
        let all = start / FEED_SPAN..until.div_ceil(FEED_SPAN);
        let spans = history.journal.feed_spans(&self.name, all, MOST_SPANS_FOR_PAGE)?;
        let (mut found, mut from, mut step) = (Vec::new(), start, FEED_SPAN);
        for span in &spans {
            from = from.max(span * FEED_SPAN);
            let end = until.min((span + 1) * FEED_SPAN);
            while from < end {
                // All that comes before any damage is given out, and only the page that starts at it fails.
                let leaves = match history.log.read(from..end.min(from + step)) {
                    Err(Error::Corrupt(_)) if step > 1 => {
                        step /= 2;
                        continue;
                    }
                    Err(Error::Corrupt(_)) if from > start => return Ok((found, from)),
                    read => read?,
                };
                for leaf in leaves {
                    from = leaf.index + 1;
                    found.extend((self.entry)(&leaf.event()?, &self.operator));
                    if found.len() == most {
                        return Ok((found, from));
                    }
                }
            }
        }
        Ok((found, if spans.len() == MOST_SPANS_FOR_PAGE { from } else { until }))
    }
}
