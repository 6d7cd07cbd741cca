//! Opens other people's files. Everything is read once from the front, so a pipe does as well as a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;

use crate::console;

pub(crate) type Source<'a> = Box<dyn Read + Send + 'a>;

/// The file at `path`, or standard input for `-`. A bar shows how much of it has been read.
pub(crate) fn open(path: &Path) -> anyhow::Result<Source<'static>> {
    if path == Path::new("-") {
        return Ok(Box::new(console::working("testing").wrap_read(io::stdin())));
    }
    let file = File::open(path).context("cannot open the file")?;
    let bar = match file.metadata().map_or(0, |metadata| metadata.len()) {
        0 => console::working("testing"),
        bytes => console::progress("testing", bytes),
    };
    Ok(Box::new(bar.wrap_read(file)))
}

/// Up to `count` bytes from the front of `source`, and a source that still starts with them.
pub(super) fn peek<'a>(
    mut source: impl Read + Send + 'a,
    count: usize,
) -> anyhow::Result<(Vec<u8>, Source<'a>)> {
    let mut head = Vec::new();
    source.by_ref().take(count as u64).read_to_end(&mut head).context("cannot read the file")?;
    Ok((head.clone(), Box::new(io::Cursor::new(head).chain(source))))
}
