//! Actual against theoretical return, over the bets that were really placed.

mod days;
mod lots;
mod rows;
mod sums;
mod theory;
mod trace;

pub(super) use self::{
    days::Days,
    lots::{Fate, Lot, RoundLots},
    rows::judge,
    theory::{Priced, Spot, Theories},
};
pub(crate) use self::{
    rows::{Period, Row},
    sums::By,
    theory::Played,
    trace::Traced,
};
