//! The house's side: makes proofs, checkpoints and exports from a log.

pub(super) mod account;
mod own_events;
pub(super) mod publish;
