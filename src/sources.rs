//! The source files that decide what is drawn and what is paid, as they stood when this library was compiled.
//!
//! Other people's crates are not among them: whoever builds a program chooses their versions.

use cutcard_core::{fair::Digest, sources::FILES};

/// Where the service gets its seeds. A symbolic link brings the file here, so that a program without the service
/// lists it too.
const ENTROPY: (&str, &[u8]) = ("crates/node/src/keys/entropy.rs", include_bytes!("entropy.link"));

/// Each file's path from the root of the repository, with its SHA-256, in the order of the paths.
pub fn checksums() -> impl Iterator<Item = (&'static str, Digest)> {
    FILES.iter().chain([&ENTROPY]).map(|&(path, bytes)| (path, Digest::of(bytes)))
}
