//! Rounds that did not play to their end: those that were called off, and those that a restore abandoned.
//!
//! An abandoned round's bets are neither paid nor refunded, so no settlement shows them. They are what the round had
//! taken and not yet settled.

use std::collections::BTreeMap;

use cutcard::{
    api::Event,
    ledger::{BadSum, Ledger, Sum},
};
use serde::Serialize;

use super::rounds::OpenRound;

/// The interruptions of a span of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Interruptions {
    pub(crate) void_rounds: u64,
    /// Closing an idle table voids its round too, and gives nothing back.
    pub(crate) void_rounds_with_bets: u64,
    /// When the house went on from an older copy of its log.
    pub(crate) restores: Vec<String>,
    pub(crate) abandoned_rounds: u64,
    pub(crate) abandoned_stakes: Vec<AbandonedStake>,
}

/// What one operator's players had open in an abandoned round, in one currency.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct AbandonedStake {
    pub(crate) at: String,
    pub(crate) table: String,
    pub(crate) round: u64,
    pub(crate) operator: String,
    pub(crate) currency: String,
    /// Raises included.
    pub(crate) staked: String,
    #[serde(skip)]
    amount: Sum,
}

impl Interruptions {
    /// Counts a round that `end` has ended without a result, at the time `at`.
    pub(super) fn count(&mut self, round: &OpenRound, end: &Event, at: &str) -> Result<(), BadSum> {
        if !round.is_abandoned {
            self.void_rounds += 1;
            self.void_rounds_with_bets += u64::from(round.has_void_bets);
            return Ok(());
        }
        self.abandoned_rounds += 1;
        let mut all = Ledger::default();
        for (operator, currency, totals) in round.money.iter().flat_map(Ledger::rows) {
            all.add(operator, currency, totals)?;
        }
        for (operator, currency, totals) in all.rows().filter(|(.., totals)| totals.open.units() > 0) {
            self.abandoned_stakes.push(AbandonedStake {
                at: at.into(),
                table: end.table.clone(),
                round: end.round,
                operator: operator.into(),
                currency: currency.into(),
                staked: totals.open.to_string(),
                amount: totals.open,
            });
        }
        Ok(())
    }

    pub(super) fn absorb(&mut self, later: &Self) {
        self.void_rounds += later.void_rounds;
        self.void_rounds_with_bets += later.void_rounds_with_bets;
        self.restores.extend_from_slice(&later.restores);
        self.abandoned_rounds += later.abandoned_rounds;
        self.abandoned_stakes.extend_from_slice(&later.abandoned_stakes);
    }

    /// The abandoned stakes' sum in each currency.
    pub(super) fn abandoned_totals(&self) -> Result<BTreeMap<&str, Sum>, BadSum> {
        let mut totals = BTreeMap::<&str, Sum>::new();
        for AbandonedStake { currency, amount, .. } in &self.abandoned_stakes {
            let sum = totals.entry(currency).or_default();
            *sum = sum.plus(*amount)?;
        }
        Ok(totals)
    }
}
