//! The rulesets that callers may create tables with: the built-in ones, and those that were installed.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    api,
    approved::Approved,
    games::{Ruleset, Seating},
    table::{Preset, Refusal},
};

pub(crate) struct Catalog {
    rulesets: BTreeMap<String, Ruleset>,
    approved: Option<Arc<Approved>>,
}

impl Catalog {
    /// Fails with the id that two rulesets share, if any do.
    pub(crate) fn new(installed: &[Ruleset]) -> Result<Self, String> {
        let mut all = BTreeMap::new();
        for ruleset in Ruleset::built_in().iter().chain(installed) {
            if all.insert(ruleset.id().to_owned(), ruleset.clone()).is_some() {
                return Err(ruleset.id().into());
            }
        }
        Ok(Self { rulesets: all, approved: None })
    }

    /// The same with only what is `approved`. Without such a list, it warns of each ruleset that is not built in.
    pub(crate) fn held_to(mut self, approved: Option<Arc<Approved>>) -> Self {
        self.rulesets.retain(|id, ruleset| {
            let is_offered = approved.as_ref().is_none_or(|approved| approved.allows(ruleset));
            match Ruleset::named(id) {
                None if approved.is_none() => tracing::warn!(
                    ruleset = id, hash = %ruleset.hash(),
                    "this ruleset is not built in, and nothing shows that it was certified: give --approved"
                ),
                None if !is_offered => {
                    tracing::warn!(ruleset = id, "this ruleset is not approved, and is not offered")
                }
                _ => {}
            }
            is_offered
        });
        Self { approved, ..self }
    }

    /// Every ruleset, in the order of their ids.
    pub(super) fn all(&self) -> impl Iterator<Item = &Ruleset> {
        self.rulesets.values()
    }

    /// The ruleset `id` with `options` chosen.
    pub(super) fn choose(&self, id: &str, options: &BTreeMap<String, String>) -> Result<Ruleset, Refusal> {
        let ruleset = self.rulesets.get(id).ok_or_else(|| Refusal::UnknownRuleset { ruleset: id.into() })?;
        let chosen = ruleset.with_options(options).map_err(|why| Refusal::malformed("options", why))?;
        match self.approved.as_ref().is_none_or(|approved| approved.allows(&chosen)) {
            true => Ok(chosen),
            false => Err(Refusal::UnknownRuleset {
                ruleset: format!("{id} with those options, which are not approved"),
            }),
        }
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
        returns: ruleset.certified_returns(),
        ..Default::default()
    }
}
