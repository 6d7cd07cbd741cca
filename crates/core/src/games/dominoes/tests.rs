//! X is seat 0, and Y is seat 1.

use serde_json::json;

use super::{Dominoes, Hand, State, Tile};
use crate::{
    fair::{Purpose, Stream},
    games::{
        Dealer,
        matches::{
            Side,
            testing::{Inspect, Sitting, one_of, play_at_random, shuffle},
        },
        testing::ruleset,
    },
    testing::{vector_keys, vectors},
};

type Game = Sitting<Dominoes>;

const X: Side = Side::Creator;
const Y: Side = Side::Joiner;

fn tiles(text: &str) -> Vec<Tile> {
    text.split_whitespace().map(|tile| tile.parse().unwrap()).collect()
}

/// The first hand of a match, from a shuffle that starts with `top` and goes on in the set's order.
fn dealt(top: &str) -> Game {
    let top = tiles(top);
    let rest = Tile::set().into_iter().filter(|tile| !top.contains(tile));
    let draws: Vec<String> = top.iter().copied().chain(rest).map(|tile| tile.to_string()).collect();
    let game = Sitting::scripted("dominoes", "", ["match"; 2], &draws.join(" "));
    game.dealer.check().unwrap();
    game
}

/// Arranges a later hand that X opens, with only these tiles in it. The stock is given top first.
fn arrange<'a>(game: &'a mut Game, x: &str, y: &str, stock: &str) -> &'a mut Game {
    let mut hand = Hand::deal(Some(X), &mut Dealer::scripted(""));
    (hand.held, hand.stock) = ([tiles(x), tiles(y)], tiles(stock).into_iter().rev().collect());
    game.round.state.hand = hand;
    game
}

fn later_hand(scores: [u32; 2], x: &str, y: &str, stock: &str) -> Game {
    let mut game = dealt("");
    Side::BOTH.into_iter().for_each(|side| game.round.score.add(side, scores[side]));
    arrange(&mut game, x, y, stock);
    game
}

#[test]
fn a_match_opens_with_the_highest_double_or_else_the_heaviest_tile() {
    let x = "0-1 0-2 0-3 0-4 0-5 0-6";
    for (rest, opener, tile) in [
        ("5-6  1-2 1-3 1-4 1-5 1-6 2-3 0-0", 1, "0-0"),
        ("3-3  1-2 1-3 1-4 1-5 1-6 5-6 2-2", 0, "3-3"),
        ("4-6  1-2 1-3 1-4 1-5 1-6 2-3 3-6", 0, "4-6"),
        ("4-5  1-2 1-3 1-4 1-5 1-6 2-3 3-6", 1, "3-6"),
    ] {
        let mut game = dealt(&format!("{x} {rest}"));
        assert_eq!(game.legal(), [format!("lay:{tile}")]);
        game.shows(json!({ "standing/to_act": opener, "hand_sizes": [7, 7], "stock_size": 14, "tiles": [] }));
        game.refuses(["lay:0-1", "lay:1-2"][opener], "highest double").refuses("lay:6-6", "does not hold");
        game.refuses(&format!("lay:{tile}:left"), "no end").refuses("lay:7-1", "not a tile");
    }
}

#[test]
fn a_spinner_counts_until_both_its_sides_are_covered_and_an_arm_once_it_is_started() {
    let mut game = dealt("5-5 3-5 0-1 0-2 1-2 1-3 1-4  0-5 2-5 0-3 0-4 0-6 2-3 2-4");
    for (lay, count, scores) in [
        ("lay:5-5", 10, [10, 0]),
        ("lay:5-0:left", 10, [10, 10]),
        ("lay:5-3:right", 3, [10, 10]),
        ("lay:5-2:up", 5, [10, 15]),
    ] {
        game.act(lay).shows(json!({ "layout/count": count, "standing/scores": scores }));
    }
    game.shows(json!({ "layout": {
        "line": ["0-5", "5-5", "5-3"], "spinner": 1, "up": ["5-2"], "down": [], "count": 5,
        "ends": { "left": 0, "right": 3, "up": 2, "down": 5 },
    } }));
}

