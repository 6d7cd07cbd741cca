//! Goes down the tree of spans, to only those that a question bears on.

use std::ops::Range;

use super::{
    rows::{self, Subject},
    span::{Span, TOP},
    tally::{Class, Tally},
};
use crate::{read::History, store::Error};

/// The runs of events that may hold a subject's bets in a period, the latest first.
pub(crate) struct Walk<'a> {
    history: &'a History,
    hash: u64,
    period: Range<i64>,
    /// The index that everything from on has been passed.
    before: u64,
    /// The spans that are still to be looked at, the latest last.
    ahead: Vec<Span>,
}

impl<'a> Walk<'a> {
    /// A walk back from the index `before`.
    pub(crate) fn new(history: &'a History, subject: Subject<'_>, period: Range<i64>, before: u64) -> Self {
        Self { history, hash: subject.hash(), period, before, ahead: vec![Span::covering(before)] }
    }

    /// The index that a later walk can go on from, unless this one is done.
    pub(crate) fn rest(&self) -> Option<u64> {
        self.ahead.last().map(|span| span.events().end.min(self.before))
    }

    /// Looks at one span. Returns its events if they are to be read.
    pub(crate) fn step(&mut self) -> Result<Option<Range<u64>>, Error> {
        let Some(span) = self.ahead.pop() else { return Ok(None) };
        if span.level == 0 {
            return Ok(Some(span.events().start..span.events().end.min(self.before)));
        }
        let marks =
            if span.level <= TOP { rows::marks(self.history, span, span.shard_of(self.hash))? } else { None };
        let wanted = marks.map_or(u16::MAX, |marks| marks.parts(self.hash));
        if wanted != 0 && rows::times(self.history, span)?.is_none_or(|times| times.overlap(&self.period)) {
            let parts =
                span.parts().filter(|(bit, part)| wanted & bit != 0 && part.events().start < self.before);
            self.ahead.extend(parts.map(|(_, part)| part));
        }
        Ok(None)
    }
}

/// The money of the `wanted` classes in those of the first `size` events that lie in `period`.
pub(crate) fn tally(
    history: &History,
    period: &Range<i64>,
    size: u64,
    wanted: &dyn Fn(&Class) -> bool,
) -> Result<Tally, Error> {
    let (mut all, mut ahead) = (Tally::default(), vec![Span::covering(size)]);
    while let Some(span) = ahead.pop() {
        let Range { start, end } = span.events();
        if span.level == 0 {
            let mut tally = Tally::default();
            for leaf in history.log.read(start..end.min(size))? {
                let event = leaf.event()?;
                if period.contains(&event.at_millis) {
                    tally.count(history, &event)?;
                }
            }
            all.absorb(tally, wanted)?;
            continue;
        }
        let times = if end <= size { rows::times(history, span)? } else { None };
        let stored = match times {
            Some(times) if !times.overlap(period) => continue,
            Some(times) if times.lie_within(period) && span.level <= TOP => rows::tally(history, span)?,
            _ => None,
        };
        match stored {
            Some(tally) => all.absorb(tally, wanted)?,
            None => {
                ahead.extend(span.parts().map(|(_, part)| part).filter(|part| part.events().start < size))
            }
        }
    }
    Ok(all)
}
