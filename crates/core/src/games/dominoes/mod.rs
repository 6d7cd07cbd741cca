//! Dominoes with a spinner, scored in fives, where a locked hand never ends the match.

mod hand;
mod layout;
#[cfg(test)]
mod tests;
mod tile;
mod view;

use std::fmt;

use hand::{Finish, Hand};
use layout::{End, Layout};
use serde::Deserialize;
use tile::Tile;

use super::{
    Chance, Illegal,
    matches::{Colour, Contest, Rake, Score, Side, Terms},
};
use crate::api;

/// A dominoes ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dominoes {
    targets: Vec<u32>,
    rake: Rake,
    options: Options,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    target: u32,
}

/// The only move: a tile on an end, as in `lay:4-6:left`, or a hand's first tile, as in `lay:4-6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lay {
    tile: Tile,
    end: Option<End>,
}

/// A match of dominoes.
#[derive(Clone, Debug)]
pub struct State {
    hand: Hand,
    /// Whether a riba has left a total at or past the target.
    overtime: bool,
    last_hand: Option<(Hand, Finish)>,
}

impl Contest for Dominoes {
    const NAME: &'static str = "dominoes";
    const RULESETS: &'static [&'static str] = &[include_str!("dominoes.toml")];

    type Move = Lay;
    type State = State;

    fn terms(&self) -> Terms<'_> {
        Terms { targets: &self.targets, target: self.options.target, rake: &self.rake }
    }

    fn begin(&self, _: [Option<Colour>; 2], chance: &mut impl Chance) -> State {
        State { hand: Hand::deal(None, chance), overtime: false, last_hand: None }
    }

    fn to_act(&self, state: &State) -> Side {
        state.hand.turn
    }

    fn read(&self, text: &str) -> Result<Lay, Illegal> {
        let lay = text.strip_prefix("lay:").ok_or_else(|| {
            Illegal(
                "the actions in dominoes are a tile and its end, as in lay:4-6:left, and resign; draws \
                 and passes are automatic"
                    .into(),
            )
        })?;
        let Some((tile, name)) = lay.split_once(':') else {
            return Ok(Lay { tile: lay.parse()?, end: None });
        };
        let end = End::ALL.into_iter().find(|end| end.name() == name);
        Illegal::unless(
            end.is_some(),
            format_args!("{name:?} is not an end: write left, right, up or down"),
        )?;
        Ok(Lay { tile: tile.parse()?, end })
    }

    fn moves(&self, State { hand, .. }: &State) -> Vec<Lay> {
        let held = hand.held[hand.turn].iter().copied();
        if hand.layout.is_empty() {
            held.map(|tile| Lay { tile, end: None }).filter(|&lay| hand.check(lay).is_ok()).collect()
        } else {
            held.flat_map(|tile| hand.layout.ends_for(tile).map(move |end| Lay { tile, end: Some(end) }))
                .collect()
        }
    }

    fn check(&self, state: &State, lay: &Lay) -> Result<(), Illegal> {
        state.hand.check(*lay)
    }

    fn play(
        &self,
        state: &mut State,
        score: &mut Score,
        lay: &Lay,
        chance: &mut impl Chance,
    ) -> Option<Side> {
        let side = state.hand.turn;
        let (scored, finish) = state.hand.play(*lay);
        score.add(side, scored);
        if let Some(finish) = finish {
            if let Some((winner, points)) = state.hand.award(finish) {
                score.add(winner, points);
            }
            state.last_hand = Some((state.hand.clone(), finish));
        }

        let winner = match (finish, state.overtime) {
            (Some(Finish::Riba), _) => {
                state.overtime = Side::BOTH.into_iter().any(|side| score.reached(side));
                None
            }
            (_, false) => score.reached(side).then_some(side),
            (Some(Finish::Out(_)), true) => score.ahead(),
            (None, true) => None,
        };
        if let (None, Some(finish)) = (winner, finish) {
            let opener = if finish == Finish::Riba { state.hand.locker } else { side };
            score.next_hand();
            state.hand = Hand::deal(Some(opener), chance);
        }
        winner
    }

    fn view(&self, state: &State, standing: api::MatchStanding, viewer: Option<Side>) -> api::outcome::Game {
        api::outcome::Game::Dominoes(view::of(state, standing, viewer))
    }
}

impl fmt::Display for Lay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lay:{}", self.tile)?;
        self.end.map_or(Ok(()), |end| write!(f, ":{}", end.name()))
    }
}
