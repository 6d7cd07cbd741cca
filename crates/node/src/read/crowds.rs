//! Keeps crowded rounds in memory, each replayed once and then kept up with the log.
//!
//! Every player of such a round asks about it at much the same time, and a replay for each would cost the square of
//! their number.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::{Mutex, MutexGuard};
use prost::Message;

use crate::{
    api::{self, Event, Method, event::Kind},
    fair::TableId,
    games::Seating,
    store::{Leaf, Part},
    table::{Fault, Round, View, Viewer, player_of, replay_input},
};

/// A round of fewer events is replayed about as fast as it is found.
pub(super) const FEWEST_EVENTS_TO_KEEP: usize = 256;
/// A round of this many is kept up with before anyone asks, since the first to ask would feel its replay.
const FEWEST_EVENTS_TO_FOLLOW: u64 = 4096;
/// Beyond this, those that were used longest ago are dropped, unless they are being played.
const MOST_EVENTS_KEPT: u64 = 1_000_000;
const IN_PLAY_FOR: Duration = Duration::from_mins(10);

/// A round that is no match, as far as it has been read, and where each player's events are.
pub(super) struct Crowd {
    pub(super) round: Round,
    last: u64,
    /// The indices of the events that any proof needs, and of each player's own.
    shared: Vec<u64>,
    own: HashMap<(String, String), Vec<u64>>,
    /// The encoded answers that show the round as it then stood, by the index of their call's first event.
    answers: HashMap<u64, Vec<u8>>,
    /// The call whose settlements are under way, with its events.
    unanswered: Option<(u64, Vec<Event>)>,
}

/// A crowd's place. Whoever finds it empty fills it, while the others wait.
pub(super) type Slot = Arc<Mutex<Option<Crowd>>>;

type Name = (TableId, u64);

#[derive(Default)]
pub(crate) struct Crowds(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    rounds: HashMap<Name, Place>,
    /// Those that this node has added to since they were last followed.
    grown: HashSet<Name>,
}

struct Place {
    slot: Slot,
    events: u64,
    is_over: bool,
    used_at: Instant,
    played_at: Option<Instant>,
}

impl Crowd {
    /// `round` has had only its first event, which is at `index`.
    pub(super) fn new(round: Round, index: u64) -> Self {
        Self {
            round,
            last: index,
            shared: vec![index],
            own: HashMap::new(),
            answers: HashMap::new(),
            unanswered: None,
        }
    }

    pub(super) fn unread(&self) -> Part {
        Part::After { index: self.last, sequence: self.round.sequence() }
    }

    /// Replays the events of its next inputs.
    pub(super) fn advance(mut self, logged: impl Iterator<Item = (Leaf, Event)>) -> Result<Self, Fault> {
        let (indices, events): (Vec<u64>, Vec<Event>) =
            logged.map(|(leaf, event)| (leaf.index, event)).unzip();
        indices.iter().zip(&events).for_each(|(&index, event)| self.file(index, event));
        let mut left = events.as_slice();
        while let Some(input) = left.first() {
            let start = events.len() - left.len();
            replay_input(&mut self.round, &mut left)?;
            if input.call.as_ref().is_some_and(|call| shows_the_round(call.method())) {
                self.unanswered = Some((indices[start], events[start..events.len() - left.len()].into()));
            }
            if let Some((index, made)) = self.unanswered.take_if(|_| !self.round.is_settling()) {
                self.answers.insert(index, View(&self.round).answer(&made, None).encode_to_vec());
            }
        }
        Ok(self)
    }

