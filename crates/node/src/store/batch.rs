//! What one commit writes, in a form that every store shares.

use std::{borrow::Cow, cmp::Ordering, collections::BTreeMap, ops::Range};

use prost::{
    Message,
    bytes::{Buf, Bytes},
};

use super::error::Error;
use crate::{
    api::{self, Event, event::Kind},
    fair::Digest,
    ledger::Ledger,
    money,
    table::{Round, Time, View},
};

/// A reader of a few events never has to load many more.
pub(crate) const MOST_IN_ENTRY: usize = 64;
/// The index of feeds says which spans of this many events hold an entry of each. Both schemas have the same figure.
pub(crate) const FEED_SPAN: u64 = 256;
/// How long a node that is settling a crowd is left to it, before another takes over.
const SETTLING_GRACE_MILLIS: u32 = 2_000;
const USUAL_EVENT_BYTES: usize = 200;
/// An entry begins with a zero and its checksum. One from schema version 1 has neither, and begins with the length of
/// an event, which is never zero.
const NO_CHECKSUM_YET: [u8; 9] = [0; 9];

/// The events of many calls, with the changes to the indices that follow from them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Batch {
    /// The events, in the order of the log.
    pub(crate) entries: Vec<Entry>,
    /// The tables that are new, or whose row has changed.
    pub(crate) tables: Vec<TableRow>,
    pub(crate) rulesets: Vec<(Digest, String)>,
    /// What to add to the totals.
    pub(crate) ledger: Ledger,
    /// For each feed, the runs of places that hold its entries. No whole span lies between two entries of a run.
    pub(crate) feeds: BTreeMap<String, Vec<Range<u64>>>,
    /// How many rounds end in it, and how many of them void.
    pub(crate) rounds_ended: u64,
    pub(crate) rounds_void: u64,
    events: u64,
}

/// One row of events: a call's or a deadline's, or a part of them. A row for each event would cost several
/// times as much to write.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Empty for events of no table.
    pub(crate) table: String,
    /// The rounds of the first event and of the last. They differ where it ends a round and opens the next.
    pub(crate) first_round: u64,
    pub(crate) round: u64,
    /// The sequence number of the first event.
    pub(crate) sequence: u64,
    /// The call whose first event is this entry's first.
    pub(crate) call: Option<CallKey>,
    /// How many events it has.
    pub(crate) count: u64,
    /// A checksum, and then their bytes, each after its length as a protobuf varint.
    pub(crate) leaves: Vec<u8>,
}

/// An event's stored bytes, and their index in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(crate) index: u64,
    pub(crate) bytes: Vec<u8>,
    /// Whether a checksum has vouched for the bytes.
    pub(crate) is_checked: bool,
}

impl Leaf {
    /// Whether it only marks the place of an archived event. No event is empty.
    pub(crate) fn is_stub(&self) -> bool {
        self.bytes.is_empty()
    }

    pub(crate) fn event(&self) -> Result<api::Event, Error> {
        decode(self.index, self.bytes.as_slice())
    }
}

/// The event at `index`, from its `bytes`.
pub(crate) fn decode(index: u64, bytes: impl Buf) -> Result<Event, Error> {
    Event::decode(bytes).map_err(|why| Error::Damaged(format!("event {index} cannot be decoded: {why}")))
}

/// Names a call in the index of calls. 128 bits of a hash keep that index small whatever the ids are, and no
/// two of 10^12 calls share one but for a chance of 10^-15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CallKey(pub(crate) [u8; 16]);

/// What is kept about a table so that it can be listed and woken without loading it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableRow {
    pub(crate) summary: api::TableSummary,
    pub(crate) guests: Vec<String>,
    pub(crate) deadline: Option<Time>,
    /// It plays on without bets.
    pub(crate) is_timed: bool,
}

/// The name of the feed that `event` is an entry of, if any.
pub(crate) fn feed_of(event: &Event) -> Option<Cow<'_, str>> {
    match event.kind.as_ref()? {
        Kind::BetSettled(settled) => Some(settled.operator.as_str().into()),
        Kind::BetAdjusted(adjusted) => Some(adjustments_of(&adjusted.operator).into()),
        _ => None,
    }
}

