use serde_json::{Value, json};

use crate::{
    fair::Purpose,
    games::{
        AnyPlay, Bet, BetNo, Ruleset, Seat,
        testing::{bets, deal, deal_fairly, refusal_of_edit, returns, ruleset},
    },
    money::Currency,
};

const ID: &str = "wonderland";
/// The bets of the original game's worked examples: 7.50 in all.
const EXAMPLE: &str = "number:1=5 number:10=2 wonder-spins:2=0.50";

fn paid(wagers: &str, draws: &str, choice: &str) -> Vec<String> {
    let mut play = deal(&ruleset(ID), wagers, draws);
    if !choice.is_empty() {
        play.act(Seat(0), choice).unwrap();
    }
    returns(&*play)
}

fn seen(play: &dyn AnyPlay, viewer: Option<Seat>) -> Value {
    play.view(viewer).to_json()["wonderland"].clone()
}

fn steps(draws: &str) -> Value {
    seen(&*deal(&ruleset(ID), "", draws), None)["steps"].clone()
}

#[test]
fn a_number_pays_itself_to_one_and_every_other_spot_loses() {
    let all = "number:1=1 number:2=1 number:5=1 number:10=1 magic-dice=1 wonder-spins:2=1 wonder-spins:5=1";
    for (at, (number, returned)) in [(1, "2.00"), (2, "3.00"), (5, "6.00"), (10, "11.00")].iter().enumerate()
    {
        let mut expected = ["0.00"; 7];
        expected[at] = returned;
        assert_eq!(paid(all, &format!("number:{number}"), ""), expected);
    }
}

#[test]
fn the_worked_examples_of_mystery_pay_15_62_112_50_and_180() {
    for (draws, choice, expected) in [
        ("mystery card-soldiers 1 5 2 4 3", "suit:d", ["10.00", "4.00", "1.00"]),
        ("mystery caterpillar 1 2", "", ["10.00", "4.00", "1.00"]),
        ("mystery respin 3 number:10", "", ["0.00", "62.00", "0.00"]),
        ("mystery respin 3 mystery card-soldiers 3 10 2 7 5", "suit:s", ["75.00", "30.00", "7.50"]),
        ("mystery respin 3 mystery caterpillar 2 8", "", ["120.00", "48.00", "12.00"]),
        ("mystery respin 3 mystery respin 8 number:1", "", ["125.00", "0.00", "0.00"]),
    ] {
        assert_eq!(paid(EXAMPLE, draws, choice), expected, "{draws}");
    }
}

#[test]
fn wonder_spins_pay_the_stake_times_the_total_and_no_stake_back() {
    for (spins, returned) in [
        // A boost to the Dormouse adds nothing to the Cheshire Cat, and lasts.
        ("10 dormouse cheshire-cat  2 queen no-win", "14.00"),
        ("10 dormouse cheshire-cat  2 queen dormouse", "32.00"),
        // 35 and 35 make 70, and an extra spin makes room for Eat Me or Drink Me.
        ("10 queen queen  extra-spin queen  2 hatter eat-me", "91.00"),
        ("10 queen queen  extra-spin queen  2 hatter drink-me", "49.00"),
        ("2 queen eat-me  2 queen drink-me", "0.00"),
    ] {
        assert_eq!(
            paid("wonder-spins:2=1 wonder-spins:5=1", &format!("wonder-spins:2 {spins}"), ""),
            [returned, "0.00"]
        );
    }
    let five = format!("wonder-spins:5 {}", "2 hatter hatter ".repeat(5));
    assert_eq!(paid("wonder-spins:2=1 wonder-spins:5=1", &five, ""), ["0.00", "55.00"]); // 7 + 9 + 11 + 13 + 15
}

#[test]
fn the_total_is_rounded_down_at_each_step_and_the_win_once() {
    // 3, 3.90, 5.07, 6.59, 8.56: unrounded it would be 8.5683.
    let draws = "wonder-spins:2 extra-spin march-hare extra-spin eat-me extra-spin eat-me 2 queen eat-me 2 queen eat-me";
    assert_eq!(paid("wonder-spins:2=100 wonder-spins:2=0.21", draws, ""), ["856.00", "1.79"]);
}

