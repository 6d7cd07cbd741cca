//! Holds an export to what the house has signed: its own checkpoint, and the checkpoints and receipts that
//! were handed out earlier and kept. It also counts what witnesses have cosigned.

use std::collections::HashMap;

use super::chronology::GRACE_MILLIS;
use crate::{
    api::Event,
    audit::format::{
        export::Header,
        kept::{Kept, NotTheHouses, OpenTables},
        receipt::Receipt,
        report::{Finding, Offence, Report},
        trust::Trust,
    },
    fair::{Digest, Origin},
    log::{Checkpoint, Cosigned, Frontier},
    table::Time,
};

pub(super) struct Signatures<'a> {
    origin: Origin,
    signed: Checkpoint,
    trust: Trust<'a>,
    /// The witnesses' word on the checkpoints that this log has matched.
    cosigned: Vec<Cosigned>,
    tree: Frontier,
    /// The kept checkpoints that the tree has yet to reach, largest first.
    checkpoints: Vec<&'a Checkpoint>,
    /// Those of another epoch that it has reached, each with the root that it had there.
    of_other_epochs: Vec<(&'a Checkpoint, Digest)>,
    /// What earlier audits left open at the tree's present size.
    open_here: Vec<OpenTables>,
    /// Whether the tables that were open at the export's start are known.
    knows_open_tables: bool,
    /// The kept receipts whose events have not come, by the sequence numbers of those.
    receipts: HashMap<u64, Vec<&'a Receipt>>,
    /// The earliest and latest times of the export's events. A whole log starts at the beginning of time.
    span: (Time, Time),
}

impl<'a> Signatures<'a> {
    /// Checks every signature.
    pub(super) fn new(kept: &'a Kept, header: &Header, report: &mut Report) -> Result<Self, NotTheHouses> {
        let (origin, signer, signed) = (&header.origin.0, &header.signer.0, &header.checkpoint.0);
        let key = kept.key.as_ref().unwrap_or(signer);
        let trust = Trust::new(kept, key, Some(signed))?;
        report.key_changes = trust.key_changes();
        report.warnings.extend(trust.warning.clone());
        if let Some(why) = &trust.objection {
            report.find(Offence::BadSignature.in_log(format_args!("the export's checkpoint fails: {why}")));
        } else if !trust.has(signer) || key.name() != origin.as_str() {
            report.find(
                Offence::BadSignature.in_log(format_args!("the export names another signer than {key}")),
            );
        }
        report.warnings.extend(trust.advice_on(signer, "export"));
        if kept.key.is_none() {
            report.warnings.push(Kept::unpinned(key));
        }

        let tree = header.before().expect("the header has been checked");
        let (before, mut checkpoints): (Vec<_>, Vec<_>) =
            kept.checkpoints.iter().partition(|kept| kept.size() < tree.size());
        for kept in before {
            report
                .unchecked
                .push(format!("{} is from before this export: make one with --since", title(kept)));
        }
        checkpoints.sort_by_key(|kept| std::cmp::Reverse(kept.size()));
        let mut receipts: HashMap<_, Vec<_>> = HashMap::new();
        for receipt in &kept.receipts {
            receipts.entry(receipt.sequence).or_default().push(receipt);
        }

        let span = (Time(if tree.size() == 0 { i64::MIN } else { i64::MAX }), Time(i64::MIN));
        let mut this = Self {
            trust,
            cosigned: Vec::new(),
            origin: origin.clone(),
            signed: signed.clone(),
            knows_open_tables: tree.size() == 0,
            tree,
            checkpoints,
            of_other_epochs: Vec::new(),
            open_here: Vec::new(),
            receipts,
            span,
        };
        this.compare_checkpoints(report);
        Ok(this)
    }

    /// Adds the export's next leaf, with its time if it is an event.
    pub(super) fn push(&mut self, leaf: Digest, at: Option<Time>, report: &mut Report) {
        self.tree.push(leaf);
        self.span = at.map_or(self.span, |at| (self.span.0.min(at), self.span.1.max(at)));
        self.compare_checkpoints(report);
    }

    /// Takes the tables that an earlier audit left open after the events that have been pushed, if one ended there.
    pub(super) fn tables_open_here(&mut self) -> Option<OpenTables> {
        self.open_here.pop().inspect(|_| self.knows_open_tables = true)
    }

    /// Compares `event` with any receipt for its place at its table.
    pub(super) fn compare_receipts(&mut self, event: &Event, report: &mut Report) {
        let Some(receipts) = self.receipts.get_mut(&event.sequence) else { return };
        for receipt in receipts.extract_if(.., |receipt| receipt.table == event.table) {
            if !receipt.is_of(&self.origin, event) {
                charge(
                    unlogged(receipt, "the log has another event in its place"),
                    self.trust.doubts_receipt(receipt),
                    report,
                );
            }
        }
    }

    /// Checks that the `handover` in the event at `index` is between this house's keys.
    pub(super) fn check_key_change(&self, index: u64, handover: &str, report: &mut Report) {
        if !self.trust.agrees_with(handover) {
            let detail =
                format!("event {index} of the log changes the key, and the house's keys have not signed it");
            report.find(Offence::BadSignature.in_log(detail));
        }
    }

