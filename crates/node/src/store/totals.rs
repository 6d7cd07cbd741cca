//! The rows in which a store keeps each operator's totals.
//!
//! Adjustments are in no other figure, so they have a row of their own: the currency's code with a mark, and their sum
//! in the place of the returns.

use crate::{
    api,
    ledger::{Ledger, Totals},
};

/// No currency's code has it, and it sorts a row just after that currency's own.
const ADJUSTED: char = '!';

/// What `ledger` adds to each row, with the row's operator and currency.
pub(super) fn rows(ledger: &Ledger) -> impl Iterator<Item = (&str, String, Totals)> {
    ledger.rows().flat_map(|(operator, currency, &totals)| {
        let mut apart = Totals::default();
        apart.returned = totals.adjusted;
        let apart = (!totals.adjusted.is_zero()).then(|| (operator, format!("{currency}{ADJUSTED}"), apart));
        [(operator, currency.to_owned(), totals)].into_iter().chain(apart)
    })
}

/// One operator's totals, from its `rows` in the order of their currencies.
pub(super) fn from_rows(rows: Vec<api::Totals>) -> Vec<api::Totals> {
    let mut totals: Vec<api::Totals> = Vec::new();
    for mut row in rows {
        match totals.last_mut().filter(|_| row.currency.ends_with(ADJUSTED)) {
            Some(own) => own.adjusted = row.returned,
            None => {
                let places = row.staked.split_once('.').map_or(0, |(_, fraction)| fraction.len());
                row.adjusted = if places == 0 { "0".into() } else { format!("0.{}", "0".repeat(places)) };
                totals.push(row);
            }
        }
    }
    totals
}
