//! An export, as an auditor uses it.

use std::{
    io::{BufRead, Read, Seek, Write},
    ops::Range,
};

use prost::Message;

use super::{
    auditor::{CannotAudit, audit},
    format::{
        export::{BadExport, ExportFile, Record},
        kept::Kept,
        report::Report,
    },
};
use crate::{
    api::{Event, TableSettings},
    fair::Origin,
    log::Checkpoint,
};

/// An export that is being read. It checks the file's form, and that no event is missing; only
/// [`audit`](Self::audit) checks hashes, signatures and rounds.
pub struct Export<R> {
    file: ExportFile<R>,
    failed: bool,
}

/// One line of an export.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Entry {
    /// The text of a ruleset that was installed before the run. Others come in `RulesetInstalled` events.
    Ruleset(String),
    /// Long settings that were stored once before the run, and that a later round names by their hash.
    Settings(Box<TableSettings>),
    /// An event from before the run, of a round that was open when the run began.
    Earlier(Event),
    /// An event of the run, with its index in the log.
    Event(u64, Event),
    /// An event of a studio round, given again just before a correction of that round.
    Recalled(Event),
}

impl<R: BufRead> Export<R> {
    /// Reads the first line of `input`.
    pub fn open(input: R) -> Result<Self, BadExport> {
        let file = ExportFile::open(input)?;
        if file.header.operator.is_some() {
            let why = "it holds only one operator's events, which `cutcard-cert monitor` reads: export without --operator";
            return Err(BadExport::NotExport(why.into()));
        }
        Ok(Self { file, failed: false })
    }

    /// The deployment whose log it is.
    pub fn origin(&self) -> &Origin {
        &self.file.header.origin.0
    }

    /// The indices of the run's events.
    pub fn range(&self) -> Range<u64> {
        self.file.header.range()
    }

    /// What the house signed at the end of the run. Its signature has not been checked.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.file.header.checkpoint.0
    }

    /// Audits this export, of which nothing has been read yet, and holds it to what was `kept`.
    ///
    /// `scratch` is an empty file, of which 24 bytes are used for each call and round.
    /// `progress` is told now and then how many of the export's events have been read.
    pub fn audit(
        self,
        kept: &Kept,
        scratch: impl Read + Write + Seek,
        progress: impl FnMut(u64),
    ) -> Result<Report, CannotAudit> {
        audit(self.file, kept, scratch, progress)
    }

    /// The stored bytes of the run's next event.
    #[doc(hidden)]
    pub fn next_leaf(&mut self) -> Result<Option<Vec<u8>>, BadExport> {
        while let Some((_, record)) = self.file.record()? {
            if let Record::Event { leaf, .. } = record {
                return Ok(Some(leaf));
            }
        }
        Ok(None)
    }

    fn entry(&mut self) -> Result<Option<Entry>, BadExport> {
        let Some((line, record)) = self.file.record()? else { return Ok(None) };
        let decode =
            |leaf: &[u8]| Event::decode(leaf).map_err(|why| BadExport::Line { line, why: why.to_string() });
        Ok(Some(match record {
            Record::Ruleset(text) => Entry::Ruleset(text),
            Record::Settings(settings) => Entry::Settings(settings),
            Record::Earlier { leaf, .. } => Entry::Earlier(decode(&leaf)?),
            Record::Event { index, leaf } => Entry::Event(index, decode(&leaf)?),
            Record::Recalled(event) => Entry::Recalled(decode(&event.leaf())?),
        }))
    }
}

/// The entries in order. An error is the last item.
impl<R: BufRead> Iterator for Export<R> {
    type Item = Result<Entry, BadExport>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        self.entry().inspect_err(|_| self.failed = true).transpose()
    }
}
