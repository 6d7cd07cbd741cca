//! Adventures Beyond Wonderland: a money wheel with respins and four bonus games.
//!
//! The whole round is drawn at its start, every bonus played out whoever has bet, so the shared draws
//! never depend on the players. The Card Soldiers and Magic Dice then stay hidden until every seat that
//! has a suit or a die to choose has chosen it.

mod dice;
mod mystery;
mod round;
mod spins;
#[cfg(test)]
mod tests;
mod view;
mod wheel;

use std::fmt;

pub use dice::{Die, Grid};
pub use mystery::{Bonus, Mystery};
use round::Ending;
pub use round::{Prize, Round};
use serde::Deserialize;
pub use spins::{Outer, Total, WonderSpins};
pub use wheel::{Sector, Spot, Wheel};

use super::{Bet, Chance, Faces, Felt, Game, Illegal, Limited, Offer, Price, Seat};
use crate::{
    api,
    cards::Suit,
    fair::Purpose,
    money::{Amount, ByCurrency, Currency},
};

/// The largest multiplier or award that a ruleset may name.
const MAX_VALUE: u32 = 1_000_000;

/// A Wonderland ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wonderland {
    win_cap: ByCurrency,
    wheel: Wheel,
    mystery: Mystery,
    wonder_spins: WonderSpins,
    magic_dice: Grid,
}

/// A blind choice, which changes no one's chances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// One of the Card Soldiers.
    Suit(Suit),
    /// One of the Magic Dice.
    Die(Die),
}

impl Choice {
    const SUITS: [Self; 4] = [
        Self::Suit(Suit::Clubs),
        Self::Suit(Suit::Diamonds),
        Self::Suit(Suit::Hearts),
        Self::Suit(Suit::Spades),
    ];
    const DICE: [Self; 2] = [Self::Die(Die::Red), Self::Die(Die::White)];
}

impl Wonderland {
    /// The main wheel.
    pub fn wheel(&self) -> &Wheel {
        &self.wheel
    }

    /// What the Mystery sector leads to.
    pub fn mystery(&self) -> &Mystery {
        &self.mystery
    }

    /// The two wheels of Wonder Spins.
    pub fn wonder_spins(&self) -> &WonderSpins {
        &self.wonder_spins
    }

    /// The grid of Magic Dice.
    pub fn magic_dice(&self) -> &Grid {
        &self.magic_dice
    }

    /// The most that one player is paid in a round. Nothing, in a currency that the ruleset does not take.
    pub fn win_cap(&self, currency: Currency) -> Amount {
        self.win_cap.get(currency).unwrap_or_default()
    }

    /// Spins until something other than a respin comes up, and plays that out.
    fn draw(&self, felt: &Felt<Spot>, chance: &mut impl Chance) -> Round {
        let (mut respins, mut multiplier) = (Vec::new(), 1);
        let ending = loop {
            match self.wheel.spin(chance) {
                Sector::Bet(Spot::Number(number)) => break Ending::Number(number),
                Sector::Bet(Spot::MagicDice) => {
                    break Ending::MagicDice((!chance.is_live()).then(|| self.magic_dice.roll(chance)));
                }
                Sector::Bet(Spot::WonderSpins(spins)) => {
                    break Ending::WonderSpins(self.wonder_spins.play(spins, multiplier, chance));
                }
                Sector::Mystery => match self.mystery.bonus(chance) {
                    Bonus::CardSoldiers => break Ending::CardSoldiers(self.mystery.soldiers(chance)),
                    Bonus::Caterpillar => break Ending::Caterpillar(self.mystery.caterpillar(chance)),
                    Bonus::Respin => {
                        let by = self.mystery.respins().draw(chance);
                        multiplier = self.mystery.raised(multiplier, by);
                        respins.push(by);
                    }
                },
            }
        };
        Round::new(respins, multiplier, ending, felt)
    }
}

