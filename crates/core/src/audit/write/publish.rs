//! The house's side: checkpoints, proofs and exports, made from whatever holds the log.
//!
//! Nothing is hashed when an event is committed. The tree is worked out from the stored events when a
//! checkpoint is wanted, and only subtrees of [`TILE`] levels or more are kept, which is under a byte for each
//! event. Smaller ones are hashed again from at most 256 events.

use std::{
    collections::{HashMap, HashSet},
    ops::{Deref, Range},
};

use prost::Message;

use super::account::{Holder, Incoherent, concerns, incoherent, proof_of_round};
use super::own_events::OwnEvents;
use crate::{
    api::{self, Event, event::Kind},
    audit::format::{
        evidence::{Evidence, Included, Since},
        export::{Header, Record},
        proof::ProofFile,
        receipt::Receipt,
        text::Text,
    },
    fair::{Digest, Origin},
    games::Ruleset,
    log::{Checkpoint, Frontier, Signer, Subtree, Subtrees, leaf_hash},
    table::corrected_round,
};

/// The level of the smallest subtrees that are stored.
const TILE: u32 = if cfg!(test) { 3 } else { 8 };
/// How many hashes are held, to be stored or to be used again.
const MOST_HELD: usize = 1 << 14;
/// How many events are read at once, and about how many bytes of an export are handed on at once.
const PAGE: u64 = 256;
const CHUNK: usize = 256 << 10;

/// Whatever holds a log. What it has once answered never changes.
pub trait Source {
    /// Why the log could not be read.
    type Error: From<Incoherent>;

    /// The bytes of every event in `indices`, all of which are in the log.
    fn leaves(&self, indices: Range<u64>) -> Result<Vec<Vec<u8>>, Self::Error>;
    /// The events of one round that are in the log, in order, each with its index.
    fn round(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Self::Error>;
    /// The same for the events of the requests to correct that round.
    fn corrections(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Self::Error>;
    /// Some of the tables whose ids sort after `after`, in order; none when there are no more. Each comes with
    /// the round of its last event before `index`, or the round after. Tables that had closed may be left out.
    fn rounds_at(&self, index: u64, after: &str) -> Result<Vec<(String, u64)>, Self::Error>;
    /// The ruleset with this hash, which an event names.
    fn ruleset(&self, hash: &[u8]) -> Result<Ruleset, Self::Error>;
    /// The hash of `subtree`, if it has been kept.
    fn subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Self::Error>;
    /// The hash of a `subtree` that is too small to have been kept.
    fn small_subtree(&self, subtree: Subtree) -> Result<Digest, Self::Error> {
        Ok(self.leaves(subtree.leaves())?.iter().map(|leaf| leaf_hash(leaf)).collect::<Frontier>().root())
    }
    /// Keeps the hashes of subtrees. Losing them costs only time.
    fn keep(&self, subtrees: Vec<(Subtree, Digest)>) -> Result<(), Self::Error>;
}

/// Who signs, and for which log.
#[derive(Debug)]
pub struct Notary {
    /// The deployment's name.
    pub origin: Origin,
    /// The log's epoch. Each is a log of its own, so that a restore never signs two histories under one name.
    pub epoch: u64,
    /// Its signing key.
    pub signer: Signer,
    /// The latest checkpoint that witnesses have cosigned.
    pub witnessed: Option<Checkpoint>,
}

impl Notary {
    /// The name of the deployment's log in `epoch`.
    pub fn log(&self, epoch: u64) -> String {
        format!("{}/log/{epoch}", self.origin)
    }
}

/// Answers one request about a [`Source`].
pub struct Publisher<'a, A, N> {
    source: &'a A,
    notary: N,
    known: HashMap<Subtree, Digest>,
    /// Large subtrees that the source has yet to keep.
    fresh: Vec<(Subtree, Digest)>,
}

impl<A: Source, N: Deref<Target = Notary>> Subtrees for Publisher<'_, A, N> {
    type Error = A::Error;

    fn hash(&mut self, subtree: Subtree) -> Result<Digest, A::Error> {
        if let Some(&hash) = self.known.get(&subtree) {
            return Ok(hash);
        }
        let kept = if subtree.level >= TILE { self.source.subtree(subtree)? } else { None };
        let hash = match kept {
            Some(hash) => hash,
            None => self.work_out(subtree)?,
        };
        if self.known.len() == MOST_HELD {
            self.known.clear();
        }
        self.known.insert(subtree, hash);
        Ok(hash)
    }
}

