//! The source files that decide what is drawn and what is paid, as this library was compiled from them.
//!
//! The crates that it depends on are not among them: whoever builds a program chooses their versions.

use crate::fair::Digest;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// Each file's path from the root of this package, with its SHA-256, in the order of the paths.
pub fn checksums() -> impl Iterator<Item = (&'static str, Digest)> {
    FILES.iter().map(|&(path, bytes)| (path, Digest::of(bytes)))
}
