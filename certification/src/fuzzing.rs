//! The doors through which `fuzz/` reaches this program's readers. Each says whether it could read its input.

use clap::Parser;
use cutcard_statistical_tests::Confidence;

use crate::{
    Cli,
    randomness::{bit_file::BitFile, records},
};

/// A command line, which is not run.
pub fn arguments<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    Cli::try_parse_from(["cutcard-cert"].into_iter().chain(words)).is_ok()
}

/// A file for `outcomes`.
pub fn records(draw: &str, file: &[u8]) -> bool {
    draw.parse().and_then(|draw| records::read(Box::new(file), &draw, &records::Hints::default())).is_ok()
}

/// A file for `nist`.
pub fn bits(file: &[u8]) -> bool {
    BitFile::new(Box::new(file), None).and_then(|file| file.examine(100, 2, Confidence::default())).is_ok()
}
