use super::testing::ruleset_with;
use crate::{
    games::{
        AnyPlay, BetNo, Dealer, Seat,
        testing::{bets, deal, refusal_of_edit, returns, ruleset},
    },
    money::Currency,
};

/// Starts a match of `id` from arbitrary draws.
fn sit(id: &str, wagers: &str) -> Box<dyn AnyPlay> {
    let (game, bets) = (ruleset(id).game().clone(), bets(wagers));
    game.start(&bets.iter().collect::<Vec<_>>(), None, Dealer::scripted("")).unwrap()
}

fn paid(play: &dyn AnyPlay) -> Vec<String> {
    assert!(play.turn().is_over());
    let payouts = (0..play.settled().len()).map(|bet| play.payout(BetNo(bet)).unwrap());
    payouts.map(|payout| format!("{} {}", payout.line, Currency::gel().format(payout.returned))).collect()
}

#[test]
fn the_winner_gets_the_pot_less_a_rake_that_is_rounded_down() {
    for (id, stake, rake, payout) in [
        ("bura-3", "0.20", "0.02", "0.38"),
        ("bura-5", "0.25", "0.02", "0.48"),
        ("bura-3", "1000", "100.00", "1900.00"),
        ("dominoes", "30.01", "3.00", "57.02"),
        ("backgammon-international", "30.00", "3.00", "57.00"),
        ("backgammon-international", "30.01", "2.40", "57.62"),
        ("backgammon-georgian", "30.01", "2.40", "57.62"),
        ("backgammon-long", "30.01", "2.40", "57.62"),
        ("backgammon-long", "999999999999.99", "79999999999.99", "1919999999999.99"),
    ] {
        let spots = ruleset(id).spots();
        let mut play = sit(id, &format!("0@{}={stake} 1@{}={stake}", spots[0], spots.last().unwrap()));
        play.act(Seat(0), "resign").unwrap();
        assert_eq!(paid(&*play), ["resigned 0.00".into(), format!("win {payout}")], "{id}");
        assert_eq!(play.view(None).to_json()[ruleset(id).game_name()]["standing"]["rake"], rake);
    }
}

#[test]
fn either_seat_loses_the_whole_match_by_resigning_or_on_time_whoever_is_to_act() {
    for (loser, on_time, expected) in [
        (0, false, ["resigned 0.00", "win 1.90"]),
        (1, false, ["win 1.90", "resigned 0.00"]),
        (0, true, ["forfeit 0.00", "win 1.90"]),
        (1, true, ["win 1.90", "forfeit 0.00"]),
    ] {
        let mut play = deal(&ruleset("backgammon-long"), "0@match=1 1@match=1", "6 1");
        assert_eq!(play.turn().waiting().collect::<Vec<_>>(), [Seat(0)]);
        if on_time {
            assert_eq!(play.time_out(Seat(loser)).unwrap(), "forfeit");
        } else {
            play.act(Seat(loser), "resign").unwrap();
        }
        assert_eq!(paid(&*play), expected);
        assert!(play.act(Seat(1 - loser), "resign").is_err() && play.time_out(Seat(1 - loser)).is_err());
    }
}

#[test]
fn off_turn_a_seat_may_only_resign_and_a_stranger_may_do_nothing() {
    let mut play = deal(&ruleset("backgammon-long"), "0@match=1 1@match=1", "6 1");
    let names = |play: &dyn AnyPlay, seat| play.legal(Seat(seat)).into_iter().map(|(name, _)| name).collect();
    let offered: [Vec<String>; 3] = [0, 1, 2].map(|seat| names(&*play, seat));
    assert_eq!(offered, [vec!["roll", "resign"], vec!["resign"], vec![]]);
    assert!(play.act(Seat(1), "roll").is_err() && play.act(Seat(0), "forfeit").is_err());
    assert!(play.act(Seat(2), "resign").is_err() && play.time_out(Seat(2)).is_err());
    assert_eq!(play.turn().number(), 1);
}

#[test]
fn without_two_equal_stakes_there_is_no_match_and_no_rake() {
    for (wagers, expected) in [
        ("", &[][..]),
        ("1@match=5", &["5.00"]),
        ("0@match=5 1@match=6", &["5.00", "6.00"]),
        ("0@match=5 0@match=5", &["5.00", "5.00"]),
    ] {
        assert_eq!(returns(&*deal(&ruleset("backgammon-long"), wagers, "6 1")), expected);
    }
}

#[test]
fn a_colour_is_named_by_just_the_seats_that_have_one_to_name() {
    for (id, wagers, admitted) in [
        ("bura-3", "0@match=1", true),
        ("bura-3", "0@match:red=1", false),
        ("bura-3", "1@match=1", false),
        ("bura-3", "1@match:black=1", true),
        ("bura-5", "0@match=1", false),
        ("bura-5", "0@match:red=1", true),
        ("bura-5", "1@match:red=1", true),
        ("dominoes", "1@match=1", true),
        ("dominoes", "1@match:red=1", false),
        ("dominoes", "2@match=1", false),
        ("dominoes", "0@match=1 0@match=1", false),
    ] {
        let bets = bets(wagers);
        assert_eq!(
            ruleset(id).game().admit(&bets.iter().collect::<Vec<_>>()).is_ok(),
            admitted,
            "{id} {wagers}"
        );
    }
    let disguise = |id, spot| ruleset(id).game().spot(spot).unwrap().disguise;
    assert_eq!(["match:red", "match:black"].map(|spot| disguise("bura-5", spot).unwrap()), ["match:?"; 2]);
    assert_eq!(disguise("bura-3", "match:red"), None);
}

#[test]
fn a_flat_rake_takes_any_currency_and_a_tiered_one_those_that_it_names() {
    let euro = Currency::new("EUR", None).unwrap();
    assert!(ruleset("bura-3").game().takes(euro) && ruleset("dominoes").game().takes(euro));
    let backgammon = ruleset("backgammon-long");
    assert!(backgammon.game().takes(Currency::gel()) && !backgammon.game().takes(euro));
    assert!(backgammon.rules().rake().is_some() && ruleset("roulette-european").rules().rake().is_none());
}

#[test]
fn a_ruleset_with_senseless_terms_is_refused_with_the_reason() {
    for (id, from, to, why) in [
        ("bura-3", "target = 3", "target = 2", "must be one of [1, 3, 5, 7, 11]"),
        ("bura-3", "[1, 3,", "[0, 3,", "from 1 to 1000"),
        ("bura-3", "ladder = [1, 2", "ladder = [2, 2", "a ladder starts at 1"),
        ("bura-3", "5, 6]", "5, 4000000000]", "at most 1024"),
        ("bura-3", "[1, 2, 3, 4, 5, 6]", "[]", "a ladder starts at 1"),
        ("bura-5", "molodka = false", "royal_bura = true", "belongs to three-card"),
        ("dominoes", "percent = 5", "percent = 51", "at most 50"),
        ("dominoes", "percent = 5", "percent = 2.5", "in quotes"),
        ("dominoes", "[{ percent = 5 }]", "[]", "ends with a tier without `up_to`"),
        ("backgammon-long", ", { percent = 4 }", "", "ends with a tier without `up_to`"),
        ("backgammon-long", "home_mars = 3, ", "", "home_mars"),
        ("backgammon-georgian", "oin = 1", "oin = 0", "from 1 to 100"),
    ] {
        let refusal = refusal_of_edit(id, from, to);
        assert!(refusal.contains(why), "{to}: {refusal}");
    }
    assert_eq!(ruleset_with("dominoes", "target=355").options()["target"], "355");
}
