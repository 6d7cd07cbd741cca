//! Rebuilds a round from its events, judging every input again and comparing every consequence.

use super::{Refusal, Round};
use crate::{
    api::{Event, event::Kind},
    fair::{Digest, Origin, Seed},
    games::Ruleset,
};

/// Why events are not those of an honest round.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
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

/// The round that `events` add up to. They begin with its commitment, and may stop before any input.
pub fn replay(origin: &Origin, ruleset: Ruleset, seed: Seed, events: &[Event]) -> Result<Round, Fault> {
    let (opened, rest) = events.split_first().ok_or(Fault::NotOpened)?;
    resume(Round::reopen(origin.clone(), opened, ruleset, seed)?, rest)
}

/// What `round` becomes with its next `events`.
pub fn resume(mut round: Round, events: &[Event]) -> Result<Round, Fault> {
    let mut events = events.iter();
    while let Some(input) = events.next() {
        if (input.table.as_str(), input.round, input.sequence)
            != (round.table.as_str(), round.number, round.sequence + 1)
        {
            return Err(Fault::OutOfSequence { expected: round.sequence + 1, found: input.sequence });
        }
        let illegal = |refusal| Fault::Illegal { input: Box::new(input.clone()), refusal };
        for mut expected in round.apply(input).map_err(illegal)? {
            let found = events.next();
            // The salt and the next commitment are fresh randomness, which the rules do not give.
            expected.salt = found.map(|found| found.salt.clone()).unwrap_or_default();
            if let (Some(Kind::RoundEnded(expected)), Some(Kind::RoundEnded(found))) =
                (&mut expected.kind, found.and_then(|found| found.kind.as_ref()))
            {
                expected.next_commitment.clone_from(&found.next_commitment);
                round.next_commitment = Digest::try_from(found.next_commitment.as_slice()).ok();
            }
            if found != Some(&expected) {
                return Err(Fault::Differs {
                    expected: Unshown(Box::new(expected)),
                    found: found.map(|found| Unshown(Box::new(found.clone()))),
                });
            }
        }
    }
    Ok(round)
}
