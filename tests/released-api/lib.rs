//! A program for each release, which uses every public item that it had. See `docs/compatibility.md`.
//!
//! An error here means that a change breaks somebody's program. Mend the change, never the program.

#![allow(warnings, clippy::all)]

#[rustfmt::skip]
#[path = "../data/released/0.1.0/api.rs"]
mod v0_1_0;

#[rustfmt::skip]
#[path = "../data/released/0.2.0/api.rs"]
mod v0_2_0;
