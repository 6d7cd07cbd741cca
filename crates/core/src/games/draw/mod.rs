//! Plain draws: dice, a shuffled shoe or numbered balls, committed and verifiable like any round, but with
//! nothing to bet on. They are for backends that have games of their own.

#[cfg(test)]
mod tests;

use std::convert::Infallible;

use serde::Deserialize;

use super::{Chance, Faces, Felt, Game, Illegal, NoAction, Seat};
use crate::{
    api,
    cards::Card,
    money::{Amount, Currency},
};

/// The ruleset of a plain draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", content = "options", rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Draw {
    /// Dice that are numbered from 1.
    Dice {
        /// How many are thrown.
        dice: u32,
        /// How many faces each has.
        faces: u32,
    },
    /// Whole decks, shuffled together afresh each round.
    Shoe {
        /// How many decks.
        decks: u32,
    },
    /// Balls that are numbered from 1, and are not put back.
    Balls {
        /// How many are drawn.
        drawn: u32,
        /// How many there are.
        balls: u32,
    },
}

impl Game for Draw {
    const NAME: &'static str = "draw";
    const RULESETS: &'static [&'static str] =
        &[include_str!("dice.toml"), include_str!("shoe.toml"), include_str!("balls.toml")];

    type Spot = Infallible;
    type Action = NoAction;
    /// The index that each draw gave.
    type Round = Vec<usize>;

    fn validate(&self) -> Result<(), Illegal> {
        let within = |name: &str, value: u32, least: u32, most: u32| {
            let why = format_args!("`options.{name}` must be {least} to {most}, not {value}");
            Illegal::unless((least..=most).contains(&value), why)
        };
        match *self {
            Self::Dice { dice, faces } => {
                within("dice", dice, 1, 1000).and(within("faces", faces, 2, 10_000))
            }
            Self::Shoe { decks } => within("decks", decks, 1, 8),
            Self::Balls { drawn, balls } => {
                within("balls", balls, 2, 1000).and(within("drawn", drawn, 1, balls))
            }
        }
    }

    fn spots(&self) -> Vec<Infallible> {
        Vec::new()
    }

    fn spot(&self, _: &str) -> Result<Infallible, Illegal> {
        Err(Illegal("a plain draw takes no bets".into()))
    }

    fn most_won(&self, spot: Infallible, _: Amount, _: Currency) -> Amount {
        match spot {}
    }

    fn start(&self, _: &mut Felt<Infallible>, chance: &mut impl Chance) -> Vec<usize> {
        match *self {
            Self::Dice { dice, faces } => {
                (0..dice).map(|_| chance.below(faces, Faces::From(1)) as usize).collect()
            }
            Self::Shoe { decks } => {
                let mut urn = [decks as u8; 52];
                (0..52 * decks).map(|_| chance.take(&mut urn, Faces::Cards)).collect()
            }
            Self::Balls { drawn, balls } => {
                let mut urn = vec![1; balls as usize];
                (0..drawn).map(|_| chance.take(&mut urn, Faces::From(1))).collect()
            }
        }
    }

    fn view(&self, drawn: &Vec<usize>, _: &Felt<Infallible>, _: Option<Seat>) -> api::outcome::Game {
        let numbers = || drawn.iter().map(|&index| index as u32 + 1).collect();
        let mut outcome = api::DrawOutcome::default();
        match self {
            Self::Dice { .. } => outcome.dice = numbers(),
            Self::Shoe { .. } => {
                outcome.cards = drawn.iter().map(|&index| Card::at(index).to_string()).collect()
            }
            Self::Balls { .. } => outcome.balls = numbers(),
        }
        api::outcome::Game::Draw(outcome)
    }
}
