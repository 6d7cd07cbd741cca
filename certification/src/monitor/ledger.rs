//! The sums of each row. Money in different currencies is never added, so every row is in one.

use std::rc::Rc;

use cutcard::money::{Currency, MAX_PLACES};
use foldhash::HashMap;
use serde::Serialize;

use super::{
    interruptions::Interruptions,
    theory::{Fate, Settled, spread_over},
    trace::Traces,
};
use crate::band::Spread;

/// What a row gathers bets by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum By {
    Currency,
    Operator,
    Ruleset,
    Spot,
    Table,
}

/// Names a row.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub(super) by: By,
    /// For a spot, its ruleset.
    pub(super) ruleset: Option<Rc<str>>,
    /// None for a currency.
    pub(super) name: Option<Rc<str>>,
    /// Kept to eight places, whatever a table's own.
    pub(super) currency: Currency,
}

/// The rows of some span of time.
#[derive(Default)]
pub(super) struct Ledger {
    pub(super) rows: HashMap<Key, Sums>,
    pub(super) interruptions: Interruptions,
}

/// One row's sums. Amounts are in [units](super::money).
#[derive(Default)]
pub(super) struct Sums {
    /// The most places that any of its tables keeps.
    pub(super) places: u32,
    pub(super) rounds: u64,
    pub(super) bets: u64,
    pub(super) turnover: u128,
    pub(super) wins: u128,
    pub(super) voids: u64,
    pub(super) refunded: u128,
    pub(super) cancelled: u64,
    /// Of all its bets.
    pub(super) departure: Departure,
    /// Of those that no choice can lower, once the row has any other. Until then they are all its bets.
    unchosen: Option<Departure>,
}

/// How far wins lie above theory, and how far chance could take them.
#[derive(Clone, Default)]
pub(super) struct Departure {
    pub(super) excess: f64,
    pub(super) spread: Spread,
}

impl Ledger {
    /// Books one round's `bets` at `table`.
    pub(super) fn book(&mut self, table: &str, bets: &[Settled], mut traces: Option<&mut Traces>) {
        let table: Rc<str> = table.into();
        let mut keyed: Vec<(Key, &Settled)> = Vec::with_capacity(6 * bets.len());
        for bet in bets {
            let currency = Currency::new(bet.currency.code(), Some(MAX_PLACES)).expect("it has been read");
            let mut under = |by, name: Option<&Rc<str>>| {
                let ruleset = (by == By::Spot).then(|| bet.spot.ruleset.clone());
                keyed.push((Key { by, ruleset, name: name.cloned(), currency }, bet));
            };
            under(By::Currency, None);
            under(By::Operator, Some(&bet.operator));
            under(By::Ruleset, Some(&bet.spot.ruleset));
            under(By::Spot, Some(&bet.spot.name));
            if let Some(kind) = &bet.spot.kind {
                under(By::Spot, Some(kind));
            }
            under(By::Table, Some(&table));
        }
        if bets.len() > 1 {
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
        }

        let mut played = Vec::new();
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let key = &group[0].0;
            let sums = self.rows.entry(key.clone()).or_default();
            played.clear();
            for &(_, bet) in group {
                sums.count(bet);
                played.extend((bet.fate == Fate::Played).then_some(bet));
            }
            if !played.is_empty() {
                let variance = sums.add_round(&played);
                if let Some(traces) = traces.as_mut().filter(|_| key.by == By::Ruleset) {
                    traces.add_round(key, &played, variance);
                }
            }
        }
    }

    /// Adds the rounds of `other`.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.interruptions.absorb(&other.interruptions);
        for (key, more) in &other.rows {
            self.rows.entry(key.clone()).or_default().absorb(more);
        }
    }
}

impl Sums {
    /// Whether players' choices can lower some of the row's return.
    pub(super) fn choices_matter(&self) -> bool {
        self.unchosen.is_some()
    }

    /// The departure of the bets that no choice can lower.
    pub(super) fn unchosen(&self) -> &Departure {
        self.unchosen.as_ref().unwrap_or(&self.departure)
    }

    fn count(&mut self, bet: &Settled) {
        self.places = self.places.max(bet.currency.places());
        match bet.fate {
            Fate::Played => {
                self.bets += 1;
                self.turnover = self.turnover.saturating_add(bet.staked);
                self.wins = self.wins.saturating_add(bet.returned);
            }
            Fate::Void => {
                self.voids += 1;
                self.refunded = self.refunded.saturating_add(bet.returned);
            }
            Fate::Cancelled => self.cancelled += 1,
        }
    }

    fn add_round(&mut self, bets: &[&Settled]) -> f64 {
        self.rounds += 1;
        let chosen = |bet: &&Settled| bet.spot.exact.choices_matter;
        if self.choices_matter() || bets.iter().any(chosen) {
            let unchosen: Vec<&Settled> = bets.iter().copied().filter(|bet| !chosen(bet)).collect();
            self.unchosen.get_or_insert_with(|| self.departure.clone()).add_round(&unchosen);
        }
        self.departure.add_round(bets)
    }

    fn absorb(&mut self, other: &Self) {
        self.places = self.places.max(other.places);
        self.rounds += other.rounds;
        self.bets += other.bets;
        self.turnover = self.turnover.saturating_add(other.turnover);
        self.wins = self.wins.saturating_add(other.wins);
        self.voids += other.voids;
        self.refunded = self.refunded.saturating_add(other.refunded);
        self.cancelled += other.cancelled;
        if self.choices_matter() || other.choices_matter() {
            self.unchosen.get_or_insert_with(|| self.departure.clone()).absorb(other.unchosen());
        }
        self.departure.absorb(&other.departure);
    }
}

impl Departure {
    /// Returns the round's variance.
    fn add_round(&mut self, bets: &[&Settled]) -> f64 {
        self.excess += bets.iter().map(|bet| bet.returned as f64 - bet.expected).sum::<f64>();
        spread_over(bets, &mut self.spread)
    }

    fn absorb(&mut self, other: &Self) {
        self.excess += other.excess;
        self.spread.absorb(&other.spread);
    }
}