impl<'a, A: Source, N: Deref<Target = Notary>> Publisher<'a, A, N> {
    /// Publishes from `source`, signed by `notary`.
    pub fn new(source: &'a A, notary: N) -> Self {
        Self { source, notary, known: HashMap::new(), fresh: Vec::new() }
    }

    /// Signs for the whole log, which has `size` events.
    pub fn checkpoint(&mut self, size: u64) -> Result<Checkpoint, A::Error> {
        self.checkpoint_within(size, size)
    }

    /// Signs for the first `size` of the log's `all` events, under the epoch that was in force at that size.
    pub fn checkpoint_within(&mut self, size: u64, all: u64) -> Result<Checkpoint, A::Error> {
        let log = self.notary.log(self.epoch_at(size, all)?);
        let root = self.frontier(size)?.root();
        self.flush()?;
        let Notary { signer, witnessed, .. } = &*self.notary;
        let signed = Checkpoint::sign(signer, &log, size, root);
        Ok(witnessed
            .iter()
            .fold(signed, |signed, witnessed| signed.cosigned_as(witnessed, signer.public().name())))
    }

    /// Signs for a log of `size` events that has at least the `needed` ones: as far as witnesses have cosigned it, if
    /// that is far enough, and else all of it.
    pub fn checkpoint_for_proof(&mut self, needed: u64, size: u64) -> Result<Checkpoint, A::Error> {
        let witnessed =
            self.notary.witnessed.as_ref().filter(|witnessed| witnessed.epoch() == self.notary.epoch);
        let witnessed =
            witnessed.map(Checkpoint::size).filter(|witnessed| (needed..=size).contains(witnessed));
        self.checkpoint(witnessed.unwrap_or(size))
    }

    /// The signed proof of an ended round, whose `leaves` all lie before `checkpoint`. With `since`, it
    /// also shows that `checkpoint` goes on from the log of that size.
    pub fn proof(
        &mut self,
        leaves: &[(u64, Vec<u8>)],
        holder: Option<Holder<'_>>,
        checkpoint: Checkpoint,
        since: Option<u64>,
    ) -> Result<ProofFile, A::Error> {
        let Notary { origin, signer, .. } = &*self.notary;
        let events = leaves.iter().map(|(_, leaf)| decode(leaf)).collect::<Result<Vec<_>, _>>()?;
        let ruleset = self.source.ruleset(events.first().and_then(ruleset_named).unwrap_or_default())?;
        let is_studio = |first: &&Event| {
            first
                .opened()
                .and_then(|opened| opened.settings.as_ref())
                .is_some_and(|settings| settings.source() == api::Source::Studio)
        };
        let later =
            events.first().filter(is_studio).map(|first| self.source.corrections(&first.table, first.round));
        let mut later = later.transpose()?.unwrap_or_default();
        later.retain(|(index, _)| *index < checkpoint.size());
        let corrections = later.iter().map(|(_, leaf)| decode(leaf)).collect::<Result<Vec<_>, _>>()?;
        let mut proof = proof_of_round(origin, &ruleset, (&events, &corrections), holder)?;

        let own = events.iter().filter(|event| concerns(holder, event));
        let receipts = own.filter_map(|event| Receipt::sign(signer, origin, event)).map(Text).collect();
        let signer = Text(signer.public().clone());
        let [included, corrections] = [(leaves, &events), (&later, &corrections)].map(|(leaves, events)| {
            let own = leaves.iter().zip(events).filter(|(_, event)| concerns(holder, event));
            self.include(own.map(|(leaf, _)| leaf), checkpoint.size())
        });
        let (included, corrections) = (included?, corrections?);
        let since = match since {
            Some(size) => Some(Since {
                size,
                path: self.consistency(size, checkpoint.size())?.into_iter().map(Text).collect(),
            }),
            None => None,
        };
        proof.log = Some(Evidence {
            signer,
            receipts,
            checkpoint: Text(checkpoint),
            events: included,
            corrections,
            since,
        });
        Ok(proof)
    }

    /// Writes the export that runs from event `from` to `checkpoint`, as chunks of whole lines.
    pub fn export(
        &mut self,
        from: u64,
        checkpoint: Checkpoint,
        send: impl FnMut(String) -> Result<(), A::Error>,
    ) -> Result<(), A::Error> {
        self.export_for(None, from, checkpoint, send)
    }

