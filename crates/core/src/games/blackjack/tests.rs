use serde_json::json;

use super::{Blackjack, Spot, Total};
use crate::{
    cards::Card,
    fair::{Digest, Keys, Purpose},
    games::{
        AnyPlay, BetNo, Dealer, Felt, Game, Play, Rules, Ruleset, Seat,
        testing::{bets, deal, refusal_of_edit, returns, ruleset},
    },
    money::Amount,
};

fn house() -> Ruleset {
    ruleset("blackjack")
}

fn variant(from: &str, to: &str) -> Ruleset {
    assert!(house().text().contains(from));
    house().text().replacen(from, to, 1).parse().unwrap()
}

fn game() -> std::sync::Arc<Blackjack> {
    let Rules::Blackjack(game) = house().rules().clone() else { panic!("blackjack is blackjack") };
    game
}

/// Deals `draws` and takes `actions`, each for the first seat that is waited for.
fn play(rules: &Ruleset, wagers: &str, draws: &str, actions: &str) -> Box<dyn AnyPlay> {
    let mut play = deal(rules, wagers, draws);
    for action in actions.split_whitespace() {
        let seat = play.turn().waiting().next().unwrap_or_else(|| panic!("{draws}: over before {action}"));
        play.act(seat, action).unwrap_or_else(|why| panic!("{draws}: {action}: {why}"));
    }
    play
}

/// The returns of a round that ends with `actions` and deals all of `draws`.
fn finish(rules: &Ruleset, wagers: &str, draws: &str, actions: &str) -> String {
    let play = play(rules, wagers, draws, actions);
    assert!(play.turn().is_over(), "{draws}: still open after {actions:?}");
    assert_eq!(416 - play.shoe().left() as usize, draws.split_whitespace().count(), "{draws}: cards dealt");
    returns(&*play).join(" ")
}

