//! Finds play outside what a lab approved.

use std::collections::BTreeMap;

use cutcard::{approved::Approved, games::Ruleset};

use crate::words::counted;

#[derive(Default)]
pub(super) struct Approval {
    /// The hash of the program that started last.
    program: Option<Vec<u8>>,
    /// How many of the period's bets were played under each thing that is not approved.
    outside: BTreeMap<String, u64>,
    /// How many came before the log names any program.
    unchecked: u64,
}

impl Approval {
    pub(super) fn start(&mut self, program: &[u8]) {
        self.program = Some(program.into());
    }

    pub(super) fn count_bet(&mut self, approved: &Approved, ruleset: &Ruleset) {
        if !approved.allows(ruleset) {
            *self.outside.entry(format!("the ruleset {} ({})", ruleset.id(), ruleset.hash())).or_default() +=
                1;
        }
        match &self.program {
            Some(program) if !approved.allows_service(program) => {
                *self.outside.entry(format!("the program {}", hex::encode(program))).or_default() += 1;
            }
            None if approved.service().is_some() => self.unchecked += 1,
            _ => {}
        }
    }

    pub(super) fn alarms(&self) -> impl Iterator<Item = String> {
        self.outside
            .iter()
            .map(|(what, bets)| format!("{what} is not approved, and played {}", counted(*bets, "bet")))
    }

    pub(super) fn warning(&self) -> Option<String> {
        (self.unchecked > 0).then(|| {
            format!(
                "The log does not say which program played {}, so only their rulesets were held to the approved list. \
                 Export from the service's last start before the period.",
                counted(self.unchecked, "bet")
            )
        })
    }
}
