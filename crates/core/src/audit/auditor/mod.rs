//! Audits an export: that it is the log which the house signed, and that every round in it is honest.
//!
//! The export is read once, a batch of lines at a time. Lines are parsed and hashed on all cores, sorted into
//! rounds on one, and the rounds that have ended are replayed on all cores again. So memory follows the
//! rounds that are open, and not the export's length.

mod blame;
mod findings;
mod repeats;
mod restores;
mod round;
mod tables;
#[cfg(test)]
mod tests;
mod voids;
mod witness;

use std::{
    collections::{BTreeMap, HashMap},
    io::{self, BufRead, Read, Seek, Write},
};

use prost::{Message, bytes::Bytes};
use rayon::prelude::*;

pub use self::findings::{Finding, Offence, OpenRound, Report, RulesetUse, Totals, Void, VoidMoney};
pub use self::restores::{AbandonedBet, Restore};
use self::{
    repeats::{Mark, Repeats, Unique},
    restores::Restores,
    round::Court,
    tables::Tables,
    witness::Witness,
};
use super::{
    BadExport, Export, Kept, NotTheHouses,
    export::{Line, Record},
};
use crate::{
    api::{Event, event::Kind},
    fair::Digest,
    games::{BadRuleset, Ruleset},
    log::{self, Checkpoint},
    table::{self, Ledger, Time},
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
}

/// An audit under way.
struct Auditor<'a, S> {
    report: Report,
    signed: Checkpoint,
    witness: Witness<'a>,
    court: Court,
    tables: Tables,
    restores: Restores,
    repeats: Repeats<S>,
    money: Ledger,
    /// What the voids would have paid.
    void_money: Ledger,
    rounds_by_ruleset: BTreeMap<Digest, u64>,
    /// The table of the export's last event.
    last_table: String,
}

/// A line with all the work done on it that needs no other line.
enum Parsed {
    Ruleset(String),
    /// The event is left out if its path does not lead to the checkpoint.
    Earlier(u64, Option<Event>),
    Event {
        index: u64,
        hash: Digest,
        event: Event,
        marks: [Option<Mark>; 3],
    },
}

impl<R: BufRead> Export<R> {
    /// Audits this export, of which nothing has been read yet, and holds it to what was `kept`.
    ///
    /// `scratch` is an empty file, of which 24 bytes are used for each call and round.
    /// `progress` is told now and then how many of the export's events have been read.
    pub fn audit(
        mut self,
        kept: &Kept,
        scratch: impl Read + Write + Seek,
        mut progress: impl FnMut(u64),
    ) -> Result<Report, CannotAudit> {
        let (header, range) = (self.header(), self.range());
        let mut report = Report {
            origin: header.origin.0.to_string(),
            signer: header.signer.0.to_string(),
            checkpoint: header.checkpoint.0.to_string(),
            from: range.start,
            to: range.end,
            ..Report::default()
        };
        let mut auditor = Auditor {
            witness: Witness::new(kept, header, &mut report)?,
            report,
            signed: header.checkpoint.0.clone(),
            court: Court { origin: header.origin.0.clone(), rulesets: HashMap::new() },
            tables: Tables::default(),
            restores: Restores::new(range.start),
            repeats: Repeats::new(scratch),
            money: Ledger::default(),
            void_money: Ledger::default(),
            rounds_by_ruleset: BTreeMap::new(),
            last_table: String::new(),
        };
        let offence = match auditor.read(&mut self, &mut progress) {
            Ok(()) => return auditor.finish(),
            Err(CannotAudit::Export(why @ BadExport::Truncated { .. })) => {
                Offence::TruncatedExport.in_log(why)
            }
            Err(CannotAudit::Export(why @ BadExport::OutOfOrder { .. })) => {
                Offence::AlteredExport.in_log(why)
            }
            Err(error) => return Err(error),
        };
        // Without all of its events the export is tied to no signature, so its figures would mean nothing.
        auditor.report.find(offence);
        Ok(auditor.report)
    }
}

