//! What a void round would have paid. Whoever knows a result can bias play by calling rounds off, and this
//! is how that shows.

use super::{Void, VoidMoney};
use crate::{
    api::{self, BetResult, Event, Method, event::Kind},
    fair::{Origin, Seed},
    games::{Ruleset, Seating},
    table::{self, Ledger},
};

/// A void round that has been replayed and holds.
pub(super) struct Voided {
    pub(super) void: Void,
    /// The refunded bets as if they had been settled, unless there is no saying.
    pub(super) played_out: Option<Ledger>,
}

impl Voided {
    pub(super) fn of(
        origin: &Origin,
        ruleset: &Ruleset,
        seed: &Seed,
        events: &[Event],
        end: &api::RoundEnded,
    ) -> Self {
        let is_refund = |event: &&Event| matches!(&event.kind, Some(Kind::BetSettled(settled)) if settled.result() == BetResult::Void);
        let refunds = sums(events.iter().filter(is_refund)).unwrap_or_default();
        let played_out = refunds.rows().next().and_then(|_| play_out(origin, ruleset, seed, events));
        let money = match &played_out {
            Some(played_out) => money(played_out),
            None => money(&refunds)
                .into_iter()
                .map(|row| VoidMoney { would_have_returned: None, ..row })
                .collect(),
        };
        let (table, round) = (events[0].table.clone(), events[0].round);
        let void =
            Void { table, round, reason: end.void_reason.clone(), after_draw: end.outcome.is_some(), money };
        Self { void, played_out }
    }
}

/// The stakes and returns of bets that were played out, by currency.
pub(super) fn money(played_out: &Ledger) -> Vec<VoidMoney> {
    let row = |(_, currency, totals): (_, &str, &table::Totals)| VoidMoney {
        currency: currency.into(),
        refunded: totals.staked.to_string(),
        would_have_returned: Some(totals.returned.to_string()),
    };
    played_out.rows().map(row).collect()
}

/// Goes back to just before the void, draws if need be, and lets every clock run out.
fn play_out(origin: &Origin, ruleset: &Ruleset, seed: &Seed, events: &[Event]) -> Option<Ledger> {
    if ruleset.seating() == Seating::Match {
        return None;
    }
    let is_input = |event: &Event| !matches!(event.kind, Some(Kind::BetSettled(_) | Kind::RoundEnded(_)));
    let before = &events[..events.iter().rposition(is_input)?];
    let mut round = table::replay(origin, ruleset.clone(), seed.clone(), before).ok()?;
    let mut consequences = Vec::new();
    while !round.is_over() {
        let input = match round.deadline() {
            Some((_, Kind::RoundVoided(_))) => return None,
            Some((at, due)) => round.input(None, due, at),
            None => {
                let (operator, method) = (round.plan().owner.to_string(), Method::Draw.into());
                let call = api::Call { operator, method, ..api::Call::default() };
                round.input(Some(call), Kind::Drawn(api::Drawn::default()), round.now())
            }
        };
        consequences.extend(round.apply(&input).ok()?);
    }
    sums(consequences.iter())
}

/// What `events` settle, with all operators as one.
fn sums<'a>(events: impl Iterator<Item = &'a Event>) -> Option<Ledger> {
    let (mut by_operator, mut all) = (Ledger::default(), Ledger::default());
    events.into_iter().try_for_each(|event| by_operator.count(event)).ok()?;
    by_operator.rows().try_for_each(|(_, currency, totals)| all.add("", currency, totals)).ok()?;
    Some(all)
}
