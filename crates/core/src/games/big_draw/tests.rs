use std::sync::Arc;

use serde_json::{Value, json};

use super::{Action, BigDraw, Spot};
use crate::{
    cards::Shoe,
    fair::{BetTag, Key},
    games::{
        AnyPlay, Bet, BetNo, Dealer, Felt, Play, Rules, Seat,
        testing::{assert_known_draws, bets, deal, refusal_of_edit, returns, ruleset},
    },
    money::{Amount, Currency},
    testing::{vector_keys, vectors},
};

/// Boxes 1 to 15 and the player's own. Opening the first eight leaves 29.70, with 5 in the own box.
const HIDDEN: &str = "0.2 0.4 0.6 0.7 0.9 1.5 2.5 3  0.1 0.3 0.5 0.8 1 2 20  5";
const ME: Seat = Seat(0);

fn game() -> Arc<BigDraw> {
    let Rules::BigDraw(game) = ruleset("big-draw").rules().clone() else {
        panic!("big-draw is The Big Draw")
    };
    game
}

/// A round whose ticket, the first bet, has the numbers 1 to 15, and whose four draws open so many boxes
/// each, from box 1 on. `sold` is what the other bets draw.
fn round(wagers: &str, hits: [usize; 4], sold: &str) -> Box<dyn AnyPlay> {
    let (mut on_the_ticket, mut others) = (1..=15, 16..=60);
    let mut draws = Vec::new();
    for (size, hits) in [20, 5, 5, 5].into_iter().zip(hits) {
        draws.extend(on_the_ticket.by_ref().take(hits).chain(others.by_ref().take(size - hits)));
    }
    let numbers: String = draws.into_iter().chain(1..=15).map(|number| format!("{number} ")).collect();
    deal(&ruleset("big-draw"), wagers, &format!("{numbers} {sold} {HIDDEN}"))
}

fn after(hits: [usize; 4], actions: &str) -> Box<dyn AnyPlay> {
    let mut play = round("ticket=1", hits, "");
    for action in actions.split_whitespace() {
        play.act(ME, action).unwrap();
    }
    play
}

fn seen(play: &dyn AnyPlay) -> Value {
    play.view(Some(ME)).to_json()["big_draw"].take()
}

#[test]
fn the_worked_example_has_its_offer_price_and_win() {
    let play = after([8, 0, 0, 0], "");
    assert_eq!(seen(&*play)["ticket"]["offer"], "7.42");
    assert_eq!(play.check(ME, "buy").unwrap().amount(), Amount(323));
    assert_eq!(returns(&*after([8, 0, 0, 0], "deal")), ["7.42"]);
    assert_eq!(returns(&*after([8, 0, 0, 0], "no-deal")), ["10.00"]);
    assert_eq!(after([8, 0, 0, 0], "buy").staked(BetNo(0)), Amount(423));
}

#[test]
fn each_state_has_its_choices_and_its_default() {
    for (hits, actions, choices, default) in [
        ([0, 0, 0, 0], "", "buy stop", "stop"),
        ([6, 0, 0, 0], "", "buy stop", "stop"),
        ([0, 0, 0, 0], "buy", "buy stop", "stop"),
        ([2, 0, 0, 0], "buy buy", "buy stop", "stop"),
        ([7, 0, 0, 0], "", "buy deal no-deal", "no-deal"),
        ([7, 5, 2, 0], "buy buy", "buy deal no-deal", "no-deal"),
        ([7, 5, 0, 1], "buy buy buy", "deal no-deal swap:14 swap:15", "no-deal"),
    ] {
        let mut play = after(hits, actions);
        let names: Vec<String> = play.legal(ME).into_iter().map(|(action, _)| action).collect();
        assert_eq!(names.join(" "), choices, "{hits:?}");
        assert_eq!(play.time_out(ME).unwrap(), default, "{hits:?}");
        assert!(play.turn().is_over());
    }
}

