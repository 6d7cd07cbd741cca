use cutcard::games::{
    Rules,
    wonderland::{Outer, WonderSpins},
};

use super::{chances, spins::moments};
use crate::exact::{
    figures::float,
    ratio,
    tests::{
        assert_hit_rate_of_play, assert_reference_figures, assert_simulation_agrees, edited, fraction,
        subject,
    },
};

const ID: &str = "wonderland";

#[test]
fn wonderland_agrees_with_the_reference_figures_and_with_simulation() {
    let wheel = subject(ID);
    assert_eq!(fraction(&wheel, "number:1"), ratio(56_929, 61_280));
    assert_reference_figures(&wheel, |_| true);
    assert_simulation_agrees(&wheel, &[], 300_000);
}

#[test]
fn without_mystery_a_number_is_a_plain_bet() {
    let ten = edited(ID, &[("mystery = 2\n", "mystery = 0\n")]).exact("number:10").unwrap();
    assert_eq!(ten.rtp().exact, Some(ratio(4 * 11, 52)));
    assert!((ten.sd.unwrap() - 11.0 * 12_f64.sqrt() / 13.0).abs() < 1e-12);
    assert!((ten.hit_rate.unwrap() - 1.0 / 13.0).abs() < 1e-12);
    assert_eq!(ten.top_prize.unwrap().returns, 11.0);
}

#[test]
fn a_low_ceiling_on_respins_lowers_the_return() {
    // Respins then count for nothing. Of 162 ways, 2 spin again, 63 pay 2, and 4 pay 57/12 on average.
    let one = edited(ID, &[("respin_ceiling = 10000000", "respin_ceiling = 1")]).exact("number:1").unwrap();
    assert!((one.rtp().value - (63.0 * 2.0 + 19.0) / 160.0).abs() < 1e-12);
}

#[test]
fn a_bonus_that_only_the_cap_bounds_is_refused() {
    let refusal = edited(ID, &[("\"1.3\"", "\"100\"")]).exact("wonder-spins:2").unwrap_err();
    assert!(refusal.to_string().contains("only the win cap bounds it"));
}

/// The mean total and its mean square over every way that `left` spins can go, with at most `extra` more.
fn played_out(wheels: &WonderSpins, values: [f64; 2], total: f64, (left, extra): (u32, u32)) -> [f64; 2] {
    if left == 0 {
        return [total, total * total];
    }
    let share = |weight: u32, all: u32| f64::from(weight) / f64::from(all);
    let (inner, outer) =
        (wheels.inner().map(|sector| sector.1).sum(), wheels.outer().map(|sector| sector.1).sum());
    let mut sums = [0.0; 2];
    for (boost, weight) in wheels.inner().filter(|&(boost, _)| boost.is_some() || extra > 0) {
        let (targets, next) = if boost.is_some() { (2, (left - 1, extra)) } else { (1, (left, extra - 1)) };
        for target in 0..targets {
            let mut values = values;
            values[target] += f64::from(boost.unwrap_or(0));
            for (at, (sector, sectors)) in wheels.outer().enumerate().filter(|(_, sector)| sector.1 > 0) {
                let total = match sector {
                    Outer::Character(_) => total + values[at],
                    Outer::Times(by) => total * by.fraction().0 as f64 / by.fraction().1 as f64,
                };
                let chance = share(weight, inner) * share(sectors, outer) / targets as f64;
                let later = played_out(wheels, values, total, next);
                sums = [sums[0] + chance * later[0], sums[1] + chance * later[1]];
            }
        }
    }
    sums
}

#[test]
fn the_moments_of_wonder_spins_are_those_of_playing_it_out() {
    let text = subject(ID).ruleset.text().to_owned();
    let middle_four = &text
        [text.find("    { name = \"march-hare\"").unwrap()..text.find("    { name = \"cheshire").unwrap()];
    let boosts = ("values = [2, 5, 8, 10], weights = [3, 3, 1, 3]", "values = [2, 9], weights = [150, 48]");
    let small = edited(ID, &[(middle_four, ""), boosts, ("no_win = 3", "no_win = 0")]);
    let Rules::Wonderland(game) = small.ruleset.rules() else { panic!("another game") };
    let wheels = game.wonder_spins();
    assert_eq!(chances(wheels.inner()).last(), Some((None, ratio(1, 100))));

    // A fifth extra spin comes once in a thousand million bonuses.
    let (played, (mean, square)) =
        (played_out(wheels, [2.0, 14.0], 0.0, (2, 4)), moments(wheels, 2).unwrap());
    assert!((played[0] / float(&mean) - 1.0).abs() < 1e-7, "{played:?}");
    assert!((played[1] / float(&square) - 1.0).abs() < 1e-7, "{played:?}");
}

#[test]
fn the_hit_rate_of_wonder_spins_is_that_of_play() {
    // Half of these bonuses gain nothing, most of them because Drink Me shrank a total.
    let edits = [
        ("weights = [3, 1]", "weights = [300, 300]"),
        ("sectors = 3, times = \"0.7\"", "sectors = 60, times = \"0.1\""),
        ("extra_spin = 2", "extra_spin = 1"),
    ];
    assert_hit_rate_of_play(&edited(ID, &edits), "wonder-spins:2", 200_000);
    assert_hit_rate_of_play(&subject(ID), "wonder-spins:5", 200_000);
}

#[test]
fn a_capped_top_prize_is_money_and_has_the_chance_that_play_gives() {
    let low = edited(ID, &[("GEL = \"500000\"", "GEL = \"30\"")]);
    let exact = low.in_full("wonder-spins:5").unwrap();
    let cap = exact.win_cap.unwrap();
    assert_eq!(cap.currency.format(cap.amount), "30.00000000");
    let player = low.analyser.players(&["wonder-spins:5".into()], low.stake).unwrap().remove(0);
    let endings = player.endings(&mut cutcard::fair::Key::from([1; 32]).stream(), 200_000);
    let hits = endings.iter().filter(|ending| ending.payout.returned == cap.amount).count() as f64;
    let expected = 200_000.0 * exact.top_prize.unwrap().chance.unwrap();
    assert!((hits - expected).abs() < 4.0 * expected.sqrt(), "{hits} against {expected}");
}
