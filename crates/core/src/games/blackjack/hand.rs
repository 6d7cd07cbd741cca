//! How blackjack counts cards. A total keeps every ace as 1 and decides on an 11 anew with each card,
//! so no order of aces can miscount it.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use crate::cards::Card;

/// What `card` counts with the ace as 1: 1 to 10.
#[inline]
pub fn value(card: Card) -> u8 {
    // Looked up, since a branch on a card cannot be predicted.
    const VALUES: [u8; 52] = {
        let (mut values, mut index) = ([0; 52], 0);
        while index < 52 {
            let number = Card::at(index).rank().ace_low();
            values[index] = if number < 10 { number } else { 10 };
            index += 1;
        }
        values
    };
    VALUES[card.index()]
}

/// The count of some cards. The default is that of none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Total {
    hard: u8,
    points: u8,
}

impl Total {
    /// This total with one more card, whose [`value`] is given.
    #[inline]
    pub fn plus(self, value: u8) -> Self {
        let hard = self.hard + value;
        let is_soft = (self.is_soft() | (value == 1)) & (hard <= 11);
        Self { hard, points: hard + 10 * u8::from(is_soft) }
    }

    /// Whether an ace counts 11.
    #[inline]
    pub fn is_soft(self) -> bool {
        self.points != self.hard
    }

    /// The best count.
    #[inline]
    pub fn points(self) -> u8 {
        self.points
    }
}

/// What a finished hand is worth, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standing {
    /// Over 21.
    Bust,
    /// 21 or under.
    Points(u8),
    /// 21 in the first two cards, without a split.
    Blackjack,
}

impl Standing {
    /// How a player's hand fares against the dealer's. A bust loses even to a bust.
    #[inline]
    pub(crate) fn against(self, dealer: Self) -> Ordering {
        if self == Self::Bust { Ordering::Less } else { self.cmp(&dealer) }
    }
}

/// A player's or the dealer's hand.
#[derive(Clone, Debug, Default)]
pub struct Hand {
    /// No hand draws at 21, and each card counts at least 1.
    cards: ArrayVec<Card, 21>,
    total: Total,
    split: bool,
    pub(super) doubled: bool,
    pub(super) surrendered: bool,
}

impl Hand {
    /// The cards, in the order dealt.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Their count.
    #[inline]
    pub fn total(&self) -> Total {
        self.total
    }

    /// Whether this is one of the two hands of a split.
    #[inline]
    pub fn is_split(&self) -> bool {
        self.split
    }

    /// One of the two hands of a split, before its second card.
    pub(super) fn split_from(card: Card) -> Self {
        let mut hand = Self { split: true, ..Self::default() };
        hand.push(card);
        hand
    }

    #[inline]
    pub(super) fn push(&mut self, card: Card) {
        self.cards.push(card);
        self.total = self.total.plus(value(card));
    }

    #[inline]
    pub(super) fn standing(&self) -> Standing {
        match self.total.points() {
            21 if self.cards.len() == 2 && !self.split => Standing::Blackjack,
            points @ ..=21 => Standing::Points(points),
            _ => Standing::Bust,
        }
    }

    /// Whether its player has a choice to make. 21, a double and a split ace stand by themselves.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        let is_split_ace = self.split && value(self.cards[0]) == 1;
        self.total.points() < 21 && !(self.doubled || self.surrendered || is_split_ace)
    }
}
