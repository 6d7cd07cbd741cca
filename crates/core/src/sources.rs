//! The source files of this crate that decide what is drawn and what is paid, as it was compiled from them.

/// Each file's path from the root of the repository, with its bytes, in the order of the paths.
pub const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
