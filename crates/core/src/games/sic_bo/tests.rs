use crate::{
    games::{
        Game, Rules,
        testing::{assert_known_draws, deal, refusal_of_edit, returns, ruleset},
    },
    money::Amount,
};

fn rolls() -> impl Iterator<Item = [u8; 3]> {
    (0..216).map(|n| [n / 36 + 1, n / 6 % 6 + 1, n % 6 + 1])
}

/// What one unit on `spot` returns, worked out from its name and the sorted dice as text.
fn expected(spot: &str, mut dice: [u8; 3]) -> usize {
    dice.sort();
    let (text, total) = (dice.map(|die| die.to_string()).concat(), dice.iter().sum::<u8>());
    let (name, faces) = spot.split_once(':').unwrap_or((spot, ""));
    match name {
        "small" if dice[0] != dice[2] && (4..=10).contains(&total) => 2,
        "big" if dice[0] != dice[2] && (11..=17).contains(&total) => 2,
        "total" if faces == total.to_string() => match total {
            4 | 17 => 61,
            5 | 16 => 31,
            6 | 15 => 18,
            7 | 14 => 13,
            8 | 13 => 9,
            _ => 7,
        },
        "single" if text.contains(faces) => 1 + text.matches(faces).count(),
        "double" if text.contains(&faces.repeat(2)) => 11,
        "triple" if text == faces.repeat(3) => 181,
        "any-triple" if dice[0] == dice[2] => 31,
        "combination" if faces.split('-').all(|face| text.contains(face)) => 7,
        _ => 0,
    }
}

#[test]
fn every_spot_pays_by_the_table_on_every_roll() {
    let rules = ruleset("sic-bo");
    let spots = rules.spots();
    assert_eq!(spots.len(), 2 + 14 + 6 + 6 + 6 + 1 + 15);
    let wagers: String = spots.iter().map(|spot| format!("{spot}=1 ")).collect();
    for dice @ [a, b, c] in rolls() {
        for (spot, returned) in spots.iter().zip(returns(&*deal(&rules, &wagers, &format!("{a} {b} {c}")))) {
            assert_eq!(returned, format!("{}.00", expected(spot, dice)), "{spot} on {dice:?}");
        }
    }
}

#[test]
fn each_spot_has_its_exact_return_without_and_with_multipliers() {
    for (spots, plain, lit) in [
        ("small big combination:1-2", (35, 36), (35, 36)),
        ("single:1", (199, 216), (26, 27)),
        ("double:1", (22, 27), (71, 81)),
        ("triple:1", (181, 216), (49, 54)),
        ("any-triple total:5 total:16", (31, 36), (67, 72)),
        ("total:4 total:17", (61, 72), (11, 12)),
        ("total:6 total:15", (5, 6), (1165, 1296)),
        ("total:7 total:14", (65, 72), (35, 36)),
        ("total:8 total:13", (7, 8), (203, 216)),
        ("total:9 total:12", (175, 216), (125, 144)),
        ("total:10 total:11", (7, 8), (15, 16)),
    ] {
        for (id, (numerator, denominator)) in [("sic-bo", plain), ("sic-bo-multiplier", lit)] {
            let Rules::SicBo(game) = ruleset(id).rules().clone() else { panic!("{id} is Sic Bo") };
            for spot in spots.split(' ').map(|spot| game.spot(spot).unwrap()) {
                let (values, weights) =
                    game.multiplier(spot).map_or((&[1][..], &[1][..]), |m| (m.values(), m.weights()));
                let (mut staked, mut returned) = (0, 0);
                for (&multiplier, &weight) in values.iter().zip(weights) {
                    for dice in rolls() {
                        staked += u128::from(weight);
                        returned += (game.pay(spot, Amount(1), dice, multiplier).returned * weight).0;
                    }
                }
                assert_eq!(returned * denominator, staked * numerator, "{id}: {spot}");
            }
        }
    }
}

#[test]
fn each_multiplier_lands_on_its_own_spot_in_the_order_of_the_protocol() {
    let rules = ruleset("sic-bo-multiplier");
    let mut order: Vec<String> = (4..=17).map(|total| format!("total:{total}")).collect();
    for name in ["single", "double", "triple"] {
        order.extend((1..=6).map(|face| format!("{name}:{face}")));
    }
    order.push("any-triple".into());
    let spots = rules.spots();
    let wagers: String = spots.iter().map(|spot| format!("{spot}=1 ")).collect();
    for (place, lit) in order.iter().enumerate() {
        let dice @ [a, b, c] = rolls().find(|&dice| expected(lit, dice) > 0).unwrap();
        let draws = format!("{a} {b} {c} {} 5 {}", "1 ".repeat(place), "1 ".repeat(32 - place));
        let play = deal(&rules, &wagers, &draws);
        for (spot, returned) in spots.iter().zip(returns(&*play)) {
            let plain = expected(spot, dice);
            let wanted = if spot == lit { 1 + (plain - 1) * 5 } else { plain };
            assert_eq!(returned, format!("{wanted}.00"), "{spot} with {lit} lit");
        }
        let shown = serde_json::json!([{ "spot": lit, "multiplier": 5 }]);
        assert_eq!(play.view(None).to_json()["sic_bo"]["lit"], shown);
    }
}

#[test]
fn a_lit_win_multiplies_the_odds_and_returns_the_stake_once() {
    let draws = format!("1 2 4  1 1 1 5 {}", "1 ".repeat(29));
    assert_eq!(returns(&*deal(&ruleset("sic-bo-multiplier"), "total:7=1", &draws)), ["61.00"]);
}

#[test]
fn only_spots_of_the_layout_are_read() {
    let rules = ruleset("sic-bo");
    assert_eq!(rules.game().spot("combination:5-2").unwrap().text, "combination:2-5");
    for text in
        "total:3 total:18 total:04 single:0 single:+1 double:7 combination:3-3 small:1 triple".split(' ')
    {
        assert!(rules.game().spot(text).unwrap_err().0.contains("Sic Bo's spots are"), "{text}");
    }
}

#[test]
fn the_draws_are_the_known_answers() {
    assert_known_draws("sic-bo");
}

#[test]
fn a_faulty_ruleset_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("[1, 2, 3]", "[1, 2]", "expected 3 values, found 2"),
        ("[1, 2, 3]", "[1, 2, 3, 4]", "expected 3 values, found 4"),
        ("5, 10]", "5, 1001]", "at most 1000"),
    ] {
        let refusal = refusal_of_edit("sic-bo-multiplier", from, to);
        assert!(refusal.contains(cause), "{to}: {refusal}");
    }
}
