//! Hearts are trumps in every scripted hand, and X is seat 0.

mod five_card;
mod random;
mod three_card;

use super::{Bura, Cards};
use crate::{
    cards::{Card, Rank},
    games::matches::{Side, testing::Sitting},
};

const X: Option<Side> = Some(Side::Creator);
const Y: Option<Side> = Some(Side::Joiner);

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|card| card.parse().unwrap()).collect()
}

/// A match whose first hand X leads. The stock starts with `top`, and goes on in the protocol's order.
fn dealt(options: &str, x: &str, y: &str, trump: &str, top: &str) -> Sitting<Bura> {
    let (x, y) = (cards(x), cards(y));
    let (id, spot, colour, lowest) = match x.len() {
        3 => ("bura-3", "match", "red", Rank::Ten),
        _ => ("bura-5", "match:red", "", Rank::Six),
    };
    let mut deck: Vec<Card> = x.into_iter().zip(y).flat_map(|(x, y)| [x, y]).collect();
    deck.extend(cards(trump).into_iter().chain(cards(top)));
    let rest: Vec<Card> = Card::all().filter(|card| card.rank() >= lowest && !deck.contains(card)).collect();
    let draws: Vec<String> = deck.iter().chain(&rest).map(Card::to_string).collect();
    let sitting =
        Sitting::scripted(id, options, [spot, "match:black"], &format!("{colour} {}", draws.join(" ")));
    sitting.dealer.check().unwrap();
    sitting
}

/// Skips ahead to where `piles` have been taken, and `stock` is left, top first.
fn skip_to(sitting: &mut Sitting<Bura>, piles: [&str; 2], stock: &str) {
    let hand = &mut sitting.round.state.hand;
    hand.piles = piles.map(|pile| cards(pile).into_iter().collect::<Cards>());
    hand.stock = cards(stock).into_iter().rev().collect();
}
