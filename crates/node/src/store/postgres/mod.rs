//! The journal in PostgreSQL, which any number of processes write at once.
//!
//! A batch costs two round trips: one reads all that deciding it needs, and one writes and commits it. Nothing is
//! locked between them. A node that decided from a state that has since moved on breaks a unique key, of the
//! table's sequence number or of a call's id, and writes nothing. It then takes its turn before it reads for a
//! while, so that it cannot go on losing to a quicker node.

mod connection;
mod error;
mod heads;
mod hosts;
mod pool;
mod reader;
mod schema;
mod shedder;
mod url;
mod writer;

pub(crate) use reader::read_postgres;
pub(crate) use shedder::PostgresShedder;
pub use url::DatabaseUrl;
pub(crate) use writer::Postgres;
