//! A database in memory with PostgreSQL's unique keys, its clock, and the ways in which it lets a node down.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
    sync::{Arc, Mutex, MutexGuard},
};

use super::{dice::Dice, tally::Tally};
use crate::{
    api::{self, event::Kind},
    fair::{Digest, Seed, TableId},
    keys::{Entropy, Unhealthy},
    log::Subtree,
    store::{
        Batch, CallKey, Entry, Error, Identity, Journal, Leaf, Part, Snapshot, Store, TableFilter, Wants,
    },
    table::Time,
};

/// A fault that is planted in the simulated store, to show that the checks can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bug {
    /// A commit is acknowledged at once and written later.
    ReplyBeforeCommit,
    /// Used ids are neither looked up nor unique.
    NoDuplicateCheck,
    /// A node may write from a state of a table that another has moved on from.
    NoFence,
}

/// What another node does in the middle of this one's batch.
pub(super) type Rival = Box<dyn FnOnce() + Send>;

/// One node's way to the database, and its source of seeds.
#[derive(Clone)]
pub(super) struct Link(Arc<Mutex<Database>>);

pub(super) struct Database {
    pub(super) dice: Dice,
    pub(super) tally: Tally,
    pub(super) now: Time,
    /// One operation in this many fails. With 0 none does.
    pub(super) fails_one_in: u32,
    /// Whether the source of seeds has failed a health test.
    pub(super) is_unhealthy: bool,
    pub(super) rival: Option<Rival>,
    /// Commits that their node has stopped waiting for, and that may yet be written.
    pub(super) in_flight: Vec<Batch>,
    pub(super) log: Vec<Leaf>,
    pub(super) index: BTreeMap<i64, Vec<u8>>,
    /// In hex, every seed that was given out and whose round has not durably ended.
    pub(super) secrets: HashSet<Vec<u8>>,
    bug: Option<Bug>,
    calls: HashMap<CallKey, u64>,
    rulesets: HashMap<Digest, String>,
    tables: BTreeMap<String, Table>,
}

#[derive(Default)]
struct Table {
    deadline: Option<Time>,
    entries: Vec<Stored>,
}

struct Stored {
    round: u64,
    sequence: u64,
    indices: Range<usize>,
}

impl Link {
    pub(super) fn new(dice: Dice, bug: Option<Bug>) -> Self {
        Self(Arc::new(Mutex::new(Database {
            dice,
            tally: Tally::default(),
            index: BTreeMap::new(),
            now: Time(1_800_000_000_000),
            fails_one_in: 0,
            is_unhealthy: false,
            rival: None,
            in_flight: Vec::new(),
            log: Vec::new(),
            secrets: HashSet::new(),
            bug,
            calls: HashMap::new(),
            rulesets: HashMap::new(),
            tables: BTreeMap::new(),
        })))
    }

    pub(super) fn database(&self) -> MutexGuard<'_, Database> {
        self.0.lock().unwrap()
    }

    /// The database, for one operation. The other node may get in first, and the operation may fail.
    fn reach(&self, failure: &'static str) -> Result<MutexGuard<'_, Database>, Error> {
        let rival = {
            let mut database = self.database();
            if database.rival.is_some() && database.dice.one_in(2) { database.rival.take() } else { None }
        };
        rival.into_iter().for_each(|rival| rival());
        let mut database = self.database();
        if database.bug == Some(Bug::ReplyBeforeCommit) {
            database.land();
        }
        database.may_fail(failure)?;
        Ok(database)
    }
}

impl Database {
    fn may_fail(&mut self, failure: &'static str) -> Result<(), Error> {
        if self.fails_one_in == 0 || !self.dice.one_in(self.fails_one_in) {
            return Ok(());
        }
        self.tally.add(failure, 1);
        Err(Error::Unavailable(failure.into()))
    }

    /// Writes the commits that are in flight, as far as the unique keys allow.
    pub(super) fn land(&mut self) {
        for batch in std::mem::take(&mut self.in_flight) {
            if self.write(&batch).is_ok() {
                self.tally.add("commits that landed late", 1);
            }
        }
    }

