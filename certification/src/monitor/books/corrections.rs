//! What is known of the correction that the log has reached.

use cutcard::{
    api::{CorrectionAsked, Event, event::Kind},
    fair::Digest,
};

use super::events::{Significant, who};
use crate::players::Recorded;

/// The export gives a corrected round again just before each request, unless it is of one operator's events.
#[derive(Default)]
pub(crate) struct Corrections {
    recalled: Vec<Event>,
    latest: Option<Correction>,
}

pub(crate) struct Correction {
    pub(crate) ruleset: Option<Digest>,
    /// The admin who asked last.
    pub(crate) who: String,
    asked: CorrectionAsked,
    /// The draws that were in force before.
    before: String,
}

impl Corrections {
    pub(crate) fn recall(&mut self, event: Event) {
        self.recalled.push(event);
    }

    /// Takes the log's next event, and returns its row if it is a request or puts one in force.
    pub(crate) fn follow(&mut self, event: &Event) -> Option<Significant> {
        let recalled = std::mem::take(&mut self.recalled);
        let what = match event.kind.as_ref()? {
            Kind::CorrectionAsked(asked) => {
                let ruleset = recalled.iter().find_map(|event| match &event.kind {
                    Some(Kind::RoundOpened(opened)) => opened.ruleset_hash.as_slice().try_into().ok(),
                    _ => None,
                });
                let (who, before) = (who(event.call.as_ref()), in_force(&recalled).unwrap_or_default());
                self.latest = Some(Correction { ruleset, who, asked: asked.clone(), before });
                "correction asked for"
            }
            Kind::CorrectionNoted(noted) if noted.in_force => "round corrected",
            Kind::CorrectionNoted(_) | Kind::BetAdjusted(_) => return None,
            _ => {
                self.latest = None;
                return None;
            }
        };
        self.latest.as_ref().map(|Correction { who, asked, before, .. }| Significant {
            what: what.into(),
            subject: format!("{}, round {}", asked.table, asked.round),
            who: who.clone(),
            why: asked.reason.clone(),
            before: before.clone(),
            after: spelled(&asked.draws),
        })
    }

    /// The request that corrects this round just now.
    pub(crate) fn of(&self, table: &str, round: u64) -> Option<&Correction> {
        self.latest.as_ref().filter(|latest| latest.asked.table == table && latest.asked.round == round)
    }
}

/// The draws of the last correction in force among a round's `events`, or else those that were reported.
fn in_force(events: &[Event]) -> Option<String> {
    let corrected = events.windows(2).rev().find_map(|pair| match (&pair[0].kind, &pair[1].kind) {
        (Some(Kind::CorrectionAsked(asked)), Some(Kind::CorrectionNoted(noted))) if noted.in_force => {
            Some(spelled(&asked.draws))
        }
        _ => None,
    });
    corrected.or_else(|| {
        let seed = events.iter().find_map(|event| match &event.kind {
            Some(Kind::RoundEnded(ended)) => Some(&ended.server_seed),
            _ => None,
        })?;
        let reported = Recorded::read(events, seed, false).ok()?.reported?;
        Some(Vec::from_iter(reported.into_iter().map(|draw| draw.value)).join(" "))
    })
}

fn spelled(draws: &[String]) -> String {
    if draws.is_empty() { "called off".into() } else { draws.join(" ") }
}
