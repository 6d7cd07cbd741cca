//! Sums of postings, by operator and currency.

use std::collections::BTreeMap;

use super::{
    posting::{Movement, Posting},
    sum::{BadSum, Sum},
};
use crate::api::{self, Event};

/// What a run of events adds to each operator's totals in each currency.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger(BTreeMap<String, BTreeMap<String, Totals>>);

/// The sum of some postings in one currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// How many bets were settled, refunded ones included.
    pub settlements: u64,
    /// All that was staked on them.
    pub staked: Sum,
    /// All that came back, refunds included.
    pub returned: Sum,
    /// The refunds alone.
    pub refunded: Sum,
    /// The stakes that are not settled. Negative over a run that settles more than it accepts.
    pub open: Sum,
    /// The adjustments, which no other figure includes.
    pub adjusted: Sum,
}

impl Ledger {
    /// Counts the postings of `event`.
    pub fn count(&mut self, event: &Event) -> Result<(), BadSum> {
        Posting::all(event).try_for_each(|posting| self.post(posting?))
    }

    /// Counts one posting.
    pub fn post(&mut self, posting: Posting<'_>) -> Result<(), BadSum> {
        self.add(posting.operator, posting.currency, &posting.into())
    }

    /// Adds `totals` to those of `operator` in `currency`.
    pub fn add(&mut self, operator: &str, currency: &str, totals: &Totals) -> Result<(), BadSum> {
        if let Some(held) = self.0.get_mut(operator).and_then(|currencies| currencies.get_mut(currency)) {
            *held = held.plus(totals)?;
        } else {
            self.0.entry(operator.into()).or_default().insert(currency.into(), *totals);
        }
        Ok(())
    }

    /// Each operator and currency with its totals, in order.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str, &Totals)> {
        self.0.iter().flat_map(|(operator, currencies)| {
            currencies.iter().map(move |(currency, totals)| (operator.as_str(), currency.as_str(), totals))
        })
    }
}

impl Totals {
    /// The sum of both.
    pub fn plus(&self, other: &Self) -> Result<Self, BadSum> {
        Ok(Self {
            settlements: self.settlements.checked_add(other.settlements).ok_or(BadSum)?,
            staked: self.staked.plus(other.staked)?,
            returned: self.returned.plus(other.returned)?,
            refunded: self.refunded.plus(other.refunded)?,
            open: self.open.plus(other.open)?,
            adjusted: self.adjusted.plus(other.adjusted)?,
        })
    }

    /// These totals as the API gives them.
    pub fn to_api(self, currency: &str) -> api::Totals {
        let [staked, returned, refunded, open] =
            [self.staked, self.returned, self.refunded, self.open].map(|sum| sum.to_string());
        let adjusted = self.adjusted.plus(self.staked.zero()).unwrap_or(self.adjusted).to_string();
        api::Totals {
            currency: currency.into(),
            settlements: self.settlements,
            staked,
            returned,
            refunded,
            open,
            adjusted,
        }
    }
}

impl From<Posting<'_>> for Totals {
    fn from(Posting { movement, amount, settles, .. }: Posting<'_>) -> Self {
        let refunded = match movement {
            Movement::Stake => return Self { open: -amount, ..Self::default() },
            Movement::Adjustment => return Self { adjusted: amount, ..Self::default() },
            Movement::Return => amount.zero(),
            Movement::Refund => amount,
        };
        Self {
            settlements: 1,
            staked: settles,
            returned: amount,
            refunded,
            open: -settles,
            ..Self::default()
        }
    }
}

impl TryFrom<&api::Totals> for Totals {
    type Error = BadSum;

    fn try_from(totals: &api::Totals) -> Result<Self, BadSum> {
        Ok(Self {
            settlements: totals.settlements,
            staked: totals.staked.parse()?,
            returned: totals.returned.parse()?,
            refunded: totals.refunded.parse()?,
            open: totals.open.parse()?,
            adjusted: if totals.adjusted.is_empty() { Sum::default() } else { totals.adjusted.parse()? },
        })
    }
}