    fn write(&mut self, batch: &Batch) -> Result<Range<u64>, Error> {
        let is_taken = |table: &str, sequence| {
            self.tables
                .get(table)
                .is_some_and(|table| table.entries.iter().any(|held| held.sequence == sequence))
        };
        let is_stale = batch.entries.iter().any(|entry| is_taken(&entry.table, entry.sequence));
        let is_repeated = batch.calls().any(|(key, _)| self.calls.contains_key(&key));
        if is_stale && self.bug != Some(Bug::NoFence)
            || is_repeated && self.bug != Some(Bug::NoDuplicateCheck)
        {
            self.tally.add("races lost", 1);
            return Err(Error::Conflict);
        }

        let first = self.log.len() as u64;
        for row in &batch.tables {
            self.tables.entry(row.summary.id.clone()).or_default().deadline = row.deadline;
        }
        for entry in &batch.entries {
            let indices = self.log.len()..self.log.len() + entry.count as usize;
            Entry::unpack(indices.start as u64, &entry.leaves, &mut self.log)?;
            for leaf in &self.log[indices.clone()] {
                if let Some(Kind::RoundEnded(ended)) = leaf.event()?.kind {
                    self.secrets.remove(hex::encode(ended.server_seed).as_bytes());
                }
            }
            if let Some(table) = self.tables.get_mut(&entry.table) {
                table.entries.push(Stored { round: entry.round, sequence: entry.sequence, indices });
            }
        }
        self.calls.extend(batch.calls().map(|(key, place)| (key, first + place)));
        self.rulesets.extend(batch.rulesets.iter().cloned());
        Ok(first..self.log.len() as u64)
    }

    fn entries(&self, table: &TableId) -> &[Stored] {
        self.tables.get(table.as_str()).map_or(&[], |table| &table.entries)
    }

    fn leaves<'a>(&self, entries: impl Iterator<Item = &'a Stored>) -> Vec<Leaf> {
        entries.flat_map(|entry| self.log[entry.indices.clone()].to_vec()).collect()
    }
}

impl Store for Link {
    fn identity(&mut self) -> Result<Option<Identity>, Error> {
        not_simulated()
    }

    fn initialise(&mut self, _: &Identity) -> Result<Identity, Error> {
        not_simulated()
    }

    fn replace_identity(&mut self, _: &Identity) -> Result<(), Error> {
        not_simulated()
    }

    fn require_api_keys(&mut self) -> Result<(), Error> {
        not_simulated()
    }

    fn begin(&mut self, wants: &Wants) -> Result<Snapshot, Error> {
        let database = self.reach("failed reads")?;
        let deadlines = database.tables.iter().filter_map(|(id, table)| Some((table.deadline?, id)));
        let (mut due, later): (Vec<_>, Vec<_>) = deadlines.partition(|(at, _)| *at <= database.now);
        due.sort();
        let due: Vec<TableId> = due.iter().take(wants.due).map(|(_, id)| id.parse().unwrap()).collect();
        let head = |table: &TableId| {
            let last = database.entries(table).last()?;
            Some((table.clone(), last.sequence + last.indices.len() as u64 - 1))
        };
        let checked = wants.calls.iter().filter(|_| database.bug != Some(Bug::NoDuplicateCheck));
        Ok(Snapshot {
            requires_api_keys: false,
            now: database.now,
            log_size: database.log.len() as u64,
            calls: checked.filter_map(|key| Some((*key, *database.calls.get(key)?))).collect(),
            next_deadline: later.iter().map(|(at, _)| *at).min(),
            heads: wants.tables.iter().chain(&due).filter_map(head).collect(),
            due,
        })
    }

