//! Rounds that did not play to their end: those that were called off, and those that a restore abandoned.
//!
//! An abandoned round's bets are neither paid nor refunded, so no settlement shows them. They are found by following
//! what each open round has taken and not yet settled.

use std::collections::BTreeMap;

use cutcard::{
    api::{BetResult, Event, event::Kind},
    money::Currency,
};
use foldhash::HashMap;
use serde::Serialize;

use super::money::{currency_of, units, written};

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
    amount: (u128, Currency),
}

/// Each table's open round.
#[derive(Default)]
pub(super) struct OpenRounds(HashMap<String, OpenRound>);

/// What a round has taken and not settled.
#[derive(Default)]
pub(super) struct OpenRound {
    stakes: Vec<OpenStake>,
    refunded: bool,
    abandoned: bool,
}

struct OpenStake {
    operator: String,
    currency: Currency,
    units: u128,
}

impl Interruptions {
    /// Counts a round that `end` has ended without a result, at the time `at`.
    pub(super) fn count(&mut self, round: OpenRound, end: &Event, at: &str) {
        if !round.abandoned {
            self.void_rounds += 1;
            self.void_rounds_with_bets += u64::from(round.refunded);
            return;
        }
        self.abandoned_rounds += 1;
        for OpenStake { operator, currency, units } in round.stakes.into_iter().filter(|open| open.units > 0)
        {
            self.abandoned_stakes.push(AbandonedStake {
                at: at.into(),
                table: end.table.clone(),
                round: end.round,
                operator,
                currency: currency.to_string(),
                staked: written(units, currency),
                amount: (units, currency),
            });
        }
    }

    pub(super) fn absorb(&mut self, later: &Self) {
        self.void_rounds += later.void_rounds;
        self.void_rounds_with_bets += later.void_rounds_with_bets;
        self.restores.extend_from_slice(&later.restores);
        self.abandoned_rounds += later.abandoned_rounds;
        self.abandoned_stakes.extend_from_slice(&later.abandoned_stakes);
    }

    /// The abandoned stakes' sum in each currency, as the amount and the code.
    pub(super) fn abandoned_totals(&self) -> impl Iterator<Item = (String, &str)> {
        let mut totals: BTreeMap<&str, (u128, Currency)> = BTreeMap::new();
        for AbandonedStake { currency: code, amount: (units, currency), .. } in &self.abandoned_stakes {
            let (sum, finest) = totals.entry(code).or_insert((0, *currency));
            *sum = sum.saturating_add(*units);
            if currency.places() > finest.places() {
                *finest = *currency;
            }
        }
        totals.into_iter().map(|(code, (sum, finest))| (written(sum, finest), code))
    }
}

impl OpenRounds {
    /// Follows the money of `event`, and returns the round that it ends, if any.
    pub(super) fn follow(&mut self, event: &Event) -> anyhow::Result<Option<OpenRound>> {
        match (&event.kind, &event.call) {
            (Some(Kind::SlipPlaced(slip)), Some(call)) => {
                let round = self.at(&event.table);
                slip.bets
                    .iter()
                    .try_for_each(|bet| round.take(&call.operator, &slip.currency, &bet.stake))?;
            }
            (Some(Kind::Acted(acted)), _) if !acted.price.is_empty() && !acted.currency.is_empty() => {
                self.at(&event.table).take(&acted.operator, &acted.currency, &acted.price)?;
            }
            (Some(Kind::BetSettled(bet)), _) => {
                let round = self.at(&event.table);
                round.refunded |= bet.result() == BetResult::Void;
                if let Some(open) = round.stake_of(&bet.operator, &bet.currency) {
                    open.units = open.units.saturating_sub(units(&bet.staked)?);
                }
            }
            (Some(Kind::RoundAbandoned(_)), _) => self.at(&event.table).abandoned = true,
            (Some(Kind::RoundEnded(_)), _) => {
                return Ok(Some(self.0.remove(&event.table).unwrap_or_default()));
            }
            _ => {}
        }
        Ok(None)
    }

    fn at(&mut self, table: &str) -> &mut OpenRound {
        self.0.entry(table.into()).or_default()
    }
}

impl OpenRound {
    fn take(&mut self, operator: &str, code: &str, amount: &str) -> anyhow::Result<()> {
        let (currency, units) = (currency_of(code, amount)?, units(amount)?);
        match self.stake_of(operator, code) {
            Some(open) => open.units = open.units.saturating_add(units),
            None => self.stakes.push(OpenStake { operator: operator.into(), currency, units }),
        }
        Ok(())
    }

    fn stake_of(&mut self, operator: &str, code: &str) -> Option<&mut OpenStake> {
        self.stakes.iter_mut().find(|open| open.operator == operator && open.currency.code() == code)
    }
}
