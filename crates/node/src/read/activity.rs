//! A day, or a round, as the events that one operator may see of it.
//!
//! A day's events and a round's refusals are found by reading the log, a bounded stretch at a time.

use std::{collections::HashSet, ops::Range};

use serde::Serialize;
use serde_json::Value;

use super::{history::History, proofs::Asker};
use crate::{
    api::{self, Event, event::Kind},
    failure::Failure,
    fair::TableId,
    ids::table_id,
    ledger::{Ledger, Posting},
    store::Error,
    table::{check_opened_admits, corrected_round, player_named},
};

const EVENTS_IN_READ: u64 = 1024;
const MOST_READ_FOR_PAGE: u64 = 32 * EVENTS_IN_READ;
const MOST_READ_FOR_REFUSALS: u64 = 256 * EVENTS_IN_READ;
const MOST_SHOWN: usize = 2000;
/// How long after a round's end a call that is refused still counts as part of it.
const LATE_MILLIS: i64 = 60_000;
/// A return of this many stakes is a significant event.
const LARGE_WIN: i128 = 100;

/// A stretch of a period.
#[derive(Serialize)]
pub(crate) struct Page {
    /// A player's slips and settlements or, without a player, the significant events.
    events: Vec<Value>,
    /// What the stretch adds to the operator's totals.
    totals: Vec<Value>,
    /// The index to go on from.
    next: u64,
    /// How many of the period's events so far are yet to be read.
    left: u64,
}

/// A round's events and refusals, in order.
#[derive(Serialize)]
pub(crate) struct Timeline {
    events: Vec<Value>,
    /// Whether nothing was left out for its size.
    is_whole: bool,
}

/// The stretch of the period `millis` that starts at the index `from`, or else with the period.
pub(crate) fn page(
    history: &History,
    asker: Asker<'_>,
    millis: Range<i64>,
    from: Option<u64>,
    player: Option<&str>,
) -> Result<Page, Failure> {
    let index_at = |millis| history.publisher().index_at(millis, 0..history.journal.size()?);
    let end = index_at(millis.end)?;
    let mut next = from.map_or_else(|| index_at(millis.start), Ok)?.min(end);
    let (mut events, mut ledger) = (Vec::new(), Ledger::default());
    for read in stretch(history, next..end.min(next + MOST_READ_FOR_PAGE)) {
        let (index, event) = read?;
        ledger.count(&event).map_err(|why| Error::Damaged(format!("event {index}: {why}")))?;
        let is_wanted = match player {
            Some(player) => {
                player_of(&event) == Some(player)
                    && !matches!(
                        event.kind,
                        Some(Kind::Acted(_) | Kind::CallRefused(_) | Kind::SeatTaken(_) | Kind::SeatLeft(_))
                    )
            }
            None => is_significant(history, asker, &event)?,
        };
        events.extend(is_wanted.then(|| shown(history, asker.operator, event)).flatten());
        next = index + 1;
        if events.len() == MOST_SHOWN {
            break;
        }
    }
    let own = ledger.rows().filter(|(operator, ..)| *operator == asker.operator);
    let totals = own.map(|(_, currency, totals)| api::to_json("Totals", &totals.to_api(currency))).collect();
    Ok(Page { events, totals, next, left: end - next })
}

/// What `operator`, which the round's table admits, may see of it. With a `player`, its other players are left out.
pub(crate) fn timeline(
    history: &History,
    operator: &str,
    table: &TableId,
    round: u64,
    player: Option<&str>,
) -> Result<Timeline, Failure> {
    let mut logged = history.log.round(table, round)?;
    let (Some((first, opening)), Some((_, last))) = (logged.first(), logged.last()) else {
        return Err(Failure::Internal);
    };
    check_opened_admits(opening.opened().ok_or(Failure::Internal)?, table.as_str(), operator)?;
    let until = if last.ended().is_some() { last.at_millis + LATE_MILLIS } else { i64::MAX };
    let end = history.publisher().index_at(until, 0..history.journal.size()?)?;
    let start = first.index.max(end.saturating_sub(MOST_READ_FOR_REFUSALS));
    let reads_all = start == first.index;

    let is_anothers =
        |event: &Event| player.zip(player_of(event)).is_some_and(|(wanted, found)| wanted != found);
    let mut found = Vec::new();
    for read in stretch(history, start..end) {
        let (index, event) = read?;
        let is_here = |refused: &api::CallRefused| refused.table == table.as_str() && refused.round == round;
        if matches!(&event.kind, Some(Kind::CallRefused(refused)) if is_here(refused)) && !is_anothers(&event)
        {
            found.push((index, event));
        }
    }
    for leaf in history.corrections(table.as_str(), round)? {
        let event = leaf.event()?;
        logged.push((leaf, event));
    }
    let mut others_slips = HashSet::new();
    for (leaf, event) in logged {
        let is_anothers = is_anothers(&event);
        match (&event.kind, &event.call) {
            (Some(Kind::SlipPlaced(_)), Some(call)) if is_anothers && call.operator == operator => {
                others_slips.insert(call.id.clone());
            }
            (Some(Kind::SlipCancelled(cancelled)), _) if others_slips.contains(&cancelled.slip) => {}
            _ if is_anothers => {}
            _ => found.push((leaf.index, event)),
        }
    }
    found.sort_by_key(|(index, _)| *index);
    let mut visible = found.into_iter().filter_map(|(_, event)| shown(history, operator, event));
    let events = visible.by_ref().take(MOST_SHOWN).collect();
    Ok(Timeline { events, is_whole: reads_all && visible.next().is_none() })
}

