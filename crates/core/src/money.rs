//! Amounts, currencies and odds, all in whole numbers.
//!
//! An [`Amount`] counts a currency's smallest unit, so every product is exact and rounding is a plain
//! integer division, always down. Stakes are under 10^12 with at most 8 places and odds are at most a
//! million to one, which keeps every product far inside 128 bits. Should one overflow all the same, it panics in
//! any build, whatever its profile says.

use std::{
    collections::BTreeMap,
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Mul, Sub},
    str::FromStr,
};

use arrayvec::ArrayString;
use rust_decimal::Decimal;
use serde::{Deserialize, Deserializer, de};

/// The most decimal places that a currency may have.
pub const MAX_PLACES: u32 = 8;
const MAX_WHOLE_DIGITS: usize = 12;
/// The rules may price an action at several times a stake, as Stud's call is twice the ante.
const MAX_WHOLE_DIGITS_OF_PRICE: usize = 15;
/// The decimal type reads a number by recursion, one level for each digit, leading zeros too.
const LONGEST_FIGURE: usize = 40;
const MAX_ODDS: u64 = 1_000_000;

/// Why a text is no amount, currency or odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{0:?} is not an amount: write plain digits with an optional decimal point, such as 2.50")]
    Spelling(String),
    #[error("{0} is too large: amounts are under 10^12")]
    TooLarge(String),
    #[error("{amount} has more decimal places than {currency}, which has {places}")]
    TooPrecise { amount: String, currency: String, places: u32 },
    #[error("a stake must be more than zero")]
    Zero,
    #[error("{0:?} is not a currency code: write 3 to 8 capital letters or digits, such as GEL")]
    Code(String),
    #[error("{0} is not an ISO 4217 currency: state its decimal places to use it")]
    UnknownCurrency(String),
    #[error("{currency} cannot have {places} decimal places: it takes {least} to {MAX_PLACES}")]
    Places { currency: String, places: u32, least: u32 },
    #[error("{0:?} is not a pay: write a number from 0 to {MAX_ODDS}, such as 35, \"0.95\" or \"3:2\"")]
    Odds(String),
}

/// A count of a currency's smallest unit. Its [`Currency`] reads and writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(pub u128);

impl Amount {
    /// Nothing.
    pub const ZERO: Self = Self(0);

    /// `self * numerator / denominator`, rounded down.
    #[inline]
    pub fn scaled(self, numerator: u64, denominator: u64) -> Self {
        let product = self.0.strict_mul(numerator.into());
        // Dividing 128 bits is slow, and real stakes never need it.
        match u64::try_from(product) {
            _ if denominator == 1 => Self(product),
            Ok(small) => Self((small / denominator).into()),
            Err(_) => Self(product / u128::from(denominator)),
        }
    }
}

impl Add for Amount {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.strict_add(other.0))
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Amount {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.strict_sub(other.0))
    }
}

impl Mul<u32> for Amount {
    type Output = Self;

    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0.strict_mul(times.into()))
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

/// A currency, with the number of decimal places that a table keeps it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Currency {
    code: ArrayString<8>,
    places: u8,
}

impl Currency {
    /// The currency `code`. Without `places` it must be in ISO 4217, which gives them; with them it
    /// may be any code, but never has fewer places than the standard says.
    pub fn new(code: &str, places: Option<u32>) -> Result<Self, Error> {
        let spelled =
            code.len() >= 3 && code.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        let stored =
            ArrayString::from(code).ok().filter(|_| spelled).ok_or_else(|| Error::Code(code.into()))?;
        let standard = iso_currency::Currency::from_code(code).and_then(|iso| iso.exponent()).map(u32::from);
        let places = places.or(standard).ok_or_else(|| Error::UnknownCurrency(code.into()))?;
        let least = standard.unwrap_or(0);
        if !(least..=MAX_PLACES).contains(&places) {
            return Err(Error::Places { currency: code.into(), places, least });
        }
        Ok(Self { code: stored, places: places as u8 })
    }

    /// The Georgian lari, in which the built-in limits are given.
    pub fn gel() -> Self {
        Self::new("GEL", None).expect("GEL is in ISO 4217")
    }

    /// The currency's code.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The decimal places of its smallest unit.
    pub fn places(self) -> u32 {
        self.places.into()
    }

    /// Reads an amount. A digit other than zero beyond the currency's places is refused, never rounded.
    pub fn parse(self, text: &str) -> Result<Amount, Error> {
        self.in_units(text, figure(text)?)
    }

