//! What ties a proof to the house: its receipts, and its events with their paths to a signed checkpoint.
//!
//! Anyone can make up a round that replays. These show that this one is the round that the house played.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use prost::Message;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Failure, Kept, NotTheHouses, Proof, Receipt, Step, Verification, account::Holder, proof::OwnBet,
    rerun::Rerun, text::Text, verify::count,
};
use crate::{
    api::{Event, event::Kind},
    fair::Digest,
    games::{Ruleset, Seating},
    log::{self, Checkpoint, VerifierKey},
};

/// The `log` of a proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Evidence {
    /// The key that the proof says it is signed with.
    pub(super) signer: Text<VerifierKey>,
    /// The signed commitment, and a receipt for each slip.
    pub(super) receipts: Vec<Text<Receipt>>,
    pub(super) checkpoint: Text<Checkpoint>,
    /// The holder's events, and those that are about no player.
    pub(super) events: Vec<Included>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) since: Option<Since>,
}

/// An event with its RFC 9162 inclusion proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Included {
    index: u64,
    /// The event's bytes, in base64.
    leaf: String,
    /// Without the hashes at its end that also end the path of the event before. A round's events lie close
    /// together, so this keeps a proof of a thousand slips inside one gRPC message.
    path: Vec<Text<Digest>>,
}

/// That the proof's checkpoint goes on from an earlier one: an RFC 9162 consistency proof.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Since {
    pub(super) size: u64,
    pub(super) path: Vec<Text<Digest>>,
}

impl Included {
    /// `previous` is the whole path of the event before.
    pub(super) fn new(index: u64, leaf: &[u8], path: &[Digest], previous: &[Digest]) -> Self {
        let shared = path.iter().rev().zip(previous.iter().rev()).take_while(|(a, b)| a == b).count();
        let path = path[..path.len() - shared].iter().copied().map(Text).collect();
        Self { index, leaf: BASE64.encode(leaf), path }
    }

    /// `path` comes as the whole path of the event before, and is left as this one's.
    fn check(&self, checkpoint: &Checkpoint, path: &mut Vec<Digest>) -> Result<Event, Failure> {
        let (index, leaf) = (self.index, BASE64.decode(&self.leaf).unwrap_or_default());
        let shared = log::path_length(index, checkpoint.size()).saturating_sub(self.path.len());
        path.splice(..path.len().saturating_sub(shared), self.path.iter().map(|hash| hash.0));
        let is_included = log::is_included(&leaf, index, path, checkpoint.size(), checkpoint.root());
        Step::Log.demands(
            is_included,
            format_args!("event {index} is not in the log that the checkpoint signs"),
        )?;
        Event::decode(leaf.as_slice()).map_err(|why| Step::Log.fails(format_args!("event {index}: {why}")))
    }
}

impl Evidence {
    /// Compares the checkpoint with one that was `kept`, as far as this evidence can.
    fn check_history(&self, kept: &Checkpoint, report: &mut Verification) -> Result<(), Failure> {
        let (own, title) = (&self.checkpoint.0, format!("the kept checkpoint of size {}", kept.size()));
        let path = match &self.since {
            _ if kept.size() == own.size() => Some(Vec::new()),
            Some(since) if since.size == kept.size() => Some(since.path.iter().map(|hash| hash.0).collect()),
            _ => None,
        };
        let Some(path) = path.filter(|_| kept.log() == own.log()) else {
            report.unchecked.push(format!("{title}: fetch the proof with `cutcard proof --checkpoint`"));
            return Ok(());
        };
        let goes_on = log::is_consistent((kept.size(), kept.root()), (own.size(), own.root()), &path);
        Step::Log.demands(goes_on, format_args!("the proof's log does not go on from {title}"))?;
        report.held(Step::Log, format!("it goes on from {title}"));
        Ok(())
    }
}

impl Proof {
    /// The signed commitment and the receipts that this proof carries.
    pub fn receipts(&self) -> impl Iterator<Item = &Receipt> {
        self.log.iter().flat_map(|log| &log.receipts).map(|receipt| &receipt.0)
    }

    /// The checkpoint that this proof's events lead to.
    pub fn checkpoint(&self) -> Option<&Checkpoint> {
        self.log.as_ref().map(|log| &log.checkpoint.0)
    }

    /// Checks that whatever was `kept` is the house's, since only then can it count against the proof.
    pub(super) fn admit(&self, kept: &Kept) -> Result<(), NotTheHouses> {
        let key = kept.key.as_ref().or(self.log.as_ref().map(|log| &log.signer.0));
        key.map_or(Ok(()), |key| kept.check(key))
    }

