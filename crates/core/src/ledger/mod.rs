//! The money in a log. Each movement is a typed, signed [`Posting`], and a [`Ledger`] sums them.
//!
//! The service's totals, the audit and the reports all count through here, so they cannot disagree.

mod posting;
mod sum;
mod totals;

pub use posting::{Movement, Posting};
pub use sum::{BadSum, Sum};
pub use totals::{Ledger, Totals};
