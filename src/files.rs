//! Reads the files that people hand to the commands, however their editor saved them.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use crate::{
    approved::{Approved, BadApproved},
    games::{BadRuleset, Ruleset},
    text,
};

const LARGEST_RULESET: u64 = 1 << 20;

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{path} is over {most} bytes, which is too large to be what this command reads")]
    TooLarge { path: PathBuf, most: u64 },
    #[error("{path} is not text in UTF-8, or in UTF-16 with a byte-order mark: save it as UTF-8")]
    NotText { path: PathBuf },
    #[error("{path} is not a valid ruleset: {cause}")]
    Ruleset { path: PathBuf, cause: BadRuleset },
    #[error("{0:?} is neither a built-in ruleset nor a file: `cutcard rulesets` lists the ids")]
    UnknownRuleset(String),
    #[error("cannot use {path}: {cause}")]
    Approved { path: PathBuf, cause: BadApproved },
}

/// Reads a text file of at most `most` bytes, as [`text::read`] does: every line ends in a line feed.
pub fn read_lines(path: &Path, most: u64) -> Result<String, Error> {
    explain(File::open(path).and_then(|file| text::read(file, most)), path, most)
}

/// Reads a text file of at most `most` bytes: UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
pub fn read_text(path: &Path, most: u64) -> Result<String, Error> {
    explain(File::open(path).and_then(|file| text::read_verbatim(file, most)), path, most)
}

/// Reads all of standard input, as [`read_text`] reads a file.
pub fn read_standard_input(most: u64) -> Result<String, Error> {
    explain(text::read_verbatim(io::stdin(), most), Path::new("standard input"), most)
}

fn explain(read: io::Result<String>, path: &Path, most: u64) -> Result<String, Error> {
    read.map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => Error::TooLarge { path: path.into(), most },
        io::ErrorKind::InvalidData => Error::NotText { path: path.into() },
        _ => Error::Unreadable { path: path.into(), cause },
    })
}

/// The built-in ruleset of that id, or else the one in that file.
pub fn find_ruleset(id_or_path: &str) -> Result<Ruleset, Error> {
    match Ruleset::named(id_or_path) {
        Some(ruleset) => Ok(ruleset),
        None if Path::new(id_or_path).exists() => read_ruleset(id_or_path.as_ref()),
        None => Err(Error::UnknownRuleset(id_or_path.into())),
    }
}

/// The ruleset in every `.toml` file of `folder`, in the order of their names.
pub fn read_rulesets(folder: &Path) -> Result<Vec<Ruleset>, Error> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|cause| Error::Unreadable { path: folder.into(), cause })?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")));
    paths.sort();
    paths.iter().map(|path| read_ruleset(path)).collect()
}

/// Line ends become line feeds, so that a ruleset has one hash on every system.
fn read_ruleset(path: &Path) -> Result<Ruleset, Error> {
    read_lines(path, LARGEST_RULESET)?.parse().map_err(|cause| Error::Ruleset { path: path.into(), cause })
}

/// Reads an `approved.json`.
pub fn read_approved(path: &Path) -> Result<Approved, Error> {
    read_lines(path, 1 << 24)?.parse().map_err(|cause| Error::Approved { path: path.into(), cause })
}
