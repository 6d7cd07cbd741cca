//! What a two-seat game supplies to become a [`Match`](super::Match): its moves, and no money.

use std::fmt;

use serde::de::DeserializeOwned;

use super::{Colour, Naming, Rake, Score, Side};
use crate::{
    api,
    games::{Chance, Illegal},
};

/// The rules of a game in which exactly one of two seats is to act. `self` is its parsed ruleset.
///
/// The moves that a seat is offered, and the words in which it is refused, depend only on what it may see.
pub trait Contest: DeserializeOwned + Send + Sync + 'static {
    /// The `game` that a ruleset names.
    const NAME: &'static str;
    /// The version of the game's code, together with the code that all matches share.
    const ENGINE: u32 = 1;
    /// The built-in rulesets, as TOML.
    const RULESETS: &'static [&'static str];

    /// A move, which displays in its one canonical spelling, without white space.
    type Move: Clone + PartialEq + fmt::Display + Send + Sync;
    /// The hand in play, hidden parts included, and how the one before it ended.
    type State: Clone + Send + Sync;

    /// The part of the ruleset that every match has.
    fn terms(&self) -> Terms<'_>;

    /// Checks the rest of the ruleset.
    fn validate(&self) -> Result<(), Illegal> {
        Ok(())
    }

    /// Which seats name a colour as they sit.
    fn naming(&self) -> Naming {
        Naming::Neither
    }

    /// Deals the first hand. `named` holds each seat's colour.
    fn begin(&self, named: [Option<Colour>; 2], chance: &mut impl Chance) -> Self::State;

    /// The seat that decides next.
    fn to_act(&self, state: &Self::State) -> Side;

    /// Reads a move, without regard to the state of any match.
    fn read(&self, text: &str) -> Result<Self::Move, Illegal>;

    /// What the seat to act may do.
    fn moves(&self, state: &Self::State) -> Vec<Self::Move>;

    /// Why the seat to act may not make the move `chosen`, if it may not.
    fn check(&self, state: &Self::State, chosen: &Self::Move) -> Result<(), Illegal>;

    /// Makes a checked move and plays on to the next decision, or returns the winner of the match.
    fn play(
        &self,
        state: &mut Self::State,
        score: &mut Score,
        chosen: &Self::Move,
        chance: &mut impl Chance,
    ) -> Option<Side>;

    /// How others see `chosen`, if it holds a secret.
    fn disguise(&self, _chosen: &Self::Move) -> Option<String> {
        None
    }

    /// What `viewer` sees; `None` is a spectator.
    fn view(
        &self,
        state: &Self::State,
        standing: api::MatchStanding,
        viewer: Option<Side>,
    ) -> api::outcome::Game;
}

/// What a match is played to, and what it costs.
pub struct Terms<'a> {
    /// The targets that a table's creator may choose among.
    pub targets: &'a [u32],
    /// The one chosen.
    pub target: u32,
    /// The house's share.
    pub rake: &'a Rake,
}
