//! A round's state, and the one door through which it changes.

use super::{
    Plan, Refusal, Time,
    book::{Book, End},
    clocks::Clocks,
    replay::Fault,
};
use crate::{
    api::{self, BetResult, Event, event::Kind},
    fair::{Digest, Keys, Origin, Seed, TableId, Terms},
    games::{AnyPlay, Line, Ruleset, Seating},
    money::Amount,
};

/// A round is loaded and audited whole, so the inputs that no rule of a game bounds are bounded here: a round
/// takes this many reports of presence and repeated closings, or a hundredth as many updates.
const ALLOWANCE: u32 = 10_000;

/// One round of a table, from its commitment to the reveal of its seed.
pub struct Round {
    pub(super) origin: Origin,
    pub(super) table: TableId,
    pub(super) number: u64,
    pub(super) plan: Plan,
    pub(super) keys: Keys,
    pub(super) opened_at: Time,
    /// The time and the sequence number of the latest event.
    pub(super) now: Time,
    pub(super) sequence: u64,
    first_sequence: u64,
    /// When the wait for a match's players, or for openings, began.
    pub(super) waiting_since: Time,
    pub(super) phase: Phase,
    pub(super) book: Book,
    pub(super) drawn: Option<Drawn>,
    pub(super) clocks: Clocks,
    pub(super) update: Option<api::TableUpdated>,
    pub(super) closing: bool,
    /// How much more of [`ALLOWANCE`] the round has.
    allowance: u32,
    pub(super) next_commitment: Option<Digest>,
    /// The consequences of the input that is being applied.
    consequences: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Betting,
    /// Betting closed at this time, and the round is not over. It may be drawn.
    Closed(Time),
    Ended {
        void_reason: Option<String>,
    },
}

/// A round's game, from the draw on.
pub(super) struct Drawn {
    pub(super) play: Box<dyn AnyPlay>,
    /// For each bet on the felt, its place in the book.
    pub(super) places: Vec<usize>,
    /// How many of the game's settlements are in the book.
    pub(super) booked: usize,
    /// The turn whose clock is running.
    pub(super) clocked_turn: u32,
}

impl Round {
    /// Commits to `seed` for a new table's first round. `seal` encrypts the seed, given its commitment.
    pub fn first(
        origin: Origin,
        table: TableId,
        plan: Plan,
        seed: Seed,
        now: Time,
        seal: impl FnOnce(&Seed, Digest) -> Vec<u8>,
    ) -> (Self, Event) {
        let round = Self::new(origin, table, 1, 1, plan, seed, now);
        let event = round.opening(seal);
        (round, event)
    }

    /// Commits to `seed` for the round after this one, and writes that commitment into `ended`, which is
    /// this round's last event.
    pub fn open_next(
        &mut self,
        ended: &mut api::RoundEnded,
        plan: Plan,
        seed: Seed,
        seal: impl FnOnce(&Seed, Digest) -> Vec<u8>,
    ) -> (Self, Event) {
        let (origin, table) = (self.origin.clone(), self.table.clone());
        let next = Self::new(origin, table, self.number + 1, self.sequence + 1, plan, seed, self.now);
        self.next_commitment = Some(next.keys.commitment);
        ended.next_commitment = next.keys.commitment.0.to_vec();
        let event = next.opening(seal);
        (next, event)
    }

    /// The round that `event` opened, if `ruleset` and `seed` are the ones that it committed to.
    pub fn reopen(origin: Origin, event: &Event, ruleset: Ruleset, seed: Seed) -> Result<Self, Fault> {
        let Some(Kind::RoundOpened(opened)) = &event.kind else { return Err(Fault::NotOpened) };
        let unsound = |why: &dyn ToString| Fault::BadOpening(why.to_string());
        if opened.ruleset_hash != ruleset.hash().0 {
            return Err(Fault::Ruleset {
                committed: hex::encode(&opened.ruleset_hash),
                given: ruleset.hash(),
            });
        }
        let shoe = ruleset.read_shoe(&opened.shoe).map_err(|why| unsound(&why))?;
        let plan = Plan::new(&opened.owner, ruleset, opened.settings.clone().unwrap_or_default());
        let plan = Plan { shoe, ..plan.map_err(|why| unsound(&why))? };
        let table = event.table.parse().map_err(|why| unsound(&why))?;
        if event.round == 0 || event.round.max(event.sequence) > i64::MAX as u64 {
            return Err(unsound(&"its round or sequence number is out of range"));
        }
        let round = Self::new(origin, table, event.round, event.sequence, plan, seed, Time(event.at_millis));
        if opened.commitment != round.keys.commitment.0 {
            return Err(Fault::Commitment {
                committed: hex::encode(&opened.commitment),
                computed: round.keys.commitment,
            });
        }
        Ok(round)
    }

