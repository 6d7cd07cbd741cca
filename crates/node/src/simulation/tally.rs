//! What a run reports.

use std::{collections::BTreeMap, fmt};

use crate::api::{BetResult, event::Kind};

/// What went wrong, if anything.
pub(super) type Verdict = Result<(), String>;

pub(super) fn demand(holds: bool, otherwise: impl fmt::Display) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}

/// How often each thing happened, which shows that the runs reach what they are meant to.
#[derive(Debug, Default)]
pub(super) struct Tally(pub(super) BTreeMap<String, u64>);

impl Tally {
    pub(super) fn add(&mut self, what: &str, count: u64) {
        match self.0.get_mut(what) {
            Some(held) => *held += count,
            None => drop(self.0.insert(what.into(), count)),
        }
    }

    pub(super) fn note(&mut self, kind: &Kind) {
        let what = match kind {
            Kind::BetSettled(settled) if settled.result() == BetResult::Cancelled => "bets cancelled",
            Kind::BetSettled(settled) if settled.result() == BetResult::Void => "bets void",
            Kind::BetSettled(_) => "bets played",
            Kind::Acted(acted) if acted.price.is_empty() => "free actions",
            Kind::Acted(_) => "paid actions",
            Kind::DrawsReported(_) => "reports",
            Kind::DrawsRetracted(_) => "retractions",
            Kind::DrawsConfirmed(_) => "confirmations",
            Kind::BetAdjusted(_) => "adjustments",
            Kind::TimedOut(_) => "timeouts",
            Kind::ClocksRestarted(_) => "clocks restarted",
            Kind::CallBarred(_) => "ids barred",
            Kind::CallRefused(_) => "refusals",
            Kind::RoundEnded(_) => "rounds",
            _ => return,
        };
        self.add(what, 1);
    }
}
