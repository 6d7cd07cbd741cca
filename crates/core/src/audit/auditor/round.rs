//! Judges one round: replays it through the table's own rules, and checks that the next follows from it.
//!
//! A round needs nothing from any other but its successor's first event, so rounds are judged side by side.

use std::collections::HashMap;

use super::{
    blame::{Accused, Charge},
    recalls::Recall,
    refunds::Refunds,
    studios,
};
use crate::{
    api::{self, Event, event::Kind},
    audit::format::{
        asked_by::AskedBy,
        report::{AbandonedBet, Finding, Offence, Void},
        studios::{Corrected, Studios},
    },
    fair::{Digest, Origin, Seed},
    games::{BadRuleset, Ruleset},
    ledger::BadSum,
    table::{self, Fault, Plan, Round, Version},
};

/// Holds what every round of a log is judged against.
pub(super) struct RoundAuditor {
    origin: Origin,
    /// None for one that this build cannot run.
    rulesets: HashMap<Digest, Option<Ruleset>>,
}

/// A round that the log has moved on from, or that is open at the export's end.
pub(super) struct Case {
    /// Never empty.
    pub(super) events: Vec<Event>,
    pub(super) sequel: Sequel,
}

/// What comes after a round's events.
pub(super) enum Sequel {
    /// The event that opened the table's next round.
    Next(Box<Event>),
    /// The table closed.
    Closed,
    /// The log went on without the table, to the export's end.
    Silence,
    /// The export ends right there, perhaps amid the events of one input.
    Cut,
}

/// An ended round that held.
pub(super) struct Sound {
    pub(super) ruleset: Digest,
    pub(super) version: Version,
    pub(super) void: Option<Void>,
    /// What its void and its cancellations gave back.
    pub(super) refunds: Result<[Refunds; 2], BadSum>,
    pub(super) abandoned: Vec<AbandonedBet>,
    pub(super) studio: Option<Result<Box<Studios>, BadSum>>,
}

/// Why a round does not count as sound.
pub(super) enum Trouble<F = Finding> {
    Found(F),
    /// It has something that came after this build, which accuses no one of what it cannot judge.
    Unknown(String),
}

impl Trouble<Charge> {
    fn in_round(self, table: &str, round: u64) -> Trouble {
        match self {
            Self::Found((offence, detail)) => Trouble::Found(offence.in_round(table, round, detail)),
            Self::Unknown(what) => Trouble::Unknown(format!("table {table}, round {round} {what}")),
        }
    }
}

impl From<Charge> for Trouble<Charge> {
    fn from(charge: Charge) -> Self {
        Self::Found(charge)
    }
}

fn demand(holds: bool, offence: Offence, detail: impl ToString) -> Result<(), Charge> {
    if holds { Ok(()) } else { Err((offence, detail.to_string())) }
}

impl RoundAuditor {
    pub(super) fn new(origin: Origin) -> Self {
        Self { origin, rulesets: HashMap::new() }
    }

    pub(super) fn learn(&mut self, text: &str) -> Result<(), BadRuleset> {
        let parsed = text.parse::<Ruleset>();
        self.rulesets.insert(Digest::of(text), parsed.as_ref().ok().cloned());
        parsed.map(drop)
    }

    /// The log's rulesets that this build can run.
    pub(super) fn known(&self) -> impl Iterator<Item = &Ruleset> {
        self.rulesets.values().flatten()
    }

    /// None is an open round that holds as far as it can be checked without its seed.
    pub(super) fn judge(&self, case: &Case) -> Result<Option<Sound>, Trouble> {
        let Event { table, round, .. } = &case.events[0];
        self.try_case(case).map_err(|trouble| trouble.in_round(table, *round))
    }

    /// Checks the requests to correct a round, and describes the latest.
    pub(super) fn judge_correction(
        &self,
        recall: &Recall,
        ends_export: bool,
    ) -> Result<Option<Corrected>, Trouble> {
        self.try_correction(recall, ends_export)
            .map_err(|trouble| trouble.in_round(&recall.table, recall.round))
    }

    fn try_correction(
        &self,
        recall: &Recall,
        ends_export: bool,
    ) -> Result<Option<Corrected>, Trouble<Charge>> {
        let wrong = |why: &dyn ToString| Trouble::from((Offence::WrongAdjustment, why.to_string()));
        let events = &recall.events;
        let ends = events.first().and_then(Event::opened).zip(events.last().and_then(Event::ended));
        let (opening, end) =
            ends.ok_or_else(|| wrong(&"it is adjusted, but the export recalls no ended round for that"))?;
        let seed = Seed::try_from(end.server_seed.as_slice()).map_err(|why| wrong(&why))?;
        let round =
            match table::replay(&self.origin, self.ruleset(&opening.ruleset_hash)?.clone(), seed, events) {
                Err(Fault::Version(version)) => {
                    return Err(Trouble::Unknown(format!("runs under {version}")));
                }
                replayed => replayed
                    .map_err(|fault| wrong(&format_args!("it is corrected, but does not replay: {fault}")))?,
            };
        studios::check_corrections(&round, &recall.corrections, ends_export).map_err(|why| wrong(&why))
    }

