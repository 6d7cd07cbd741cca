//! Writes the rows of each span that has become full.

use super::{
    rows::{self, Marks, Row, Subject, Times},
    span::{Span, TOP},
    tally::Tally,
};
use crate::{
    read::History,
    store::{Error, IndexRow, decode},
};

/// How many events the index takes in at a time.
pub(crate) const CHAPTER: u64 = Span { level: 1, place: 0 }.events().end;

/// Indexes the next chapter, if the log has all of it. Returns how many events the log needs for the next step.
pub(crate) fn extend(history: &History) -> Result<u64, Error> {
    let chapter = Span { level: 1, place: rows::progress(history)? };
    if history.journal.size()? < chapter.events().end {
        return Ok(chapter.events().end);
    }
    history.journal.keep_index_rows(from_events(history, chapter)?)?;
    for span in std::iter::successors(chapter.completes(), |span| span.completes()) {
        history.journal.keep_index_rows(from_parts(history, span)?)?;
    }
    history.journal.keep_index_rows(vec![Row::Progress.holding((chapter.place + 1).to_le_bytes().into())])?;
    Ok(chapter.events().end + CHAPTER)
}

fn from_events(history: &History, chapter: Span) -> Result<Vec<IndexRow>, Error> {
    let (mut times, mut found, mut tally) = (Vec::new(), Vec::new(), Tally::default());
    for (bit, part) in chapter.parts() {
        for (index, bytes) in part.events().zip(history.log.follow(part.events())?) {
            let event = decode(index, bytes)?;
            times.push(event.at_millis);
            found.extend(Subject::of(&event).map(|subject| (subject.hash(), bit)));
            tally.count(history, &event)?;
        }
    }
    let rows = [Times::of(times.into_iter()).row(chapter), Row::Tally(chapter).holding(tally.encode())];
    Ok(rows.into_iter().chain(Marks::of(found.into_iter()).rows(chapter)).collect())
}

/// A row that one of its parts lacks is left out, and readers then go down to the parts.
fn from_parts(history: &History, span: Span) -> Result<Vec<IndexRow>, Error> {
    let times: Option<Vec<Times>> =
        span.parts().map(|(_, part)| rows::times(history, part)).collect::<Result<_, _>>()?;
    let mut rows = Vec::from_iter(times.map(|times| Times::of(times.iter().flat_map(Times::ends)).row(span)));
    if span.level <= TOP {
        rows.extend(tally_of_parts(history, span)?.map(|tally| Row::Tally(span).holding(tally.encode())));
        rows.extend(marks_of_parts(history, span)?.iter().flat_map(|marks| marks.rows(span)));
    }
    Ok(rows)
}

fn tally_of_parts(history: &History, span: Span) -> Result<Option<Tally>, Error> {
    let mut all = Tally::default();
    for (_, part) in span.parts() {
        let Some(tally) = rows::tally(history, part)? else { return Ok(None) };
        all.absorb(tally, &|_| true)?;
    }
    Ok(Some(all))
}

fn marks_of_parts(history: &History, span: Span) -> Result<Option<Marks>, Error> {
    let mut found = Vec::new();
    for (bit, part) in span.parts() {
        for shard in 0..part.shards() {
            let Some(marks) = rows::marks(history, part, shard)? else { return Ok(None) };
            found.extend(marks.into_hashes().map(|hash| (hash, bit)));
        }
    }
    Ok(Some(Marks::of(found.into_iter())))
}
