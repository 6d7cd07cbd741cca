//! What an operator does to a deployment: start and stop it, read it offline, back it up, restore it, move it,
//! archive its past, change its keys and show it to witnesses.
//!
//! Only the log is ever copied, and a copy counts once it hashes to a checkpoint that the store's own key has
//! signed. All other rows are built again from it. Until that is done the new store is refused by `serve`, and the
//! same command takes the work up where it stopped.

mod archiving;
mod backup;
mod config;
mod error;
mod import;
mod last_checkpoint;
mod migrate;
mod offline;
mod opening;
mod oversight;
mod presence;
mod restore;
mod rotation;
mod server;
mod submitting;
mod upkeep;

pub use archiving::{Archiving, archive};
pub use backup::{backup, backup_since};
pub use config::Config;
pub use error::{StartError, StoreError};
pub use migrate::migrate;
pub use offline::Offline;
pub use restore::{Restored, restore, restore_from};
pub use rotation::{Rotated, guard_keys, rotate_keys};
pub use server::Server;
pub use submitting::{Submitted, Withheld, submit_checkpoint};
