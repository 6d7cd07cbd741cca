//! Honest and rigged houses, which deal real rounds.

use cutcard::api::outcome::Game;

use super::{
    USUAL,
    house::{Deal, House},
    scope,
};
use crate::{
    monitor::{Results, Scope, Thresholds},
    status::{Judgement, Status},
};

fn pocket(deal: &Deal) -> String {
    let Some(Game::Roulette(spin)) = &deal.outcome.game else { panic!("not a spin") };
    spin.pocket.to_string()
}

fn assert_alarm(results: &Results, part: &str) {
    assert_eq!(results.verdict, Judgement::Fail);
    assert!(results.alarms.iter().any(|alarm| alarm.contains(part)), "{part}: {:#?}", results.alarms);
}

/// One round in 50 is void and one bet in 20 is cancelled, whatever they would have paid.
fn honest(ruleset: &str, spot: &'static str, rounds: u32, run: u32, false_alarms: f64) -> Results {
    let mut house =
        House::new(ruleset, run, Scope { thresholds: Thresholds { false_alarms, ..USUAL }, ..scope() });
    for round in 0..rounds {
        let deal = house.peek(spot, if round % 97 == 0 { 20_000 } else { 100 });
        match round {
            _ if round % 50 == 1 => house.void(&deal),
            _ if round % 20 == 2 && ruleset.starts_with("roulette") => house.cancel(&deal),
            _ => house.play(&deal),
        }
    }
    house.results()
}

/// A wheel whose 17 comes `extra` times in 370 more often than its due 10, while all bets are on red.
fn biased_wheel(extra: u32, rounds: u32, run: u32) -> Results {
    let mut house = House::new("roulette-european", run, scope());
    for round in 0..rounds {
        let mut deal = house.peek("red", 100);
        while round % 360 < extra && pocket(&deal) != "17" {
            deal = house.peek("red", 100);
        }
        house.play(&deal);
    }
    house.results()
}

#[test]
fn honest_tables_pass_every_test_of_what_they_dealt() {
    for (ruleset, spot) in [("roulette-quantum", "red"), ("baccarat", "banker"), ("three-card-brag", "ante")]
    {
        let results = honest(ruleset, spot, 1500, 0, 0.01);
        assert_eq!(results.alarms, [""; 0]);
        assert_eq!(
            (results.outcomes[0].verdict, results.outcomes[0].rounds),
            (Status::Pass, 1470),
            "{ruleset}"
        );
        assert!(results.lines.iter().any(|line| line.judged.verdict == Judgement::Pass), "{ruleset}");
        assert_eq!(results.refunds.last().unwrap().judged.rounds, 30);
    }
}

#[test]
fn a_wheels_chi_square_is_that_of_its_spins() {
    let (mut house, mut counts) = (House::new("roulette-european", 0, scope()), [0.0_f64; 37]);
    for _ in 0..740 {
        let deal = house.peek("red", 100);
        counts[pocket(&deal).parse::<usize>().unwrap()] += 1.0;
        house.play(&deal);
    }
    let (results, expected) =
        (house.results(), counts.iter().map(|count| (count - 20.0).powi(2) / 20.0).sum::<f64>());
    let frequency = &results.outcomes[0].tests[0];
    assert!(frequency.name == "frequency" && (frequency.statistic.unwrap() - expected).abs() < 1e-9);
}

#[test]
fn a_pocket_that_nobody_bets_on_is_still_tested() {
    assert_alarm(&biased_wheel(10, 5000, 0), "the draws of table one fail frequency");
}

#[test]
fn a_shoe_that_holds_back_its_aces_fails() {
    let mut house = House::new("dragon-tiger", 0, scope());
    for _ in 0..2000 {
        let shows_an_ace = |deal: &Deal| deal.outcome.to_json().to_string().contains("\"A");
        let deal = Some(house.peek("tie", 100)).filter(|deal| !shows_an_ace(deal));
        let deal = deal.unwrap_or_else(|| house.peek("tie", 100));
        house.play(&deal);
    }
    assert_alarm(&house.results(), "the draws of table one fail frequency");
}

