//! The fifteen tests of NIST SP 800-22 rev. 1a, with the parameters of NIST's own suite.
//!
//! A [`Suite`] gives 188 p-values for one stream, and a [`Tally`] makes the second-level checks over many.
//! The p-values are those of NIST's suite, so that a lab can compare the two line by line. A test on a
//! stream shorter than it needs gives none.

mod bits;
mod classes;
mod complexity;
mod counts;
mod rank;
mod spectrum;
mod suite;
mod tally;
mod templates;
#[cfg(test)]
mod tests;
mod universal;
mod walks;
mod windows;

pub use bits::Bits;
pub use suite::Suite;
pub use tally::{Row, Tally};
