//! How often each line of each paytable hit.

use std::{collections::BTreeMap, rc::Rc};

use serde::Serialize;

use super::hits::{Hits, Judged, loosened};
use crate::monitor::returns::Spot;

/// One line of a spot, or of a kind of spot such as `straight:*`.
#[derive(Debug, Serialize)]
pub(crate) struct LineTest {
    pub(crate) ruleset: String,
    pub(crate) spot: String,
    pub(crate) line: String,
    #[serde(flatten)]
    pub(crate) judged: Judged,
}

/// By ruleset and spot, and then by line.
#[derive(Default)]
pub(crate) struct Lines(BTreeMap<[Rc<str>; 2], BTreeMap<String, Hits>>);

impl Lines {
    /// Adds a round, as the line that each of its spots hit.
    pub(crate) fn add_round(&mut self, spots: &[(Rc<Spot>, String)]) {
        let mut by_name = BTreeMap::<&Rc<str>, Vec<_>>::new();
        for hit @ (spot, _) in spots.iter().filter(|(spot, _)| !spot.exact.lines.is_empty()) {
            [&spot.name]
                .into_iter()
                .chain(&spot.kind)
                .for_each(|name| by_name.entry(name).or_default().push(hit));
        }
        for (name, spots) in by_name {
            let lines = self.0.entry([spots[0].0.ruleset.clone(), name.clone()]).or_default();
            let mut bets = BTreeMap::<_, Vec<_>>::new();
            for (spot, hit) in spots {
                for line in &spot.exact.lines {
                    let chance = loosened([line.chance.value; 2], spot.has_running_shoe);
                    bets.entry(line.line).or_default().push((line.line.to_string() == *hit, chance));
                }
            }
            for (line, bets) in bets {
                lines.entry(line.to_string()).or_default().add_round(bets.into_iter());
            }
        }
    }

    /// Honest play raises any alarm with a chance of at most `risk`.
    pub(crate) fn judge(self, risk: f64) -> Vec<LineTest> {
        let risk = risk / (2 * self.0.values().map(BTreeMap::len).sum::<usize>()) as f64;
        let mut tests = Vec::new();
        for ([ruleset, spot], lines) in self.0 {
            tests.extend(lines.into_iter().map(|(line, hits)| LineTest {
                ruleset: ruleset.to_string(),
                spot: spot.to_string(),
                line,
                judged: hits.judge(risk),
            }));
        }
        tests
    }
}
