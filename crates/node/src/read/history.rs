//! Reads the past: any round, and the answer to any call, replayed from their events.

use std::{borrow::Cow, collections::HashMap, ops::Range, path::Path, sync::Arc};

use parking_lot::{Mutex, RwLock};

use super::{
    checked_log::CheckedLog,
    crowds::{Crowd, Crowds, FEWEST_EVENTS_TO_KEEP, Slot, shows_the_round},
    index::Owners,
    listeners::Listeners,
    open_rounds::OpenRounds,
};
use crate::{
    api::{self, Event, event::Kind},
    audit::{Notary, Publisher, Source},
    failure::{Failure, worded},
    fair::{Digest, Seed, TableId},
    files,
    games::{Ruleset, Seating},
    ids::table_id,
    keys::{Masters, Vault},
    log::{Checkpoint, Subtree},
    store::{CallKey, Error, Identity, Journal, Leaf, Part},
    table::{
        Fault, Refusal, Round, View, Viewer, answer_from_events, check_opened_admits, correction_answer,
        correction_id, fill_in_settings, player_named, player_of, replay, resume,
    },
};

/// Options make rulesets without end, so only this many stay parsed.
const MOST_PARSED: usize = 1024;

/// The file in the folder of keys that has the latest checkpoint with a quorum's cosignatures.
pub(crate) const WITNESSED: &str = "witnessed";

/// A journal with the key to its seeds.
pub(crate) struct History {
    pub(crate) journal: Arc<dyn Journal>,
    /// Events are read only through this.
    pub(crate) log: CheckedLog,
    pub(crate) identity: Identity,
    pub(crate) vault: Vault,
    notary: RwLock<Arc<Notary>>,
    parsed: Mutex<HashMap<Digest, Ruleset>>,
    pub(crate) crowds: Crowds,
    pub(crate) listeners: Listeners,
    pub(super) owners: Owners,
    /// From when they are first asked for.
    open_rounds: Mutex<Option<OpenRounds>>,
}

/// Where a round can be read.
enum Found {
    /// Its events, which are few or of a match. None if there is no such round.
    Whole(Vec<(Leaf, Event)>),
    Crowd(Slot),
}

impl History {
    pub(crate) fn new(journal: Arc<dyn Journal>, identity: Identity, vault: Vault) -> Self {
        let origin = identity.origin.clone();
        let notary = Notary { signer: vault.signer(&origin), origin, epoch: identity.epoch, witnessed: None };
        Self {
            log: CheckedLog::new(journal.clone()),
            journal,
            identity,
            vault,
            notary: RwLock::new(notary.into()),
            parsed: Mutex::default(),
            crowds: Crowds::default(),
            listeners: Listeners::default(),
            owners: Owners::default(),
            open_rounds: Mutex::default(),
        }
    }

    /// Who signs just now.
    pub(crate) fn notary(&self) -> Arc<Notary> {
        self.notary.read().clone()
    }

    /// Takes up any new master key in the folder `keys`, and what witnesses have cosigned.
    pub(crate) fn follow_keys(&self, keys: &Path) -> Result<(), String> {
        let followed = Masters::in_folder(keys).follow(&self.vault);
        // Without it, proofs only lack their cosignatures until the next submission.
        let witnessed =
            files::read_text(&keys.join(WITNESSED), 1 << 20).ok().and_then(|text| text.parse().ok());
        let (origin, epoch) = (self.identity.origin.clone(), self.identity.epoch);
        let notary = Notary { signer: self.vault.signer(&origin), origin, epoch, witnessed };
        *self.notary.write() = notary.into();
        followed
    }