    fn try_case(&self, case: &Case) -> Result<Option<Sound>, Trouble<Charge>> {
        let (first, end) = (&case.events[0], case.events.iter().rev().find_map(Event::ended));
        let (events, unknown) =
            case.events.split_at(case.events.iter().take_while(|event| event.kind.is_some()).count());
        let unknown = unknown.first().map(|event| {
            Trouble::Unknown(format!(
                "has event {}, which is of a kind that this build does not know",
                event.sequence
            ))
        });
        let Some(opening) = first.opened() else {
            let uncommitted = (Offence::MissingRound, "it has events but no commitment".into());
            return Err(unknown.filter(|_| events.is_empty()).unwrap_or(uncommitted.into()));
        };
        let version =
            Version::of(opening).map_err(|version| Trouble::Unknown(format!("runs under {version}")))?;
        let ruleset = self.ruleset(&opening.ruleset_hash)?;
        if first.round == 1 {
            let full = ruleset.game().shoe().map_or_else(|| "-".into(), |rule| rule.full().to_string());
            demand(shoe_of(opening) == full, Offence::WrongShoe, shoe_change(1, shoe_of(opening), &full))?;
        }
        let seed = end.map(|end| Seed::try_from(end.server_seed.as_slice())).transpose();
        let seed = seed.map_err(|why| (Offence::SwappedSeed, why.to_string()))?;
        let accused = Accused { origin: &self.origin, ruleset, seed: seed.as_ref(), events };
        let blame = |fault| Trouble::from(accused.blame(fault, self.known()));

        let Some((end, seed)) = end.zip(seed.clone()) else {
            if let (Sequel::Next(next), None) = (&case.sequel, &unknown) {
                return Err(abandoned(events, next).into());
            }
            let is_cut_short = unknown.is_some() || matches!(case.sequel, Sequel::Cut);
            table::check_unrevealed(&self.origin, ruleset.clone(), events, is_cut_short).map_err(blame)?;
            return unknown.map_or(Ok(None), Err);
        };
        let round = match (table::replay(&self.origin, ruleset.clone(), seed, events), unknown) {
            (Ok(_) | Err(Fault::Differs { found: None, .. }), Some(unknown)) => return Err(unknown),
            (replayed, _) => replayed.map_err(blame)?,
        };
        self.check_sequel(&round, end, &case.sequel)?;

        let is_void = !end.void_reason.is_empty();
        let voided = if is_void { Refunds::voided(&round, events) } else { Ok(Refunds::default()) };
        let void = is_void.then(|| Void {
            table: first.table.clone(),
            round: first.round,
            reason: end.void_reason.clone(),
            after_draw: round.is_drawn(),
            money: voided.iter().flat_map(|voided| voided.known().chain(voided.unknown())).collect(),
            asked_by: asker(events),
        });
        let refunds = voided.and_then(|voided| Ok([voided, Refunds::cancelled(&round)?]));
        Ok(Some(Sound {
            ruleset: ruleset.hash(),
            version,
            void,
            refunds,
            abandoned: AbandonedBet::all(&round),
            studio: round
                .plan()
                .settings
                .is_studio()
                .then(|| studios::of_round(&round, events).map(Box::new)),
        }))
    }

    fn check_sequel(
        &self,
        round: &Round,
        end: &api::RoundEnded,
        sequel: &Sequel,
    ) -> Result<(), Trouble<Charge>> {
        let plan = round.next_plan(self.ruleset(&round.next_ruleset().0)?.clone());
        let plan = plan.map_err(|why| (Offence::IllegalEvent, format!("its update was not valid: {why}")))?;
        Ok(match (plan, sequel) {
            (Some(plan), Sequel::Next(next)) => follows(round, end, &plan, next),
            (Some(_), Sequel::Cut) if !end.next_commitment.is_empty() => Ok(()),
            (Some(_), _) => {
                Err((Offence::MissingRound, "the table did not close, but no round follows this one".into()))
            }
            (None, _) => {
                demand(end.next_commitment.is_empty(), Offence::IllegalEvent, "the table closed, but goes on")
            }
        }?)
    }

    fn ruleset(&self, hash: &[u8]) -> Result<&Ruleset, Trouble<Charge>> {
        match Digest::try_from(hash).ok().and_then(|hash| self.rulesets.get(&hash)) {
            Some(Some(ruleset)) => Ok(ruleset),
            Some(None) => Err(Trouble::Unknown("names a ruleset that this build cannot run".into())),
            None => {
                Err((Offence::WrongPaytable, format!("the export lacks its ruleset, {}", hex::encode(hash)))
                    .into())
            }
        }
    }
}

/// The caller behind a round's last input, if a call made it.
fn asker(events: &[Event]) -> Option<AskedBy> {
    let is_input = |event: &&Event| !matches!(event.kind, Some(Kind::BetSettled(_) | Kind::RoundEnded(_)));
    events.iter().rfind(is_input)?.call.as_ref().map(AskedBy::of)
}

/// Names the offence of a round that was followed by another without having ended.
fn abandoned(events: &[Event], next: &Event) -> Charge {
    let (offence, detail) = if next.round == events[0].round {
        (Offence::Redrawn, "it was committed to twice")
    } else if events.iter().any(|event| matches!(event.kind, Some(Kind::SlipPlaced(_)))) {
        (Offence::UnsettledBet, "it took bets, and was left without an end or a seed")
    } else {
        (Offence::MissingRound, "it was left without an end or a seed")
    };
    (offence, detail.into())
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
    let left = if plan.settings.is_studio() && plan.shoe.is_some() {
        plan.studio_shoe_text()
    } else {
        plan.shoe_text()
    };
    demand(shoe_of(opening) == left, Offence::WrongShoe, shoe_change(number, shoe_of(opening), &left))
}

/// The shoe that a round deals from.
fn shoe_of(opening: &api::RoundOpened) -> &str {
    let is_studio =
        opening.settings.as_ref().is_some_and(|settings| settings.source() == api::Source::Studio);
    if is_studio && !opening.studio_shoe.is_empty() { &opening.studio_shoe } else { &opening.shoe }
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