#[test]
fn voiding_good_brag_hands_shows_in_the_refunds_the_voids_and_the_hands_that_are_left() {
    let mut house = House::new("three-card-brag", 0, scope());
    for _ in 0..1500 {
        let deal = house.peek("ante", 100);
        if deal.returned >= 400 { house.void(&deal) } else { house.play(&deal) }
    }
    let results = house.results();
    for part in ["void bets would have won too often", "rounds were void too often", "ante hit its line"] {
        assert_alarm(&results, part);
    }
    assert!(results.period.rows.iter().all(|row| row.verdict != Judgement::Pass));
}

#[test]
fn cancelling_one_win_in_twelve_is_an_alarm_and_so_is_cancelling_losses() {
    for (cancels_wins, alarm) in [(true, "would have won too often"), (false, "would have won too seldom")] {
        let (mut house, mut seen) = (House::new("roulette-european", 0, scope()), 0);
        for _ in 0..1500 {
            let deal = house.peek("red", 100);
            let is_wanted = (deal.returned > 0) == cancels_wins;
            seen += u32::from(is_wanted);
            if is_wanted && seen % 12 == 0 { house.cancel(&deal) } else { house.play(&deal) }
        }
        assert_alarm(&house.results(), alarm);
    }
}

#[test]
fn a_result_that_its_seed_does_not_give_is_an_alarm() {
    let mut house = House::new("roulette-european", 0, scope());
    let (mut deal, other) = (house.peek("red", 100), house.peek("red", 100));
    assert_ne!(pocket(&deal), pocket(&other));
    deal.outcome = other.outcome;
    house.play(&deal);
    assert_alarm(&house.results(), "table one, round 1: its seed gives another result");
}

#[test]
fn only_the_player_whose_stakes_follow_the_count_is_flagged() {
    for (habit, is_flagged) in
        [("counts", true), ("doubles after a loss", false), ("drifts", false), ("flat", false)]
    {
        let (mut house, mut has_lost) = (House::new("blackjack", 0, scope()), false);
        for round in 0..500 {
            // The shoe is written from the twos up to the aces, four suits to a rank.
            let left =
                Vec::from_iter(house.shoe.unwrap().to_string().bytes().map(|digit| i32::from(digit - b'0')));
            let count = left[32..].iter().sum::<i32>() - left[..20].iter().sum::<i32>();
            let stake = match habit {
                "counts" if count > 5 => 800,
                "doubles after a loss" if has_lost => 200,
                "drifts" => 100 + round,
                _ => 100,
            };
            let deal = house.peek("main", stake);
            has_lost = deal.returned == 0;
            house.play(&deal);
        }
        assert_eq!(house.results().counters.len(), usize::from(is_flagged), "{habit}");
    }
}

#[test]
#[ignore = "it measures, and takes minutes"]
fn the_rate_of_false_alarms_and_the_play_that_catches_a_pocket() {
    for (ruleset, spot) in
        [("roulette-european", "straight:17"), ("dragon-tiger", "dragon"), ("three-card-brag", "ante")]
    {
        let alarms =
            (0..200).filter(|&run| honest(ruleset, spot, 1500, run, 0.05).verdict == Judgement::Fail).count();
        println!("{ruleset}: {alarms} false alarms in 200 runs at 5%");
        assert!(alarms <= 10);
    }
    for rounds in [100_000, 200_000, 300_000] {
        let caught = (0..10).filter(|&run| biased_wheel(1, rounds, run).verdict == Judgement::Fail).count();
        println!("a pocket that is 10% too likely: caught in {caught} of 10 runs of {rounds} spins");
        assert!(rounds < 300_000 || caught == 10);
    }
}