    /// The ruleset with that hash, if the journal has it.
    pub(crate) fn ruleset(&self, hash: Digest) -> Result<Option<Ruleset>, Error> {
        let parsed = || self.parsed.lock();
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

    /// The ruleset whose hash an event has, which the journal must have too.
    pub(super) fn named_ruleset(&self, hash: &[u8]) -> Result<Ruleset, Error> {
        let found = Digest::try_from(hash).ok().map(|hash| self.ruleset(hash)).transpose()?.flatten();
        found.ok_or_else(|| Error::Damaged(format!("the ruleset {} is missing", hex::encode(hash))))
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

    /// Whether a round's events stop before all that its last input makes. Any other fault in them is an error.
    pub(crate) fn is_cut_short(&self, table: &TableId, round: u64) -> Result<bool, Error> {
        let events = self.events(table, round)?;
        match resume(self.reopen(events.first(), events.last())?, &events[1..]) {
            Err(Fault::Differs { found: None, .. }) => Ok(true),
            replayed => replayed.map(|_| false).map_err(|why| damaged(table.as_str(), round, &why)),
        }
    }

    /// The current or last round of a table that another process has changed since it was `stale`.
    pub(crate) fn refresh(&self, stale: Round) -> Result<Option<Round>, Error> {
        let (table, number) = (stale.table().clone(), stale.number());
        let Some(missed) = self.log.missed(&table, number, stale.sequence())? else {
            return self.current(&table);
        };
        let events = missed.iter().map(Leaf::event).collect::<Result<Vec<_>, _>>()?;
        resume(stale, &events).map(Some).map_err(|why| damaged(table.as_str(), number, &why))
    }

    /// Reads a round as it now stands, if `operator` ran its table or was a guest in that round.
    pub(crate) fn round<T>(
        &self,
        operator: &str,
        table: &TableId,
        number: u64,
        read: impl FnOnce(&Round) -> T,
    ) -> Result<T, Failure> {
        let events = match self.find(table, number)? {
            Found::Crowd(slot) => {
                let admitted =
                    |crowd: &Crowd| crowd.round.check_admits(operator).map(|()| read(&crowd.round));
                return Ok(self.crowd(&slot, table, number, admitted)??);
            }
            Found::Whole(logged) => Vec::from_iter(logged.into_iter().map(|(_, event)| event)),
        };
        match events.first().and_then(Event::opened) {
            Some(opened) => check_opened_admits(opened, table.as_str(), operator)?,
            None if events.is_empty() => {
                let unknown = || Refusal::UnknownTable { table: table.to_string() };
                let current = self.journal.current_round(table)?.ok_or_else(unknown)?;
                let first = self.first_event(table, current)?;
                check_opened_admits(first.opened().ok_or_else(unknown)?, table.as_str(), operator)?;
                return Err(Refusal::UnknownRound { round: number, current }.into());
            }
            None => {}
        }
        Ok(read(&self.replay(&events)?))
    }

    /// A round's events. Of a crowd's, only those that the proof of `viewer` is made from.
    pub(super) fn events_for(
        &self,
        table: &TableId,
        number: u64,
        viewer: Viewer<'_>,
    ) -> Result<Vec<(Leaf, Event)>, Error> {
        let indices = self.find(table, number).and_then(|found| match found {
            Found::Whole(logged) => Ok(Err(logged)),
            Found::Crowd(slot) => self.crowd(&slot, table, number, |crowd| Ok(crowd.indices_for(viewer))),
        });
        let indices = match indices {
            // A proof shows what was done, even in a round that does not replay.
            Err(Error::Damaged(_)) => return self.log.round(table, number),
            Ok(Err(logged)) => return Ok(logged),
            indices => indices?.unwrap_or_default(),
        };
        let mut leaves = Vec::new();
        for run in indices.chunk_by(|before, after| before + 1 == *after) {
            leaves.extend(self.log.read(run[0]..run[0] + run.len() as u64)?);
        }
        leaves.into_iter().map(|leaf| leaf.event().map(|event| (leaf, event))).collect()
    }

    /// The commitment of a round that exists.
    pub(crate) fn first_event(&self, table: &TableId, number: u64) -> Result<Event, Error> {
        self.opening(table, number).map(|(_, event)| event)
    }

    /// The same, after its index.
    pub(super) fn opening(&self, table: &TableId, number: u64) -> Result<(u64, Event), Error> {
        let first = self.log.part_of_round(table, number, Part::Opening)?.into_iter().next();
        first
            .map(|(leaf, event)| (leaf.index, event))
            .ok_or_else(|| damaged(table.as_str(), number, &"it has no commitment"))
    }

    /// Reads the open rounds, as the first `size` events or more have left them.
    pub(crate) fn with_open_rounds<T>(
        &self,
        size: u64,
        read: impl FnOnce(&OpenRounds) -> T,
    ) -> Result<T, Error> {
        let mut held = self.open_rounds.lock();
        let open = match &mut *held {
            Some(open) => open,
            none => none.insert(OpenRounds::load(&self.log, self.journal.size()?)?),
        };
        open.reach(&self.log, size)?;
        Ok(read(open))
    }

    /// Whether anyone has asked for them, so that they are worth keeping up with.
    pub(crate) fn has_open_rounds(&self) -> bool {
        self.open_rounds.try_lock().is_some_and(|held| held.is_some())
    }

    /// Keeps up with the crowds that this node has added to.
    pub(crate) fn follow_crowds(&self) -> Result<(), Error> {
        let follow = |(table, number): (TableId, u64)| {
            self.crowd(&self.crowds.enter(&table, number), &table, number, |_| ())
        };
        self.crowds.take_grown().into_iter().try_for_each(follow)
    }

    fn find(&self, table: &TableId, number: u64) -> Result<Found, Error> {
        if let Some(slot) = self.crowds.find(table, number) {
            return Ok(Found::Crowd(slot));
        }
        let logged = self.log.round(table, number)?;
        let opened = logged
            .first()
            .and_then(|(_, first)| first.opened())
            .filter(|_| logged.len() >= FEWEST_EVENTS_TO_KEEP);
        let hash = opened.and_then(|opened| Digest::try_from(opened.ruleset_hash.as_slice()).ok());
        if hash
            .map_or(Ok(None), |hash| self.ruleset(hash))?
            .is_none_or(|ruleset| ruleset.seating() == Seating::Match)
        {
            return Ok(Found::Whole(logged));
        }
        let slot = self.crowds.enter(table, number);
        let mut held = slot.lock();
        if held.is_none() {
            *held = Some(self.gather(logged)?);
        }
        drop(held);
        Ok(Found::Crowd(slot))
    }

    /// Reads a crowd, once it has every event that is durable.
    fn crowd<T>(
        &self,
        slot: &Slot,
        table: &TableId,
        number: u64,
        read: impl FnOnce(&Crowd) -> T,
    ) -> Result<T, Error> {
        let mut held = slot.lock();
        let logged = match &*held {
            Some(crowd) if crowd.round.is_over() => Vec::new(),
            crowd => {
                self.log.part_of_round(table, number, crowd.as_ref().map_or(Part::Whole, Crowd::unread))?
            }
        };
        let crowd = match held.take() {
            Some(crowd) => {
                crowd.advance(logged.into_iter()).map_err(|why| damaged(table.as_str(), number, &why))?
            }
            None => self.gather(logged)?,
        };
        self.crowds.used(&crowd.round);
        Ok(read(held.insert(crowd)))
    }

    fn gather(&self, logged: Vec<(Leaf, Event)>) -> Result<Crowd, Error> {
        let [first, last] = [logged.first(), logged.last()].map(|end| end.map(|(_, event)| event));
        let crowd = Crowd::new(self.reopen(first, last)?, logged[0].0.index);
        let (table, number) = (crowd.round.table().clone(), crowd.round.number());
        crowd.advance(logged.into_iter().skip(1)).map_err(|why| damaged(table.as_str(), number, &why))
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
            _ if !fingerprint
                .map_or(Ok(true), |own| self.vault.is_same_request(own, &call.fingerprint))? =>
            {
                let mut refusal = worded(&Refusal::IdConflict { id: call.id.clone() });
                refusal
                    .details
                    .extend(player_named(&first).map(|named| ("held_by".into(), named.player.into())));
                return Err(Failure::Refused(refusal));
            }
            Some(Kind::CallRefused(refused)) => {
                let refusal = self.vault.open_refusal(&refused.sealed, &first.salt)?;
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

        let table = || first.table.parse().map_err(|why| Error::Damaged(format!("event {index}: {why}")));
        let mut logged = None;
        if shows_the_round(call.method()) {
            match self.find(&table()?, first.round)? {
                Found::Crowd(slot) => {
                    return self
                        .crowd(&slot, &table()?, first.round, |crowd| crowd.answer(index))?
                        .ok_or(Failure::Settling);
                }
                Found::Whole(all) => logged = Some(all.into_iter().map(|(_, event)| event).collect()),
            }
        }
        let leaves = self.log.read(index..index + u64::from(call.events))?;
        let made = leaves.iter().map(Leaf::event).collect::<Result<Vec<_>, _>>()?;
        if let Some(answer) = answer_from_events(&made) {
            return Ok(answer);
        }
        let mut events = logged.map_or_else(|| self.events(&table()?, first.round), Ok)?;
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
        let (Ok(table), Some(viewer)) = (placed.table.parse(), player_of(&placed)) else { return Ok(None) };
        self.round(operator, &table, placed.round, |round| View(round).bet(viewer, id))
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

    pub(crate) fn publisher(&self) -> Publisher<'_, Self, Arc<Notary>> {
        Publisher::new(self, self.notary())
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
        let opened = self.reopen(events.first(), events.last())?;
        resume(opened, &events[1..]).map_err(|why| damaged(&events[0].table, events[0].round, &why))
    }

    /// A round as it began, given its `first` and its `last` event so far.
    fn reopen(&self, first: Option<&Event>, last: Option<&Event>) -> Result<Round, Error> {
        let Some((first, opened)) = first.zip(first.and_then(Event::opened)) else {
            return Err(Error::Damaged("a round's events do not begin with its commitment".into()));
        };
        let damaged = |why: &dyn std::fmt::Display| damaged(&first.table, first.round, why);
        let seed = match last.and_then(Event::ended) {
            Some(ended) => Seed::try_from(ended.server_seed.as_slice()).ok(),
            None => self.vault.open_seed(opened)?,
        };
        let seed = seed.ok_or_else(|| damaged(&"its seed does not open"))?;
        let hash = Digest::try_from(opened.ruleset_hash.as_slice()).map_err(|why| damaged(&why))?;
        let ruleset = self.ruleset(hash)?.ok_or_else(|| damaged(&"its ruleset is missing"))?;
        let mut whole = Cow::Borrowed(first);
        if opened.settings_round > 0 {
            let earlier =
                self.first_event(&first.table.parse().map_err(|why| damaged(&why))?, opened.settings_round)?;
            if let (Some(Kind::RoundOpened(opened)), Some(settings)) =
                (&mut whole.to_mut().kind, earlier.opened().and_then(|earlier| earlier.settings.as_ref()))
            {
                fill_in_settings(opened, settings);
            }
        }
        replay(&self.identity.origin, ruleset, seed, std::slice::from_ref(&whole))
            .map_err(|why| damaged(&why))
    }
}

fn damaged(table: &str, round: u64, why: &dyn std::fmt::Display) -> Error {
    Error::Damaged(format!("table {table}, round {round}: {why}"))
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
        Ok(self.named_ruleset(hash)?)
    }

    fn subtree(&self, subtree: Subtree) -> Result<Option<Digest>, Failure> {
        Ok(self.log.stored_subtree(subtree)?)
    }

    fn small_subtree(&self, subtree: Subtree) -> Result<Digest, Failure> {
        Ok(self.log.small_subtree(subtree)?)
    }

    fn keep(&self, subtrees: Vec<(Subtree, Digest)>) -> Result<(), Failure> {
        Ok(self.journal.keep_subtrees(subtrees)?)
    }
}