#[test]
fn a_ticket_ends_by_choice_or_when_it_has_none() {
    for (hits, actions, state, returned) in [
        ([15, 0, 0, 0], "", "all-opened", "125.00"),
        ([10, 0, 0, 5], "buy buy buy", "all-opened", "125.00"),
        ([1, 0, 0, 5], "buy buy", "lost", "0.00"),
        ([2, 0, 0, 4], "buy buy buy", "lost", "0.00"),
        ([6, 5, 0, 0], "stop", "stop", "0.00"),
        ([2, 0, 0, 5], "buy buy buy no-deal", "no-deal", "5.00"),
        ([7, 5, 0, 2], "buy buy buy deal", "deal", "100.00"),
        ([7, 5, 0, 1], "buy buy buy swap:15", "swap:15", "140.00"),
    ] {
        let play = after(hits, actions);
        assert_eq!(returns(&*play), [returned], "{hits:?}");
        let ticket = &seen(&*play)["ticket"];
        assert_eq!(ticket["state"], state, "{hits:?}");
        assert_eq!(ticket["own_box"] == "5.00", ["all-opened", "no-deal"].contains(&state), "{hits:?}");
    }
}

#[test]
fn prizes_round_down_and_prices_round_up_to_at_least_one_unit() {
    assert_eq!(game().prizes(Amount(25))[..3], [Amount(2), Amount(5), Amount(7)]);
    assert_eq!(game().price(0, 0, Amount(3950)), Some(Amount(1)));
    assert_eq!(game().price(0, 6, Amount(10_000)), Some(Amount(1116)));
    assert_eq!(game().price(0, 6, Amount(10_001)), Some(Amount(1117)));
}

#[test]
fn boosts_add_to_their_prize_and_are_paid_through_the_ticket() {
    let sold = "5 30 10 50 100  100 5 10 30 50";
    let mut play = round("ticket=1 boost:15:2=0.5 boost:15:1=0.2", [8, 0, 0, 0], sold);
    // The own box now holds 5 + 15 + 20, and the eight closed boxes 64.70.
    assert_eq!(seen(&*play)["ticket"]["prizes"][14]["amount"], "40.00");
    assert_eq!(seen(&*play)["ticket"]["offer"], "16.17");
    play.act(ME, "no-deal").unwrap();
    assert_eq!(returns(&*play), ["80.00", "0.00", "0.00"]);
}

#[test]
fn cards_count_the_first_draw_alone_and_are_paid_when_the_round_ends() {
    // The first draw is 1, 2, 3 and 16 to 32, and the next batch 4 to 8.
    let sold = "1 2 3 4 5 6 50 51 52  1 50 2 51 3 52 16 53 17  16 17 18 19 20 21 22 23 24";
    let mut play = round("ticket=1 mini-draw=1 mini-draw=1 mini-draw=1", [3, 5, 0, 0], sold);
    play.act(ME, "buy").unwrap();
    assert_eq!(play.settled(), []);
    play.act(ME, "deal").unwrap();
    assert_eq!(returns(&*play), ["7.42", "2.00", "5.00", "1500.00"]);
}

#[test]
fn a_card_has_its_exact_return_over_every_marking() {
    let falling = |from: u128, count: u32| (0..count).map(|taken| from - u128::from(taken)).product::<u128>();
    let game = game();
    let returned = (0..512_u16).map(|marked| {
        let ways = falling(20, marked.count_ones()) * falling(40, 9 - marked.count_ones());
        ways * game.pay_card(Amount(1), marked).returned.0
    });
    assert_eq!(returned.sum::<u128>() * 62_843_319, falling(60, 9) * 59_937_832);
}

#[test]
fn a_ticket_that_buys_every_batch_has_the_stated_return() {
    // Wins and prices are proportional to the mean closed box, whose own mean is always 39.5 / 16 tickets.
    let choose =
        |n: usize, k: usize| (0..k).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product::<f64>();
    let chance =
        |balls: usize, opened: usize| choose(15, opened) * choose(45, balls - opened) / choose(60, balls);
    let (game, unit) = (game(), 1_000_000_000_000_u128);
    let (mut won, mut paid) = (0.0, 1.0);
    for opened in 0..=15 {
        let closed = Amount(unit * 395 / 160 * (16 - opened as u128));
        won += chance(35, opened) * f64::from(game.multiplier(opened)) * 39.5 / 16.0;
        for batches in 0..3 {
            let price = game.price(batches, opened, closed).unwrap_or_default();
            paid += chance(20 + 5 * batches, opened) * price.0 as f64 / unit as f64;
        }
    }
    assert!((won / paid - 0.952_784_141_4).abs() < 1e-9, "{won} / {paid}");
}

