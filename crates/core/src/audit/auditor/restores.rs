//! A restore is the one way for a round to end with a bet unsettled. So each must be declared in the log, must close
//! every table at once, and is shown to the auditor with the bets that it left.

use std::collections::HashSet;

use crate::{
    api::{self, Event, event::Kind},
    audit::format::report::{Offence, Report, Restore},
    log::Checkpoint,
    table::Time,
};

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
        let before = report.restores.last().map_or(1, |last| last.epoch);
        if restored.epoch <= before {
            let detail = format!("event {index} begins epoch {}, after epoch {before}", restored.epoch);
            report.find(Offence::TwoHistories.in_log(detail));
        }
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
