//! Judges one round: replays it through the table's own rules, and checks that the next follows from it.
//!
//! A round needs nothing from any other but its successor's first event, so rounds are judged side by side.

use std::collections::HashMap;

use super::{AbandonedBet, Finding, Offence, blame::blame, voids::Voided};
use crate::{
    api::{self, Event, event::Kind},
    fair::{Digest, Origin, Seed},
    games::Ruleset,
    table::{self, Plan, Round},
};

/// What every round of a log is judged against.
pub(super) struct Court {
    pub(super) origin: Origin,
    pub(super) rulesets: HashMap<Digest, Ruleset>,
}

/// A round that the log has moved on from.
pub(super) struct Case {
    /// Never empty.
    pub(super) events: Vec<Event>,
    /// The event that opened the table's next round, if one did.
    pub(super) next: Option<Event>,
    /// The export ends right after this round, where the next would have opened.
    pub(super) ends_export: bool,
}

/// A round that held.
pub(super) struct Sound {
    pub(super) ruleset: Digest,
    pub(super) void: Option<Voided>,
    pub(super) abandoned: Vec<AbandonedBet>,
}

/// An offence, and what shows it.
pub(super) type Charge = (Offence, String);

fn demand(holds: bool, offence: Offence, detail: impl ToString) -> Result<(), Charge> {
    if holds { Ok(()) } else { Err((offence, detail.to_string())) }
}

impl Court {
    pub(super) fn judge(&self, case: &Case) -> Result<Sound, Finding> {
        let first = &case.events[0];
        self.try_case(case).map_err(|(offence, detail)| offence.in_round(&first.table, first.round, detail))
    }

    fn try_case(&self, case: &Case) -> Result<Sound, Charge> {
        let (events, first) = (&case.events, &case.events[0]);
        let opening =
            first.opened().ok_or((Offence::MissingRound, "it has events but no commitment".into()))?;
        let end = events.iter().rev().find_map(Event::ended).ok_or_else(|| abandoned(case))?;
        let ruleset = self.ruleset(&opening.ruleset_hash)?;
        if first.round == 1 {
            let full = ruleset.game().shoe().map_or_else(|| "-".into(), |rule| rule.full().to_string());
            demand(opening.shoe == full, Offence::WrongShoe, shoe_change(1, &opening.shoe, &full))?;
        }
        let seed = Seed::try_from(end.server_seed.as_slice())
            .map_err(|why| (Offence::SwappedSeed, why.to_string()))?;
        let round = table::replay(&self.origin, ruleset.clone(), seed.clone(), events)
            .map_err(|fault| blame(self, events, ruleset, &seed, fault))?;

        let plan = round.next_plan(self.ruleset(&round.next_ruleset().0)?.clone());
        let plan = plan.map_err(|why| (Offence::IllegalEvent, format!("its update was not valid: {why}")))?;
        match (plan, &case.next) {
            (Some(plan), Some(next)) => follows(&round, end, &plan, next)?,
            (Some(_), None) => demand(
                case.ends_export && !end.next_commitment.is_empty(),
                Offence::MissingRound,
                "the table did not close, but no round follows this one",
            )?,
            (None, _) => {
                demand(
                    end.next_commitment.is_empty(),
                    Offence::IllegalEvent,
                    "the table closed, but goes on",
                )?;
            }
        }
        let void =
            (!end.void_reason.is_empty()).then(|| Voided::of(&self.origin, ruleset, &seed, events, end));
        Ok(Sound { ruleset: ruleset.hash(), void, abandoned: AbandonedBet::all(&round) })
    }

    fn ruleset(&self, hash: &[u8]) -> Result<&Ruleset, Charge> {
        let known = Digest::try_from(hash).ok().and_then(|hash| self.rulesets.get(&hash));
        known.ok_or_else(|| {
            (Offence::WrongPaytable, format!("the export lacks its ruleset, {}", hex::encode(hash)))
        })
    }
}

/// Names the offence of a round that was followed by another without having ended.
fn abandoned(case: &Case) -> Charge {
    let has_bets = case.events.iter().any(|event| matches!(event.kind, Some(Kind::SlipPlaced(_))));
    match &case.next {
        Some(next) if next.round == case.events[0].round => {
            (Offence::Redrawn, "it was committed to twice".into())
        }
        _ if has_bets => {
            (Offence::UnsettledBet, "it took bets, and was left without an end or a seed".into())
        }
        _ => (Offence::MissingRound, "it was left without an end or a seed".into()),
    }
}

/// Checks that `next` opens the round that `round` promised, with the `plan` that it left.
fn follows(round: &Round, end: &api::RoundEnded, plan: &Plan, next: &Event) -> Result<(), Charge> {
    let (number, opening) = (next.round, next.opened().expect("only an opening is a round's successor"));
    demand(
        number > round.number(),
        Offence::Redrawn,
        format_args!("round {number} is opened again after it"),
    )?;
    demand(number - 1 == round.number(), Offence::MissingRound, format_args!("round {number} follows it"))?;
    demand(
        next.sequence.checked_sub(1) == Some(round.sequence()),
        Offence::MissingEvent,
        format_args!(
            "it ends with event {}, and the next round opens with {}",
            round.sequence(),
            next.sequence
        ),
    )?;
    demand(next.at_millis >= round.now().0, Offence::IllegalEvent, "the next round opens before it ends")?;
    if opening.commitment != end.next_commitment {
        let [promised, used] = [&end.next_commitment, &opening.commitment].map(hex::encode);
        return Err((
            Offence::SwappedSeed,
            format!("it promised round {number} as {promised}, which opens as {used}"),
        ));
    }
    if opening.ruleset_hash != plan.ruleset.hash().0 {
        let (used, due) = (hex::encode(&opening.ruleset_hash), plan.ruleset.hash());
        return Err((
            Offence::WrongPaytable,
            format!("round {number} names the ruleset {used}, but {due} is in force"),
        ));
    }
    demand(
        opening.owner == *plan.owner && opening.settings.as_ref() == Some(plan.settings.stored()),
        Offence::WrongPaytable,
        format_args!("round {number} has another owner or other settings than those in force"),
    )?;
    let left = plan.shoe_text();
    demand(opening.shoe == left, Offence::WrongShoe, shoe_change(number, &opening.shoe, &left))
}

/// Says, when it is displayed, by which cards the shoe of round `number` differs from the one that is `due`.
fn shoe_change<'a>(number: u64, used: &'a str, due: &'a str) -> impl std::fmt::Display + 'a {
    std::fmt::from_fn(move |f| {
        write!(f, "round {number} starts with another shoe than it should:")?;
        let counts = crate::cards::Card::all().zip(used.chars().zip(due.chars()));
        counts
            .filter(|(_, (used, due))| used != due)
            .try_for_each(|(card, (used, due))| write!(f, " {used} of {card} in place of {due};"))
    })
}
