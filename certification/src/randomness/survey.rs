//! The battery on the production generator, for every kind of draw that the games make, with one verdict.

use cutcard_statistical_tests::draws::{Battery, Results, SeedDuplicates};
use cutcard_statistical_tests::{Confidence, Judged, Report};
use indicatif::ProgressBar;
use serde::Serialize;

use super::fault::Fault;
use super::plan::Subject;
use super::production::Entropy;
use super::sampler::Sampler;

/// What a run found.
#[derive(Debug, Serialize)]
pub(crate) struct Survey {
    /// The verdict, and every test under the name `draw/test`.
    #[serde(flatten)]
    pub(crate) report: Report,
    pub(crate) draws: Vec<Surveyed>,
    /// The defect that was planted, if any.
    pub(crate) fault: Option<Fault>,
    /// The number that stood in for the operating system's randomness, if any.
    pub(crate) seed: Option<u64>,
}

/// How one draw came out.
#[derive(Debug, Serialize)]
pub(crate) struct Surveyed {
    pub(crate) name: String,
    pub(crate) draw: String,
    pub(crate) rounds: u64,
    /// How often each value came; for a shuffle, how often it came first.
    pub(crate) counts: Vec<u64>,
}

/// How to run the battery.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    pub(crate) seed: Option<u64>,
    pub(crate) fault: Option<Fault>,
    pub(crate) confidence: Confidence,
}

impl Survey {
    /// Tests each subject in turn. `progress` counts rounds.
    pub(crate) fn run(
        subjects: &[Subject],
        conditions: Conditions,
        progress: &ProgressBar,
    ) -> anyhow::Result<Self> {
        let Conditions { seed, fault, confidence } = conditions;
        let (mut findings, mut draws) = (Vec::new(), Vec::new());
        for Subject { name, draw, rounds } in subjects {
            let sampler = Sampler { draw, entropy: Entropy::from(seed), fault };
            let Results { rounds, counts, findings: mut found, .. } = test(sampler, *rounds, progress)?;
            found.iter_mut().for_each(|finding| finding.name = format!("{name}/{}", finding.name));
            findings.extend(found);
            draws.push(Surveyed { name: name.clone(), draw: draw.to_string(), rounds, counts });
        }
        Ok(Self { report: Report::judge(findings, confidence), draws, fault, seed })
    }

    /// The tests of one draw, under their own names.
    pub(crate) fn tests_of(&self, draw: &Surveyed) -> Vec<Judged> {
        let own = |test: &Judged| {
            let name = test.name.strip_prefix(&draw.name)?.strip_prefix('/')?;
            let mut test = test.clone();
            test.name = name.to_owned();
            Some(test)
        };
        self.report.tests.iter().filter_map(own).collect()
    }

    /// How many steps a run's progress has.
    pub(crate) fn steps(subjects: &[Subject]) -> u64 {
        subjects.iter().fold(0, |steps, subject| subject.rounds.saturating_add(steps))
    }
}

fn test(sampler: Sampler<'_>, rounds: u64, progress: &ProgressBar) -> anyhow::Result<Results> {
    let model = &sampler.draw.model;
    let (mut battery, mut seeds) = (Battery::new(model), SeedDuplicates::default());
    sampler.deal(rounds, |dealt| {
        dealt.values.chunks_exact(model.per_round()).try_for_each(|round| battery.push(round))?;
        dealt.seeds.iter().for_each(|&seed| seeds.push(seed));
        progress.inc((dealt.values.len() / model.per_round()) as u64);
        Ok(())
    })?;
    let (mut results, duplicate_seeds) = rayon::join(|| battery.finish(), || seeds.finish());
    results.findings.push(duplicate_seeds);
    Ok(results)
}
