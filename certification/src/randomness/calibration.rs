//! The tests, tested: how much data they need to catch each planted fault, and how often they cry wolf.
//!
//! Every run here is seeded, so the tables are the same on every machine.

use clap::ValueEnum;
use cutcard_statistical_tests::{Confidence, Report, Verdict, binomial_at_least, uniformity_p};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::fault::Fault;
use super::plan::{FULL_ROUNDS, Subject};
use super::survey::{Conditions, Survey};

/// How many honest runs are made unless another number is asked for.
pub(crate) const HONEST_RUNS: u64 = 300;
/// The draws of an honest run: one of each sort, with enough rounds for every test to run on some.
const HONEST_DRAWS: [(&str, u64); 5] = [
    ("roulette-european", 10_000),
    ("weights:54,23,8,5,4,3,2,1", 3000),
    ("3d6", 7000),
    ("5-of-60", 2000),
    ("deck", 1000),
];
/// A fault counts as caught at a size if all this many runs fail.
const FAULTY_RUNS: u64 = 10;
/// The calibration itself fails only on evidence this strong, since it looks at many tests.
const STRICTNESS: f64 = 1e-4;

/// Both tables.
#[derive(Debug, Serialize)]
pub(crate) struct Calibration {
    /// It passes if every fault is caught and neither any test nor the verdict cries wolf too often.
    pub(crate) verdict: Verdict,
    pub(crate) confidence: Confidence,
    pub(crate) faults: Vec<Catch>,
    pub(crate) faulty_runs: u64,
    pub(crate) honest_runs: u64,
    /// The honest runs whose verdict was `fail`.
    pub(crate) false_alarms: u64,
    pub(crate) tests: Vec<Spread>,
}

/// How much data a fault takes to catch.
#[derive(Debug, Serialize)]
pub(crate) struct Catch {
    pub(crate) fault: Fault,
    pub(crate) description: String,
    pub(crate) draw: &'static str,
    /// The first of 100, 200, 500, 1,000 and so on at which every run failed; none if no full run would do.
    pub(crate) rounds: Option<u64>,
    /// The tests that failed most often at that size.
    pub(crate) caught_by: Vec<String>,
}

/// How one test's p-values fell over the honest runs.
#[derive(Debug, Serialize)]
pub(crate) struct Spread {
    pub(crate) name: String,
    pub(crate) p_values: u64,
    pub(crate) histogram: [u64; 10],
    pub(crate) under_one_percent: u64,
    /// Kolmogorov-Smirnov, against an even spread.
    pub(crate) uniformity_p: f64,
    pub(crate) shape: Shape,
}

/// The shape of a test's p-values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    Uniform,
    /// Not uniform, but small no more often than they should be, as with a statistic of few values.
    Conservative,
    /// Small too often.
    Alarmist,
}

impl Calibration {
    /// How many steps the progress of a calibration has.
    pub(crate) fn steps(honest_runs: u64) -> u64 {
        honest_runs.saturating_add(Fault::value_variants().len() as u64 * FAULTY_RUNS)
    }

    pub(crate) fn run(
        honest_runs: u64,
        confidence: Confidence,
        progress: &ProgressBar,
    ) -> anyhow::Result<Self> {
        let catch = |&fault: &Fault| Catch::find(fault, confidence).inspect(|_| progress.inc(FAULTY_RUNS));
        let faults = Fault::value_variants().par_iter().map(catch).collect::<anyhow::Result<Vec<_>>>()?;
        let subjects =
            HONEST_DRAWS.iter().map(|(draw, rounds)| Ok(Subject::new(draw.parse()?, Some(*rounds))));
        let subjects = subjects.collect::<anyhow::Result<Vec<_>>>()?;
        let honest = |seed| run(&subjects, seed, None, confidence).inspect(|_| progress.inc(1));
        let reports = (0..honest_runs).into_par_iter().map(honest).collect::<anyhow::Result<Vec<_>>>()?;

        let false_alarms = reports.iter().filter(|report| report.verdict == Verdict::Fail).count() as u64;
        let p_values =
            reports.iter().flat_map(|report| &report.tests).filter_map(|test| Some((&*test.name, test.p?)));
        let tests: Vec<Spread> =
            by_test(p_values).into_iter().map(|(name, p)| Spread::new(name, &p)).collect();
        let sound = faults.iter().all(|catch| catch.rounds.is_some())
            && tests.iter().all(|test| test.shape != Shape::Alarmist)
            && binomial_at_least(false_alarms, honest_runs, confidence.false_alarm_rate()) >= STRICTNESS;
        let verdict = if sound { Verdict::Pass } else { Verdict::Fail };
        Ok(Self { verdict, confidence, faults, faulty_runs: FAULTY_RUNS, honest_runs, false_alarms, tests })
    }
}

