//! The house's side: makes proofs, checkpoints and exports from a log.

pub(super) mod account;
pub(super) mod publish;