    /// Reads the price of an action, which may be over the limit of a stake.
    pub(crate) fn parse_price(self, text: &str) -> Result<Amount, Error> {
        self.in_units(text, price_figure(text)?)
    }

    fn in_units(self, text: &str, figure: Decimal) -> Result<Amount, Error> {
        let figure = figure.normalize();
        let spare = self.places().checked_sub(figure.scale()).ok_or_else(|| Error::TooPrecise {
            amount: text.into(),
            currency: self.code().into(),
            places: self.places(),
        })?;
        Ok(Amount(figure.mantissa().unsigned_abs() * 10_u128.pow(spare)))
    }

    /// Reads an amount that must be more than zero.
    pub fn parse_stake(self, text: &str) -> Result<Amount, Error> {
        Some(self.parse(text)?).filter(|&stake| stake > Amount::ZERO).ok_or(Error::Zero)
    }

    /// Writes `amount` with all of the currency's places.
    pub fn format(self, amount: Amount) -> String {
        let (mut digits, places) = (itoa::Buffer::new(), usize::from(self.places));
        let digits = digits.format(amount.0);
        match digits.len().checked_sub(places) {
            _ if places == 0 => digits.into(),
            Some(whole @ 1..) => [&digits[..whole], ".", &digits[whole..]].concat(),
            _ => ["0.", &"00000000"[..places - digits.len()], digits].concat(),
        }
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code)
    }
}

/// Reads a plain decimal under 10^12. The spelling is checked first, because the decimal type would
/// also take `1e3`, `+1`, `1_0` and `.5`.
pub fn figure(text: &str) -> Result<Decimal, Error> {
    figure_within(text, MAX_WHOLE_DIGITS)
}

/// The same for the price of an action.
pub fn price_figure(text: &str) -> Result<Decimal, Error> {
    figure_within(text, MAX_WHOLE_DIGITS_OF_PRICE)
}

fn figure_within(text: &str, most_whole_digits: usize) -> Result<Decimal, Error> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if text.len() > LONGEST_FIGURE || !digits(whole) || !digits(fraction) {
        return Err(Error::Spelling(text.into()));
    }
    if whole.trim_start_matches('0').len() > most_whole_digits {
        return Err(Error::TooLarge(text.into()));
    }
    // A wallet may write 18 places, which with 12 whole digits are more than the decimal type holds.
    let spare_zeros = (fraction.len() - fraction.trim_end_matches('0').len())
        .min(fraction.len().saturating_sub(MAX_PLACES as usize));
    Decimal::from_str_exact(&text[..text.len() - spare_zeros]).map_err(|_| Error::TooPrecise {
        amount: text.into(),
        currency: "the finest currency".into(),
        places: MAX_PLACES,
    })
}

/// An exact ratio: what a win pays "to 1", or any other multiple of a stake.
///
/// A ruleset writes it as a whole number, or in quotes as `"0.95"` or `"3:2"`. A bare `0.95` is
/// refused, since TOML would read it as a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    numerator: u64,
    denominator: u64,
}

impl Odds {
    /// `pay` to 1.
    pub const fn to_one(pay: u32) -> Self {
        Self { numerator: pay as u64, denominator: 1 }
    }

    /// The numerator and denominator, in lowest terms.
    pub fn fraction(self) -> (u64, u64) {
        (self.numerator, self.denominator)
    }

    /// `stake` times this ratio, rounded down.
    #[inline]
    pub fn of(self, stake: Amount) -> Amount {
        stake.scaled(self.numerator, self.denominator)
    }

    /// What a win at these odds returns: the stake and its winnings, rounded down.
    #[inline]
    pub fn with_stake(self, stake: Amount) -> Amount {
        stake + self.of(stake)
    }
}

impl FromStr for Odds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = || -> Option<(u64, u64)> {
            let (top, bottom) = text.split_once(':').unwrap_or((text, "1"));
            let (top, bottom) = (figure(top).ok()?.normalize(), figure(bottom).ok()?.normalize());
            let cross = |a: Decimal, b: Decimal| {
                u64::try_from(a.mantissa()).ok()?.checked_mul(10_u64.checked_pow(b.scale())?)
            };
            Some((cross(top, bottom)?, cross(bottom, top)?))
        };
        let (top, bottom) = parts()
            .filter(|&(top, bottom)| (1..=MAX_ODDS).contains(&bottom) && top <= MAX_ODDS * bottom)
            .ok_or_else(|| Error::Odds(text.into()))?;
        let (mut divisor, mut rest) = (bottom, top);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Ok(Self { numerator: top / divisor, denominator: bottom / divisor })
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.numerator, self.denominator)
    }
}

