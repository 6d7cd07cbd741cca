//! One coup of each kind that some bet can tell from another.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{Coup, Hand, points};
use crate::cards::Card;

pub(super) static KINDS: LazyLock<Vec<Coup>> = LazyLock::new(|| {
    let kind =
        |hand: Hand| (hand.points(), hand.third.is_some(), hand.is_pair(), hand.first[0] == hand.first[1]);
    let pairs = Card::all().flat_map(|first| Card::all().map(move |second| [first, second]));
    let starts = BTreeMap::from_iter(pairs.map(|first| (kind(Hand { first, third: None }), first)));
    let thirds = BTreeMap::from_iter(Card::all().map(|card| (points(card), card)));
    let mut coups = BTreeMap::new();
    for (player, banker) in
        starts.values().flat_map(|player| starts.values().map(move |banker| (player, banker)))
    {
        for (&fifth, &sixth) in
            thirds.values().flat_map(|fifth| thirds.values().map(move |sixth| (fifth, sixth)))
        {
            let mut cards = [player[0], banker[0], player[1], banker[1], fifth].into_iter();
            let coup = Coup::deal(|_| cards.next().unwrap_or(sixth));
            coups.insert((kind(coup.player), kind(coup.banker)), coup);
        }
    }
    coups.into_values().collect()
});