#[test]
fn a_respin_multiplies_the_characters_and_the_boosts() {
    let draws =
        "mystery respin 3 wonder-spins:2  2 hatter cheshire-cat  extra-spin eat-me  5 dormouse dormouse";
    let characters = [
        ("white-rabbit", "6"),
        ("march-hare", "9"),
        ("hatter", "15"),
        ("queen", "75"),
        ("dormouse", "24"),
        ("cheshire-cat", "42"),
    ]
    .map(|(name, value)| json!({"name": name, "value": value}));
    assert_eq!(
        steps(draws),
        json!([
            {"wheel": "mystery"},
            {"mystery": "respin"},
            {"respin": {"by": 3, "multiplier": 3}},
            {"wheel": "wonder-spins:2"},
            {"bonus_wheel": {"spins": 2, "characters": characters}},
            {"boost": {"by": "6", "character": "hatter", "value": "21"}},
            {"outer": {"sector": "cheshire-cat", "total": "42.00", "spins_left": 1}},
            {"extra_spin": 2},
            {"outer": {"sector": "eat-me", "total": "54.60", "spins_left": 1}},
            {"boost": {"by": "15", "character": "dormouse", "value": "39"}},
            {"outer": {"sector": "dormouse", "total": "93.60", "spins_left": 0}},
        ])
    );
    assert_eq!(paid(EXAMPLE, draws, ""), ["0.00", "0.00", "46.80"]);
}

#[test]
fn each_die_climbs_its_own_way_and_the_stake_comes_back() {
    for (rolls, red, white) in [
        ("1 3", 5, 8),
        ("5 2  1 6", 10, 25),
        ("4 6  2 1  6 4", 17, 40),
        ("2 4  3 5  2 5  3 3", 100, 102),
        ("6 4  5 1  5 2  6 1", 75, 42),
    ] {
        for (choice, award) in [("die:red", red), ("die:white", white)] {
            let plain = paid("number:1=1 magic-dice=1", &format!("magic-dice {rolls}"), choice);
            assert_eq!(plain, ["0.00".into(), format!("{}.00", 1 + award)], "{rolls}");
            let respun = paid("magic-dice=1", &format!("mystery respin 4 magic-dice {rolls}"), choice);
            assert_eq!(respun, [format!("{}.00", 1 + 4 * award)], "{rolls}");
        }
    }
    assert_eq!(
        steps("magic-dice 5 4 1 6").as_array().unwrap()[2..],
        [
            json!({"roll": {"red": {"face": 5, "cell": "10", "award": 10}, "white": {"face": 4, "cell": "up+2", "award": 0}}}),
            json!({"roll": {"red": {"face": 1, "cell": "", "award": 10}, "white": {"face": 6, "cell": "25", "award": 27}}}),
        ]
    );
}

#[test]
fn only_those_on_magic_dice_choose_a_die_and_everyone_chooses_a_suit() {
    let wagers = "2@number:1=1 1@number:2=1 0@magic-dice=1 2@magic-dice=1";
    let mut dice = deal(&ruleset(ID), wagers, "magic-dice 1 3");
    assert_eq!(dice.turn().waiting().collect::<Vec<_>>(), [Seat(0), Seat(2)]);
    assert_eq!(dice.act(Seat(0), "suit:c").unwrap_err().0, "the choices are die:red, die:white");
    assert_eq!(dice.act(Seat(1), "die:red").unwrap_err().0, "it is not this seat's turn");
    dice.act(Seat(2), "die:white").unwrap();
    dice.act(Seat(0), "die:red").unwrap();
    assert_eq!(returns(&*dice), ["0.00", "0.00", "6.00", "9.00"]);

    let mut soldiers = deal(&ruleset(ID), wagers, "mystery card-soldiers 3 10 2 7 5 suit:h");
    soldiers.act(Seat(0), "suit:c").unwrap();
    assert_eq!(soldiers.time_out(Seat(2)).unwrap(), "suit:h");
    soldiers.act(Seat(1), "suit:d").unwrap();
    assert_eq!(returns(&*soldiers), ["7.00", "2.00", "10.00", "7.00"]);
    assert_eq!(soldiers.dealer().drawn(Purpose::DrawFor(BetNo(0))), ["suit:h"]);
    assert_eq!(seen(&*soldiers, Some(Seat(2)))["choice"], "suit:h");
    assert_eq!(seen(&*soldiers, None)["choice"], "");
}

