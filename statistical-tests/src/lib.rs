#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

pub mod draws;
mod finding;
mod fit;
pub mod nist;
mod tails;
#[cfg(test)]
mod testing;
mod verdict;

pub use finding::Finding;
pub use tails::{binomial_at_least, uniformity_p};
pub use verdict::{Confidence, ConfidenceError, Judged, Report, Verdict};
