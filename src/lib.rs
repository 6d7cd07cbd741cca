//! Provably fair draws and bet settlement for live-casino games.
//!
//! The modules are layers, and each uses only those listed before it:
//!
//! - [`fair`]: commitments, cuts, keys and the stream of draws.
//! - [`money`] and [`cards`]: amounts and odds; cards and shoes.
//! - [`games`]: the rules, written once for the service, the verifier and the simulator.
//! - `table`: a table's life, as inputs and their consequences.
//! - [`log`]: the Merkle tree and the signed notes.
//! - [`audit`]: proofs and exports, and their replay offline.
//! - `journal`: durable events.
//! - [`service`]: gRPC, keys and timers.
//! - [`client`]: a connection to a running service.
//!
//! Beside them stand [`api`], the generated messages; [`files`], which reads what people hand to a command; and
//! [`sources`], the checksums of the files that decide outcomes. Without the default feature `service`, the crate
//! leaves out the journal, the service, the client and the files, and does no I/O.

// The pure layers hold much that only the service calls. The default build finds what is truly unused.
#![cfg_attr(not(feature = "service"), allow(dead_code, unused_imports))]

pub mod api;
pub mod audit;
pub mod cards;
#[cfg(feature = "service")]
pub mod client;
pub mod fair;
#[cfg(feature = "service")]
pub mod files;
pub mod games;
#[cfg(feature = "service")]
mod journal;
pub mod log;
pub mod money;
#[cfg(feature = "service")]
pub mod service;
pub mod sources;
mod table;
#[cfg(test)]
mod testing;

pub use table::lowest_preset_stake;
