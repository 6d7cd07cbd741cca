//! An exact, signed sum of money.

use std::{fmt, ops::Neg, str::FromStr};

use crate::money::{Amount, Currency, MAX_PLACES};

const FINEST: usize = MAX_PLACES as usize;

/// An exact sum of amounts in one currency, which tables may keep to different places. It holds up to 10^30, where
/// the decimal type would start to round at 10^21.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    units: i128,
    places: usize,
}

/// An amount is no decimal, or a sum is too large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an amount of money cannot be summed exactly")]
pub struct BadSum;

impl Sum {
    /// An `amount` of `currency`.
    pub fn of(amount: Amount, currency: Currency) -> Result<Self, BadSum> {
        Self::scaled(amount.0.try_into().map_err(|_| BadSum)?, currency.places() as usize)
    }

    /// What takes an amount of `currency` from `before` to `after`.
    pub(crate) fn change(before: Amount, after: Amount, currency: Currency) -> Result<Self, BadSum> {
        Self::of(after, currency)?.plus(-Self::of(before, currency)?)
    }

    /// The number whose `digits` end with `places` decimal places.
    fn scaled(digits: i128, places: usize) -> Result<Self, BadSum> {
        let spare = FINEST.checked_sub(places).ok_or(BadSum)?;
        Ok(Self { units: digits.checked_mul(10_i128.pow(spare as u32)).ok_or(BadSum)?, places })
    }

    /// Its value in hundred-millionths, the finest place that a currency can have.
    pub fn units(self) -> i128 {
        self.units
    }

    /// The most decimal places among its amounts, to which it is written.
    pub fn places(self) -> u32 {
        self.places as u32
    }

    /// Whether it is nothing, to whatever places.
    pub fn is_zero(self) -> bool {
        self.units == 0
    }

    /// The sum of both.
    pub fn plus(self, other: Self) -> Result<Self, BadSum> {
        let units = self.units.checked_add(other.units).ok_or(BadSum)?;
        Ok(Self { units, places: self.places.max(other.places) })
    }

    /// Nothing, written to this sum's places.
    pub fn zero(self) -> Self {
        Self { units: 0, ..self }
    }
}

impl Neg for Sum {
    type Output = Self;

    fn neg(self) -> Self {
        Self { units: self.units.saturating_neg(), ..self }
    }
}

impl FromStr for Sum {
    type Err = BadSum;

    fn from_str(text: &str) -> Result<Self, BadSum> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let digits = [whole, fraction].concat().parse().ok().filter(|_| !whole.is_empty());
        Self::scaled(digits.ok_or(BadSum)?, fraction.len())
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{:0width$}", self.units.unsigned_abs(), width = FINEST + 1);
        let (whole, fraction) = digits.split_at(digits.len() - FINEST);
        let (sign, point) = (if self.units < 0 { "-" } else { "" }, if self.places > 0 { "." } else { "" });
        write!(f, "{sign}{whole}{point}{}", &fraction[..self.places])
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
        assert_eq!(Sum::of(Amount(250), Currency::gel()), "2.50".parse());
    }
}
