use std::collections::BTreeMap;

use rayon::prelude::*;

use super::*;
use crate::draws::{SeedDuplicates, model};
use crate::tails::kolmogorov_smirnov;
use crate::testing::{Fair, measured, named, reference_rows};
use crate::{Confidence, Report, Verdict, binomial_at_least};

type Rounds = Vec<Vec<u16>>;

fn fair_rounds(model: &Model, count: usize, seed: u64) -> Rounds {
    let mut fair = Fair::new(seed);
    let values = model.values();
    let mut urn: Vec<u16> = (0..model.urn_size().unwrap_or(0)).map(|item| (item % values) as u16).collect();
    let equal = model::all_equal(model.probabilities());
    let mut draw = |drawn: usize| {
        if !urn.is_empty() {
            let chosen = drawn + fair.below(urn.len() - drawn);
            urn.swap(drawn, chosen);
            return urn[drawn];
        }
        if equal {
            return fair.below(values) as u16;
        }
        let mut left = fair.below(1 << 30) as f64 / f64::from(1 << 30);
        let passed = model.probabilities()[..values - 1].iter().take_while(|&probability| {
            left -= probability;
            left >= 0.0
        });
        passed.count() as u16
    };
    (0..count).map(|_| (0..model.per_round()).map(&mut draw).collect()).collect()
}

fn run(model: &Model, rounds: &[Vec<u16>]) -> Vec<Finding> {
    let mut battery = Battery::new(model);
    rounds.iter().for_each(|round| battery.push(round).unwrap());
    battery.finish().findings
}

fn judge(findings: Vec<Finding>) -> Report {
    Report::judge(findings, Confidence::default())
}

fn models() -> Vec<Model> {
    vec![
        Model::uniform(2).unwrap(),
        Model::uniform(37).unwrap(),
        Model::weighted(&[54, 23, 8, 5, 4, 3, 2, 1]).unwrap(),
        Model::weighted(&[347, 7, 3, 2, 1]).unwrap(),
        Model::dice(6, 3).unwrap(),
        Model::dice(6, 3).unwrap().unordered().unwrap(),
        Model::urn(10, 1, 7).unwrap(),
        Model::urn(30, 1, 5).unwrap().unordered().unwrap(),
        Model::urn(8, 1, 8).unwrap(),
        Model::urn(5, 3, 8).unwrap(),
    ]
}

/// Over many fair runs no test gives small p-values too often, and the verdict is wrong no more than it says.
fn assert_calibrated(runs: u64, rounds: usize) {
    for (index, model) in (0..).zip(models()) {
        let reports: Vec<Report> = (0..runs)
            .into_par_iter()
            .map(|seed| judge(run(&model, &fair_rounds(&model, rounds, index * runs + seed))))
            .collect();
        let alarms = reports.iter().filter(|report| report.verdict == Verdict::Fail).count() as u64;
        println!("model {index}: {alarms} false alarms in {runs} runs of {rounds} rounds");
        assert!(binomial_at_least(alarms, runs, 0.01) > 1e-3, "{alarms} false alarms for {model:?}");
        let mut p_values: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
        for test in reports.iter().flat_map(|report| &report.tests) {
            p_values.entry(&test.name).or_default().extend(test.p);
        }
        for (name, p_values) in p_values {
            for level in [0.01, 0.1] {
                let under = p_values.iter().filter(|&&p| p < level).count() as u64;
                let chance = binomial_at_least(under, p_values.len() as u64, 1.1 * level);
                assert!(chance > 1e-5, "{name}: {under} of {} under {level} for {model:?}", p_values.len());
            }
            let discrete = ["repeats", "duplicates", "repeated-blocks"].contains(&name);
            if !discrete && rounds >= 2000 && runs <= 500 {
                assert!(kolmogorov_smirnov(&p_values).1 > 1e-5, "{name} is uneven for {model:?}");
            }
        }
    }
}

#[test]
fn fair_sources_give_even_p_values_and_few_false_alarms() {
    assert_calibrated(200, 3000);
}

#[test]
#[ignore = "takes minutes; run it after changing any test"]
fn fair_sources_give_few_false_alarms_at_every_size() {
    for (runs, rounds) in [(3000, 200), (3000, 1000), (2000, 5000), (300, 60_000)] {
        assert_calibrated(runs, rounds);
    }
}