#[test]
fn a_sale_shows_the_numbers_or_the_picked_box_that_the_round_then_plays() {
    let (rules, wagers) = (ruleset("big-draw"), bets("boost:1:4=2 ticket=1 mini-draw=1"));
    let tags = || ["1", "2", "3"].map(|id| BetTag::new("local", id)).to_vec();
    let dealer = || Dealer::fair(vector_keys(&vectors()["rounds"][9]), tags());
    let sale = |bet: usize, mut dealer: Dealer| {
        rules.game().sale(&wagers[bet], BetNo(bet), &mut dealer).unwrap().unwrap().to_json()["big_draw_sale"]
            .take()
    };
    let scripted = sale(0, Dealer::scripted("100 5 10 30 50"));
    assert_eq!(scripted, json!({ "numbers": [], "boost_multiplier": 30, "boost": "60.00" }));

    let view =
        seen(&*rules.game().clone().start(&wagers.iter().collect::<Vec<_>>(), None, dealer()).unwrap());
    let boxes = view["ticket"]["boxes"].as_array().unwrap();
    assert_eq!(
        sale(1, dealer())["numbers"],
        boxes.iter().map(|each| each["number"].clone()).collect::<Value>()
    );
    assert_eq!(sale(2, dealer())["numbers"], view["cards"][0]["numbers"]);
    let boost = 2 * sale(0, dealer())["boost_multiplier"].as_u64().unwrap();
    assert_eq!(view["ticket"]["prizes"][0]["amount"], format!("{boost}.10"));
}

#[test]
fn a_player_holds_one_ticket_with_its_boosts_and_cards() {
    let admit = |wagers: &str| ruleset("big-draw").game().admit(&bets(wagers).iter().collect::<Vec<_>>());
    assert_eq!(admit(&format!("{} boost:16:5=9 ticket=1", "mini-draw=1 ".repeat(20))), Ok(()));
    for (wagers, cause) in [
        ("boost:1:1=1", "need a ticket"),
        ("mini-draw=1", "need a ticket"),
        ("ticket=1 ticket=1", "one ticket"),
        ("ticket=1 mini-draw=2", "as much as the ticket, 1.00"),
        (&format!("ticket=1 {}", "mini-draw=1 ".repeat(21)), "at most 20"),
        ("ticket=1 boost:17:1=1", "spots are"),
        ("ticket=1 boost:1:0=1", "spots are"),
        ("ticket=1 boost:1:6=1", "spots are"),
    ] {
        assert!(admit(wagers).unwrap_err().0.contains(cause), "{wagers}");
    }
}

#[test]
fn ten_thousand_players_decide_in_four_turns() {
    let (game, mut stream, mut felt) = (game(), Key::from([7; 32]).stream(), Felt::new(Shoe::full(1)));
    let currency = Currency::gel();
    for seat in (0..10_000).map(Seat) {
        felt.place(Bet { seat, spot: Spot::Ticket, stake: Amount(100), currency });
    }
    let mut play = Play::start(&*game, felt, &mut stream);
    for balls in [20, 25, 30, 35] {
        for seat in play.turn().waiting().collect::<Vec<_>>() {
            assert_eq!(game.balls_after(play.round().batches()), balls);
            let action = if balls < 35 { Action::Buy } else { Action::Deal };
            play.act(&game, seat, action, &mut stream).unwrap();
        }
    }
    assert!(play.turn().is_over());
    assert_eq!(play.felt().settled().len(), 10_000);
}

#[test]
fn the_draws_are_the_known_answers() {
    assert_known_draws("big-draw");
}

#[test]
fn a_faulty_ruleset_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("balls = 60", "balls = 34", "come to 35 balls"),
        ("8, 25]", "8, 7]", "never fall"),
        (", 2108]", "]", "expected 15 values, found 14"),
        ("[5, 10", "[0, 10", "`boost_boxes` must be"),
    ] {
        let refusal = refusal_of_edit("big-draw", from, to);
        assert!(refusal.contains(cause), "{to}: {refusal}");
    }
}