impl<S: Read + Write + Seek> Auditor<'_, S> {
    fn read(
        &mut self,
        export: &mut Export<impl BufRead>,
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
                    Parsed::Ruleset(text) => self.learn(&text)?,
                    Parsed::Earlier(index, event) => self.add_earlier(index, event),
                    Parsed::Event { index, hash, event, marks } => {
                        export.count(line.number, index)?;
                        events += 1;
                        self.witness.push(hash, Time(event.at_millis), &mut self.report);
                        marks.into_iter().flatten().try_for_each(|mark| self.repeats.add(mark))?;
                        self.add(index, event)?;
                    }
                }
            }
            self.judge_ended();
            progress(events);
        }
    }

    fn learn(&mut self, text: &str) -> Result<(), BadRuleset> {
        let ruleset: Ruleset = text.parse()?;
        self.court.rulesets.insert(ruleset.hash(), ruleset);
        Ok(())
    }

    fn add(&mut self, index: u64, event: Event) -> Result<(), BadRuleset> {
        if let Err(why) = self.money.count(&event) {
            self.report.find(Offence::IllegalEvent.in_log(format_args!("event {index} of the log: {why}")));
        }
        if !event.table.is_empty() {
            self.add_to_table(index, event);
            return Ok(());
        }
        match event.kind {
            Some(Kind::RulesetInstalled(installed)) => self.learn(&installed.text)?,
            Some(Kind::CallRefused(refusal)) => *self.report.refusals.entry(refusal.reason).or_default() += 1,
            Some(Kind::StoreRestored(restored)) => {
                self.restores.declare(
                    (index, Time(event.at_millis)),
                    &restored,
                    self.tables.open(),
                    &mut self.report,
                );
            }
            Some(Kind::CallBarred(_) | Kind::NothingCancelled(_)) => {}
            Some(Kind::ServiceStarted(started)) if started.origin == self.report.origin => {
                self.report.builds.insert(format!("{} {}", started.version, hex::encode(started.build)));
            }
            _ => {
                let detail = format!("event {index} is of no table, nor of a kind that this build knows");
                self.report.find(Offence::IllegalEvent.in_log(detail));
            }
        }
        Ok(())
    }

    /// Adds an event from before the export. Its money counts only toward what is open.
    fn add_earlier(&mut self, index: u64, event: Option<Event>) {
        let Some(event) = event.filter(|event| index < self.report.from && !event.table.is_empty()) else {
            let detail = format!("event {index} is given as a table's from before the export, and is not");
            return self.report.find(Offence::AlteredExport.in_log(detail));
        };
        let mut money = Ledger::default();
        let summed = money.count(&event).and_then(|()| {
            money.rows().try_for_each(|(operator, currency, totals)| {
                self.money.add(operator, currency, &table::Totals { open: totals.open, ..Default::default() })
            })
        });
        if let Err(why) = summed {
            self.report.find(Offence::IllegalEvent.in_log(format_args!("event {index} of the log: {why}")));
        }
        self.add_to_table(index, event);
    }

    fn add_to_table(&mut self, index: u64, event: Event) {
        if index + 1 == self.report.to {
            self.last_table.clone_from(&event.table);
        }
        self.witness.compare_receipts(&event, &mut self.report);
        if index >= self.report.from {
            self.restores.add(&event, &mut self.report);
        }
        self.tables.add(event, index < self.report.from, &mut self.report);
    }

    fn judge_ended(&mut self) {
        let court = &self.court;
        for verdict in side_by_side(std::mem::take(&mut self.tables.cases), |case| court.judge(&case)) {
            let sound = match verdict {
                Ok(sound) => sound,
                Err(finding) => {
                    self.report.find(finding);
                    continue;
                }
            };
            self.report.rounds += 1;
            self.report.abandoned_bets.extend(sound.abandoned);
            *self.rounds_by_ruleset.entry(sound.ruleset).or_default() += 1;
            let Some(voided) = sound.void else { continue };
            self.report.void_rounds += 1;
            for (_, currency, totals) in voided.played_out.iter().flat_map(Ledger::rows) {
                if let Err(why) = self.void_money.add("", currency, totals) {
                    self.report.unchecked.push(format!("the sum of the voids: {why}"));
                }
            }
            if !voided.void.money.is_empty() {
                self.report.list_void(voided.void);
            }
        }
    }

    fn finish(mut self) -> Result<Report, CannotAudit> {
        self.tables.finish(&self.last_table, &mut self.report);
        self.judge_ended();
        let mut report = self.report;
        self.witness.finish(&mut report);
        self.repeats.finish(|what, first, second| {
            let (offence, both) = match what {
                Unique::Table => (Offence::Redrawn, "open the first round of one table"),
                Unique::Call => (Offence::RepeatedCall, "come from calls with one id"),
                Unique::Seed => (Offence::SwappedSeed, "reveal one seed"),
            };
            report.find(offence.in_log(format_args!("events {first} and {second} of the log {both}")));
        })?;

        let row = |(operator, currency, totals): (&str, &str, &table::Totals)| {
            let crate::api::Totals { currency, settlements, staked, returned, refunded, open } =
                totals.to_api(currency);
            Totals { operator: operator.into(), currency, settlements, staked, returned, refunded, open }
        };
        report.totals = self.money.rows().map(row).collect();
        report.void_totals = voids::money(&self.void_money);
        let used = |(hash, rounds): (Digest, u64)| {
            let ruleset = &self.court.rulesets[&hash];
            RulesetUse {
                id: ruleset.id().into(),
                hash: hash.to_string(),
                built_in: is_built_in(ruleset),
                rounds,
            }
        };
        report.rulesets = self.rounds_by_ruleset.into_iter().map(used).collect();
        report.rulesets.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(report)
    }
}

