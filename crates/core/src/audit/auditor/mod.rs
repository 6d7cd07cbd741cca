//! Audits an export: that it is the log which the house signed, and that every round in it is honest.
//!
//! The export is read once, a batch of lines at a time. Lines are parsed and hashed on all cores, sorted into
//! rounds on one, and the rounds that have ended are replayed on all cores again. So memory follows the
//! rounds that are open, and not the export's length.

mod blame;
mod chronology;
mod parsed;
mod recalls;
mod refunds;
mod repeats;
mod restores;
mod round;
mod signatures;
mod studios;
mod tables;

use std::{
    collections::BTreeMap,
    io::{self, BufRead, Read, Seek, Write},
};

use rayon::prelude::*;

use self::{
    chronology::Chronology,
    parsed::Parsed,
    recalls::{Recall, Recalls},
    refunds::Refunds,
    repeats::{Repeats, Unique},
    restores::Restores,
    round::{RoundAuditor, Sound, Trouble},
    signatures::Signatures,
    tables::Tables,
};
use super::format::{
    export::{BadExport, ExportFile},
    kept::{Kept, NotTheHouses},
    report::{Offence, Report, RulesetUse, Totals},
};
use crate::{
    api::{Event, event::Kind, noted::What},
    fair::Digest,
    games::BadRuleset,
    ledger::{self, Ledger, Posting},
    log::Checkpoint,
    table::{NamedSettings, Time},
};

/// How many bytes of lines are read at a time for each core. Their events still fit its cache when they are judged.
const BATCH: usize = if cfg!(test) { 2 << 10 } else { 96 << 10 };

