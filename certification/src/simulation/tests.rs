use indicatif::ProgressBar;

use super::*;
use crate::{
    exact::tests::{edited, subject},
    players::{ShoeUse, Tally},
    status::Judgement,
    subject::Subject,
};

fn plan(rounds: u64, shoe: ShoeUse, spot: &str) -> Plan {
    Plan { rounds, seed: "test".into(), shoe, spots: vec![spot.into()] }
}

fn run(plan: &Plan, subject: &Subject, part: Part) -> Tallies {
    plan.run(subject, part, &ProgressBar::hidden()).unwrap()
}

/// Plays the rules of `played`, and judges them by those of `claimed`.
fn judged(played: &Subject, claimed: &Subject, plan: &Plan) -> Simulated {
    let spot = plan.spots[0].as_str();
    let tallies = run(plan, played, Part::WHOLE);
    judge(claimed, plan, (spot, &claimed.exact(spot).unwrap()), &tallies[spot], 0.001).unwrap()
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads_or_shards() {
    let (subject, plan) = (subject("dragon-tiger"), plan(45_678, ShoeUse::Running, "dragon"));
    let whole = run(&plan, &subject, Part::WHOLE);
    assert_eq!(whole["dragon"].totals().bets, 45_678);
    for threads in [1, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| run(&plan, &subject, Part::WHOLE)), whole);
    }
    for of in [3, 7] {
        let mut merged = Tally::default();
        for number in (1..=of).rev() {
            merged.absorb(run(&plan, &subject, Part { number, of }).remove("dragon").unwrap());
        }
        assert_eq!(merged, whole["dragon"]);
    }
    assert_ne!(run(&Plan { seed: "other".into(), ..plan.clone() }, &subject, Part::WHOLE), whole);
    assert_ne!(run(&Plan { shoe: ShoeUse::Fresh, ..plan }, &subject, Part::WHOLE), whole);
}

#[test]
fn a_million_straight_ups_have_a_band_of_1_1442_points() {
    let subject = subject("roulette-european");
    let simulated = judged(&subject, &subject, &plan(1_000_000, ShoeUse::Running, "straight:17"));
    assert_eq!(format!("{:.4}", simulated.margin_95 * 100.0), "1.1442");
    assert!((simulated.sd - 5.8378).abs() < 0.06);
    assert_eq!(simulated.verdict, Judgement::Pass);
    assert_eq!(simulated.trace.last().map(|last| (last.bets, last.rtp)), Some((1_000_000, simulated.rtp)));
}

#[test]
fn a_wrong_pay_fails_on_the_mean_in_either_direction() {
    let plan = plan(50_000, ShoeUse::Running, "red");
    for pay in ["even_money = \"0.9\"", "even_money = \"1.1\""] {
        let played = edited("roulette-european", &[("even_money = 1", pay)]);
        let simulated = judged(&played, &subject("roulette-european"), &plan);
        assert!(matches!(&simulated.faults[..], [fault] if fault.contains("returned")), "{simulated:?}");
    }
}

#[test]
fn a_wrong_rare_prize_fails_on_its_line_though_the_mean_is_right() {
    // Seven times as many 500s, with the other weights moved to keep the mean multiplier near 104.
    let played = edited("roulette-quantum", &[("[54, 23, 8, 5, 4, 3, 2, 1]", "[62, 23, 0, 5, 0, 3, 0, 7]")]);
    let claimed = subject("roulette-quantum");
    let simulated = judged(&played, &claimed, &plan(300_000, ShoeUse::Running, "straight:17"));
    assert!(simulated.faults.iter().any(|fault| fault.contains("lucky:500")), "{simulated:?}");
    assert!(simulated.faults.iter().all(|fault| fault.contains("the line")));
}

#[test]
fn a_few_rounds_are_too_few_to_say() {
    let subject = subject("roulette-european");
    let simulated = judged(&subject, &subject, &plan(100, ShoeUse::Running, "straight:17"));
    assert_eq!(simulated.verdict, Judgement::Insufficient);
}
