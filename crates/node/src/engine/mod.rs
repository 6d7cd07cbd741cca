//! Decides calls and commits them.
//!
//! One thread, the [`Worker`], takes all the calls that wait. The [`Engine`] decides them in turn, commits their events
//! with one sync, and only then lets any answer out.

mod batches;
mod cache;
mod policy;
mod request;
mod restrictions;
mod transaction;
mod worker;

pub(crate) use batches::Engine;
pub(crate) use policy::Policy;
pub(crate) use request::{Change, Reply, Request, service_call};
pub(crate) use restrictions::Restrictions;
pub(crate) use worker::{Queue, Worker};
