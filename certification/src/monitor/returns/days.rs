//! The rows of the period and of the rolling 30 days, kept day by day for as long as a day may be in either.

use std::collections::BTreeMap;

use cutcard::ledger::BadSum;
use jiff::civil::Date;

use super::{
    lots::Lot,
    sums::Span,
    trace::{Traced, Traces},
};
use crate::monitor::{calendar::first_of_30_days, interruptions::Interruptions};

#[derive(Default)]
pub(crate) struct Days {
    /// The last 30 days, each in the part that lies in the period and the part that lies before it.
    recent: BTreeMap<(Date, bool), Span>,
    /// The period's days before those.
    earlier: Span,
    traces: Traces,
}

impl Days {
    /// Books one round's lots, each on the day that it settled.
    pub(crate) fn book(&mut self, table: &str, lots: &[Lot]) -> Result<(), BadSum> {
        for lots in lots.chunk_by(|a, b| a.day == b.day) {
            let day @ (date, in_period) = lots[0].day;
            self.recent.entry(day).or_default().book(table, lots, in_period.then_some(&mut self.traces))?;
            self.retire(first_of_30_days(date))?;
        }
        Ok(())
    }

    pub(crate) fn interruptions(&mut self, day: (Date, bool)) -> &mut Interruptions {
        &mut self.recent.entry(day).or_default().interruptions
    }

    /// The period, the rolling days that start with `first`, and the period's traces.
    pub(crate) fn finish(mut self, first: Date) -> Result<([Span; 2], Traced), BadSum> {
        self.retire(first)?;
        let (mut period, mut rolling) = (self.earlier, Span::default());
        for ((_, in_period), day) in self.recent {
            rolling.absorb(&day)?;
            if in_period {
                period.absorb(&day)?;
            }
        }
        Ok(([period, rolling], self.traces.finish()))
    }

    /// Drops the days before `first` from the rolling window. Those of the period are kept in its sum.
    fn retire(&mut self, first: Date) -> Result<(), BadSum> {
        while let Some(day) = self.recent.first_entry().filter(|day| day.key().0 < first) {
            if let ((_, true), span) = day.remove_entry() {
                self.earlier.absorb(&span)?;
            }
        }
        Ok(())
    }
}
