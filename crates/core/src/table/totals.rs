//! Sums of money by operator and currency, from events alone.

use std::{collections::BTreeMap, fmt, str::FromStr};

use crate::{
    api::{self, BetResult, Event, event::Kind},
    money::MAX_PLACES,
};

/// What a run of events adds to each operator's totals in each currency.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger(BTreeMap<String, BTreeMap<String, Totals>>);

/// One operator's money in one currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub settlements: u64,
    pub staked: Sum,
    pub returned: Sum,
    pub refunded: Sum,
    /// Negative over a run that settles more than it accepts.
    pub open: Sum,
}

/// An exact sum of amounts, which tables may keep to different places. It holds up to 10^30, where the decimal
/// type would start to round at 10^21.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    /// In units of the finest place that a currency can have.
    pub finest: i128,
    /// The most places among its amounts, to which it is written.
    places: usize,
}

/// An amount is no decimal, or a sum is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an amount of money cannot be summed exactly")]
pub struct BadSum;

const FINEST: usize = MAX_PLACES as usize;

impl Sum {
    pub fn is_zero(self) -> bool {
        self.finest == 0
    }

    fn plus(self, other: Self) -> Result<Self, BadSum> {
        Ok(Self {
            finest: self.finest.checked_add(other.finest).ok_or(BadSum)?,
            places: self.places.max(other.places),
        })
    }

    fn times(self, sign: i128) -> Self {
        Self { finest: self.finest.saturating_mul(sign), ..self }
    }
}

impl FromStr for Sum {
    type Err = BadSum;

    fn from_str(text: &str) -> Result<Self, BadSum> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let spare = FINEST.checked_sub(fraction.len()).filter(|_| !whole.is_empty()).ok_or(BadSum)?;
        let digits: i128 = [whole, fraction].concat().parse().map_err(|_| BadSum)?;
        Ok(Self {
            finest: digits.checked_mul(10_i128.pow(spare as u32)).ok_or(BadSum)?,
            places: fraction.len(),
        })
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:0width$}", self.finest.unsigned_abs(), width = FINEST + 1);
        let (whole, fraction) = digits.split_at(digits.len() - FINEST);
        let (sign, point) = (if self.finest < 0 { "-" } else { "" }, if self.places > 0 { "." } else { "" });
        write!(f, "{sign}{whole}{point}{}", &fraction[..self.places])
    }
}

impl Ledger {
    /// Counts the money that `event` stakes or returns.
    pub fn count(&mut self, event: &Event) -> Result<(), BadSum> {
        let opened = |stake: &str| Ok(Totals { open: stake.parse()?, ..Totals::default() });
        match (&event.kind, &event.call) {
            (Some(Kind::SlipPlaced(slip)), Some(call)) => slip
                .bets
                .iter()
                .try_for_each(|bet| self.add(&call.operator, &slip.currency, &opened(&bet.stake)?)),
            (Some(Kind::Acted(acted)), _) if !acted.price.is_empty() => {
                self.add(&acted.operator, &acted.currency, &opened(&acted.price)?)
            }
            (Some(Kind::BetSettled(settled)), _) => {
                let (staked, returned): (Sum, Sum) = (settled.staked.parse()?, settled.returned.parse()?);
                let refund = matches!(settled.result(), BetResult::Cancelled | BetResult::Void);
                let refunded = returned.times(refund.into());
                let totals = Totals { settlements: 1, staked, returned, refunded, open: staked.times(-1) };
                self.add(&settled.operator, &settled.currency, &totals)
            }
            _ => Ok(()),
        }
    }

    /// Adds `totals` to those of `operator` in `currency`.
    pub fn add(&mut self, operator: &str, currency: &str, totals: &Totals) -> Result<(), BadSum> {
        if let Some(held) = self.0.get_mut(operator).and_then(|currencies| currencies.get_mut(currency)) {
            *held = held.plus(totals)?;
        } else {
            self.0.entry(operator.into()).or_default().insert(currency.into(), *totals);
        }
        Ok(())
    }

    /// Each operator and currency with its totals, in order.
    pub fn rows(&self) -> impl Iterator<Item = (&str, &str, &Totals)> {
        self.0.iter().flat_map(|(operator, currencies)| {
            currencies.iter().map(move |(currency, totals)| (operator.as_str(), currency.as_str(), totals))
        })
    }
}

impl Totals {
    /// The sum of both.
    pub fn plus(&self, other: &Self) -> Result<Self, BadSum> {
        Ok(Self {
            settlements: self.settlements.checked_add(other.settlements).ok_or(BadSum)?,
            staked: self.staked.plus(other.staked)?,
            returned: self.returned.plus(other.returned)?,
            refunded: self.refunded.plus(other.refunded)?,
            open: self.open.plus(other.open)?,
        })
    }

    /// These totals as the API gives them.
    pub fn to_api(self, currency: &str) -> api::Totals {
        let [staked, returned, refunded, open] =
            [self.staked, self.returned, self.refunded, self.open].map(|sum| sum.to_string());
        api::Totals {
            currency: currency.into(),
            settlements: self.settlements,
            staked,
            returned,
            refunded,
            open,
        }
    }
}

impl TryFrom<&api::Totals> for Totals {
    type Error = BadSum;

    fn try_from(totals: &api::Totals) -> Result<Self, BadSum> {
        Ok(Self {
            settlements: totals.settlements,
            staked: totals.staked.parse()?,
            returned: totals.returned.parse()?,
            refunded: totals.refunded.parse()?,
            open: totals.open.parse()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_exact_across_places_signs_and_sizes() {
        for (a, b, sum) in [
            ("1.50", "0.005", "1.505"),
            ("2.00", "-2.00", "0.00"),
            ("0.25", "-1", "-0.75"),
            ("7", "5", "12"),
            ("999999999999999999999999.99999999", "0.00000002", "1000000000000000000000000.00000001"),
        ] {
            assert_eq!(a.parse::<Sum>().unwrap().plus(b.parse().unwrap()).unwrap().to_string(), sum);
        }
        for text in ["", ".5", "1e3", "0.000000001", "1.-5", &"9".repeat(31)] {
            assert_eq!(text.parse::<Sum>(), Err(BadSum), "{text}");
        }
    }
}
