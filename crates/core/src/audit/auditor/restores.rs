//! A restore is the one way for a round to end with a bet unsettled. So each must be declared in the log, must close
//! every table at once, and is shown to the auditor with the bets that it left.

use std::collections::HashSet;

use serde::Serialize;

use super::{Offence, Report};
use crate::{
    api::{self, Event, event::Kind},
    log::Checkpoint,
    table::{Round, Time},
};

/// A point at which the house went on from an older copy of its log.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Restore {
    /// The index of the event that declares it.
    pub index: u64,
    /// When.
    pub at: String,
    /// The epoch that it began.
    pub epoch: u64,
    /// How many events the house says that it had signed for before, if it knew.
    pub signed_before: Option<u64>,
}

/// A bet that was open at a restore. It may have been settled in events that were lost, and is not in this log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct AbandonedBet {
    pub operator: String,
    pub player: String,
    pub bet: String,
    pub table: String,
    pub round: u64,
    pub spot: String,
    pub currency: String,
    /// All that was staked, raises included.
    pub staked: String,
}

impl AbandonedBet {
    /// The bets that an ended `round` has left open.
    #[doc(hidden)]
    pub fn all(round: &Round) -> Vec<Self> {
        let listed = |(operator, bet): (&str, api::Bet)| {
            let api::Bet { id, table, round, player, spot, currency, staked, .. } = bet;
            Self { operator: operator.into(), player, bet: id, table, round, spot, currency, staked }
        };
        round.open_bets().map(listed).collect()
    }
}

pub(super) struct Restores {
    /// The tables that were open at a restore, and have yet to close.
    doomed: HashSet<String>,
    /// The export starts later than the log, and has shown nothing but tables closing so far.
    may_be_amid_one: bool,
}

impl Restores {
    pub(super) fn new(from: u64) -> Self {
        Self { doomed: HashSet::new(), may_be_amid_one: from > 0 }
    }

    /// Notes a restore, at which the tables `open` were open.
    pub(super) fn declare<'a>(
        &mut self,
        (index, at): (u64, Time),
        restored: &api::StoreRestored,
        open: impl Iterator<Item = &'a String>,
        report: &mut Report,
    ) {
        self.doomed.extend(open.cloned());
        let signed_before = restored.last_checkpoint.parse().ok().map(|last: Checkpoint| last.size());
        let signed = signed_before.map(|size| format!(", having signed for {size}")).unwrap_or_default();
        report.warnings.push(format!(
            "at {at} the house went on from a copy of its log with {index} events{signed}; any later play was lost"
        ));
        report.restores.push(Restore { index, at: at.to_string(), epoch: restored.epoch, signed_before });
    }

    /// Checks a table's next event.
    pub(super) fn add(&mut self, event: &Event, report: &mut Report) {
        let was_open = !self.doomed.is_empty() && self.doomed.remove(&event.table);
        let (offence, detail) = match event.kind {
            Some(Kind::RoundAbandoned(_)) if was_open || self.may_be_amid_one => return,
            Some(Kind::RoundAbandoned(_)) => {
                (Offence::UnsettledBet, "it was abandoned, but not for a restore")
            }
            _ if was_open => {
                (Offence::Redrawn, "it went on after a restore, though its seed may have been revealed")
            }
            _ => return self.may_be_amid_one &= matches!(event.kind, Some(Kind::RoundEnded(_))),
        };
        report.find(offence.in_round(&event.table, event.round, detail));
    }
}
