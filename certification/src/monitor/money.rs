//! The journal's amounts, summed in units of a hundred-millionth, since tables may keep one currency to
//! different places.

use anyhow::Context;
use cutcard::money::{Amount, Currency, MAX_PLACES};

const UNIT: u128 = 10_u128.pow(MAX_PLACES);

/// The currency `code` as a table keeps it. The journal writes each `amount` with all of that table's places.
pub(super) fn currency_of(code: &str, amount: &str) -> anyhow::Result<Currency> {
    let places = amount.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    Ok(Currency::new(code, Some(places))?)
}

/// Reads a journal's amount. A win may be larger than any stake, so this allows more digits than a stake has.
pub(super) fn units(text: &str) -> anyhow::Result<u128> {
    let read = || {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let spare = MAX_PLACES.checked_sub(fraction.len().try_into().ok()?)?;
        let whole = whole.parse::<u128>().ok().filter(|_| whole.len() <= 24)?;
        Some(whole * UNIT + fraction.parse::<u128>().ok()? * 10_u128.pow(spare))
    };
    read().with_context(|| format!("{text:?} is not an amount"))
}

/// Writes a sum of amounts, none of which had more places than `currency`.
pub(super) fn written(units: u128, currency: Currency) -> String {
    currency.format(Amount(units / 10_u128.pow(MAX_PLACES - currency.places())))
}
