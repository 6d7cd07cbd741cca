//! The house's share of a pot: a percentage that one seat's stake selects, rounded down.

use serde::Deserialize;

use crate::{
    games::Illegal,
    money::{Amount, ByCurrency, Currency, Odds},
};

/// At more than this, the winner would get back less than its own stake.
const LARGEST_PERCENT: u64 = 50;

/// A rake in one or more tiers. Each but the last has a largest stake, so that every stake has a tier.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Vec<Tier>")]
pub struct Rake(Vec<Tier>);

/// The rake on stakes up to a bound.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tier {
    /// The largest stake of one seat that the tier covers. The last tier has none.
    pub up_to: Option<ByCurrency>,
    /// The percentage of the pot.
    pub percent: Odds,
}

impl Rake {
    /// The tiers, from the smallest stakes up.
    pub fn tiers(&self) -> &[Tier] {
        &self.0
    }

    /// The rake on a match in which each seat stakes `stake`.
    pub fn on(&self, stake: Amount, currency: Currency) -> Amount {
        let covers = |tier: &&Tier| match &tier.up_to {
            Some(up_to) => up_to.get(currency).is_some_and(|up_to| stake <= up_to),
            None => true,
        };
        let tier = self.0.iter().find(covers).expect("the last tier covers every stake");
        let (numerator, denominator) = tier.percent.fraction();
        (stake * 2).scaled(numerator, denominator * 100)
    }

    /// Whether every bound is given in `currency`, each above the one before.
    pub(super) fn takes(&self, currency: Currency) -> bool {
        let bounds: Option<Vec<Amount>> =
            self.0.iter().flat_map(|tier| &tier.up_to).map(|up_to| up_to.get(currency)).collect();
        bounds.is_some_and(|bounds| bounds.is_sorted_by(|lower, higher| lower < higher))
    }
}

impl TryFrom<Vec<Tier>> for Rake {
    type Error = Illegal;

    fn try_from(tiers: Vec<Tier>) -> Result<Self, Illegal> {
        let bounded_but_for_the_last = tiers
            .split_last()
            .is_some_and(|(last, rest)| last.up_to.is_none() && rest.iter().all(|tier| tier.up_to.is_some()));
        Illegal::unless(
            bounded_but_for_the_last,
            "a rake ends with a tier without `up_to`, and every tier before it has one",
        )?;
        let modest = |tier: &Tier| {
            let (numerator, denominator) = tier.percent.fraction();
            numerator <= LARGEST_PERCENT * denominator
        };
        Illegal::unless(tiers.iter().all(modest), format_args!("`percent` is at most {LARGEST_PERCENT}"))?;
        Ok(Self(tiers))
    }
}
