//! A three-card Brag hand. With three cards a run is rarer than a flush, and ranks above it.

use super::{CLASS_SHIFT, HandClass, HandRank, pack, run};
use crate::cards::{CardSet, Rank, Suit};

const THREES: u32 = 1 << Rank::Three as u32;

/// The strength of three cards. 3-3-3 is the best prial, A-2-3 the lowest run, and K-A-2 no run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BragRank(u32);

/// A kind of three-card hand, from the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BragClass {
    /// None of the others.
    HighCard,
    /// Two cards of one rank.
    Pair,
    /// Three cards of one suit.
    Flush,
    /// Three ranks in a row.
    Run,
    /// A run in one suit.
    RunningFlush,
    /// Three cards of one rank.
    Prial,
}

impl HandRank for BragRank {
    type Class = BragClass;
    const CARDS: usize = 3;

    #[inline]
    fn of(cards: CardSet) -> Self {
        use BragClass::*;
        let rank = |class: BragClass, made_of, kickers| Self(pack(class as u32, made_of, kickers));

        let [ranks, pair, prial, _] = cards.repeats();
        let suited = Suit::ALL.iter().any(|&suit| cards.ranks_in(suit) == ranks);
        match run(ranks, 3) {
            _ if prial == THREES => rank(Prial, 1 << Rank::Ace as u32, THREES), // just above three aces
            _ if prial != 0 => rank(Prial, prial, 0),
            _ if pair != 0 => rank(Pair, pair, ranks ^ pair),
            0 if suited => rank(Flush, ranks, 0),
            0 => rank(HighCard, ranks, 0),
            top if suited => rank(RunningFlush, top, 0),
            top => rank(Run, top, 0),
        }
    }

    #[inline]
    fn class(self) -> BragClass {
        BragClass::ALL[(self.0 >> CLASS_SHIFT) as usize]
    }
}

impl HandClass for BragClass {
    const ALL: &'static [Self] =
        &[Self::HighCard, Self::Pair, Self::Flush, Self::Run, Self::RunningFlush, Self::Prial];

    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    fn name(self) -> &'static str {
        match self {
            Self::HighCard => "high-card",
            Self::Pair => "pair",
            Self::Flush => "flush",
            Self::Run => "run",
            Self::RunningFlush => "running-flush",
            Self::Prial => "prial",
        }
    }
}
