//! Holds an export to what the house has signed: its own checkpoint, and the checkpoints and receipts that
//! were handed out earlier and kept.

use std::collections::HashMap;

use super::{Offence, Report};
use crate::{
    api::Event,
    audit::{Kept, NotTheHouses, Receipt, export::Header},
    fair::{Digest, Origin},
    log::{Checkpoint, Frontier},
    table::Time,
};

/// An event is stamped a moment before it gets its index, so one that is dated this close to an export's
/// first or last may honestly lie outside it.
const GRACE_MILLIS: u32 = 60_000;

pub(super) struct Witness<'a> {
    origin: Origin,
    signed: Checkpoint,
    tree: Frontier,
    /// The kept checkpoints that the tree has yet to reach, largest first.
    checkpoints: Vec<&'a Checkpoint>,
    /// The kept receipts whose events have not come, by the sequence numbers of those.
    receipts: HashMap<u64, Vec<&'a Receipt>>,
    /// The earliest and latest times of the export's events. A whole log starts at the beginning of time.
    span: (Time, Time),
}

impl<'a> Witness<'a> {
    /// Checks every signature.
    pub(super) fn new(kept: &'a Kept, header: &Header, report: &mut Report) -> Result<Self, NotTheHouses> {
        let (origin, signer, signed) = (&header.origin.0, &header.signer.0, &header.checkpoint.0);
        let key = kept.key.as_ref().unwrap_or(signer);
        kept.check(key)?;
        if let Err(why) = signed.check(key) {
            report.find(Offence::BadSignature.in_log(format_args!("the export's checkpoint fails: {why}")));
        } else if key != signer || key.name() != origin.as_str() {
            report.find(
                Offence::BadSignature.in_log(format_args!("the export names another signer than {key}")),
            );
        }
        if kept.key.is_none() {
            report.warnings.push(Kept::unpinned(key));
        }

        let tree = header.before().expect("the header has been checked");
        let mut checkpoints = Vec::new();
        for kept in &kept.checkpoints {
            let title = format!("the kept checkpoint of size {}", kept.size());
            if kept.log() != signed.log() {
                report.unchecked.push(format!(
                    "{title} is of the log {}, and this is {}",
                    kept.log(),
                    signed.log()
                ));
            } else if kept.size() < tree.size() {
                report.unchecked.push(format!("{title} is from before this export: make one with --since"));
            } else {
                checkpoints.push(kept);
            }
        }
        checkpoints.sort_by_key(|kept| std::cmp::Reverse(kept.size()));
        let mut receipts: HashMap<_, Vec<_>> = HashMap::new();
        for receipt in &kept.receipts {
            receipts.entry(receipt.sequence).or_default().push(receipt);
        }

        let span = (Time(if tree.size() == 0 { i64::MIN } else { i64::MAX }), Time(i64::MIN));
        let mut witness =
            Self { origin: origin.clone(), signed: signed.clone(), tree, checkpoints, receipts, span };
        witness.compare_checkpoints(report);
        Ok(witness)
    }

    /// Adds the export's next leaf.
    pub(super) fn push(&mut self, leaf: Digest, at: Time, report: &mut Report) {
        self.tree.push(leaf);
        self.span = (self.span.0.min(at), self.span.1.max(at));
        self.compare_checkpoints(report);
    }

    /// Compares `event` with any receipt for its place at its table.
    pub(super) fn compare_receipts(&mut self, event: &Event, report: &mut Report) {
        let Some(receipts) = self.receipts.get_mut(&event.sequence) else { return };
        for receipt in receipts.extract_if(.., |receipt| receipt.table == event.table) {
            if !receipt.is_of(&self.origin, event) {
                report.find(unlogged(receipt, "the log has another event in its place"));
            }
        }
    }

    /// Judges what is left once the whole export has been read.
    pub(super) fn finish(self, report: &mut Report) {
        let (size, root) = (self.tree.size(), self.tree.root());
        if root != self.signed.root() {
            let detail =
                format!("the events hash to {root}, but the checkpoint signs {}", self.signed.root());
            report.find(Offence::AlteredExport.in_log(detail));
        }
        for kept in self.checkpoints {
            let detail =
                format!("the export ends at {size} events, but the house has signed for {}", kept.size());
            report.find(Offence::TruncatedExport.in_log(detail));
        }
        let mut receipts: Vec<&Receipt> = self.receipts.into_values().flatten().collect();
        receipts.sort_by_key(|receipt| receipt.at);
        for receipt in receipts {
            if self.span.0 + GRACE_MILLIS < receipt.at && receipt.at + GRACE_MILLIS < self.span.1 {
                report.find(unlogged(receipt, "the log has no such event"));
            } else {
                report.unchecked.push(format!(
                    "{} is dated {}, which this export may not cover",
                    receipt.title(),
                    receipt.at
                ));
            }
        }
    }

    fn compare_checkpoints(&mut self, report: &mut Report) {
        while let Some(kept) = self.checkpoints.pop_if(|kept| kept.size() == self.tree.size()) {
            let (size, root) = (kept.size(), self.tree.root());
            if root != kept.root() {
                let detail =
                    format!("the first {size} events hash to {root}, but were signed as {}", kept.root());
                report.find(Offence::TwoHistories.in_log(detail));
            }
        }
    }
}

fn unlogged(receipt: &Receipt, why: &str) -> super::Finding {
    let detail = format!("the house gave {} at {}, but {why}", receipt.title(), receipt.at);
    Offence::UnloggedReceipt.in_round(&receipt.table, receipt.round, detail)
}
