//! The monthly job on the service's log: the returns against theory, what was dealt against chance, and the books.
//!
//! The events stream through once, in `review`. Only the rounds that are still open and the sums of each row are
//! kept, so memory follows the rows and not the length of the log.

mod approval;
pub(crate) mod books;
mod calendar;
mod chance;
mod interruptions;
mod results;
mod returns;
mod review;
mod rounds;
mod source;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod warnings;

pub(crate) use self::{
    calendar::{Calendar, parse_month, parse_zone},
    results::{Results, Thresholds},
    returns::Period,
    review::{Monitor, Scope},
    source::read,
};
