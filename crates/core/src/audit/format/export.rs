//! The file that an auditor is given: a run of the log as JSON Lines, with all it takes to check that run alone.
//!
//! The first line is a [`Header`], which says where the run starts and, in a signed checkpoint, where it
//! ends; so a file that was cut short can never pass as whole. Events are the log's own bytes, never a
//! re-encoding. Reading streams, and holds one line at a time.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
    ops::Range,
};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use prost::Message;
use serde::{Deserialize, Serialize};

use super::{evidence::Included, text::Text};
use crate::{
    api::TableSettings,
    fair::{Digest, Origin},
    log::{Checkpoint, Frontier, VerifierKey},
    text::{self, Decoded},
};

const VERSION: u64 = 1;
pub(super) const LONGEST_LINE: u64 = 8 << 20;

#[cfg(not(target_arch = "x86_64"))]
use BASE64 as QUICK_BASE64;
/// The same code, read with vectors.
#[cfg(target_arch = "x86_64")]
static QUICK_BASE64: std::sync::LazyLock<base64::engine::Simd> =
    std::sync::LazyLock::new(|| base64::engine::Simd::standard(base64::engine::general_purpose::PAD));

/// An export's lines, as they are read. It checks their form, and that no event is missing.
pub(crate) struct ExportFile<R> {
    input: BufReader<Decoded<R>>,
    pub(crate) header: Header,
    lines: u64,
    /// The index of the next event.
    next: u64,
}

/// Why an export cannot be read to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadExport {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not an export from `cutcard export`: {0}")]
    NotExport(String),
    #[error("it is an export of version {0}, and this build reads version {VERSION}: use a newer cutcard")]
    Version(u64),
    #[error("line {line}: {why}")]
    Line { line: u64, why: String },
    #[error("it stops before event {next}, but its checkpoint covers {size} events")]
    Truncated { next: u64, size: u64 },
    #[error("line {line} holds event {found}, where {expected} belongs")]
    OutOfOrder { line: u64, found: u64, expected: String },
}

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    version: u64,
    pub(crate) origin: Text<Origin>,
    /// The key that the export says it is signed with.
    pub(crate) signer: Text<VerifierKey>,
    /// The log at the end of the run.
    pub(crate) checkpoint: Text<Checkpoint>,
    /// The index of the run's first event.
    from: u64,
    /// The hashes of the complete subtrees before the run, largest first.
    before: Vec<Text<Digest>>,
    /// The operator whose events alone follow, each with its path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) operator: Option<String>,
}

/// Any later line: a `ruleset`; `settings` that a round names; an event as `index` and `leaf`; an earlier event, which adds its `path`; or one that is
/// `recalled` for the correction that follows.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    ruleset: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    settings: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u64>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    leaf: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Text<Digest>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recalled: Option<Included>,
}

/// A line after the header, with its event still in the log's bytes.
#[derive(Clone, Debug)]
pub(crate) enum Record {
    Ruleset(String),
    Settings(Box<TableSettings>),
    Earlier { index: u64, leaf: Vec<u8>, path: Vec<Digest> },
    Event { index: u64, leaf: Vec<u8> },
    Recalled(Included),
}

/// A line that has been read and not yet parsed, so that many can be parsed side by side.
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) bytes: Vec<u8>,
}

impl<R: BufRead> ExportFile<R> {
    pub(crate) fn open(input: R) -> Result<Self, BadExport> {
        let (mut input, mut lines) = (BufReader::with_capacity(1 << 16, text::decode(input)), 0);
        let first = read_line(&mut input, &mut lines)?;
        let header = Header::read(&first.ok_or_else(|| BadExport::NotExport("it is empty".into()))?)?;
        // An operator's export has no run to count.
        let next = if header.operator.is_some() { header.range().end } else { header.from };
        Ok(Self { input, next, header, lines })
    }

    /// The next line's number and what it holds.
    pub(crate) fn record(&mut self) -> Result<Option<(u64, Record)>, BadExport> {
        let Some(line) = self.line()? else { return self.finish().map(|()| None) };
        let record = line.parse().map_err(|why| self.blame(&line, why))?;
        if let Record::Event { index, .. } = record {
            self.count(line.number, index)?;
        }
        Ok(Some((line.number, record)))
    }

    pub(crate) fn line(&mut self) -> Result<Option<Line>, BadExport> {
        read_line(&mut self.input, &mut self.lines)
    }

    /// Checks that the event `index`, on `line`, is the next of the run.
    pub(crate) fn count(&mut self, line: u64, index: u64) -> Result<(), BadExport> {
        if index != self.next || !self.header.range().contains(&index) {
            let is_whole = self.next == self.header.range().end;
            let expected = if is_whole { "the end".into() } else { format!("event {}", self.next) };
            return Err(BadExport::OutOfOrder { line, found: index, expected });
        }
        self.next += 1;
        Ok(())
    }

    /// Checks, at the end of the file, that the whole run was there.
    pub(crate) fn finish(&self) -> Result<(), BadExport> {
        let (next, size) = (self.next, self.header.range().end);
        if next == size { Ok(()) } else { Err(BadExport::Truncated { next, size }) }
    }

    /// What is wrong with the file if `line` does not parse, for the reason `why`.
    pub(crate) fn blame(&self, line: &Line, why: String) -> BadExport {
        let cut_off = self.finish().err().filter(|_| !line.bytes.ends_with(b"\n"));
        cut_off.unwrap_or(BadExport::Line { line: line.number, why })
    }
}