    fn new(
        origin: Origin,
        table: TableId,
        number: u64,
        sequence: u64,
        plan: Plan,
        seed: Seed,
        now: Time,
    ) -> Self {
        let shoe = &plan.shoe_text();
        let commitment =
            Terms { origin: &origin, table: &table, round: number, ruleset: plan.ruleset.hash(), shoe }
                .commit(&seed);
        Self {
            origin,
            table,
            number,
            keys: Keys { seed, commitment, cuts: Vec::new(), openings: Vec::new() },
            opened_at: now,
            now,
            sequence,
            first_sequence: sequence,
            waiting_since: now,
            phase: Phase::Betting,
            book: Book::default(),
            drawn: None,
            clocks: Clocks::new(plan.settings.stored()),
            update: None,
            closing: plan.ruleset.seating() == Seating::Match,
            allowance: ALLOWANCE,
            next_commitment: None,
            consequences: Vec::new(),
            plan,
        }
    }

    fn opening(&self, seal: impl FnOnce(&Seed, Digest) -> Vec<u8>) -> Event {
        let opened = api::RoundOpened {
            commitment: self.keys.commitment.0.to_vec(),
            ruleset_hash: self.plan.ruleset.hash().0.to_vec(),
            shoe: self.plan.shoe_text(),
            owner: self.plan.owner.to_string(),
            settings: Some(self.settings().clone()),
            sealed_seed: seal(&self.keys.seed, self.keys.commitment),
        };
        self.event(self.sequence, self.now, Kind::RoundOpened(opened))
    }

    /// Takes `input` as the round's next event and returns its consequences, or refuses it and changes nothing.
    pub fn apply(&mut self, input: &Event) -> Result<Vec<Event>, Refusal> {
        let (at, before) = (Time(input.at_millis), (self.now, self.sequence));
        let kind = input.kind.as_ref().ok_or_else(|| Refusal::malformed("event", "it has no kind"))?;
        self.check_timing(kind, input.call.is_some(), at)?;
        (self.now, self.sequence) = (at, self.sequence + 1);
        let applied = match &input.call {
            Some(call) => self.on_call(call, kind),
            None => self.on_deadline(kind),
        };
        applied.inspect_err(|_| (self.now, self.sequence) = before)?;
        Ok(std::mem::take(&mut self.consequences))
    }

    fn on_call(&mut self, call: &api::Call, kind: &Kind) -> Result<(), Refusal> {
        self.check_admits(&call.operator)?;
        let cost = match kind {
            Kind::TableUpdated(_) => 100,
            Kind::PresenceSet(_) => 1,
            Kind::TableClosing(_) => (self.closing && (self.is_drawn() || !self.is_match())).into(),
            _ => 0,
        };
        let allowance = self.allowance.checked_sub(cost).ok_or(Refusal::TooManyChanges)?;
        self.on_allowed_call(call, kind).map(|()| self.allowance = allowance)
    }

    fn on_allowed_call(&mut self, call: &api::Call, kind: &Kind) -> Result<(), Refusal> {
        match kind {
            Kind::SlipPlaced(slip) => self.place(call, slip),
            Kind::SlipCancelled(cancelled) => self.cancel(call, &cancelled.slip),
            Kind::Acted(acted) => self.act(call, acted),
            Kind::PresenceSet(presence) => self.set_presence(call, presence),
            _ if call.operator != *self.plan.owner => Err(Refusal::NotOwner),
            Kind::CutsAdded(added) => self.cut(&added.cuts),
            Kind::BettingClosed(_) => self.check_owner_runs_it().and_then(|()| self.close_betting()),
            Kind::Drawn(drawn) if !drawn.with_slip => {
                self.check_owner_runs_it().and_then(|()| self.draw(&drawn.openings))
            }
            Kind::RoundVoided(voided) if !voided.reason.is_empty() => {
                self.void(&voided.reason);
                Ok(())
            }
            Kind::TableUpdated(update) => self.update(update),
            Kind::TableClosing(_) => {
                self.close_table();
                Ok(())
            }
            _ => Err(Refusal::malformed("event", "no call makes such an event")),
        }
    }

    /// The event that `kind` would be as this round's next input, at `now` or as soon after as it may be.
    pub fn input(&self, call: Option<api::Call>, kind: Kind, now: Time) -> Event {
        Event { call, ..self.event(self.sequence + 1, now.max(self.now), kind) }
    }

