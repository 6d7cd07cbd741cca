//! The rows of the two large indices that are not in their tables yet.
//!
//! Calls' keys are random, and tables take turns, so indexing an entry as it is committed would rewrite two
//! scattered pages for it: twenty times the bytes of the entry. So a commit only appends. The log is divided into
//! spans, and once a span is full, the commits that follow file its rows in key order, a slice at a time.
//!
//! Until then the rows are found here. They are only ever read back from `entries`, never told to it by the writer,
//! so no crash or failed commit can make them differ from what is durable, and another process sees the same.
//!
//! In a long log, even a span's calls would each land on a page of their own. So they are filed on a shelf, which is a small
//! second range of `calls`. With each slice, one part of the shelf moves to its place, with the calls of many spans.

use std::{
    collections::{BTreeSet, VecDeque},
    ops::RangeInclusive,
};

use rusqlite::{Connection, OptionalExtension};

use crate::store::{CallKey, Error, MOST_IN_ENTRY, journal::signed};

/// How many events a span has, and in how many slices it is filed. Both are part of the stored format.
pub(super) const SPAN: u64 = 1 << 17;
const SLICES: u64 = 256;
/// A slice is filed each time the log has grown by this much, so that a span takes half of the next. A start
/// then reads a span and a half at most.
const EVENTS_FOR_SLICE: u64 = SPAN / SLICES / 2;
/// A call on the shelf has this added to its prefix, which is part of the stored format.
pub(super) const SHELF: i64 = 1 << 32;
/// The first slice that goes on the shelf. Before it, the whole of `calls` is no larger than the shelf would be.
const FIRST_SHELVED: u64 = if cfg!(test) { 1 } else { 16 } * SLICES;
/// In how many parts the shelf is gone through.
const SHELF_PARTS: u64 = if cfg!(test) { 2 } else { 32 } * SLICES;

/// A row of `rounds`: a table's entry, which starts at the index `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) table: i64,
    pub(super) round: i64,
    pub(super) first: i64,
}

/// The rows of every entry from the oldest span that is not wholly filed.
#[derive(Clone, Default)]
pub(super) struct Backlog {
    /// That span's number.
    oldest: u64,
    /// How many slices are filed, counting from the log's first.
    filed: u64,
    /// The index that the next entry to be read starts at or after.
    next: u64,
    calls: Rows<(CallKey, i64)>,
    places: Rows<Place>,
}

#[derive(Clone)]
struct Rows<T> {
    /// Each full span's, sorted.
    full: VecDeque<Vec<T>>,
    latest: BTreeSet<T>,
}

impl Backlog {
    /// Reads what has been committed since the last time. It must be the first read of its transaction, whose
    /// snapshot is then no older than anything here: the tables and this backlog together have every row of it.
    pub(super) fn catch_up(&mut self, connection: &Connection) -> Result<(), Error> {
        let filed: i64 =
            connection.prepare_cached("SELECT slices FROM filed")?.query_row([], |row| row.get(0))?;
        self.filed = filed as u64;
        let oldest = self.filed / SLICES;
        if oldest > self.latest_span() {
            *self = Self { oldest, filed: self.filed, next: oldest * SPAN, ..Self::default() };
        }
        while self.oldest < oldest {
            self.calls.full.pop_front();
            self.places.full.pop_front();
            self.oldest += 1;
        }

        let mut query = connection
            .prepare_cached("SELECT first, count, table_no, round, call FROM entries WHERE first >= ?")?;
        let mut rows = query.query([signed(self.next)])?;
        while let Some(row) = rows.next()? {
            let (first, count, table, round, call): (i64, i64, Option<i64>, _, Option<_>) = row.try_into()?;
            if first as u64 / SPAN != self.latest_span() || !(1..=MOST_IN_ENTRY as i64).contains(&count) {
                return Err(Error::Corrupt(format!(
                    "the entry at event {first} does not follow the one before"
                )));
            }
            self.calls.latest.extend(call.map(|key| (CallKey(key), first)));
            self.places.latest.extend(table.map(|table| Place { table, round, first }));
            self.next = first as u64 + count as u64;
            if self.next / SPAN > self.latest_span() {
                self.calls.close_span();
                self.places.close_span();
            }
        }
        Ok(())
    }