impl Game for Wonderland {
    const NAME: &'static str = "wonderland";
    const RULESETS: &'static [&'static str] = &[include_str!("wonderland.toml")];

    type Spot = Spot;
    type Action = Choice;
    type Round = Round;

    fn validate(&self) -> Result<(), Illegal> {
        let ((on_mystery, sectors), (on_respin, bonuses)) =
            (self.wheel.mystery_share(), self.mystery.respin_share());
        Illegal::unless(
            2 * on_mystery * on_respin <= sectors * bonuses,
            "at most half of all spins may end in a respin, so that a round ends",
        )?;
        self.mystery.validate()?;
        self.magic_dice.validate()
    }

    fn takes(&self, currency: Currency) -> bool {
        self.win_cap(currency) > Amount::ZERO
    }

    fn spots(&self) -> Vec<Spot> {
        self.wheel.spots().collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        self.wheel.spots().find(|spot| spot.to_string() == text).ok_or_else(|| {
            let known: Vec<String> = self.wheel.spots().map(|spot| spot.to_string()).collect();
            Illegal(format!("the spots of this ruleset are {}", known.join(", ")))
        })
    }

    fn limited(&self, _: Spot) -> Limited {
        Limited::PerSpot
    }

    /// Enough respins take any bet to the cap.
    fn most_won(&self, _: Spot, stake: Amount, currency: Currency) -> Amount {
        self.win_cap(currency).max(stake) - stake
    }

    fn most_won_in_round(&self, currency: Currency) -> Option<Amount> {
        Some(self.win_cap(currency))
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        let Some(&Bet { currency, .. }) = bets.first() else { return Ok(()) };
        let cap = self.win_cap(currency);
        Illegal::unless(cap > Amount::ZERO, format_args!("this ruleset has no `win_cap` in {currency}"))?;
        Illegal::unless(
            bets.iter().map(|bet| bet.stake).sum::<Amount>() < cap,
            format_args!("a player's stakes must total less than the win cap of {}", currency.format(cap)),
        )
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Round {
        let mut round = self.draw(felt, chance);
        round.settle_if_chosen(self, felt, chance);
        round
    }

    fn waiting(&self, round: &Round, seats: &mut Vec<Seat>) {
        seats.extend(round.choosing());
    }

    fn action(&self, text: &str) -> Result<Choice, Illegal> {
        Choice::SUITS.into_iter().chain(Choice::DICE).find(|choice| choice.to_string() == text).ok_or_else(
            || {
                Illegal(
                    "the actions of wonderland are suit:c, suit:d, suit:h, suit:s, die:red and die:white"
                        .into(),
                )
            },
        )
    }

    fn legal(&self, round: &Round, _: &Felt<Spot>, _: Seat) -> Vec<Offer<Self>> {
        round.ending.choices().iter().map(|&choice| (choice, Price::Free)).collect()
    }

    /// Chooses at random, on a stream of the seat's own, so that a timeout moves nobody else's draws.
    fn on_timeout(&self, round: &Round, _: &Felt<Spot>, seat: Seat, chance: &mut impl Chance) -> Choice {
        let choices = round.ending.choices();
        let first_bet = round.player(seat).expect("a seat that is waited for has a bet").first_bet;
        let spell = |index: usize| choices[index].to_string();
        let drawn = chance.on(Purpose::DrawFor(first_bet), |chance| {
            chance.below(choices.len() as u32, Faces::Spelled(&spell))
        });
        choices[drawn as usize]
    }

    fn act(
        &self,
        round: &mut Round,
        felt: &mut Felt<Spot>,
        seat: Seat,
        choice: Choice,
        chance: &mut impl Chance,
    ) {
        round.choose(seat, choice);
        round.settle_if_chosen(self, felt, chance);
    }

    fn view(&self, round: &Round, _: &Felt<Spot>, viewer: Option<Seat>) -> api::outcome::Game {
        api::outcome::Game::Wonderland(view::outcome(self, round, viewer))
    }

    fn view_so_far(
        &self,
        round: &Round,
        _: &Felt<Spot>,
        viewer: Option<Seat>,
        reported: usize,
    ) -> Option<api::outcome::Game> {
        Some(api::outcome::Game::Wonderland(view::so_far(view::outcome(self, round, viewer), reported)))
    }
}

/// Checks that the weights under `key` can be drawn from with one `pick`.
fn check_weights(key: &str, weights: &[u32]) -> Result<(), Illegal> {
    Illegal::unless(
        (1..=u32::MAX.into()).contains(&sum(weights)),
        format_args!("{key} must add up to between 1 and 2^32 - 1"),
    )
}

fn sum(weights: &[u32]) -> u128 {
    weights.iter().copied().map(u128::from).sum()
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Suit(suit) => write!(f, "suit:{suit}"),
            Self::Die(Die::Red) => f.write_str("die:red"),
            Self::Die(Die::White) => f.write_str("die:white"),
        }
    }
}
