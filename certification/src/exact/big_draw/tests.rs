use cutcard::money::Currency;
use indicatif::ProgressBar;

use crate::{
    exact::{
        Stake,
        tests::{
            assert_hit_rate_of_play, assert_reference_figures, assert_simulation_agrees, edited, subject,
        },
    },
    players::ShoeUse,
    simulation::{Part, Plan, judge},
    words::percent,
};

#[test]
fn the_big_draw_agrees_with_the_reference_figures_and_with_simulation() {
    let subject = subject("big-draw");
    assert_reference_figures(&subject, |_| true);
    assert_simulation_agrees(&subject, &["ticket", "mini-draw"], 20_000);
}

#[test]
fn a_ticket_returns_less_with_rounding_and_far_less_without_more_balls() {
    let (subject, currency) = (subject("big-draw"), Currency::gel());
    assert_eq!(percent(subject.exact("ticket").unwrap().asides[0].1.value), "61.0932%");
    for (stake, expected) in [("50", "95.2757%"), ("1", "95.0812%"), ("0.20", "94.2694%")] {
        let stake = Stake { amount: currency.parse(stake).unwrap(), currency };
        assert_eq!(percent(subject.analyser.rounded("ticket", stake).unwrap().unwrap()), expected);
    }
}

#[test]
fn the_deviations_of_a_ticket_and_a_boost_are_those_of_play() {
    let subject = subject("big-draw");
    for spot in ["ticket", "boost:16:3"] {
        let plan =
            Plan { rounds: 50_000, seed: "test".into(), shoe: ShoeUse::Fresh, spots: vec![spot.into()] };
        let (exact, tallies) =
            (subject.exact(spot).unwrap(), plan.run(&subject, Part::WHOLE, &ProgressBar::hidden()).unwrap());
        let simulated = judge(&subject, &plan, (spot, &exact), &tallies[spot], 0.001).unwrap();
        assert!(simulated.faults.is_empty(), "{simulated:?}");
        assert!((simulated.sd / exact.sd.unwrap() - 1.0).abs() < 0.1, "{spot}: {}", simulated.sd);
    }
}

#[test]
fn a_dear_batch_is_not_bought() {
    let dear = edited("big-draw", &[("1116, 992, 868", "1116, 9920, 868")]);
    let chart = &dear.analyser.charts()[0];
    assert_eq!(chart.rows[0][7..=9], ["buy", "x1", "buy"]);
    assert!(dear.exact("ticket").unwrap().rtp().value < 0.9527);
}

#[test]
fn the_hit_rates_of_a_ticket_and_a_boost_are_those_of_play() {
    let subject = subject("big-draw");
    assert_hit_rate_of_play(&subject, "ticket", 100_000);
    assert_hit_rate_of_play(&subject, "boost:16:3", 100_000);
}
