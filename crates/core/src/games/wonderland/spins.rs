//! Wonder Spins: an inner wheel that boosts the characters or adds a spin, and an outer wheel that
//! adds a character's value to the total or scales it.
//!
//! Extra spins have no bound, so the arithmetic saturates. It does so only far past any win cap, and a
//! win that has once reached the cap stays there, so no payout is ever changed by it.

use std::fmt;

use serde::Deserialize;

use super::{MAX_VALUE, check_weights, sum};
use crate::{
    games::{Chance, Faces, Illegal, Physical, Weighted},
    money::{Amount, Odds},
};

const MOST_CHARACTERS: usize = 32;
const EXTRA_SPIN: &str = "extra-spin";
/// The outer sectors that follow the characters.
const OTHERS: [&str; 3] = ["no-win", "drink-me", "eat-me"];

/// A ruleset's `[wonder_spins]`.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Settings")]
pub struct WonderSpins {
    boosts: Vec<u32>,
    /// The boosts, and last the extra spin.
    inner_weights: Vec<u32>,
    pub(super) characters: Vec<Character>,
    /// The characters, and then [`OTHERS`].
    outer: Vec<Outer>,
    outer_weights: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    boosts: Weighted,
    extra_spin: u32,
    characters: Vec<Character>,
    no_win: u32,
    drink_me: Scaling,
    eat_me: Scaling,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Character {
    pub(super) name: String,
    sectors: u32,
    pub(super) value: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scaling {
    sectors: u32,
    times: Odds,
}

/// What a sector of the outer wheel does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outer {
    /// Adds the present value of the character that starts at this one.
    Character(u32),
    /// Multiplies the total: by 1 for No Win, and otherwise as Drink Me or Eat Me says.
    Times(Odds),
}

/// The bonus's multiplier of the stake, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Total(pub u128);

/// A bonus, played to its end.
#[derive(Clone, Debug)]
pub(super) struct Played {
    pub(super) given: u32,
    pub(super) spins: Vec<Spin>,
}

/// One turn of both wheels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spin {
    /// `None` is an extra spin.
    pub(super) boost: Option<Boost>,
    pub(super) sector: usize,
    pub(super) total: Total,
    pub(super) left: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Boost {
    pub(super) character: usize,
    pub(super) by: u64,
    pub(super) to: u64,
}

impl WonderSpins {
    /// Each boost of the inner wheel, or `None` for the extra spin, with how many sectors it has.
    pub fn inner(&self) -> impl Iterator<Item = (Option<u32>, u32)> + Clone + '_ {
        self.boosts.iter().copied().map(Some).chain([None]).zip(self.inner_weights.iter().copied())
    }

    /// Each kind of sector of the outer wheel, characters first, with how many there are of it.
    pub fn outer(&self) -> impl Iterator<Item = (Outer, u32)> + Clone + '_ {
        self.outer.iter().copied().zip(self.outer_weights.iter().copied())
    }

    pub(super) fn sector_name(&self, sector: usize) -> &str {
        self.characters.get(sector).map_or_else(|| OTHERS[sector - self.characters.len()], |one| &one.name)
    }

    /// Plays a bonus that is `given` so many spins, with every value times the respins' `multiplier`.
    pub(super) fn play(&self, given: u32, multiplier: u32, chance: &mut impl Chance) -> Played {
        let multiplied = |value: u32| u64::from(value) * u64::from(multiplier);
        let inner_name = |at: usize| self.boosts.get(at).map_or(EXTRA_SPIN.into(), u32::to_string);
        let outer_name = |at: usize| self.sector_name(at).to_owned();

        let mut values: Vec<u64> = self.characters.iter().map(|one| multiplied(one.value)).collect();
        let (mut spins, mut total, mut left) = (Vec::new(), Total::default(), given);
        while left > 0 {
            let inner = chance.pick(&self.inner_weights, Faces::Spelled(&inner_name));
            let boost = self.boosts.get(inner).map(|&boost| {
                let character = chance.below(values.len() as u32, Faces::Spelled(&outer_name)) as usize;
                values[character] = values[character].saturating_add(multiplied(boost));
                Boost { character, by: multiplied(boost), to: values[character] }
            });
            let spin =
                |chance: &mut _| Chance::pick(chance, &self.outer_weights, Faces::Spelled(&outer_name));
            let sector = chance.physical(Physical::shown(format_args!("the outer wheel")), spin);
            total = match self.outer[sector] {
                Outer::Character(_) => total.plus(values[sector]),
                Outer::Times(factor) => total.times(factor),
            };
            // An extra spin makes up for the one just used.
            left -= u32::from(boost.is_some());
            spins.push(Spin { boost, sector, total, left });
        }
        Played { given, spins }
    }
}

impl Played {
    pub(super) fn total(&self) -> Total {
        self.spins.last().map_or_else(Total::default, |spin| spin.total)
    }

    /// The highest that the total ever stood.
    pub(super) fn peak(&self) -> Total {
        self.spins.iter().map(|spin| spin.total).max().unwrap_or_default()
    }
}

impl Total {
    /// The total with a character's `value` added.
    pub(crate) fn plus(self, value: u64) -> Self {
        Self(self.0.saturating_add(u128::from(value) * 100))
    }

    /// The total times `factor`, rounded down to hundredths.
    pub(crate) fn times(self, factor: Odds) -> Self {
        let (numerator, denominator) = factor.fraction();
        Self(self.0.saturating_mul(numerator.into()) / u128::from(denominator))
    }

    /// `stake` times the total, rounded down.
    pub(super) fn of(self, stake: Amount) -> Amount {
        Amount(stake.0.saturating_mul(self.0) / 100)
    }
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

impl TryFrom<Settings> for WonderSpins {
    type Error = Illegal;

    fn try_from(settings: Settings) -> Result<Self, Illegal> {
        let Settings { boosts, extra_spin, characters, no_win, drink_me, eat_me } = settings;
        Illegal::unless(
            u128::from(extra_spin) <= sum(boosts.weights()),
            "`extra_spin` may be at most half of the inner wheel, so that the bonus ends",
        )?;
        Illegal::unless(
            (1..=MOST_CHARACTERS).contains(&characters.len()),
            format_args!("there must be 1 to {MOST_CHARACTERS} `characters`"),
        )?;
        for (at, Character { name, value, .. }) in characters.iter().enumerate() {
            let spelled = (1..=32).contains(&name.len())
                && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
            let taken =
                OTHERS.contains(&name.as_str()) || characters[..at].iter().any(|one| one.name == *name);
            Illegal::unless(
                spelled && !taken,
                format_args!("the name {name:?} must be 1 to 32 of a-z and -, and no other sector's"),
            )?;
            Illegal::unless(
                (1..=MAX_VALUE).contains(value),
                format_args!("the value of {name} must be 1 to {MAX_VALUE}"),
            )?;
        }
        let others =
            [(Odds::to_one(1), no_win), (drink_me.times, drink_me.sectors), (eat_me.times, eat_me.sectors)];
        let (outer, outer_weights): (Vec<_>, Vec<_>) = (characters.iter())
            .map(|one| (Outer::Character(one.value), one.sectors))
            .chain(others.map(|(times, sectors)| (Outer::Times(times), sectors)))
            .unzip();
        let inner_weights = [boosts.weights(), &[extra_spin]].concat();
        check_weights("the inner wheel's sectors", &inner_weights)?;
        check_weights("the outer wheel's sectors", &outer_weights)?;
        Ok(Self { boosts: boosts.values().into(), inner_weights, characters, outer, outer_weights })
    }
}