#[test]
fn the_arms_stay_shut_while_a_side_of_the_spinner_is_bare() {
    let mut game = later_hand([0, 0], "6-6 1-3 2-6 0-0", "3-6 1-1", "");
    game.act("lay:6-6 lay:6-3:right").shows(json!({ "standing/scores": [0, 15] }));
    assert_eq!(game.legal(), ["lay:1-3:right", "lay:2-6:left"]);
    game.refuses("lay:2-6:up", "both sides")
        .refuses("lay:2-6:right", "takes a 3")
        .refuses("lay:2-6", "name the end");
}

#[test]
fn the_first_double_is_the_spinner_whenever_it_is_laid_and_no_other_has_arms() {
    let mut game = later_hand([0, 0], "4-6 1-6 1-2 0-0", "4-4 1-1 2-3", "");
    for (lay, count, scores) in [
        ("lay:6-4", 10, [10, 0]),
        ("lay:4-4:left", 14, [10, 0]),
        ("lay:6-1:right", 9, [10, 0]),
        ("lay:1-1:right", 10, [10, 10]),
    ] {
        game.act(lay).shows(json!({ "layout/count": count, "standing/scores": scores }));
    }
    game.act("lay:1-2:right").shows(json!({ "layout/spinner": 0, "layout/ends": { "left": 4, "right": 2 } }));
}

#[test]
fn a_stuck_seat_draws_until_it_can_lay_but_never_the_last_two() {
    for (stock, drawn, passed) in [
        ("0-1 2-6 3-6", json!(["0-1"]), true),
        ("2-6 0-1 3-6", json!(["2-6"]), false),
        ("0-2 0-1 2-6 3-6 4-6 5-6", json!(["0-2", "0-1", "2-6"]), false),
    ] {
        let mut game = later_hand([0, 0], "6-6 1-6", "0-0", stock);
        let draws = drawn.as_array().unwrap().len();
        game.act("lay:6-6").shows_to(Some(Y), json!({ "last_turn/drawn": drawn }));
        game.shows_to(
            Some(X),
            json!({
                "last_turn/drawn": [], "last_turn/draws": draws, "last_turn/passed": passed,
                "standing/to_act": u32::from(!passed), "hand_sizes": [1, 1 + draws],
            }),
        );
    }
}

#[test]
fn going_out_scores_the_other_seats_pips_rounded_up() {
    for (y, points) in [("2-3 5-6", 20), ("2-3 4-6", 15), ("0-0", 0)] {
        later_hand([0, 0], "1-1", y, "0-1 0-2 0-3").act("lay:1-1").shows(json!({
            "standing/scores": [points, 0], "last_hand/how": "out", "standing/to_act": 0, "standing/hand": 2,
            "last_hand/left/1/tiles": y.split(' ').collect::<Vec<_>>(),
        }));
    }
}

#[test]
fn on_a_riba_the_lighter_hand_scores_and_the_last_to_lay_a_plain_tile_opens() {
    for (y, scores) in [("2-3 2-5", [15, 0]), ("0-2", [0, 10]), ("2-5", [0, 0])] {
        let mut game = later_hand([0, 0], "0-6 1-1 3-4", &format!("0-1 {y}"), "0-3 0-4");
        game.act("lay:0-6 lay:0-1:left lay:1-1:left");
        game.shows(json!({ "standing/scores": scores, "last_hand/how": "riba", "standing/to_act": 1 }));
    }
}

#[test]
fn reaching_the_target_wins_at_once_unless_the_tile_also_locks_the_hand() {
    later_hand([70, 0], "2-3 1-1", "3-4", "0-1 0-4")
        .act("lay:2-3")
        .shows(json!({ "standing/winner": 0, "standing/scores": [75, 0], "last_hand": null }));
    later_hand([70, 0], "2-3 6-6", "4-4", "0-1 0-4")
        .act("lay:2-3")
        .shows(json!({ "standing/winner": null, "standing/scores": [75, 15], "overtime": true }));
}

