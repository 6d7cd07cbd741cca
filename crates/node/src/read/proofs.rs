//! Who may have which proof, receipt or export, and how the journal supplies them.

use std::ops::Range;

use super::{cursor, history::History};
use crate::{
    api::{self, Event, event::Kind, log_place::Place},
    audit::{Holder, Proof, Receipt},
    failure::Failure,
    fair::{Digest, TableId},
    ids::{call_id, table_id},
    log::Subtrees,
    store::{CallKey, Error},
    table::{Refusal, Viewer, check_opened_admits},
};

/// The operator that asks.
#[derive(Clone, Copy)]
pub(crate) struct Asker<'a> {
    pub(crate) operator: &'a str,
    /// Whether it may read every operator's bets.
    pub(crate) sees_all: bool,
}

pub(crate) fn proof(
    history: &History,
    asker: Asker<'_>,
    request: &api::GetProofRequest,
) -> Result<Proof, Failure> {
    let operator = if request.operator.is_empty() { asker.operator } else { &request.operator };
    if operator != asker.operator && !asker.sees_all {
        return Err(Refusal::WholeLogOnly.into());
    }
    let (table, round, opened) = visible_round(history, asker, &request.table, request.round)?;
    let events = history.events_for(&table, round, Viewer { operator, player: &request.player })?;
    if !matches!(events.last(), Some((_, Event { kind: Some(Kind::RoundEnded(_)), .. }))) {
        return Err(Refusal::RoundNotOver { round }.into());
    }
    let holder = (!request.player.is_empty()).then_some(Holder { operator, player: &request.player });
    if holder.is_some() && events.iter().any(|(_, event)| matches!(event.kind, Some(Kind::RoundAbandoned(_))))
    {
        return Err(Refusal::RoundAbandoned { round }.into());
    }
    let leaves: Vec<_> = events.into_iter().map(|(leaf, _)| (leaf.index, leaf.bytes)).collect();
    let since = Some(history.reached(request.since_size)?).filter(|&size| size > 0);
    let mut publisher = history.publisher();
    let size = history.journal.size()?;
    let is_studio = opened
        .opened()
        .and_then(|opened| opened.settings.as_ref())
        .is_some_and(|settings| settings.source() == api::Source::Studio);
    let corrections = if is_studio { history.corrections(table.as_str(), round)? } else { Vec::new() };
    let last = leaves.iter().map(|(index, _)| *index).chain(corrections.iter().map(|leaf| leaf.index)).max();
    let checkpoint =
        publisher.checkpoint_for_proof(last.map_or(0, |last| last + 1).max(since.unwrap_or(0)), size)?;
    let proof = Proof::from(publisher.proof(&leaves, holder, checkpoint, since)?);
    // The commitment is always signed, so a second note is a slip's.
    if holder.is_some() && proof.receipts().nth(1).is_none() {
        return Err(Refusal::UnknownPlayer {
            operator: operator.into(),
            player: request.player.clone(),
            round,
        }
        .into());
    }
    Ok(proof)
}

pub(crate) fn commitment(
    history: &History,
    asker: Asker<'_>,
    request: &api::GetCommitmentRequest,
) -> Result<Receipt, Failure> {
    let (_, _, opened) = visible_round(history, asker, &request.table, request.round)?;
    Receipt::sign(&history.notary().signer, &history.identity.origin, &opened).ok_or(Failure::Internal)
}

pub(crate) fn receipt(history: &History, asker: Asker<'_>, slip: &str) -> Result<Receipt, Failure> {
    call_id("slip", slip)?;
    let index = history.journal.call(CallKey::new(asker.operator, slip))?;
    let event = index.map(|index| history.event(index)).transpose()?;
    let placed = event.filter(|event| matches!(event.kind, Some(Kind::SlipPlaced(_))));
    let signed =
        placed.and_then(|event| Receipt::sign(&history.notary().signer, &history.identity.origin, &event));
    signed.ok_or_else(|| Refusal::UnknownSlip { slip: slip.into() }.into())
}

/// The path that shows that the log of `new_size` goes on from that of `old_size`.
pub(crate) fn consistency(history: &History, old_size: u64, new_size: u64) -> Result<Vec<Digest>, Failure> {
    if old_size > new_size {
        return Err(Refusal::malformed("old_size", "it must be at most `new_size`").into());
    }
    history.publisher().consistency(old_size, history.reached(new_size)?)
}

/// The indices of the events that `request` asks for.
pub(crate) fn range_to_export(
    history: &History,
    asker: Asker<'_>,
    request: &api::ExportLogRequest,
) -> Result<Range<u64>, Failure> {
    if !asker.sees_all && request.operator != asker.operator {
        return Err(Refusal::WholeLogOnly.into());
    }
    let size = history.journal.size()?;
    let index = |place: &Option<api::LogPlace>, default| match place
        .as_ref()
        .and_then(|place| place.place.as_ref())
    {
        None => Ok(default),
        Some(Place::Index(index)) => history.reached(*index),
        Some(Place::Cursor(text)) => Ok(cursor::read(text, history.identity.epoch, size)?),
        Some(Place::Time(time)) => {
            let millis = time.seconds.saturating_mul(1000).saturating_add((time.nanos / 1_000_000).into());
            history.publisher().index_at(millis, 0..size)
        }
        Some(_) => Err(Refusal::malformed("start", "this build does not know that kind of place").into()),
    };
    match (index(&request.start, 0)?, index(&request.end, size)?) {
        (start, end) if start <= end => Ok(start..end),
        (start, end) => Err(Refusal::malformed(
            "start",
            format_args!("the range starts at event {start} and ends at {end}: give the earlier place first"),
        )
        .into()),
    }
}

pub(crate) fn export(
    history: &History,
    range: Range<u64>,
    operator: &str,
    send: impl FnMut(String) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut publisher = history.publisher();
    let checkpoint = publisher.checkpoint_within(range.end, history.journal.size()?)?;
    publisher.export_for(
        Some(operator).filter(|operator| !operator.is_empty()),
        range.start,
        checkpoint,
        send,
    )
}

/// The table, the number and the first event of a round that `asker` may see. Round 0 is the current one.
fn visible_round(
    history: &History,
    asker: Asker<'_>,
    table: &str,
    asked: u64,
) -> Result<(TableId, u64, Event), Failure> {
    let (table, unknown) = (table_id(table)?, || Refusal::UnknownTable { table: table.into() });
    let current = history.journal.current_round(&table)?.ok_or_else(unknown)?;
    let number = if asked == 0 { current } else { asked.min(current) };
    let first = history.first_event(&table, number)?;
    let Some(opened) = first.opened() else {
        return Err(Error::Damaged(format!("table {table}, round {number} has no commitment")).into());
    };
    if !asker.sees_all {
        check_opened_admits(opened, table.as_str(), asker.operator)?;
    }
    if asked > current {
        Err(Refusal::UnknownRound { round: asked, current }.into())
    } else {
        Ok((table, number, first))
    }
}
