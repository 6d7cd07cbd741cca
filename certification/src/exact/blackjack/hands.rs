//! Every set of cards that a player can hold without busting, and where one more card leads.

use std::ops::Index;

use cutcard::games::blackjack::Total;
use foldhash::HashMap;

use super::cards::{Cards, VALUES};

/// A hand's place in [`Hands`]. A hand comes after all that it can grow from.
pub(super) type HandNo = usize;

/// The 3,000 or so hands.
pub(super) struct Hands(Vec<Hand>);

/// A set of cards, in no order.
pub(super) struct Hand {
    pub(super) cards: Cards,
    pub(super) size: u8,
    pub(super) total: Total,
    /// By value. The empty hand, which nothing leads to, stands for a bust.
    next: [u16; 11],
}

impl Hands {
    /// The hand of no cards.
    pub(super) const EMPTY: HandNo = 0;

    pub(super) fn all() -> Self {
        let mut hands =
            vec![Hand { cards: Cards::default(), size: 0, total: Total::default(), next: [0; 11] }];
        let mut known = HashMap::default();
        let mut at = 0;
        while let Some(&Hand { cards, size, total, .. }) = hands.get(at) {
            for value in VALUES.into_iter().filter(|&value| total.plus(value).points() <= 21) {
                let cards = cards + Cards::one(value);
                let next = *known.entry(cards).or_insert_with(|| {
                    hands.push(Hand { cards, size: size + 1, total: total.plus(value), next: [0; 11] });
                    hands.len() as u16 - 1
                });
                hands[at].next[usize::from(value)] = next;
            }
            at += 1;
        }
        Self(hands)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Hand> {
        self.0.iter()
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

impl Index<HandNo> for Hands {
    type Output = Hand;

    #[inline]
    fn index(&self, hand: HandNo) -> &Hand {
        &self.0[hand]
    }
}

impl Hand {
    /// This hand with a card of `value`, which is known not to bust it.
    #[inline]
    pub(super) fn plus(&self, value: u8) -> HandNo {
        self.next[usize::from(value)].into()
    }

    /// This hand with a card of `value`, unless that busts it.
    #[inline]
    pub(super) fn hit(&self, value: u8) -> Option<HandNo> {
        Some(self.plus(value)).filter(|&hand| hand != Hands::EMPTY)
    }

    /// The value of both cards, if this is a pair.
    pub(super) fn pair(&self) -> Option<u8> {
        VALUES.into_iter().find(|&value| self.size == 2 && self.cards.count(value) == 2)
    }
}