    /// The same, but with an `operator`, of its events alone, each with its inclusion proof.
    pub fn export_for(
        &mut self,
        operator: Option<&str>,
        from: u64,
        checkpoint: Checkpoint,
        send: impl FnMut(String) -> Result<(), A::Error>,
    ) -> Result<(), A::Error> {
        let mut own = operator.map(OwnEvents::of);
        let mut is_wanted =
            |leaf: &[u8]| own.as_mut().map_or(Ok(true), |own| decode(leaf).map(|event| own.takes(&event)));
        let (size, mut out) =
            (checkpoint.size(), Lines { chunk: String::new(), introduced: HashSet::new(), send });
        let before = self.frontier(from)?;
        let mut header = Header::new(&self.notary.origin, self.notary.signer.public(), &before, checkpoint);
        header.operator = operator.map(String::from);
        header.write(&mut out.chunk);

        let mut rounds = if from == 0 { Vec::new() } else { self.source.rounds_at(from, "")? };
        while let Some((last, _)) = rounds.last() {
            for (table, round) in &rounds {
                for (index, leaf) in self.open_round(table, *round, from)? {
                    if is_wanted(&leaf)? {
                        out.introduce(&leaf, self.source)?;
                        out.push(&Record::Earlier { index, leaf, path: self.inclusion(index, size)? })?;
                    }
                }
            }
            rounds = self.source.rounds_at(from, last)?;
        }

        for start in (from..size).step_by(PAGE as usize) {
            for (index, leaf) in (start..).zip(self.source.leaves(start..size.min(start + PAGE))?) {
                if !is_wanted(&leaf)? {
                    continue;
                }
                // An operator's own events are not replayed, and a recalled round holds other operators' bets.
                if let (Some((table, round)), None) = (corrected_by(&leaf, index == from)?, operator) {
                    self.recall(&table, round, (index, size), &mut out)?;
                }
                if from > 0 || operator.is_some() {
                    out.introduce(&leaf, self.source)?;
                }
                out.push(&match operator {
                    Some(_) => Record::Earlier { index, leaf, path: self.inclusion(index, size)? },
                    None => Record::Event { index, leaf },
                })?;
            }
        }
        (out.send)(out.chunk)
    }

    /// The index of the first event at or after `millis`, among those in `range`. Times in the log rise, but
    /// for the moment that a commit takes.
    pub fn index_at(&self, millis: i64, mut range: Range<u64>) -> Result<u64, A::Error> {
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            let is_before = decode(&self.source.leaves(middle..middle + 1)?.concat())?.at_millis < millis;
            range = if is_before { middle + 1..range.end } else { range.start..middle };
        }
        Ok(range.start)
    }

    /// `leaves` with their paths in the log of that `size`.
    fn include<'l>(
        &mut self,
        leaves: impl Iterator<Item = &'l (u64, Vec<u8>)>,
        size: u64,
    ) -> Result<Vec<Included>, A::Error> {
        let (mut included, mut previous) = (Vec::new(), Vec::new());
        for (index, leaf) in leaves {
            let path = self.inclusion(*index, size)?;
            included.push(Included::new(*index, leaf, &path, &previous));
            previous = path;
        }
        Ok(included)
    }

    /// Gives again all that the log of that `size` has on a round before `index`, where it is corrected.
    fn recall<F: FnMut(String) -> Result<(), A::Error>>(
        &mut self,
        table: &str,
        round: u64,
        (index, size): (u64, u64),
        out: &mut Lines<F>,
    ) -> Result<(), A::Error> {
        let leaves = [self.source.round(table, round)?, self.source.corrections(table, round)?].concat();
        leaves.first().map(|(_, opened)| out.introduce(opened, self.source)).transpose()?;
        let recalled = self.include(leaves.iter().filter(|(at, _)| *at < index), size)?;
        recalled.into_iter().try_for_each(|event| out.push(&Record::Recalled(event)))
    }

    /// Nothing indexes restores, so in a log that has had one this reads from `size` on.
    fn epoch_at(&self, size: u64, all: u64) -> Result<u64, A::Error> {
        if self.notary.epoch == 1 {
            return Ok(1);
        }
        match self.restored_epochs(size..all).next().transpose()? {
            None => Ok(self.notary.epoch),
            Some(2) => Ok(1),
            Some(_) => self.restored_epochs(0..size).try_fold(1, |_, epoch| epoch),
        }
    }

    /// The epoch that each restore among the events `indices` began.
    fn restored_epochs(&self, indices: Range<u64>) -> impl Iterator<Item = Result<u64, A::Error>> {
        let end = indices.end;
        let page = move |start| -> Result<Vec<u64>, A::Error> {
            let mut epochs = Vec::new();
            for leaf in self.source.leaves(start..end.min(start + PAGE))? {
                if let Some(Kind::StoreRestored(restored)) = decode(&leaf)?.kind {
                    epochs.push(restored.epoch);
                }
            }
            Ok(epochs)
        };
        indices.step_by(PAGE as usize).map(page).flat_map(|page| match page {
            Ok(epochs) => epochs.into_iter().map(Ok).collect(),
            Err(why) => vec![Err(why)],
        })
    }

    /// The events before `index` of the round that `table` was then in, which is `round` or the one before.
    /// None if it had closed.
    fn open_round(&self, table: &str, round: u64, index: u64) -> Result<Vec<(u64, Vec<u8>)>, A::Error> {
        for round in [round, round.saturating_sub(1)] {
            let mut leaves = self.source.round(table, round)?;
            leaves.retain(|(at, _)| *at < index);
            if let Some((_, last)) = leaves.last() {
                return Ok(if closes_table(&decode(last)?) { Vec::new() } else { leaves });
            }
        }
        Ok(Vec::new())
    }

    fn work_out(&mut self, subtree: Subtree) -> Result<Digest, A::Error> {
        let hash = match subtree.halves().filter(|_| subtree.level > TILE) {
            Some([left, right]) => Frontier::from_iter([self.hash(left)?, self.hash(right)?]).root(),
            None => self.source.small_subtree(subtree)?,
        };
        if subtree.level >= TILE {
            self.fresh.push((subtree, hash));
        }
        if self.fresh.len() == MOST_HELD {
            self.flush()?;
        }
        Ok(hash)
    }

    fn flush(&mut self) -> Result<(), A::Error> {
        if self.fresh.is_empty() { Ok(()) } else { self.source.keep(std::mem::take(&mut self.fresh)) }
    }
}

