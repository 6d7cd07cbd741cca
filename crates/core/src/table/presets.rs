//! Named tables: a ruleset with its limits.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::{api, money::Currency};

/// A named table.
#[derive(Debug)]
pub struct Preset {
    pub id: String,
    pub name: String,
    pub ruleset: String,
    pub limits: api::Limits,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group {
    #[serde(default)]
    side_min: String,
    tables: Vec<[String; 3]>,
}

/// The lowest stake, in GEL, that any preset table of `ruleset` takes on a main bet or on a side bet.
pub fn lowest_preset_stake(ruleset: &str, side_bet: bool) -> Option<&'static str> {
    let limits = Preset::all().iter().filter(|preset| preset.ruleset == ruleset).map(|preset| &preset.limits);
    limits
        .map(|limits| if side_bet && !limits.side_min.is_empty() { &*limits.side_min } else { &*limits.min })
        .min_by_key(|stake| Currency::gel().parse(stake).ok())
}

impl Preset {
    /// Every preset.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| {
            let groups: BTreeMap<String, Group> =
                toml::from_str(include_str!("presets.toml")).expect("presets parse");
            let mut all = Vec::new();
            for (ruleset, Group { side_min, tables }) in groups {
                for [name, min, max] in tables {
                    let limits = api::Limits {
                        currency: "GEL".into(),
                        min,
                        max,
                        side_min: side_min.clone(),
                        ..Default::default()
                    };
                    let id = name.to_lowercase().replace('\'', "").replace(' ', "-");
                    all.push(Preset { id, name, ruleset: ruleset.clone(), limits });
                }
            }
            all
        });
        &ALL
    }

    /// The preset called `id`.
    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|preset| preset.id == id)
    }
}
