use std::collections::BTreeMap;

use crate::games::testing::{assert_known_draws, deal, refusal_of_edit, returns, ruleset};

/// The pockets that win `spot`, worked out from its name alone.
fn winners(spot: &str) -> Vec<String> {
    let numbers: Vec<u32> = match spot {
        "red" => vec![1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36],
        "black" => vec![2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35],
        "odd" => (1..=35).step_by(2).collect(),
        "even" => (2..=36).step_by(2).collect(),
        "low" => (1..=18).collect(),
        "high" => (19..=36).collect(),
        "dozen:1" => (1..=12).collect(),
        "dozen:2" => (13..=24).collect(),
        "dozen:3" => (25..=36).collect(),
        "column:1" => (1..=34).step_by(3).collect(),
        "column:2" => (2..=35).step_by(3).collect(),
        "column:3" => (3..=36).step_by(3).collect(),
        _ => return spot.split_once(':').unwrap().1.split('-').map(String::from).collect(),
    };
    numbers.iter().map(u32::to_string).collect()
}

#[test]
fn every_spot_returns_36_units_over_its_own_pockets_and_nothing_elsewhere() {
    for (id, after_the_pocket) in
        [("roulette-european", ""), ("roulette-american", ""), ("roulette-spread", "9")]
    {
        let rules = ruleset(id);
        let pockets = (0..=36).map(|n| n.to_string()).chain((id == "roulette-american").then(|| "00".into()));
        for pocket in pockets {
            for spot in rules.spots().iter().filter(|spot| !spot.starts_with("spread")) {
                let winners = winners(spot);
                let expected = if winners.contains(&pocket) { 36 / winners.len() } else { 0 };
                let play = deal(&rules, &format!("{spot}=1"), &format!("{pocket} {after_the_pocket}"));
                assert_eq!(returns(&*play), [format!("{expected}.00")], "{id}: {spot} on {pocket}");
            }
        }
    }
}

#[test]
fn the_layouts_have_the_standard_number_of_each_inside_bet() {
    for (id, expected) in
        [("roulette-european", [37, 60, 14, 23, 11]), ("roulette-american", [38, 62, 15, 22, 11])]
    {
        let spots = ruleset(id).spots();
        let count = |shape| spots.iter().filter(|spot| spot.starts_with(shape)).count();
        assert_eq!(["straight", "split", "street", "corner", "line"].map(count), expected, "{id}");
    }
}

#[test]
fn a_spot_is_read_in_any_order_or_refused_with_its_cause() {
    let read =
        |id: &str, text: &str| ruleset(id).game().spot(text).map(|spot| spot.text).map_err(|why| why.0);
    assert_eq!(read("roulette-european", "corner:20-16-19-17").unwrap(), "corner:16-17-19-20");
    assert_eq!(read("roulette-american", "street:2-00-0").unwrap(), "street:0-00-2");
    for (id, text, cause) in [
        ("roulette-european", "split:3-4", "do not form a split"),
        ("roulette-european", "split:5-5", "do not form a split"),
        ("roulette-european", "corner:3-4-6-7", "do not form a corner"),
        ("roulette-european", "street:2-3-4", "do not form a street"),
        ("roulette-european", "straight:1-1", "has 1 number"),
        ("roulette-european", "straight:37", "no pocket \"37\""),
        ("roulette-american", "straight:37", "no pocket \"37\""),
        ("roulette-european", "straight:00", "no pocket \"00\""),
        ("roulette-european", "straight:+1", "no pocket"),
        ("roulette-european", "dozen:4", "spots are like"),
        ("roulette-european", "spread:0-1", "spread bets are []"),
        ("roulette-american", "split:0-3", "do not form a split"),
        ("roulette-american", "corner:0-1-2-3", "do not form a corner"),
    ] {
        assert!(read(id, text).unwrap_err().contains(cause), "{id}: {text}");
    }
}

#[test]
fn spread_bets_return_their_exact_share_of_the_1369_spins() {
    let rules = ruleset("roulette-spread");
    let expected = [
        ("0-1", 1203),
        ("2-11", 1200),
        ("12-18", 1232),
        ("19-33", 1215),
        ("34-54", 1206),
        ("55-67", 1248),
        ("68-72", 1215),
    ];
    let wagers = expected.map(|(range, _)| format!("spread:{range}=1")).join(" ");
    let mut totals = BTreeMap::new();
    for (outer, inner) in (0..37).flat_map(|outer| (0..37).map(move |inner| (outer, inner))) {
        for ((range, _), returned) in
            expected.iter().zip(returns(&*deal(&rules, &wagers, &format!("{outer} {inner}"))))
        {
            *totals.entry(*range).or_insert(0) +=
                returned.strip_suffix(".00").unwrap().parse::<u32>().unwrap();
        }
    }
    assert_eq!(totals, BTreeMap::from(expected));
}

#[test]
fn a_lucky_multiplier_replaces_the_straight_up_pay_and_touches_no_other_bet() {
    let rules = ruleset("roulette-quantum");
    let wagers = "straight:23=1 straight:7=1 split:23-24=1 red=1";
    assert_eq!(returns(&*deal(&rules, wagers, "23 2 7 500 23 50")), ["50.00", "0.00", "18.00", "2.00"]);
    assert_eq!(returns(&*deal(&rules, wagers, "23 1 7 500")), ["30.00", "0.00", "18.00", "2.00"]);
}

#[test]
fn the_draws_are_the_known_answers() {
    for id in ["roulette-european", "roulette-american", "roulette-spread", "roulette-quantum"] {
        assert_known_draws(id);
    }
}

#[test]
fn a_faulty_ruleset_is_refused_with_its_cause() {
    for (id, from, to, cause) in [
        ("roulette-european", "split = 17", "split = -17", "\"-17\" is not a pay"),
        ("roulette-european", "split = 17", "split = 17.5", "put 17.5 in quotes"),
        ("roulette-european", "split = 17", "split = 17\nbasket = 6", "unknown field `basket`"),
        ("roulette-european", "engine = 1", "engine = 1\ncolour = 2", "unknown field `colour`"),
        ("roulette-european", "split = 17", "", "missing field `split`"),
        ("roulette-european", "engine = 1", "engine = 2", "runs roulette engine 1"),
        ("roulette-european", "game = \"roulette\"", "game = \"craps\"", "must be one of"),
        ("roulette-spread", "to = 72", "to = 73", "within 0 to 72"),
        ("roulette-quantum", "4, 5]", "4, 38]", "at most 12"),
        ("roulette-quantum", "[1, 1, 1, 1, 1]", "[0, 0, 0, 0, 0]", "must add up"),
    ] {
        let refusal = refusal_of_edit(id, from, to);
        assert!(refusal.contains(cause), "{to}: {refusal}");
    }
}

#[test]
fn the_racetrack_pays_each_chip_and_zero_halves_an_even_chance() {
    let wagers = "voisins=9 orphelins=5 jeu-zero=4 neighbours:26:1=3 finale:7=3 red=0.25";
    for (pocket, expected) in [
        ("0", "24.00 0.00 18.00 36.00 0.00 0.12"),
        ("17", "0.00 36.00 0.00 0.00 36.00 0.00"),
        ("26", "18.00 0.00 36.00 36.00 0.00 0.00"),
    ] {
        assert_eq!(
            returns(&*deal(&ruleset("roulette-french"), wagers, pocket)).join(" "),
            expected,
            "{pocket}"
        );
    }
}
