//! One machine's part of a run, as a file, and the joining of all the parts.
//!
//! A shard carries its ruleset and its plan, so that a merge needs nothing else and can refuse parts
//! of different runs, a part given twice, or a run with a part missing.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use cutcard::{files::read_text, games::Ruleset};
use serde::{Deserialize, Serialize};

use super::{Part, Plan, Tallies};
use crate::{players::Tally, program};

/// The version of the file. It also names how a run is cut into blocks and keyed, so it rises if that changes.
const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 64 << 20;

/// What `rtp --shard` prints.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Shard {
    version: u32,
    program_version: String,
    ruleset: String,
    plan: Plan,
    part: Part,
    tallies: Tallies,
}

/// What every version of the file has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Shard {
    pub(crate) fn new(ruleset: &Ruleset, plan: Plan, part: Part, tallies: Tallies) -> Self {
        Self {
            version: VERSION,
            program_version: program::VERSION.into(),
            ruleset: ruleset.text().into(),
            plan,
            part,
            tallies,
        }
    }

    /// Joins the files of all of a run's parts.
    pub(crate) fn merge(paths: &[PathBuf]) -> anyhow::Result<(Ruleset, Plan, Tallies)> {
        let (first_path, others) = paths.split_first().context("name the files of the shards")?;
        let mut whole = Self::read(first_path)?;
        let mut seen = BTreeMap::from([(whole.part.number, first_path)]);
        for path in others {
            let shard = Self::read(path)?;
            if let Some(what) = whole.differs_from(&shard) {
                bail!(
                    "{} and {} are not of one run: their {what} differ. Give every job the same command",
                    first_path.display(),
                    path.display()
                );
            }
            if let Some(earlier) = seen.insert(shard.part.number, path) {
                bail!(
                    "{} and {} are both shard {}: leave one out",
                    earlier.display(),
                    path.display(),
                    shard.part.number
                );
            }
            for (spot, tally) in shard.tallies {
                whole.tallies.entry(spot).or_default().absorb(tally);
            }
        }
        let parts = whole.part.of;
        if let Some(first) = (1..=parts).find(|number| !seen.contains_key(number)) {
            let missing = parts as usize - seen.len();
            bail!(
                "{missing} of {parts} shards are missing, starting with {first}/{parts}: run them and merge again"
            );
        }
        Ok((whole.ruleset.parse().context("the shards' ruleset is not valid")?, whole.plan, whole.tallies))
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        let text = read_text(path, LARGEST_FILE)?;
        let not_whole = || format!("{name} is not the whole output of `cutcard-cert rtp --shard`");
        let Versioned { version } = serde_json::from_str(&text).with_context(not_whole)?;
        ensure!(
            version == VERSION,
            "{name} is a shard of version {version}, and this build reads version {VERSION}: use a newer cutcard-cert"
        );
        let shard: Self = serde_json::from_str(&text).with_context(not_whole)?;
        let Self { part, plan, tallies, .. } = &shard;
        ensure!(
            (1..=part.of).contains(&part.number),
            "{name} is damaged: no shard is {}/{}. Run it again",
            part.number,
            part.of
        );
        let adds_up = |tally: &Tally| tally.adds_up() && tally.totals().bets <= plan.rounds;
        ensure!(
            plan.spots.is_empty() == tallies.is_empty()
                && plan.spots.iter().all(|spot| tallies.get(spot).is_some_and(adds_up)),
            "{name} is damaged: its tallies do not add up. Run it again"
        );
        Ok(shard)
    }

    fn differs_from(&self, other: &Self) -> Option<&'static str> {
        let (this, that) = (&self.plan, &other.plan);
        [
            ("versions of the program", self.program_version != other.program_version),
            ("rulesets", self.ruleset != other.ruleset),
            ("seeds", this.seed != that.seed),
            ("numbers of rounds", this.rounds != that.rounds),
            ("spots", this.spots != that.spots),
            ("shoes", this.shoe != that.shoe),
            ("numbers of shards", self.part.of != other.part.of),
        ]
        .into_iter()
        .find_map(|(what, differ)| differ.then_some(what))
    }
}
