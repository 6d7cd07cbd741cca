//! A shoe is an urn, not a sequence: it knows how many of each card are left and nothing of their order.
//!
//! Each card is drawn as it is dealt, so a round can be verified at once, and its seed says nothing
//! about the next round's cards.

use std::{array, fmt, str::FromStr};

use super::Card;

/// How many running totals fit the vector registers that every processor has.
const LANES: usize = 8;
/// The 52 cards, and padding that makes whole vectors.
const PLACES: usize = 52_usize.next_multiple_of(LANES);

/// How many of each card are left, written as 52 digits in card order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shoe {
    /// How many cards are left up to and including each. They are signed, since x86-64 compares only
    /// those as vectors.
    running_totals: [i16; PLACES],
    left: u16,
}

/// Why a shoe cannot be dealt from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadShoe {
    /// The text is not 52 digits.
    #[error("a shoe must be 52 digits: how many of each card are left, from 2c to As")]
    Spelling,
    /// A card is there more often than in a full shoe.
    #[error("the shoe holds {count} of {card}, but the ruleset has {decks} deck(s)")]
    TooMany {
        /// The card.
        card: Card,
        /// How many of it the shoe holds.
        count: u8,
        /// How many decks a full shoe holds.
        decks: u8,
    },
    /// The shoe would have been refilled.
    #[error("the shoe holds {left} cards, but the ruleset refills it below {refill_below}")]
    TooFew {
        /// How many cards the shoe holds.
        left: u32,
        /// The fewest that a round starts with.
        refill_below: u32,
    },
    /// A shoe is given for a game that has none.
    #[error("this game deals from no running shoe, so its shoe must be `-`")]
    Unwanted,
}

impl Shoe {
    /// A shoe of `decks` whole decks.
    pub fn full(decks: u8) -> Self {
        Self::of([decks; 52])
    }

    /// The shoe that has `counts` of each card, in card order.
    fn of(counts: [u8; 52]) -> Self {
        let mut left = 0;
        let running_totals = array::from_fn(|card| {
            left += counts.get(card).map_or(0, |&count| i16::from(count));
            left
        });
        Self { running_totals, left: left as u16 }
    }

    /// How many cards are left.
    #[inline]
    pub fn left(&self) -> u32 {
        self.left.into()
    }

    /// How many of each card are left, in card order.
    #[inline]
    pub fn counts(&self) -> [u8; 52] {
        let totals = &self.running_totals;
        let mut counts = [totals[0] as u8; 52];
        for card in 1..52 {
            counts[card] = totals[card].wrapping_sub(totals[card - 1]) as u8;
        }
        counts
    }

    /// Removes a `card`.
    ///
    /// # Panics
    /// If none is left.
    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        let last_place = self.running_totals[card.index()] as u32 - 1;
        assert_eq!(self.remove_at(last_place), card, "a card is dealt from those that are left");
    }

    /// Removes the first card whose running total exceeds `place`.
    ///
    /// The totals that exceed it are just those that lose a card, so one pass without a branch both finds
    /// the card and removes it.
    ///
    /// # Panics
    /// If `place` is not below [`left`](Self::left).
    #[inline(always)]
    pub(crate) fn remove_at(&mut self, place: u32) -> Card {
        assert!(place < self.left(), "a card is dealt from those that are left");
        // Nothing here can wrap, and a check for it would keep the loop from running as vectors.
        let mut exceeding = [0_u16; LANES];
        for totals in self.running_totals.as_chunks_mut::<LANES>().0 {
            for lane in 0..LANES {
                let exceeds = totals[lane] > place as i16;
                totals[lane] = totals[lane].wrapping_sub(exceeds.into());
                exceeding[lane] = exceeding[lane].wrapping_add(exceeds.into());
            }
        }
        self.left -= 1;
        Card::at(PLACES.wrapping_sub(exceeding.into_iter().fold(0, u16::wrapping_add).into()))
    }
}

impl FromStr for Shoe {
    type Err = BadShoe;

    fn from_str(text: &str) -> Result<Self, BadShoe> {
        let digits =
            <[u8; 52]>::try_from(text.as_bytes()).ok().filter(|digits| digits.iter().all(u8::is_ascii_digit));
        Ok(Self::of(digits.ok_or(BadShoe::Spelling)?.map(|digit| digit - b'0')))
    }
}

impl fmt::Display for Shoe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counts().iter().try_for_each(|count| write!(f, "{count}"))
    }
}

impl fmt::Debug for Shoe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shoe({self})")
    }
}

/// The size of a shoe that lasts between rounds, and when it is refilled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShoeRule {
    /// How many decks a full shoe holds, 1 to 8.
    pub decks: u8,
    /// A round never starts with fewer cards than this. A full shoe's size refills it every round.
    pub refill_below: u32,
}

impl ShoeRule {
    /// A full shoe.
    pub fn full(self) -> Shoe {
        Shoe::full(self.decks)
    }

    /// Whether `shoe` is refilled before the next round.
    #[inline]
    pub fn refills(self, shoe: &Shoe) -> bool {
        shoe.left() < self.refill_below
    }

    /// Whether every round starts with a full shoe.
    pub fn is_always_fresh(self) -> bool {
        self.refill_below >= self.full().left()
    }

    /// The shoe that a round starts with when the last one left `shoe`.
    #[inline]
    pub(crate) fn after(self, shoe: Shoe) -> Shoe {
        if self.refills(&shoe) { self.full() } else { shoe }
    }

    /// Checks that a round could start with `shoe`.
    pub(crate) fn check(self, shoe: &Shoe) -> Result<(), BadShoe> {
        if let Some((card, count)) = Card::all().zip(shoe.counts()).find(|&(_, count)| count > self.decks) {
            return Err(BadShoe::TooMany { card, count, decks: self.decks });
        }
        if self.refills(shoe) {
            return Err(BadShoe::TooFew { left: shoe.left(), refill_below: self.refill_below });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_holds_the_card_that_a_sorted_shoe_has_there() {
        let uneven = "0080100000234567800000000000000111100000008000000090";
        let last_card = format!("{}1", "0".repeat(51));
        for text in [uneven, &"8".repeat(52), &"1".repeat(52), &last_card] {
            let shoe: Shoe = text.parse().unwrap();
            let copies = |(card, digit): (Card, u8)| std::iter::repeat_n(card, usize::from(digit - b'0'));
            let sorted: Vec<Card> = Card::all().zip(text.bytes()).flat_map(copies).collect();
            assert_eq!((shoe.left() as usize, shoe.to_string().as_str()), (sorted.len(), text));
            for (place, &card) in sorted.iter().enumerate() {
                let (mut dealt, mut digits) = (shoe, text.as_bytes().to_vec());
                digits[card.index()] -= 1;
                assert_eq!(dealt.remove_at(place as u32), card, "{text} at {place}");
                let mut without = shoe;
                without.remove(card);
                assert_eq!(without, dealt);
                assert_eq!(Ok(dealt), str::from_utf8(&digits).unwrap().parse());
            }
        }
    }
}
