//! Who may have which proof, receipt or export, and how the journal supplies them.

use std::ops::Range;

use super::{
    access::Caller,
    archive::Archive,
    cursor,
    failure::Failure,
    requests::{call_id, table_id},
};
use crate::{
    api::{self, Event, event::Kind, log_place::Place},
    audit::{Holder, Incoherent, Proof, Publisher, Receipt, Source},
    fair::Digest,
    games::Ruleset,
    journal::{CallKey, Error, Leaf},
    log::{Checkpoint, Subtree},
    table::{Refusal, check_opened_admits},
};

impl Archive {
    pub(super) fn publisher(&self) -> Publisher<'_, Self> {
        Publisher::new(self, &self.notary)
    }

    /// Signs the log as it now stands.
    pub(super) fn checkpoint(&self) -> Result<Checkpoint, Failure> {
        self.publisher().checkpoint(self.journal.size()?)
    }

    /// `size`, if the log has that many events.
    pub(super) fn reached(&self, size: u64) -> Result<u64, Failure> {
        let events = self.journal.size()?;
        if size <= events { Ok(size) } else { Err(Refusal::BeyondLog { asked: size, events }.into()) }
    }

    pub(super) fn proof(&self, caller: &Caller, request: &api::GetProofRequest) -> Result<Proof, Failure> {
        let operator = if request.operator.is_empty() { &caller.operator } else { &request.operator };
        if *operator != caller.operator && !caller.sees_all() {
            return Err(Refusal::WholeLogOnly.into());
        }
        let (round, events) = self.visible_round(caller, &request.table, request.round)?;
        if !matches!(events.last(), Some((_, Event { kind: Some(Kind::RoundEnded(_)), .. }))) {
            return Err(Refusal::RoundNotOver { round }.into());
        }
        let holder = (!request.player.is_empty()).then_some(Holder { operator, player: &request.player });
        if holder.is_some()
            && events.iter().any(|(_, event)| matches!(event.kind, Some(Kind::RoundAbandoned(_))))
        {
            return Err(Refusal::RoundAbandoned { round }.into());
        }
        let leaves: Vec<_> = events.into_iter().map(|(leaf, _)| (leaf.index, leaf.bytes)).collect();
        let since = Some(self.reached(request.since_size)?).filter(|&size| size > 0);
        let mut publisher = self.publisher();
        let checkpoint = publisher.checkpoint(self.journal.size()?)?;
        let proof = publisher.proof(&leaves, holder, checkpoint, since)?;
        // The commitment is always signed, so a second note is a slip's.
        if holder.is_some() && proof.receipts().nth(1).is_none() {
            return Err(Refusal::UnknownPlayer { player: request.player.clone(), round }.into());
        }
        Ok(proof)
    }

    pub(super) fn commitment(
        &self,
        caller: &Caller,
        request: &api::GetCommitmentRequest,
    ) -> Result<Receipt, Failure> {
        let (_, events) = self.visible_round(caller, &request.table, request.round)?;
        Receipt::sign(&self.notary.signer, &self.notary.origin, &events[0].1).ok_or(Failure::Internal)
    }

    pub(super) fn receipt(&self, caller: &Caller, slip: &str) -> Result<Receipt, Failure> {
        call_id("slip", slip)?;
        let index = self.journal.call(CallKey::new(&caller.operator, slip))?;
        let event = index.map(|index| self.event(index)).transpose()?;
        let placed = event.filter(|event| matches!(event.kind, Some(Kind::SlipPlaced(_))));
        let signed = placed.and_then(|event| Receipt::sign(&self.notary.signer, &self.notary.origin, &event));
        signed.ok_or_else(|| Refusal::UnknownSlip { slip: slip.into() }.into())
    }

    /// The indices of the events that `request` asks for.
    pub(super) fn range_to_export(
        &self,
        caller: &Caller,
        request: &api::ExportLogRequest,
    ) -> Result<Range<u64>, Failure> {
        if !caller.sees_all() {
            return Err(Refusal::WholeLogOnly.into());
        }
        let size = self.journal.size()?;
        let index = |place: &Option<api::LogPlace>, default| match place
            .as_ref()
            .and_then(|place| place.place.as_ref())
        {
            None => Ok(default),
            Some(Place::Index(index)) => self.reached(*index),
            Some(Place::Cursor(text)) => Ok(cursor::read(text, self.identity.epoch, size)?),
            Some(Place::Time(time)) => {
                let millis =
                    time.seconds.saturating_mul(1000).saturating_add((time.nanos / 1_000_000).into());
                self.publisher().index_at(millis, size)
            }
            Some(_) => Err(Refusal::malformed("start", "this build does not know that kind of place").into()),
        };
        match (index(&request.start, 0)?, index(&request.end, size)?) {
            (start, end) if start <= end => Ok(start..end),
            (start, end) => Err(Refusal::malformed(
                "start",
                format_args!(
                    "the range starts at event {start} and ends at {end}: give the earlier place first"
                ),
            )
            .into()),
        }
    }

    pub(super) fn export(
        &self,
        range: Range<u64>,
        send: impl FnMut(String) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut publisher = self.publisher();
        let checkpoint = publisher.checkpoint(range.end)?;
        publisher.export(range.start, checkpoint, send)
    }

    /// The number and the events of a round that `caller` may see. Round 0 is the current one.
    fn visible_round(
        &self,
        caller: &Caller,
        table: &str,
        asked: u64,
    ) -> Result<(u64, Vec<(Leaf, Event)>), Failure> {
        let (table, unknown) = (table_id(table)?, || Refusal::UnknownTable { table: table.into() });
        let current = self.journal.current_round(&table)?.ok_or_else(unknown)?;
        let number = if asked == 0 { current } else { asked.min(current) };
        let events = self.journal.round(&table, number)?;
        let Some((_, Event { kind: Some(Kind::RoundOpened(opened)), .. })) = events.first() else {
            return Err(Error::Damaged(format!("table {table}, round {number} has no commitment")).into());
        };
        if !caller.sees_all() {
            check_opened_admits(opened, table.as_str(), &caller.operator)?;
        }
        if asked > current {
            Err(Refusal::UnknownRound { round: asked, current }.into())
        } else {
            Ok((number, events))
        }
    }
}

impl Source for Archive {
    type Error = Failure;

    fn leaves(&self, indices: Range<u64>) -> Result<Vec<Vec<u8>>, Failure> {
        let leaves = self.journal.read(indices.clone())?;
        if !leaves.iter().map(|leaf| leaf.index).eq(indices.clone()) {
            return Err(Error::Damaged(format!("some of the events {indices:?} are missing")).into());
        }
        Ok(leaves.into_iter().map(|leaf| leaf.bytes).collect())
    }

    fn round(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Failure> {
        let events = self.journal.round(&table_id(table)?, round)?;
        Ok(events.into_iter().map(|(leaf, _)| (leaf.index, leaf.bytes)).collect())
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

impl From<Incoherent> for Failure {
    fn from(why: Incoherent) -> Self {
        Error::Damaged(why.to_string()).into()
    }
}
