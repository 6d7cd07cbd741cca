//! The operators' own books, kept as the manual tells a backend to keep them, and what they must show at the end.
//!
//! It knows only what it sent, what it was answered and what the feed said, and uses none of the service's sums.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    node::Outcome,
    tally::{Verdict, demand},
};
use crate::{api, engine::Request, failure::Failure};

/// An operator, and an id of its own.
pub(super) type Name = (String, String);

#[derive(Default)]
pub(super) struct Wallet {
    calls: BTreeMap<Name, Call>,
    /// By bet.
    settlements: BTreeMap<Name, api::Settlement>,
    /// By id.
    adjustments: BTreeMap<Name, api::Adjustment>,
}

struct Call {
    request: Request,
    /// What was debited for it, in tetri.
    debit: i64,
    fate: Fate,
}

#[derive(Debug, PartialEq)]
enum Fate {
    Unknown,
    Accepted(Box<api::Answer>),
    /// The debit has been refunded.
    Refused,
}

pub(super) fn tetri(amount: &str) -> i64 {
    if amount.is_empty() { 0 } else { amount.replace('.', "").parse().unwrap() }
}

impl Wallet {
    /// Debits a call that is about to be sent for the first time.
    pub(super) fn debit(&mut self, request: &Request, debit: i64) {
        if let Request::Change(api::Call { operator, id, .. }, _) = request {
            let call = Call { request: request.clone(), debit, fate: Fate::Unknown };
            self.calls.insert((operator.clone(), id.clone()), call);
        }
    }

    /// The calls that have had neither an answer nor a final refusal.
    pub(super) fn unanswered(&self) -> Vec<(&Name, &Request)> {
        let unanswered = self.calls.iter().filter(|(_, call)| call.fate == Fate::Unknown);
        unanswered.map(|(name, call)| (name, &call.request)).collect()
    }

    /// Takes in one of what may be many replies about a call, which must all agree.
    pub(super) fn hear(&mut self, name: &Name, outcome: &Outcome) -> Verdict {
        let fate = match outcome {
            Ok(answer) => Fate::Accepted(Box::new(answer.clone())),
            Err(Failure::Final(_)) => Fate::Refused,
            Err(Failure::Unavailable) => return Ok(()),
            Err(failure) => return Err(format!("call {name:?} met a fault of the service: {failure:?}")),
        };
        let call = self.calls.get_mut(name).unwrap();
        let agrees = call.fate == Fate::Unknown || call.fate == fate;
        demand(agrees, format_args!("call {name:?} got two answers: {:?} and then {fate:?}", call.fate))?;
        call.fate = fate;
        Ok(())
    }

    /// Credits a settlement of `operator`'s feed.
    pub(super) fn credit(&mut self, operator: &str, settlement: api::Settlement) -> Verdict {
        let name = (operator.to_owned(), settlement.bet.clone());
        demand(!self.settlements.contains_key(&name), format_args!("bet {name:?} was settled twice"))?;
        self.settlements.insert(name, settlement);
        Ok(())
    }

    /// Books an adjustment of `operator`'s other feed.
    pub(super) fn adjust(&mut self, operator: &str, adjustment: api::Adjustment) -> Verdict {
        let name = (operator.to_owned(), adjustment.id.clone());
        demand(
            self.adjustments.insert(name.clone(), adjustment).is_none(),
            format_args!("adjustment {name:?} came twice"),
        )
    }

    /// Checks that the adjustments are those that the answers announced, and that none leaves a bet with less than
    /// nothing, as one made twice would. Returns each operator's sum, unless that is nothing.
    pub(super) fn adjusted(&self) -> Result<BTreeMap<&str, i64>, String> {
        let answers = self.calls.values().filter_map(|call| {
            if let Fate::Accepted(answer) = &call.fate { answer.correction.as_ref() } else { None }
        });
        let announced: u32 = answers.map(|correction| correction.adjustments).sum();
        demand(
            announced as usize == self.adjustments.len(),
            "the feed has other adjustments than were announced",
        )?;
        let (mut sums, mut standing) = (BTreeMap::new(), BTreeMap::new());
        for ((operator, _), api::Adjustment { bet, amount, .. }) in &self.adjustments {
            let settled = self
                .settlements
                .get(&(operator.clone(), bet.clone()))
                .ok_or_else(|| format!("bet {bet} is adjusted and not settled"))?;
            *standing.entry((operator, bet)).or_insert_with(|| tetri(&settled.returned)) += tetri(amount);
            *sums.entry(operator.as_str()).or_default() += tetri(amount);
        }
        demand(standing.values().all(|&returned| returned >= 0), "a bet is adjusted to less than nothing")?;
        sums.retain(|_, sum| *sum != 0);
        Ok(sums)
    }

    /// Checks the books once every call has its answer and every table has closed. Returns what each operator's
    /// players staked and got back.
    pub(super) fn balance(&self) -> Result<BTreeMap<&str, (i64, i64)>, String> {
        let (mut sums, mut settled_calls) = (BTreeMap::<&str, (i64, i64)>::new(), BTreeSet::new());
        let mut owed = BTreeMap::<(&str, &str, u64, &str), i64>::new();
        for ((operator, bet), settlement) in &self.settlements {
            for id in &settlement.calls {
                let name = (operator.clone(), id.clone());
                let is_accepted = matches!(self.calls.get(&name), Some(Call { fate: Fate::Accepted(_), .. }));
                demand(is_accepted, format_args!("bet {bet} was settled, but call {name:?} was refunded"))?;
                settled_calls.insert(name);
            }
            let (staked, returned) = (tetri(&settlement.staked), tetri(&settlement.returned));
            let is_refund = matches!(settlement.result(), api::BetResult::Cancelled | api::BetResult::Void);
            demand(!is_refund || staked == returned, format_args!("bet {bet} was not refunded in full"))?;
            *owed.entry((operator, &settlement.table, settlement.round, &settlement.player)).or_default() +=
                staked;
            let sum = sums.entry(operator).or_default();
            *sum = (sum.0 + staked, sum.1 + returned);
        }

        for (name @ (operator, _), call) in &self.calls {
            let Fate::Accepted(answer) = &call.fate else { continue };
            let shown = answer.slip.iter().flat_map(|slip| &slip.bets);
            for bet in shown.chain(answer.round.iter().flat_map(|round| &round.bets)) {
                let fed = self.settlements.get(&(operator.clone(), bet.id.clone()));
                demand(
                    fed.is_some(),
                    format_args!("bet {} of {operator} was accepted and never settled", bet.id),
                )?;
                let agrees = bet.settlement.is_none() || bet.settlement.as_ref() == fed;
                demand(
                    agrees,
                    format_args!("bet {} of {operator} was shown another settlement than the feed's", bet.id),
                )?;
            }
            let bets = answer
                .slip
                .as_ref()
                .map(|slip| &slip.bets)
                .or(answer.round.as_ref().map(|round| &round.bets));
            if let Some(bet) = bets.and_then(|bets| bets.first()).filter(|_| call.debit > 0) {
                demand(
                    settled_calls.contains(name),
                    format_args!("call {name:?} was paid for and never settled"),
                )?;
                *owed.entry((operator, &bet.table, bet.round, &bet.player)).or_default() -= call.debit;
            }
        }
        match owed.iter().find(|(_, difference)| **difference != 0) {
            Some((who, tetri)) => {
                Err(format!("the settled stakes of {who:?} differ from the debits by {tetri} tetri"))
            }
            None => Ok(sums),
        }
    }
}
