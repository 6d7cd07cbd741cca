//! Reads the files that people hand to the commands, however their editor saved them.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::games::{BadRuleset, Ruleset};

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
    #[error("{path} is not text: save it as UTF-8")]
    NotText { path: PathBuf },
    #[error("{path} is not a valid ruleset: {cause}")]
    Ruleset { path: PathBuf, cause: BadRuleset },
    #[error("{0:?} is neither a built-in ruleset nor a file: `cutcard rulesets` lists the ids")]
    UnknownRuleset(String),
}

/// Reads a text file of at most `most` bytes: UTF-8, or UTF-16 with a byte-order mark. The mark is dropped.
pub fn read_text(path: &Path, most: u64) -> Result<String, Error> {
    decode(File::open(path), path, most)
}

/// Reads all of standard input, as [`read_text`] reads a file.
pub fn read_standard_input(most: u64) -> Result<String, Error> {
    decode(Ok(io::stdin()), Path::new("standard input"), most)
}

fn decode(source: io::Result<impl Read>, path: &Path, most: u64) -> Result<String, Error> {
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(most + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::Unreadable { path: path.into(), cause })?;
    if bytes.len() as u64 > most {
        return Err(Error::TooLarge { path: path.into(), most });
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => {
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok()
        }
        _ => None,
    };
    let text = match bytes.as_slice() {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(String::from),
    };
    text.ok_or_else(|| Error::NotText { path: path.into() })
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
    let text = read_text(path, LARGEST_RULESET)?.replace("\r\n", "\n").replace('\r', "\n");
    text.parse().map_err(|cause| Error::Ruleset { path: path.into(), cause })
}
