//! The promises that every game keeps, tested on every built-in ruleset through the interface that a table
//! uses. A new game is picked up by itself, and needs only its transcript (see `transcripts`) and, if it
//! hides anything, a line in `secrecy` or a test of that kind beside its own rules.

mod extremes;
mod random_play;
mod results;
mod secrecy;
mod sitting;
mod transcripts;
