//! Bura's cards: what they are worth, and which beat which.

use std::{fmt, str::FromStr};

use crate::{
    cards::{Card, Rank, Suit},
    games::Illegal,
};

/// The most cards that a seat holds, and so the most in a move.
const LARGEST_HAND: usize = 5;

/// A set of cards. It is written in the protocol's card order, as in `Ks+As`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cards(u64);

fn points(card: Card) -> u32 {
    match card.rank() {
        Rank::Ace => 11,
        Rank::Ten => 10,
        Rank::King => 4,
        Rank::Queen => 3,
        Rank::Jack => 2,
        _ => 0,
    }
}

/// Within a suit, cards rank by their points, which puts the ten above the king, and then by their faces.
fn beats(card: Card, led: Card, trumps: Suit) -> bool {
    if card.suit() == led.suit() {
        (points(card), card.rank()) > (points(led), led.rank())
    } else {
        card.suit() == trumps
    }
}

impl Cards {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The cards, in the protocol's order.
    pub(super) fn iter(mut self) -> impl Iterator<Item = Card> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| Card::at(self.0.trailing_zeros() as usize))?;
            self = self.without(first.into());
            Some(first)
        })
    }

    pub(super) fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Every way to choose one or more of these cards.
    pub(super) fn subsets(self) -> impl Iterator<Item = Self> {
        // Counts upward in binary, in the set's own bits alone.
        let next = move |subset: &Self| Some(Self(subset.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::NONE), next).skip(1).take_while(|subset| !subset.is_empty())
    }

    pub(super) fn points(self) -> u32 {
        self.iter().map(points).sum()
    }

    /// The suit of all these cards, if they have just one.
    pub(super) fn suit(self) -> Option<Suit> {
        let mut suits = self.iter().map(Card::suit);
        suits.next().filter(|&first| suits.all(|suit| suit == first))
    }

    /// Whether these cards can be paired with those of `lead` so that every led card is beaten.
    pub(super) fn beat(self, lead: Self, trumps: Suit) -> bool {
        let Some(led) = lead.iter().next() else { return true };
        self.iter().any(|card| {
            beats(card, led, trumps) && self.without(card.into()).beat(lead.without(led.into()), trumps)
        })
    }

    pub(super) fn spelled(self) -> Vec<String> {
        self.iter().map(|card| card.to_string()).collect()
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(1 << card.index())
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |set, card| set | Self::from(card).0))
    }
}

impl FromStr for Cards {
    type Err = Illegal;

    /// Reads the cards of a move, in any order.
    fn from_str(text: &str) -> Result<Self, Illegal> {
        let mut cards = Self::NONE;
        for card in text.split(['+', ',']) {
            let card = Self::from(card.parse::<Card>().map_err(|why| Illegal(why.to_string()))?);
            Illegal::unless(!cards.includes(card), "a card is named twice")?;
            cards.add(card);
        }
        Illegal::unless(cards.len() <= LARGEST_HAND, format_args!("no hand has over {LARGEST_HAND} cards"))?;
        Ok(cards)
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled().join("+"))
    }
}
