use serde_json::json;

use super::{Bura, Sitting, X, Y, dealt, skip_to};

#[test]
fn the_referee_finds_the_pairing_that_takes_a_trick() {
    for (answer, taker, points) in [("Ts+7s+6h", 1, 14), ("Ts+8s+7s", 0, 14)] {
        let mut game = dealt("", "Ks 9s 6s 6c 7c", "Ts 7s 6h 8s 6d", "Ah", "");
        game.act(&format!("lead:Ks+9s+6s answer:{answer}")).shows(json!({ "last_trick/taker": taker }));
        assert_eq!(game.round.state.hand.piles[taker].points(), points);
    }
}

#[test]
fn a_bura_is_led_out_of_turn_whatever_the_option_and_takes_only_the_trick() {
    for options in ["molodka=true", "molodka=false"] {
        let mut game = dealt(options, "Ac 6c 7d 8s Ts", "6h 7h 8h 9h Jh", "Ah", "");
        game.act("lead:Ac").refuses("declare", "no declarations").act("counter");
        assert_eq!(game.legal(), ["answer:6c+7d+8s+Ts+Ac", "offer"]);
        game.act("answer:6c+7d+8s+Ts+Ac");
        game.shows(
            json!({ "pile_sizes": [0, 10], "last_hand": null, "standing/to_act": 1, "stock_size": 16 }),
        );
    }
}

#[test]
fn a_lead_of_five_cards_must_be_answered() {
    for (y, taker) in [("6c 7c 8c 9c Tc", 0), ("6h 7h 8h 9h Th", 1)] {
        let mut game = dealt("molodka=true", "6s 7s 8s 9s As", y, "Ah", "");
        game.act("lead:6s+7s+8s+9s+As").refuses("counter", "full hand");
        game.act(&format!("answer:{}", y.replace(' ', "+"))).shows(json!({ "last_trick/taker": taker }));
    }
}

#[test]
fn the_last_of_the_stock_is_shared_and_a_short_hand_is_no_combination() {
    let mut game = dealt("molodka=true", "As Ks Js 6c 8c", "6d 7d 9d Td Jd", "9h", "");
    skip_to(&mut game, ["", ""], "7c 8d Qs 9h");
    game.act("lead:As+Ks+Js answer:6d+7d+9d").shows(json!({ "hand_sizes": [4, 4], "stock_size": 0 }));
    game.shows_to(X, json!({ "last_trick/drawn": ["7c", "Qs"] }));
    game.shows_to(Y, json!({ "last_trick/drawn": ["8d", "9h"] }));

    let four_clubs = "6c+7c+8c+9c";
    game.round.state.hand.held[0] = four_clubs.parse().unwrap();
    assert_eq!(game.why_not(&format!("lead:{four_clubs}")), None);
    game.round.state.hand.turn = Y.unwrap();
    game.act("lead:8d").refuses("counter", "5 cards of one suit");
}

#[test]
fn sixty_all_scores_nothing_and_the_same_seat_leads_again() {
    let sixty = "Ac Tc Kc Qc Jc Ad Td Kd Qd Jd";
    for (x_pile, y_pile, scores, leader) in [
        (sixty, "Ah Th Kh Qh Jh As Ts Ks Qs Js", [0, 0], 0),
        ("Ac Tc Kc Qc Jc Ad Td Kd Jd Jh", "Ah Th Kh Qh Qd As Ts Ks Qs Js", [0, 3], 1),
    ] {
        let mut game = dealt("target=5", "6s 7s 8s 9s 6c", "6h 7h 8h 9h 7c", "Ah", "");
        skip_to(&mut game, [x_pile, y_pile], "");
        game.refuses("claim", "no claims").act("offer raise accept lead:6s+7s+8s+9s");
        game.refuses("pass:6h+7h+8h+9h", "no passes").act("answer:6h+7h+8h+9h lead:7c answer:6c");
        game.shows(json!({
            "standing/scores": scores, "standing/hand": 2, "turn": leader, "doubling": { "value": 1 },
            "last_hand/how": "counted", "last_hand/shown/1/card_points": 60 + leader,
        }));
    }
}

#[test]
fn seat_1_leads_the_first_hand_if_it_names_the_colour_of_seat_0() {
    for (chosen, guess, leader) in [("red", "red", 1), ("black", "red", 0), ("black", "black", 1)] {
        let spots = [format!("match:{chosen}"), format!("match:{guess}")];
        let mut game = Sitting::<Bura>::scripted("bura-5", "", [&spots[0], &spots[1]], "6c");
        game.shows(json!({ "colour": chosen, "guess": guess, "turn": leader, "stock_size": 26 }));
        assert_eq!(game.dealer.drawn(crate::fair::Purpose::Draw).len(), 36);
    }
}