    pub(super) fn check_evidence(
        &self,
        ruleset: &Ruleset,
        rerun: &Rerun,
        kept: &Kept,
        report: &mut Verification,
    ) -> Result<(), Failure> {
        let pinned = kept.key.as_ref();
        let Some(evidence) = &self.log else {
            let is_trusted = pinned.is_none() && kept.checkpoints.is_empty() && kept.receipts.is_empty();
            Step::Log.demands(
                is_trusted,
                "nothing in the proof is signed, so it cannot be held to what was given",
            )?;
            report
                .warnings
                .push("nothing in the proof is signed, so it shows only that it is consistent".into());
            return Ok(());
        };
        let (key, checkpoint) = (&evidence.signer.0, &evidence.checkpoint.0);
        Step::Log.compares("the signer", key, "the key that was given", pinned.unwrap_or(key))?;
        Step::Log.compares("the origin", self.origin.0.as_str(), "the signer's name", key.name())?;
        checkpoint.check(key).map_err(|why| Step::Log.fails(format_args!("the checkpoint fails: {why}")))?;
        let mut path = Vec::new();
        let events = evidence
            .events
            .iter()
            .map(|event| event.check(checkpoint, &mut path))
            .collect::<Result<Vec<_>, _>>()?;
        self.check_events(ruleset, rerun, &events)?;
        let (how_many, size) = (count(events.len(), "event"), checkpoint.size());
        report.held(Step::Log, format!("{how_many} of the signed log of {size} say the same"));
        kept.checkpoints.iter().try_for_each(|kept| evidence.check_history(kept, report))?;

        let others = kept.receipts.iter().filter(|&kept| self.receipts().all(|own| own != kept));
        for receipt in self.receipts().chain(others) {
            let title = receipt.title();
            receipt.check(key).map_err(|why| Step::Receipts.fails(format_args!("{title} fails: {why}")))?;
            let is_logged = events.iter().any(|event| receipt.is_of(&self.origin.0, event));
            Step::Receipts.demands(is_logged, format_args!("{title} matches none of the proof's events"))?;
            report.held(Step::Receipts, format!("{title} is signed, and agrees"));
        }
        if pinned.is_none() {
            report.warnings.push(Kept::unpinned(key));
        }
        Ok(())
    }

    /// Checks that this proof says what its own `events` do.
    fn check_events(&self, ruleset: &Ruleset, rerun: &Rerun, events: &[Event]) -> Result<(), Failure> {
        let in_round =
            |event: &Event| (event.table.as_str(), event.round) == (self.table.0.as_str(), self.round);
        let in_order = events.is_sorted_by(|a, b| a.sequence < b.sequence && a.at_millis <= b.at_millis);
        Step::Log
            .demands(events.iter().all(in_round) && in_order, "the events are not this round's, in order")?;
        let mut drawn = events.iter().skip_while(|event| !matches!(event.kind, Some(Kind::Drawn(_)))).skip(1);
        let late = drawn.any(|event| {
            matches!(event.kind, Some(Kind::SlipPlaced(_) | Kind::CutsAdded(_) | Kind::Drawn(_)))
        });
        Step::Log.demands(!late, "a bet, a cut or another draw comes after the draw")?;

        let holder = self.operator.as_deref().zip(self.player.as_deref());
        let holder = holder.map(|(operator, player)| Holder { operator, player });
        let logged =
            Self::as_logged(&self.origin.0, ruleset, events, holder).map_err(|why| Step::Log.fails(why))?;

        // Another player's slip may have added cuts, and is not here. The outcome answers for those.
        let mut claimed = self.clone();
        if ruleset.seating() == Seating::Match || logged.bets.is_empty() {
            claimed.cuts.truncate(logged.cuts.len());
        }
        let has_seat = |seat| logged.bets.iter().any(|bet| bet.seat == seat && bet.cancelled_at.is_none());
        claimed.actions.retain(|decision| ruleset.seating() == Seating::Open || has_seat(decision.seat));
        for ((name, claimed), (_, logged)) in claimed.logged_fields().into_iter().zip(logged.logged_fields())
        {
            same(name, &claimed, &logged)?;
        }

        match (events.last().and_then(|event| event.kind.as_ref()), &rerun.replay) {
            (Some(Kind::RoundEnded(ended)), Some(replay)) if self.void.is_none() => {
                let (logged, replayed) =
                    (ended.outcome.clone().unwrap_or_default(), replay.play().view(None));
                Step::Log.compares("the outcome", replayed.to_json(), "the log", logged.to_json())
            }
            _ => Ok(()),
        }
    }

    /// The fields that are copied from the log.
    fn logged_fields(&self) -> [(&'static str, Value); 9] {
        fn json(value: impl Serialize) -> Value {
            serde_json::to_value(value).unwrap_or_default()
        }
        let bets = self.bets.iter().map(OwnBet::as_logged);
        [
            ("commitment", json(&self.commitment)),
            ("server_seed", json(&self.server_seed)),
            ("cuts", json(&self.cuts)),
            ("openings", json(&self.openings)),
            ("opened_with_bet", json(self.opened_with_bet)),
            ("whether it was drawn", json(self.key.is_some())),
            ("void", json(&self.void)),
            ("actions", json(&self.actions)),
            ("bets", json(bets.collect::<Vec<_>>())),
        ]
    }
}

impl OwnBet {
    /// This bet without its draws, and with amounts that compare by value.
    fn as_logged(&self) -> Self {
        let plain = |amount: &String| super::verify::plain(amount).to_owned();
        Self {
            opening_stake: self.opening_stake.as_ref().map(plain),
            staked: plain(&self.staked),
            returned: plain(&self.returned),
            sale_draws: Vec::new(),
            draws: Vec::new(),
            ..self.clone()
        }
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