fn run(
    subjects: &[Subject],
    seed: u64,
    fault: Option<Fault>,
    confidence: Confidence,
) -> anyhow::Result<Report> {
    Ok(Survey::run(subjects, Conditions { seed: Some(seed), fault, confidence }, &ProgressBar::hidden())?
        .report)
}

/// Groups items by the test in their names, whatever the draw, in order of first appearance.
fn by_test<'a, T>(items: impl Iterator<Item = (&'a str, T)>) -> Vec<(&'a str, Vec<T>)> {
    let mut groups: Vec<(&str, Vec<T>)> = Vec::new();
    for (name, item) in items {
        let test = name.rsplit('/').next().unwrap_or(name);
        match groups.iter_mut().find(|(name, _)| *name == test) {
            Some((_, group)) => group.push(item),
            None => groups.push((test, vec![item])),
        }
    }
    groups
}

impl Catch {
    fn find(fault: Fault, confidence: Confidence) -> anyhow::Result<Self> {
        let draw = fault.typical_draw();
        let mut catch =
            Self { fault, description: fault.description(), draw, rounds: None, caught_by: Vec::new() };
        let sizes = (2..).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)));
        'sizes: for rounds in sizes.take_while(|&rounds| rounds <= FULL_ROUNDS) {
            let subjects = [Subject::new(draw.parse()?, Some(rounds))];
            let mut reports = Vec::new();
            for seed in 0..FAULTY_RUNS {
                match run(&subjects, seed, Some(fault), confidence)? {
                    report if report.verdict == Verdict::Fail => reports.push(report),
                    _ => continue 'sizes,
                }
            }
            let failures = reports.iter().flat_map(|report| report.with_verdict(Verdict::Fail));
            let failures = by_test(failures.map(|test| (&*test.name, ())));
            let most = failures.iter().map(|(_, times)| times.len()).max();
            let surest = failures.iter().filter(|(_, times)| Some(times.len()) == most);
            catch.caught_by = surest.map(|&(name, _)| name.to_owned()).collect();
            catch.rounds = Some(rounds);
            break;
        }
        Ok(catch)
    }
}

impl Spread {
    fn new(name: &str, p_values: &[f64]) -> Self {
        let count = p_values.len() as u64;
        let under = |level: f64| p_values.iter().filter(|&&p| p < level).count() as u64;
        let mut histogram = [0; 10];
        p_values.iter().for_each(|p| histogram[((p * 10.0) as usize).min(9)] += 1);
        let uniformity_p = uniformity_p(p_values);
        let too_many = |level: f64| binomial_at_least(under(level), count, level) < STRICTNESS;
        let shape = if [0.01, 0.1, 0.5].into_iter().any(too_many) {
            Shape::Alarmist
        } else if uniformity_p < STRICTNESS {
            Shape::Conservative
        } else {
            Shape::Uniform
        };
        Self {
            name: name.to_owned(),
            p_values: count,
            histogram,
            under_one_percent: under(0.01),
            uniformity_p,
            shape,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shape_of_p_values_tells_a_sound_test_from_one_that_cries_wolf() {
        for (power, shape) in [(1.0, Shape::Uniform), (0.5, Shape::Conservative), (1.5, Shape::Alarmist)] {
            let p_values: Vec<f64> =
                (0..1000).map(|rank| ((f64::from(rank) + 0.5) / 1000.0).powf(power)).collect();
            assert_eq!(Spread::new("test", &p_values).shape, shape);
        }
    }
}
