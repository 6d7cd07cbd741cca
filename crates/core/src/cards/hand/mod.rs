//! Ranks poker and Brag hands, as numbers that compare as the hands do.
//!
//! A rank is three fields: the class, the ranks that make it, and the kickers. The last two have a bit
//! for each rank, so that the highest card in which two hands differ decides, and a suit never does.
//! There is no lookup table to trust: the tests count every hand against the published totals.

mod brag;
mod poker;
#[cfg(test)]
mod tests;

use std::fmt::Debug;

pub use brag::{BragClass, BragRank};
pub use poker::{PokerClass, PokerRank};

use super::CardSet;

/// The strength of a hand. The greater rank wins, and equal ranks tie.
pub trait HandRank: Copy + Debug + Ord + Send + Sync + 'static {
    /// The kinds of hand that a paytable tells apart.
    type Class: HandClass;
    /// How many cards make a hand.
    const CARDS: usize;

    /// The rank of the best hand among `cards`.
    fn of(cards: CardSet) -> Self;

    /// The kind of hand.
    fn class(self) -> Self::Class;
}

/// A kind of hand, such as a flush.
pub trait HandClass: Copy + Debug + Ord + Send + Sync + 'static {
    /// Every class, from the weakest.
    const ALL: &'static [Self];

    /// The class's place in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// How rulesets, outcomes and settlements spell it.
    fn name(self) -> &'static str;
}

const RANK_BITS: u32 = 13;
const CLASS_SHIFT: u32 = 2 * RANK_BITS;

#[inline(always)]
const fn pack(class: u32, made_of: u32, kickers: u32) -> u32 {
    class << CLASS_SHIFT | made_of << RANK_BITS | kickers
}

/// The highest `count` of `ranks`, or all of them if there are fewer.
#[inline(always)]
const fn highest(ranks: u32, mut count: u32) -> u32 {
    let mut rest = ranks;
    while count > 0 && rest != 0 {
        rest ^= 1 << rest.ilog2();
        count -= 1;
    }
    ranks ^ rest
}

/// The top rank of the best `length` ranks in a row, or 0. An ace is high or low, but never in between.
#[inline(always)]
const fn run(ranks: u32, mut length: u32) -> u32 {
    let mut tops = ranks << 1 | ranks >> (RANK_BITS - 1);
    while length > 1 {
        tops &= tops << 1;
        length -= 1;
    }
    highest(tops >> 1, 1)
}
