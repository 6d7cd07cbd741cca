//! A house's keys, from its first to its latest.
//!
//! Each change is a note that the old key and the new have both signed. All of them travel with whatever a later key
//! signs, so any one of the house's keys leads to the others.

use std::{fmt, str::FromStr};

use super::note::{BadNote, Note, Signer, VerifierKey};

/// How often a house can change its key. Every note that it signs carries every change.
pub const MOST_HANDOVERS: usize = 100;
/// It has spaces, which no log's name has, so that a handover can never pass as a checkpoint.
const TITLE: &str = "cutcard key change v1";
/// The name of the line that carries them.
pub(super) const REMARK: &str = "cutcard-keys";

/// One key's word that another follows it, and that key's word that it does. Both signatures have been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Handover {
    pub old: VerifierKey,
    pub new: VerifierKey,
    /// From where on the old key and all before it may be in other hands.
    pub leak: Option<Leak>,
    note: Note,
}

/// A place in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leak {
    /// The index of the first event that a leaked key cannot vouch for.
    pub event: u64,
    /// That event's time, in milliseconds since 1970.
    pub millis: i64,
}

/// The keys that are known to be one house's.
#[derive(Clone, Debug)]
pub struct Lineage {
    /// The key that was given.
    trusted: VerifierKey,
    handovers: Vec<Handover>,
    /// The remark that they were read from, which most notes repeat.
    read_from: Vec<u8>,
}

impl Handover {
    /// Hands the house's signing from `old` to `new`.
    pub fn sign(old: &Signer, new: &Signer, leak: Option<Leak>) -> Self {
        let text = wording(old.public(), new.public(), leak);
        let note = old
            .sign(text.clone())
            .keeping(|name| name != REMARK)
            .joined(&new.sign(text), |name| name != REMARK);
        Self { old: old.public().clone(), new: new.public().clone(), leak, note }
    }

    /// Has `signer`, whose key the last of `all` leads to, send them along with all that it signs.
    pub fn carry(all: &[Self], signer: Signer) -> Signer {
        match all {
            [] => signer,
            _ => signer.remarking(REMARK, all.iter().map(Self::to_string).collect::<String>().into()),
        }
    }
}

fn wording(old: &VerifierKey, new: &VerifierKey, leak: Option<Leak>) -> String {
    let leak = leak.map(|Leak { event, millis }| format!("leaked {event} {millis}\n"));
    format!("{TITLE}\nold {old}\nnew {new}\n{}", leak.unwrap_or_default())
}

impl FromStr for Handover {
    type Err = BadNote;

    fn from_str(text: &str) -> Result<Self, BadNote> {
        let note: Note = text.parse()?;
        let read = || {
            let field = |name| note.text().lines().find_map(|line| line.strip_prefix(name));
            let (old, new): (VerifierKey, VerifierKey) =
                (field("old ")?.parse().ok()?, field("new ")?.parse().ok()?);
            let leak = field("leaked ").and_then(|leak| {
                let (event, millis) = leak.split_once(' ')?;
                Some(Leak { event: event.parse().ok()?, millis: millis.parse().ok()? })
            });
            (note.text() == wording(&old, &new, leak) && old != new && old.name() == new.name())
                .then_some((old, new, leak))
        };
        let (old, new, leak) =
            read().ok_or(BadNote::Malformed("a change of key in it is not worded as one"))?;
        note.check(&old).and_then(|()| note.check(&new))?;
        Ok(Self { old, new, leak, note })
    }
}

impl fmt::Display for Handover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.note.fmt(f)
    }
}

impl Lineage {
    /// The house of `key`, of which nothing else is known yet.
    pub fn of(key: &VerifierKey) -> Self {
        Self { trusted: key.clone(), handovers: Vec::new(), read_from: Vec::new() }
    }

    /// The changes that are known, earliest first.
    pub fn handovers(&self) -> &[Handover] {
        &self.handovers
    }

    /// Whether `key` is one of the house's.
    pub fn has(&self, key: &VerifierKey) -> bool {
        self.keys().contains(&key)
    }

    /// Checks that one of the house's keys signed `note`, learns the changes that it carries, and returns how many
    /// known changes came before that key. After an error nothing has been learned.
    pub(crate) fn check(&mut self, note: &Note) -> Result<usize, BadNote> {
        let remark = note.remark(REMARK).unwrap_or_default();
        if remark.is_empty() {
            return self.signer_of(note);
        }
        let carried = if remark == self.read_from { self.handovers.clone() } else { read(remark)? };
        let mut pairs = carried.iter().zip(&self.handovers);
        if !carried.iter().any(|change| change.old == self.trusted || change.new == self.trusted)
            && pairs.clone().next().is_none_or(|(a, b)| a.old != b.old)
        {
            return Err(BadNote::Unsigned(self.trusted.to_string()));
        }
        // The changes are public, so only the key that they end at may bring them.
        let changes = carried.len();
        carried.last().into_iter().try_for_each(|last| note.check(&last.new))?;
        if let Some((change, _)) = pairs.find(|(a, b)| a.note.text() != b.note.text()) {
            return Err(BadNote::TwoSuccessors(change.old.to_string()));
        }
        if changes > self.handovers.len() {
            (self.handovers, self.read_from) = (carried, remark.into());
        }
        Ok(changes)
    }

    /// Whether a logged `change` is one of these, or the next.
    pub(crate) fn agrees_with(&self, change: &Handover) -> bool {
        self.has(&change.new) || self.keys().last() == Some(&&change.old)
    }

    /// From where on the key after that many `changes` is marked as leaked, if it is.
    pub(crate) fn leak(&self, changes: usize) -> Option<Leak> {
        self.handovers.iter().skip(changes).filter_map(|change| change.leak).min()
    }

    fn keys(&self) -> Vec<&VerifierKey> {
        let first = self.handovers.first().map_or(&self.trusted, |change| &change.old);
        [first].into_iter().chain(self.handovers.iter().map(|change| &change.new)).collect()
    }

    fn signer_of(&self, note: &Note) -> Result<usize, BadNote> {
        for (changes, key) in self.keys().into_iter().enumerate().rev() {
            match note.check(key) {
                Err(BadNote::Unsigned(_)) => {}
                checked => return checked.map(|()| changes),
            }
        }
        Err(BadNote::Unsigned(self.trusted.to_string()))
    }
}

fn read(remark: &[u8]) -> Result<Vec<Handover>, BadNote> {
    let unlinked = || BadNote::Malformed("its changes of key do not follow one another");
    let text = str::from_utf8(remark).ok().and_then(|text| text.strip_prefix(TITLE)).ok_or_else(unlinked)?;
    let notes = text.splitn(MOST_HANDOVERS, TITLE).map(|rest| format!("{TITLE}{rest}").parse());
    let changes = notes.collect::<Result<Vec<Handover>, _>>()?;
    let is_new = |at: usize| changes[..at].iter().all(|earlier| earlier.old != changes[at].new);
    let is_linked = (1..changes.len()).all(|at| changes[at - 1].new == changes[at].old && is_new(at));
    if is_linked { Ok(changes) } else { Err(unlinked()) }
}
