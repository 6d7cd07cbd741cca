//! Baccarat (punto banco): two hands that are drawn by fixed rules, from a running shoe.

mod coups;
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
    cards::{Card, ShoeRule},
    money::{Amount, Currency, Odds},
};

/// A baccarat ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baccarat {
    #[serde(default)]
    side_bets: bool,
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
    banker_six: Option<Odds>,
    big: Option<Odds>,
    small: Option<Odds>,
    either_pair: Option<Odds>,
    perfect_pair: Option<Odds>,
    bonus: Option<Bonus>,
    egalite: Option<[Odds; 10]>,
    super_six: Option<Odds>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bonus {
    natural: Odds,
    /// For a win by 4 to 9 points.
    margins: [Odds; 6],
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
    /// The coup takes five or six cards.
    Big,
    /// The coup takes four cards.
    Small,
    /// Either hand's first two cards are of one rank.
    EitherPair,
    /// Either hand's first two cards are of one rank and suit.
    PerfectPair,
    /// The player wins with a natural, or by four points or more.
    PlayerBonus,
    /// The banker does.
    BankerBonus,
    /// The banker wins with 6.
    SuperSix,
    /// The hands tie on 0.
    Egalite0,
    /// The hands tie on 1.
    Egalite1,
    /// The hands tie on 2.
    Egalite2,
    /// The hands tie on 3.
    Egalite3,
    /// The hands tie on 4.
    Egalite4,
    /// The hands tie on 5.
    Egalite5,
    /// The hands tie on 6.
    Egalite6,
    /// The hands tie on 7.
    Egalite7,
    /// The hands tie on 8.
    Egalite8,
    /// The hands tie on 9.
    Egalite9,
}

/// Both hands, drawn to the end.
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

    fn is_natural(self) -> bool {
        self.third.is_none() && self.points() >= 8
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
        let (Coup { player, banker }, winner) = (*coup, coup.winner());
        let is_six = winner == Spot::Banker && banker.points() == 6;
        let won = match spot {
            Spot::Player | Spot::Banker if winner == Spot::Tie => return Line::PUSH.returning(stake),
            Spot::Banker if let Some(odds) = self.pays.banker_six.filter(|_| is_six) => {
                return Line::named("six").returning(odds.with_stake(stake));
            }
            Spot::Player | Spot::Banker | Spot::Tie => winner == spot,
            Spot::PlayerPair => player.is_pair(),
            Spot::BankerPair => banker.is_pair(),
            Spot::Big => player.third.or(banker.third).is_some(),
            Spot::Small => player.third.or(banker.third).is_none(),
            Spot::EitherPair => player.is_pair() || banker.is_pair(),
            Spot::PerfectPair => [player, banker].iter().any(|hand| hand.first[0] == hand.first[1]),
            Spot::PlayerBonus => return self.pay_bonus(stake, player, banker),
            Spot::BankerBonus => return self.pay_bonus(stake, banker, player),
            Spot::SuperSix => is_six,
            egalite => winner == Spot::Tie && usize::from(player.points()) == egalite.tied_on(),
        };
        self.odds(spot)
            .filter(|_| won)
            .map_or(Payout::LOST, |odds| Line::WIN.returning(odds.with_stake(stake)))
    }

    fn pay_bonus(&self, stake: Amount, own: Hand, other: Hand) -> Payout {
        let Some((bonus, margin)) = self.pays.bonus.zip(own.points().checked_sub(other.points())) else {
            return Payout::LOST;
        };
        match (own.is_natural(), margin) {
            (true, 0) => Line::PUSH.returning(stake),
            (true, _) => Line::named("natural").returning(bonus.natural.with_stake(stake)),
            (false, 4..) => Line::numbered("by", margin.into())
                .returning(bonus.margins[usize::from(margin) - 4].with_stake(stake)),
            _ => Payout::LOST,
        }
    }

    /// The pay of a plain win on `spot`, or of a bonus's natural. None if the ruleset does not offer it.
    fn odds(&self, spot: Spot) -> Option<Odds> {
        let pays = &self.pays;
        match spot {
            Spot::Player => Some(pays.player),
            Spot::Banker => Some(pays.banker),
            Spot::Tie => Some(pays.tie),
            Spot::PlayerPair | Spot::BankerPair => Some(pays.pair),
            Spot::Big => pays.big,
            Spot::Small => pays.small,
            Spot::EitherPair => pays.either_pair,
            Spot::PerfectPair => pays.perfect_pair,
            Spot::PlayerBonus | Spot::BankerBonus => pays.bonus.map(|bonus| bonus.natural),
            Spot::SuperSix => pays.super_six,
            egalite => pays.egalite.as_ref().map(|pays| pays[egalite.tied_on()]),
        }
    }

    fn offered(&self) -> impl Iterator<Item = Spot> + Clone {
        Spot::ALL.into_iter().map(|(spot, _)| spot).filter(|&spot| self.odds(spot).is_some())
    }
}

impl Game for Baccarat {
    const NAME: &'static str = "baccarat";
    const RULESETS: &'static [&'static str] =
        &[include_str!("baccarat.toml"), include_str!("grand.toml"), include_str!("no-commission.toml")];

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
        self.offered().collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        spot_among(self.offered(), "baccarat", text)
    }

    fn limited(&self, spot: Spot) -> Limited {
        let is_main = matches!(spot, Spot::Player | Spot::Banker | Spot::Tie);
        if self.side_bets && !is_main { Limited::AsSideBet } else { Limited::InTotal }
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        let margins = self.pays.bonus.filter(|_| matches!(spot, Spot::PlayerBonus | Spot::BankerBonus));
        let others = margins
            .into_iter()
            .flat_map(|bonus| bonus.margins)
            .chain(self.pays.banker_six.filter(|_| spot == Spot::Banker));
        others.chain(self.odds(spot)).map(|odds| odds.of(stake)).max().unwrap_or_default()
    }

    fn results(&self) -> usize {
        coups::KINDS.len()
    }

    fn returned_on(&self, result: usize, spot: Spot, stake: Amount) -> Amount {
        self.pay(spot, stake, &coups::KINDS[result]).returned
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        admit_side_bets(self, bets, "player, banker or tie")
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
            winner: coup.winner().to_string(),
        })
    }
}

impl Spot {
    /// In the order of the variants. None has a field, since programs may cast them.
    const ALL: [(Self, &str); 22] = [
        (Self::Player, "player"),
        (Self::Banker, "banker"),
        (Self::Tie, "tie"),
        (Self::PlayerPair, "player-pair"),
        (Self::BankerPair, "banker-pair"),
        (Self::Big, "big"),
        (Self::Small, "small"),
        (Self::EitherPair, "either-pair"),
        (Self::PerfectPair, "perfect-pair"),
        (Self::PlayerBonus, "player-bonus"),
        (Self::BankerBonus, "banker-bonus"),
        (Self::SuperSix, "super-6"),
        (Self::Egalite0, "egalite:0"),
        (Self::Egalite1, "egalite:1"),
        (Self::Egalite2, "egalite:2"),
        (Self::Egalite3, "egalite:3"),
        (Self::Egalite4, "egalite:4"),
        (Self::Egalite5, "egalite:5"),
        (Self::Egalite6, "egalite:6"),
        (Self::Egalite7, "egalite:7"),
        (Self::Egalite8, "egalite:8"),
        (Self::Egalite9, "egalite:9"),
    ];

    /// The total on which an égalité wins.
    fn tied_on(self) -> usize {
        self as usize - Self::Egalite0 as usize
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].1)
    }
}