#[test]
fn two_rounds_that_differ_only_in_what_is_hidden_look_the_same_until_all_have_chosen() {
    for (choice, shown, hidden) in [
        ("suit:h", "mystery respin 2 mystery card-soldiers", ["1 2 3 4 5", "1 5 4 3 2", "3 10 2 7 5"]),
        ("die:red", "magic-dice", ["1 3", "3 1", "2 4 3 5 2 5 3 3"]),
    ] {
        let [first, others @ ..] = hidden.map(|hidden| {
            let mut play =
                deal(&ruleset(ID), "magic-dice=1 1@magic-dice=2 1@number:1=1", &format!("{shown} {hidden}"));
            let before = seen(&*play, None)["steps"].as_array().unwrap().clone();
            let mut told = Vec::new();
            for seat in [Seat(0), Seat(1)] {
                for viewer in [Seat(0), Seat(1)] {
                    let offered =
                        (play.legal(viewer), play.check(viewer, "suit:c"), play.check(viewer, "die:red"));
                    told.push(format!("{:?} {offered:?}", play.view(Some(viewer))));
                }
                told.push(format!("{:?} {:?} {:?}", play.view(None), play.settled(), play.turn()));
                play.act(seat, choice).unwrap();
            }
            assert!(seen(&*play, None)["steps"].as_array().unwrap().starts_with(&before));
            (told, play.view(None))
        });
        for other in others {
            assert_eq!(other.0, first.0);
            assert_ne!(other.1, first.1);
        }
    }
}

/// The answers were worked out by a separate program, from the protocol and the manual's order of draws.
#[test]
fn a_seed_gives_its_known_draws_and_its_known_choice_on_a_timeout() {
    for (seed, spot, draws, returned) in [
        (1, "number:5", "number:5", "6.00"),
        (4, "number:1", "mystery card-soldiers 1 3 2 4 5", "5.00"),
        (99, "number:1", "mystery caterpillar 1 4", "4.00"),
        (139, "magic-dice", "magic-dice 6 4 1 1 1 4", "26.00"),
        (1898, "number:1", "mystery respin 4 mystery card-soldiers 1 5 2 4 3", "16.00"),
        (
            815,
            "wonder-spins:2",
            "mystery respin 3 mystery respin 5 wonder-spins:2 \
             extra-spin queen 10 white-rabbit cheshire-cat 2 hatter dormouse",
            "705.00",
        ),
    ] {
        let mut play = deal_fairly(&ruleset(ID), &format!("{spot}=1"), &["1"], seed);
        if !play.turn().is_over() {
            play.time_out(Seat(0)).unwrap();
        }
        assert_eq!(play.dealer().drawn(Purpose::Draw).join(" "), draws);
        assert_eq!(returns(&*play), [returned], "{draws}");
    }
}

#[test]
fn a_players_result_does_not_depend_on_who_else_plays() {
    let rules: Ruleset = ruleset(ID).text().replace("[21, 14, 7, 4]", "[1, 0, 0, 0]").parse().unwrap();
    let mut timeouts = 0;
    for round in 0..=255 {
        let mut play = |wagers: &str, ids: &[&str]| {
            let mut play = deal_fairly(&rules, wagers, ids, round);
            for seat in play.turn().waiting().collect::<Vec<_>>() {
                play.time_out(seat).unwrap();
                timeouts += 1;
            }
            (play.dealer().drawn(Purpose::Draw).to_vec(), returns(&*play).pop())
        };
        let (alone, crowded) =
            (play("magic-dice=1", &["b"]), play("magic-dice=1 1@magic-dice=1", &["a", "b"]));
        assert_eq!(alone, crowded);
        assert_eq!(play("", &[]).0, alone.0);
    }
    assert!(timeouts > 150, "{timeouts}: about 230 are expected");
}

#[test]
fn the_cap_is_used_up_in_the_order_of_each_players_bets() {
    let wagers = "number:1=100 1@number:1=1 number:2=500 number:5=1";
    let play = deal(
        &ruleset(ID),
        wagers,
        "mystery respin 8 mystery respin 8 mystery respin 2 mystery caterpillar 3 10",
    );
    assert_eq!(returns(&*play), ["128000.00", "1280.00", "372000.00", "0.00"]);
    assert_eq!([0, 1].map(|seat| seen(&*play, Some(Seat(seat)))["capped"].clone()), [true, false]);
}

