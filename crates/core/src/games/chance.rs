//! The only source of chance that a game sees.

use std::fmt;

use super::BetNo;
use crate::{
    cards::{Card, Shoe},
    fair::{Purpose, Stream},
};

/// The protocol's three operations. Behind them is the fair stream in the service, the verifier and the
/// simulator, a script in tests and `settle`, or an enumeration of every outcome.
pub trait Chance {
    /// A uniform value in `0..bound`.
    fn below(&mut self, bound: u32, faces: Faces<'_>) -> u32;

    /// An index, each as likely as its weight.
    fn pick(&mut self, weights: &[u32], faces: Faces<'_>) -> usize;

    /// Removes one item from an urn that holds `urn[i]` items of kind `i`, and returns its kind.
    fn take(&mut self, urn: &mut [u8], faces: Faces<'_>) -> usize;

    /// Runs `draw` on the stream of `purpose` in place of the table's. A source with a single stream, as
    /// in a simulation, has nothing to switch.
    #[inline]
    fn on<T>(&mut self, _purpose: Purpose<BetNo>, draw: impl FnOnce(&mut Self) -> T) -> T {
        draw(self)
    }

    /// Runs `draw`, which a studio makes with a real wheel, dice, cards or balls. Any other source draws it like the rest.
    #[inline(always)]
    fn physical<T>(&mut self, _what: Physical<'_>, draw: impl FnOnce(&mut Self) -> T) -> T {
        draw(self)
    }

    /// Whether people make the physical draws, in the players' sight. A game then asks for each only when its time has
    /// come. Otherwise it draws all that it can at the start, and keeps that hidden.
    #[inline(always)]
    fn is_live(&self) -> bool {
        false
    }

    /// Where a studio deals one run of cards to a crowd, and only some of its players are played again: how long that
    /// run was.
    fn longest_run(&self) -> usize {
        0
    }

    /// Takes a card from `shoe`: a `take` over its counts. A source may find the same card a quicker way.
    fn card(&mut self, shoe: &mut Shoe) -> Card {
        let card = Card::at(self.take(&mut shoe.counts(), Faces::Cards));
        // Only a studio's shoe can run out, and its source has then given a stand-in.
        if shoe.left() > 0 {
            shoe.remove(card);
        }
        card
    }

    /// A six-sided die.
    #[inline]
    fn die(&mut self) -> u8 {
        self.below(6, Faces::From(1)) as u8 + 1
    }
}

/// Tells a dealer which physical draw is wanted.
#[derive(Clone, Copy)]
pub struct Physical<'a> {
    pub(super) what: fmt::Arguments<'a>,
    pub(super) face_down: bool,
}

impl<'a> Physical<'a> {
    /// One that everybody sees as it is made.
    #[inline(always)]
    pub(super) fn shown(what: fmt::Arguments<'a>) -> Self {
        Self { what, face_down: false }
    }

    /// A card, which may lie face down.
    #[inline(always)]
    pub(super) fn card(what: fmt::Arguments<'a>, face_down: bool) -> Self {
        Self { what, face_down }
    }
}

/// The word for a place that counts from 0: "first", "second".
pub(super) struct Nth(pub(super) usize);

impl fmt::Display for Nth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
        f.write_str(words.get(self.0).unwrap_or(&"next"))
    }
}

/// How a draw's result is written in a proof and in a script: as the value that it yields.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Faces<'a> {
    /// Index 0 is this number, index 1 the next, and so on.
    From(u32),
    /// The 52 cards, in order.
    Cards,
    /// A number for each index.
    Values(&'a [u32]),
    /// Any other spelling, which has no white space in it.
    Spelled(&'a dyn Fn(usize) -> String),
}

impl Faces<'_> {
    /// The spelling of result `index`.
    pub fn spell(self, index: usize) -> String {
        match self {
            Self::From(first) => (u64::from(first) + index as u64).to_string(),
            Self::Cards => Card::at(index).to_string(),
            Self::Values(values) => values[index].to_string(),
            Self::Spelled(spell) => spell(index),
        }
    }

    /// The spellings of so many `kinds` of result.
    pub(super) fn all(self, kinds: usize) -> Vec<String> {
        let mut values: Vec<String> = (0..kinds).map(|index| self.spell(index)).collect();
        values.dedup();
        values
    }

    /// The `possible` result that `text` names, or what is wrong with it.
    pub(super) fn find(
        self,
        text: &str,
        kinds: usize,
        possible: impl Fn(usize) -> bool,
    ) -> Result<usize, String> {
        let card = text.parse::<Card>().map(|card| card.to_string());
        let wanted = card.as_deref().unwrap_or(text);
        let named: Vec<usize> =
            (0..kinds).filter(|&index| self.spell(index).eq_ignore_ascii_case(wanted)).collect();
        if named.is_empty() {
            return Err(format!("is {text:?}, but the game needs {}", self.in_words(kinds)));
        }
        named
            .into_iter()
            .find(|&index| possible(index))
            .ok_or_else(|| format!("is {wanted}, but none is left to draw"))
    }

    pub(super) fn in_words(self, kinds: usize) -> String {
        match self {
            Self::Cards => "a card, such as Ts".into(),
            Self::From(first) => format!("a number from {first} to {}", self.spell(kinds - 1)),
            _ => format!("one of {}", self.all(kinds).join(" ")),
        }
    }
}

impl Chance for Stream {
    #[inline]
    fn below(&mut self, bound: u32, _: Faces<'_>) -> u32 {
        Stream::below(self, bound)
    }

    #[inline]
    fn pick(&mut self, weights: &[u32], _: Faces<'_>) -> usize {
        Stream::pick(self, weights)
    }

    #[inline]
    fn take(&mut self, urn: &mut [u8], _: Faces<'_>) -> usize {
        Stream::take(self, urn)
    }

    /// The same word gives the same card as in `take`, but from running totals that the shoe has kept.
    #[inline(always)]
    fn card(&mut self, shoe: &mut Shoe) -> Card {
        shoe.remove_at(Stream::below(self, shoe.left()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fair::Key;

    #[test]
    fn a_stream_deals_a_shoe_as_it_takes_from_an_urn() {
        for decks in 1..=8 {
            let key = Key::from([decks; 32]);
            let (mut dealing, mut shoe) = (key.stream(), Shoe::full(decks));
            let (mut taking, mut urn) = (key.stream(), [decks; 52]);
            for _ in 0..shoe.left() {
                assert_eq!(dealing.card(&mut shoe).index(), taking.take(&mut urn));
                assert_eq!(shoe.counts(), urn);
            }
        }
    }
}
