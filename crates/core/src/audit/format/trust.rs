//! Whose signatures count in one check: the house's keys, less any that leaked, and the checker's witnesses.

use serde::Serialize;

use super::{
    kept::{Kept, NotTheHouses},
    receipt::Receipt,
};
use crate::log::{BadNote, Checkpoint, Cosigned, Handover, Leak, Lineage, VerifierKey, Witnesses};

pub(crate) struct Trust<'a> {
    given: Option<&'a VerifierKey>,
    lineage: Lineage,
    pub(crate) witnesses: Option<&'a Witnesses>,
    /// Why the checkpoint of the file under check does not count, if it does not.
    pub(crate) objection: Option<String>,
    /// What its signature leaves open.
    pub(crate) warning: Option<String>,
}

/// A change of the house's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeyChange {
    /// The key that was replaced.
    pub old: String,
    /// The key that replaced it.
    pub new: String,
    /// The event from which on the house says that the old key, and all before it, may have been in other hands.
    pub leaked_from: Option<u64>,
}

impl<'a> Trust<'a> {
    /// Checks every signature on `signed`, which is the file's own checkpoint if it has one, and on what was `kept`.
    pub(crate) fn new(
        kept: &'a Kept,
        key: &VerifierKey,
        signed: Option<&Checkpoint>,
    ) -> Result<Self, NotTheHouses> {
        let mut this = Self {
            given: kept.key.as_ref(),
            lineage: Lineage::of(key),
            witnesses: kept.witnesses.as_ref(),
            objection: None,
            warning: None,
        };
        let checkpoints = kept
            .checkpoints
            .iter()
            .map(|kept| (kept.note(), format!("the kept checkpoint of size {}", kept.size())));
        let notes: Vec<_> =
            checkpoints.chain(kept.receipts.iter().map(|kept| (kept.note(), kept.title()))).collect();
        // Any of them may bring the changes that lead to another's key.
        for note in signed.map(Checkpoint::note).into_iter().chain(notes.iter().map(|(note, _)| *note)) {
            this.lineage.check(note).ok();
        }
        for (note, what) in notes {
            match this.lineage.check(note) {
                Ok(_) => {}
                Err(why @ BadNote::TwoSuccessors(_)) => this.objection = Some(format!("by {what}, {why}")),
                Err(why) => return Err(NotTheHouses { what, why }),
            }
        }
        for checkpoint in &kept.checkpoints {
            let what = || format!("a cosignature on the kept checkpoint of size {}", checkpoint.size());
            this.witnesses
                .map(|all| all.cosigned(checkpoint))
                .transpose()
                .map_err(|why| NotTheHouses { what: what(), why })?;
        }
        if let Some(Err(why)) = signed.map(|signed| this.weigh(signed)) {
            this.objection = Some(why);
        }
        Ok(this)
    }

    fn weigh(&mut self, signed: &Checkpoint) -> Result<(), String> {
        let changes = self.lineage.check(signed.note()).map_err(|why| why.to_string())?;
        if let Some(witnesses) = self.witnesses {
            witnesses.cosigned(signed).map_err(|why| why.to_string())?;
            if !witnesses.logs().is_empty() && !witnesses.logs().iter().any(|key| self.has(key)) {
                return Err("no `log` line of the policy has a key of this house".into());
            }
        }
        let Some(Leak { event, .. }) = self.lineage.leak(changes).filter(|_| !self.has_quorum(signed)) else {
            return Ok(());
        };
        if signed.size() > event {
            return Err(leaked(event));
        }
        self.warning = Some(format!(
            "its key leaked later, at event {event}, so whoever has that key could have made it: fetch it again"
        ));
        Ok(())
    }

    /// Whether `key` is one of the house's.
    pub(crate) fn has(&self, key: &VerifierKey) -> bool {
        self.lineage.has(key)
    }

    /// What to try if the `signer` of a `file` has the house's name, and the key that was given does not lead to it.
    pub(crate) fn advice_on(&self, signer: &VerifierKey, file: &str) -> Option<String> {
        (!self.has(signer) && self.given.is_some_and(|given| given.name() == signer.name()))
            .then(|| format!("if the house has changed its keys since this {file}, give --key its first"))
    }

    /// Checks that the house signed `receipt`.
    pub(crate) fn check(&mut self, receipt: &Receipt) -> Result<(), BadNote> {
        self.lineage.check(receipt.note()).map(drop)
    }

    /// Whether `text` is a change of this house's key.
    pub(crate) fn agrees_with(&self, text: &str) -> bool {
        text.parse().is_ok_and(|change| self.lineage.agrees_with(&change))
    }

    /// Why a `kept` checkpoint that the log disagrees with may not be the house's own, if it may not.
    pub(crate) fn doubts_checkpoint(&self, kept: &Checkpoint) -> Option<String> {
        let leak = self.lineage.leak(self.lineage.clone().check(kept.note()).ok()?)?;
        (kept.size() > leak.event && !self.has_quorum(kept)).then(|| leaked(leak.event))
    }

    /// The same for a receipt.
    pub(crate) fn doubts_receipt(&self, kept: &Receipt) -> Option<String> {
        let leak = self.lineage.leak(self.lineage.clone().check(kept.note()).ok()?)?;
        (kept.at.0 >= leak.millis).then(|| leaked(leak.event))
    }

    /// The cosignatures of the checker's witnesses on `checkpoint`.
    pub(crate) fn cosigned(&self, checkpoint: &Checkpoint) -> Vec<Cosigned> {
        self.witnesses.and_then(|witnesses| witnesses.cosigned(checkpoint).ok()).unwrap_or_default()
    }

    pub(crate) fn key_changes(&self) -> Vec<KeyChange> {
        let listed = |Handover { old, new, leak, .. }: &Handover| KeyChange {
            old: old.to_string(),
            new: new.to_string(),
            leaked_from: leak.map(|leak| leak.event),
        };
        self.lineage.handovers().iter().map(listed).collect()
    }

    fn has_quorum(&self, checkpoint: &Checkpoint) -> bool {
        self.witnesses.and_then(|all| all.vouched(&self.cosigned(checkpoint), checkpoint.size())).is_some()
    }
}

fn leaked(event: u64) -> String {
    format!(
        "the house has marked its key as leaked from event {event} on, and no quorum of witnesses is shown to have cosigned it"
    )
}
