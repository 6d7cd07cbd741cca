//! The rounds that are open, and the stakes that wait in them: a projection that follows the log.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::checked_log::CheckedLog;
use crate::{
    api::{Event, event::Kind},
    store::Error,
    table::{Time, player_of},
};

const EVENTS_IN_READ: u64 = 4096;

pub(crate) struct OpenRounds {
    /// The index of the next event to count.
    next: u64,
    /// For each table that is open, the calls whose stakes are not wholly settled, by operator and id.
    tables: HashMap<String, HashMap<(String, String), Stake>>,
    /// The same calls by operator, player and the index of their first event.
    players: BTreeSet<(String, String, u64)>,
    /// The studio tables whose result is late.
    overdue: HashSet<String>,
}

struct Stake {
    index: u64,
    player: String,
    placed_at: Time,
    open_bets: usize,
}

impl OpenRounds {
    /// Reads the round that each table is in, when the log has `next` events.
    pub(super) fn load(log: &CheckedLog, next: u64) -> Result<Self, Error> {
        let mut open =
            Self { next, tables: HashMap::new(), players: BTreeSet::new(), overdue: HashSet::new() };
        for page in log.open_tables(next) {
            for (table, round) in page? {
                let events = log.round(&table, round)?.into_iter();
                events
                    .filter(|(leaf, _)| leaf.index < next)
                    .for_each(|(leaf, event)| open.count(leaf.index, event));
            }
        }
        Ok(open)
    }

    /// Counts the rest of the log's first `size` events.
    pub(super) fn reach(&mut self, log: &CheckedLog, size: u64) -> Result<(), Error> {
        while self.next < size {
            for leaf in log.read(self.next..size.min(self.next + EVENTS_IN_READ))? {
                self.count(leaf.index, leaf.event()?);
                self.next = leaf.index + 1;
            }
        }
        Ok(())
    }

    /// The indices of the calls of `operator` that have an open stake. They may be narrowed to a `player`, or else to a `table`.
    pub(super) fn calls(&self, operator: &str, player: &str, table: &str) -> Vec<u64> {
        if player.is_empty() && !table.is_empty() {
            let stakes = self.tables.get(table).into_iter().flatten();
            return stakes
                .filter(|((whose, _), _)| whose == operator)
                .map(|(_, stake)| stake.index)
                .collect();
        }
        let from = self.players.range((operator.to_owned(), player.to_owned(), 0)..);
        let own =
            from.take_while(|(whose, who, _)| whose == operator && (player.is_empty() || who == player));
        own.map(|&(.., index)| index).collect()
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

    fn count(&mut self, index: u64, event: Event) {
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
        match &event.kind {
            Some(Kind::RoundOpened(_)) => drop(self.tables.insert(event.table, HashMap::new())),
            Some(Kind::RoundEnded(_)) => {
                for ((operator, _), stake) in self.tables.remove(&event.table).into_iter().flatten() {
                    self.players.remove(&(operator, stake.player, stake.index));
                }
            }
            Some(Kind::SlipPlaced(slip)) if !slip.bets.is_empty() => {
                self.stake(index, &event, slip.bets.len())
            }
            Some(Kind::Acted(acted)) if !acted.price.is_empty() => self.stake(index, &event, 1),
            Some(Kind::BetSettled(settled)) => {
                let Some(stakes) = self.tables.get_mut(&event.table) else { return };
                for call in settled.bet.split('/').take(1).chain(settled.raised_by.iter().map(String::as_str))
                {
                    let name = (settled.operator.clone(), call.to_owned());
                    if let Some(Stake { open_bets: left @ 2.., .. }) = stakes.get_mut(&name) {
                        *left -= 1;
                    } else if let Some(stake) = stakes.remove(&name) {
                        self.players.remove(&(name.0, stake.player, stake.index));
                    }
                }
            }
            _ => {}
        }
    }

    fn stake(&mut self, index: u64, event: &Event, open_bets: usize) {
        if let (Some(who), Some(call), Some(stakes)) =
            (player_of(event), &event.call, self.tables.get_mut(&event.table))
        {
            let stake =
                Stake { index, player: who.player.into(), placed_at: Time(event.at_millis), open_bets };
            stakes.insert((who.operator.into(), call.id.clone()), stake);
            self.players.insert((who.operator.into(), who.player.into(), index));
        }
    }
}
