//! Turns bytes into text, in the same way for every file that either program reads.
//!
//! Text is UTF-8, or UTF-16 with a byte-order mark, and its lines may end in any of the three usual ways.
//! Nothing here opens a file: the caller brings the bytes.

use std::{
    fmt::{self, Write},
    io::{self, ErrorKind, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Many times the size of a bundle of all public authorities.
const LARGEST_PEM: u64 = 1 << 26;

/// A source's text as UTF-8, with no byte-order mark, and with a line feed for every line end.
pub struct Decoded<R> {
    text: DecodeReaderBytes<R, Vec<u8>>,
    after_return: bool,
}

/// What a file is, if it is not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NotText {
    #[error("it is compressed or archived ({0}), so unpack it first")]
    Archive(&'static str),
    #[error("it is in the format {0}, which is not plain text")]
    Format(&'static str),
    #[error("it is not text, or is UTF-16 without a byte-order mark: save it as UTF-8")]
    Unknown,
}

/// Streams the text of `source`. Bytes of an 8-bit code page pass unchanged, so that an accent in a part of a
/// file that is not used does no harm.
pub fn decode<R: Read>(source: R) -> Decoded<R> {
    Decoded { text: utf8(source), after_return: false }
}

/// All the text of `source`. The error is `FileTooLarge` past `most` bytes, and `InvalidData` for what is not text.
pub fn read(source: impl Read, most: u64) -> io::Result<String> {
    bounded(source, most, |source, text| decode(source).read_to_end(text))
}

/// As [`read`], but the lines end as they were written.
pub fn read_verbatim(source: impl Read, most: u64) -> io::Result<String> {
    bounded(source, most, |source, text| utf8(source).read_to_end(text))
}

/// All the text of a PEM file, whose parser takes bytes and passes over remarks in any code page.
pub fn read_pem(source: impl Read) -> io::Result<Vec<u8>> {
    let mut pem = Vec::new();
    let mut source = source.take(LARGEST_PEM + 1);
    decode(&mut source).read_to_end(&mut pem)?;
    if source.limit() == 0 { Err(too_large(LARGEST_PEM)) } else { Ok(pem) }
}

/// What `to_string` gives, for an id, a cut or a hash. It starts with room for those, where that would grow twice.
pub(crate) fn spelled(value: impl fmt::Display) -> String {
    let mut text = String::with_capacity(64);
    write!(text, "{value}").expect("a string takes any text");
    text
}

/// Checks that `head`, the start of some decoded text, is not that of another kind of file.
pub fn check(head: &[u8]) -> Result<(), NotText> {
    // A few letters can spell a signature, and a fixed-width export may leave a NUL after a name.
    let controls = head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    match signature(head) {
        Some(kind) if controls > 0 || kind == NotText::Format("pdf") => Err(kind),
        _ if head.contains(&0) && 50 * controls > head.len() => Err(NotText::Unknown),
        _ => Ok(()),
    }
}

/// The binary format whose signature `head` starts with.
pub fn signature(head: &[u8]) -> Option<NotText> {
    match head {
        [0x93, b'N', b'U', b'M', ..] => return Some(NotText::Format("NumPy array")),
        [0x89, b'H', b'D', b'F', ..] => return Some(NotText::Format("HDF5 array")),
        [0x80, 4 | 5, 0x95, ..] => return Some(NotText::Format("Python pickle")),
        [b'P', b'A', b'R', b'1', ..] => return Some(NotText::Format("Parquet")),
        [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..] => return Some(NotText::Archive("zlib")),
        [0x5d, 0, 0, ..] => return Some(NotText::Archive("lzma")),
        _ => {}
    }
    let kind = infer::get(head).filter(|kind| kind.matcher_type() != infer::MatcherType::Text)?;
    Some(match kind.extension() {
        name @ ("7z" | "bz2" | "bz3" | "gz" | "lz" | "lz4" | "rar" | "tar" | "xz" | "Z" | "zip" | "zst") => {
            NotText::Archive(name)
        }
        name => NotText::Format(name),
    })
}

fn utf8<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source)
}

fn bounded(
    source: impl Read,
    most: u64,
    fill: impl FnOnce(&mut dyn Read, &mut Vec<u8>) -> io::Result<usize>,
) -> io::Result<String> {
    // A key fits from the start, so that growing leaves no copy of it in freed memory.
    let (mut source, mut text) = (source.take(most.saturating_add(1)), Vec::with_capacity(1 << 10));
    fill(&mut source, &mut text)?;
    if source.limit() == 0 {
        return Err(too_large(most));
    }
    check(&text)
        .and_then(|()| String::from_utf8(text).map_err(|_| NotText::Unknown))
        .map_err(|kind| io::Error::new(ErrorKind::InvalidData, kind))
}

fn too_large(most: u64) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is over {most} bytes"))
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.text.read(buffer)?;
            if count == 0 || !(self.after_return || buffer[..count].contains(&b'\r')) {
                return Ok(count);
            }
            let mut kept = 0;
            for index in 0..count {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `text` as editors save it: with and without a mark, and in UTF-16 of both byte orders.
    fn saved(text: &str) -> [Vec<u8>; 4] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text_wherever_the_reads_break() {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("é♠{end}{end}\u{1f0a1}{end}x");
            for bytes in saved(&text) {
                for at in 0..bytes.len() {
                    let source = || bytes[..at].chain(&bytes[at..]);
                    assert_eq!(read(source(), 100).unwrap(), "é♠\n\n\u{1f0a1}\nx");
                    assert_eq!(read_verbatim(source(), 100).unwrap(), text);
                }
            }
        }
    }

    #[test]
    fn the_limit_counts_the_bytes_of_the_source() {
        assert_eq!(read(&b"a\r\n"[..], 3).unwrap(), "a\n");
        assert_eq!(read(&b"a\r\n"[..], 2).unwrap_err().kind(), ErrorKind::FileTooLarge);
        assert_eq!(read(io::repeat(b'a'), 1 << 16).unwrap_err().kind(), ErrorKind::FileTooLarge);
    }

    #[test]
    fn what_is_not_text_is_refused_by_name() {
        let cases: [(&[u8], &str); 7] = [
            (b"\x1f\x8b\x08\x00\x00\x00\x00\x00", "(gz), so unpack"),
            (b"\xfd7zXZ\x00\x00\x04", "(xz), so unpack"),
            (b"PK\x03\x04\x14\x00\x00\x00", "(zip), so unpack"),
            (b"\x93NUMPY\x01\x00v\x00", "NumPy"),
            (b"%PDF-1.7\n", "pdf"),
            (b"1\x002\x00\n\x00", "UTF-16 without a byte-order mark"),
            (b"caf\xe9", "save it as UTF-8"),
        ];
        for (bytes, expected) in cases {
            let error = read(bytes, 100).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
        assert_eq!(read(&b"BMW,MZ\n"[..], 100).unwrap(), "BMW,MZ\n");
        assert_eq!(read_pem(&b"\xef\xbb\xbfcaf\xe9\r\n"[..]).unwrap(), b"caf\xe9\n");
    }
}
