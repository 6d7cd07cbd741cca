//! What the house's admin orders of the running nodes. Each order is a file beside the API keys, and is never changed,
//! so every node comes to the same state and a restart forgets nothing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::api_keys::{ApiKeys, Asked, KeyError};

/// What an admin can order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// Take no new bets. Open rounds finish.
    Off {
        /// A ruleset's id or a game's name. None is all play.
        game: Option<String>,
    },
    /// Take back the `Off` that names the same.
    On {
        /// As in `Off`.
        game: Option<String>,
    },
    /// Check the running program against the approved list now.
    Check,
}

/// An order, with who gave it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Given {
    pub(crate) id: String,
    pub(crate) order: Order,
    pub(crate) asked: Asked,
}

/// Each game that is switched off, or None for all play, with who asked.
pub type SwitchedOff = BTreeMap<Option<String>, Asked>;

/// The orders of a deployment.
#[derive(Clone, Debug)]
pub struct Orders(ApiKeys);

impl Orders {
    /// The orders that are kept with `keys`. They are given by whoever those are [changed by](ApiKeys::changed_by).
    pub fn beside(keys: ApiKeys) -> Self {
        Self(keys)
    }

    /// Gives an order. A running service follows within a second.
    pub fn give(&self, order: Order) -> Result<(), KeyError> {
        // Ids sort as the orders came, even where the clock has gone back.
        let id = format!("{:08}-{}", self.all()?.len() + 1, &self.0.random()?[..12]);
        self.0.write(&format!("{id}.order"), &Given { id: id.clone(), order, asked: self.0.asked() })
    }

    /// What is switched off now.
    pub fn switched_off(&self) -> Result<SwitchedOff, KeyError> {
        let mut off = SwitchedOff::new();
        self.all()?.iter().for_each(|given| given.apply(&mut off));
        Ok(off)
    }

    /// Every order, the earliest first.
    pub(crate) fn all(&self) -> Result<Vec<Given>, KeyError> {
        self.0.read_all("order")?.into_iter().collect()
    }
}

impl Given {
    pub(crate) fn apply(&self, off: &mut SwitchedOff) {
        match &self.order {
            Order::Off { game } => drop(off.insert(game.clone(), self.asked.clone())),
            Order::On { game } => drop(off.remove(game)),
            Order::Check => {}
        }
    }
}
