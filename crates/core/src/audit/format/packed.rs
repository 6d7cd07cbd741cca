//! An export without its base64, which is how the archive keeps one: it then compresses far better.
//!
//! Each line becomes a record: four bytes, big-endian, and then as many bytes as their low 31 bits say. With the top bit
//! set those are a line as it stands, and without it the run's next event.

use std::io::{self, BufRead, Cursor, Read};

use super::export::{Header, LONGEST_LINE, Line, Record};

const IS_LINE: u32 = 1 << 31;

/// One record.
#[derive(Debug, PartialEq, Eq)]
pub enum Packed {
    /// The bytes of the run's next event.
    Event(Vec<u8>),
    /// Any other line, with its line feed.
    Line(Vec<u8>),
}

/// Reads records as the export that they were made from.
pub struct Unpacked<R> {
    records: R,
    line: Cursor<Vec<u8>>,
    /// The index of the next event, once the header has been read.
    next: Option<u64>,
}

impl Packed {
    /// The record for one `line` of an export.
    pub fn of(line: &str) -> Self {
        let line = Line { number: 0, bytes: line.into() };
        match line.parse() {
            Ok(Record::Event { leaf, .. }) => Self::Event(leaf),
            _ => Self::Line(line.bytes),
        }
    }

    /// Adds its bytes to `out`.
    pub fn write(&self, out: &mut Vec<u8>) {
        let (mark, bytes) = match self {
            Self::Event(leaf) => (0, leaf),
            Self::Line(line) => (IS_LINE, line),
        };
        out.extend((mark | bytes.len() as u32).to_be_bytes());
        out.extend(bytes);
    }

    /// The next record of `input`, or none at its end.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        if input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut head = [0; 4];
        input.read_exact(&mut head)?;
        let head = u32::from_be_bytes(head);
        if u64::from(head & !IS_LINE) > LONGEST_LINE {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is not a segment of an archive"));
        }
        let mut bytes = vec![0; (head & !IS_LINE) as usize];
        input.read_exact(&mut bytes)?;
        Ok(Some(if head & IS_LINE == 0 { Self::Event(bytes) } else { Self::Line(bytes) }))
    }
}

impl<R: BufRead> Unpacked<R> {
    /// Reads `records`, which begin with a header.
    pub fn new(records: R) -> Self {
        Self { records, line: Cursor::default(), next: None }
    }

    fn next_line(&mut self) -> io::Result<Vec<u8>> {
        Ok(match (Packed::read(&mut self.records)?, &mut self.next) {
            (None, _) => Vec::new(),
            (Some(Packed::Line(bytes)), Some(_)) => bytes,
            (Some(Packed::Event(leaf)), Some(next)) => {
                let mut line = String::new();
                Record::Event { index: *next, leaf }.write(&mut line);
                *next += 1;
                line.into()
            }
            (Some(Packed::Line(bytes) | Packed::Event(bytes)), next @ None) => {
                let line = Line { number: 1, bytes };
                *next = Some(Header::read(&line).map_err(io::Error::other)?.range().start);
                line.bytes
            }
        })
    }
}

impl<R: BufRead> Read for Unpacked<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            self.line = Cursor::new(self.next_line()?);
        }
        self.line.read(out)
    }
}