#[test]
fn each_test_catches_a_defect_of_its_kind() {
    type Defect = fn(&mut Rounds, usize);
    let wheel = &Model::uniform(37).unwrap();
    let dice = &Model::dice(6, 3).unwrap();
    let deck = &Model::urn(12, 1, 12).unwrap();
    let balls = &Model::urn(30, 1, 5).unwrap().unordered().unwrap();
    // Each defect is applied to one round in twenty.
    let cases: [(&str, &Model, Defect); 19] = [
        ("frequency", wheel, |rounds, at| rounds[at][0] /= 2),
        ("serial-correlation", wheel, |rounds, at| rounds[at][0] = 36 - rounds[at - 1][0]),
        ("serial-correlation-lags", wheel, |rounds, at| rounds[at] = rounds[at - 7].clone()),
        ("pairs", wheel, |rounds, at| rounds[at][0] = (rounds[at - 1][0] + 8) % 37),
        ("repeats", wheel, |rounds, at| rounds[at] = rounds[at - 1].clone()),
        ("runs", wheel, |rounds, at| rounds[at - 8..at].sort()),
        ("runs-up", wheel, |rounds, at| rounds[at - 5..at].sort()),
        ("gaps", wheel, |rounds, at| rounds[at - 19..at].sort()),
        ("poker", wheel, |rounds, at| rounds[at + 3] = rounds[at].clone()),
        ("coupon-collector", wheel, |rounds, at| (at - 19..at).for_each(|at| rounds[at][0] = at as u16 % 37)),
        ("permutations", wheel, |rounds, at| rounds[at - 4..at].sort()),
        ("overlaps", balls, |rounds, at| rounds[at] = rounds[at - 1].clone()),
        ("duplicates", balls, |rounds, at| rounds[at] = rounds[at - 15].clone()),
        ("poker-within", dice, |rounds, at| rounds[at] = vec![rounds[at][0]; 3]),
        ("pairs-within", dice, |rounds, at| rounds[at][1] = rounds[at][0]),
        ("position-correlation", dice, |rounds, at| rounds[at][2] = rounds[at][0]),
        ("serial-correlation-within", deck, |rounds, at| rounds[at][3..9].sort()),
        ("permutations-within", deck, |rounds, at| rounds[at][..5].sort()),
        ("positions", deck, |rounds, at| rounds[at].sort_by_key(|&card| card != 5)),
    ];
    for (name, model, defect) in cases {
        let mut rounds = fair_rounds(model, 60_000, 1);
        assert!(measured(&run(model, &rounds), name).p > 1e-3, "{name} on fair rounds");
        (20..rounds.len()).step_by(20).for_each(|at| defect(&mut rounds, at));
        assert!(measured(&run(model, &rounds), name).p < 1e-9, "{name} on its defect");
    }
}

#[test]
fn a_bias_that_changes_sides_passes_on_totals_and_fails_on_samples() {
    let die = Model::uniform(6).unwrap();
    let mut rounds = fair_rounds(&die, 60_000, 2);
    for at in (0..rounds.len()).step_by(15) {
        rounds[at][0] = (at / 10_000) as u16;
    }
    let findings = run(&die, &rounds);
    assert!(measured(&findings, "frequency").p > 0.01);
    assert!(measured(&findings, "kolmogorov-smirnov").p < 1e-9);
}

#[test]
fn a_block_repeated_a_million_outcomes_later_is_found_and_placed() {
    let wheel = Model::uniform(37).unwrap();
    let mut fair = Fair::new(3);
    let mut spins: Vec<u16> = (0..1_300_000).map(|_| fair.below(37) as u16).collect();
    spins.copy_within(200_000..200_015, 1_200_000);
    let mut test = boxed(blocks::RepeatedBlocks::new(&wheel));
    test.observe(&spins);
    let findings = test.finish(spins.len() as u64);
    assert_eq!(findings[0].note.as_deref(), Some("rounds 1200001-1200015 repeat 200001-200015"));
    assert!(findings[0].evidence().unwrap().p < 1e-10);
}

#[test]
fn a_seed_used_twice_is_found() {
    for repeated in [false, true] {
        let mut seeds = SeedDuplicates::default();
        (0..100_000).chain(repeated.then_some(17)).for_each(|seed| seeds.push(seed));
        assert_eq!(seeds.finish().evidence().unwrap().p < 1e-9, repeated);
    }
}

#[test]
fn counts_that_are_too_even_fail_and_ten_billion_do_not_overflow() {
    let die = Model::uniform(6).unwrap();
    let test = |counts: [u64; 6]| judge(Battery::of_counts(&die, &counts).unwrap().findings);
    assert_eq!(test([1000; 6]).verdict, Verdict::Fail);
    assert_eq!(test([6, 4, 5, 7, 3, 5]).verdict, Verdict::Pass);
    let even = 10_000_000_000;
    let report = test([even + 100_000, even - 100_000, even + 100_000, even - 100_000, even, even]);
    assert_eq!((report.verdict, report.tests[0].df), (Verdict::Pass, Some(5)));
    assert!((report.tests[0].statistic.unwrap() - 4.0).abs() < 1e-6);
    assert_eq!(report.tests[1].note.as_deref(), Some("skipped: counts have no order"));
    assert_eq!(Battery::of_counts(&die, &[u64::MAX; 6]), Err(DataError::Total { per_round: 1 }));
}

