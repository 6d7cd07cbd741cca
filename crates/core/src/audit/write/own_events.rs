//! Picks the events of one operator's export: its own play, and what frames the rounds of the tables that admit it.

use std::collections::HashSet;

use crate::api::{Event, event::Kind};

pub(super) struct OwnEvents<'a> {
    operator: &'a str,
    /// The tables whose open round admits the operator.
    tables: HashSet<String>,
}

impl<'a> OwnEvents<'a> {
    pub(super) fn of(operator: &'a str) -> Self {
        Self { operator, tables: HashSet::new() }
    }

    /// Whether `event`, the next of its table, is one.
    pub(super) fn takes(&mut self, event: &Event) -> bool {
        match &event.kind {
            Some(Kind::RoundOpened(opened)) => {
                let mut admitted =
                    opened.settings.iter().flat_map(|settings| &settings.guests).chain([&opened.owner]);
                let admits = admitted.any(|operator| operator == self.operator);
                self.tables.extend(admits.then(|| event.table.clone()));
                admits
            }
            Some(Kind::RoundEnded(_)) => self.tables.remove(&event.table),
            Some(
                Kind::CutsAdded(_)
                | Kind::BettingOpened(_)
                | Kind::BettingClosed(_)
                | Kind::Drawn(_)
                | Kind::TimedOut(_)
                | Kind::DrawsReported(_)
                | Kind::DrawsRetracted(_)
                | Kind::DrawsConfirmed(_)
                | Kind::ShoeChanged(_)
                | Kind::ResultOverdue(_)
                | Kind::RoundVoided(_)
                | Kind::RoundAbandoned(_)
                | Kind::TableUpdated(_)
                | Kind::TableClosing(_),
            ) => self.tables.contains(&event.table),
            Some(Kind::SlipPlaced(_) | Kind::SlipCancelled(_) | Kind::CorrectionAsked(_)) => {
                event.call.as_ref().is_some_and(|call| call.operator == self.operator)
            }
            Some(Kind::Acted(acted)) => acted.operator == self.operator,
            Some(Kind::BetSettled(settled)) => settled.operator == self.operator,
            Some(Kind::BetAdjusted(adjusted)) => adjusted.operator == self.operator,
            Some(Kind::Noted(noted)) => noted.operator == self.operator,
            Some(Kind::ServiceStarted(_) | Kind::StoreRestored(_)) => true,
            _ => false,
        }
    }
}
