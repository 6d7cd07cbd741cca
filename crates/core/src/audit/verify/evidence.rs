//! Holds a proof to the house's signatures. Anyone can make up a round that replays; this shows that it is the
//! round that the house played.

use prost::Message;
use serde::Serialize;
use serde_json::Value;

use super::words::{count, plain};
use crate::{
    api::{Event, event::Kind},
    audit::{
        format::{
            evidence::{Evidence, Included},
            kept::Kept,
            proof::{OwnBet, ProofFile},
            trust::Trust,
            verification::{Failure, Step, Verification},
        },
        rerun::proof::Rerun,
        write::account::{Holder, as_logged},
    },
    fair::Digest,
    games::{Ruleset, Seating},
    log::{self, Checkpoint},
    table::corrected_round,
};

pub(super) fn check_evidence(
    proof: &ProofFile,
    ruleset: &Ruleset,
    rerun: &Rerun,
    (kept, trust): (&Kept, Option<Trust<'_>>),
    report: &mut Verification,
) -> Result<(), Failure> {
    let pinned = kept.key.as_ref();
    let (Some(evidence), Some(mut trust)) = (&proof.log, trust) else {
        let is_trusted = pinned.is_none()
            && kept.checkpoints.is_empty()
            && kept.receipts.is_empty()
            && kept.witnesses.is_none();
        Step::Log
            .demands(is_trusted, "nothing in the proof is signed, so it cannot be held to what was given")?;
        report.warnings.push("nothing in the proof is signed, so it shows only that it is consistent".into());
        return Ok(());
    };
    let (key, checkpoint) = (&evidence.signer.0, &evidence.checkpoint.0);
    report.warnings.extend(trust.advice_on(key, "proof"));
    Step::Log.compares(
        "the signer",
        key,
        "the key that was given",
        pinned.filter(|_| !trust.has(key)).unwrap_or(key),
    )?;
    Step::Log.compares("the origin", proof.origin.0.as_str(), "the signer's name", key.name())?;
    trust
        .objection
        .iter()
        .try_for_each(|why| Err(Step::Log.fails(format_args!("the checkpoint fails: {why}"))))?;
    report.warnings.extend(trust.warning.take());
    let [events, corrections] = [&evidence.events, &evidence.corrections].map(|events| {
        let mut path = Vec::new();
        events.iter().map(|event| included(event, checkpoint, &mut path)).collect::<Result<Vec<_>, _>>()
    });
    let (events, corrections) = (events?, corrections?);
    let is_of_round = |event| corrected_round(event) == Some((proof.table.0.as_str(), proof.round));
    let in_order = evidence.corrections.is_sorted_by(|a, b| a.index < b.index);
    Step::Log.demands(
        corrections.iter().all(is_of_round) && in_order,
        "the corrections are not this round's, in order",
    )?;
    check_events(proof, ruleset, rerun, (&events, &corrections))?;
    let (how_many, size) = (count(events.len() + corrections.len(), "event"), checkpoint.size());
    report.held(Step::Log, format!("{how_many} of the signed log of {size} say the same"));
    let mut cosigned = trust.cosigned(checkpoint);
    for kept in &kept.checkpoints {
        match check_history(evidence, kept, report) {
            Ok(true) => cosigned.extend(trust.cosigned(kept)),
            Ok(false) => {}
            Err(failure) => charge(failure, trust.doubts_checkpoint(kept), report)?,
        }
    }

    let own_receipts = || evidence.receipts.iter().map(|receipt| &receipt.0);
    let others = kept.receipts.iter().filter(|&kept| own_receipts().all(|own| own != kept));
    for receipt in own_receipts().chain(others) {
        let title = receipt.title();
        trust.check(receipt).map_err(|why| Step::Receipts.fails(format_args!("{title} fails: {why}")))?;
        let is_logged = events.iter().any(|event| receipt.is_of(&proof.origin.0, event));
        match Step::Receipts.demands(is_logged, format_args!("{title} matches none of the proof's events")) {
            Ok(()) => report.held(Step::Receipts, format!("{title} is signed, and agrees")),
            Err(failure) => charge(failure, trust.doubts_receipt(receipt), report)?,
        }
    }
    if let Some(witnesses) = trust.witnesses {
        let last = evidence.events.iter().chain(&evidence.corrections).map(|event| event.index).max();
        report.vouched = witnesses.vouched(&cosigned, last.map_or(0, |last| last + 1));
        match report.vouched.as_ref().map(ToString::to_string) {
            Some(vouched) => report.held(Step::Witnesses, vouched),
            None => report.unchecked.push(
                "no quorum of the witnesses has cosigned this round: fetch the proof again in a while".into(),
            ),
        }
    }
    if pinned.is_none() {
        report.warnings.push(Kept::unpinned(key));
    }
    Ok(())
}

/// Fails, unless there is `doubt` that the house signed what `failure` rests on. Even then the proof does not pass.
fn charge(failure: Failure, doubt: Option<String>, report: &mut Verification) -> Result<(), Failure> {
    let Some(doubt) = doubt else { return Err(failure) };
    report.unchecked.push(format!("{}; but {doubt}", failure.problem));
    Ok(())
}

/// Checks that this proof says what its own `events` do.
fn check_events(
    proof: &ProofFile,
    ruleset: &Ruleset,
    rerun: &Rerun,
    (events, corrections): (&[Event], &[Event]),
) -> Result<(), Failure> {
    let in_round =
        |event: &Event| (event.table.as_str(), event.round) == (proof.table.0.as_str(), proof.round);
    let in_order = events.is_sorted_by(|a, b| a.sequence < b.sequence && a.at_millis <= b.at_millis);
    Step::Log
        .demands(events.iter().all(in_round) && in_order, "the events are not this round's, in order")?;
    let mut drawn = events.iter().skip_while(|event| !matches!(event.kind, Some(Kind::Drawn(_)))).skip(1);
    let late = drawn
        .any(|event| matches!(event.kind, Some(Kind::SlipPlaced(_) | Kind::CutsAdded(_) | Kind::Drawn(_))));
    Step::Log.demands(!late, "a bet, a cut or another draw comes after the draw")?;

    let holder = proof.operator.as_deref().zip(proof.player.as_deref());
    let holder = holder.map(|(operator, player)| Holder { operator, player });
    let logged = as_logged(&proof.origin.0, ruleset, (events, corrections), holder)
        .map_err(|why| Step::Log.fails(why))?;

    // Another player's slip may have added cuts, and is not here. The outcome answers for those.
    let mut claimed = proof.clone();
    if ruleset.seating() == Seating::Match || logged.bets.is_empty() {
        claimed.cuts.truncate(logged.cuts.len());
    }
    let has_seat = |seat| {
        logged
            .bets
            .iter()
            .any(|bet| bet.seat == seat && bet.cancelled_at.is_none() && !ruleset.backs(&bet.spot))
    };
    claimed.actions.retain(|decision| ruleset.seating() == Seating::Open || has_seat(decision.seat));
    for ((name, claimed), (_, logged)) in logged_fields(&claimed).into_iter().zip(logged_fields(&logged)) {
        same(name, &claimed, &logged)?;
    }

    match (events.last().and_then(|event| event.kind.as_ref()), &rerun.replay) {
        (Some(Kind::RoundEnded(ended)), Some(replay)) if proof.void.is_none() => {
            let (logged, replayed) = (ended.outcome.clone().unwrap_or_default(), replay.play().view(None));
            Step::Log.compares("the outcome", replayed.to_json(), "the log", logged.to_json())
        }
        _ => Ok(()),
    }
}

/// The fields that are copied from the log.
fn logged_fields(proof: &ProofFile) -> [(&'static str, Value); 13] {
    fn json(value: impl Serialize) -> Value {
        serde_json::to_value(value).unwrap_or_default()
    }
    let bets = proof.bets.iter().map(comparable);
    [
        ("rules_version", json(proof.rules_version.unwrap_or(1))),
        ("commitment", json(&proof.commitment)),
        ("server_seed", json(&proof.server_seed)),
        ("cuts", json(&proof.cuts)),
        ("openings", json(&proof.openings)),
        ("opened_with_bet", json(proof.opened_with_bet)),
        ("whether it was drawn", json(proof.key.is_some())),
        ("reported", json(&proof.reported)),
        ("run", json(proof.run)),
        ("corrections", json(&proof.corrections)),
        ("void", json(&proof.void)),
        ("actions", json(&proof.actions)),
        ("bets", json(bets.collect::<Vec<_>>())),
    ]
}

/// Compares the checkpoint with one that was `kept`, as far as this evidence can.
/// Returns whether the proof could be compared with `kept`.
fn check_history(evidence: &Evidence, kept: &Checkpoint, report: &mut Verification) -> Result<bool, Failure> {
    let (own, title) = (&evidence.checkpoint.0, format!("the kept checkpoint of size {}", kept.size()));
    let path = match &evidence.since {
        _ if kept.size() == own.size() => Some(Vec::new()),
        Some(since) if since.size == kept.size() => Some(since.path.iter().map(|hash| hash.0).collect()),
        _ => None,
    };
    let Some(path) = path.filter(|_| kept.log() == own.log()) else {
        report.unchecked.push(format!("{title}: fetch the proof with `cutcard proof --checkpoint`"));
        return Ok(false);
    };
    let goes_on = log::is_consistent((kept.size(), kept.root()), (own.size(), own.root()), &path);
    Step::Log.demands(goes_on, format_args!("the proof's log does not go on from {title}"))?;
    report.held(Step::Log, format!("it goes on from {title}"));
    Ok(true)
}

fn included(event: &Included, checkpoint: &Checkpoint, path: &mut Vec<Digest>) -> Result<Event, Failure> {
    let index = event.index;
    let absent =
        || Step::Log.fails(format_args!("event {index} is not in the log that the checkpoint signs"));
    let leaf = event.leaf_in(checkpoint, path).ok_or_else(absent)?;
    Event::decode(leaf.as_slice()).map_err(|why| Step::Log.fails(format_args!("event {index}: {why}")))
}

/// `bet` without its draws, with its places stated, and with amounts that compare by value.
fn comparable(bet: &OwnBet) -> OwnBet {
    let plain = |amount: &String| plain(amount).to_owned();
    OwnBet {
        places: bet.currency().map(|currency| currency.places()).ok().or(bet.places),
        opening_stake: bet.opening_stake.as_ref().map(plain),
        staked: plain(&bet.staked),
        returned: plain(&bet.returned),
        sale_draws: Vec::new(),
        draws: Vec::new(),
        ..bet.clone()
    }
}

/// Fails at the first item of a list that differs, so that the message stays short.
fn same(name: &str, claimed: &Value, logged: &Value) -> Result<(), Failure> {
    let (Value::Array(claimed), Value::Array(logged)) = (claimed, logged) else {
        return Step::Log.compares(name, claimed, "the log", logged);
    };
    for (number, (claimed, logged)) in (1..).zip(claimed.iter().zip(logged)) {
        Step::Log.compares(format_args!("item {number} of {name}"), claimed, "the log", logged)?;
    }
    Step::Log.compares(format_args!("the number of {name}"), claimed.len(), "the log", logged.len())
}