#[test]
fn a_win_that_has_reached_the_cap_stays_there_after_drink_me() {
    // The total is 35 x 40 = 1400, and then 980. Two bets of 200 are over the cap only together.
    let draws = "mystery respin 8 mystery respin 5 wonder-spins:2 10 queen queen 2 hatter drink-me";
    let wagers = "wonder-spins:2=200 wonder-spins:2=200 1@wonder-spins:2=357 2@wonder-spins:2=358";
    assert_eq!(paid(wagers, draws, ""), ["280000.00", "220000.00", "349860.00", "500000.00"]);
}

#[test]
fn endless_respins_and_extra_spins_end_at_the_cap_without_overflow() {
    let respins = "mystery respin 8 ".repeat(200);
    let play = deal(&ruleset(ID), "number:1=0.20", &format!("{respins} number:1"));
    assert_eq!(
        (returns(&*play), &seen(&*play, None)["multiplier"]),
        (vec!["500000.00".into()], &json!(10_000_000))
    );
    let (grow, shrink) = ("extra-spin eat-me ".repeat(400), "extra-spin drink-me ".repeat(400));
    let draws = format!("{respins} wonder-spins:2 10 queen queen {grow} {shrink} 2 queen no-win");
    assert_eq!(paid("wonder-spins:2=0.01 1@wonder-spins:2=499999", &draws, ""), ["500000.00"; 2]);
}

#[test]
fn ten_thousand_players_choose_side_by_side() {
    let wagers: String = (0..10_000).map(|seat| format!("{seat}@number:1=1 {seat}@magic-dice=2 ")).collect();
    let mut play = deal(&ruleset(ID), &wagers, "mystery card-soldiers 1 2 3 4 5");
    for seat in (0..10_000).rev() {
        play.act(Seat(seat), ["suit:c", "suit:s"][seat as usize % 2]).unwrap();
    }
    assert_eq!(returns(&*play), ["2.00", "4.00", "5.00", "10.00"].repeat(5_000));
}

#[test]
fn a_bet_needs_a_cap_in_its_currency_that_leaves_something_to_win() {
    let game = ruleset(ID).game().clone();
    let yen = Currency::new("JPY", None).unwrap();
    assert!(game.takes(Currency::gel()) && !game.takes(yen));
    let in_yen = Bet { currency: yen, ..bets("number:1=1").remove(0) };
    assert_eq!(game.admit(&[&in_yen]).unwrap_err().0, "this ruleset has no `win_cap` in JPY");
    let large = bets("number:1=499999 number:2=1");
    assert_eq!(game.admit(&[&large[0]]), Ok(()));
    assert!(
        game.admit(&[&large[0], &large[1]]).unwrap_err().0.contains("less than the win cap of 500000.00")
    );
}

#[test]
fn a_ruleset_that_could_overflow_or_never_end_is_refused() {
    for (from, to, why) in [
        ("extra_spin = 2", "extra_spin = 11", "at most half of the inner wheel"),
        ("mystery = 2\n", "mystery = 4294967295\n", "the sectors must add up"),
        ("values = [2, 5], ", "values = [2, 500], ", "at most 20 spins"),
        ("[2, 3, 4, 5], [", "[2, 3, 4], [", "lists of four values"),
        ("respin_ceiling = 10000000", "respin_ceiling = 0", "`mystery.respin_ceiling` must be"),
        (
            "card_soldiers = 1, caterpillar = 1, respin = 1",
            "card_soldiers = 0, caterpillar = 0, respin = 0",
            "`mystery.weights` must add up",
        ),
        ("\"queen\"", "\"hatter\"", "no other sector's"),
        ("\"queen\"", "\"red queen\"", "1 to 32 of a-z"),
        ("\"up+2\"", "\"up*2\"", "\"up*2\" is not a cell"),
        ("60, 60, 75", "60, 75", "rows of six cells"),
        ("\"1.3\"", "1.3", "put 1.3 in quotes"),
    ] {
        let refusal = refusal_of_edit(ID, from, to);
        assert!(refusal.contains(why), "{refusal}");
    }
    let endless =
        ruleset(ID).text().replace("mystery = 2\n", "mystery = 200\n").replace("respin = 1 ", "respin = 9 ");
    assert!(endless.parse::<Ruleset>().unwrap_err().to_string().contains("at most half of all spins"));
}
