//! Positions are written as `point` or `pointxcount`, both sides' in the mover's numbering. X is seat 0.

mod examples;
mod obvious;
mod scoring;

use std::path::Path;

use serde_json::Value;

use super::{
    Backgammon, Position, State,
    board::{BAR, Board, CHECKERS, Checkers, HEAD, OFF, Variant},
};
use crate::games::{
    Rules,
    matches::testing::{Inspect, play_at_random},
    testing::ruleset,
};

const IDS: [&str; 3] = ["backgammon-international", "backgammon-georgian", "backgammon-long"];

/// The checkers that `text` lists, after `renumber`. The rest are off.
fn checkers(text: &str, renumber: impl Fn(u8) -> u8) -> Checkers {
    let place = |entry: &str| {
        let (point, count) = entry.split_once('x').unwrap_or((entry, "1"));
        (if point == "bar" { BAR } else { renumber(point.parse().unwrap()) }, count.parse::<u8>().unwrap())
    };
    let places: Vec<(u8, u8)> = text.split_whitespace().map(place).collect();
    let off = CHECKERS - places.iter().map(|&(_, count)| count).sum::<u8>();
    Checkers::of(places.into_iter().chain([(OFF, off)]))
}

fn board(variant: Variant, mover: &str, opponent: &str) -> Board {
    Board {
        mover: checkers(mover, |point| point),
        opponent: checkers(opponent, |point| variant.opposite(point)),
    }
}

fn plays(id: &str, position: &Position, dice: [u8; 2]) -> Result<Vec<Position>, String> {
    let Rules::Backgammon(rules) = ruleset(id).rules().clone() else { panic!("{id} is backgammon") };
    Ok(rules.plays(position, dice).map_err(|why| why.0)?.into_iter().map(|(_, after)| after).collect())
}

impl Inspect for Backgammon {
    fn assert_whole(&self, State { hand, .. }: &State) {
        let Board { mover, opponent } = hand.board;
        for side in [mover, opponent] {
            assert_eq!((OFF..=BAR).map(|place| side.on(place)).sum::<u8>(), 15);
        }
        assert!((1..BAR).all(|point| mover.on(point) == 0 || opponent.on(self.variant.opposite(point)) == 0));
        if self.variant == Variant::Long {
            assert_eq!(mover.on(BAR) + opponent.on(BAR), 0);
            // The head rule relies on this to know a side's first turn.
            assert!(hand.last_turn.is_none() || opponent.on(HEAD) < 15);
        }
    }

    fn probes(_: &mut crate::fair::Stream) -> Vec<String> {
        ["roll", "offer", "accept", "refuse", "beaver", "raise"].map(String::from).into()
    }
}

fn percent(stake: u128) -> u128 {
    if stake <= 3000 { 5 } else { 4 }
}

#[test]
fn random_matches_keep_every_checker_and_replay() {
    for id in IDS {
        let endings = play_at_random::<Backgammon>(id, 10, percent);
        assert!(endings.iter().any(|how| how != "refused"), "{id}: no hand was played out");
    }
}

#[test]
#[ignore = "plays 30,000 matches"]
fn ten_thousand_random_matches_of_each_game() {
    let endings = IDS.map(|id| Vec::from_iter(play_at_random::<Backgammon>(id, 10_000, percent)).join(" "));
    assert_eq!(endings, ["cox mars oin refused", "cox mars oin refused", "cox home-mars mars oin refused"]);
}

/// The counts are GNU Backgammon 1.07's.
#[test]
fn the_start_position_has_the_known_number_of_plays_for_every_roll() {
    let start = Variant::International.start();
    let position = Board { mover: start, opponent: start }.into();
    let rolls = (1..=6).flat_map(|high| (1..=high).map(move |low| [high, low]));
    let counts: Vec<usize> = rolls.map(|dice| plays(IDS[0], &position, dice).unwrap().len()).collect();
    assert_eq!(counts, [42, 15, 75, 16, 17, 73, 14, 18, 17, 52, 8, 8, 9, 9, 4, 10, 14, 14, 14, 7, 11]);
}

#[test]
fn the_plays_are_those_of_gnu_backgammon_in_every_reference_position() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/reference/backgammon-plays.jsonl");
    let Ok(text) = std::fs::read_to_string(&path) else {
        return eprintln!("skipped: {} is absent", path.display());
    };
    let position = |value: &Value| Position {
        mover: serde_json::from_value(value["mover"].clone()).unwrap(),
        opponent: serde_json::from_value(value["opponent"].clone()).unwrap(),
    };
    assert_eq!(text.lines().count(), 200);
    for line in text.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let dice = serde_json::from_value(case["dice"].clone()).unwrap();
        let found = plays(IDS[0], &position(&case), dice).unwrap();
        assert_eq!(case["plays"], found.len(), "{line}");
        for result in case["results"].as_array().into_iter().flatten() {
            assert!(found.contains(&position(result)), "{line}");
        }
    }
}

#[test]
fn an_impossible_position_or_roll_is_refused() {
    let with = |mover: &[(usize, u8)], opponent: &[(usize, u8)]| {
        let mut position = Position { mover: [0; 25], opponent: [0; 25] };
        mover.iter().for_each(|&(point, count)| position.mover[point - 1] = count);
        opponent.iter().for_each(|&(point, count)| position.opponent[point - 1] = count);
        position
    };
    for (id, position, dice, why) in [
        (IDS[0], with(&[(1, 255), (2, 2)], &[]), [1, 2], "the mover has 257 checkers"),
        (IDS[0], with(&[], &[(1, 16)]), [1, 2], "the opponent has 16 checkers"),
        (IDS[1], with(&[(5, 1)], &[(20, 1)]), [1, 2], "both sides stand on the mover's point 5"),
        (IDS[2], with(&[(5, 1)], &[(17, 1)]), [1, 2], "both sides stand on the mover's point 5"),
        (IDS[2], with(&[(25, 1)], &[]), [1, 2], "no bar"),
        (IDS[0], with(&[(5, 1)], &[]), [0, 2], "from 1 to 6"),
        (IDS[0], with(&[(5, 1)], &[]), [1, 7], "from 1 to 6"),
    ] {
        let refusal = plays(id, &position, dice).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}
