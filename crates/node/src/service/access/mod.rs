//! Who may call, what each may do, and how much.

mod caller;
mod gate;
mod keys;
mod share;

pub(super) use caller::Caller;
pub(super) use gate::Gate;
pub use keys::{ApiKey, ApiKeys, KeyError, Role};
pub(super) use share::Limit;
