//! SP 800-22 on a file of bits, packed or written out, cut into streams and never rewound.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail};
use cutcard_statistical_tests::nist::{Bits, Row, Suite, Tally};
use cutcard_statistical_tests::{Confidence, Report};
use rayon::prelude::*;
use serde::Serialize;

use super::text_file::{self, Source};

/// The length of a stream unless another is asked for.
pub(crate) const STREAM_BITS: usize = 1_000_000;

/// How bits are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    /// Eight bits a byte, the most significant first
    Packed,
    /// The characters 0 and 1; white space and commas are ignored
    Ascii,
}

/// A source of bits.
pub(crate) struct BitFile<'a> {
    pub(crate) format: Format,
    source: BufReader<Source<'a>>,
    /// Bits read and not yet handed out: `held` of them, after `skip` that have been.
    bytes: Vec<u8>,
    skip: usize,
    held: usize,
    line: u64,
}

/// What the tests found in a file.
#[derive(Debug, Serialize)]
pub(crate) struct Examined {
    #[serde(flatten)]
    pub(crate) report: Report,
    pub(crate) format: Format,
    pub(crate) streams: u64,
    pub(crate) stream_bits: usize,
    /// Bits at the end of the file, too few for another stream.
    pub(crate) unused_bits: usize,
    /// Empty for a single stream.
    pub(crate) second_level: Vec<Row>,
}

fn is_spacing(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == b','
}

impl<'a> BitFile<'a> {
    /// Opens a file, or standard input for `-`. Without a `format`, its first bytes decide.
    pub(crate) fn open(path: &Path, format: Option<Format>) -> anyhow::Result<Self> {
        Self::new(text_file::open(path)?, format)
    }

    pub(crate) fn new(source: Source<'a>, format: Option<Format>) -> anyhow::Result<Self> {
        let (head, source) = text_file::peek(source, 4096)?;
        let format = format.map_or_else(|| guess_format(&head), Ok)?;
        let source = if format == Format::Ascii { text_file::decode(source)? } else { source };
        Ok(Self { format, source: BufReader::new(source), bytes: Vec::new(), skip: 0, held: 0, line: 1 })
    }

    /// Tests up to `most` streams. A file that is shorter than one stream is tested as it is.
    pub(crate) fn examine(
        mut self,
        stream_bits: usize,
        most: u64,
        confidence: Confidence,
    ) -> anyhow::Result<Examined> {
        let first = self.next(stream_bits)?;
        let (length, mut ended) = (first.len(), first.len() < stream_bits);
        let (suite, mut tally) = (Suite::default(), Tally::new(length));
        // Enough streams at once to keep every core busy, but only so many bits.
        let batch_size = (4 * rayon::current_num_threads()).min(64 * STREAM_BITS / stream_bits).max(1);
        let (mut batch, mut unused_bits) = (vec![first], 0);
        loop {
            while !ended && batch.len() < batch_size && tally.streams() + (batch.len() as u64) < most {
                match self.next(stream_bits)? {
                    stream if stream.len() == stream_bits => batch.push(stream),
                    rest => (unused_bits, ended) = (rest.len(), true),
                }
            }
            if batch.is_empty() {
                break;
            }
            let findings: Vec<_> = batch.par_drain(..).map(|stream| suite.run(&stream)).collect();
            findings.iter().for_each(|findings| tally.add(findings));
        }
        Ok(Examined {
            report: Report::judge(tally.findings(), confidence),
            format: self.format,
            streams: tally.streams(),
            stream_bits: length,
            unused_bits,
            second_level: if tally.streams() > 1 { tally.rows() } else { Vec::new() },
        })
    }

    /// The next `count` bits, or all that are left.
    fn next(&mut self, count: usize) -> anyhow::Result<Bits> {
        match self.format {
            Format::Packed => {
                let wanted = count.saturating_sub(self.held).div_ceil(8) as u64;
                let read = self.source.by_ref().take(wanted).read_to_end(&mut self.bytes);
                self.held += 8 * read.context("cannot read the file")?;
            }
            Format::Ascii => self.read_characters(count)?,
        }
        let bits = Bits::from_bytes(&self.bytes).slice(self.skip, count.min(self.held));
        self.bytes.drain(..(self.skip + bits.len()) / 8);
        (self.skip, self.held) = ((self.skip + bits.len()) % 8, self.held - bits.len());
        Ok(bits)
    }

    fn read_characters(&mut self, count: usize) -> anyhow::Result<()> {
        while self.held < count {
            let characters = self.source.fill_buf().context("cannot read the file")?;
            let taken = characters.len().min(count - self.held);
            if taken == 0 {
                break;
            }
            for &character in &characters[..taken] {
                match character {
                    b'0' | b'1' => {
                        let place = self.skip + self.held;
                        self.bytes.resize(place / 8 + 1, 0);
                        self.bytes[place / 8] |= (character - b'0') << (7 - place % 8);
                        self.held += 1;
                    }
                    b'\n' => self.line += 1,
                    _ if is_spacing(character) => {}
                    _ => bail!(
                        "line {}: `{}` is not a bit; remove all but 0, 1 and spacing",
                        self.line,
                        character.escape_ascii()
                    ),
                }
            }
            self.source.consume(taken);
        }
        Ok(())
    }
}

/// Text that is not bits, such as hex, would fail every test if it were taken for packed bytes.
fn guess_format(head: &[u8]) -> anyhow::Result<Format> {
    let mut text = Vec::new();
    text_file::decode(Box::new(head))?.read_to_end(&mut text)?;
    text.retain(|&byte| !is_spacing(byte));
    let bits = text.iter().filter(|byte| b"01".contains(byte)).count();
    // A generator that is stuck on one byte is a failure to report, whatever letter that byte spells.
    let varied = text.windows(2).any(|pair| pair[0] != pair[1]);
    if bits > 0 && 10 * bits >= 9 * text.len() {
        Ok(Format::Ascii)
    } else if varied && text.len() >= 16 && text.iter().all(u8::is_ascii_graphic) {
        bail!(
            "the file is text, but not just 0s and 1s. Remove any title, or decode it if it is hex (xxd -r -p); \
             for recorded draws use `outcomes`; to test these very bytes, pass --format packed"
        )
    } else {
        Ok(Format::Packed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streams(bytes: &[u8], length: usize) -> anyhow::Result<Vec<Bits>> {
        let mut file = BitFile::new(Box::new(bytes), None)?;
        (0..4).map(|_| file.next(length)).collect()
    }

    #[test]
    fn packed_and_written_bits_give_the_same_streams_and_end_where_the_file_does() {
        let packed = [0xc9, 0x0f, 0xda, 0xa2];
        let expected = [(0, 13), (13, 13), (26, 6), (32, 0)]
            .map(|(start, len)| Bits::from_bytes(&packed).slice(start, len));
        let written = "\u{feff}11001001 00001111\r\n1,1,0,1,1,0,1,0\r\n\r\n   10100010";
        let utf_16: Vec<u8> = written.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&packed, written.as_bytes(), &utf_16, &utf_16[2..]] {
            assert_eq!(streams(bytes, 13).unwrap(), expected);
        }
    }

    #[test]
    fn text_that_is_not_bits_is_refused_and_not_tested() {
        let error = |text: &str| streams(text.as_bytes(), 100).unwrap_err().to_string();
        assert!(error("0101010101\n0101210101\n").starts_with("line 2: `2` is not a bit"));
        assert!(error("c90fdaa22168c234c4c6628b80dc1cd1").contains("--format packed"));
    }
}
