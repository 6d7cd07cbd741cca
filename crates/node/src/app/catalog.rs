//! The rulesets that callers may create tables with: the built-in ones, and those that were installed.

use std::collections::BTreeMap;

use crate::{
    api,
    games::{Ruleset, Seating},
    table::{Preset, Refusal},
};

pub(crate) struct Catalog(BTreeMap<String, Ruleset>);

impl Catalog {
    /// Fails with the id that two rulesets share, if any do.
    pub(crate) fn new(installed: &[Ruleset]) -> Result<Self, String> {
        let mut all = BTreeMap::new();
        for ruleset in Ruleset::built_in().iter().chain(installed) {
            if all.insert(ruleset.id().to_owned(), ruleset.clone()).is_some() {
                return Err(ruleset.id().into());
            }
        }
        Ok(Self(all))
    }

    /// Every ruleset, in the order of their ids.
    pub(super) fn all(&self) -> impl Iterator<Item = &Ruleset> {
        self.0.values()
    }

    /// The ruleset `id` with `options` chosen.
    pub(super) fn choose(&self, id: &str, options: &BTreeMap<String, String>) -> Result<Ruleset, Refusal> {
        let ruleset = self.0.get(id).ok_or_else(|| Refusal::UnknownRuleset { ruleset: id.into() })?;
        ruleset.with_options(options).map_err(|why| Refusal::malformed("options", why))
    }
}

/// A ruleset as the API lists it.
pub(super) fn describe(ruleset: &Ruleset) -> api::Ruleset {
    let presets = Preset::all().iter().filter(|preset| preset.ruleset == ruleset.id());
    let preset = |preset: &Preset| api::ruleset::Preset {
        id: preset.id.clone(),
        name: preset.name.clone(),
        limits: Some(preset.limits.clone()),
    };
    api::Ruleset {
        id: ruleset.id().into(),
        name: ruleset.name().into(),
        hash: ruleset.hash().to_string(),
        options: ruleset.options().clone(),
        presets: presets.map(preset).collect(),
        seats: match ruleset.seating() {
            Seating::Open => 0,
            Seating::Seats(seats) => seats,
            Seating::Match => 2,
        },
        is_match: ruleset.seating() == Seating::Match,
        ..Default::default()
    }
}