#[test]
fn too_few_rounds_are_insufficient_and_the_amount_named_is_enough() {
    let wheel = Model::uniform(37).unwrap();
    let rounds = fair_rounds(&wheel, 185, 4);
    let short = judge(run(&wheel, &rounds[..184]));
    assert_eq!((short.verdict, short.tests[0].needed), (Verdict::Insufficient, Some(185)));
    assert!(short.with_verdict(Verdict::Pass).any(|test| test.name == "repeats"));
    assert_eq!(judge(run(&wheel, &rounds)).verdict, Verdict::Pass);
}

#[test]
fn no_model_and_no_data_give_a_p_value_out_of_range() {
    let mut odd = vec![Model::uniform(65_536).unwrap(), Model::weighted(&[u32::MAX, 1]).unwrap()];
    for (values, copies, taken) in
        [(2, 1, 1), (2, 1, 2), (3, 1, 2), (2, 2, 3), (2, 3, 6), (60, 1, 59), (2, 255, 500)]
    {
        let urn = Model::urn(values, copies, taken).unwrap();
        odd.extend(urn.unordered().into_iter().chain([urn]));
    }
    for model in models().into_iter().chain(odd) {
        for count in [0, 1, 2, 40, 1500] {
            let fair = fair_rounds(&model, count, 5);
            let stuck: Rounds = fair.iter().map(|_| fair[0].clone()).collect();
            for test in [fair, stuck].iter().flat_map(|rounds| judge(run(&model, rounds)).tests) {
                assert!(test.p.iter().chain(&test.p_too_good).all(|p| (0.0..=1.0).contains(p)), "{test:?}");
                assert!(test.statistic.is_none_or(f64::is_finite), "{test:?}");
            }
        }
    }
}

#[test]
fn the_order_of_tests_changes_nothing() {
    let dice = Model::dice(6, 3).unwrap();
    let rounds = fair_rounds(&dice, 5000, 6);
    let mut reversed = Battery::new(&dice);
    for tests in [&mut reversed.on_leads, &mut reversed.on_rounds, &mut reversed.on_positions] {
        tests.reverse();
    }
    rounds.iter().for_each(|round| reversed.push(round).unwrap());
    let [forward, backward] = [run(&dice, &rounds), reversed.finish().findings].map(|findings| {
        let mut report = judge(findings);
        report.tests.sort_by(|a, b| a.name.cmp(&b.name));
        report
    });
    assert_eq!(forward, backward);
}

#[test]
fn a_round_that_cannot_happen_is_refused_and_leaves_no_trace() {
    let mut battery = Battery::new(&Model::urn(5, 1, 2).unwrap());
    assert_eq!(battery.push(&[1]), Err(DataError::Length { found: 1, expected: 2 }));
    assert_eq!(battery.push(&[1, 5]), Err(DataError::OutOfRange(5)));
    assert_eq!(battery.push(&[3, 3]), Err(DataError::Exhausted(3)));
    battery.push(&[3, 1]).unwrap();
    assert_eq!(battery.finish().counts, [0, 1, 0, 1, 0]);
}

#[test]
fn sorted_balls_have_no_positions() {
    let balls = Model::urn(30, 1, 5).unwrap().unordered().unwrap();
    let findings = run(&balls, &fair_rounds(&balls, 2000, 7));
    let skipped = Some(Shortfall::Unsupported("sorted values have no positions"));
    assert_eq!(named(&findings, "positions").shortfall, skipped);
}

#[test]
fn weldons_dice_are_loaded_and_the_thin_classes_pool_as_he_pooled_them() {
    let Some(rows) = reference_rows("dice/weldon.csv") else { return };
    let counts: Vec<u64> = rows.iter().map(|row| row[2].parse().unwrap()).chain([0, 0]).collect();
    let ways =
        |hits: u64| statrs::function::factorial::binomial(12, hits) as u32 * 2u32.pow(12 - hits as u32);
    let model = Model::weighted(&(0..=12).map(ways).collect::<Vec<_>>()).unwrap();
    let fit = measured(&Battery::of_counts(&model, &counts).unwrap().findings, "frequency");
    assert_eq!(format!("{:.4} {:?} {:.6}", fit.statistic, fit.df, fit.p), "35.4943 Some(10) 0.000103");
}

#[test]
fn the_draft_lottery_of_1970_was_badly_stirred() {
    let Some(rows) = reference_rows("lottery/us-draft-1970.csv") else { return };
    let ranks: Vec<u16> = rows.iter().map(|row| row[2].parse::<u16>().unwrap() - 1).collect();
    let findings = run(&Model::urn(366, 1, 366).unwrap(), &[ranks]);
    let trend = measured(&findings, "trend");
    assert_eq!(format!("{:.6} {:.1e}", trend.statistic, trend.p), "-0.225686 1.3e-5");
    assert_eq!(judge(findings).verdict, Verdict::Fail);
}
