//! What a round is played with.

use std::sync::Arc;

use super::{refusal::Refusal, settings::Settings, version::Version};
use crate::{
    api,
    cards::Shoe,
    games::{Ruleset, Seating},
};

/// What a round is to be played with.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Plan {
    pub owner: Arc<str>,
    pub ruleset: Ruleset,
    pub settings: Arc<Settings>,
    pub shoe: Option<Shoe>,
    pub version: Version,
}

impl Plan {
    /// A plan with a full shoe, under the latest rules.
    pub fn new(owner: &str, ruleset: Ruleset, settings: api::TableSettings) -> Result<Self, Refusal> {
        let settings = Arc::new(Settings::new(settings, &ruleset)?);
        let shoe = ruleset.game().shoe().map(|rule| rule.full());
        Ok(Self { owner: owner.into(), ruleset, settings, shoe, version: Version::LATEST })
    }

    /// Checks that a match gives its guests' players at least `floor_millis` on each clock that forfeits it. The
    /// floor is a deployment's own, so a replay does not ask.
    pub fn check_guest_clocks(&self, floor_millis: u32) -> Result<(), Refusal> {
        let settings = &self.settings;
        let has_guests = self.ruleset.seating() == Seating::Match && !settings.guests().is_empty();
        let clocks =
            [("decision_millis", settings.decision_millis()), ("absence_millis", settings.absence_millis())];
        match clocks.into_iter().find(|&(_, millis)| has_guests && millis < floor_millis) {
            Some((name, millis)) => Err(Refusal::BadSettings {
                why: format!("{name} is {millis}, but a match with guests needs at least {floor_millis}"),
            }),
            None => Ok(()),
        }
    }

    /// The shoe as it is hashed. Nobody can promise a real one.
    pub fn shoe_text(&self) -> String {
        self.shoe.filter(|_| !self.settings.is_studio()).map_or_else(|| "-".into(), |shoe| shoe.to_string())
    }

    /// A studio's real shoe, or nothing.
    pub fn studio_shoe_text(&self) -> String {
        self.shoe.filter(|_| self.settings.is_studio()).map(|shoe| shoe.to_string()).unwrap_or_default()
    }

    /// The plan that a round's first event gives.
    pub(super) fn opened(
        opened: &api::RoundOpened,
        ruleset: Ruleset,
        version: Version,
    ) -> Result<Self, String> {
        let plan = Self::new(&opened.owner, ruleset, opened.settings.clone().unwrap_or_default());
        let plan = plan.map_err(|why| why.to_string())?;
        let shoe = match plan.settings.is_studio() {
            true if version == Version::One => {
                return Err("version 1 of the rules has no studio tables".into());
            }
            true if opened.shoe != "-" => return Err("a studio round commits to the shoe `-`".into()),
            true => plan.ruleset.read_studio_shoe(&opened.studio_shoe),
            false => plan.ruleset.read_shoe(&opened.shoe),
        };
        Ok(Self { shoe: shoe.map_err(|why| why.to_string())?, version, ..plan })
    }
}
