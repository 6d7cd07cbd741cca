use std::cmp::Ordering;

use crate::{
    cards::Card,
    games::{
        BetNo,
        testing::{assert_known_draws, deal, refusal_of_edit, returns, ruleset},
    },
};

#[test]
fn every_spot_pays_by_the_table_on_every_two_cards_and_has_its_exact_return() {
    let rules = ruleset("dragon-tiger");
    let height = |card: Card| "A23456789TJQK".find(&card.rank().to_string());
    let mut returned = [0; 3];
    for (dragon, tiger) in Card::all().flat_map(|dragon| Card::all().map(move |tiger| (dragon, tiger))) {
        let play = deal(&rules, "dragon=1 tiger=1 tie=1", &format!("{dragon} {tiger}"));
        let expected = match height(dragon).cmp(&height(tiger)) {
            Ordering::Greater => ["2.00", "0.00", "0.00"],
            Ordering::Less => ["0.00", "2.00", "0.00"],
            Ordering::Equal => ["0.50", "0.50", "11.00"],
        };
        assert_eq!(returns(&*play), expected, "{dragon} {tiger}");
        let ways = if dragon == tiger { 8 * 7 } else { 8 * 8 };
        for (bet, total) in returned.iter_mut().enumerate() {
            *total += play.payout(BetNo(bet)).unwrap().returned.0 * ways;
        }
    }
    let staked = 100 * 416 * 415;
    assert_eq!(returned, [staked / 830 * 799, staked / 830 * 799, staked / 415 * 341]);
}

#[test]
fn half_a_stake_is_rounded_down() {
    assert_eq!(returns(&*deal(&ruleset("dragon-tiger"), "dragon=0.25", "7c 7h")), ["0.12"]);
}

#[test]
fn the_draws_are_the_known_answers() {
    assert_known_draws("dragon-tiger");
}

#[test]
fn a_tie_returns_no_more_than_the_stake() {
    assert!(refusal_of_edit("dragon-tiger", "\"0.5\"", "\"1.5\"").contains("must be 0 to 1"));
}
