//! The sums of each row. Money in different currencies is never added, so every row is in one.

use std::rc::Rc;

use cutcard::{
    ledger::{BadSum, Totals},
    money::Currency,
};
use foldhash::HashMap;
use serde::Serialize;

use super::{
    lots::{Fate, Lot, spread_over},
    trace::Traces,
};
use crate::{band::Spread, monitor::interruptions::Interruptions};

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
pub(crate) struct Span {
    pub(super) rows: HashMap<Key, Sums>,
    pub(crate) interruptions: Interruptions,
}

/// One row's sums.
#[derive(Default)]
pub(super) struct Sums {
    pub(super) rounds: u64,
    /// The money of its bets, for each [`Fate`].
    pub(super) money: [Totals; 3],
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

impl Span {
    /// Books one round's `lots` at `table`.
    pub(super) fn book(
        &mut self,
        table: &str,
        lots: &[Lot],
        mut traces: Option<&mut Traces>,
    ) -> Result<(), BadSum> {
        let table: Rc<str> = table.into();
        let mut keyed: Vec<(Key, &Lot)> = Vec::with_capacity(6 * lots.len());
        for lot in lots {
            let mut under = |by, name: Option<&Rc<str>>| {
                let ruleset = (by == By::Spot).then(|| lot.spot.ruleset.clone());
                keyed.push((Key { by, ruleset, name: name.cloned(), currency: lot.currency }, lot));
            };
            under(By::Currency, None);
            under(By::Operator, Some(&lot.operator));
            under(By::Ruleset, Some(&lot.spot.ruleset));
            under(By::Spot, Some(&lot.spot.name));
            if let Some(kind) = &lot.spot.kind {
                under(By::Spot, Some(kind));
            }
            under(By::Table, Some(&table));
        }
        if lots.len() > 1 {
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
        }

        let mut played = Vec::new();
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let key = &group[0].0;
            let sums = self.rows.entry(key.clone()).or_default();
            played.clear();
            for &(_, lot) in group {
                sums.money[lot.fate as usize] = sums.money[lot.fate as usize].plus(&lot.totals)?;
                played.extend((lot.fate == Fate::Played).then_some(lot));
            }
            if !played.is_empty() {
                let variance = sums.add_round(&played);
                if let Some(traces) = traces.as_mut().filter(|_| key.by == By::Ruleset) {
                    traces.add_round(&played, variance);
                }
            }
        }
        Ok(())
    }

    /// Adds the rounds of `other`.
    pub(super) fn absorb(&mut self, other: &Self) -> Result<(), BadSum> {
        self.interruptions.absorb(&other.interruptions);
        other.rows.iter().try_for_each(|(key, more)| self.rows.entry(key.clone()).or_default().absorb(more))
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

    fn add_round(&mut self, lots: &[&Lot]) -> f64 {
        self.rounds += 1;
        let chosen = |lot: &&Lot| lot.spot.exact.choices_matter;
        if self.choices_matter() || lots.iter().any(chosen) {
            let unchosen: Vec<&Lot> = lots.iter().copied().filter(|lot| !chosen(lot)).collect();
            self.unchosen.get_or_insert_with(|| self.departure.clone()).add_round(&unchosen);
        }
        self.departure.add_round(lots)
    }

    fn absorb(&mut self, other: &Self) -> Result<(), BadSum> {
        self.rounds += other.rounds;
        for (money, more) in self.money.iter_mut().zip(&other.money) {
            *money = money.plus(more)?;
        }
        if self.choices_matter() || other.choices_matter() {
            self.unchosen.get_or_insert_with(|| self.departure.clone()).absorb(other.unchosen());
        }
        self.departure.absorb(&other.departure);
        Ok(())
    }
}

impl Departure {
    /// Returns the round's variance.
    fn add_round(&mut self, lots: &[&Lot]) -> f64 {
        self.excess += lots.iter().map(|lot| lot.returned() - lot.expected).sum::<f64>();
        spread_over(lots, &mut self.spread)
    }

    fn absorb(&mut self, other: &Self) {
        self.excess += other.excess;
        self.spread.absorb(&other.spread);
    }
}
