//! A seat that a player keeps. `seats` has the rules on it.

use super::{time::Time, viewer::Viewer};
use crate::games::Seat;

/// A seat that a player keeps.
#[derive(Clone, Debug)]
pub struct Hold {
    pub(super) seat: Seat,
    pub(super) operator: String,
    pub(super) player: String,
    /// When the player took it, or the end of the last round in which it had a bet.
    pub(super) idle_since: Time,
}

impl Hold {
    pub(super) fn is_of(&self, who: Viewer<'_>) -> bool {
        (&*self.operator, &*self.player) == (who.operator, who.player)
    }

    pub(super) fn holder(&self) -> Viewer<'_> {
        Viewer { operator: &self.operator, player: &self.player }
    }
}
