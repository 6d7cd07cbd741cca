//! The rounds that are open, and how long their stakes have waited: a projection that follows the log.

use std::collections::{HashMap, HashSet};

use super::history::History;
use crate::{
    api::{Event, event::Kind},
    store::Error,
    table::Time,
};

/// How many events one step reads at most.
const EVENTS_IN_STEP: u64 = 4096;

pub(crate) struct OpenRounds {
    /// The index of the next event to count.
    next: u64,
    /// For each table that is open, its slips that are not wholly settled, by operator and id.
    tables: HashMap<String, HashMap<(String, String), Slip>>,
    /// The studio tables whose result is late.
    overdue: HashSet<String>,
}

struct Slip {
    placed_at: Time,
    open_bets: usize,
}

impl OpenRounds {
    /// Reads the round that each table is in.
    pub(crate) fn load(history: &History) -> Result<Self, Error> {
        let next = history.journal.size()?;
        let (mut open, mut after) =
            (Self { next, tables: HashMap::new(), overdue: HashSet::new() }, String::new());
        loop {
            let page = history.journal.rounds_at(next, &after)?;
            for (table, round) in &page {
                let table = table.parse().map_err(|why| Error::Damaged(format!("table {table}: {why}")))?;
                let events = history.log.round(&table, *round)?;
                events
                    .into_iter()
                    .filter(|(leaf, _)| leaf.index < next)
                    .for_each(|(_, event)| open.count(event));
            }
            let Some((last, _)) = page.into_iter().next_back() else { return Ok(open) };
            after = last;
        }
    }

    /// Counts some more of the log's first `size` events. Returns whether that was all of them.
    pub(crate) fn step(&mut self, history: &History, size: u64) -> Result<bool, Error> {
        if self.next < size {
            let end = size.min(self.next + EVENTS_IN_STEP);
            for leaf in history.log.read(self.next..end)? {
                self.count(leaf.event()?);
            }
            self.next = end;
        }
        Ok(self.next >= size)
    }

    pub(crate) fn rounds(&self) -> usize {
        self.tables.len()
    }

    pub(crate) fn overdue(&self) -> usize {
        self.overdue.len()
    }

    /// When the oldest bet that is not settled was placed, and at which table.
    pub(crate) fn oldest_stake(&self) -> Option<(Time, &str)> {
        let tables = self.tables.iter();
        tables
            .flat_map(|(table, slips)| slips.values().map(move |slip| (slip.placed_at, table.as_str())))
            .min()
    }

    fn count(&mut self, event: Event) {
        match event.kind {
            Some(Kind::ResultOverdue(_)) => drop(self.overdue.insert(event.table.clone())),
            Some(
                Kind::DrawsReported(_)
                | Kind::DrawsRetracted(_)
                | Kind::DrawsConfirmed(_)
                | Kind::RoundEnded(_),
            ) => drop(self.overdue.remove(&event.table)),
            _ => {}
        }
        match (event.kind, event.call, self.tables.get_mut(&event.table)) {
            (Some(Kind::RoundOpened(_)), ..) => drop(self.tables.insert(event.table, HashMap::new())),
            (Some(Kind::RoundEnded(_)), ..) => drop(self.tables.remove(&event.table)),
            (Some(Kind::SlipPlaced(placed)), Some(call), Some(slips)) if !placed.bets.is_empty() => {
                let slip = Slip { placed_at: Time(event.at_millis), open_bets: placed.bets.len() };
                slips.insert((call.operator, call.id), slip);
            }
            (Some(Kind::BetSettled(settled)), _, Some(slips)) => {
                let name = (settled.operator, settled.bet.split('/').next().unwrap_or_default().to_owned());
                match slips.get_mut(&name) {
                    Some(Slip { open_bets: left @ 2.., .. }) => *left -= 1,
                    _ => drop(slips.remove(&name)),
                }
            }
            _ => {}
        }
    }
}
