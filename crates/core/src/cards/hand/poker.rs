//! The best five-card poker hand among five, six or seven cards.

use super::{CLASS_SHIFT, HandClass, HandRank, highest, pack, run};
use crate::cards::{CardSet, Rank};

const ACE: u32 = 1 << Rank::Ace as u32;

/// The strength of a five-card hand. A-2-3-4-5 is the lowest straight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PokerRank(u32);

/// A kind of five-card hand, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PokerClass {
    /// None of the others.
    HighCard,
    /// Two cards of one rank.
    Pair,
    /// Pairs of two ranks.
    TwoPair,
    /// Three cards of one rank.
    ThreeOfAKind,
    /// Five ranks in a row.
    Straight,
    /// Five cards of one suit.
    Flush,
    /// Three of a kind and a pair.
    FullHouse,
    /// Four cards of one rank.
    FourOfAKind,
    /// A straight in one suit, up to king high.
    StraightFlush,
    /// Ten to ace in one suit.
    RoyalFlush,
}

impl HandRank for PokerRank {
    type Class = PokerClass;
    const CARDS: usize = 5;

    #[inline]
    fn of(cards: CardSet) -> Self {
        use PokerClass::*;
        let rank = |class: PokerClass, made_of, kickers| Self(pack(class as u32, made_of, kickers));

        // Seven cards that hold a flush have too few left for a full house or four of a kind.
        let flush = cards.flush();
        if flush != 0 {
            return match run(flush, 5) {
                0 => rank(Flush, highest(flush, 5), 0),
                ACE => rank(RoyalFlush, ACE, 0),
                top => rank(StraightFlush, top, 0),
            };
        }
        let [ranks, pairs, threes, four] = cards.repeats();
        let (three, straight) = (highest(threes, 1), run(ranks, 5));
        if four != 0 {
            rank(FourOfAKind, four, highest(ranks ^ four, 1))
        } else if three != 0 && pairs != three {
            rank(FullHouse, three, highest(pairs ^ three, 1))
        } else if straight != 0 {
            rank(Straight, straight, 0)
        } else if three != 0 {
            rank(ThreeOfAKind, three, highest(ranks ^ three, 2))
        } else if pairs == 0 {
            rank(HighCard, highest(ranks, 5), 0)
        } else if pairs.is_power_of_two() {
            rank(Pair, pairs, highest(ranks ^ pairs, 3))
        } else {
            let two = highest(pairs, 2);
            rank(TwoPair, two, highest(ranks ^ two, 1))
        }
    }

    #[inline]
    fn class(self) -> PokerClass {
        PokerClass::ALL[(self.0 >> CLASS_SHIFT) as usize]
    }
}

impl HandClass for PokerClass {
    const ALL: &'static [Self] = &[
        Self::HighCard,
        Self::Pair,
        Self::TwoPair,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::Flush,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::StraightFlush,
        Self::RoyalFlush,
    ];

    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    fn name(self) -> &'static str {
        match self {
            Self::HighCard => "high-card",
            Self::Pair => "pair",
            Self::TwoPair => "two-pair",
            Self::ThreeOfAKind => "three-of-a-kind",
            Self::Straight => "straight",
            Self::Flush => "flush",
            Self::FullHouse => "full-house",
            Self::FourOfAKind => "four-of-a-kind",
            Self::StraightFlush => "straight-flush",
            Self::RoyalFlush => "royal-flush",
        }
    }
}