    fn file(&mut self, index: u64, event: &Event) {
        self.last = index;
        // What is bet and decided at one seat moves the cards of the others.
        let ruleset = &self.round.plan().ruleset;
        let moves_cards = ruleset.seating() != Seating::Open
            && match &event.kind {
                Some(Kind::SlipPlaced(slip)) => {
                    !slip.replaces.is_empty() || slip.bets.iter().any(|bet| !ruleset.backs(&bet.spot))
                }
                kind => matches!(kind, Some(Kind::SlipCancelled(_) | Kind::Acted(_))),
            };
        match (player_of(event), &event.kind) {
            _ if moves_cards => self.shared.push(index),
            (Some(Viewer { operator, player }), _) => {
                // The first slip has the round's cuts, which no later one can change.
                self.shared.extend(self.own.is_empty().then_some(index));
                self.own.entry((operator.into(), player.into())).or_default().push(index);
            }
            (None, Some(Kind::BetSold(_) | Kind::SlipCancelled(_) | Kind::SettlingResumed(_))) => {}
            (None, Some(Kind::PresenceSet(_) | Kind::SeatTaken(_) | Kind::SeatLeft(_))) => {}
            (None, _) => self.shared.push(index),
        }
    }

    /// The indices of all that the proof of `viewer` is made from, in order.
    pub(super) fn indices_for(&self, Viewer { operator, player }: Viewer<'_>) -> Vec<u64> {
        let own = self.own.get(&(operator.into(), player.into())).into_iter().flatten();
        let mut indices = Vec::from_iter(self.shared.iter().chain(own).copied());
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    /// The answer to the call at `index`, which [shows the round](shows_the_round). None while its bets are being settled.
    pub(super) fn answer(&self, index: u64) -> Option<api::Answer> {
        api::Answer::decode(self.answers.get(&index)?.as_slice()).ok()
    }
}

/// Whether the answer to such a call is its round as the call left it.
pub(super) fn shows_the_round(method: Method) -> bool {
    use Method::{CancelBets, CloseTable, CreateTable, PlaceBets, UpdateTable};
    !matches!(method, PlaceBets | CancelBets | CreateTable | UpdateTable | CloseTable)
}

impl Crowds {
    /// Notes that this node has committed events of `round`.
    pub(crate) fn note_growth(&self, round: &Round) {
        if round.events() >= FEWEST_EVENTS_TO_FOLLOW && round.plan().ruleset.seating() != Seating::Match {
            let (name, mut kept) = ((round.table().clone(), round.number()), self.kept());
            kept.place(name.clone()).played_at = Some(Instant::now());
            kept.grown.insert(name);
        }
    }

    pub(crate) fn has_grown(&self) -> bool {
        !self.kept().grown.is_empty()
    }

    pub(super) fn take_grown(&self) -> HashSet<Name> {
        std::mem::take(&mut self.kept().grown)
    }

    pub(super) fn find(&self, table: &TableId, number: u64) -> Option<Slot> {
        self.kept().rounds.get(&(table.clone(), number)).map(|place| place.slot.clone())
    }

    pub(super) fn enter(&self, table: &TableId, number: u64) -> Slot {
        self.kept().place((table.clone(), number)).slot.clone()
    }

    /// Notes that `round` has just been read, and makes room for it.
    pub(super) fn used(&self, round: &Round) {
        let (name, mut kept, mut dropped) =
            ((round.table().clone(), round.number()), self.kept(), Vec::new());
        let Some(place) = kept.rounds.get_mut(&name) else { return };
        let has_grown = std::mem::replace(&mut place.events, round.events()) < round.events();
        (place.used_at, place.is_over) = (Instant::now(), round.is_over());
        while has_grown && kept.rounds.values().map(|place| place.events).sum::<u64>() > MOST_EVENTS_KEPT {
            let is_in_play = |place: &Place| {
                !place.is_over && place.played_at.is_some_and(|at| at.elapsed() < IN_PLAY_FOR)
            };
            let idle = kept.rounds.iter().filter(|(other, place)| **other != name && !is_in_play(place));
            let Some(oldest) = idle.min_by_key(|(_, place)| place.used_at).map(|(name, _)| name.clone())
            else {
                break;
            };
            dropped.extend(kept.rounds.remove(&oldest));
        }
        // Freeing a crowd takes a while, and the engine needs this lock.
        drop(kept);
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock()
    }
}

impl Kept {
    fn place(&mut self, name: Name) -> &mut Place {
        let empty = || Place {
            slot: Slot::default(),
            events: 0,
            is_over: false,
            used_at: Instant::now(),
            played_at: None,
        };
        self.rounds.entry(name).or_insert_with(empty)
    }
}
