//! Wakes each stream when something that it follows has changed, and no other.

use std::{collections::HashMap, ops::Range, sync::Arc};

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;

use crate::{
    api::Event,
    table::{Viewer, player_of},
};

/// Something that a stream can follow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// The feed of this name.
    Feed(String),
    /// What a spectator sees of a table.
    Table(String),
    /// The slips, decisions and settlements of an operator's player at a table, or without one, of all its players.
    Bets { table: String, operator: String, player: Option<String> },
}

#[derive(Default)]
pub(crate) struct Listeners {
    state: Mutex<State>,
    has_missed: Notify,
}

#[derive(Default)]
struct State {
    topics: HashMap<Topic, HashMap<u64, Arc<Notify>>>,
    listeners_ever: u64,
    /// Where the events of other nodes lie that nobody has been told of.
    missed: Option<Range<u64>>,
}

/// One stream's interest in some topics.
pub(crate) struct Listener<'a> {
    all: &'a Listeners,
    number: u64,
    topics: Vec<Topic>,
    bell: Arc<Notify>,
}

impl Topic {
    /// The topics of the player whose event it is.
    pub(crate) fn of_player(event: &Event) -> impl Iterator<Item = Self> {
        player_of(event).into_iter().flat_map(move |Viewer { operator, player }| {
            [None, Some(player.into())].map(|player| Self::Bets {
                table: event.table.clone(),
                operator: operator.into(),
                player,
            })
        })
    }
}

impl Listeners {
    /// Hears of every change to `topics` that is committed from now on.
    pub(crate) fn listen(&self, topics: Vec<Topic>) -> Listener<'_> {
        let (mut state, bell) = (self.state(), Arc::<Notify>::default());
        state.listeners_ever += 1;
        let number = state.listeners_ever;
        for topic in &topics {
            state.topics.entry(topic.clone()).or_default().insert(number, bell.clone());
        }
        Listener { all: self, number, topics, bell }
    }

    /// Whether any stream follows `table`.
    pub(crate) fn watch(&self, table: &str) -> bool {
        let state = self.state();
        !state.topics.is_empty() && state.topics.contains_key(&Topic::Table(table.into()))
    }

    pub(crate) fn wake(&self, topics: &[Topic]) {
        let state = self.state();
        let bells = topics.iter().filter_map(|topic| state.topics.get(topic)).flat_map(HashMap::values);
        bells.for_each(|bell| bell.notify_one());
    }

    pub(crate) fn wake_all(&self) {
        self.state().topics.values().flat_map(HashMap::values).for_each(|bell| bell.notify_one());
    }

    /// Notes that the log has events at `indices` which this node has not told of.
    pub(crate) fn miss(&self, indices: Range<u64>) {
        let mut state = self.state();
        if !state.topics.is_empty() {
            state.missed =
                Some(state.missed.as_ref().map_or(indices.start, |missed| missed.start)..indices.end);
            self.has_missed.notify_one();
        }
    }

    /// Waits for such events, and takes on the telling.
    pub(crate) async fn missed(&self) -> Range<u64> {
        self.has_missed.notified().await;
        self.state().missed.take().unwrap_or_default()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

impl Listener<'_> {
    /// Ends once anything has changed since it last did.
    pub(crate) async fn changed(&self) {
        self.bell.notified().await;
    }
}

impl Drop for Listener<'_> {
    fn drop(&mut self) {
        let mut state = self.all.state();
        for topic in &self.topics {
            if state
                .topics
                .get_mut(topic)
                .is_some_and(|bells| bells.remove(&self.number).is_some() && bells.is_empty())
            {
                state.topics.remove(topic);
            }
        }
    }
}