    fn commit(&mut self, batch: &Batch) -> Result<Range<u64>, Error> {
        let mut database = self.reach("failed commits")?;
        if database.bug == Some(Bug::ReplyBeforeCommit) {
            database.in_flight.push(batch.clone());
            return Ok(database.log.len() as u64..database.log.len() as u64 + batch.events());
        }
        database
            .may_fail("commits left in flight")
            .inspect_err(|_| database.in_flight.push(batch.clone()))?;
        let written = database.write(batch)?;
        database.may_fail("commits written but reported failed").map(|()| written)
    }

    fn journal(&self) -> Arc<dyn Journal> {
        Arc::new(self.clone())
    }
}

impl Journal for Link {
    fn size(&self) -> Result<u64, Error> {
        Ok(self.reach("failed reads")?.log.len() as u64)
    }

    fn read(&self, indices: Range<u64>) -> Result<Vec<Leaf>, Error> {
        let database = self.reach("failed reads")?;
        Ok(database.log.iter().take(indices.end as usize).skip(indices.start as usize).cloned().collect())
    }

    fn current_round(&self, table: &TableId) -> Result<Option<u64>, Error> {
        Ok(self.reach("failed reads")?.entries(table).iter().map(|entry| entry.round).max())
    }

    fn entries_around(&self, table: &TableId, round: u64, part: Part) -> Result<Vec<Leaf>, Error> {
        let database = self.reach("failed reads")?;
        let of = |round: u64| database.entries(table).iter().filter(move |entry| entry.round == round);
        let is_new =
            |entry: &&Stored| !matches!(part, Part::After { sequence, .. } if entry.sequence <= sequence);
        Ok(database.leaves(of(round).chain(of(round + 1).take(1)).filter(is_new)))
    }

    fn missed(&self, table: &TableId, round: u64, sequence: u64) -> Result<Option<Vec<Leaf>>, Error> {
        let database = self.reach("failed reads")?;
        let entries = database.entries(table);
        let goes_on = entries.last().is_some_and(|last| last.round == round);
        Ok(goes_on.then(|| database.leaves(entries.iter().filter(|entry| entry.sequence > sequence))))
    }

    fn call(&self, key: CallKey) -> Result<Option<u64>, Error> {
        Ok(self.reach("failed reads")?.calls.get(&key).copied())
    }

    fn ruleset(&self, hash: Digest) -> Result<Option<String>, Error> {
        Ok(self.reach("failed reads")?.rulesets.get(&hash).cloned())
    }

    fn tables(&self, _: &TableFilter) -> Result<Vec<(u64, api::TableSummary)>, Error> {
        not_simulated()
    }

    fn timed_tables(&self, _: &str) -> Result<u64, Error> {
        not_simulated()
    }

    fn feed_spans(&self, _: &str, spans: Range<u64>, most: usize) -> Result<Vec<u64>, Error> {
        Ok(spans.take(most).collect())
    }

    fn totals(&self, _: &str) -> Result<(Vec<api::Totals>, u64), Error> {
        not_simulated()
    }

    fn rounds_at(&self, _: u64, _: &str) -> Result<Vec<(String, u64)>, Error> {
        not_simulated()
    }

    fn subtree(&self, _: Subtree) -> Result<Option<Digest>, Error> {
        Ok(None)
    }

    fn keep_subtrees(&self, _: Vec<(Subtree, Digest)>) -> Result<(), Error> {
        Ok(())
    }

    fn index_row(&self, key: i64) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.database().index.get(&key).cloned())
    }

    fn keep_index_rows(&self, rows: Vec<(i64, Vec<u8>)>) -> Result<(), Error> {
        self.database().index.extend(rows);
        Ok(())
    }
}

fn not_simulated<T>() -> Result<T, Error> {
    Err(Error::Damaged("the engine has no use for this".into()))
}

impl Entropy for Link {
    fn seed(&mut self) -> Result<Seed, Unhealthy> {
        let mut database = self.database();
        if database.is_unhealthy {
            return Err(Unhealthy::Failed("repetition"));
        }
        let seed = database.dice.bytes();
        database.secrets.insert(hex::encode(seed).into_bytes());
        Ok(Seed::from(seed))
    }
}
