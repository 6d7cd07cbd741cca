//! What makes the journal tamper-evident: a Merkle tree over its events, and the house's signatures.
//!
//! The tree is that of RFC 9162 (Certificate Transparency), and signatures are C2SP signed notes, so that
//! any implementation of those standards can check a checkpoint or a proof. Nothing here knows what an
//! event is.

mod checkpoint;
mod note;
#[cfg(test)]
mod tests;
mod tree;

pub use checkpoint::Checkpoint;
pub use note::{BadNote, VerifierKey};
pub use note::{Note, Signer};
pub use tree::{Frontier, Subtree, Subtrees, leaf_hash, path_length};
pub use tree::{is_consistent, is_included};
