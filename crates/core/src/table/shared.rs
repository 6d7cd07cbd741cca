//! What a round has in every phase.

use std::{collections::BTreeMap, ops::Range};

use super::{
    MAX_BETS_IN_ROUND,
    book::{Book, Fate, Wager},
    clocks::Clocks,
    exposure::{self, Exposure},
    fact::{Decision, Fact},
    hold::Hold,
    plan::Plan,
    refusal::Refusal,
    settings::Settings,
    time::Time,
};
use crate::{
    fair::{Cut, Keys, Origin, Seed, TableId, Terms},
    games::{AnyFelt, BetNo, Seat, Seating},
    money::Amount,
};

/// From so many bets on, a round has room for all that it may take. That costs addresses, and no memory until it is used.
/// Moving them each time that their number doubles would hold up every other table.
const CROWD: usize = 8192;

pub(super) struct Shared {
    pub(super) origin: Origin,
    pub(super) table: TableId,
    pub(super) number: u64,
    pub(super) plan: Plan,
    pub(super) keys: Keys,
    pub(super) opened_at: Time,
    /// The time and the sequence number of the latest fact.
    pub(super) now: Time,
    pub(super) sequence: u64,
    pub(super) book: Book,
    /// The book's bets as the game takes them, from the first until the draw. Laying a crowd's only then would hold up
    /// every other table.
    felt: Option<Box<dyn AnyFelt>>,
    pub(super) exposure: Exposure,
    pub(super) holds: BTreeMap<Seat, Hold>,
    pub(super) clocks: Clocks,
    pub(super) retractions: Vec<Retraction>,
    /// What the input that is being applied has brought so far.
    pub(super) facts: Vec<Fact>,
}

/// Physical draws that were taken back.
pub(crate) struct Retraction {
    pub(crate) draws: Vec<String>,
    /// What they would have settled: each bet's place in the book, and its return.
    pub(crate) foregone: Vec<(usize, Amount)>,
}

/// Where a round stands among its table's events.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub(super) origin: Origin,
    pub(super) table: TableId,
    pub(super) number: u64,
    pub(super) sequence: u64,
    pub(super) at: Time,
}

impl Shared {
    /// Commits to `seed`.
    pub(super) fn new(Start { origin, table, number, sequence, at }: Start, plan: Plan, seed: Seed) -> Self {
        let (ruleset, shoe) = (plan.ruleset.hash(), &plan.shoe_text());
        let commitment = Terms { origin: &origin, table: &table, round: number, ruleset, shoe }.commit(&seed);
        Self {
            origin,
            table,
            number,
            keys: Keys { seed, commitment, cuts: Vec::new(), openings: Vec::new() },
            opened_at: at,
            now: at,
            sequence,
            book: Book::default(),
            felt: None,
            exposure: Exposure::new(),
            holds: BTreeMap::new(),
            clocks: Clocks::new(plan.settings.decision_millis(), plan.settings.absence_millis()),
            retractions: Vec::new(),
            facts: Vec::new(),
            plan,
        }
    }

    /// Records a fact. Nothing may be refused after an input's first.
    pub(super) fn emit(&mut self, fact: Fact) {
        self.book.changed.extend(match &fact {
            Fact::SlipPlaced { player, .. } | Fact::Acted(Decision { player, .. }) => Some(*player as u32),
            Fact::BetSettled(place) => Some(self.book.wagers[*place].player as u32),
            _ => None,
        });
        self.sequence += 1;
        if let Fact::Acted(decision) = &fact {
            self.book.note_decision(self.sequence, self.now, decision);
        }
        self.facts.push(fact);
    }

    /// Enters a checked slip in the book and on the felt, and returns the places of its bets.
    pub(super) fn add_slip(&mut self, player: usize, id: &str, wagers: Vec<Wager>) -> Range<usize> {
        let felt = self.felt.get_or_insert_with(|| self.plan.ruleset.game().clone().felt());
        if self.book.wagers.len() >= CROWD {
            self.book.reserve(MAX_BETS_IN_ROUND);
            felt.reserve(MAX_BETS_IN_ROUND);
        }
        wagers.iter().for_each(|wager| felt.place(&wager.bet).expect("its spot has been read"));
        self.book.add_slip(player, id, wagers, self.now)
    }

    /// The felt for the draw: the bets that stand, each at its seat.
    pub(super) fn take_felt(&mut self) -> Box<dyn AnyFelt> {
        let mut felt = self.felt.take().unwrap_or_else(|| self.plan.ruleset.game().clone().felt());
        felt.seat(&|BetNo(place)| {
            let wager = &self.book.wagers[place];
            wager.end.is_none().then_some(wager.bet.seat)
        });
        felt
    }

    pub(super) fn settle(&mut self, place: usize, fate: Fate) {
        self.emit(Fact::BetSettled(place));
        self.book.settle(place, fate, self.sequence, self.now);
    }

    /// Whoever bets or decides is there, at all of their seats.
    pub(super) fn note_present(&mut self, player: usize) {
        self.book
            .player(player)
            .seats
            .iter()
            .for_each(|&seat| self.clocks.set_presence(seat, true, self.now));
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.plan.settings
    }

    pub(super) fn is_match(&self) -> bool {
        self.plan.ruleset.seating() == Seating::Match
    }

    pub(super) fn has_seats(&self) -> bool {
        self.plan.ruleset.seating() != Seating::Open
    }

    /// How callers name `seat`: in a game without seats, everyone is at seat 0.
    pub(super) fn named_seat(&self, seat: Seat) -> u32 {
        if self.has_seats() { seat.0 } else { 0 }
    }

    /// See [`exposure::changed`].
    pub(super) fn exposure_with(
        &self,
        operator: &str,
        added: &[Wager],
        removed: &[usize],
    ) -> Result<Exposure, Refusal> {
        exposure::changed((&self.plan, &self.book, &self.exposure), operator, added, removed)
    }

    /// When a kept seat is lost, unless it has a bet.
    pub(super) fn free_at(&self, hold: &Hold) -> Option<Time> {
        (!self.book.seats().contains_key(&hold.seat))
            .then(|| hold.idle_since + self.settings().sit_out_millis())
    }

    /// When each of the beacons that cut this round becomes public.
    pub(super) fn beacon_times(&self) -> impl Iterator<Item = Time> {
        self.keys.cuts.iter().filter_map(Cut::public_at).map(Time)
    }

    pub(super) fn check_owner(&self, operator: &str) -> Result<(), Refusal> {
        if operator == &*self.plan.owner { Ok(()) } else { Err(Refusal::NotOwner) }
    }
}
