//! What a round is played with.

use std::{collections::BTreeMap, sync::Arc};

use super::{refusal::Refusal, settings::Settings, stored_once::settings_hash, version::Version};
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
    /// How many shoes the table has used up before this one.
    pub shoes_before: u64,
    /// How many updates the table has had before this round.
    pub updates_before: u64,
    /// The earlier round that has the same settings whole, or 0 if this is the first with them.
    pub settings_round: u64,
    pub version: Version,
}

impl Plan {
    /// A plan with a full shoe, under the latest rules.
    pub fn new(owner: &str, ruleset: Ruleset, settings: api::TableSettings) -> Result<Self, Refusal> {
        let settings = Arc::new(Settings::new(settings, &ruleset)?);
        let shoe = ruleset.game().shoe().map(|rule| rule.full());
        let (shoes_before, updates_before, settings_round, version) = (0, 0, 0, Version::LATEST);
        Ok(Self {
            owner: owner.into(),
            ruleset,
            settings,
            shoe,
            shoes_before,
            updates_before,
            settings_round,
            version,
        })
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

    /// By currency, a ceiling on what one player can win in a round. It is worked out at the first call.
    pub fn most_won(&self) -> BTreeMap<String, String> {
        self.settings.most_won(&self.ruleset)
    }

    /// The shoe as it is hashed. Nobody can promise a real one.
    pub fn shoe_text(&self) -> String {
        self.shoe.filter(|_| !self.settings.is_studio()).map_or_else(|| "-".into(), |shoe| shoe.to_string())
    }

    /// Its running shoe's number at its table, from 1. 0 if it has none, or a fresh one every round.
    pub fn shoe_number(&self) -> u64 {
        let runs = self.ruleset.game().shoe().is_some_and(|rule| !rule.is_always_fresh());
        if runs { self.shoes_before.saturating_add(1) } else { 0 }
    }

    /// What `shoes_before` becomes when `left` is put away for a full shoe.
    pub(super) fn shoes_after(&self, left: Option<Shoe>) -> u64 {
        let is_used = left != self.ruleset.game().shoe().map(|rule| rule.full());
        self.shoes_before.saturating_add(u64::from(is_used && self.shoe_number() > 0))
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
        let settings = opened.settings.clone().unwrap_or_default();
        let is_named = !opened.settings_hash.is_empty();
        if is_named && opened.settings_hash != settings_hash(&settings).0 {
            return Err(format!(
                "it names the settings of round {}, and those are not at hand",
                opened.settings_round
            ));
        }
        let plan = Self::new(&opened.owner, ruleset, settings).map_err(|why| why.to_string())?;
        let shoe = match plan.settings.is_studio() {
            true if version == Version::One => {
                return Err("version 1 of the rules has no studio tables".into());
            }
            true if opened.shoe != "-" => return Err("a studio round commits to the shoe `-`".into()),
            true => plan.ruleset.read_studio_shoe(&opened.studio_shoe),
            false => plan.ruleset.read_shoe(&opened.shoe),
        };
        Ok(Self {
            shoe: shoe.map_err(|why| why.to_string())?,
            shoes_before: opened.shoes_before,
            updates_before: opened.updates_before,
            settings_round: if is_named { opened.settings_round } else { 0 },
            version,
            ..plan
        })
    }
}
