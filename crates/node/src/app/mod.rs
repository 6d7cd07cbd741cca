//! Each call of the API, as a function of a [`Caller`] and a request. Nothing here knows how a call travels.
//!
//! A transport has the [`Gate`] turn an API key into a caller, and then calls [`change`] or one of the functions
//! that are named after the other calls.

pub(crate) mod audit;
mod caller;
mod catalog;
mod changes;
mod context;
mod gate;
pub(crate) mod lobby;
pub(crate) mod pages;
mod quota;
pub(crate) mod rounds;
pub(crate) mod settlements;
mod streams;
pub(crate) mod support;
pub(crate) mod tables;
pub(crate) mod watching;

pub(crate) use caller::Caller;
pub(crate) use catalog::Catalog;
#[cfg(test)]
pub(crate) use changes::Changing;
pub(crate) use changes::change;
pub(crate) use context::{App, MOST_STREAMS, readers_for_each};
pub(crate) use gate::Gate;
pub(crate) use quota::{Limit, Share};
pub(crate) use streams::Stream;
