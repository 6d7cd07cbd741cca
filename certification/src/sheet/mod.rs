//! A ruleset's PAR sheet: each bet's exact figures, its simulations, and the verdict on both.
//!
//! `rtp` prints a sheet and `report` lays out many, so the two can never disagree.

mod approval;
mod figures;
mod options;
mod text;

#[cfg(test)]
pub(crate) use self::text::text;
pub(crate) use self::{
    approval::approve,
    figures::{Entry, RISK, Sheet},
    options::Options,
    text::{View, faults, remarks, rounding},
};