    /// Files the slices that are due, in the transaction that this has caught up with.
    pub(super) fn file(&self, connection: &Connection) -> Result<(), Error> {
        let Some(since_first) = self.next.checked_sub(SPAN) else { return Ok(()) };
        let due = since_first / SPAN * SLICES + SLICES.min(since_first % SPAN / EVENTS_FOR_SLICE);
        if due <= self.filed {
            return Ok(());
        }
        let mut insert_call = connection.prepare_cached("INSERT INTO calls VALUES (?, ?)")?;
        let mut insert_place = connection.prepare_cached("INSERT INTO rounds VALUES (?, ?, ?)")?;
        for slice in self.filed..due {
            let shelf = if slice < FIRST_SHELVED { 0 } else { SHELF };
            if shelf != 0 {
                unshelve(connection, slice % SHELF_PARTS)?;
            }
            let (span, slice) = ((slice / SLICES - self.oldest) as usize, (slice % SLICES) as usize);
            for &(key, first) in self.calls.slice(span, slice) {
                insert_call.execute([prefix_of(key) + shelf, first])?;
            }
            for place in self.places.slice(span, slice) {
                insert_place.execute([place.table, place.round, place.first])?;
            }
        }
        connection.prepare_cached("UPDATE filed SET slices = ?")?.execute([signed(due)])?;
        Ok(())
    }

    /// The index of a call's first event, if it is here or in the tables that this has caught up with.
    pub(super) fn call(&self, connection: &Connection, key: CallKey) -> Result<Option<u64>, Error> {
        const FILED: &str =
            "SELECT first FROM calls CROSS JOIN entries USING (first) WHERE prefix = ? AND call = ?";
        if let Some(&(_, first)) = self.calls.within((key, 0)..=(key, i64::MAX)).next() {
            return Ok(Some(first as u64));
        }
        let filed = |shelf: i64| -> Result<Option<u64>, Error> {
            let values = (prefix_of(key) + shelf, key.0);
            let first = connection.prepare_cached(FILED)?.query_row(values, |row| row.get::<_, i64>(0));
            Ok(first.optional()?.map(|first| first as u64))
        };
        match filed(0)? {
            None if self.filed > FIRST_SHELVED => filed(SHELF),
            first => Ok(first),
        }
    }

    /// A table's entries in `rounds`, oldest first. In the first round they begin at index `from`.
    pub(super) fn places(
        &self,
        table: i64,
        rounds: RangeInclusive<i64>,
        from: i64,
    ) -> impl DoubleEndedIterator<Item = &Place> {
        let place = |round: &i64, first| Place { table, round: *round, first };
        self.places.within(place(rounds.start(), from)..=place(rounds.end(), i64::MAX))
    }

    fn latest_span(&self) -> u64 {
        self.oldest + self.calls.full.len() as u64
    }
}

impl<T: Copy + Ord> Rows<T> {
    fn close_span(&mut self) {
        self.full.push_back(std::mem::take(&mut self.latest).into_iter().collect());
    }

    /// The rows in `range`, span by span.
    fn within(&self, range: RangeInclusive<T>) -> impl DoubleEndedIterator<Item = &T> {
        let (start, end) = (*range.start(), *range.end());
        let full = self.full.iter().flat_map(move |rows| {
            &rows[rows.partition_point(|row| *row < start)..rows.partition_point(|row| *row <= end)]
        });
        full.chain(self.latest.range(range))
    }

    fn slice(&self, span: usize, slice: usize) -> &[T] {
        let rows = &self.full[span];
        let edge = |slice| rows.len() * slice / SLICES as usize;
        &rows[edge(slice)..edge(slice + 1)]
    }
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { full: VecDeque::new(), latest: BTreeSet::new() }
    }
}

/// What the table `calls` holds of a key: its first four bytes, as a signed number.
fn prefix_of(CallKey([a, b, c, d, ..]): CallKey) -> i64 {
    i32::from_be_bytes([a, b, c, d]).into()
}

/// Moves the calls in one `part` of the shelf to their places.
fn unshelve(connection: &Connection, part: u64) -> Result<(), Error> {
    let edge = |part: u64| SHELF + i64::from(i32::MIN) + (part * (1 << 32) / SHELF_PARTS) as i64;
    let mut moving =
        connection.prepare_cached("UPDATE calls SET prefix = prefix - ? WHERE prefix >= ? AND prefix < ?")?;
    Ok(moving.execute([SHELF, edge(part), edge(part + 1)]).map(drop)?)
}
