//! Finds an operator's bets, newest first.
//!
//! The log is read backward, so a bet's settlement is met before its slip, and the two give the bet. A round is replayed
//! only for a bet whose settlement was not met.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use super::{
    history::History,
    index::{Subject, Walk},
};
use crate::{
    api::{self, Event, event::Kind},
    failure::Failure,
    ids::table_id,
    store::Leaf,
    table::{Time, View, Viewer, player_of, settlement, slip_of},
};

/// A page ends early after about this many events. A look at the index counts as some.
const MOST_READ_FOR_PAGE: u64 = 1 << 20;
const READ_FOR_LOOK: u64 = 32;
/// Beyond this many settlements that wait for their slips, it is a crowd, which is kept in memory anyway.
const MOST_WAITING: usize = 16_384;

/// Which of an operator's bets are wanted. An empty `player` or `table` is any.
pub(crate) struct Query {
    pub(crate) operator: String,
    pub(crate) player: String,
    pub(crate) table: String,
    pub(crate) period: Range<i64>,
    pub(crate) open: bool,
}

/// Where a page starts: with the events before an index, and without so many bets of the last of those.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) before: u64,
    pub(crate) given: usize,
}

struct Page<'a> {
    history: &'a History,
    query: &'a Query,
    start: Place,
    size: usize,
    bets: Vec<api::Bet>,
    /// Where the next starts, once this one is full.
    next: Option<Place>,
    /// By their bets' ids, the settlements whose slips have not been met.
    settled: HashMap<String, api::Settlement>,
    /// The table, round and player of those whose every later settlement has been met.
    whole: HashSet<(String, u64, String)>,
}

/// At most `size` bets from `start` on, and where any more would start.
pub(crate) fn page(
    history: &History,
    query: &Query,
    start: Place,
    size: usize,
) -> Result<(Vec<api::Bet>, Option<Place>), Failure> {
    let (bets, settled, whole) = Default::default();
    let mut page = Page { history, query, start, size, bets, next: None, settled, whole };
    if query.open {
        page.fill_with_open()?
    } else {
        page.fill()?
    }
    Ok((page.bets, page.next))
}

impl Page<'_> {
    fn fill(&mut self) -> Result<(), Failure> {
        let Query { operator, player, table, period, .. } = self.query;
        let subject = match (player.is_empty(), table.is_empty()) {
            (false, _) => Subject::Player { operator, player },
            (true, false) => Subject::Table { operator, table },
            (true, true) => Subject::Operator(operator),
        };
        let (mut walk, mut read) = (Walk::new(self.history, subject, period.clone(), self.start.before), 0);
        while let Some(before) = walk.rest().filter(|_| self.next.is_none()) {
            if read > MOST_READ_FOR_PAGE {
                self.next = Some(Place { before, given: 0 });
                break;
            }
            let leaves =
                walk.step()?.map(|indices| self.history.log.read(indices)).transpose()?.unwrap_or_default();
            read += READ_FOR_LOOK + leaves.len() as u64;
            leaves.iter().rev().try_for_each(|leaf| self.meet(leaf.index, &leaf.event()?))?;
        }
        Ok(())
    }

    fn fill_with_open(&mut self) -> Result<(), Failure> {
        let Query { operator, player, table, .. } = self.query;
        let size = self.history.journal.size()?;
        let mut indices = self.history.with_open_rounds(size, |open| open.calls(operator, player, table))?;
        indices.retain(|&index| index < self.start.before);
        indices.sort_unstable();
        while let Some(index) = indices.pop().filter(|_| self.next.is_none()) {
            self.meet(index, &self.history.event(index)?)?;
        }
        Ok(())
    }

    fn meet(&mut self, index: u64, event: &Event) -> Result<(), Failure> {
        let Query { operator, player, table, period, open } = self.query;
        let fits = |wanted: &str, found: &str| wanted.is_empty() || wanted == found;
        let is_wanted =
            |who: &Viewer| who.operator == operator && fits(player, who.player) && fits(table, &event.table);
        let Some(who) = player_of(event).filter(|who| is_wanted(who) && self.next.is_none()) else {
            return Ok(());
        };
        // The walk may have passed over events that lie outside the period, so those that it meets tell nothing.
        if !period.contains(&event.at_millis) {
            return Ok(());
        }
        let Some(call) = &event.call else {
            self.note(settlement(event, operator));
            return Ok(());
        };
        let mut bets = match self.bets_from_events(index, event, call, who)? {
            Some(bets) => bets,
            None => self.history.round(operator, &table_id(&event.table)?, event.round, |round| {
                let made_here = |bet: &api::Bet| bet.id.rsplit_once('/').is_some_and(|(id, _)| id == call.id);
                View(round).bets(who, 0).map(|(_, bet)| bet).filter(made_here).collect()
            })?,
        };
        bets.reverse();
        let given = if index + 1 == self.start.before { self.start.given } else { 0 };
        for (given, bet) in
            bets.into_iter().enumerate().skip(given).filter(|(_, bet)| !open || bet.settlement.is_none())
        {
            if self.bets.len() == self.size {
                self.next = Some(Place { before: index + 1, given });
                break;
            }
            self.bets.push(bet);
        }
        Ok(())
    }

    fn note(&mut self, settlement: Option<api::Settlement>) {
        let Some(settlement) = settlement else { return };
        if self.settled.len().max(self.whole.len()) >= MOST_WAITING {
            (self.settled, self.whole) = Default::default();
        }
        if settlement.completes_round {
            self.whole.insert((settlement.table.clone(), settlement.round, settlement.player.clone()));
        }
        self.settled.insert(settlement.bet.clone(), settlement);
    }

    /// The bets that `call` made in `event`, if the settlements that were met tell.
    fn bets_from_events(
        &mut self,
        index: u64,
        event: &Event,
        call: &api::Call,
        who: Viewer<'_>,
    ) -> Result<Option<Vec<api::Bet>>, Failure> {
        let made = match &event.kind {
            Some(Kind::SlipPlaced(slip)) => {
                let end = index + u64::from(call.events).min(1 + slip.bets.len() as u64);
                let events = self
                    .history
                    .log
                    .read(index..end)?
                    .iter()
                    .map(Leaf::event)
                    .collect::<Result<Vec<_>, _>>()?;
                slip_of(&events).unwrap_or_default().bets
            }
            _ => match self.settled.get(&format!("{}/1", call.id)) {
                Some(settled) => vec![made_by_decision(settled, Time(event.at_millis))],
                None => {
                    let round = (event.table.clone(), event.round, who.player.to_owned());
                    return Ok(self.whole.contains(&round).then(Vec::new));
                }
            },
        };
        let settle = |bet: api::Bet| {
            let settlement = self.settled.remove(&bet.id)?;
            Some(api::Bet { staked: settlement.staked.clone(), settlement: Some(settlement), ..bet })
        };
        Ok(made.into_iter().map(settle).collect())
    }
}

fn made_by_decision(settled: &api::Settlement, at: Time) -> api::Bet {
    let api::Settlement {
        bet: id,
        table,
        round,
        player,
        seat,
        spot,
        currency,
        stake,
        staked,
        funding,
        note,
        ..
    } = settled.clone();
    let (sale, settlement, accepted_at) = (None, None, Some(at.into()));
    api::Bet {
        id,
        table,
        round,
        player,
        seat,
        spot,
        currency,
        stake,
        staked,
        sale,
        settlement,
        accepted_at,
        funding,
        note,
    }
}