/// The name of an operator's feed of adjustments. That of its settlements is its own.
pub(crate) fn adjustments_of(operator: &str) -> String {
    format!("{operator}/adjustments")
}

impl Batch {
    /// Appends the salted events of one call or deadline.
    pub(crate) fn push(&mut self, events: &[Event]) -> Result<(), Error> {
        for events in events.chunks(MOST_IN_ENTRY) {
            let mut leaves = Vec::with_capacity(USUAL_EVENT_BYTES * events.len());
            leaves.extend(NO_CHECKSUM_YET);
            for event in events {
                event.encode_length_delimited(&mut leaves).expect("a vector grows as needed");
            }
            self.push_entry(events, with_checksum(leaves))?;
        }
        Ok(())
    }

    /// Appends one entry's events, which have their bytes already: another encoder might not give the same.
    pub(crate) fn push_stored(&mut self, events: &[Event], stored: &[Vec<u8>]) -> Result<(), Error> {
        self.push_entry(events, Entry::pack(stored))
    }

    fn push_entry(&mut self, events: &[Event], leaves: Vec<u8>) -> Result<(), Error> {
        let (Some((first, rest)), Some(last)) = (events.split_first(), events.last()) else { return Ok(()) };
        assert!(rest.iter().all(|event| event.call.is_none()), "a call begins an entry");
        for (place, event) in (self.events..).zip(events) {
            if let Some(feed) = feed_of(event) {
                self.note_in_feed(&feed, place);
            }
            self.ledger.count(event).map_err(|why| Error::Damaged(why.to_string()))?;
            match &event.kind {
                Some(Kind::RulesetInstalled(ruleset)) => {
                    self.rulesets.push((Digest::of(&ruleset.text), ruleset.text.clone()))
                }
                Some(Kind::RoundEnded(ended)) => {
                    self.rounds_ended += 1;
                    self.rounds_void += u64::from(!ended.void_reason.is_empty());
                }
                _ => {}
            }
        }
        self.entries.push(Entry {
            table: first.table.clone(),
            first_round: first.round,
            round: last.round,
            sequence: first.sequence,
            call: first.call.as_ref().map(|call| CallKey::new(&call.operator, &call.id)),
            count: events.len() as u64,
            leaves,
        });
        self.events += events.len() as u64;
        Ok(())
    }

    fn note_in_feed(&mut self, feed: &str, place: u64) {
        match self.feeds.get_mut(feed).and_then(|runs| runs.last_mut()) {
            Some(run) if place - run.end < FEED_SPAN => run.end = place + 1,
            _ => self.feeds.entry(feed.into()).or_default().push(place..place + 1),
        }
    }

    /// Each feed with each of its runs.
    pub(crate) fn feed_runs(&self) -> impl Iterator<Item = (&str, &Range<u64>)> {
        self.feeds.iter().flat_map(|(feed, runs)| runs.iter().map(move |run| (feed.as_str(), run)))
    }

    /// How many events it holds.
    pub(crate) fn events(&self) -> u64 {
        self.events
    }

    /// Each entry, after the place of its first event in this batch.
    pub(crate) fn placed(&self) -> impl Iterator<Item = (u64, &Entry)> {
        self.entries.iter().scan(0, |next, entry| Some((std::mem::replace(next, *next + entry.count), entry)))
    }

    /// Each call, with the place of its first event in this batch.
    pub(crate) fn calls(&self) -> impl Iterator<Item = (CallKey, u64)> {
        self.placed().filter_map(|(place, entry)| Some((entry.call?, place)))
    }
}

impl Entry {
    /// What an entry holds of events that have these bytes.
    pub(crate) fn pack(stored: &[Vec<u8>]) -> Vec<u8> {
        let mut leaves = Vec::from(NO_CHECKSUM_YET);
        for leaf in stored {
            prost::encode_length_delimiter(leaf.len(), &mut leaves).expect("a vector grows as needed");
            leaves.extend_from_slice(leaf);
        }
        with_checksum(leaves)
    }

