//! Roulette: European, French (la partage and the racetrack), American, Spread-Bet (a second wheel) and Quantum (lucky numbers).

mod layout;
#[cfg(test)]
mod tests;
mod track;

use std::{fmt, sync::OnceLock};

use arrayvec::ArrayVec;
pub use layout::{Area, Pocket};
use layout::{Shape, Wheel};
use serde::Deserialize;
pub use track::Track;

use super::{Bet, Chance, Faces, Felt, Game, Illegal, Line, NoAction, Payout, Physical, Seat, Weighted};
use crate::{
    api,
    money::{Amount, Currency, Odds},
};

const MOST_LUCKY: usize = 12;

/// A roulette ruleset.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roulette {
    wheel: Wheel,
    pays: Pays,
    #[serde(default)]
    la_partage: bool,
    #[serde(default)]
    racetrack: bool,
    #[serde(default)]
    spread: Vec<Spread>,
    lucky: Option<Lucky>,
    #[serde(skip)]
    areas: OnceLock<Vec<Area>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pays {
    straight: Odds,
    split: Odds,
    street: Odds,
    corner: Odds,
    line: Odds,
    dozen: Odds,
    column: Odds,
    even_money: Odds,
}

/// A bet on the sum of the outer and the inner wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spread {
    from: u8,
    to: u8,
    pays: Odds,
}

/// How Quantum roulette draws its lucky numbers.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lucky {
    /// How many numbers are lucky.
    pub count: Weighted,
    /// What each returns on a straight-up bet, the stake included.
    pub multiplier: Weighted,
}

/// A roulette bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spot {
    /// On pockets of the layout.
    Layout(Area),
    /// On the sum of two wheels.
    Spread(Spread),
    /// On several places of the layout at once.
    Track(Track),
}

/// All that a round draws.
#[derive(Clone, Debug)]
pub struct Spin {
    pocket: Pocket,
    inner: Option<u8>,
    lucky: ArrayVec<(Pocket, u32), MOST_LUCKY>,
}

impl Roulette {
    /// Every pocket of the wheel.
    pub fn pockets(&self) -> impl Iterator<Item = Pocket> + use<> {
        (0..self.wheel.pockets()).map(Pocket)
    }

    /// How lucky numbers are drawn, if they are.
    pub fn lucky(&self) -> Option<&Lucky> {
        self.lucky.as_ref()
    }

    /// What `stake` on `spot` comes to when the ball is in `pocket`. `inner` is the inner wheel's number
    /// and `multiplier` is that pocket's, where there is one.
    pub fn pay(
        &self,
        spot: Spot,
        stake: Amount,
        pocket: Pocket,
        inner: Option<u8>,
        multiplier: Option<u32>,
    ) -> Payout {
        let odds = match spot {
            Spot::Layout(area) if area.covers(pocket) => self.odds(area),
            Spot::Layout(Area { shape: Shape::EvenMoney(_), .. }) if self.la_partage && pocket.0 == 0 => {
                return Line::named("partage").returning(stake.scaled(1, 2));
            }
            Spot::Spread(spread)
                if inner.is_some_and(|inner| (spread.from..=spread.to).contains(&(pocket.0 + inner))) =>
            {
                spread.pays
            }
            Spot::Track(track) => {
                let chips = track.chips();
                let chip = Amount(stake.0 / chips.len() as u128);
                let winners = chips.into_iter().filter(|area| area.covers(pocket));
                let paid = winners.map(|area| self.pay(Spot::Layout(area), chip, pocket, inner, multiplier));
                return paid
                    .reduce(|one, other| one.line.returning(one.returned + other.returned))
                    .unwrap_or(Payout::LOST);
            }
            _ => return Payout::LOST,
        };
        match multiplier {
            Some(multiplier) if spot.is_straight() => {
                Line::numbered("lucky", multiplier).returning(stake * multiplier)
            }
            _ => Line::WIN.returning(odds.with_stake(stake)),
        }
    }

    fn odds(&self, area: Area) -> Odds {
        match area.shape {
            Shape::Straight => self.pays.straight,
            Shape::Split => self.pays.split,
            Shape::Street => self.pays.street,
            Shape::Corner => self.pays.corner,
            Shape::Line => self.pays.line,
            Shape::Dozen(_) => self.pays.dozen,
            Shape::Column(_) => self.pays.column,
            Shape::EvenMoney(_) => self.pays.even_money,
        }
    }