#[test]
fn overtime_ends_only_when_a_seat_goes_out_and_the_totals_differ() {
    let overtime = || {
        let mut game = later_hand([65, 65], "1-2 3-4", "6-6", "0-1 0-4");
        game.act("lay:1-2")
            .shows(json!({ "standing/scores": [80, 65], "overtime": true, "standing/winner": null }));
        game
    };
    for (x, scores, winner) in
        [("5-6 2-3", [80, 85], json!(1)), ("5-6", [80, 80], json!(null)), ("0-0", [80, 65], json!(0))]
    {
        arrange(&mut overtime(), &format!("1-1 {x}"), "1-4", "")
            .act("lay:1-1 lay:1-4:left")
            .shows(json!({ "standing/scores": scores, "standing/winner": winner }));
    }
    arrange(&mut overtime(), "5-5 0-0", "4-5", "")
        .act("lay:5-5")
        .shows(json!({ "standing/scores": [90, 65], "standing/winner": null }));
}

#[test]
fn a_shuffle_removes_the_tile_at_each_drawn_index_of_those_left() {
    let keys = vector_keys(&vectors()["rounds"][0]);
    let mut stream = keys.key(Purpose::Draw).stream();
    let set = "0-0 0-1 0-2 0-3 0-4 0-5 0-6 1-1 1-2 1-3 1-4 1-5 1-6 2-2 2-3 2-4 2-5 2-6 3-3 3-4 3-5 3-6 \
               4-4 4-5 4-6 5-5 5-6 6-6";
    let mut left: Vec<&str> = set.split(' ').collect();
    let expected: Vec<&str> = (1..=28).rev().map(|size| left.remove(stream.below(size) as usize)).collect();
    let play =
        ruleset("dominoes").game().clone().start(&[], None, Dealer::fair(keys, vec![]).recording()).unwrap();
    assert_eq!(play.dealer().drawn(Purpose::Draw), expected);
}

impl Inspect for Dominoes {
    fn assert_whole(&self, State { hand, .. }: &State) {
        let layout = &hand.layout;
        let laid = layout.line.iter().chain(&layout.up).chain(&layout.down);
        let mut all: Vec<Tile> = laid.map(|[one, other]| format!("{one}-{other}").parse().unwrap()).collect();
        all.extend(hand.held.iter().flatten().chain(&hand.stock));
        all.sort();
        assert_eq!(all, Tile::set());
        assert!(hand.stock.len() >= 2);
        let spinner = layout.spinner.map(|at| layout.line[at]);
        let arms =
            [&layout.up, &layout.down].map(|arm| spinner.iter().chain(arm).copied().collect::<Vec<_>>());
        for chain in arms.iter().chain([&layout.line]) {
            assert!(chain.windows(2).all(|pair| pair[0][1] == pair[1][0]), "{layout:?}");
        }
    }

    fn scramble(state: &mut State, viewer: Option<Side>, random: &mut Stream) {
        let hand = &mut state.hand;
        let others = hand.held.iter_mut().zip(Side::BOTH).filter(|(_, side)| Some(*side) != viewer);
        let places: Vec<&mut Tile> = others.flat_map(|(held, _)| held).chain(&mut hand.stock).collect();
        let mut pool: Vec<Tile> = places.iter().map(|tile| **tile).collect();
        shuffle(&mut pool, random);
        places.into_iter().zip(pool).for_each(|(place, tile)| *place = tile);
        if let Some(turn) = hand.last_turn.as_mut().filter(|turn| Some(turn.side.other()) != viewer) {
            turn.drawn.fill(*one_of(&Tile::set(), random));
        }
    }

    fn probes(random: &mut Stream) -> Vec<String> {
        let ends = ["", ":left", ":right", ":up", ":down"];
        Tile::set().iter().map(|tile| format!("lay:{tile}{}", one_of(&ends, random))).collect()
    }
}

#[test]
fn random_matches_keep_every_tile_and_secret_and_replay() {
    assert!(play_at_random::<Dominoes>("dominoes", 30, |_| 5).contains("out"));
}

#[test]
#[ignore = "plays 10,000 matches"]
fn ten_thousand_random_matches() {
    assert_eq!(Vec::from_iter(play_at_random::<Dominoes>("dominoes", 10_000, |_| 5)), ["out", "riba"]);
}
