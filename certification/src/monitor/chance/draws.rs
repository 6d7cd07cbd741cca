//! The battery of `outcomes` on the real draws of each table, dealer and device.

use std::collections::{BTreeMap, BTreeSet};

use cutcard_statistical_tests::{
    Confidence, Judged, Report, Verdict,
    draws::{Battery, Model},
};
use serde::Serialize;

use crate::{
    players::{DrawKind, Drawn, Reported},
    status::Status,
};

/// A battery takes more memory than this many values, so they wait for one until there are as many.
const MOST_WAITING: usize = 1 << 20;

/// What the tests found at one table. Matches, which have a table each, stand together as `RULESET:*`.
/// A studio's dealers and devices have entries of their own, as `dealer:OWNER/NAME` and `device:OWNER/NAME`.
#[derive(Debug, Serialize)]
pub(crate) struct TableOutcomes {
    pub(crate) table: String,
    pub(crate) rulesets: BTreeSet<String>,
    pub(crate) rounds: u64,
    /// How many values of each kind were drawn.
    pub(crate) draws: BTreeMap<String, u64>,
    pub(crate) verdict: Status,
    /// A test fails if its `p` or its `p_too_good` is under this.
    pub(crate) threshold: f64,
    /// Where a table makes several kinds of draw, each is named `draw/test`.
    pub(crate) tests: Vec<Judged>,
}

#[derive(Default)]
pub(crate) struct Draws(BTreeMap<String, Table>);

#[derive(Default)]
struct Table {
    rulesets: BTreeSet<String>,
    rounds: u64,
    series: BTreeMap<DrawKind, Series>,
}

#[derive(Default)]
struct Series {
    waiting: Vec<u16>,
    battery: Option<Battery>,
}

impl Draws {
    /// Adds the `draws` of a round, of which a studio may have `reported` some.
    pub(crate) fn add_round(&mut self, table: &str, ruleset: &str, draws: &[Drawn], reported: &[Reported]) {
        let mut by_source = BTreeMap::from([(table, Vec::from_iter(draws))]);
        for draw in draws {
            let sources = draw.report.into_iter().flat_map(|place| &reported[place].sources);
            sources.for_each(|source| by_source.entry(source).or_default().push(draw));
        }
        by_source.into_iter().for_each(|(source, draws)| self.add(source, ruleset, &draws));
    }

    fn add(&mut self, table: &str, ruleset: &str, draws: &[&Drawn]) {
        let table = self.0.entry(table.into()).or_default();
        table.rulesets.insert(ruleset.into());
        table.rounds += 1;
        for Drawn { kind, value, .. } in draws {
            if !table.series.contains_key(kind) {
                table.series.insert(kind.clone(), Series::default());
            }
            let series = table.series.get_mut(kind).expect("it was just added");
            series.waiting.push(*value as u16);
            if series.waiting.len() == MOST_WAITING {
                series.flush(kind);
            }
        }
    }

    /// Honest play raises any alarm with a chance of at most `risk`.
    pub(crate) fn judge(self, risk: f64) -> anyhow::Result<Vec<TableOutcomes>> {
        // Each table's share is at least the floats' resolution next to 1.
        let tables = (self.0.len() as f64).min(risk * 1e15) as u32;
        let confidence = (1.0 - risk).to_string().parse::<Confidence>()?.shared_by(tables);
        let judge = |(name, table): (String, Table)| {
            let finish = |(kind, mut series): (DrawKind, Series)| {
                series.flush(&kind);
                Some((name_of(&kind), series.battery?.finish()))
            };
            let results: Vec<_> = table.series.into_iter().filter_map(finish).collect();
            let (mut findings, mut draws, is_mixed) = (Vec::new(), BTreeMap::new(), results.len() > 1);
            for (draw, results) in results {
                findings.extend(results.findings.into_iter().map(|mut finding| {
                    finding.name = if is_mixed { format!("{draw}/{}", finding.name) } else { finding.name };
                    finding
                }));
                draws.insert(draw, results.rounds);
            }
            let Report { verdict, threshold, tests, .. } = Report::judge(findings, confidence);
            // A bonus that seldom comes does not keep the wheel from passing.
            let has_run = |draw: &String| {
                let name = if is_mixed { format!("{draw}/frequency") } else { "frequency".into() };
                tests.iter().any(|test| test.name == name && test.verdict == Verdict::Pass)
            };
            let mut usual = draws.iter().filter(|(_, values)| 2 * **values >= table.rounds).peekable();
            let has_passed =
                verdict != Verdict::Fail && usual.peek().is_some() && usual.all(|(draw, _)| has_run(draw));
            let verdict = if has_passed { Verdict::Pass } else { verdict };
            let Table { rulesets, rounds, .. } = table;
            TableOutcomes { table: name, rulesets, rounds, draws, verdict: verdict.into(), threshold, tests }
        };
        Ok(self.0.into_iter().map(judge).collect())
    }
}

impl Series {
    /// A draw with only one result, or with more than 65,536, has no model and is not tested.
    fn flush(&mut self, kind: &DrawKind) {
        let model = || match kind {
            DrawKind::Die(values) | DrawKind::Urn { kinds: values, .. } => Model::uniform(*values as usize),
            DrawKind::Weights(weights) => Model::weighted(weights),
        };
        self.battery = self.battery.take().or_else(|| model().ok().as_ref().map(Battery::new));
        for value in self.waiting.drain(..) {
            self.battery
                .iter_mut()
                .for_each(|battery| battery.push(&[value]).expect("a draw is in its own range"));
        }
    }
}

fn name_of(kind: &DrawKind) -> String {
    match kind {
        DrawKind::Die(values) => format!("d{values}"),
        DrawKind::Weights(weights) => {
            format!("weights:{}", Vec::from_iter(weights.iter().map(u32::to_string)).join(","))
        }
        DrawKind::Urn { holds_cards: true, .. } => "cards".into(),
        DrawKind::Urn { kinds, .. } => format!("urn-{kinds}"),
    }
}
