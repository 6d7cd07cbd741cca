use serde_json::json;

use super::{Bura, Sitting, X, Y, dealt, skip_to};

#[test]
fn a_lead_is_any_cards_of_one_suit() {
    let mut game = dealt("", "As Ks Jd", "Tc Qc Td", "Ah", "");
    assert_eq!(game.legal(), ["lead:Jd", "lead:Ks", "lead:As", "lead:Ks+As", "claim", "offer"]);
    game.refuses("lead:As+Jd", "one suit").refuses("lead:Tc", "does not hold").refuses("answer:As", "lead");
    game.refuses("lead:As+As", "twice").refuses("lead:", "not a card").refuses("beaver", "actions are");
}

#[test]
fn an_answer_takes_the_trick_only_if_it_beats_every_card() {
    for (answer, taker, points) in [("Ks+Jh", 1, 19), ("Jh+Ks", 1, 19), ("As+Js", 0, 26)] {
        let y = format!("{} Jd", answer.replace('+', " "));
        let mut game = dealt("", "Ts Qs Jc", &y, "Ah", "");
        game.act("lead:Ts+Qs").refuses("answer:Jd", "as many cards").act(&format!("answer:{answer}"));
        game.shows(json!({ "last_trick/taker": taker, "standing/to_act": taker, "hand_sizes": [3, 3] }));
        assert_eq!(game.round.state.hand.piles[taker].points(), points);
    }
}

#[test]
fn a_ten_beats_a_king_and_a_plain_card_of_another_suit_beats_nothing() {
    for (lead, answer, taker) in
        [("Ks", "Ts", 1), ("Ts", "Ks", 0), ("Js", "Ad", 0), ("Jh", "As", 0), ("Qh", "Th", 1)]
    {
        let mut game = dealt("", &format!("{lead} Jc Qc"), &format!("{answer} Kc Tc"), "Ah", "");
        game.act(&format!("lead:{lead} answer:{answer}")).shows(json!({ "last_trick/taker": taker }));
    }
}

#[test]
fn a_passed_card_goes_to_the_leader_unseen_until_a_claim() {
    let mut game = dealt("", "Ac Js Jd", "Th Qs Qd", "Ah", "Kc Kd");
    game.act("lead:Ac pass:Th");
    assert_eq!(game.round.state.hand.piles[0].points(), 21);
    let unseen = json!({
        "last_trick/lead": ["Ac"], "last_trick/answer": [], "last_trick/passed": true, "pile_sizes": [2, 0],
        "standing/last_action": { "seat": 1, "action": "pass:??" },
    });
    game.shows(unseen.clone()).shows_to(X, unseen);
    game.shows_to(X, json!({ "last_trick/drawn": ["Kc"], "cards": ["Jd", "Js", "Kc"] }));
    game.shows_to(Y, json!({ "last_trick/answer": ["Th"], "last_trick/drawn": ["Kd"] }));
    game.act("claim")
        .shows(json!({ "last_hand/shown": [{ "seat": 0, "cards": ["Th", "Ac"], "card_points": 21 }] }));
}

#[test]
fn a_claim_wins_with_31_and_loses_with_30() {
    for (pile, scores, leader) in [("Tc Td Ts", [0, 2], 1), ("Tc Td Ac", [2, 0], 0)] {
        let mut game = dealt("", "As Ks Jd", "Qc Qd Js", "Ah", "");
        skip_to(&mut game, [pile, ""], "Ah");
        game.act("offer accept claim");
        game.shows(json!({ "standing/scores": scores, "standing/to_act": leader, "doubling/value": 1 }));
    }
    dealt("", "As Ks Jd", "Qc Qd Js", "Ah", "").act("lead:Jd").refuses("claim", "answered first");
}

#[test]
fn a_molodka_may_be_led_out_of_turn_where_the_option_is_on() {
    let mut game = dealt("molodka=true", "Ad Js Qs", "Kc Qc Jc", "Ah", "");
    game.refuses("counter", "nothing has been led").act("lead:Ad counter");
    game.shows_to(X, json!({ "lead": ["Jc", "Qc", "Kc"], "returned": ["Ad"], "cards": ["Js", "Qs", "Ad"] }));
    assert_eq!(game.legal(), ["answer:Js+Qs+Ad", "pass:Js+Qs+Ad", "offer"]);

    let mut game = dealt("", "Ad Js Qs", "Kc Qc Jc", "Ah", "");
    game.act("lead:Ad").refuses("counter", "does not allow").act("answer:Jc");

    dealt("molodka=true", "Ad Jd Qd", "Kc Qc Jc", "Ah", "")
        .act("lead:Ad+Jd+Qd")
        .refuses("counter", "full hand");
    dealt("molodka=true", "Ad Jd Qd", "Kh Qh Jh", "Ah", "").act("lead:Ad").refuses("counter", "declared");
}

