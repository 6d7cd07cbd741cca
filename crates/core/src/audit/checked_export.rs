//! An export whose events are held to its signed checkpoint as they are read. No round is replayed.

use std::{io::BufRead, ops::Range};

use prost::Message;

use super::{
    export::Entry,
    format::export::{BadExport, ExportFile, Record},
};
use crate::{
    api::Event,
    fair::{Digest, Origin},
    log::{Checkpoint, Frontier, VerifierKey, is_included, leaf_hash},
};

/// An export of the whole log or of one operator's events, for a report that must be of what the house signed.
pub struct CheckedExport<R> {
    file: ExportFile<R>,
    tree: Frontier,
    bad_signature: Option<String>,
    /// The first event that its path does not prove.
    unproved: Option<u64>,
    /// The least index that an operator's next event may have.
    next: u64,
    /// The path of the last recalled event, which the next one shares in part.
    recalled_path: Vec<Digest>,
}

impl<R: BufRead> CheckedExport<R> {
    /// Reads the first line of `input`. Without a `key`, the signature is held to the key that the export names.
    pub fn open(input: R, key: Option<&VerifierKey>) -> Result<Self, BadExport> {
        let file = ExportFile::open(input)?;
        let (header, key) = (&file.header, key.unwrap_or(&file.header.signer.0));
        let bad_signature = match header.checkpoint.0.check(key) {
            Err(why) => Some(format!("the export's checkpoint fails: {why}")),
            Ok(()) => (!header.checkpoint.0.links(key, &header.signer.0)
                || key.name() != header.origin.0.as_str())
            .then(|| format!("the export names another signer than {key}")),
        };
        let (tree, next) = (header.before().expect("the header has been checked"), header.range().start);
        Ok(Self { file, tree, bad_signature, unproved: None, next, recalled_path: Vec::new() })
    }

    /// The deployment whose log it is.
    pub fn origin(&self) -> &Origin {
        &self.file.header.origin.0
    }

    /// The indices that its events lie in.
    pub fn range(&self) -> Range<u64> {
        self.file.header.range()
    }

    /// What the house signed at the end of the run.
    pub fn checkpoint(&self) -> &Checkpoint {
        &self.file.header.checkpoint.0
    }

    /// The key that the export says it is signed with.
    pub fn signer(&self) -> &VerifierKey {
        &self.file.header.signer.0
    }

    /// The operator whose events alone it holds. Nothing then shows that none is missing.
    pub fn operator(&self) -> Option<&str> {
        self.file.header.operator.as_deref()
    }

    /// The next entry. It is not to be trusted until the last has been read and [`faults`](Self::faults) gives none.
    pub fn entry(&mut self) -> Result<Option<Entry>, BadExport> {
        let Some((line, record)) = self.file.record()? else { return Ok(None) };
        let decode =
            |leaf: &[u8]| Event::decode(leaf).map_err(|why| BadExport::Line { line, why: why.to_string() });
        Ok(Some(match record {
            Record::Ruleset(text) => Entry::Ruleset(text),
            Record::Settings(settings) => Entry::Settings(settings),
            Record::Event { index, leaf } => {
                self.tree.push(leaf_hash(&leaf));
                Entry::Event(index, decode(&leaf)?)
            }
            Record::Recalled(event) => {
                if event.leaf_in(&self.file.header.checkpoint.0, &mut self.recalled_path).is_none() {
                    self.unproved.get_or_insert(event.index);
                }
                Entry::Recalled(decode(&event.leaf())?)
            }
            Record::Earlier { index, leaf, path } => {
                let (signed, is_earlier) = (self.checkpoint(), index < self.range().start);
                let is_in_place = is_earlier || (self.operator().is_some() && index >= self.next);
                if !(is_in_place && is_included(&leaf, index, &path, signed.size(), signed.root())) {
                    self.unproved.get_or_insert(index);
                }
                self.next = self.next.max(index.saturating_add(1));
                if is_earlier { Entry::Earlier(decode(&leaf)?) } else { Entry::Event(index, decode(&leaf)?) }
            }
        }))
    }

    /// Once every entry has been read, each reason why they are not what the house signed.
    pub fn faults(&self) -> Vec<String> {
        let (found, signed) = (self.tree.root(), self.checkpoint().root());
        let altered = (self.operator().is_none() && found != signed).then(|| {
            format!("the export was altered: its events hash to {found}, but its checkpoint signs {signed}")
        });
        let unproved = self.unproved.map(|index| {
            format!("the export was altered: event {index} is not proved to stand where it does")
        });
        [self.bad_signature.clone(), altered, unproved].into_iter().flatten().collect()
    }
}
