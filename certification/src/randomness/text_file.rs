//! Opens other people's files as UTF-8 with plain line feeds, however they were saved.
//!
//! Everything is read once from the front, so a pipe does as well as a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::console;

pub(crate) type Source<'a> = Box<dyn Read + Send + 'a>;

/// The file at `path`, or standard input for `-`. A bar shows how much of it has been read.
pub(super) fn open(path: &Path) -> anyhow::Result<Source<'static>> {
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
pub(super) fn peek<'a>(mut source: Source<'a>, count: usize) -> anyhow::Result<(Vec<u8>, Source<'a>)> {
    let mut head = Vec::new();
    source.by_ref().take(count as u64).read_to_end(&mut head).context("cannot read the file")?;
    Ok((head.clone(), Box::new(io::Cursor::new(head).chain(source))))
}

/// The text of `source`, without a byte-order mark, with every line ended by one line feed.
/// Bytes of an 8-bit code page pass unchanged.
pub(super) fn decode(source: Source<'_>) -> anyhow::Result<Source<'_>> {
    let (head, source) = peek(source, 256)?;
    // In UTF-16 without a mark, every other byte of a digit or a Latin letter is zero.
    let zeros =
        |first: usize| 4 * head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > head.len();
    let unmarked = match (zeros(0), zeros(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    };
    let text =
        DecodeReaderBytesBuilder::new().encoding(unmarked).bom_override(true).strip_bom(true).build(source);
    Ok(Box::new(LineFeeds { text: text.chain(&b"\n"[..]), after_return: false }))
}

struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
                if !(after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || count == 0 {
                return Ok(kept);
            }
        }
    }
}
