//! Bura, the Georgian trick-taking game, with hands of three cards or of five.

mod cards;
mod hand;
mod moves;
#[cfg(test)]
mod tests;
mod view;

use cards::Cards;
use hand::{End, Hand, Trick};
use moves::{BIDS, Move};
use serde::Deserialize;

use super::{
    Chance, Faces, Illegal,
    matches::{Colour, Contest, Ladder, Naming, Rake, Score, Side, Terms},
};
use crate::{api, cards::Rank};

/// A Bura ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bura {
    variant: Variant,
    targets: Vec<u32>,
    ladder: Ladder,
    rake: Rake,
    options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Variant {
    ThreeCard,
    FiveCard,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    target: u32,
    #[serde(default)]
    molodka: bool,
    #[serde(default)]
    royal_bura: bool,
}

/// A match of Bura.
#[derive(Clone, Debug)]
pub struct State {
    colour: Option<Colour>,
    guess: Option<Colour>,
    hand: Hand,
    last_hand: Option<Ended>,
}

/// What is remembered of a finished hand.
#[derive(Clone, Copy, Debug)]
struct Ended {
    end: End,
    points: u32,
    last_trick: Option<Trick>,
}

impl Variant {
    fn hand_size(self) -> usize {
        match self {
            Self::ThreeCard => 3,
            Self::FiveCard => 5,
        }
    }

    /// The pack has every card from this face up to the ace.
    fn lowest(self) -> Rank {
        match self {
            Self::ThreeCard => Rank::Ten,
            Self::FiveCard => Rank::Six,
        }
    }
}

impl Contest for Bura {
    const NAME: &'static str = "bura";
    const RULESETS: &'static [&'static str] =
        &[include_str!("three-card.toml"), include_str!("five-card.toml")];

    type Move = Move;
    type State = State;

    fn terms(&self) -> Terms<'_> {
        Terms { targets: &self.targets, target: self.options.target, rake: &self.rake }
    }

    fn validate(&self) -> Result<(), Illegal> {
        let fits = self.variant == Variant::ThreeCard || !self.options.royal_bura;
        Illegal::unless(fits, "option royal_bura belongs to three-card Bura")
    }

    fn naming(&self) -> Naming {
        match self.variant {
            Variant::ThreeCard => Naming::Joiner,
            Variant::FiveCard => Naming::Both,
        }
    }

    fn begin(&self, [chosen, guess]: [Option<Colour>; 2], chance: &mut impl Chance) -> State {
        let colour = match self.variant {
            Variant::ThreeCard => {
                let spell = |index: usize| Colour::BOTH[index].to_string();
                Some(Colour::BOTH[chance.below(2, Faces::Spelled(&spell)) as usize])
            }
            Variant::FiveCard => chosen,
        };
        let leader = if guess == colour { Side::Joiner } else { Side::Creator };
        State { colour, guess, hand: Hand::deal(self.variant, leader, chance), last_hand: None }
    }

    fn to_act(&self, state: &State) -> Side {
        state.hand.doubling.to_act(state.hand.turn)
    }

    fn read(&self, text: &str) -> Result<Move, Illegal> {
        text.parse()
    }

    fn moves(&self, State { hand, .. }: &State) -> Vec<Move> {
        let verbs: &[fn(Cards) -> Move] =
            if hand.lead.is_empty() { &[Move::Lead] } else { &[Move::Answer, Move::Pass] };
        let with_cards = verbs.iter().flat_map(|verb| hand.held[hand.turn].subsets().map(verb));
        let candidates =
            with_cards.chain([Move::Counter, Move::Claim, Move::Declare]).chain(BIDS.map(Move::Bid));
        candidates.filter(|&candidate| hand.check(self, candidate).is_ok()).collect()
    }

    fn check(&self, state: &State, chosen: &Move) -> Result<(), Illegal> {
        state.hand.check(self, *chosen)
    }

    fn play(
        &self,
        state: &mut State,
        score: &mut Score,
        chosen: &Move,
        chance: &mut impl Chance,
    ) -> Option<Side> {
        let end = state.hand.play(self, *chosen)?;
        let points = end.winner.map_or(0, |_| state.hand.doubling.value(&self.ladder));
        state.last_hand = Some(Ended { end, points, last_trick: state.hand.last_trick });
        if let Some(winner) = end.winner {
            score.add(winner, points);
            if score.reached(winner) {
                return Some(winner);
            }
        }
        score.next_hand();
        state.hand = Hand::deal(self.variant, end.winner.unwrap_or(state.hand.first_leader), chance);
        None
    }

    fn disguise(&self, chosen: &Move) -> Option<String> {
        let Move::Pass(cards) = chosen else { return None };
        Some(format!("pass:{}", vec!["??"; cards.len()].join("+")))
    }

    fn view(&self, state: &State, standing: api::MatchStanding, viewer: Option<Side>) -> api::outcome::Game {
        api::outcome::Game::Bura(view::of(self, state, standing, viewer))
    }
}
