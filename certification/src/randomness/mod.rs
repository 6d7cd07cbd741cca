//! Evidence that the draws are random: the production path under test, and other people's records.
//!
//! The statistics are in `cutcard-statistical-tests`. This module knows what a casino draws, how the
//! service draws it, and how records of it are written.

pub(crate) mod bit_file;
pub(crate) mod calibration;
mod census;
pub(crate) mod draw;
pub(crate) mod fault;
pub(crate) mod input;
pub(crate) mod plan;
pub(crate) mod production;
pub(crate) mod record_faults;
pub(crate) mod records;
pub(crate) mod sampler;
pub(crate) mod survey;
pub(crate) mod text;
