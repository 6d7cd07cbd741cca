//! The rows that a span has, as they are stored.

use std::ops::{Range, RangeInclusive};

use super::{span::Span, tally::Tally};
use crate::{
    api::{Event, event::Kind},
    fair::Digest,
    read::History,
    store::{Error, IndexRow},
    table::player_of,
};

/// The bits of a mark that say which of a span's parts have its subject. The others are of the subject's hash.
const PARTS: u64 = 0xffff;
const CHECKSUM: usize = 8;

/// Whose bets can be looked up. Two that share a hash only make each other's search read a little more.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject<'a> {
    Operator(&'a str),
    Player { operator: &'a str, player: &'a str },
    Table { operator: &'a str, table: &'a str },
}

impl<'a> Subject<'a> {
    /// Those that `event` makes, raises or settles a bet of.
    pub(super) fn of(event: &'a Event) -> impl Iterator<Item = Self> {
        let is_timeout = matches!(event.kind, Some(Kind::Acted(_))) && event.call.is_none();
        player_of(event).filter(|_| !is_timeout).into_iter().flat_map(move |who| {
            let (operator, player, table) = (who.operator, who.player, &*event.table);
            [Self::Operator(operator), Self::Player { operator, player }, Self::Table { operator, table }]
        })
    }

    pub(super) fn hash(self) -> u64 {
        let words = match self {
            Self::Operator(operator) => ["operator", operator, ""],
            Self::Player { operator, player } => ["player", operator, player],
            Self::Table { operator, table } => ["table", operator, table],
        };
        let hash = Digest::of_lines(words.map(str::as_bytes)).0;
        u64::from_be_bytes(std::array::from_fn(|at| hash[at])) & !PARTS
    }
}

/// Subjects, each with the parts of a span that have it, in the order of their hashes.
#[derive(Default)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    /// From hashes or another span's marks, each with the bit of the part that has it.
    pub(super) fn of(found: impl Iterator<Item = (u64, u16)>) -> Self {
        let mut marks = Vec::from_iter(found.map(|(hash, part)| hash & !PARTS | u64::from(part)));
        marks.sort_unstable();
        let same = marks.chunk_by(|a, b| a & !PARTS == b & !PARTS);
        Self(same.map(|same| same.iter().fold(0, |all, mark| all | mark)).collect())
    }

    pub(super) fn into_hashes(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }

    /// The parts that have the subject of `hash`.
    pub(super) fn parts(&self, hash: u64) -> u16 {
        let found = self.0.get(self.0.partition_point(|&mark| mark < hash));
        found.filter(|&mark| mark & !PARTS == hash).map_or(0, |&mark| mark as u16)
    }

    /// Every row of them that `span` has.
    pub(super) fn rows(&self, span: Span) -> impl Iterator<Item = IndexRow> {
        let start = move |shard| self.0.partition_point(|&mark| span.shard_of(mark) < shard);
        (0..span.shards()).map(move |shard| {
            let marks = self.0[start(shard)..start(shard + 1)].iter();
            Row::Marks(span, shard).holding(marks.flat_map(|mark| mark.to_le_bytes()).collect())
        })
    }
}

/// The earliest and the latest time among some events. The log is only nearly in the order of time.
#[derive(Clone)]
pub(super) struct Times(pub(super) RangeInclusive<i64>);

impl Times {
    pub(super) fn of(times: impl Iterator<Item = i64> + Clone) -> Self {
        Self(times.clone().min().unwrap_or_default()..=times.max().unwrap_or_default())
    }

    pub(super) fn ends(&self) -> [i64; 2] {
        [*self.0.start(), *self.0.end()]
    }

    pub(super) fn overlap(&self, period: &Range<i64>) -> bool {
        *self.0.start() < period.end && *self.0.end() >= period.start
    }

    pub(super) fn lie_within(&self, period: &Range<i64>) -> bool {
        self.ends().iter().all(|end| period.contains(end))
    }

    pub(super) fn row(&self, span: Span) -> IndexRow {
        Row::Times(span).holding(self.ends().map(i64::to_le_bytes).concat())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Row {
    /// How many of the smallest spans with rows have been done.
    Progress,
    Times(Span),
    Tally(Span),
    Marks(Span, u64),
}

impl Row {
    fn key(self) -> i64 {
        let (Span { level, place }, part) = match self {
            Self::Progress => return 0,
            Self::Times(span) => (span, 0),
            Self::Tally(span) => (span, 1),
            Self::Marks(span, shard) => (span, 2 + shard),
        };
        (u64::from(level) << 56 | place << 16 | part) as i64
    }

    fn checksum(self, bytes: &[u8]) -> [u8; CHECKSUM] {
        let hash = Digest::of_lines([&self.key().to_le_bytes()[..], bytes]).0;
        std::array::from_fn(|at| hash[at])
    }

    pub(super) fn holding(self, mut bytes: Vec<u8>) -> IndexRow {
        bytes.extend(self.checksum(&bytes));
        (self.key(), bytes)
    }

    /// What it holds, if it is there and sound.
    fn read(self, history: &History) -> Result<Option<Vec<u8>>, Error> {
        let Some(mut bytes) = history.journal.index_row(self.key())? else { return Ok(None) };
        let checksum = bytes.split_off(bytes.len().saturating_sub(CHECKSUM));
        Ok((checksum == self.checksum(&bytes)).then_some(bytes))
    }

    fn numbers(self, history: &History) -> Result<Option<Vec<u64>>, Error> {
        Ok(self
            .read(history)?
            .map(|bytes| bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()))
    }
}

pub(super) fn progress(history: &History) -> Result<u64, Error> {
    Ok(Row::Progress.numbers(history)?.and_then(|numbers| numbers.first().copied()).unwrap_or(0))
}

pub(super) fn times(history: &History, span: Span) -> Result<Option<Times>, Error> {
    Ok(Row::Times(span).numbers(history)?.map(|ends| Times::of(ends.iter().map(|&end| end as i64))))
}

pub(super) fn marks(history: &History, span: Span, shard: u64) -> Result<Option<Marks>, Error> {
    Ok(Row::Marks(span, shard).numbers(history)?.map(Marks))
}

pub(super) fn tally(history: &History, span: Span) -> Result<Option<Tally>, Error> {
    Ok(Row::Tally(span).read(history)?.and_then(|bytes| Tally::decode(&bytes)))
}
