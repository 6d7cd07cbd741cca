//! An index of the log by player, table and time, with the totals of each part. It follows the log, off the path of commits.
//!
//! The log is divided into a tree of [`Span`]s. Once a span is full it gets its rows, which never change: so the index only
//! ever appends, and any node may write the same row again. A reader that finds no row, or a damaged one, goes down to the
//! span's parts and in the end to the events. So the index can lag or be deleted, and every answer is still whole.

mod build;
mod rows;
mod span;
mod tally;
mod walk;

pub(crate) use build::{CHAPTER, extend};
pub(crate) use rows::Subject;
pub(crate) use tally::{Class, Owners, Tally};
pub(crate) use walk::{Walk, tally};
