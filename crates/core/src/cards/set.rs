//! Cards of one deck as the bits of one word, so that a hand is ranked in a few dozen instructions.

use std::{fmt, ops::BitOr, str::FromStr};

use super::{Card, Rank, Suit, UnknownCard};

/// A set of cards. Each suit has 16 bits, of which the lowest is its two.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardSet(u64);

/// Why a text is no set of cards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadCards {
    /// A word names no card.
    #[error(transparent)]
    Unknown(#[from] UnknownCard),
    /// A card is named twice.
    #[error("{0} is there twice, but a deck has only one")]
    Twice(Card),
}

impl CardSet {
    /// No cards.
    pub const EMPTY: Self = Self(0);

    /// These cards and `card`.
    #[inline(always)]
    pub const fn with(self, card: Card) -> Self {
        Self(self.0 | 1 << (card.index() % 4 * 16 + card.index() / 4))
    }

    /// Whether `card` is one of these.
    #[inline(always)]
    pub const fn contains(self, card: Card) -> bool {
        self.meets(Self::EMPTY.with(card))
    }

    /// Whether any card is in both sets.
    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How many cards there are.
    #[inline]
    pub const fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The ranks held in `suit`: bit 0 is the two, and bit 12 the ace.
    #[inline(always)]
    pub const fn ranks_in(self, suit: Suit) -> u32 {
        (self.0 >> (suit as u32 * 16)) as u16 as u32
    }

    /// The cards, by suit and within a suit from the lowest.
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(Card::new(Rank::ALL[bit % 16], Suit::ALL[bit / 16]))
        })
    }

    /// Visits every set of `count` cards that shares none with this one.
    pub fn each_apart(self, count: usize, mut visit: impl FnMut(Self)) {
        fn choose(chosen: CardSet, count: usize, from: &[CardSet], visit: &mut impl FnMut(CardSet)) {
            match count {
                0 => visit(chosen),
                1 => from.iter().for_each(|&card| visit(chosen | card)),
                _ => (0..from.len()).for_each(|at| choose(chosen | from[at], count - 1, &from[..at], visit)),
            }
        }
        let others: Vec<Self> =
            Card::all().filter(|&card| !self.contains(card)).map(|card| Self::EMPTY.with(card)).collect();
        choose(Self::EMPTY, count, &others, &mut visit);
    }

    /// The ranks held in a suit that has five cards or more, or 0 if none has.
    #[inline(always)]
    pub(super) const fn flush(self) -> u32 {
        // Counts the four suits at once. Adding 11 carries a count of five or more into its bit 4.
        let twos = self.0 - (self.0 >> 1 & 0x5555_5555_5555_5555);
        let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
        let eights = (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        let long = (eights + (eights >> 8) + 0x000b_000b_000b_000b) & 0x0010_0010_0010_0010;
        if long == 0 { 0 } else { (self.0 >> (long.trailing_zeros() - 4)) as u16 as u32 }
    }

    /// The ranks that are held at least once, twice, three times and four times.
    #[inline(always)]
    pub(super) const fn repeats(self) -> [u32; 4] {
        let (c, d) = (self.ranks_in(Suit::Clubs), self.ranks_in(Suit::Diamonds));
        let (h, s) = (self.ranks_in(Suit::Hearts), self.ranks_in(Suit::Spades));
        [
            c | d | h | s,
            (c & d) | (h & s) | ((c | d) & (h | s)),
            (c & d & (h | s)) | (h & s & (c | d)),
            c & d & h & s,
        ]
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl FromStr for CardSet {
    type Err = BadCards;

    /// Reads cards with white space between them.
    fn from_str(text: &str) -> Result<Self, BadCards> {
        text.split_whitespace().try_fold(Self::EMPTY, |set, text| {
            let card = text.parse()?;
            if set.contains(card) { Err(BadCards::Twice(card)) } else { Ok(set.with(card)) }
        })
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cards()).finish()
    }
}
