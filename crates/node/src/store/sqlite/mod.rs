//! The journal in one SQLite file: a write-ahead log, synced at every commit, with one writing process.

mod backlog;
mod fence;
mod reader;
mod schema;
mod shedder;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use shedder::SqliteShedder;
pub(crate) use writer::Sqlite;
