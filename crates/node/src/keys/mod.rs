//! Secrets: where seeds come from, the master key that seals them, and the API keys.

mod api_keys;
mod entropy;
mod orders;
mod vault;

pub(crate) use api_keys::{AcceptedOwners, id_in};
pub use api_keys::{ApiKey, ApiKeys, Asked, KeyError, Role};
pub(crate) use entropy::{Entropy, System, Tested, Unhealthy};
pub(crate) use orders::Given;
pub use orders::{Order, Orders, SwitchedOff};
pub(crate) use vault::{Vault, read_key, read_or_create_key};
