//! Reads the past: any round, and the answer to any call, replayed from their events.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use super::{checked_log::CheckedLog, long_rounds::LongRounds};
use crate::{
    api::{self, Event, event::Kind},
    audit::{Notary, Publisher, Source},
    failure::{Failure, worded},
    fair::{Digest, Seed, TableId},
    games::Ruleset,
    ids::table_id,
    keys::Vault,
    log::{Checkpoint, Subtree},
    store::{CallKey, Error, Identity, Journal, Leaf},
    table::{
        Refusal, Round, View, answer_from_events, check_opened_admits, correction_answer, correction_id,
        replay, resume,
    },
};

/// Options make rulesets without end, so only this many stay parsed.
const MOST_PARSED: usize = 1024;

/// A journal with the key to its seeds.
pub(crate) struct History {
    pub(crate) journal: Arc<dyn Journal>,
    /// Events are read only through this.
    pub(crate) log: CheckedLog,
    pub(crate) identity: Identity,
    pub(crate) vault: Vault,
    pub(crate) notary: Notary,
    parsed: Mutex<HashMap<Digest, Ruleset>>,
    long_rounds: LongRounds,
}

impl History {
    pub(crate) fn new(journal: Arc<dyn Journal>, identity: Identity, vault: Vault) -> Self {
        let origin = identity.origin.clone();
        let notary = Notary { signer: vault.signer(&origin), origin, epoch: identity.epoch };
        Self {
            log: CheckedLog::new(journal.clone()),
            journal,
            identity,
            vault,
            notary,
            parsed: Mutex::default(),
            long_rounds: LongRounds::default(),
        }
    }

