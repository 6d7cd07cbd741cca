//! The store against lists that the test keeps, over enough events that its indices are filed twice.

use std::collections::BTreeMap;

use super::{
    Sqlite,
    backlog::{SHELF, SPAN},
};
use crate::{
    api::{self, Event},
    fair::{Key, Stream},
    store::{Batch, CallKey, Error, Journal, Store, TableRow, Wants},
};

const TABLES: usize = 40;
/// It closes during the first span.
const SHORT_LIVED: usize = 7;

/// Where one call's events are.
struct Written {
    table: usize,
    first: u64,
    rounds: Vec<u64>,
}

struct Writer {
    dice: Stream,
    calls: Vec<Written>,
    size: u64,
    rounds: [u64; TABLES],
}

fn name(table: usize) -> String {
    format!("t{table:02}")
}

fn key(call: usize) -> CallKey {
    CallKey::new("house", &call.to_string())
}

fn row(table: usize, closed: bool) -> TableRow {
    let summary = api::TableSummary { id: name(table), owner: "house".into(), closed, ..Default::default() };
    TableRow { summary, guests: Vec::new(), deadline: None, is_timed: false }
}

fn called(call: usize) -> Event {
    let call = api::Call { operator: "house".into(), id: call.to_string(), ..Default::default() };
    Event { call: Some(call), ..Default::default() }
}

impl Writer {
    /// Commits calls of 2 to 60 events, about `events` in all. Every other one's last event is in the next round.
    fn commit(&mut self, store: &mut Sqlite, events: u64) {
        let (mut batch, is_first) = (Batch::default(), self.size == 0);
        batch.tables.extend((0..TABLES).filter(|_| is_first).map(|table| row(table, false)));
        batch.tables.extend((!is_first).then(|| row(SHORT_LIVED, true)));
        while batch.events() < events {
            let table = self.dice.below(TABLES as u32) as usize;
            if table == SHORT_LIVED && !is_first {
                continue;
            }
            let mut rounds = vec![self.rounds[table]; 1 + self.dice.below(59) as usize];
            self.rounds[table] += u64::from(self.dice.below(2));
            rounds.push(self.rounds[table]);
            let mut made: Vec<Event> = rounds
                .iter()
                .map(|&round| Event { table: name(table), round, ..Default::default() })
                .collect();
            made[0].call = called(self.calls.len()).call;
            self.calls.push(Written { table, first: self.size + batch.events(), rounds });
            batch.push(&made).unwrap();
        }
        assert_eq!(store.commit(&batch).unwrap().start, self.size);
        self.size += batch.events();
    }

    fn check(&mut self, journal: &dyn Journal) {
        for (call, written) in self.calls.iter().enumerate() {
            assert_eq!(journal.call(key(call)).unwrap(), Some(written.first), "call {call} of {}", self.size);
        }
        assert_eq!(journal.call(key(self.calls.len())).unwrap(), None);

        let table = self.dice.below(TABLES as u32) as usize;
        let mut rounds = BTreeMap::<u64, Vec<u64>>::new();
        for written in self.calls.iter().filter(|written| written.table == table) {
            (written.first..)
                .zip(&written.rounds)
                .for_each(|(at, &round)| rounds.entry(round).or_default().push(at));
        }
        let id = name(table).parse().unwrap();
        assert_eq!(journal.current_round(&id).unwrap(), Some(self.rounds[table]));
        for (round, indices) in rounds {
            let found: Vec<u64> = journal
                .entries_around(&id, round, crate::store::Part::Whole)
                .unwrap()
                .iter()
                .filter(|leaf| leaf.event().unwrap().round == round)
                .map(|leaf| leaf.index)
                .collect();
            assert_eq!(found, indices, "round {round} of {}", self.size);
        }

        let closed = self.calls.iter().rfind(|written| written.table == SHORT_LIVED).unwrap();
        let closed_at = closed.first + closed.rounds.len() as u64;
        for index in [closed_at - 1, closed_at, self.dice.below(self.size as u32).into(), self.size] {
            let before = self.calls.iter().filter(|written| written.first < index);
            let mut then: BTreeMap<_, _> =
                before.map(|written| (name(written.table), *written.rounds.last().unwrap())).collect();
            then.retain(|table, _| *table != name(SHORT_LIVED) || index < closed_at);
            assert_eq!(journal.rounds_at(index, "").unwrap(), Vec::from_iter(then), "at {index}");
        }
    }
}

fn count(store: &Sqlite, query: &str) -> i64 {
    store.connection.query_row(query, [], |row| row.get(0)).unwrap()
}