    fn areas(&self) -> &[Area] {
        self.areas.get_or_init(|| self.wheel.areas())
    }

    fn spin(&self, chance: &mut impl Chance) -> Spin {
        let spell = |index: usize| Pocket(index as u8).to_string();
        let faces = if self.wheel == Wheel::SingleZero { Faces::From(0) } else { Faces::Spelled(&spell) };
        let pocket = Pocket(chance.physical(Physical::shown(format_args!("the pocket")), |chance| {
            chance.below(self.wheel.pockets().into(), faces)
        }) as u8);
        let inner = (!self.spread.is_empty()).then(|| chance.below(37, faces) as u8);
        let mut lucky = ArrayVec::new();
        if let Some(Lucky { count, multiplier }) = &self.lucky {
            let mut numbers = [1; 37];
            for _ in 0..count.draw(chance) {
                lucky.push((Pocket(chance.take(&mut numbers, faces) as u8), multiplier.draw(chance)));
            }
        }
        Spin { pocket, inner, lucky }
    }
}

impl Game for Roulette {
    const NAME: &'static str = "roulette";
    const RULESETS: &'static [&'static str] = &[
        include_str!("european.toml"),
        include_str!("american.toml"),
        include_str!("spread.toml"),
        include_str!("quantum.toml"),
        include_str!("french.toml"),
    ];

    type Spot = Spot;
    type Action = NoAction;
    type Round = Spin;

    fn validate(&self) -> Result<(), Illegal> {
        let extras = usize::from(!self.spread.is_empty()) + usize::from(self.lucky.is_some());
        Illegal::unless(extras < 2, "a ruleset has `spread` or `lucky`, not both")?;
        Illegal::unless(
            extras == 0 || self.wheel == Wheel::SingleZero,
            "`spread` and `lucky` need a single-zero wheel",
        )?;
        Illegal::unless(
            !(self.la_partage || self.racetrack) || self.wheel == Wheel::SingleZero,
            "`la_partage` and `racetrack` need a single-zero wheel",
        )?;
        for (at, &Spread { from, to, .. }) in self.spread.iter().enumerate() {
            Illegal::unless(
                from <= to && to <= 72,
                format_args!("spread {from}-{to} must run upward within 0 to 72"),
            )?;
            let repeated = self.spread[..at].iter().any(|other| (other.from, other.to) == (from, to));
            Illegal::unless(!repeated, format_args!("spread {from}-{to} is listed twice"))?;
        }
        let most = self.lucky.as_ref().map_or(0, |lucky| lucky.count.largest());
        Illegal::unless(
            most as usize <= MOST_LUCKY,
            format_args!("`lucky.count` must be at most {MOST_LUCKY}"),
        )
    }

    fn spots(&self) -> Vec<Spot> {
        self.areas()
            .iter()
            .copied()
            .map(Spot::Layout)
            .chain(self.spread.iter().copied().map(Spot::Spread))
            .chain(Track::all().filter(|_| self.racetrack).map(Spot::Track))
            .collect()
    }

    fn spot(&self, text: &str) -> Result<Spot, Illegal> {
        if !text.starts_with("spread:") {
            let on_layout = self.wheel.read(text, self.areas()).map(Spot::Layout);
            return on_layout.or_else(|Illegal(why)| match self.racetrack {
                true => Track::read(text).map(Spot::Track).ok_or(Illegal(format!(
                    "{why}; the racetrack has voisins, tiers, orphelins, jeu-zero, neighbours:17:1 to 9, and finale:0 to 9"
                ))),
                false => Err(Illegal(why)),
            });
        }
        let spreads = || self.spread.iter().copied().map(Spot::Spread);
        spreads().find(|spot| spot.to_string() == text).ok_or_else(|| {
            let known: Vec<String> = spreads().map(|spot| spot.to_string()).collect();
            Illegal(format!("this ruleset's spread bets are [{}]", known.join(", ")))
        })
    }

    fn chips(&self, spot: Spot) -> Vec<(Spot, u32)> {
        let Spot::Track(track) = spot else { return Vec::new() };
        track.chips().chunk_by(|a, b| a == b).map(|pile| (Spot::Layout(pile[0]), pile.len() as u32)).collect()
    }

    fn most_won(&self, spot: Spot, stake: Amount, _: Currency) -> Amount {
        let luckiest = self.lucky.as_ref().map(|lucky| lucky.multiplier.largest());
        match spot {
            Spot::Layout(area) => {
                let multiplier = luckiest.filter(|_| spot.is_straight()).unwrap_or(1);
                self.odds(area).of(stake).max(stake * (multiplier - 1))
            }
            Spot::Spread(spread) => spread.pays.of(stake),
            Spot::Track(_) => {
                let returns = |pocket| {
                    [None, luckiest]
                        .map(|multiplier| self.pay(spot, stake, pocket, None, multiplier).returned)
                };
                self.pockets().flat_map(returns).fold(stake, Amount::max) - stake
            }
        }
    }

    /// Each pocket with each number of the inner wheel, if there is one.
    fn results(&self) -> usize {
        usize::from(self.wheel.pockets()) * if self.spread.is_empty() { 1 } else { 37 }
    }

    fn returned_on(&self, result: usize, spot: Spot, stake: Amount) -> Amount {
        let pockets = usize::from(self.wheel.pockets());
        let (pocket, inner) = (Pocket((result % pockets) as u8), Some((result / pockets) as u8));
        let returned = |multiplier| self.pay(spot, stake, pocket, inner, multiplier).returned;
        let luckiest = self.lucky.as_ref().map(|lucky| returned(Some(lucky.multiplier.largest())));
        returned(None).max(luckiest.unwrap_or_default())
    }

    fn admit(&self, bets: &[Bet<Spot>]) -> Result<(), Illegal> {
        for &Bet { spot, stake, currency, .. } in bets {
            let Spot::Track(track) = spot else { continue };
            let chips = track.chips().len() as u128;
            if !stake.0.is_multiple_of(chips) {
                return Err(Illegal(format!(
                    "{spot} is {chips} equal chips, and {} does not divide into them",
                    currency.format(stake)
                )));
            }
        }
        Ok(())
    }

    fn start(&self, felt: &mut Felt<Spot>, chance: &mut impl Chance) -> Spin {
        let spin = self.spin(chance);
        let multiplier =
            spin.lucky.iter().find(|(pocket, _)| *pocket == spin.pocket).map(|&(_, multiplier)| multiplier);
        felt.settle_rest(|bet| self.pay(bet.spot, bet.stake, spin.pocket, spin.inner, multiplier));
        spin
    }

    fn view(&self, spin: &Spin, _: &Felt<Spot>, _: Option<Seat>) -> api::outcome::Game {
        api::outcome::Game::Roulette(api::RouletteOutcome {
            pocket: spin.pocket.to_string(),
            colour: spin.pocket.colour().into(),
            inner: spin.inner.map(u32::from),
            lucky: lucky_numbers(spin),
        })
    }

    /// The lucky numbers are on air while the ball runs.
    fn view_so_far(
        &self,
        spin: &Spin,
        _: &Felt<Spot>,
        _: Option<Seat>,
        _: usize,
    ) -> Option<api::outcome::Game> {
        let shown = || api::RouletteOutcome { lucky: lucky_numbers(spin), ..Default::default() };
        self.lucky.is_some().then(|| api::outcome::Game::Roulette(shown()))
    }
}

fn lucky_numbers(spin: &Spin) -> Vec<api::roulette_outcome::Lucky> {
    let lucky = |&(pocket, multiplier): &(Pocket, u32)| api::roulette_outcome::Lucky {
        pocket: pocket.to_string(),
        multiplier,
    };
    spin.lucky.iter().map(lucky).collect()
}

impl Spot {
    fn is_straight(self) -> bool {
        matches!(self, Self::Layout(Area { shape: Shape::Straight, .. }))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layout(area) => area.fmt(f),
            Self::Track(track) => track.fmt(f),
            Self::Spread(spread) => write!(f, "spread:{}-{}", spread.from, spread.to),
        }
    }
}