    /// The ruleset with that hash, if the journal has it.
    pub(crate) fn ruleset(&self, hash: Digest) -> Result<Option<Ruleset>, Error> {
        let parsed = || self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ruleset) = parsed().get(&hash) {
            return Ok(Some(ruleset.clone()));
        }
        let Some(text) = self.journal.ruleset(hash)? else { return Ok(None) };
        if Digest::of(&text) != hash {
            return self
                .log
                .noting(Err(Error::Corrupt(format!("the text of the ruleset {hash} has another hash"))));
        }
        let ruleset: Ruleset =
            text.parse().map_err(|why| Error::Damaged(format!("ruleset {hash}: {why}")))?;
        let mut parsed = parsed();
        if parsed.len() == MOST_PARSED {
            parsed.clear();
        }
        parsed.insert(hash, ruleset.clone());
        Ok(Some(ruleset))
    }

    /// A table's current or last round.
    pub(crate) fn current(&self, table: &TableId) -> Result<Option<Round>, Error> {
        loop {
            let Some(number) = self.journal.current_round(table)? else { return Ok(None) };
            let round = self.replay(&self.events(table, number)?)?;
            // Another process may have ended that round between the two reads.
            if !round.is_over() || self.journal.current_round(table)? == Some(number) {
                return Ok(Some(round));
            }
        }
    }

    /// The current or last round of a table that another process has changed since it was `stale`.
    pub(crate) fn refresh(&self, stale: Round) -> Result<Option<Round>, Error> {
        let (table, number) = (stale.table().clone(), stale.number());
        let Some(missed) = self.log.missed(&table, number, stale.sequence())? else {
            return self.current(&table);
        };
        let events = missed.iter().map(Leaf::event).collect::<Result<Vec<_>, _>>()?;
        resume(stale, &events)
            .map(Some)
            .map_err(|why| Error::Damaged(format!("table {table}, round {number}: {why}")))
    }

    /// A round as it now stands, if `operator` ran its table or was a guest in that round.
    pub(crate) fn round(&self, operator: &str, table: &TableId, number: u64) -> Result<Arc<Round>, Failure> {
        if let Some(round) = self.long_rounds.find(table, number) {
            round.check_admits(operator)?;
            return Ok(round);
        }
        let events = self.events(table, number)?;
        match events.first().and_then(Event::opened) {
            Some(opened) => check_opened_admits(opened, table.as_str(), operator)?,
            None if events.is_empty() => {
                let current =
                    self.current(table)?.ok_or_else(|| Refusal::UnknownTable { table: table.to_string() })?;
                current.check_admits(operator)?;
                return Err(Refusal::UnknownRound { round: number, current: current.number() }.into());
            }
            None => {}
        }
        let round = Arc::new(self.replay(&events)?);
        self.long_rounds.offer(&round);
        Ok(round)
    }

    /// A round as it is stored, if it is.
    pub(crate) fn stored_round(&self, table: &TableId, number: u64) -> Result<Option<Round>, Error> {
        Some(self.events(table, number)?)
            .filter(|events| !events.is_empty())
            .map(|events| self.replay(&events))
            .transpose()
    }

    /// The event at `index`.
    pub(crate) fn event(&self, index: u64) -> Result<Event, Error> {
        self.log.read(index..index + 1)?[0].event()
    }

    /// What became of the call whose first event is at `index`. A retry gives its `fingerprint`, which must be
    /// that call's.
    pub(crate) fn earlier(&self, index: u64, fingerprint: Option<&[u8]>) -> Result<api::Answer, Failure> {
        let first = self.event(index)?;
        let call =
            first.call.as_ref().ok_or_else(|| Error::Damaged(format!("event {index} is no call's first")))?;
        match &first.kind {
            Some(Kind::CallBarred(_)) => {
                return Err(Failure::Final(worded(&Refusal::IdBarred { id: call.id.clone() })));
            }
            _ if fingerprint.is_some_and(|fingerprint| fingerprint != call.fingerprint) => {
                return Err(Refusal::IdConflict { id: call.id.clone() }.into());
            }
            Some(Kind::CallRefused(refused)) => {
                let refusal = self.vault.open_refusal(&refused.sealed, &first.salt);
                return Err(Failure::Final(
                    refusal.ok_or_else(|| Error::Damaged(format!("refusal {index} does not open")))?,
                ));
            }
            Some(Kind::CorrectionAsked(_)) => {
                let answer = correction_answer(&first, &self.event(index + 1)?);
                return Ok(answer.ok_or_else(|| Error::Damaged(format!("request {index} has no note")))?);
            }
            _ => {}
        }

        let leaves = self.log.read(index..index + u64::from(call.events))?;
        let made = leaves.iter().map(Leaf::event).collect::<Result<Vec<_>, _>>()?;
        if let Some(answer) = answer_from_events(&made) {
            return Ok(answer);
        }
        let table = first.table.parse().map_err(|why| Error::Damaged(format!("event {index}: {why}")))?;
        let mut events = self.events(&table, first.round)?;
        events.retain(|event| event.sequence < first.sequence + u64::from(call.events));
        let opened = made.last_chunk::<1>().filter(|[last]| last.round > first.round);
        let next = opened.map(|opened| self.replay(opened)).transpose()?;
        Ok(View(&self.replay(&events)?).answer(&made, next.as_ref()))
    }

    /// A bet's id starts with that of the call that placed it, which leads to its round.
    pub(crate) fn bet(&self, operator: &str, id: &str) -> Result<Option<api::Bet>, Failure> {
        let Some((call, _)) = id.split_once('/') else { return Ok(None) };
        let Some(index) = self.journal.call(CallKey::new(operator, call))? else { return Ok(None) };
        let placed = self.event(index)?;
        let Ok(table) = placed.table.parse() else { return Ok(None) };
        Ok(View(&*self.round(operator, &table, placed.round)?).bet(operator, id))
    }

    /// The events of every request to correct a round. The index of calls has each request's note, by its number.
    pub(super) fn corrections(&self, table: &str, round: u64) -> Result<Vec<Leaf>, Error> {
        let mut leaves = Vec::new();
        for number in 1.. {
            let Some(note) = self.journal.call(CallKey::new("", &correction_id(table, round, number)))?
            else {
                break;
            };
            let count = self.event(note)?.call.map_or(1, |call| u64::from(call.events));
            leaves.extend(self.log.read(note.saturating_sub(1)..note + count)?);
        }
        Ok(leaves)
    }

    pub(crate) fn publisher(&self) -> Publisher<'_, Self> {
        Publisher::new(self, &self.notary)
    }

    /// Signs the log as it now stands.
    pub(crate) fn checkpoint(&self) -> Result<Checkpoint, Failure> {
        self.publisher().checkpoint(self.journal.size()?)
    }

    /// `size`, if the log has that many events.
    pub(crate) fn reached(&self, size: u64) -> Result<u64, Failure> {
        let events = self.journal.size()?;
        if size <= events { Ok(size) } else { Err(Refusal::BeyondLog { asked: size, events }.into()) }
    }

    fn events(&self, table: &TableId, round: u64) -> Result<Vec<Event>, Error> {
        Ok(self.log.round(table, round)?.into_iter().map(|(_, event)| event).collect())
    }

    /// The round that `events` add up to. Every payout in them is worked out again and compared.
    fn replay(&self, events: &[Event]) -> Result<Round, Error> {
        let Some(Event { table, round, kind: Some(Kind::RoundOpened(opened)), .. }) = events.first() else {
            return Err(Error::Damaged("a round's events do not begin with its commitment".into()));
        };
        let damaged =
            |why: &dyn std::fmt::Display| Error::Damaged(format!("table {table}, round {round}: {why}"));
        let seed = match events.last().and_then(|last| last.kind.as_ref()) {
            Some(Kind::RoundEnded(ended)) => Seed::try_from(ended.server_seed.as_slice()).ok(),
            _ => self.vault.open_seed(opened),
        };
        let seed = seed.ok_or_else(|| damaged(&"its seed does not open"))?;
        let hash = Digest::try_from(opened.ruleset_hash.as_slice()).map_err(|why| damaged(&why))?;
        let ruleset = self.ruleset(hash)?.ok_or_else(|| damaged(&"its ruleset is missing"))?;
        replay(&self.identity.origin, ruleset, seed, events).map_err(|why| damaged(&why))
    }
}

impl Source for History {
    type Error = Failure;

    fn leaves(&self, indices: Range<u64>) -> Result<Vec<Vec<u8>>, Failure> {
        let leaves = self.log.read_to_hash(indices)?;
        Ok(leaves.into_iter().map(|leaf| leaf.bytes).collect())
    }

    fn round(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Failure> {
        let events = self.log.round(&table_id(table)?, round)?;
        Ok(events.into_iter().map(|(leaf, _)| (leaf.index, leaf.bytes)).collect())
    }

    fn corrections(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Failure> {
        Ok(self.corrections(table, round)?.into_iter().map(|leaf| (leaf.index, leaf.bytes)).collect())
    }

    fn rounds_at(&self, index: u64, after: &str) -> Result<Vec<(String, u64)>, Failure> {
        Ok(self.journal.rounds_at(index, after)?)
    }

    fn ruleset(&self, hash: &[u8]) -> Result<Ruleset, Failure> {
        let found = Digest::try_from(hash).ok().map(|hash| self.ruleset(hash)).transpose()?.flatten();
        found.ok_or_else(|| Error::Damaged(format!("the ruleset {} is missing", hex::encode(hash))).into())
    }

    fn subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Failure> {
        Ok(self.journal.subtree(subtree)?)
    }

    fn keep(&self, subtrees: Vec<(Subtree, Digest)>) -> Result<(), Failure> {
        Ok(self.journal.keep_subtrees(subtrees)?)
    }
}