    /// The bytes of each of its events. It must be one that this process has packed.
    pub(crate) fn into_events(self) -> Vec<Bytes> {
        let packed = Bytes::from(self.leaves);
        split(&packed[NO_CHECKSUM_YET.len()..]).map_while(|event| Some(packed.slice_ref(event?))).collect()
    }

    /// What it holds once its `count` events are in the archive: a zero, and that count.
    pub(crate) fn stub(count: u64) -> Vec<u8> {
        vec![0, count as u8]
    }

    pub(super) fn is_stub(packed: &[u8]) -> bool {
        matches!(packed, [0, count] if *count > 0)
    }

    /// Appends to `leaves` those that are `packed` in an entry whose first has the index `first`.
    pub(crate) fn unpack(first: u64, mut packed: &[u8], leaves: &mut Vec<Leaf>) -> Result<(), Error> {
        if Self::is_stub(packed) {
            let stub = |index| Leaf { index, bytes: Vec::new(), is_checked: true };
            leaves.extend((first..first + u64::from(packed[1])).map(stub));
            return Ok(());
        }
        let is_checked = packed.first() == Some(&0);
        if is_checked && packed.split_off(..NO_CHECKSUM_YET.len()).is_none_or(|head| head != checksum(packed))
        {
            return Err(Error::Corrupt(format!(
                "event {first}, or one stored with it, does not match its checksum"
            )));
        }
        for (bytes, index) in split(packed).zip(first..) {
            let bytes = bytes.ok_or_else(|| Error::Corrupt(format!("event {index} is cut short")))?;
            leaves.push(Leaf { index, bytes: bytes.to_vec(), is_checked });
        }
        Ok(())
    }
}

/// Each of the events that are `packed` after an entry's checksum. None is one that is cut short.
fn split(mut packed: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
    std::iter::from_fn(move || {
        (!packed.is_empty()).then(|| {
            let length = prost::decode_length_delimiter(&mut packed).ok()?;
            packed.split_off(..length)
        })
    })
}

fn with_checksum(mut leaves: Vec<u8>) -> Vec<u8> {
    let (head, packed) = leaves.split_at_mut(NO_CHECKSUM_YET.len());
    head.copy_from_slice(&checksum(packed));
    leaves
}

/// A zero, and the first eight bytes of the SHA-256.
fn checksum(packed: &[u8]) -> [u8; 9] {
    let hash = Digest::of(packed).0;
    std::array::from_fn(|at| if at == 0 { 0 } else { hash[at - 1] })
}

impl CallKey {
    pub(crate) fn new(operator: &str, id: &str) -> Self {
        let hash = Digest::of_lines([operator.as_bytes(), id.as_bytes()]).0;
        Self(std::array::from_fn(|at| hash[at]))
    }
}

/// The order of its bytes, which is quicker to find as that of a number.
impl Ord for CallKey {
    fn cmp(&self, other: &Self) -> Ordering {
        u128::from_be_bytes(self.0).cmp(&u128::from_be_bytes(other.0))
    }
}

impl PartialOrd for CallKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TableRow {
    /// The row of the table whose current or last round is `round`.
    pub(crate) fn of(round: &Round) -> Self {
        let guests = round.plan().settings.guests().to_vec();
        let grace = if round.is_settling() { SETTLING_GRACE_MILLIS } else { 0 };
        let deadline = round.deadline().map(|(at, _)| at + grace);
        Self { summary: View(round).summary(), guests, deadline, is_timed: round.runs_by_itself() }
    }

    /// The operator whose cap on timed tables it counts toward.
    pub(crate) fn timed_by(&self) -> Option<&str> {
        self.is_timed.then_some(&self.summary.owner)
    }

    /// Those who find the table in their lists.
    pub(crate) fn operators(&self) -> impl Iterator<Item = &String> {
        self.guests.iter().chain([&self.summary.owner])
    }

    /// The stake of a match that waits for a second player, without trailing zeros.
    pub(crate) fn stake(&self) -> Option<String> {
        Some(money::figure(&self.summary.stake).ok()?.normalize().to_string())
    }
}
