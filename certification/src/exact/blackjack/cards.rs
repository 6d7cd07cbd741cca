//! Cards counted by value alone, which is all that the main bet can tell apart.

use std::ops::{Add, Sub};

use cutcard::{cards::Card, games::blackjack::value};

/// The values of cards, with the ace as 1.
pub(super) const VALUES: [u8; 10] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/// The bits that count one value: enough for the 32 of eight decks, or the 42 aces that two hands could ask
/// for. The tens, of which there are 128, have the rest of the word.
const BITS: u8 = 6;

/// How many cards there are of each value, in one word, so that sets add and compare at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cards(u64);

impl Cards {
    /// A full shoe.
    pub(super) fn shoe(decks: u8) -> Self {
        assert!(decks <= 8, "a ruleset has at most eight decks");
        Self(Card::all().map(|card| Self::one(value(card)).0).sum::<u64>() * u64::from(decks))
    }

    /// The cards that are `left` of a shoe.
    pub(super) fn of(left: &[u8; 52]) -> Self {
        Self(Card::all().zip(left).map(|(card, &copies)| Self::one(value(card)).0 * u64::from(copies)).sum())
    }

    /// One card.
    #[inline]
    pub(super) fn one(value: u8) -> Self {
        Self(1 << (BITS * (value - 1)))
    }

    #[inline]
    pub(super) fn count(self, value: u8) -> u8 {
        let from_here = (self.0 >> (BITS * (value - 1))) as u8;
        if value == 10 { from_here } else { from_here % (1 << BITS) }
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        VALUES.into_iter().map(|value| u32::from(self.count(value))).sum()
    }

    /// Whether all of `some` are among these.
    #[inline]
    pub(super) fn holds(self, some: Self) -> bool {
        VALUES.into_iter().all(|value| some.count(value) <= self.count(value))
    }

    /// The chance that a card drawn from these has `value`.
    pub(super) fn chance_of(self, value: u8) -> f64 {
        f64::from(self.count(value)) / f64::from(self.len())
    }

    /// The chance that the next draws from these are the cards of `drawn`, in one given order.
    pub(super) fn chance_to_deal(self, drawn: Self) -> f64 {
        let (mut ways, mut all, mut left) = (1.0, 1.0, f64::from(self.len()));
        for value in VALUES {
            for taken in 0..drawn.count(value) {
                ways *= f64::from(self.count(value).saturating_sub(taken));
                all *= left;
                left -= 1.0;
            }
        }
        if ways == 0.0 { 0.0 } else { ways / all }
    }
}

impl Add for Cards {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cards {
    type Output = Self;

    /// These without `other`, all of which must be among them.
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