/// Why an audit reached no verdict. This says nothing about the house.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum CannotAudit {
    #[error(transparent)]
    Export(#[from] BadExport),
    #[error(transparent)]
    Kept(#[from] NotTheHouses),
    #[error("it holds a ruleset that this build cannot run: {0}")]
    Ruleset(#[from] BadRuleset),
    #[error("cannot use the scratch file: {0}")]
    Scratch(#[from] io::Error),
    #[error("it holds something unknown to this build, so use a newer cutcard: {0}")]
    Unknown(String),
}

/// An audit under way.
struct Auditor<'a, S> {
    report: Report,
    signed: Checkpoint,
    signatures: Signatures<'a>,
    rounds: RoundAuditor,
    tables: Tables,
    settings: NamedSettings,
    restores: Restores,
    recalls: Recalls,
    chronology: Chronology,
    repeats: Repeats<S>,
    money: Ledger,
    voids: Refunds,
    cancellations: Refunds,
    rounds_by_ruleset: BTreeMap<Digest, u64>,
    /// The table of the export's last event.
    last_table: String,
    /// The first thing that this build could not judge. The rest is still audited, since a finding stands.
    unknown: Option<CannotAudit>,
}

pub(super) fn audit(
    mut export: ExportFile<impl BufRead>,
    kept: &Kept,
    scratch: impl Read + Write + Seek,
    mut progress: impl FnMut(u64),
) -> Result<Report, CannotAudit> {
    let (header, range) = (&export.header, export.header.range());
    let mut report = Report {
        origin: header.origin.0.to_string(),
        signer: header.signer.0.to_string(),
        checkpoint: header.checkpoint.0.to_string(),
        from: range.start,
        to: range.end,
        ..Report::default()
    };
    let mut auditor = Auditor {
        signatures: Signatures::new(kept, header, &mut report)?,
        report,
        signed: header.checkpoint.0.clone(),
        rounds: RoundAuditor::new(header.origin.0.clone()),
        tables: Tables::default(),
        settings: NamedSettings::default(),
        restores: Restores::new(range.start),
        recalls: Recalls::default(),
        chronology: Chronology::default(),
        repeats: Repeats::new(scratch),
        money: Ledger::default(),
        voids: Refunds::default(),
        cancellations: Refunds::default(),
        rounds_by_ruleset: BTreeMap::new(),
        last_table: String::new(),
        unknown: None,
    };
    let offence = match auditor.read(&mut export, &mut progress) {
        Ok(()) => return auditor.finish(),
        Err(CannotAudit::Export(why @ BadExport::Truncated { .. })) => Offence::TruncatedExport.in_log(why),
        Err(CannotAudit::Export(why @ BadExport::OutOfOrder { .. })) => Offence::AlteredExport.in_log(why),
        Err(error) => return Err(error),
    };
    // Without all of its events the export is tied to no signature, so its figures would mean nothing.
    auditor.report.find(offence);
    Ok(auditor.report)
}

impl<S: Read + Write + Seek> Auditor<'_, S> {
    fn read(
        &mut self,
        export: &mut ExportFile<impl BufRead>,
        progress: &mut impl FnMut(u64),
    ) -> Result<(), CannotAudit> {
        let mut events = 0;
        loop {
            let (mut lines, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH * rayon::current_num_threads()
                && let Some(line) = export.line()?
            {
                bytes += line.bytes.len();
                lines.push(line);
            }
            if lines.is_empty() {
                return Ok(export.finish()?);
            }
            let parsed = side_by_side(lines.iter().collect(), |line| Parsed::of(line, &self.signed));
            for (line, parsed) in lines.iter().zip(parsed) {
                match parsed.map_err(|why| export.blame(line, why))? {
                    Parsed::Ruleset(text) => self.learn(&text),
                    Parsed::Settings(settings) => self.settings.learn(*settings),
                    Parsed::Recalled(event) => {
                        if self.recalls.recall(&event, &self.signed, self.report.from + events).is_none() {
                            let detail = format!(
                                "event {} is recalled for a correction, and is not in the log before it",
                                event.index
                            );
                            self.report.find(Offence::AlteredExport.in_log(detail));
                        }
                    }
                    Parsed::Earlier(index, event) => self.add_earlier(index, event),
                    Parsed::Event { index, hash, event, marks } => {
                        export.count(line.number, index)?;
                        events += 1;
                        self.compare_open_tables();
                        self.signatures.push(
                            hash,
                            event.as_ref().map(|event| Time(event.at_millis)),
                            &mut self.report,
                        );
                        marks.into_iter().flatten().try_for_each(|mark| self.repeats.add(mark))?;
                        match event {
                            Some(event) => self.add(index, event),
                            None => self.illegal(index, "its bytes are no event"),
                        }
                    }
                }
            }
            self.judge();
            progress(events);
        }
    }

    fn learn(&mut self, text: &str) {
        if let Err(why) = self.rounds.learn(text) {
            self.unknown.get_or_insert(why.into());
        }
    }

    fn illegal(&mut self, index: u64, why: impl std::fmt::Display) {
        self.report.find(Offence::IllegalEvent.in_log(format_args!("event {index} of the log: {why}")));
    }

    fn add(&mut self, index: u64, event: Event) {
        if let Err(why) = self.money.count(&event) {
            self.illegal(index, why);
        }
        self.chronology.add(index, &event, &mut self.report);
        if let Some(recall) = self.recalls.add(&event) {
            self.judge_correction(recall, false);
        }
        if !event.table.is_empty() {
            return self.add_to_table(index, event);
        }
        match event.kind {
            Some(Kind::RulesetInstalled(installed)) => self.learn(&installed.text),
            Some(Kind::CallRefused(refusal)) => *self.report.refusals.entry(refusal.reason).or_default() += 1,
            Some(Kind::StoreRestored(restored)) => {
                let when = (index, Time(event.at_millis));
                self.restores.declare(when, &restored, self.tables.open(), &mut self.report);
            }
            Some(Kind::Noted(noted)) if noted.what() == What::KeysRotated => {
                self.signatures.check_key_change(index, &noted.handover, &mut self.report);
            }
            Some(Kind::CallBarred(_) | Kind::NothingCancelled(_) | Kind::Noted(_)) => {}
            Some(Kind::CorrectionAsked(_) | Kind::CorrectionNoted(_) | Kind::BetAdjusted(_)) => {}
            Some(Kind::ServiceStarted(started)) if started.origin == self.report.origin => {
                self.report.builds.insert(format!("{} {}", started.version, hex::encode(started.build)));
            }
            Some(Kind::ServiceStarted(_)) => self.illegal(index, "it starts the service of another origin"),
            Some(_) => self.illegal(index, "it names no table"),
            None => {
                let what = format!("event {index} of the log is of a kind that this build does not know");
                self.unknown.get_or_insert(CannotAudit::Unknown(what));
            }
        }
    }

    /// Adds an event from before the export. Its money counts only toward what is open.
    fn add_earlier(&mut self, index: u64, event: Option<Event>) {
        let Some(event) = event.filter(|event| index < self.report.from && !event.table.is_empty()) else {
            let detail = format!("event {index} is given as a table's from before the export, and is not");
            return self.report.find(Offence::AlteredExport.in_log(detail));
        };
        let summed = Posting::all(&event).try_for_each(|posting| {
            let posting = posting?;
            let open = ledger::Totals { open: ledger::Totals::from(posting).open, ..Default::default() };
            self.money.add(posting.operator, posting.currency, &open)
        });
        if let Err(why) = summed {
            self.illegal(index, why);
        }
        self.chronology.add(index, &event, &mut self.report);
        self.add_to_table(index, event);
    }

    fn add_to_table(&mut self, index: u64, mut event: Event) {
        if index + 1 == self.report.to {
            self.last_table.clone_from(&event.table);
        }
        self.signatures.compare_receipts(&event, &mut self.report);
        if index >= self.report.from && event.kind.is_some() {
            self.restores.add(&event, &mut self.report);
        }
        self.settings.follow(&mut event);
        self.tables.add(event, index < self.report.from, &mut self.report);
    }

    /// Holds the open tables to those of any earlier audit that ended just here.
    fn compare_open_tables(&mut self) {
        while let Some(kept) = self.signatures.tables_open_here() {
            self.tables.compare(&kept, &mut self.report);
        }
    }

    /// Judges the rounds that the log has moved on from.
    fn judge(&mut self) {
        let rounds = &self.rounds;
        for verdict in side_by_side(std::mem::take(&mut self.tables.cases), |case| rounds.judge(&case)) {
            match verdict {
                Ok(Some(sound)) => self.count(sound),
                Ok(None) => {}
                Err(trouble) => self.note(trouble),
            }
        }
    }

    fn judge_correction(&mut self, mut recall: Recall, ends_export: bool) {
        recall.events.iter_mut().take(1).for_each(|opening| self.settings.fill_in(opening));
        match self.rounds.judge_correction(&recall, ends_export) {
            Ok(corrected) => self.report.studios.corrections.extend(corrected.filter(|_| recall.is_whole)),
            Err(trouble) => self.note(trouble),
        }
    }

    fn note(&mut self, trouble: Trouble) {
        match trouble {
            Trouble::Found(finding) => self.report.find(finding),
            Trouble::Unknown(what) => drop(self.unknown.get_or_insert(CannotAudit::Unknown(what))),
        }
    }

    fn count(&mut self, sound: Sound) {
        let report = &mut self.report;
        report.rounds += 1;
        report.abandoned_bets.extend(sound.abandoned);
        *report.rules_versions.entry(sound.version.number()).or_default() += 1;
        *self.rounds_by_ruleset.entry(sound.ruleset).or_default() += 1;
        let summed = sound.refunds.and_then(|[voided, cancelled]| {
            self.voids.absorb(&voided).and_then(|()| self.cancellations.absorb(&cancelled))
        });
        if let Err(why) = summed {
            report.unchecked.push(format!("the sum of the refunds: {why}"));
        }
        match sound.studio {
            Some(Ok(studio)) => studios::absorb(&mut report.studios, *studio),
            Some(Err(why)) => report.unchecked.push(format!("the money of a retraction: {why}")),
            None => {}
        }
        report.void_rounds += u64::from(sound.void.is_some());
        if let Some(void) = sound.void.filter(|void| !void.money.is_empty()) {
            report.list_void(void);
        }
    }

    fn finish(mut self) -> Result<Report, CannotAudit> {
        self.compare_open_tables();
        if let Some(recall) = self.recalls.finish() {
            self.judge_correction(recall, true);
        }
        self.tables.finish(&self.last_table, &mut self.report);
        self.judge();
        let mut report = self.report;
        self.signatures.finish(&mut report);
        self.chronology.finish(&mut report);
        self.repeats.finish(|what, first, second| {
            let (offence, both) = match what {
                Unique::Table => (Offence::Redrawn, "open the first round of one table"),
                Unique::Call => (Offence::RepeatedCall, "come from calls with one id"),
                Unique::Seed => (Offence::SwappedSeed, "reveal one seed"),
            };
            report.find(offence.in_log(format_args!("events {first} and {second} of the log {both}")));
        })?;
        match self.unknown {
            Some(unknown) if report.offences == 0 => return Err(unknown),
            unknown => report.unchecked.extend(unknown.map(|unknown| unknown.to_string())),
        }

        report.totals = Totals::rows(&self.money);
        studios::finish(&self.money, &mut report);
        refunds::report(self.voids, &self.cancellations, &mut report);
        let used = |(hash, rounds): (Digest, u64)| {
            let ruleset = self.rounds.known().find(|ruleset| ruleset.hash() == hash)?;
            Some(RulesetUse {
                id: ruleset.id().into(),
                hash: hash.to_string(),
                built_in: ruleset.is_built_in(),
                rounds,
            })
        };
        report.rulesets = self.rounds_by_ruleset.into_iter().filter_map(used).collect();
        report.rulesets.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(report)
    }
}

/// Maps `items` on all cores. With only one, handing them to the pool's thread would be pure cost.
fn side_by_side<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    match rayon::current_num_threads() {
        1 => items.into_iter().map(work).collect(),
        _ => items.into_par_iter().map(work).collect(),
    }
}
