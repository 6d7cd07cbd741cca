use std::collections::BTreeSet;

use super::*;
use crate::{
    cards::{BadCards, Card, UnknownCard},
    fair::Key,
};

fn rank<R: HandRank>(cards: &str) -> R {
    R::of(cards.parse().unwrap())
}

/// How many hands of `size` cards each class has.
fn census<R: HandRank>(size: usize) -> Vec<u32> {
    let mut hands = vec![0; R::Class::ALL.len()];
    CardSet::EMPTY.each_apart(size, |cards| hands[R::of(cards).class().index()] += 1);
    hands
}

/// How many different strengths each class has.
fn strengths<R: HandRank>() -> Vec<usize> {
    let mut ranks = BTreeSet::new();
    CardSet::EMPTY.each_apart(R::CARDS, |cards| _ = ranks.insert(R::of(cards)));
    R::Class::ALL.iter().map(|&class| ranks.iter().filter(|rank| rank.class() == class).count()).collect()
}

fn assert_rising<R: HandRank>(hands: &[&str]) {
    for pair in hands.windows(2) {
        assert!(rank::<R>(pair[0]) < rank(pair[1]), "{} must lose to {}", pair[0], pair[1]);
    }
}

#[test]
fn the_2_598_960_five_card_hands_fall_into_the_published_classes() {
    let hands = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 36, 4];
    assert_eq!(census::<PokerRank>(5), hands);
    assert_eq!(strengths::<PokerRank>(), [1277, 2860, 858, 858, 10, 1277, 156, 156, 9, 1]);
}

#[test]
fn the_20_358_520_six_card_hands_fall_into_the_published_classes() {
    let hands = [6_612_900, 9_730_740, 2_532_816, 732_160, 361_620, 205_792, 165_984, 14_664, 1_656, 188];
    assert_eq!(census::<PokerRank>(6), hands);
}

#[test]
fn the_133_784_560_seven_card_hands_fall_into_the_published_classes() {
    let hands = [
        23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 37_260,
        4_324,
    ];
    assert_eq!(census::<PokerRank>(7), hands);
}

#[test]
fn the_22_100_three_card_hands_fall_into_the_published_classes() {
    assert_eq!(census::<BragRank>(3), [16_440, 3_744, 1_096, 720, 48, 52]);
    assert_eq!(strengths::<BragRank>(), [274, 156, 274, 12, 12, 13]);
}

#[test]
fn seven_cards_rank_as_the_best_of_their_21_hands() {
    let mut stream = Key::from([7; 32]).stream();
    for deal in 0..40_000 {
        // Every other deal is from four or more ranks alone, where the rare classes are common.
        let mut deck = vec![1; if deal % 2 == 0 { 52 } else { 16 + deal % 24 }];
        let cards: Vec<Card> = (0..7).map(|_| Card::at(51 - stream.take(&mut deck))).collect();
        let fives = (0_u32..128)
            .filter(|kept| kept.count_ones() == 5)
            .map(|kept| PokerRank::of((0..7).filter(|at| kept >> at & 1 == 1).map(|at| cards[at]).collect()));
        assert_eq!(Some(PokerRank::of(cards.iter().copied().collect())), fives.max(), "{cards:?}");
    }
}

#[test]
fn poker_hands_compare_by_class_then_by_what_makes_them_then_by_kickers() {
    assert_rising::<PokerRank>(&[
        "7c 5d 4h 3s 2c",
        "Ac Qd Jh Ts 9c",
        "Qc Kd Ah 2s 3c", // no straight runs round the ace
        "Ac Kd Qh Js 8c",
        "Ac Kd Qh Js 9c",
        "2c 2d Ah Ks Qc",
        "3c 3d 5h 4s 2c",
        "3c 3d 6h 4s 2c",
        "3c 3d 6h 5s 2c",
        "3c 3d 6h 5s 4c",
        "Kc Kd Qh Qs Ac",
        "Ac Ad 2h 2s Kc",
        "Ac Ad 3h 3s 2c",
        "Ac Ad 3h 3s 4c",
        "2c 2d 2h As Kc",
        "3c 3d 3h As 2c",
        "3c 3d 3h As 4c",
        "Ac 2d 3h 4s 5c",
        "2c 3d 4h 5s 6c",
        "Tc Jd Qh Ks Ac",
        "Kc Qc Jc Tc 8c",
        "Ad 6d 5d 4d 2d",
        "Ac 6c 5c 4c 3c",
        "2c 2d 2h As Ac",
        "3c 3d 3h 2s 2c",
        "3c 3d 3h 4s 4c",
        "2c 2d 2h 2s Ac",
        "3c 3d 3h 3s 2c",
        "3c 3d 3h 3s 4c",
        "Ac 2c 3c 4c 5c",
        "9h Th Jh Qh Kh",
        "Tc Jc Qc Kc Ac",
    ]);
    assert_eq!(rank::<PokerRank>("As Ks Qs Js 9s"), rank("Ac Kc Qc Jc 9c"));
}

#[test]
fn brag_hands_compare_by_their_own_order() {
    assert_rising::<BragRank>(&[
        "5c 3d 2h", "Jc Td 8h", "Qc 3d 2h", "Ac Kd 2h", "Ac Kd Jh", "2c 2d Ah", "3c 3d 2h", "3c 3d 4h",
        "Ac Ad Kh", "5c 3c 2c", "Ac Kc 2c", "Ac Kc Jc", "Ac 2d 3h", "2c 3d 4h", "Qc Kd Ah", "Ac 2c 3c",
        "Qc Kc Ac", "2c 2d 2h", "4c 4d 4h", "Ac Ad Ah", "3c 3d 3h",
    ]);
    assert_eq!(rank::<BragRank>("As Ks 9d"), rank("Ac Kh 9h"));
}

#[test]
fn a_set_refuses_an_unknown_card_and_a_repeated_one_by_name() {
    assert_eq!("10s 2c".parse::<CardSet>(), "2C TS".parse());
    assert_eq!("10s 2c TS".parse::<CardSet>(), Err(BadCards::Twice("Ts".parse().unwrap())));
    assert_eq!("2c 1s".parse::<CardSet>(), Err(UnknownCard("1s".into()).into()));
    let deck: CardSet = Card::all().collect();
    assert_eq!(deck.cards().collect::<BTreeSet<_>>(), Card::all().collect());
}
