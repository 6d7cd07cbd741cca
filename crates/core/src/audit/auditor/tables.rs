//! Sorts a log's events into rounds. It holds the open round of each table, and nothing of any other.

use std::collections::{BTreeMap, HashMap};

use super::{Offence, OpenRound, Report, round::Case};
use crate::{
    api::Event,
    table::{Ledger, Time, Totals},
};

#[derive(Default)]
pub(super) struct Tables {
    open: HashMap<String, Vec<Event>>,
    /// The rounds that the log has moved on from.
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
                self.cases.push(Case { events, next: Some(event.clone()), ends_export: false });
                round.push(event);
            }
            Some(round) if !closes => round.push(event),
            Some(_) => {
                let mut events = self.open.remove(&event.table).unwrap_or_default();
                events.push(event);
                self.cases.push(Case { events, next: None, ends_export: false });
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

    /// Lists the rounds that are still open. `last_table` is that of the export's last event.
    pub(super) fn finish(&mut self, last_table: &str, report: &mut Report) {
        for (table, events) in self.open.drain().collect::<BTreeMap<_, _>>() {
            let first = &events[0];
            if first.opened().is_none() || events.iter().any(|event| event.ended().is_some()) {
                self.cases.push(Case { events, next: None, ends_export: table == last_table });
                continue;
            }
            let follows =
                |a: &Event, b: &Event| a.round == b.round && a.sequence.checked_add(1) == Some(b.sequence);
            if !events.is_sorted_by(follows) {
                report.find(Offence::MissingEvent.in_round(&table, first.round, "its events skip a number"));
            }
            let (round, since) = (first.round, Time(first.at_millis).to_string());
            report.open_rounds.push(OpenRound {
                table,
                round,
                since,
                stakes: stakes(&events).unwrap_or_default(),
            });
        }
    }
}

/// What is unsettled, by currency. An amount that cannot be summed is reported with the totals.
fn stakes(events: &[Event]) -> Option<BTreeMap<String, String>> {
    let (mut ledger, mut sums) = (Ledger::default(), BTreeMap::<&str, Totals>::new());
    events.iter().try_for_each(|event| ledger.count(event)).ok()?;
    for (_, currency, totals) in ledger.rows().filter(|(_, _, totals)| !totals.open.is_zero()) {
        let sum = sums.entry(currency).or_default();
        *sum = sum.plus(totals).ok()?;
    }
    Some(sums.into_iter().map(|(currency, sum)| (currency.into(), sum.open.to_string())).collect())
}
