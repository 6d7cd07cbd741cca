//! A card, in the protocol's order: by rank from 2 to ace, and within a rank clubs to spades.

use std::{fmt, str::FromStr};

const RANK_LETTERS: &[u8; 13] = b"23456789TJQKA";
const SUIT_LETTERS: &[u8; 4] = b"cdhs";

/// A card's rank, ace high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// Written `2`.
    Two,
    /// Written `3`.
    Three,
    /// Written `4`.
    Four,
    /// Written `5`.
    Five,
    /// Written `6`.
    Six,
    /// Written `7`.
    Seven,
    /// Written `8`.
    Eight,
    /// Written `9`.
    Nine,
    /// Written `T`.
    Ten,
    /// Written `J`.
    Jack,
    /// Written `Q`.
    Queen,
    /// Written `K`.
    King,
    /// Written `A`.
    Ace,
}

impl Rank {
    /// Every rank, from two to ace.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// The rank's number with the ace low: 1 for an ace, up to 13 for a king.
    #[inline]
    pub const fn ace_low(self) -> u8 {
        match self {
            Self::Ace => 1,
            _ => self as u8 + 2,
        }
    }
}

/// A card's suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// Written `c`.
    Clubs,
    /// Written `d`.
    Diamonds,
    /// Written `h`.
    Hearts,
    /// Written `s`.
    Spades,
}

impl Suit {
    /// Every suit, in the protocol's order.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// Whether this is diamonds or hearts.
    #[inline]
    pub(crate) const fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// One of the 52 cards, written as in `Ts`. It is also read as `10s` or `TS`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

/// A text that names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card: write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s), such as Ts")]
pub struct UnknownCard(pub String);

impl Card {
    /// The card of that rank and suit.
    #[inline]
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self(rank as u8 * 4 + suit as u8)
    }

    /// The card at `index` in the protocol's order, where 2c is 0 and As is 51.
    ///
    /// # Panics
    /// If `index` is 52 or more.
    #[inline]
    pub const fn at(index: usize) -> Self {
        assert!(index < 52, "a deck has 52 cards");
        Self(index as u8)
    }

    /// All 52 cards, in the protocol's order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..52).map(Self)
    }

    /// The card's place in the protocol's order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The card's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() / 4]
    }

    /// The card's suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() % 4]
    }
}

impl FromStr for Card {
    type Err = UnknownCard;

    fn from_str(text: &str) -> Result<Self, UnknownCard> {
        let find =
            |letters: &[u8], letter: u8| letters.iter().position(|known| known.eq_ignore_ascii_case(&letter));
        let (rank, suit) = match *text.as_bytes() {
            [b'1', b'0', suit] => (find(RANK_LETTERS, b'T'), find(SUIT_LETTERS, suit)),
            [rank, suit] => (find(RANK_LETTERS, rank), find(SUIT_LETTERS, suit)),
            _ => (None, None),
        };
        rank.zip(suit).map(|(rank, suit)| Self::at(rank * 4 + suit)).ok_or_else(|| UnknownCard(text.into()))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", char::from(RANK_LETTERS[*self as usize]))
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", char::from(SUIT_LETTERS[*self as usize]))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank(), self.suit())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_numbered_by_rank_and_then_suit() {
        for (text, index) in
            [("2c", 0), ("2s", 3), ("3c", 4), ("Ts", 35), ("10s", 35), ("TS", 35), ("as", 51)]
        {
            assert_eq!(text.parse::<Card>().unwrap().index(), index, "{text}");
        }
        assert!(Card::all().all(|card| card.to_string().parse() == Ok(card)));
        for text in ["", "T", "1s", "11s", "Tx", "Tss", "♠A"] {
            assert_eq!(text.parse::<Card>(), Err(UnknownCard(text.into())));
        }
    }
}