fn stretch(history: &History, indices: Range<u64>) -> impl Iterator<Item = Result<(u64, Event), Error>> {
    let end = indices.end;
    indices.step_by(EVENTS_IN_READ as usize).flat_map(move |from| {
        let until = end.min(from + EVENTS_IN_READ);
        match history.log.read(from..until) {
            Ok(leaves) if leaves.len() as u64 == until - from => {
                leaves.iter().map(|leaf| Ok((leaf.index, leaf.event()?))).collect()
            }
            Ok(_) => vec![Err(Error::Damaged(format!("the log has a gap between {from} and {until}")))],
            Err(error) => vec![Err(error)],
        }
    })
}

fn player_of(event: &Event) -> Option<&str> {
    player_named(event).map(|named| named.player)
}

fn is_significant(history: &History, asker: Asker<'_>, event: &Event) -> Result<bool, Failure> {
    let is_at_own_table = || -> Result<bool, Failure> {
        let (table, round) = corrected_round(event).unwrap_or((&event.table, event.round));
        let first = history.first_event(&table_id(table)?, round)?;
        Ok(first.opened().is_some_and(|opened| check_opened_admits(opened, table, asker.operator).is_ok()))
    };
    let is_own = event.call.as_ref().is_some_and(|call| call.operator == asker.operator);
    match &event.kind {
        Some(Kind::RoundEnded(ended)) if !ended.void_reason.is_empty() => is_at_own_table(),
        Some(
            Kind::RoundAbandoned(_)
            | Kind::DrawsRetracted(_)
            | Kind::ResultOverdue(_)
            | Kind::CorrectionAsked(_)
            | Kind::CorrectionNoted(_),
        ) => is_at_own_table(),
        Some(Kind::TableUpdated(_) | Kind::TableClosing(_)) => Ok(is_own),
        Some(Kind::BetSettled(settled)) => Ok(Posting::settling(settled).is_ok_and(|paid| {
            !paid.amount.is_zero() && paid.amount.units() / LARGE_WIN >= paid.settles.units()
        })),
        Some(Kind::ServiceStarted(_) | Kind::StoreRestored(_)) => Ok(asker.sees_all),
        _ => Ok(false),
    }
}

/// `event` as JSON, with only what the API shows `operator` in other ways. A kind that is not named here is not shown.
fn shown(history: &History, operator: &str, mut event: Event) -> Option<Value> {
    if let Some((table, round)) = corrected_round(&event).map(|(table, round)| (table.to_owned(), round)) {
        (event.table, event.round) = (table, round);
    }
    let call = event.call.filter(|call| call.operator == operator);
    let mut message = None;
    let kind = match event.kind? {
        Kind::RoundOpened(_) => Kind::RoundOpened(api::RoundOpened::default()),
        Kind::RoundEnded(api::RoundEnded { void_reason, .. }) => {
            Kind::RoundEnded(api::RoundEnded { void_reason, ..Default::default() })
        }
        kind @ (Kind::CutsAdded(_)
        | Kind::BettingClosed(_)
        | Kind::Drawn(_)
        | Kind::TimedOut(_)
        | Kind::ClocksRestarted(_)
        | Kind::RoundVoided(_)
        | Kind::RoundAbandoned(_)
        | Kind::TableClosing(_)
        | Kind::DrawsRetracted(_)
        | Kind::DrawsConfirmed(_)
        | Kind::ShoeChanged(_)
        | Kind::ResultOverdue(_)
        | Kind::CorrectionAsked(_)
        | Kind::CorrectionNoted(_)
        | Kind::ServiceStarted(_)
        | Kind::StoreRestored(_)) => kind,
        kind @ (Kind::SlipCancelled(_) | Kind::PresenceSet(_) | Kind::TableUpdated(_)) if call.is_some() => {
            kind
        }
        Kind::SlipPlaced(mut slip) if call.is_some() => {
            slip.bets.iter_mut().for_each(|bet| bet.secret.clear());
            Kind::SlipPlaced(slip)
        }
        Kind::CallRefused(refused) if call.is_some() => {
            message = history
                .vault
                .open_refusal(&refused.sealed, &event.salt)
                .ok()
                .flatten()
                .map(|refusal| refusal.message);
            Kind::CallRefused(api::CallRefused { sealed: Vec::new(), ..refused })
        }
        Kind::Acted(acted) if acted.operator == operator => {
            Kind::Acted(api::Acted { secret: Vec::new(), ..acted })
        }
        Kind::DrawsReported(reported) => {
            Kind::DrawsReported(api::DrawsReported { secrets: Vec::new(), ..reported })
        }
        Kind::BetAdjusted(adjusted) if adjusted.operator == operator => Kind::BetAdjusted(adjusted),
        Kind::BetSettled(settled) if settled.operator == operator => Kind::BetSettled(settled),
        _ => return None,
    };
    let call = call.map(|call| api::Call { fingerprint: Vec::new(), ..call });
    let mut json = Event { salt: Vec::new(), call, kind: Some(kind), ..event }.to_json();
    if let Some((fields, message)) = json.as_object_mut().zip(message) {
        fields.insert("message".into(), message.into());
    }
    Some(json)
}
