//! Sic Bo: bets on three dice, with or without random multipliers on the odds.

#[cfg(test)]
mod tests;

use std::fmt;

use serde::Deserialize;

use super::{
    Chance, Felt, Game, Illegal, Line, NoAction, Payout, Physical, Seat, Weighted, chance::Nth,
    game::plain_number,
};
use crate::{
    api,
    money::{Amount, Currency, Odds},
};

const MOST_MULTIPLIER: u32 = 1000;
/// How many spots draw a multiplier.
const LIGHTS: usize = 33;

/// A Sic Bo ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SicBo {
    pays: Pays,
    multiplier: Option<Weighted>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pays {
    small_big: Odds,
    #[serde(deserialize_with = "super::ruleset::exactly")]
    total: [Odds; 14],
    #[serde(deserialize_with = "super::ruleset::exactly")]
    single: [Odds; 3],
    double: Odds,
    triple: Odds,
    any_triple: Odds,
    combination: Odds,
}

/// A Sic Bo bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Small,
    Big,
    Total(u8),
    Single(u8),
    Double(u8),
    Triple(u8),
    AnyTriple,
    /// Two different faces, the lower first.
    Combination(u8, u8),
}

/// All that a round draws.
#[derive(Clone, Debug)]
pub struct Roll {
    dice: [u8; 3],
    multipliers: [u32; LIGHTS],
}

impl SicBo {
    /// How `spot` draws its multiplier, if it has one. Each spot draws alone.
    pub fn multiplier(&self, spot: Spot) -> Option<&Weighted> {
        spot.light().and(self.multiplier.as_ref())
    }

    /// What `stake` on `spot` comes to on `dice`. `multiplier` is that spot's, and 1 unless it is lit.
    pub fn pay(&self, spot: Spot, stake: Amount, dice: [u8; 3], multiplier: u32) -> Payout {
        let showing = |face: u8| dice.iter().filter(|&&die| die == face).count();
        let (total, is_triple) = (dice.iter().sum::<u8>(), showing(dice[0]) == 3);
        let (name, odds) = match spot.0 {
            Kind::Small if total <= 10 && !is_triple => ("win", self.pays.small_big),
            Kind::Big if total >= 11 && !is_triple => ("win", self.pays.small_big),
            Kind::Total(wanted) if total == wanted => ("win", self.pays.total[usize::from(total - 4)]),
            Kind::Single(face) if showing(face) >= 1 => {
                let line = showing(face) - 1;
                (["one-die", "two-dice", "three-dice"][line], self.pays.single[line])
            }
            Kind::Double(face) if showing(face) >= 2 => ("win", self.pays.double),
            Kind::Triple(face) if showing(face) == 3 => ("win", self.pays.triple),
            Kind::AnyTriple if is_triple => ("win", self.pays.any_triple),
            Kind::Combination(a, b) if showing(a) >= 1 && showing(b) >= 1 => ("win", self.pays.combination),
            _ => return Payout::LOST,
        };
        Line { name, number: (multiplier > 1).then_some(multiplier) }
            .returning(stake + odds.of(stake * multiplier))
    }
}

