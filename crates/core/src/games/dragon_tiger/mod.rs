//! Dragon Tiger: one card each from a running shoe, and the higher wins. An ace is lowest.

#[cfg(test)]
mod tests;

use std::{cmp::Ordering, fmt};

use serde::Deserialize;

use super::{
    Chance, Felt, Game, Illegal, Line, NoAction, Payout, Physical, Seat,
    shoe_settings::{ShoeOptions, ShoeSettings},
};
use crate::{
    api,
    cards::{Card, ShoeRule},
    money::{Amount, Currency, Odds},
};

/// A Dragon Tiger ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DragonTiger {
    returned_on_tie: Odds,
    shoe: ShoeSettings,
    pays: Pays,
    #[serde(default)]
    options: ShoeOptions,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pays {
    dragon: Odds,
    tiger: Odds,
    tie: Odds,
}

/// A Dragon Tiger bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// The dragon's card is the higher.
    Dragon,
    /// The tiger's card is the higher.
    Tiger,
    /// The cards are of one rank.
    Tie,
}

impl DragonTiger {
    /// What `stake` on `spot` comes to on `cards`: the dragon's, then the tiger's.
    pub(crate) fn pay(&self, spot: Spot, stake: Amount, cards: [Card; 2]) -> Payout {
        match winner(cards) {
            winner if winner == spot => Line::WIN.returning(self.odds(spot).with_stake(stake)),
            Spot::Tie => Line::named("tie").returning(self.returned_on_tie.of(stake)),
            _ => Payout::LOST,
        }
    }

    fn odds(&self, spot: Spot) -> Odds {
        match spot {
            Spot::Dragon => self.pays.dragon,
            Spot::Tiger => self.pays.tiger,
            Spot::Tie => self.pays.tie,
        }
    }
}

fn winner([dragon, tiger]: [Card; 2]) -> Spot {
    match dragon.rank().ace_low().cmp(&tiger.rank().ace_low()) {
        Ordering::Greater => Spot::Dragon,
        Ordering::Less => Spot::Tiger,
        Ordering::Equal => Spot::Tie,
    }
}

impl Game for DragonTiger {
    const NAME: &'static str = "dragon-tiger";
    const RULESETS: &'static [&'static str] = &[include_str!("dragon-tiger.toml")];

    type Spot = Spot;
    type Action = NoAction;
    type Round = [Card; 2];

    fn validate(&self) -> Result<(), Illegal> {
        let (part, whole) = self.returned_on_tie.fraction();
        Illegal::unless(part <= whole, "`returned_on_tie` must be 0 to 1")?;
        self.shoe.validate(self.options, 2)
    }

    fn shoe(&self) -> Option<ShoeRule> {
        Some(self.shoe.rule(self.options))
    }

    fn spots(&self) -> Vec<Spot> {
        Spot::ALL.to_vec()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        Spot::ALL.into_iter().find(|spot| spot.name() == text).ok_or_else(|| {
            Illegal(format!("Dragon Tiger's spots are {}", Spot::ALL.map(Spot::name).join(", ")))
        })
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        self.odds(spot).of(stake)
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> [Card; 2] {
        let cards = ["dragon", "tiger"]
            .map(|side| felt.deal(chance, Physical::shown(format_args!("the {side}'s card"))));
        felt.settle_rest(|bet| self.pay(bet.spot, bet.stake, cards));
        cards
    }

    fn view(&self, &cards: &[Card; 2], _: &Felt<Spot>, _: Option<Seat>) -> api::outcome::Game {
        let [dragon, tiger] = cards.map(|card| card.to_string());
        let winner = winner(cards).name().into();
        api::outcome::Game::DragonTiger(api::DragonTigerOutcome { dragon, tiger, winner })
    }
}

impl Spot {
    const ALL: [Self; 3] = [Self::Dragon, Self::Tiger, Self::Tie];

    fn name(self) -> &'static str {
        match self {
            Self::Dragon => "dragon",
            Self::Tiger => "tiger",
            Self::Tie => "tie",
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
