//! Baccarat (punto banco): two hands that are drawn by fixed rules, from a running shoe.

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

/// A baccarat ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baccarat {
    shoe: ShoeSettings,
    pays: Pays,
    #[serde(default)]
    options: ShoeOptions,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pays {
    player: Odds,
    banker: Odds,
    tie: Odds,
    pair: Odds,
}

/// A baccarat bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// The player's hand wins. A tie returns the stake.
    Player,
    /// The banker's hand wins. A tie returns the stake.
    Banker,
    /// The hands have equal points.
    Tie,
    /// The player's first two cards are of one rank.
    PlayerPair,
    /// The banker's first two cards are of one rank.
    BankerPair,
}

/// Both hands, drawn to the end. Only the cards' ranks matter.
#[derive(Clone, Copy, Debug)]
pub struct Coup {
    player: Hand,
    banker: Hand,
}

#[derive(Clone, Copy, Debug)]
struct Hand {
    first: [Card; 2],
    third: Option<Card>,
}

impl Coup {
    /// Deals four to six cards from `next`: player, banker, player, banker, and any third cards.
    #[inline]
    pub(crate) fn deal(mut next: impl FnMut(&str) -> Card) -> Self {
        let cards = [
            next("player's first"),
            next("banker's first"),
            next("player's second"),
            next("banker's second"),
        ];
        let mut player = Hand { first: [cards[0], cards[2]], third: None };
        let mut banker = Hand { first: [cards[1], cards[3]], third: None };
        if player.points() < 8 && banker.points() < 8 {
            player.third = (player.points() <= 5).then(|| next("player's third"));
            let banker_draws = match (banker.points(), player.third.map(points)) {
                (held, None) => held <= 5,
                (0..=2, Some(_)) => true,
                (3, Some(third)) => third != 8,
                (4, Some(2..=7)) | (5, Some(4..=7)) | (6, Some(6..=7)) => true,
                _ => false,
            };
            banker.third = banker_draws.then(|| next("banker's third"));
        }
        Self { player, banker }
    }

    fn winner(&self) -> Spot {
        match self.player.points().cmp(&self.banker.points()) {
            Ordering::Greater => Spot::Player,
            Ordering::Less => Spot::Banker,
            Ordering::Equal => Spot::Tie,
        }
    }
}

impl Hand {
    #[inline]
    fn points(self) -> u8 {
        (points(self.first[0]) + points(self.first[1]) + self.third.map_or(0, points)) % 10
    }

    fn is_pair(self) -> bool {
        self.first[0].rank() == self.first[1].rank()
    }

    fn view(self) -> api::baccarat_outcome::Hand {
        api::baccarat_outcome::Hand {
            cards: self.first.iter().chain(&self.third).map(Card::to_string).collect(),
            points: self.points().into(),
            pair: self.is_pair(),
        }
    }
}

/// An ace is 1, and tens and faces are 0.
#[inline]
fn points(card: Card) -> u8 {
    card.rank().ace_low().min(10) % 10
}

impl Baccarat {
    /// What `stake` on `spot` comes to after `coup`.
    pub(crate) fn pay(&self, spot: Spot, stake: Amount, coup: &Coup) -> Payout {
        let won = match spot {
            Spot::Player | Spot::Banker if coup.winner() == Spot::Tie => return Line::PUSH.returning(stake),
            Spot::Player | Spot::Banker | Spot::Tie => coup.winner() == spot,
            Spot::PlayerPair => coup.player.is_pair(),
            Spot::BankerPair => coup.banker.is_pair(),
        };
        if won { Line::WIN.returning(self.odds(spot).with_stake(stake)) } else { Payout::LOST }
    }

    fn odds(&self, spot: Spot) -> Odds {
        match spot {
            Spot::Player => self.pays.player,
            Spot::Banker => self.pays.banker,
            Spot::Tie => self.pays.tie,
            Spot::PlayerPair | Spot::BankerPair => self.pays.pair,
        }
    }
}

impl Game for Baccarat {
    const NAME: &'static str = "baccarat";
    const RULESETS: &'static [&'static str] = &[include_str!("baccarat.toml")];

    type Spot = Spot;
    type Action = NoAction;
    type Round = Coup;

    fn validate(&self) -> Result<(), Illegal> {
        self.shoe.validate(self.options, 6)
    }

    fn shoe(&self) -> Option<ShoeRule> {
        Some(self.shoe.rule(self.options))
    }

    fn spots(&self) -> Vec<Spot> {
        Spot::ALL.to_vec()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        Spot::ALL
            .into_iter()
            .find(|spot| spot.name() == text)
            .ok_or_else(|| Illegal(format!("baccarat's spots are {}", Spot::ALL.map(Spot::name).join(", "))))
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        self.odds(spot).of(stake)
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Coup {
        let coup = Coup::deal(|whose| felt.deal(chance, Physical::shown(format_args!("the {whose} card"))));
        felt.settle_rest(|bet| self.pay(bet.spot, bet.stake, &coup));
        coup
    }

    fn view(&self, coup: &Coup, _: &Felt<Spot>, _: Option<Seat>) -> api::outcome::Game {
        api::outcome::Game::Baccarat(api::BaccaratOutcome {
            player: Some(coup.player.view()),
            banker: Some(coup.banker.view()),
            winner: coup.winner().name().into(),
        })
    }
}

impl Spot {
    const ALL: [Self; 5] = [Self::Player, Self::Banker, Self::Tie, Self::PlayerPair, Self::BankerPair];

    fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Banker => "banker",
            Self::Tie => "tie",
            Self::PlayerPair => "player-pair",
            Self::BankerPair => "banker-pair",
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
