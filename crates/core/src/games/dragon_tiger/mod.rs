//! Dragon Tiger: one card each from a running shoe, and the higher wins. An ace is lowest.

#[cfg(test)]
mod tests;

use std::{cmp::Ordering, fmt};

use serde::Deserialize;

use super::{
    Bet, Chance, Felt, Game, Illegal, Limited, Line, NoAction, Payout, Physical, Seat,
    game::{admit_side_bets, spot_among},
    shoe_settings::{ShoeOptions, ShoeSettings},
};
use crate::{
    api,
    cards::{Card, Rank, ShoeRule, Suit},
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
    suited_tie: Option<Odds>,
    big_small: Option<Odds>,
    odd_even: Option<Odds>,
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
    /// The cards are of one rank and suit.
    SuitedTie,
    /// The dragon's card is over 7.
    DragonBig,
    /// The dragon's card is under 7.
    DragonSmall,
    /// The dragon's card is odd, and no 7.
    DragonOdd,
    /// The dragon's card is even.
    DragonEven,
    /// The tiger's card is over 7.
    TigerBig,
    /// The tiger's card is under 7.
    TigerSmall,
    /// The tiger's card is odd, and no 7.
    TigerOdd,
    /// The tiger's card is even.
    TigerEven,
}

impl Spot {
    /// In the order of the variants. None has a field, since programs may cast them.
    const ALL: [(Self, &str); 12] = [
        (Self::Dragon, "dragon"),
        (Self::Tiger, "tiger"),
        (Self::Tie, "tie"),
        (Self::SuitedTie, "suited-tie"),
        (Self::DragonBig, "dragon-big"),
        (Self::DragonSmall, "dragon-small"),
        (Self::DragonOdd, "dragon-odd"),
        (Self::DragonEven, "dragon-even"),
        (Self::TigerBig, "tiger-big"),
        (Self::TigerSmall, "tiger-small"),
        (Self::TigerOdd, "tiger-odd"),
        (Self::TigerEven, "tiger-even"),
    ];
}

impl DragonTiger {
    /// What `stake` on `spot` comes to on `cards`: the dragon's, then the tiger's.
    pub(crate) fn pay(&self, spot: Spot, stake: Amount, cards: [Card; 2]) -> Payout {
        let [dragon, tiger] = cards.map(|card| card.rank().ace_low());
        let won = match spot {
            Spot::Dragon | Spot::Tiger if winner(cards) == Spot::Tie => {
                return Line::named("tie").returning(self.returned_on_tie.of(stake));
            }
            Spot::Dragon | Spot::Tiger | Spot::Tie => winner(cards) == spot,
            Spot::SuitedTie => cards[0] == cards[1],
            Spot::DragonBig => dragon > 7,
            Spot::DragonSmall => dragon < 7,
            Spot::DragonOdd => dragon % 2 == 1 && dragon != 7,
            Spot::DragonEven => dragon % 2 == 0,
            Spot::TigerBig => tiger > 7,
            Spot::TigerSmall => tiger < 7,
            Spot::TigerOdd => tiger % 2 == 1 && tiger != 7,
            Spot::TigerEven => tiger % 2 == 0,
        };
        self.odds(spot)
            .filter(|_| won)
            .map_or(Payout::LOST, |odds| Line::WIN.returning(odds.with_stake(stake)))
    }

    /// None if the ruleset does not offer `spot`.
    fn odds(&self, spot: Spot) -> Option<Odds> {
        match spot {
            Spot::Dragon => Some(self.pays.dragon),
            Spot::Tiger => Some(self.pays.tiger),
            Spot::Tie => Some(self.pays.tie),
            Spot::SuitedTie => self.pays.suited_tie,
            Spot::DragonBig | Spot::DragonSmall | Spot::TigerBig | Spot::TigerSmall => self.pays.big_small,
            Spot::DragonOdd | Spot::DragonEven | Spot::TigerOdd | Spot::TigerEven => self.pays.odd_even,
        }
    }

    fn offered(&self) -> impl Iterator<Item = Spot> + Clone {
        Spot::ALL.into_iter().map(|(spot, _)| spot).filter(|&spot| self.odds(spot).is_some())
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
    const RULESETS: &'static [&'static str] =
        &[include_str!("dragon-tiger.toml"), include_str!("grand.toml")];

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
        self.offered().collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        spot_among(self.offered(), "Dragon Tiger", text)
    }

    fn limited(&self, spot: Spot) -> Limited {
        if matches!(spot, Spot::Dragon | Spot::Tiger | Spot::Tie) {
            Limited::InTotal
        } else {
            Limited::AsSideBet
        }
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        self.odds(spot).map_or(Amount::ZERO, |odds| odds.of(stake))
    }

    /// Each two ranks, in one suit and in two.
    fn results(&self) -> usize {
        13 * 13 * 2
    }

    fn returned_on(&self, result: usize, spot: Spot, stake: Amount) -> Amount {
        let dragon = Card::new(Rank::ALL[result % 13], Suit::Clubs);
        let tiger = Card::new(Rank::ALL[result / 13 % 13], Suit::ALL[result / (13 * 13)]);
        self.pay(spot, stake, [dragon, tiger]).returned
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        admit_side_bets(self, bets, "dragon, tiger or tie")
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> [Card; 2] {
        let cards = ["dragon", "tiger"]
            .map(|side| felt.deal(chance, Physical::shown(format_args!("the {side}'s card"))));
        felt.settle_rest(|bet| self.pay(bet.spot, bet.stake, cards));
        cards
    }

    fn view(&self, &cards: &[Card; 2], _: &Felt<Spot>, _: Option<Seat>) -> api::outcome::Game {
        let [dragon, tiger] = cards.map(|card| card.to_string());
        let winner = winner(cards).to_string();
        api::outcome::Game::DragonTiger(api::DragonTigerOutcome { dragon, tiger, winner })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].1)
    }
}