/// The next line that is not blank.
fn read_line(input: &mut impl BufRead, lines: &mut u64) -> Result<Option<Line>, BadExport> {
    loop {
        let mut bytes = Vec::new();
        *lines += 1;
        match input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => return Ok(None),
            LONGEST_LINE => {
                let why = format!("it is over {LONGEST_LINE} bytes long, which no line of an export is");
                return Err(BadExport::Line { line: *lines, why });
            }
            _ if bytes.trim_ascii().is_empty() => {}
            _ => return Ok(Some(Line { number: *lines, bytes })),
        }
    }
}

impl Header {
    /// The header of the run from the end of `before` to `checkpoint`.
    pub(crate) fn new(
        origin: &Origin,
        signer: &VerifierKey,
        before: &Frontier,
        checkpoint: Checkpoint,
    ) -> Self {
        Self {
            version: VERSION,
            origin: Text(origin.clone()),
            signer: Text(signer.clone()),
            checkpoint: Text(checkpoint),
            from: before.size(),
            before: before.hashes().iter().copied().map(Text).collect(),
            operator: None,
        }
    }

    /// Adds this line to `out`.
    pub(crate) fn write(&self, out: &mut String) {
        write_line(self, out);
    }

    /// The indices of the run's events.
    pub(crate) fn range(&self) -> Range<u64> {
        self.from..self.checkpoint.0.size()
    }

    /// The tree before the run.
    pub(crate) fn before(&self) -> Option<Frontier> {
        Frontier::new(self.from, self.before.iter().map(|hash| hash.0).collect())
    }

    pub(super) fn read(line: &Line) -> Result<Self, BadExport> {
        let other = |why: &str| Err(BadExport::NotExport(why.into()));
        let bytes = line.bytes.as_slice();
        text::check(bytes).map_err(|kind| BadExport::NotExport(kind.to_string()))?;
        if super::bulk::is_too_heavy(bytes) {
            return other("its first line holds far more than a header does");
        }
        let loose: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        let header: Self = match loose.get("version").and_then(serde_json::Value::as_u64) {
            Some(VERSION) => {
                serde_json::from_slice(bytes).map_err(|why| BadExport::NotExport(why.to_string()))?
            }
            Some(version) => return Err(BadExport::Version(version)),
            None if bytes.trim_ascii() == b"{" => {
                return other(
                    "its JSON spans many lines, as a proof's does; `cutcard verify` checks a proof",
                );
            }
            None => return other("its first line is not a whole JSON object with a `version`"),
        };
        match header.before() {
            Some(before) if before.size() <= header.checkpoint.0.size() => Ok(header),
            _ => other("its `from` does not fit its `before` and its checkpoint"),
        }
    }
}

impl Line {
    pub(crate) fn parse(&self) -> Result<Record, String> {
        self.parse_as_written().map_or_else(|| self.parse_json(), Ok)
    }

    /// Reads an event that is spelled just as [`Record::write`] spells it, as nearly every line is. It takes half
    /// the time of the JSON parser, which gives the same.
    fn parse_as_written(&self) -> Option<Record> {
        let rest = self.bytes.strip_prefix(br#"{"index":"#)?.strip_suffix(b"\"}\n")?;
        let (digits, rest) = rest.split_at(rest.iter().position(|byte| !byte.is_ascii_digit())?);
        let index = str::from_utf8(digits).ok().filter(|digits| !digits.starts_with('0'))?.parse().ok()?;
        Some(Record::Event { index, leaf: QUICK_BASE64.decode(rest.strip_prefix(br#","leaf":""#)?).ok()? })
    }

    fn parse_json(&self) -> Result<Record, String> {
        let fields: Fields = serde_json::from_slice(&self.bytes).map_err(|why| {
            // The parser has seen only this line, so its own line number would mislead.
            why.to_string().replace("at line 1 column", "at column")
        })?;
        let leaf = BASE64.decode(&*fields.leaf).map_err(|_| "its `leaf` is not base64")?;
        match (fields.ruleset, fields.index, fields.path) {
            (None, None, None) if let Some(recalled) = fields.recalled => Ok(Record::Recalled(recalled)),
            (None, None, None) if let Some(settings) = fields.settings => {
                let settings =
                    BASE64.decode(settings).ok().and_then(|bytes| Message::decode(bytes.as_slice()).ok());
                settings
                    .map(Record::Settings)
                    .ok_or_else(|| "its `settings` are no table's, in base64".into())
            }
            (Some(text), None, None) if leaf.is_empty() => Ok(Record::Ruleset(text.into())),
            (None, Some(index), None) => Ok(Record::Event { index, leaf }),
            (None, Some(index), Some(path)) => {
                Ok(Record::Earlier { index, leaf, path: path.into_iter().map(|hash| hash.0).collect() })
            }
            _ => Err("it holds neither a ruleset nor an event".into()),
        }
    }
}

impl Record {
    /// Adds this line to `out`.
    pub(crate) fn write(&self, out: &mut String) {
        let event = |index: &u64, leaf: &[u8]| Fields {
            index: Some(*index),
            leaf: BASE64.encode(leaf).into(),
            ..Fields::default()
        };
        let fields = match self {
            Self::Ruleset(text) => Fields { ruleset: Some(text.into()), ..Fields::default() },
            Self::Settings(settings) => {
                Fields { settings: Some(BASE64.encode(settings.encode_to_vec())), ..Fields::default() }
            }
            Self::Event { index, leaf } => event(index, leaf),
            Self::Recalled(event) => Fields { recalled: Some(event.clone()), ..Fields::default() },
            Self::Earlier { index, leaf, path } => {
                Fields { path: Some(path.iter().copied().map(Text).collect()), ..event(index, leaf) }
            }
        };
        write_line(&fields, out);
    }
}

fn write_line(value: &impl Serialize, out: &mut String) {
    out.push_str(&serde_json::to_string(value).expect("every key of a line is a string"));
    out.push('\n');
}