/// The lines of an export, on their way out.
struct Lines<F> {
    chunk: String,
    /// The hashes of the rulesets and the settings that the export has so far.
    introduced: HashSet<Vec<u8>>,
    send: F,
}

impl<E: From<Incoherent>, F: FnMut(String) -> Result<(), E>> Lines<F> {
    fn push(&mut self, record: &Record) -> Result<(), E> {
        if self.chunk.len() >= CHUNK {
            (self.send)(std::mem::take(&mut self.chunk))?;
        }
        record.write(&mut self.chunk);
        Ok(())
    }

    /// Gives any ruleset and any settings that `leaf` is the first to name.
    fn introduce(&mut self, leaf: &[u8], source: &impl Source<Error = E>) -> Result<(), E> {
        let event = decode(leaf)?;
        if let Some(hash) = ruleset_named(&event).filter(|hash| self.is_new(hash)) {
            self.push(&Record::Ruleset(source.ruleset(hash)?.text().into()))?;
        }
        if let Some(opened) =
            event.opened().filter(|opened| opened.settings_round > 0 && self.is_new(&opened.settings_hash))
        {
            let first =
                source.round(&event.table, opened.settings_round)?.first().map(|(_, leaf)| decode(leaf));
            let whole = first.transpose()?.and_then(|first| first.opened()?.settings.clone());
            self.push(&Record::Settings(Box::new(
                whole.ok_or_else(|| incoherent("a round's settings are missing"))?,
            )))?;
        }
        Ok(())
    }

    fn is_new(&mut self, hash: &[u8]) -> bool {
        !self.introduced.contains(hash) && self.introduced.insert(hash.into())
    }
}

fn decode(leaf: &[u8]) -> Result<Event, Incoherent> {
    Event::decode(leaf).map_err(incoherent)
}

/// The round that `leaf` asks to correct. An export's first event may also be a later one of that request.
fn corrected_by(leaf: &[u8], is_first: bool) -> Result<Option<(String, u64)>, Incoherent> {
    /// The one field of an event that every other is looked at for, which spares decoding the rest.
    #[derive(Message)]
    struct Request {
        #[prost(message, optional, tag = "45")]
        asked: Option<api::CorrectionAsked>,
    }
    match is_first {
        true => Ok(corrected_round(&decode(leaf)?).map(|(table, round)| (table.into(), round))),
        false => Ok(Request::decode(leaf).map_err(incoherent)?.asked.map(|asked| (asked.table, asked.round))),
    }
}

fn ruleset_named(event: &Event) -> Option<&[u8]> {
    match event.kind.as_ref()? {
        Kind::RoundOpened(opened) => Some(&opened.ruleset_hash),
        Kind::TableUpdated(updated) => Some(&updated.ruleset_hash),
        _ => None,
    }
}

fn closes_table(event: &Event) -> bool {
    event.ended().is_some_and(|ended| ended.next_commitment.is_empty())
}
