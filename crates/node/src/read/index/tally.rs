//! The money in some events, by all that totals can be told apart by.

use std::collections::{BTreeMap, HashMap};

use parking_lot::Mutex;
use prost::Message;

use crate::{
    api::{Event, Funding, RoundOpened, event::Kind},
    ledger::{BadSum, Posting, Sum, Totals},
    read::History,
    store::Error,
};

const MOST_OWNERS_KEPT: usize = 100_000;

/// What some bets have in common, beside their table.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Message)]
pub(crate) struct Class {
    #[prost(string, tag = "1")]
    pub(crate) operator: String,
    #[prost(string, tag = "2")]
    pub(crate) currency: String,
    /// That of their tables. It is empty in the one class of an operator and a currency that has their open stakes.
    #[prost(string, tag = "3")]
    pub(crate) owner: String,
    #[prost(bytes = "vec", tag = "4")]
    pub(crate) ruleset_hash: Vec<u8>,
    #[prost(enumeration = "Funding", tag = "5")]
    pub(crate) funding: i32,
}

/// For each class, the totals of each table.
#[derive(Default)]
pub(crate) struct Tally(pub(crate) BTreeMap<Class, BTreeMap<String, Totals>>);

/// The owners of the tables that were looked up last. A table's never changes.
#[derive(Default)]
pub(crate) struct Owners(Mutex<HashMap<String, String>>);

#[derive(Message)]
struct Stored {
    #[prost(message, repeated, tag = "1")]
    classes: Vec<StoredClass>,
}

#[derive(Message)]
struct StoredClass {
    #[prost(message, required, tag = "1")]
    class: Class,
    #[prost(message, repeated, tag = "2")]
    tables: Vec<StoredTable>,
}

#[derive(Message)]
struct StoredTable {
    #[prost(string, tag = "1")]
    table: String,
    #[prost(uint64, tag = "2")]
    settlements: u64,
    /// In the order of [`sums`]. Nothing is an empty string.
    #[prost(string, repeated, tag = "3")]
    sums: Vec<String>,
}

fn sums(totals: &mut Totals) -> [&mut Sum; 5] {
    [&mut totals.staked, &mut totals.returned, &mut totals.refunded, &mut totals.open, &mut totals.adjusted]
}

fn damaged(why: impl ToString) -> Error {
    Error::Damaged(why.to_string())
}

fn opened(history: &History, table: &str, round: u64) -> Result<RoundOpened, Error> {
    let first = history.first_event(&table.parse().map_err(damaged)?, round)?;
    first.opened().cloned().ok_or_else(|| damaged(format_args!("round {round} of {table} has no commitment")))
}

impl Owners {
    /// Any `round` of the table names it, and its first may long be in the archive.
    fn of(&self, history: &History, table: &str, round: u64) -> Result<String, Error> {
        let known = || self.0.lock();
        if let Some(owner) = known().get(table) {
            return Ok(owner.clone());
        }
        let owner = opened(history, table, round)?.owner;
        let mut known = known();
        if known.len() == MOST_OWNERS_KEPT {
            known.clear();
        }
        known.insert(table.into(), owner.clone());
        Ok(owner)
    }
}

impl Tally {
    pub(super) fn count(&mut self, history: &History, event: &Event) -> Result<(), Error> {
        for posting in Posting::all(event) {
            let posting = posting.map_err(damaged)?;
            let (mut settled, mut open) = (Totals::from(posting), Totals::default());
            open.open = std::mem::take(&mut settled.open);
            let whose = Class {
                operator: posting.operator.into(),
                currency: posting.currency.into(),
                ..Class::default()
            };
            let place = match &event.kind {
                Some(Kind::BetSettled(bet)) => Some((&event.table, event.round, bet.ruleset_hash.clone())),
                Some(Kind::BetAdjusted(bet)) => {
                    Some((&bet.table, bet.round, opened(history, &bet.table, bet.round)?.ruleset_hash))
                }
                _ => None,
            };
            if let Some((table, round, ruleset_hash)) = place {
                let (owner, funding) =
                    (history.owners.of(history, table, round)?, posting.funding.max(Funding::Cash).into());
                self.add(Class { owner, ruleset_hash, funding, ..whose.clone() }, table, &settled)
                    .map_err(damaged)?;
            }
            self.add(whose, "", &open).map_err(damaged)?;
        }
        Ok(())
    }

    fn add(&mut self, class: Class, table: &str, totals: &Totals) -> Result<(), BadSum> {
        let held = self.0.entry(class).or_default().entry(table.into()).or_default();
        held.plus(totals).map(|sum| *held = sum)
    }

    /// Adds the classes of `other` that are `wanted`.
    pub(super) fn absorb(&mut self, other: Self, wanted: &dyn Fn(&Class) -> bool) -> Result<(), Error> {
        for (class, tables) in other.0.into_iter().filter(|(class, _)| wanted(class)) {
            let own = self.0.entry(class).or_default();
            for (table, totals) in tables {
                let held = own.entry(table).or_default();
                *held = held.plus(&totals).map_err(damaged)?;
            }
        }
        Ok(())
    }

    pub(super) fn encode(self) -> Vec<u8> {
        let table = |(table, mut totals): (String, Totals)| {
            let text = |sum: &mut Sum| if sum.is_zero() { String::new() } else { sum.to_string() };
            StoredTable { table, settlements: totals.settlements, sums: sums(&mut totals).map(text).into() }
        };
        let class = |(class, tables): (Class, BTreeMap<_, _>)| StoredClass {
            class,
            tables: tables.into_iter().map(table).collect(),
        };
        Stored { classes: self.0.into_iter().map(class).collect() }.encode_to_vec()
    }

    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        let table = |stored: StoredTable| {
            let mut totals = Totals::default();
            totals.settlements = stored.settlements;
            for (sum, text) in
                sums(&mut totals).into_iter().zip(stored.sums).filter(|(_, text)| !text.is_empty())
            {
                *sum = text.parse().ok()?;
            }
            Some((stored.table, totals))
        };
        let class = |stored: StoredClass| {
            Some((stored.class, stored.tables.into_iter().map(table).collect::<Option<_>>()?))
        };
        Stored::decode(bytes).ok()?.classes.into_iter().map(class).collect::<Option<_>>().map(Self)
    }
}
