//! What a round is played with, and how the next round's follows from it.

use std::sync::Arc;

use super::{Refusal, Round, Settings, round::Phase};
use crate::{api, cards::Shoe, fair::Digest, games::Ruleset};

/// What a round is to be played with.
#[derive(Clone, Debug)]
pub struct Plan {
    pub owner: Arc<str>,
    pub ruleset: Ruleset,
    pub settings: Arc<Settings>,
    pub shoe: Option<Shoe>,
}

impl Plan {
    /// A plan with a full shoe.
    pub fn new(owner: &str, ruleset: Ruleset, settings: api::TableSettings) -> Result<Self, Refusal> {
        let settings = Arc::new(Settings::new(settings, &ruleset)?);
        let shoe = ruleset.game().shoe().map(|rule| rule.full());
        Ok(Self { owner: owner.into(), ruleset, settings, shoe })
    }

    /// The shoe as it is hashed.
    pub fn shoe_text(&self) -> String {
        self.shoe.map_or_else(|| "-".into(), |shoe| shoe.to_string())
    }
}

impl Round {
    /// The hash of the ruleset that the next round would have.
    pub fn next_ruleset(&self) -> Digest {
        let updated =
            self.update.as_ref().and_then(|update| Digest::try_from(update.ruleset_hash.as_slice()).ok());
        updated.unwrap_or(self.plan.ruleset.hash())
    }

    /// The plan for the round after this ended one, given its [ruleset](Self::next_ruleset), or `None` if the
    /// table closes. The shoe goes on only from a round that was played out under the same ruleset.
    pub fn next_plan(&self, ruleset: Ruleset) -> Result<Option<Plan>, Refusal> {
        if self.closing {
            return Ok(None);
        }
        let played_out =
            self.phase == Phase::Ended { void_reason: None } && ruleset.hash() == self.plan.ruleset.hash();
        let left = self.drawn.as_ref().filter(|_| played_out).map(|drawn| drawn.play.shoe());
        let shoe = ruleset.game().shoe().map(|rule| left.map_or(rule.full(), |left| rule.after(left)));
        let plan = match &self.update {
            Some(update) => {
                Plan::new(&self.plan.owner, ruleset, update.settings.clone().unwrap_or_default())?
            }
            None => self.plan.clone(),
        };
        Ok(Some(Plan { shoe, ..plan }))
    }
}
