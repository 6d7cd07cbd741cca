//! SP 800-22 on a file of bits, packed or written out, cut into streams and never rewound.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail};
use cutcard::text;
use cutcard_statistical_tests::nist::{Bits, Row, Suite, Tally};
use cutcard_statistical_tests::{Confidence, Report, Verdict};
use rayon::prelude::*;
use serde::Serialize;

use super::input::{self, Source};

/// The length of a stream unless another is asked for.
pub(crate) const STREAM_BITS: usize = 1_000_000;

/// How bits are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    /// Eight bits a byte, the most significant first
    Packed,
    /// The characters 0 and 1; white space and commas are ignored
    Ascii,
    /// One bit to a byte, which is 0 or 1
    BitPerByte,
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
    /// Why it is not a pass, although no test failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<&'static str>,
}

impl<'a> BitFile<'a> {
    /// Opens a file, or standard input for `-`. Without a `format`, its first bytes decide.
    pub(crate) fn open(path: &Path, format: Option<Format>) -> anyhow::Result<Self> {
        Self::new(input::open(path)?, format)
    }

    pub(crate) fn new(source: Source<'a>, format: Option<Format>) -> anyhow::Result<Self> {
        let (head, source) = input::peek(source, 4096)?;
        let format = format.map_or_else(|| find_format(&head), Ok)?;
        let source = if format == Format::Ascii { Box::new(text::decode(source)) } else { source };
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
        let mut report = Report::judge(tally.findings(), confidence);
        let is_thin =
            report.verdict == Verdict::Pass && (length < 1000 || tally.streams() * (length as u64) < 20_000);
        if is_thin {
            report.verdict = Verdict::Insufficient;
        }
        Ok(Examined {
            report,
            note: is_thin.then_some("A pass needs 20,000 bits, in streams of at least 1,000."),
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
            Format::Ascii | Format::BitPerByte => self.read_characters(count)?,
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
                match (self.format, character) {
                    (Format::Ascii, b'0' | b'1') | (Format::BitPerByte, 0 | 1) => {
                        let place = self.skip + self.held;
                        self.bytes.resize(place / 8 + 1, 0);
                        self.bytes[place / 8] |= (character & 1) << (7 - place % 8);
                        self.held += 1;
                    }
                    (Format::BitPerByte, _) => {
                        bail!("a byte is {character}, so it does not hold one bit to a byte")
                    }
                    (_, b'\n') => self.line += 1,
                    _ if character.is_ascii_whitespace() || character == b',' => {}
                    _ => bail!(
                        "line {}: `{}` is not a bit; remove all text but 0, 1 and spacing",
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

/// The form of a file, where that is sure. An archive of biased bits would pass as packed bytes, and text would fail.
fn find_format(head: &[u8]) -> anyhow::Result<Format> {
    const ANYWAY: &str = "to test these very bytes, pass --format packed";
    if let Some(kind) = text::signature(head) {
        bail!("{kind}; {ANYWAY}");
    }
    let mut decoded = Vec::new();
    text::decode(head).read_to_end(&mut decoded)?;
    let marks: Vec<char> = String::from_utf8_lossy(&decoded)
        .chars()
        .filter(|&c| c != '\0' && c != ',' && !c.is_ascii_whitespace())
        .collect();
    let mostly =
        |wanted: fn(char) -> bool| 10 * marks.iter().filter(|&&c| wanted(c)).count() > 9 * marks.len();
    // A generator that is stuck on one byte is a failure to report, whatever letter that byte spells.
    let is_varied = |bytes: &[u8]| bytes.len() >= 16 && bytes.windows(2).any(|pair| pair[0] != pair[1]);
    let has_title = head
        .get(..24)
        .is_some_and(|title| is_varied(title) && title.iter().all(|byte| (b' '..=b'~').contains(byte)));
    if is_varied(head) && head.iter().all(|&byte| byte <= 1) {
        bail!("every byte is 0 or 1: if it holds one bit to a byte, pass --format bit-per-byte; {ANYWAY}")
    } else if mostly(|c| c == '0' || c == '1') && text::check(&decoded).is_ok() {
        Ok(Format::Ascii)
    } else if has_title
        || (is_varied(head) && mostly(|c| !c.is_control() && c != char::REPLACEMENT_CHARACTER))
    {
        let what = if 3 * decoded.iter().filter(|&&byte| byte == 0).count() > head.len() {
            "UTF-16 without a byte-order mark: save it as UTF-8"
        } else {
            "not just 0s and 1s"
        };
        bail!(
            "the file holds text, but is {what}. Remove any title, or decode it if it is hex (xxd -r -p); \
             for recorded draws use `outcomes`; {ANYWAY}"
        )
    } else {
        Ok(Format::Packed)
    }
}

#[cfg(test)]
mod tests;
