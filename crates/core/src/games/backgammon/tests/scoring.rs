//! Openings, offers and results, in whole matches.

use serde_json::json;

use super::{
    super::{Backgammon, plays::Roll},
    IDS, checkers,
};
use crate::games::{
    Dealer,
    matches::{Side, testing::Sitting},
};

type Game = Sitting<Backgammon>;

fn sit(id: &str, options: &str, draws: &str) -> Game {
    Sitting::scripted(id, options, ["match"; 2], draws)
}

/// Takes the turn in hand with its first legal play, whatever the dice.
fn take_turn(game: &mut Game) -> &mut Game {
    if game.round.state.hand.roll.is_none() {
        game.act("roll");
    }
    let play = game.legal().remove(0);
    game.act(&play)
}

/// A match in which X is about to roll, after a first turn by Y.
fn second_turn(id: &str, options: &str) -> Game {
    let mut game = sit(id, options, "1 2");
    take_turn(&mut game);
    game
}

/// Has `winner` bear off its last checker while the loser's are on `loser`, in the loser's own numbering.
fn bear_off<'a>(game: &'a mut Game, winner: Side, loser: &str) -> &'a mut Game {
    let hand = &mut game.round.state.hand;
    (hand.board.mover, hand.board.opponent) = (checkers("1", |point| point), checkers(loser, |point| point));
    hand.turn = winner;
    hand.roll = Some(Roll::new(game.rules.0.variant, hand.board, [2, 1]));
    game.act("move:1/off")
}

#[test]
fn the_higher_die_starts_and_only_international_plays_those_dice() {
    for (id, dice) in IDS.into_iter().zip([json!([2, 5]), json!([]), json!([])]) {
        let mut game = sit(id, "", "4 4 2 5");
        game.shows(json!({ "opening": [2, 5], "turn": 1, "dice": dice })).refuses("offer", "first turn");
        game.dealer.check().unwrap();
    }
}

#[test]
fn only_a_later_georgian_hand_is_started_by_the_last_winner_without_a_throw() {
    for (id, opening, turn) in
        [(IDS[0], json!([1, 6]), 1), (IDS[1], json!([]), 0), (IDS[2], json!([1, 6]), 1)]
    {
        let mut game = second_turn(id, "");
        game.dealer = Dealer::scripted("1 6");
        game.act("offer refuse")
            .shows(json!({ "opening": opening, "turn": turn, "standing/scores": [1, 0] }));
        game.refuses("offer", "first turn").shows(json!({ "last_turn": null, "last_hand/how": "refused" }));
    }
}

#[test]
fn a_turn_is_a_roll_and_then_a_play_and_the_view_marks_a_hit() {
    let mut game = sit(IDS[0], "", "2 1 6 4");
    game.refuses("roll", "have been rolled").act("move:13/11+24/23").refuses("move:24/18", "roll first");
    game.act("roll").refuses("offer", "before the roll").act("move:24/18+18/14");
    game.shows(json!({
        "last_turn": { "seat": 1, "dice": [6, 4], "steps": [
            { "from_point": 24, "to_point": 18, "hit": false },
            { "from_point": 18, "to_point": 14, "hit": true },
        ] },
        "checkers/0/bar": 1, "checkers/0/points/10": 0, "checkers/1/points/13": 1, "standing/to_act": 0,
    }));
}

#[test]
fn a_roll_with_no_legal_play_passes_the_turn() {
    let mut game = second_turn(IDS[0], "");
    game.round.state.hand.board.mover = checkers("bar 6x14", |point| point);
    game.dealer = Dealer::scripted("6 6");
    game.act("roll")
        .shows(json!({ "last_turn": { "seat": 0, "dice": [6, 6], "steps": [] }, "turn": 1, "dice": [] }));
}

#[test]
fn the_result_depends_on_how_far_the_loser_has_come() {
    for (id, loser, how, points) in [
        (IDS[0], "bar 6x13", "oin", 1),
        (IDS[0], "6x15", "mars", 2),
        (IDS[0], "18 6x14", "mars", 2),
        (IDS[0], "19 6x14", "cox", 3),
        (IDS[1], "bar 6x14", "cox", 3),
        (IDS[2], "6x14", "oin", 1),
        (IDS[2], "6x15", "home-mars", 3),
        (IDS[2], "7 6x14", "mars", 2),
        (IDS[2], "18 6x14", "mars", 2),
        (IDS[2], "19 6x14", "cox", 4),
    ] {
        for (bids, value) in [("", 1), ("offer accept", 2)] {
            bear_off(second_turn(id, "target=11").act(bids), Side::Creator, loser)
                .shows(json!({ "last_hand/how": how, "standing/scores": [points * value, 0] }));
        }
    }
}

#[test]
fn under_jacoby_a_result_counts_only_once_an_offer_has_been_accepted() {
    for (options, bids, points) in
        [("", "offer accept", 6), ("", "", 3), ("jacoby=true", "", 1), ("jacoby=true", "offer accept", 6)]
    {
        bear_off(second_turn(IDS[0], &format!("target=11 {options}")).act(bids), Side::Creator, "bar 6x14")
            .shows(json!({ "standing/scores": [points, 0] }));
    }
}

#[test]
fn a_beaver_offers_the_next_rung_and_keeps_the_offer_after_it() {
    let beavered = || {
        let mut game = second_turn(IDS[0], "target=11 beaver=true");
        game.act("offer")
            .refuses("roll", "awaits its reply")
            .act("beaver")
            .refuses("beaver", "only be accepted");
        game
    };
    beavered().act("refuse").shows(json!({ "standing/scores": [0, 2] }));
    let mut game = beavered();
    game.act("accept").shows(json!({ "doubling": { "value": 4, "owner": 1 }, "standing/to_act": 0 }));
    take_turn(game.refuses("offer", "other seat's")).act("offer").shows(json!({ "doubling/offered": 8 }));
    game.act("beaver accept").shows(json!({ "doubling": { "value": 16, "owner": 0 } }));
    take_turn(take_turn(&mut game).act("offer accept")).act("offer").refuses("beaver", "no higher value");

    second_turn(IDS[0], "").act("offer").refuses("beaver", "does not allow");
}

#[test]
fn the_crawford_hand_comes_once() {
    let mut game = second_turn(IDS[0], "target=5");
    game.round.score.add(Side::Creator, 3);
    game.round.score.add(Side::Joiner, 1);
    game.act("offer refuse").shows(json!({ "standing/scores": [4, 1], "crawford": true }));
    take_turn(&mut game).refuses("offer", "Crawford");
    for (loser, scores) in [("6x14", [4, 2]), ("6x15", [4, 4])] {
        bear_off(&mut game, Side::Joiner, loser)
            .shows(json!({ "standing/scores": scores, "crawford": false }));
        assert_eq!(take_turn(&mut game).legal(), ["roll", "offer"]);
    }
    second_turn(IDS[0], "target=1").refuses("offer", "a match to 1");
}

#[test]
fn georgian_offers_climb_one_at_a_time() {
    let mut game = second_turn(IDS[1], "target=5");
    take_turn(game.act("offer accept")).act("offer accept");
    bear_off(&mut game, Side::Joiner, "6x15").shows(json!({
        "standing/scores": [0, 6], "standing/winner": 1, "standing/ending": "played", "standing/to_act": null,
    }));
}