#[test]
fn every_call_and_round_is_found_before_during_and_after_its_filing_by_any_process() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("journal.sqlite");
    let mut store = Sqlite::open(&path).unwrap();
    let mut writer =
        Writer { dice: Key::from([3; 32]).stream(), calls: Vec::new(), size: 0, rounds: [1; TABLES] };
    writer.commit(&mut store, 20_000);
    let [(keen, _), (idle, _)] = [(); 2].map(|()| Sqlite::read(&path).unwrap());
    assert_eq!(idle.call(key(0)).unwrap(), Some(0));

    for until in [SPAN - 2000, SPAN + 100, SPAN * 5 / 4, SPAN * 7 / 4, SPAN * 9 / 4] {
        while writer.size < until {
            writer.commit(&mut store, 1500);
        }
        writer.check(&*store.journal());
        writer.check(&*keen);
        drop(store);
        store = Sqlite::open(&path).unwrap();
    }
    // One commit that is longer than a span, as a very crowded round's end is.
    for events in [SPAN * 5 / 4 + 5000, 1] {
        writer.commit(&mut store, events);
        writer.check(&*store.journal());
    }
    writer.check(&*idle);

    // Three and a half spans are written, so three are filed.
    let filed = writer.calls.iter().filter(|written| written.first < 3 * 131_072).count() as i64;
    assert_eq!(count(&store, "SELECT slices FROM filed"), 3 * 256);
    assert_eq!(
        ["calls", "rounds"].map(|table| count(&store, &format!("SELECT count(*) FROM {table}"))),
        [filed; 2]
    );
    // The first span went straight to its place. The shelf has been gone through once since, which has moved the second.
    let percent_shelved = [0, 1, 2].map(|span| {
        let query = "SELECT 100 * sum(prefix >= 2147483648) / count(*) FROM calls WHERE first / 131072 =";
        count(&store, &format!("{query} {span}"))
    });
    assert!(matches!(percent_shelved, [0, 0..5, 95..=100]), "{percent_shelved:?}");

    let (oldest, latest, new) = (0, writer.calls.len() - 1, writer.calls.len());
    let wants = Wants { calls: [oldest, latest, new].map(key).into(), ..Wants::default() };
    let known = [oldest, latest].map(|call| (key(call), writer.calls[call].first));
    assert_eq!(store.begin(&wants).unwrap().calls, known.into());
    for calls in [&[oldest][..], &[latest], &[new, new]] {
        let mut batch = Batch::default();
        calls.iter().for_each(|&call| batch.push(&[called(call)]).unwrap());
        store.begin(&wants).unwrap();
        assert_eq!(store.commit(&batch), Err(Error::Conflict), "{calls:?}");
    }
}

#[test]
fn two_calls_that_share_a_prefix_are_told_apart() {
    let mut seen = BTreeMap::new();
    let twin = |call| Some((seen.insert(key(call).0[..4].to_vec(), call)?, call));
    let (one, other) = (1_000_000..).find_map(twin).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let mut store = Sqlite::open(&folder.path().join("journal.sqlite")).unwrap();
    let mut writer =
        Writer { dice: Key::from([5; 32]).stream(), calls: Vec::new(), size: 0, rounds: [1; TABLES] };
    writer.commit(&mut store, 20_000);
    let mut firsts = [None; 2];
    for (at, call) in [one, other].into_iter().enumerate() {
        let mut batch = Batch::default();
        batch.push(&[called(call)]).unwrap();
        firsts[at] = Some(store.commit(&batch).unwrap().start);
        writer.size += 1;
        [SPAN * 3 / 2, 1].into_iter().for_each(|events| writer.commit(&mut store, events));

        let prefix = i32::from_be_bytes(*key(one).0.first_chunk().unwrap());
        let shared = format!("SELECT count(*) FROM calls WHERE {prefix} IN (prefix, prefix - {SHELF})");
        assert_eq!(count(&store, &shared), at as i64 + 1);
        assert_eq!([one, other].map(|call| store.journal().call(key(call)).unwrap()), firsts);
        assert_eq!(store.commit(&batch), Err(Error::Conflict));
    }
}

#[test]
fn a_commit_that_fails_while_filing_leaves_no_trace_and_the_next_files_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Sqlite::open(&folder.path().join("journal.sqlite")).unwrap();
    let mut writer =
        Writer { dice: Key::from([4; 32]).stream(), calls: Vec::new(), size: 0, rounds: [1; TABLES] };
    writer.commit(&mut store, 20_000);
    writer.commit(&mut store, SPAN);

    let fault =
        "CREATE TEMP TRIGGER fault AFTER INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk full'); END";
    store.connection.execute_batch(fault).unwrap();
    let mut lost = Batch::default();
    lost.push(&[called(writer.calls.len())]).unwrap();
    assert!(matches!(store.commit(&lost), Err(Error::Unavailable(_))));
    assert_eq!(count(&store, "SELECT count(*) FROM calls"), 0);
    writer.check(&*store.journal());

    store.connection.execute_batch("DROP TRIGGER fault").unwrap();
    writer.commit(&mut store, 1);
    assert!(count(&store, "SELECT count(*) FROM calls") > 0);
    writer.check(&*store.journal());
}
