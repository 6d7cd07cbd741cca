//! Sorts a log's events into rounds. It holds the open round of each table, and nothing of any other.

use std::collections::{BTreeMap, HashMap};

use super::round::{Case, Sequel};
use crate::{
    api::Event,
    audit::format::{
        kept::OpenTables,
        report::{self, Offence, OpenRound, Report},
    },
    ledger::{Ledger, Totals},
    table::Time,
};

#[derive(Default)]
pub(super) struct Tables {
    open: HashMap<String, Vec<Event>>,
    /// The rounds that are ready to be judged.
    pub(super) cases: Vec<Case>,
}

impl Tables {
    /// Adds a table's next event. One from before the export may start at any round.
    pub(super) fn add(&mut self, event: Event, is_earlier: bool, report: &mut Report) {
        let closes = event.ended().is_some_and(|ended| ended.next_commitment.is_empty());
        let opens = event.opened().is_some();
        match self.open.get_mut(&event.table) {
            Some(round) if opens => {
                let events = std::mem::replace(round, Vec::with_capacity(8));
                self.cases.push(Case { events, sequel: Sequel::Next(event.clone().into()) });
                round.push(event);
            }
            Some(round) if !closes => round.push(event),
            Some(_) => {
                let mut events = self.open.remove(&event.table).unwrap_or_default();
                events.push(event);
                self.cases.push(Case { events, sequel: Sequel::Closed });
            }
            None => {
                if opens && !is_earlier && (event.round, event.sequence) != (1, 1) {
                    let detail = "the table's rounds before it are not in the log";
                    report.find(Offence::MissingRound.in_round(&event.table, event.round, detail));
                }
                self.open.insert(event.table.clone(), vec![event]);
            }
        }
    }

    /// The tables that have not closed.
    pub(super) fn open(&self) -> impl Iterator<Item = &String> {
        self.open.keys()
    }

    /// Checks that the tables which an earlier audit `kept` as open at this point are open here, as it left them.
    pub(super) fn compare(&self, kept: &OpenTables, report: &mut Report) {
        for (table, &sequence) in &kept.0 {
            let (offence, found) = match self.open.get(table).and_then(|events| events.last()) {
                Some(last) if last.sequence == sequence => continue,
                Some(last) => (Offence::MissingEvent, format!("has it at event {}", last.sequence)),
                None => (Offence::MissingRound, "leaves its open round out".into()),
            };
            let detail = format!(
                "the last audit left table {table} open at its event {sequence}, and this export {found}"
            );
            report.find(offence.in_log(detail));
        }
    }

    /// Lists the rounds that are still open, and hands them in. `last_table` is that of the export's last event.
    pub(super) fn finish(&mut self, last_table: &str, report: &mut Report) {
        let mut unverified = Ledger::default();
        for (table, events) in self.open.drain().collect::<BTreeMap<_, _>>() {
            report.open_tables.0.extend(events.last().map(|last| (table.clone(), last.sequence)));
            let (first, sequel) =
                (&events[0], if table == last_table { Sequel::Cut } else { Sequel::Silence });
            if first.opened().is_some() && events.iter().all(|event| event.ended().is_none()) {
                // An amount that cannot be summed is reported with the totals.
                events.iter().try_for_each(|event| unverified.count(event)).ok();
                let (round, since) = (first.round, Time(first.at_millis).to_string());
                report.open_rounds.push(OpenRound {
                    table,
                    round,
                    since,
                    stakes: stakes(&events).unwrap_or_default(),
                });
            }
            self.cases.push(Case { events, sequel });
        }
        report.unverified_totals = report::Totals::rows(&unverified);
    }
}

/// What is unsettled, by currency.
fn stakes(events: &[Event]) -> Option<BTreeMap<String, String>> {
    let (mut ledger, mut sums) = (Ledger::default(), BTreeMap::<&str, Totals>::new());
    events.iter().try_for_each(|event| ledger.count(event)).ok()?;
    for (_, currency, totals) in ledger.rows().filter(|(_, _, totals)| !totals.open.is_zero()) {
        let sum = sums.entry(currency).or_default();
        *sum = sum.plus(totals).ok()?;
    }
    Some(sums.into_iter().map(|(currency, sum)| (currency.into(), sum.open.to_string())).collect())
}
