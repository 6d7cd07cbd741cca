//! Secrets: where seeds come from, the master keys that seal them, and the API keys.

mod api_keys;
mod entropy;
mod hsm;
mod masters;
mod orders;
mod vault;

pub(crate) use api_keys::{AcceptedOwners, id_in};
pub use api_keys::{ApiKey, ApiKeys, Asked, KeyError, Role};
pub(crate) use entropy::{Entropy, System, Tested, Unhealthy};
pub(crate) use hsm::Hsm;
pub(crate) use masters::Masters;
pub(crate) use orders::Given;
pub use orders::{Order, Orders, SwitchedOff};
pub(crate) use vault::{Rotation, Vault};