impl Game for SicBo {
    const NAME: &'static str = "sic-bo";
    const RULESETS: &'static [&'static str] = &[include_str!("plain.toml"), include_str!("multiplier.toml")];

    type Spot = Spot;
    type Action = NoAction;
    type Round = Roll;

    fn validate(&self) -> Result<(), Illegal> {
        Illegal::unless(
            self.multiplier.as_ref().is_none_or(|multiplier| multiplier.largest() <= MOST_MULTIPLIER),
            format_args!("`multiplier.values` must be at most {MOST_MULTIPLIER}"),
        )
    }

    fn spots(&self) -> Vec<Spot> {
        Spot::all().collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        Spot::read(text).ok_or_else(|| {
            Illegal(
                "Sic Bo's spots are small, big, total:4 to 17, single:1 to 6, double:1 to 6, triple:1 to 6, \
                 any-triple, and combination:1-2 to 5-6 with two different faces"
                    .into(),
            )
        })
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        let lit = stake * self.multiplier(spot).map_or(1, Weighted::largest);
        match spot.0 {
            Kind::Small | Kind::Big => self.pays.small_big.of(lit),
            Kind::Total(total) => self.pays.total[usize::from(total - 4)].of(lit),
            Kind::Single(_) => self.pays.single.iter().map(|odds| odds.of(lit)).max().unwrap_or_default(),
            Kind::Double(_) => self.pays.double.of(lit),
            Kind::Triple(_) => self.pays.triple.of(lit),
            Kind::AnyTriple => self.pays.any_triple.of(lit),
            Kind::Combination(..) => self.pays.combination.of(lit),
        }
    }

    fn results(&self) -> usize {
        216
    }

    fn returned_on(&self, result: usize, spot: Spot, stake: Amount) -> Amount {
        let dice = [36, 6, 1].map(|place| (result / place % 6) as u8 + 1);
        self.pay(spot, stake, dice, self.multiplier(spot).map_or(1, Weighted::largest)).returned
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Roll {
        let dice = [0, 1, 2]
            .map(|die| chance.physical(Physical::shown(format_args!("the {} die", Nth(die))), Chance::die));
        let mut multipliers = [1; LIGHTS];
        if let Some(multiplier) = &self.multiplier {
            multipliers.fill_with(|| multiplier.draw(chance));
        }
        felt.settle_rest(|bet| {
            self.pay(bet.spot, bet.stake, dice, bet.spot.light().map_or(1, |light| multipliers[light]))
        });
        Roll { dice, multipliers }
    }

    fn view(&self, roll: &Roll, _: &Felt<Spot>, _: Option<Seat>) -> api::outcome::Game {
        let dice = roll.dice.map(u32::from);
        api::outcome::Game::SicBo(api::SicBoOutcome {
            dice: dice.to_vec(),
            total: dice.iter().sum(),
            lit: lit_spots(roll),
        })
    }

    /// The multipliers are on air while the dice shake.
    fn view_so_far(
        &self,
        roll: &Roll,
        _: &Felt<Spot>,
        _: Option<Seat>,
        _: usize,
    ) -> Option<api::outcome::Game> {
        let shown = || api::SicBoOutcome { lit: lit_spots(roll), ..Default::default() };
        self.multiplier.is_some().then(|| api::outcome::Game::SicBo(shown()))
    }
}

fn lit_spots(roll: &Roll) -> Vec<api::sic_bo_outcome::Lit> {
    let lit = |spot: Spot| {
        let multiplier = roll.multipliers[spot.light()?];
        (multiplier > 1).then(|| api::sic_bo_outcome::Lit { spot: spot.to_string(), multiplier })
    };
    Spot::all().filter_map(lit).collect()
}

impl Spot {
    fn all() -> impl Iterator<Item = Self> {
        let faces = || 1..=6;
        [Kind::Small, Kind::Big]
            .into_iter()
            .chain((4..=17).map(Kind::Total))
            .chain(faces().map(Kind::Single))
            .chain(faces().map(Kind::Double))
            .chain(faces().map(Kind::Triple))
            .chain([Kind::AnyTriple])
            .chain(faces().flat_map(|low| (low + 1..=6).map(move |high| Kind::Combination(low, high))))
            .map(Self)
    }

    fn read(text: &str) -> Option<Self> {
        let kind = match text.split_once(':') {
            None if text == "small" => Kind::Small,
            None if text == "big" => Kind::Big,
            None if text == "any-triple" => Kind::AnyTriple,
            Some(("total", total)) => Kind::Total(plain_number(total)?),
            Some(("single", face)) => Kind::Single(plain_number(face)?),
            Some(("double", face)) => Kind::Double(plain_number(face)?),
            Some(("triple", face)) => Kind::Triple(plain_number(face)?),
            Some(("combination", faces)) => {
                let (a, b) = faces.split_once('-')?;
                let (a, b) = (plain_number(a)?, plain_number(b)?);
                Kind::Combination(a.min(b), a.max(b))
            }
            _ => return None,
        };
        Self::all().find(|spot| spot.0 == kind)
    }

    /// This spot's place in the order in which multipliers are drawn, if it draws one.
    fn light(self) -> Option<usize> {
        let place = match self.0 {
            Kind::Total(total) => total - 4,
            Kind::Single(face) => 13 + face,
            Kind::Double(face) => 19 + face,
            Kind::Triple(face) => 25 + face,
            Kind::AnyTriple => 32,
            Kind::Small | Kind::Big | Kind::Combination(..) => return None,
        };
        Some(place.into())
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Small => f.write_str("small"),
            Kind::Big => f.write_str("big"),
            Kind::Total(total) => write!(f, "total:{total}"),
            Kind::Single(face) => write!(f, "single:{face}"),
            Kind::Double(face) => write!(f, "double:{face}"),
            Kind::Triple(face) => write!(f, "triple:{face}"),
            Kind::AnyTriple => f.write_str("any-triple"),
            Kind::Combination(low, high) => write!(f, "combination:{low}-{high}"),
        }
    }
}
