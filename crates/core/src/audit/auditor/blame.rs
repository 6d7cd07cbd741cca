//! Gives a failed replay the name of its offence. Whether a round is honest is never decided here.

use crate::{
    api::{self, Event, event::Kind},
    audit::format::report::Offence,
    fair::{Origin, Seed, Terms},
    games::Ruleset,
    table::{self, Fault, Refusal, Time},
};

/// An offence, and what shows it.
pub(super) type Charge = (Offence, String);

/// A round whose replay has failed.
pub(super) struct Accused<'a> {
    pub(super) origin: &'a Origin,
    pub(super) ruleset: &'a Ruleset,
    /// None while it is open.
    pub(super) seed: Option<&'a Seed>,
    pub(super) events: &'a [Event],
}

impl Accused<'_> {
    /// Names the `fault`. `rulesets` are all those of the log.
    pub(super) fn blame<'r>(&self, fault: Fault, mut rulesets: impl Iterator<Item = &'r Ruleset>) -> Charge {
        let offence = match &fault {
            Fault::NotOpened | Fault::SeedKeptBack => Offence::MissingRound,
            Fault::Ruleset { .. } => Offence::WrongPaytable,
            Fault::BadOpening(_) | Fault::Version(_) => {
                match self.events[0].opened().map(|opened| self.ruleset.read_shoe(&opened.shoe)) {
                    Some(Err(_)) => Offence::WrongShoe,
                    _ => Offence::IllegalEvent,
                }
            }
            Fault::Commitment { .. } => {
                match rulesets.find(|ruleset| self.is_committed_to(ruleset) == Some(true)) {
                    Some(committed) => {
                        let (committed, used) = (committed.hash(), self.ruleset.hash());
                        let detail = format!("it is committed to the ruleset {committed}, but names {used}");
                        return (Offence::WrongPaytable, detail);
                    }
                    None => Offence::SwappedSeed,
                }
            }
            Fault::OutOfSequence { .. } => Offence::MissingEvent,
            Fault::Illegal { input, refusal } => return illegal(input, refusal),
            Fault::Differs { expected, found } => {
                return self
                    .changed_outcome()
                    .unwrap_or_else(|| differs(self.events, expected, found.as_deref()));
            }
        };
        (offence, fault.to_string())
    }

    /// Whether its seed gives its commitment with `ruleset`.
    fn is_committed_to(&self, ruleset: &Ruleset) -> Option<bool> {
        let first = &self.events[0];
        let (opened, table) = (first.opened()?, &first.table.parse().ok()?);
        let (origin, round, ruleset) = (self.origin, first.round, ruleset.hash());
        Some(
            Terms { origin, table, round, ruleset, shoe: &opened.shoe }.commit(self.seed?).0
                == *opened.commitment,
        )
    }

    /// A house that shows another result pays for that one, so the first event to differ is a settlement. This
    /// runs the inputs alone, to see whether the result is the cause.
    fn changed_outcome(&self) -> Option<Charge> {
        let (events, seed) = (self.events, self.seed?.clone());
        let mut round = table::reopen(self.origin, &events[0], self.ruleset.clone(), Some(seed)).ok()?;
        // The round refuses whatever is not an input, and so skips it.
        let last =
            events[1..].iter().filter_map(|event| table::take(&mut round, event, true).ok()?.pop()).last()?;
        let (due, shown) = (&last.ended()?.outcome, &events.iter().find_map(Event::ended)?.outcome);
        let json = |outcome: &Option<Box<api::Outcome>>| {
            outcome.as_deref().map(api::Outcome::to_json).unwrap_or_default()
        };
        (due != shown).then(|| {
            (Offence::ChangedOutcome, format!("it shows {}, but its seed gives {}", json(shown), json(due)))
        })
    }
}

fn illegal(input: &Event, refusal: &Refusal) -> Charge {
    let is_closed = matches!(refusal, Refusal::BettingClosed { .. } | Refusal::TableClosed);
    let offence = match (&input.kind, refusal) {
        (Some(Kind::BetSettled(settled)), _) => return (Offence::WrongPayout, unowed(settled)),
        (_, Refusal::CutTooLate | Refusal::CutsDiffer { .. }) => Offence::LateCut,
        (_, Refusal::CutRefused { cut, .. }) if is_public(cut, input.at_millis) => Offence::LateCut,
        (Some(Kind::CutsAdded(_)), _) if is_closed => Offence::LateCut,
        (Some(Kind::SlipPlaced(_) | Kind::SlipCancelled(_)), _) if is_closed => Offence::LateBet,
        (Some(Kind::Drawn(_)), Refusal::AlreadyDrawn | Refusal::TableClosed) => Offence::Redrawn,
        _ => Offence::IllegalEvent,
    };
    let call = input.call.as_ref().map(|call| format!(", call {:?} of {:?},", call.id, call.operator));
    let why =
        if *refusal == Refusal::TableClosed { "the round had ended".into() } else { refusal.to_string() };
    let (number, at) = (input.sequence, Time(input.at_millis));
    (offence, format!("event {number}{} at {at} should have been refused: {why}", call.unwrap_or_default()))
}

fn is_public(cut: &str, at: i64) -> bool {
    cut.parse::<crate::fair::Cut>().ok().and_then(|cut| cut.public_at()).is_some_and(|public| public <= at)
}

fn differs(events: &[Event], expected: &Event, found: Option<&Event>) -> Charge {
    let is_settled = |due: &api::BetSettled| {
        events.iter().any(|event| matches!(&event.kind, Some(Kind::BetSettled(paid)) if same_bet(paid, due)))
    };
    match (&expected.kind, found.and_then(|found| found.kind.as_ref())) {
        (Some(Kind::BetSettled(due)), _) if !is_settled(due) => (
            Offence::UnsettledBet,
            format!("{} is never settled: it is owed {} {}", name(due), due.returned, due.currency),
        ),
        (Some(Kind::BetSettled(due)), Some(Kind::BetSettled(paid))) if same_bet(paid, due) && paid != due => {
            let [paid_json, due_json] = [paid, due].map(|settled| api::to_json("BetSettled", settled));
            let fields =
                due_json.as_object().into_iter().flatten().filter(|(field, due)| paid_json[field] != **due);
            let clashes = fields
                .map(|(field, due)| format!("{field} {}, where the rules give {due}", paid_json[field]));
            (
                Offence::WrongPayout,
                format!("{} is settled with {}", name(due), clashes.collect::<Vec<_>>().join("; ")),
            )
        }
        (Some(Kind::RoundEnded(_)), Some(Kind::BetSettled(paid))) => (Offence::WrongPayout, unowed(paid)),
        (due, _) => {
            let json = Event::to_json;
            let (number, found) = (expected.sequence, found.map(json).unwrap_or_default());
            let offence = if matches!(due, Some(Kind::BetSold(_))) {
                Offence::ChangedOutcome
            } else {
                Offence::IllegalEvent
            };
            (offence, format!("event {number} is {found}, but the rules give {}", json(expected)))
        }
    }
}

fn same_bet(a: &api::BetSettled, b: &api::BetSettled) -> bool {
    (&a.operator, &a.bet) == (&b.operator, &b.bet)
}

fn name(settled: &api::BetSettled) -> String {
    format!("bet {:?} of {:?}", settled.bet, settled.operator)
}

fn unowed(settled: &api::BetSettled) -> String {
    format!(
        "{} is paid {} {} by a settlement that is not due",
        name(settled),
        settled.returned,
        settled.currency
    )
}