impl Parsed {
    fn of(line: &Line, signed: &Checkpoint) -> Result<Self, String> {
        Ok(match line.parse()? {
            Record::Ruleset(text) => Self::Ruleset(text),
            Record::Earlier { index, leaf, path } => {
                let is_included = log::is_included(&leaf, index, &path, signed.size(), signed.root());
                Self::Earlier(index, Event::decode(leaf.as_slice()).ok().filter(|_| is_included))
            }
            Record::Event { index, leaf } => {
                // Bytes that are no event become an event of no kind, which is an offence further on.
                let (hash, event) =
                    (log::leaf_hash(&leaf), Event::decode(Bytes::from(leaf)).unwrap_or_default());
                Self::Event { index, hash, marks: marks(index, &event), event }
            }
        })
    }
}

/// Maps `items` on all cores. With only one, handing them to the pool's thread would be pure cost.
fn side_by_side<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    match rayon::current_num_threads() {
        1 => items.into_iter().map(work).collect(),
        _ => items.into_par_iter().map(work).collect(),
    }
}

/// What `event` holds that no other event may.
fn marks(index: u64, event: &Event) -> [Option<Mark>; 3] {
    let creates = event.opened().filter(|_| event.round == 1);
    [
        event
            .call
            .as_ref()
            .map(|call| Unique::Call.mark([call.operator.as_bytes(), call.id.as_bytes()], index)),
        creates.map(|_| Unique::Table.mark([event.table.as_bytes(), b""], index)),
        event.ended().map(|ended| Unique::Seed.mark([&ended.server_seed, b""], index)),
    ]
}

fn is_built_in(ruleset: &Ruleset) -> bool {
    let ours = Ruleset::named(ruleset.id()).and_then(|ours| ours.with_options(ruleset.options()).ok());
    ours.is_some_and(|ours| ours.hash() == ruleset.hash())
}
