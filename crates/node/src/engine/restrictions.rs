//! What may not be bet on just now. It stops new bets only, so that open rounds finish.

use std::sync::Arc;

use crate::{approved::Approved, games::Ruleset, keys::SwitchedOff, table::Refusal};

#[derive(Default)]
pub(crate) struct Restrictions {
    pub(crate) switched_off: SwitchedOff,
    /// The only rulesets that take bets, if there is such a list.
    pub(crate) approved: Option<Arc<Approved>>,
    /// Whether the program failed its latest check against that list.
    pub(crate) has_failed_check: bool,
}

impl Restrictions {
    pub(super) fn check_bet(&self, ruleset: &Ruleset) -> Result<(), Refusal> {
        let names = [ruleset.id(), ruleset.game_name()];
        let is_off = |game: &Option<String>| game.as_deref().is_none_or(|game| names.contains(&game));
        let why = if self.has_failed_check {
            "the service's program is not the approved one"
        } else if self.approved.as_ref().is_some_and(|approved| !approved.allows(ruleset)) {
            "its ruleset is not approved"
        } else if self.switched_off.keys().any(is_off) {
            "an admin has switched it off"
        } else {
            return Ok(());
        };
        Err(Refusal::PlayDisabled { why })
    }
}