    /// Judges what is left once the whole export has been read.
    pub(super) fn finish(self, report: &mut Report) {
        let (size, root) = (self.tree.size(), self.tree.root());
        if root != self.signed.root() {
            let detail =
                format!("the events hash to {root}, but the checkpoint signs {}", self.signed.root());
            report.find(Offence::AlteredExport.in_log(detail));
        } else {
            self.count_witnesses(report);
        }
        self.check_epochs(report);
        for kept in self.checkpoints {
            report.unchecked.push(match kept.epoch() < self.signed.epoch() {
                true => lost(kept),
                false => format!(
                    "{} is later than this export, which ends at {size}: export with --to {}",
                    title(kept),
                    kept.size()
                ),
            });
        }
        if !self.knows_open_tables {
            report.warnings.push(
                "a range cannot show that it has every round that was open at its start: give --checkpoint the file \
                 that the last audit wrote with --keep"
                    .into(),
            );
        }
        let mut receipts: Vec<&Receipt> = self.receipts.into_values().flatten().collect();
        receipts.sort_by_key(|receipt| receipt.at);
        for receipt in receipts {
            if self.span.0 + GRACE_MILLIS < receipt.at && receipt.at + GRACE_MILLIS < self.span.1 {
                charge(
                    unlogged(receipt, "the log has no such event"),
                    self.trust.doubts_receipt(receipt),
                    report,
                );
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
            let root = self.tree.root();
            if root == kept.root() {
                self.open_here.extend(OpenTables::kept_with(kept));
                self.cosigned.extend(self.trust.cosigned(kept));
            }
            if kept.log() != self.signed.log() {
                self.of_other_epochs.push((kept, root));
            } else if root != kept.root() {
                charge(forked(kept, root), self.trust.doubts_checkpoint(kept), report);
            }
        }
    }

    /// Says how far a quorum vouches for the log, if witnesses were given.
    fn count_witnesses(&self, report: &mut Report) {
        let Some(witnesses) = self.trust.witnesses else { return };
        let mut cosigned = [self.cosigned.clone(), self.trust.cosigned(&self.signed)].concat();
        cosigned.sort_by_key(|word| std::cmp::Reverse(word.events));
        report.vouched = cosigned.iter().find_map(|word| witnesses.vouched(&cosigned, word.events));
        report.unchecked.extend(match report.vouched.as_ref().map(|vouched| vouched.events) {
            None => Some("no quorum of the witnesses has cosigned this log: give --checkpoint what they have".into()),
            Some(events) if events < self.signed.size() => {
                Some(format!("no quorum of the witnesses has cosigned the events from {events} on: export with --to {events}"))
            }
            Some(_) => None,
        });
    }

    /// Only a declared restore begins an epoch, and the log before it must still be the one that was signed then.
    fn check_epochs(&self, report: &mut Report) {
        // The first epoch needs no restore, and the second can follow no other.
        let mut first =
            (report.from == 0 || report.restores.first().is_some_and(|first| first.epoch == 2)).then_some(1);
        if report.restores.is_empty() {
            let shown = self.of_other_epochs.iter().filter(|(kept, root)| kept.root() == *root);
            first = first.or(shown.map(|(kept, _)| kept.epoch()).min());
        }
        let restores: Vec<_> = report.restores.iter().map(|restore| (restore.index, restore.epoch)).collect();
        let in_force =
            |size| restores.iter().rfind(|(index, _)| *index < size).map(|&(_, epoch)| epoch).or(first);

        let signed = self.signed.epoch();
        if let Some(epoch) = in_force(self.tree.size()).filter(|&epoch| epoch != signed) {
            report.find(Offence::TwoHistories.in_log(format_args!(
                "the log is signed as epoch {signed}, but no restore in it begins that epoch, so it is of epoch {epoch}"
            )));
        }
        for &(kept, root) in self.of_other_epochs.iter().filter(|(kept, root)| kept.root() != *root) {
            match in_force(kept.size()) == Some(kept.epoch()) {
                true => charge(forked(kept, root), self.trust.doubts_checkpoint(kept), report),
                false => report.unchecked.push(lost(kept)),
            }
        }
    }
}

/// Holds `finding` against the house, unless there is `doubt` that the house signed what it rests on. Even then the
/// log does not pass.
fn charge(finding: Finding, doubt: Option<String>, report: &mut Report) {
    match doubt {
        None => report.find(finding),
        Some(doubt) => report.unchecked.push(format!("{finding}; but {doubt}")),
    }
}

fn title(kept: &Checkpoint) -> String {
    format!("the kept checkpoint of size {}", kept.size())
}

fn lost(kept: &Checkpoint) -> String {
    format!(
        "{} is of the log {}, and signs events that a restore lost: give one from before them",
        title(kept),
        kept.log()
    )
}

fn forked(kept: &Checkpoint, root: Digest) -> Finding {
    let (size, signed) = (kept.size(), kept.root());
    Offence::TwoHistories
        .in_log(format_args!("the first {size} events hash to {root}, but were signed as {signed}"))
}

fn unlogged(receipt: &Receipt, why: &str) -> Finding {
    let detail = format!("the house gave {} at {}, but {why}", receipt.title(), receipt.at);
    Offence::UnloggedReceipt.in_round(&receipt.table, receipt.round, detail)
}