#[test]
fn whichever_of_a_claim_and_a_declaration_comes_first_wins() {
    for (actions, winner, how) in [("claim", 0, "claim"), ("lead:Js declare", 1, "bura")] {
        let mut game = dealt("", "Js Qs Jd", "Th Qh Jh", "Ah", "");
        skip_to(&mut game, ["Ac Ad As", ""], "Ah");
        game.act(actions).shows(json!({ "last_hand/winner": winner, "last_hand/how": how }));
    }
}

#[test]
fn leading_three_trumps_declares_them_and_answering_with_them_does_not() {
    let mut game = dealt("target=1", "Th Qh Jh", "Ah Ac Ad", "Kh", "");
    game.act("lead:Th+Qh+Jh").shows(json!({ "last_hand/how": "bura", "standing/winner": 0 }));
    let mut game = dealt("", "Js Qs Ks", "Th Qh Jh", "Kh", "");
    game.act("lead:Js+Qs+Ks answer:Th+Qh+Jh").shows(json!({ "last_hand": null, "pile_sizes": [0, 6] }));
}

#[test]
fn a_royal_bura_needs_the_option_and_the_trump_ace() {
    let mut game = dealt("royal_bura=true", "Ah As Ad", "Jc Qc Jd", "Kh", "");
    game.act("declare").shows(json!({ "last_hand/how": "royal-bura", "standing/scores": [1, 0] }));
    dealt("", "Ah As Ad", "Jc Qc Jd", "Kh", "").refuses("declare", "no Bura");
    let game = dealt("royal_bura=true", "As Ad Ac", "Jc Qc Jd", "Kh", "");
    assert_eq!(game.legal(), ["lead:Ac", "lead:Ad", "lead:As", "claim", "offer"]);
}

#[test]
fn a_raise_accepts_one_rung_and_offers_the_next() {
    let raised = || {
        let mut game = dealt("target=11", "As Ks Jd", "Qc Qd Js", "Ah", "");
        game.act("offer").refuses("lead:Qc", "awaits its reply").act("raise");
        game.shows(json!({ "doubling": { "value": 2, "owner": 1, "offered": 3, "offered_by": 1 } }));
        game
    };
    raised().act("refuse").shows(json!({ "standing/scores": [0, 2], "last_hand/how": "refused" }));
    let mut game = raised();
    game.act("accept").shows(json!({ "doubling": { "value": 3, "owner": 0 }, "standing/to_act": 0 }));
    game.act("lead:Jd").refuses("offer", "other seat's").act("pass:Js offer raise raise");
    game.refuses("raise", "no higher value").act("accept").shows(json!({ "doubling/value": 6 }));
    game.act("lead:As").refuses("offer", "no higher value").refuses("accept", "no offer");
}

#[test]
fn the_taker_of_the_last_trick_is_treated_as_claiming() {
    for (pile, winner) in [("Ts Kc", 0), ("Ts Qc", 1)] {
        let mut game = dealt("", "Ad Jc Js", "Qs Jd Jh", "Ah", "");
        skip_to(&mut game, [pile, ""], "");
        // X takes 13 and then 4 more, which makes 31 with the first pile and 30 with the second.
        game.act("lead:Js answer:Qs lead:Jd answer:Ad lead:Jc pass:Jh");
        game.shows(json!({ "last_hand/how": "last-trick", "last_hand/winner": winner }));
    }
}

#[test]
fn seat_1_leads_the_first_hand_if_it_names_the_drawn_colour() {
    for (guess, drawn, leader) in [("red", "red", 1), ("red", "black", 0), ("black", "black", 1)] {
        let draws = format!("{drawn} Tc Td Th Ts Jc Jd Jh");
        let mut game = Sitting::<Bura>::scripted("bura-3", "", ["match", &format!("match:{guess}")], &draws);
        game.shows(
            json!({ "colour": drawn, "guess": guess, "turn": leader, "trump": "Jh", "stock_size": 14 }),
        );
        game.shows_to([X, Y][leader], json!({ "cards": ["Tc", "Th", "Jc"] })).shows(json!({ "cards": [] }));
    }
}
