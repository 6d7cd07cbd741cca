//! What makes the journal tamper-evident: a Merkle tree over its events, the house's signatures, and those of witnesses.
//!
//! The tree is that of RFC 9162 (Certificate Transparency), and signatures are C2SP signed notes, so that
//! any implementation of those standards can check a checkpoint or a proof. Nothing here knows what an
//! event is.

mod checkpoint;
mod cosignature;
mod lineage;
mod note;
mod submission;
#[cfg(test)]
mod tests;
mod tree;
mod witnesses;

pub use checkpoint::Checkpoint;
pub use cosignature::{Cosigner, WitnessKey};
pub use lineage::{Handover, Leak, Lineage, MOST_HANDOVERS};
pub use note::{BadNote, VerifierKey};
pub use note::{Note, Signer};
pub use submission::{Declined, Submission};
pub use tree::{Frontier, Subtree, Subtrees, leaf_hash, path_length};
pub use tree::{is_consistent, is_included};
pub use witnesses::{BadWitnesses, Cosigned, Vouched, Witnesses};