    fn event(&self, sequence: u64, at: Time, kind: Kind) -> Event {
        let table = self.table.as_str().into();
        Event {
            salt: Vec::new(),
            at_millis: at.0,
            table,
            round: self.number,
            sequence,
            call: None,
            kind: Some(kind),
        }
    }

    /// Adds a consequence of the input that is being applied.
    pub(super) fn emit(&mut self, kind: Kind) {
        self.sequence += 1;
        self.consequences.push(self.event(self.sequence, self.now, kind));
    }

    fn check_owner_runs_it(&self) -> Result<(), Refusal> {
        if self.is_match() {
            return Err(Refusal::WrongKindOfTable {
                why: "a match starts by itself when its second player sits",
            });
        }
        if self.settings().paused { Err(Refusal::TablePaused) } else { Ok(()) }
    }

    fn update(&mut self, update: &api::TableUpdated) -> Result<(), Refusal> {
        if self.closing {
            return Err(Refusal::WrongKindOfTable {
                why: "a match or a closing table has no next round to change",
            });
        }
        self.update = Some(update.clone());
        if self.settings().paused {
            self.void("the table was paused");
        }
        Ok(())
    }

    fn close_table(&mut self) {
        self.closing = true;
        if self.drawn.is_none() && (self.is_match() || self.book.unsettled().is_empty()) {
            self.void("the table closed");
        }
    }

    /// Returns every stake that is not yet settled, and ends the round.
    pub(super) fn void(&mut self, reason: &str) {
        for place in self.book.unsettled() {
            self.settle(place, BetResult::Void, self.book.wagers[place].staked, None);
        }
        self.end(Some(reason.into()));
    }

    pub(super) fn settle(&mut self, place: usize, result: BetResult, returned: Amount, line: Option<Line>) {
        let end = End { result, returned, line, last: false, sequence: self.sequence + 1, at: self.now };
        self.book.settle(place, end);
        let settled = self.settled(&self.book.wagers[place]).expect("the bet has just been settled");
        self.emit(Kind::BetSettled(settled));
    }

    /// Ends a round that has settled every bet.
    pub(super) fn end(&mut self, void_reason: Option<String>) {
        assert!(
            self.book.wagers.iter().all(|wager| wager.end.is_some()),
            "a round ends with every bet settled"
        );
        self.reveal(void_reason);
    }

    /// Reveals the seed. This is the only place where it leaves a round that is not over.
    pub(super) fn reveal(&mut self, void_reason: Option<String>) {
        self.emit(Kind::RoundEnded(api::RoundEnded {
            server_seed: self.keys.seed.expose().to_vec(),
            outcome: self.drawn.as_ref().map(|drawn| drawn.play.view(None).into()),
            void_reason: void_reason.clone().unwrap_or_default(),
            next_commitment: Vec::new(),
        }));
        self.phase = Phase::Ended { void_reason };
    }

    pub fn table(&self) -> &TableId {
        &self.table
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// The sequence number of the latest event.
    pub fn sequence(&self) -> u64 {
        self.sequence
    }

    /// How many events it has.
    pub fn events(&self) -> u64 {
        self.sequence - self.first_sequence + 1
    }

    /// The time of the latest event.
    pub fn now(&self) -> Time {
        self.now
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn is_drawn(&self) -> bool {
        self.drawn.is_some()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Ended { .. })
    }

    /// To anyone but its owner and its guests, a table does not exist.
    pub fn check_admits(&self, operator: &str) -> Result<(), Refusal> {
        check_admits(self.table.as_str(), &self.plan.owner, &self.settings().guests, operator)
    }

    pub(super) fn settings(&self) -> &api::TableSettings {
        self.plan.settings.stored()
    }

    pub(super) fn is_match(&self) -> bool {
        self.plan.ruleset.seating() == Seating::Match
    }

    pub(super) fn has_seats(&self) -> bool {
        self.plan.ruleset.seating() != Seating::Open
    }
}

/// [`Round::check_admits`], for a round of `table` that has not been replayed.
pub fn check_opened_admits(opened: &api::RoundOpened, table: &str, operator: &str) -> Result<(), Refusal> {
    let guests = opened.settings.as_ref().map_or(&[][..], |settings| &settings.guests);
    check_admits(table, &opened.owner, guests, operator)
}

fn check_admits(table: &str, owner: &str, guests: &[String], operator: &str) -> Result<(), Refusal> {
    if owner == operator || guests.iter().any(|guest| guest == operator) {
        return Ok(());
    }
    Err(Refusal::UnknownTable { table: table.into() })
}
