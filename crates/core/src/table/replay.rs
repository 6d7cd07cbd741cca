//! Rebuilds a round from its events, judging every input again and comparing every event.

use super::{
    plan::Plan,
    refusal::Refusal,
    round::{Round, untimely},
    shared::Start,
    time::Time,
    version::{UnknownVersion, Version},
    wire::{self, Input},
};
use crate::{
    api::{Event, event::Kind},
    fair::{Digest, Origin, Seed},
    games::Ruleset,
};

/// Why events are not those of an honest round, or cannot be judged by this build.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Fault {
    #[error("the round runs under {0}")]
    Version(#[from] UnknownVersion),
    #[error("the round's events do not begin with its commitment")]
    NotOpened,
    #[error("the round could not have opened as recorded: {0}")]
    BadOpening(String),
    #[error("the round names the ruleset {committed}, but the text hashes to {given}")]
    Ruleset { committed: String, given: Digest },
    #[error("the round is committed to {committed}, but its seed and terms give {computed}")]
    Commitment { committed: String, computed: Digest },
    #[error("event {found} stands where event {expected} of the round belongs")]
    OutOfSequence { expected: u64, found: u64 },
    #[error("event {} should have been refused: {refusal}", input.sequence)]
    Illegal { input: Box<Event>, refusal: Refusal },
    #[error("the round is over, but its seed is kept back")]
    SeedKeptBack,
    /// The events are not shown, since either may hold a seed.
    #[error("event {} is not what the rules give", expected.sequence)]
    Differs { expected: Unshown, found: Option<Unshown> },
}

/// An event that `Debug` keeps to itself.
#[derive(Clone, PartialEq)]
pub struct Unshown(Box<Event>);

impl std::ops::Deref for Unshown {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.0
    }
}

impl std::fmt::Debug for Unshown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Event {}", self.sequence)
    }
}

impl Fault {
    pub(super) fn illegal(input: &Event, refusal: Refusal) -> Self {
        Self::Illegal { input: Box::new(input.clone()), refusal }
    }

    pub(super) fn differs(expected: Event, found: Option<&Event>) -> Self {
        let found = found.map(|found| Unshown(Box::new(found.clone())));
        Self::Differs { expected: Unshown(Box::new(expected)), found }
    }
}

/// The round that `events` add up to. They begin with its commitment, and may stop before any input.
pub fn replay(origin: &Origin, ruleset: Ruleset, seed: Seed, events: &[Event]) -> Result<Round, Fault> {
    let (opened, rest) = events.split_first().ok_or(Fault::NotOpened)?;
    resume(reopen(origin, opened, ruleset, Some(seed))?, rest)
}

/// What `round` becomes with its next `events`.
pub fn resume(mut round: Round, mut events: &[Event]) -> Result<Round, Fault> {
    while !events.is_empty() {
        replay_input(&mut round, &mut events)?;
    }
    Ok(round)
}

/// Gives `round` the input that `events` begin with, and takes that input's events off them. After a fault, the
/// round is of no more use.
pub fn replay_input(round: &mut Round, events: &mut &[Event]) -> Result<(), Fault> {
    let Some(input) = (*events).first() else { return Ok(()) };
    check_follows(round, round.sequence(), input)?;
    for mut expected in take(round, input, true).map_err(|refusal| Fault::illegal(input, refusal))? {
        let found = events.split_off_first();
        // The salt and the next commitment are fresh randomness, which the rules do not give.
        expected.salt = found.map(|found| found.salt.clone()).unwrap_or_default();
        if let (Some(Kind::RoundEnded(expected)), Some(found)) =
            (&mut expected.kind, found.and_then(Event::ended))
        {
            expected.next_commitment.clone_from(&found.next_commitment);
            round.set_next_commitment(Digest::try_from(found.next_commitment.as_slice()).ok());
        }
        if found != Some(&expected) {
            return Err(Fault::differs(expected, found));
        }
    }
    Ok(())
}

/// The round that `event` opened, if `ruleset` and `seed` are the ones that it committed to. Without a seed, the
/// round judges bets as the real one does, and its draws mean nothing.
pub(crate) fn reopen(
    origin: &Origin,
    event: &Event,
    ruleset: Ruleset,
    seed: Option<Seed>,
) -> Result<Round, Fault> {
    let opened = event.opened().ok_or(Fault::NotOpened)?;
    let (version, unsound) = (Version::of(opened)?, |why: &dyn ToString| Fault::BadOpening(why.to_string()));
    if opened.ruleset_hash != ruleset.hash().0 {
        return Err(Fault::Ruleset { committed: hex::encode(&opened.ruleset_hash), given: ruleset.hash() });
    }
    let plan = Plan::opened(opened, ruleset, version).map_err(Fault::BadOpening)?;
    let table = event.table.parse().map_err(|why| unsound(&why))?;
    if event.round == 0 || event.round.max(event.sequence) > i64::MAX as u64 {
        return Err(unsound(&"its round or sequence number is out of range"));
    }
    let (number, sequence, at) = (event.round, event.sequence, Time(event.at_millis));
    let (start, has_seed) = (Start { origin: origin.clone(), table, number, sequence, at }, seed.is_some());
    let mut round = Round::new(start, plan, seed.unwrap_or_else(|| Seed::from([0; 32])));
    let computed = &mut round.shared.keys.commitment;
    if !has_seed {
        *computed = Digest::try_from(opened.commitment.as_slice()).map_err(|why| unsound(&why))?;
    } else if opened.commitment != computed.0 {
        return Err(Fault::Commitment { committed: hex::encode(&opened.commitment), computed: *computed });
    }
    Ok(round)
}

/// Checks that `event` is the one of `round` that comes after number `sequence`.
pub(super) fn check_follows(round: &Round, sequence: u64, event: &Event) -> Result<(), Fault> {
    if (event.table.as_str(), event.round, event.sequence)
        == (round.table().as_str(), round.number(), sequence + 1)
    {
        return Ok(());
    }
    Err(Fault::OutOfSequence { expected: sequence + 1, found: event.sequence })
}

pub(super) fn check_not_before(last: Time, event: &Event) -> Result<(), Refusal> {
    let at = Time(event.at_millis);
    if at < last {
        Err(untimely(format_args!("its time, {at}, is before the last event's, {last}")))
    } else {
        Ok(())
    }
}

/// Gives `round` the input that `event` records, and returns the events that the rules make of it.
pub(crate) fn take(round: &mut Round, event: &Event, has_seed: bool) -> Result<Vec<Event>, Refusal> {
    if round.is_over() {
        return Err(Refusal::TableClosed);
    }
    check_not_before(round.now(), event)?;
    match wire::input(&round.shared, has_seed.then_some(&round.shared.keys.seed), event)? {
        Input::Called(call, command) => round.call(call, &command, Time(event.at_millis)),
        Input::Due(due) => round.pass(due, Time(event.at_millis)),
        Input::Kept(hold) => round.keep_seat(hold),
    }
}