fn choices(play: &dyn AnyPlay) -> String {
    let offers = play.legal(play.turn().waiting().next().unwrap());
    offers.iter().map(|(action, price)| format!("{action}={}", price.0)).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_ace_counts_11_only_while_that_does_not_bust() {
    for (values, points, soft) in [
        (&[5, 1, 1, 5][..], 12, false),
        (&[1, 1, 1, 6], 19, true),
        (&[1, 1], 12, true),
        (&[1, 10], 21, true),
        (&[1, 10, 1], 12, false),
        (&[10, 10, 1, 1], 22, false),
    ] {
        let total = values.iter().copied().fold(Total::default(), Total::plus);
        assert_eq!((total.points(), total.is_soft()), (points, soft), "{values:?}");
    }
}

#[test]
fn one_seat_plays_by_the_house_rules() {
    // The deal is the player's card, the up card, the player's card and the hole card.
    for (case, draws, actions, returned) in [
        ("5-A-A-5 is a hard 12, which a nine makes 21", "5c Th Ac Ts Ad 5d 9c", "hit hit hit", "20.00"),
        ("A-A-A-6 beats 17", "Ac Th Ad 7s Ah 6c", "hit hit stand", "20.00"),
        ("a blackjack pays 3 to 2, and the dealer does not draw", "Ac 6h Kd 5s", "", "25.00"),
        ("two blackjacks push", "Ac Th Kd As", "", "10.00"),
        ("a blackjack beats a drawn 21", "5c Th 6d As Tc", "hit", "0.00"),
        ("equal totals push", "Tc 9h 8d 9s", "stand", "10.00"),
        ("the dealer stands on a soft 17", "Tc 6h 8d As", "stand", "20.00"),
        ("the dealer draws to 16 and busts", "Tc 6h 2d Ts 6c", "stand", "20.00"),
        ("a bust loses, and the dealer does not draw", "Tc 6h 6d Ts Kc", "hit", "0.00"),
        ("a double gets one card", "2c 6h 3d Ts 2d Kc", "double", "40.00"),
        ("a double against a ten loses both stakes to a blackjack", "5c Th 6d As Tc", "double", "0.00"),
        ("so does a split", "8c Th 8d As Tc Td", "split stand stand", "0.00"),
        ("a split ace and a king pays 1 to 1, and aces get one card", "Ac 9h Ad Ts Kc 2d", "split", "20.00"),
        ("a split 21 pushes with a drawn 21", "Kc 6h Td 5s Ac Ad Ts", "split", "20.00"),
        ("the first hand is played out first", "8c 9h 8d Ts 2c Th 9c", "split hit stand stand", "20.00"),
        ("a bust half loses though the dealer busts", "8c 6h 8d Ts Tc Th 2c Kd", "split hit stand", "20.00"),
        ("insurance pays 2 to 1, and the peek ends the round", "Tc Ah 9d Ks", "insure", "0.00 15.00"),
        ("a blackjack may insure", "Ac Ah Kd Ks", "insure", "10.00 15.00"),
        ("insurance is lost and play goes on", "Tc Ah 9d 7s", "insure stand", "20.00 0.00"),
    ] {
        assert_eq!(finish(&house(), "main=10", draws, actions), returned, "{case}");
    }
}

#[test]
fn each_variant_setting_changes_the_play() {
    let (h17, das) = (variant("17 = false", "17 = true"), variant("split = false", "split = true"));
    let peeks = |under: &str| variant("peek = \"ace\"", &format!("peek = {under:?}"));
    for (case, rules, draws, actions, returned) in [
        ("hits a soft 17", &h17, "Tc 6h 8d As 2c", "stand", "0.00"),
        ("but not a hard 17", &h17, "Tc 6h 8d As Tc", "stand", "20.00"),
        ("6 to 5", &variant("\"3:2\"", "\"6:5\""), "Ac 6h Kd 5s", "", "22.00"),
        ("doubles after a split", &das, "8c 7h 8d Ts 3c Tc 2d Td", "split double double", "80.00"),
        ("but not split aces", &das, "Ac 7h Ad Ts 3c 9c", "split", "20.00"),
        ("peeks under a ten", &peeks("ace-or-ten"), "5c Th 6d As", "", "0.00"),
        ("never peeks", &peeks("never"), "5c Ah 6d Ks Tc", "insure double", "0.00 15.00"),
    ] {
        assert_eq!(finish(rules, "main=10", draws, actions), returned, "{case}");
    }
}

#[test]
fn a_seat_is_offered_its_legal_actions_at_their_prices() {
    for (stake, draws, actions, offered) in [
        ("10", "Kc 6h Td 5s", "", "hit=0 stand=0 double=1000 split=1000"),
        ("10", "Kc 6h 9d 5s", "", "hit=0 stand=0 double=1000"),
        ("10", "2c 6h 2d 5s 2h", "hit", "hit=0 stand=0"),
        ("10", "8c 6h 8d 5s 8h", "split", "hit=0 stand=0"),
        ("0.25", "8c Ah 8d 5s", "", "insure=12 decline=0"),
        ("0.01", "8c Ah 8d 5s", "", "decline=0"),
    ] {
        assert_eq!(choices(&*play(&house(), &format!("main={stake}"), draws, actions)), offered, "{draws}");
    }
}

#[test]
fn seats_insure_side_by_side_and_then_play_in_order() {
    let mut play = deal(&house(), "5@main=10 2@main=4", "Tc 9c Ah Td 9d 8s");
    let waiting = |play: &dyn AnyPlay| play.turn().waiting().map(|seat| seat.0).collect::<Vec<_>>();
    assert_eq!(waiting(&*play), [2, 5]);
    play.act(Seat(5), "insure").unwrap();
    assert_eq!((waiting(&*play), play.settled()), (vec![2], &[][..]));
    assert_eq!(play.time_out(Seat(2)).unwrap(), "decline");
    assert_eq!((waiting(&*play), play.settled()), (vec![2], &[BetNo(2)][..]));
    assert_eq!(play.view(None).to_json()["blackjack"]["dealer"]["cards"], json!(["Ah"]));
    assert!(play.act(Seat(5), "stand").is_err());
    assert_eq!(play.time_out(Seat(2)).unwrap(), "stand");
    play.act(Seat(5), "stand").unwrap();
    assert_eq!(returns(&*play), ["0.00", "8.00", "0.00"]);
    assert_eq!(play.view(None).to_json()["blackjack"]["dealer"]["cards"], json!(["Ah", "8s"]));
}

#[test]
fn buster_pays_by_the_dealers_cards() {
    for (case, draws, actions, returned) in [
        ("the dealer draws after every seat has bust", "Tc 6h 6d Ts Kc Kd", "hit", "0.00 3.00"),
        ("no bust", "Tc 7h 6d Ts", "stand", "0.00 0.00"),
        ("four cards", "Tc 2h Td 4s Tc Tc", "stand", "2.00 3.00"),
        ("five cards", "Tc 2h Td 2s 2c Tc Tc", "stand", "2.00 5.00"),
        ("six cards, with a blackjack", "Ac 2h Td 2s 2c 2c 8c Tc", "", "2.50 19.00"),
        ("seven cards", "Tc 2h Td 2s 2c 2c 2c 2c Tc", "stand", "2.00 51.00"),
        ("nine cards", "Tc 2h Td 2s 2c 2c 2c 2c 2d 2d Tc", "stand", "2.00 251.00"),
        ("seven cards, with a blackjack", "Ac 2h Td 2s 2c 2c 2c 2c Tc", "", "2.50 801.00"),
        ("eight cards, with a blackjack", "Ac 2h Td 2s 2c 2c 2c 2c 2d Tc", "", "2.50 2001.00"),
        ("a split 21 is no blackjack", "Ac 2h Ad 2s Kc Kd 2c 2c 2c 2c Tc", "split", "4.00 51.00"),
    ] {
        assert_eq!(finish(&house(), "main=1 buster=1", draws, actions), returned, "{case}");
    }
}

#[test]
fn the_deal_settles_the_other_side_bets_on_their_best_line() {
    let wagers = "perfect-pairs=1 21+3=1 top-3=1 lucky-lucky=1 main=1";
    for (first, second, up, units) in [
        ("7h", "7h", "7h", [26, 101, 271, 201]),
        ("7h", "7d", "7h", [13, 31, 91, 51]),
        ("Th", "Tc", "Ah", [7, 0, 0, 4]),
        ("8s", "6s", "7s", [0, 41, 181, 101]),
        ("7s", "8c", "6s", [0, 11, 0, 26]),
        ("Ac", "2d", "3h", [0, 11, 0, 0]),
        ("Qc", "Kc", "Ac", [0, 41, 181, 16]),
        ("Kc", "2d", "Ah", [0, 0, 0, 0]),
        ("Kc", "Tc", "2c", [0, 6, 0, 0]),
        ("Ac", "4d", "5h", [0, 0, 0, 3]),
        ("Tc", "4d", "5h", [0, 0, 0, 3]),
        ("Tc", "3d", "5h", [0, 0, 0, 0]),
    ] {
        let play = deal(&house(), wagers, &format!("{first} {up} {second} 9s"));
        let returned = [0, 1, 2, 3].map(|bet| play.payout(BetNo(bet)).unwrap().returned.0 / 100);
        assert_eq!(returned, units, "{first} {second} against {up}");
    }
}

#[test]
fn the_side_bets_have_their_exact_returns_over_every_three_cards() {
    let game = game();
    for (spot, numerator, denominator) in [
        (Spot::PerfectPairs, 398, 415),
        (Spot::TwentyOnePlusThree, 119_489, 124_085),
        (Spot::TopThree, 338_753, 372_255),
        (Spot::LuckyLucky, 357_707, 372_255),
    ] {
        let mut returned = 0;
        for cards @ [a, b, c] in (0..52 * 52 * 52).map(|n| [n / 52 / 52, n / 52 % 52, n % 52].map(Card::at)) {
            let ways = 8 * (8 - u128::from(b == a)) * (8 - u128::from(c == a) - u128::from(c == b));
            returned += ways * game.pay_on_deal(spot, Amount(1), cards).unwrap().returned.0;
        }
        assert_eq!(returned * denominator, 416 * 415 * 414 * numerator, "{spot}");
    }
}

#[test]
fn a_seat_holds_one_bet_a_spot_and_side_bets_up_to_its_main_bet() {
    let admit = |wagers: &str| house().game().admit(&bets(wagers).iter().collect::<Vec<_>>());
    assert_eq!(admit("6@buster=5 6@main=5"), Ok(()));
    for (wagers, cause) in [
        ("buster=1", "needs a bet on main"),
        ("main=1 21+3=1.01", "1.01 on 21+3 is more than the main bet of 1.00"),
        ("main=1 main=1", "one bet on main"),
        ("7@main=1", "the seats are 0 to 6"),
        ("main=2 insurance=1", "the action insure"),
    ] {
        assert!(admit(wagers).unwrap_err().0.contains(cause), "{wagers}");
    }
    let without = variant("[pays.top_three]\nsuited_trips = 270\nstraight_flush = 180\ntrips = 90", "");
    assert_eq!(without.spots(), ["main", "perfect-pairs", "21+3", "lucky-lucky", "buster"]);
}

#[test]
fn a_shoe_that_a_full_table_could_empty_is_refused() {
    // 14 hands of 20 and a dealer's 16 hold 32 each of aces, twos and threes, and 26 fours; then 15 more.
    assert_eq!(game().most_dealt(), 96 + 26 + 15);
    assert!(refusal_of_edit("blackjack", "below = 208", "below = 136").contains("136 cards and deal 137"));
    let one_deck = "decks = 1\nrefill_below = 52";
    assert!(refusal_of_edit("blackjack", "decks = 8\nrefill_below = 208", one_deck).contains("raise"));
    let heads_up =
        house().text().replace("decks = 8\nrefill_below = 208", one_deck).replace("seats = 7", "seats = 1");
    assert_eq!(heads_up.parse::<Ruleset>().unwrap().game().shoe().unwrap().decks, 1);
    assert!(refusal_of_edit("blackjack", "seats = 7", "seats = 8").contains("1 to 7"));
}

#[test]
fn seven_seats_that_split_and_hit_low_cards_stay_within_the_bound() {
    // The deal is all twos, so that everyone can split, and the lowest cards follow.
    let ranks = ["2", "A", "3", "4", "5"];
    let draws: String = ranks.iter().map(|r| format!("{r}c {r}d {r}h {r}s ").repeat(8)).collect();
    let wagers: String = (0..7).map(|seat| format!("{seat}@main=1 {seat}@buster=1 ")).collect();
    let mut play = deal(&house(), &wagers, &draws);
    while let Some(seat) = { play.turn().waiting().next() } {
        play.act(seat, "split").or_else(|_| play.act(seat, "hit")).unwrap();
    }
    assert_eq!(returns(&*play).len(), 14);
    let dealt = 416 - play.shoe().left();
    assert!((110..=game().most_dealt()).contains(&dealt), "{dealt} cards");
}

#[test]
fn a_restart_on_the_bare_stream_plays_as_a_new_round_at_a_table_does() {
    let (game, rule) = (game(), game().shoe().unwrap());
    let keys = Keys { seed: [7; 32].into(), commitment: Digest([0; 32]), cuts: vec![], openings: vec![] };
    let (mut stream, mut dealer) = (keys.key(Purpose::Draw).stream(), Dealer::fair(keys, vec![]));
    let lay = |felt: &mut Felt<Spot>, round: usize| {
        felt.clear(rule.after(*felt.shoe()));
        for bet in bets(["main=1", "5@main=2 2@main=1 2@buster=1 5@21+3=1", "", "3@main=4"][round % 4]) {
            felt.place(bet.on(game.spot(&bet.spot).unwrap()));
        }
    };
    let mut reused = Play::start(&*game, Felt::new(rule.full()), &mut stream);
    let mut served = Play::start(&*game, Felt::new(rule.full()), &mut dealer);
    for round in 0..2000 {
        let mut felt = Felt::new(*served.felt().shoe());
        lay(&mut felt, round);
        served = Play::start(&*game, felt, &mut dealer);
        reused.restart(&game, |felt| lay(felt, round), &mut stream);
        while let Some(seat) = served.turn().waiting().last() {
            let offers = served.legal(&game, seat);
            let (action, price) = offers[round / 4 % offers.len()];
            assert_eq!(served.act(&game, seat, action, &mut dealer), Ok(price));
            assert_eq!(reused.act(&game, seat, action, &mut stream), Ok(price));
        }
        let state = |play: &Play<Blackjack>| format!("{:?}", (play.round(), play.felt(), play.turn()));
        assert_eq!(state(&reused), state(&served), "round {round}");
    }
}

#[test]
fn a_bet_behind_follows_the_first_hand_at_its_opening_stake() {
    for (case, draws, actions, returned) in [
        ("a double", "5c 9h 6d 9s Tc", "double", "40.00 4.00 3.00"),
        ("a split whose first hand loses", "8c 9h 8d 9s 9c Ac", "split stand stand", "20.00 0.00 3.00"),
        ("a blackjack", "Ac 6h Kd 5s", "", "25.00 5.00 3.00"),
        ("a bust", "Tc 6h Kd 5s 5c", "hit", "0.00 0.00 3.00"),
    ] {
        assert_eq!(
            finish(&ruleset("blackjack-behind"), "main=10 behind=2 4@behind=3", draws, actions),
            returned,
            "{case}"
        );
    }
}

#[test]
fn a_late_surrender_saves_half_unless_the_dealer_has_a_blackjack() {
    let late = variant("peek = \"ace\"", "peek = \"ace\"\nsurrender = \"late\"");
    assert_eq!(finish(&late, "main=0.25", "Tc Th 6d 2s", "surrender"), "0.12");
    assert_eq!(finish(&late, "main=10", "Tc Th 6d As", "surrender"), "0.00");
    assert_eq!(choices(&*play(&late, "main=10", "Tc Th 2d 9s 3c", "hit")), "hit=0 stand=0");
    assert!(play(&house(), "main=10", "Tc Th 6d 2s", "").act(Seat(0), "surrender").is_err());
}

#[test]
fn a_timeout_may_hit_a_hard_11_or_less() {
    for (id, draws, action) in [
        ("blackjack", "5c Th 6d 9s", "stand"),
        ("blackjack-behind", "5c Th 6d 9s 2c", "hit"),
        ("blackjack-behind", "5c Th 7d 9s", "stand"),
        ("blackjack-behind", "Ac Th 2d 9s", "stand"),
    ] {
        assert_eq!(deal(&ruleset(id), "main=10", draws).time_out(Seat(0)).unwrap(), action, "{id} {draws}");
    }
}

/// Plays an unlimited round in which each seat takes the legal choice that its own number and its own turn pick.
fn in_a_crowd(seats: &[u32], seed: u32) -> Vec<(Vec<crate::api::Outcome>, Amount)> {
    let keys = Keys {
        seed: format!("{seed:064x}").parse().unwrap(),
        commitment: Digest::of(""),
        cuts: vec![],
        openings: vec![],
    };
    let wagers = bets(&Vec::from_iter(seats.iter().map(|seat| format!("{seat}@main=10"))).join(" "));
    let game = ruleset("blackjack-unlimited").game().clone();
    let shoe = game.shoe().map(|rule| rule.full());
    let mut play = game.start(&Vec::from_iter(&wagers), shoe, Dealer::fair(keys, vec![])).unwrap();
    let mut seen = vec![Vec::new(); seats.len()];
    while let Some(seat) = { play.turn().waiting().next() } {
        let (own, offers) = (&mut seen[seats.binary_search(&seat.0).unwrap()], play.legal(seat));
        own.push(play.view(Some(seat)));
        let Some(crate::api::outcome::Game::Blackjack(public)) = play.view(None).game else {
            panic!("another game")
        };
        assert_eq!(public.seats[0].hands[0].cards.len(), 2, "the run is not public");
        play.act(seat, &offers[(seat.0 as usize >> own.len()) % offers.len()].0).unwrap();
    }
    seen.into_iter()
        .enumerate()
        .map(|(bet, seen)| (seen, play.payout(BetNo(bet)).unwrap().returned))
        .collect()
}

#[test]
fn in_the_unlimited_game_nobody_changes_what_another_is_dealt_or_paid() {
    let (seats, mut results) =
        (Vec::from_iter((0..32).map(|seat| 2 * seat)), std::collections::BTreeSet::new());
    for seed in 0..60 {
        for (seat, together) in seats.iter().zip(in_a_crowd(&seats, seed)) {
            results.insert(together.1);
            assert_eq!(in_a_crowd(&[*seat], seed), [together], "seed {seed}, seat {seat}");
        }
    }
    assert!(results.len() >= 4);
}