impl<'de> Deserialize<'de> for Odds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        exact_text(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A ruleset's amount, given for each currency that it can be played in: `{ GEL = "500000" }`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByCurrency(BTreeMap<String, String>);

impl ByCurrency {
    /// The amount in `currency`, if the ruleset gives one that the currency can hold.
    pub fn get(&self, currency: Currency) -> Option<Amount> {
        currency.parse(self.0.get(currency.code())?).ok()
    }
}

impl<'de> Deserialize<'de> for ByCurrency {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Text(#[serde(deserialize_with = "exact_text")] String);

        let checked = |(code, Text(amount)): (String, Text)| {
            Currency::new(&code, Some(MAX_PLACES))?.parse(&amount)?;
            Ok((code, amount))
        };
        let amounts = BTreeMap::deserialize(deserializer)?.into_iter().map(checked);
        amounts.collect::<Result<_, Error>>().map(Self).map_err(de::Error::custom)
    }
}

/// The text of a ruleset's integer or string. A float has already lost its exact value.
fn exact_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::Integer(number) => Ok(number.to_string()),
        toml::Value::String(text) => Ok(text),
        toml::Value::Float(number) => {
            Err(de::Error::custom(format!("put {number} in quotes, so that it stays exact")))
        }
        other => Err(de::Error::custom(format!("expected a number, found {other}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_exactly_or_refused() {
        let gel = Currency::gel();
        for (text, tetri) in
            [("1", 100), ("0.2", 20), ("2.50", 250), ("1.000", 100), ("999999999999.99", 99_999_999_999_999)]
        {
            assert_eq!(gel.parse_stake(text), Ok(Amount(tetri)), "{text}");
        }
        for text in ["", "-1", "+1", "1e3", "NaN", "1_0", ".5", "5.", "1,50", " 1", "1.2.3", "١"] {
            assert_eq!(gel.parse_stake(text), Err(Error::Spelling(text.into())));
        }
        assert_eq!(gel.parse("100000000000.000000000000000000"), Ok(Amount(10_000_000_000_000)));
        assert_eq!(gel.parse("999999999999.990000000000000000"), Ok(Amount(99_999_999_999_999)));
        assert!(matches!(gel.parse("100000000000.000000000000000001"), Err(Error::TooPrecise { .. })));
        assert_eq!(gel.parse_stake("0.00"), Err(Error::Zero));
        assert!(matches!(gel.parse("0.001"), Err(Error::TooPrecise { places: 2, .. })));
        assert!(matches!(gel.parse("1000000000000"), Err(Error::TooLarge(_))));
        assert!(gel.parse("1.00000000000000000000000000000001").is_err());
        assert!(gel.parse(&format!("{}1", "0".repeat(200_000))).is_err());
    }

    #[test]
    fn a_currency_has_at_least_its_standard_places() {
        assert_eq!(Currency::new("JPY", None).unwrap().format(Amount(105)), "105");
        assert_eq!(Currency::new("KWD", None).unwrap().format(Amount(105)), "0.105");
        assert_eq!(Currency::new("USDT", Some(6)).unwrap().format(Amount(105)), "0.000105");
        let finest = Currency::new("BTC", Some(8)).unwrap();
        assert_eq!([0, 100_000_000].map(|units| finest.format(Amount(units))), ["0.00000000", "1.00000000"]);
        assert_eq!(Currency::new("USDT", None), Err(Error::UnknownCurrency("USDT".into())));
        assert!(matches!(Currency::new("GEL", Some(1)), Err(Error::Places { least: 2, .. })));
        assert!(matches!(Currency::new("GEL", Some(9)), Err(Error::Places { .. })));
        assert_eq!(Currency::new("gel", None), Err(Error::Code("gel".into())));
    }

    #[test]
    fn a_win_is_rounded_down_once() {
        for (odds, stake, returned) in
            [("0.95", 25, 48), ("3:2", 25, 62), ("1.5", 25, 62), ("35", 100, 3600), ("0", 7, 7)]
        {
            assert_eq!(odds.parse::<Odds>().unwrap().with_stake(Amount(stake)), Amount(returned), "{odds}");
        }
        let largest = Amount(10_u128.pow(20) - 1);
        assert_eq!("0.95".parse::<Odds>().unwrap().of(largest), Amount(94_999_999_999_999_999_999));
        for odds in ["-1", "1:0", "1000001", "", "1:2:3", "0.0000001"] {
            assert_eq!(odds.parse::<Odds>(), Err(Error::Odds(odds.into())));
        }
    }
}
