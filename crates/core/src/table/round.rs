//! A round: hands each input to the phase that it is in, and moves it from phase to phase.

use super::{
    allowance::{Allowance, Charge},
    book::{Fate, Wager},
    fact::Fact,
    hold::Hold,
    input::{Caller, Command, Deal, Due, NextTerms},
    phase::{Betting, Closed, Ended, Phase},
    plan::Plan,
    refunds::{Asker, may_refund},
    refusal::Refusal,
    seats,
    settings::{Settings, check_admits, runs_by_itself},
    shared::{Retraction, Shared, Start},
    slip::{ReadSlip, StandingSlip},
    time::Time,
    update::Update,
    version::Version,
    viewer::Viewer,
    wire,
};
use crate::{
    api::{self, Event, KeyRole},
    fair::{Digest, Keys, Opening, Origin, Seed, TableId},
    games::{Ruleset, Seat, Seating, Studio},
};

/// One round of a table, from its commitment to the reveal of its seed.
pub struct Round {
    pub(super) shared: Shared,
    pub(super) phase: Phase,
    /// What the table's next round is to have, if that has changed.
    pub(super) update: Option<NextTerms>,
    /// How many updates it has had.
    updates: u64,
    /// This round is the table's last.
    pub(super) closing: bool,
    /// Whether any of its calls came with an API key.
    pub(super) has_had_keys: bool,
    allowance: Allowance,
    first_sequence: u64,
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
        let round = Self::new(Start { origin, table, number: 1, sequence: 1, at: now }, plan, seed);
        let event = wire::opening(&round.shared, seal);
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
        let Shared { origin, table, number, sequence, now, .. } = &self.shared;
        let (origin, table) = (origin.clone(), table.clone());
        let start = Start { origin, table, number: number + 1, sequence: sequence + 1, at: *now };
        let next = Self::new(start, plan, seed);
        self.set_next_commitment(Some(next.shared.keys.commitment));
        ended.next_commitment = next.shared.keys.commitment.0.to_vec();
        let event = wire::opening(&next.shared, seal);
        (next, event)
    }

    pub(super) fn new(start: Start, plan: Plan, seed: Seed) -> Self {
        let (first_sequence, shared) = (start.sequence, Shared::new(start, plan, seed));
        let (phase, closing) = (Phase::first(&shared), shared.is_match());
        Self {
            shared,
            phase,
            update: None,
            updates: 0,
            closing,
            has_had_keys: false,
            allowance: Allowance::FULL,
            first_sequence,
        }
    }

    /// Carries out a caller's `command`, at `now` or as soon after as it may be, and returns its events. A refusal
    /// changes nothing. Every deadline that has come must have been [passed](Self::pass).
    pub fn call(&mut self, call: &api::Call, command: &Command, now: Time) -> Result<Vec<Event>, Refusal> {
        let at = now.max(self.now());
        match self.deadline().filter(|&(deadline, _)| deadline <= at) {
            Some((closed_at, Due::CloseBetting)) => Err(Refusal::BettingClosed { closed_at }),
            Some((deadline, _)) => {
                Err(untimely(format_args!("the deadline of {deadline} had to be applied first")))
            }
            None => self.step(Some(call), at, |round| round.on_call(wire::caller(call), command)),
        }
    }

    /// Does what is `due` at `now`, and returns its events.
    pub fn pass(&mut self, due: Due, now: Time) -> Result<Vec<Event>, Refusal> {
        let at = now.max(self.now());
        let is_due = match due {
            Due::Abandon => true,
            Due::RestartClocks(from) => from <= at && self.clock_restart(from).is_some(),
            _ => self.deadline().is_some_and(|(deadline, next)| deadline <= at && next == due),
        };
        self.step(None, at, |round| match is_due {
            true => round.on_due(due),
            false => Err(untimely("it comes from no call, and was not due")),
        })
    }

    /// The next deadline, and what it brings.
    pub fn deadline(&self) -> Option<(Time, Due)> {
        let of_seat = seats::next_free(&self.shared).filter(|_| !self.is_over() && !self.is_settling());
        let of_seat = of_seat.map(|(at, seat)| (at, Due::FreeSeat(seat)));
        self.phase.deadline(&self.shared).into_iter().chain(of_seat).min_by_key(|&(at, _)| at)
    }

    /// The seats that this ended round leaves to be [kept](Self::keep_seat) in the next.
    pub fn seats_left(&self) -> impl Iterator<Item = Hold> {
        seats::left_by(&self.shared)
    }

    /// Gives a round that has only just opened a seat that was kept in the one before, and returns its events.
    pub fn keep_seat(&mut self, hold: Hold) -> Result<Vec<Event>, Refusal> {
        let is_new = self.events() == 1 + self.shared.holds.len() as u64 && self.number() > 1;
        self.step(None, self.now(), |round| match is_new && hold.idle_since <= round.now() {
            true => seats::keep(&mut round.shared, hold),
            false => Err(untimely("a seat is kept only as a round opens")),
        })
    }

    /// What gives everyone their time back, if this round's clocks ran through an outage that ended at `resumed_at`.
    pub fn clock_restart(&self, resumed_at: Time) -> Option<Due> {
        let someone_would_lose =
            matches!(self.phase.deadline(&self.shared), Some((_, Due::TimeOut { .. } | Due::Void(_))));
        (self.now() < resumed_at && someone_would_lose).then_some(Due::RestartClocks(resumed_at))
    }

    /// The one door through which a round changes.
    fn step(
        &mut self,
        call: Option<&api::Call>,
        at: Time,
        input: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<Vec<Event>, Refusal> {
        if self.is_over() {
            return Err(Refusal::TableClosed);
        }
        let before = std::mem::replace(&mut self.shared.now, at);
        input(self).inspect_err(|_| self.shared.now = before)?;
        if matches!(&self.phase, Phase::Playing(playing) if playing.play.is_over() && !playing.is_settling())
        {
            assert!(self.shared.book.unsettled().is_empty(), "a round ends with every bet settled");
            self.end(None);
        }
        self.has_had_keys |= call.is_some_and(|call| !call.key.is_empty());
        let facts = std::mem::take(&mut self.shared.facts);
        Ok(wire::events(&self.shared, call, facts))
    }

    fn on_call(&mut self, caller: Caller, command: &Command) -> Result<(), Refusal> {
        self.check_role(caller, command)?;
        let (round, who) = (&mut self.shared, |player| Viewer { operator: caller.operator, player });
        match command {
            Command::Cut(cuts) => match (round.check_owner(caller.operator)?, &self.phase) {
                ((), Phase::Waiting(_) | Phase::Betting(_)) => Betting::cut(round, cuts),
                ((), Phase::Lobby(_)) => {
                    Err(Refusal::WrongKindOfTable { why: "each seat of a match brings its cut with its bet" })
                }
                ((), phase) => Err(phase.shut()),
            },
            Command::Slip(slip) => {
                let read = ReadSlip::new(round, caller, slip)?;
                let next = match &self.phase {
                    Phase::Betting(betting) => betting.place(round, read)?.map(Phase::Playing),
                    Phase::Lobby(lobby) => lobby.sit(round, read)?.map(Phase::Closed),
                    phase => return Err(phase.shut()),
                };
                next.into_iter().for_each(|next| self.phase = next);
                Ok(())
            }
            Command::Cancel { slip } => {
                match (StandingSlip::find(round, caller.operator, slip)?, &self.phase) {
                    (slip, Phase::Betting(_)) => slip.cancel(round),
                    (slip, Phase::Lobby(_)) => {
                        slip.cancel(round).map(|()| self.void(Asker::Player, "its first player left"))
                    }
                    (_, phase) => Err(phase.shut()),
                }
            }
            Command::CloseBetting => self.check_runs_it(caller).and_then(|()| self.close_betting()),
            Command::Draw(openings) => {
                if !matches!(&self.phase, Phase::Closed(closed) if closed.waits_for_good(round)) {
                    self.check_runs_it(caller)?;
                }
                self.draw(openings)
            }
            Command::Act(act) => match &mut self.phase {
                Phase::Playing(playing) => playing.act(round, caller, act),
                _ => Err(Refusal::NotDrawn),
            },
            Command::Presence { player, connected } => self.set_presence(who(player), *connected),
            Command::TakeSeat { player, seat } => {
                seats::take(round, who(player), Seat(*seat), &mut self.allowance)
            }
            Command::LeaveSeat { player, seat } => seats::leave(round, who(player), Seat(*seat)),
            Command::Void { reason } => self.void_for(caller, reason),
            Command::Update(next) => round.check_owner(caller.operator).and_then(|()| self.adopt(next)),
            Command::Close => round.check_owner(caller.operator).and_then(|()| self.close_table()),
            Command::Deal(deal) => match (deal, &mut self.phase) {
                (_, Phase::Playing(playing)) => playing.deal(round, deal, &mut self.allowance),
                (Deal::ChangeShoe, Phase::Waiting(_) | Phase::Betting(_) | Phase::Paused) => {
                    self.change_shoe()
                }
                (_, Phase::Betting(_)) => Err(Refusal::BettingOpen),
                (Deal::ChangeShoe, phase) | (_, phase @ (Phase::Waiting(_) | Phase::Paused)) => {
                    Err(phase.shut())
                }
                _ => Err(Refusal::NotAwaited {
                    why: "the round waits for its beacon: bring it in Draw".into(),
                }),
            },
        }
    }

    /// Checks that the table is open to `caller`, and that its key is of a role that may give `command`.
    pub(super) fn check_role(&self, caller: Caller, command: &Command) -> Result<(), Refusal> {
        self.check_admits(caller.operator)?;
        let is_studio = self.shared.settings().is_studio();
        match (command, caller.role) {
            (Command::Deal(_), _) if !is_studio => {
                Err(Refusal::WrongKindOfTable { why: "only a studio table has a dealer" })
            }
            (Command::Deal(_), KeyRole::Dealer | KeyRole::Admin) => self.shared.check_owner(caller.operator),
            (Command::Deal(_), _) => Err(Refusal::DealerOnly),
            (Command::CloseBetting | Command::Draw(_), KeyRole::Dealer) if is_studio => Ok(()),
            (_, KeyRole::Dealer) => Err(Refusal::NotForDealers),
            _ => Ok(()),
        }
    }

    fn change_shoe(&mut self) -> Result<(), Refusal> {
        let rule = self.plan().ruleset.game().shoe();
        let rule = rule.ok_or(Refusal::WrongKindOfTable { why: "this game has no running shoe" })?;
        self.allowance.spend(self.shared.plan.version, Charge::Closing)?;
        self.shared.plan.shoes_before = self.plan().shoes_after(self.plan().shoe);
        self.shared.plan.shoe = Some(rule.full());
        self.shared.emit(Fact::ShoeChanged);
        Ok(())
    }

    fn on_due(&mut self, due: Due) -> Result<(), Refusal> {
        match (due, &mut self.phase) {
            (Due::OpenBetting, phase) => {
                *phase = Phase::Betting(Betting { since: self.shared.now });
                self.shared.emit(Fact::BettingOpened);
            }
            (Due::FreeSeat(seat), _) => seats::free(&mut self.shared, seat),
            (Due::CloseBetting, _) => self.close_betting()?,
            (Due::Draw, _) => self.draw(&[])?,
            (Due::TimeOut { seat, .. }, Phase::Playing(playing)) => playing.time_out(&mut self.shared, seat),
            (Due::Overdue, Phase::Playing(playing)) => {
                playing.dealing.iter_mut().for_each(|dealing| dealing.is_overdue = true);
                self.shared.emit(Fact::Overdue);
            }
            (Due::Settle, Phase::Playing(playing)) => playing.resume_settling(&mut self.shared),
            (Due::TimeOut { .. } | Due::Overdue | Due::Settle, _) => return Err(Refusal::NotDrawn),
            (Due::Void(lapse), _) => {
                self.shared.emit(Fact::Voided(lapse.reason().into()));
                self.void(lapse.asker(), lapse.reason());
            }
            (Due::RestartClocks(from), phase) => {
                match phase {
                    Phase::Lobby(lobby) => lobby.waiting_since = from,
                    Phase::Closed(closed) => closed.waiting_since = from,
                    Phase::Playing(playing) => {
                        playing.dealing.iter_mut().for_each(|dealing| dealing.waiting_since = from)
                    }
                    _ => {}
                }
                self.shared.clocks.restart(from);
                self.shared.emit(Fact::ClocksRestarted(from));
            }
            (Due::Abandon, _) => {
                self.closing = true;
                self.shared.emit(Fact::Abandoned);
                self.end(Some("the store was restored".into()));
            }
        }
        Ok(())
    }

    /// Checks that `caller` is the one who closes betting and draws.
    fn check_runs_it(&self, caller: Caller) -> Result<(), Refusal> {
        self.shared.check_owner(caller.operator)?;
        match self.shared.is_match() {
            true => {
                Err(Refusal::WrongKindOfTable { why: "a match starts by itself when its second player sits" })
            }
            false => Ok(()),
        }
    }

    fn close_betting(&mut self) -> Result<(), Refusal> {
        let Phase::Betting(betting) = self.phase else { return Err(self.phase.shut()) };
        let closed = betting.close(&mut self.shared);
        self.phase = Phase::Closed(closed);
        if closed.is_ready_to_deal(&self.shared) { self.draw(&[]) } else { Ok(()) }
    }

    fn draw(&mut self, openings: &[Opening]) -> Result<(), Refusal> {
        let closed = match &self.phase {
            Phase::Betting(_) => Closed::at(self.now()),
            Phase::Closed(closed) => *closed,
            Phase::Playing(_) => return Err(Refusal::AlreadyDrawn),
            phase => return Err(phase.shut()),
        };
        self.phase = Phase::Playing(closed.draw(&mut self.shared, openings)?);
        Ok(())
    }

    fn set_presence(&mut self, who: Viewer<'_>, connected: bool) -> Result<(), Refusal> {
        let round = &mut self.shared;
        if !round.is_match() && (!round.has_seats() || round.plan.version == Version::One) {
            return Err(Refusal::WrongKindOfTable {
                why: "only a match or a table with seats keeps its players' presence",
            });
        }
        let player = round.book.find_player(who.operator, who.player);
        let bet_on = player.into_iter().flat_map(|player| &round.book.player(player).seats).copied();
        let seats = Vec::from_iter(bet_on.chain(seats::kept_by(round, who)));
        let &seat =
            seats.first().ok_or_else(|| Refusal::NotYourSeat { player: who.player.into(), seat: 0 })?;
        let charge = match (connected, round.clocks.away_until(seat)) {
            (false, _) => Charge::Departure(seat),
            (true, Some(_)) => Charge::Return,
            (true, None) => Charge::Repeat(seat),
        };
        self.allowance.spend(round.plan.version, charge)?;
        seats.into_iter().for_each(|seat| round.clocks.set_presence(seat, connected, round.now));
        round.emit(Fact::PresenceSet { player: who.player.into(), connected });
        Ok(())
    }

    fn void_for(&mut self, caller: Caller, reason: &str) -> Result<(), Refusal> {
        // Release 0.1.0 judged a void by a key that it did not record.
        let is_admin = caller.role == KeyRole::Admin
            || (caller.role, self.plan().version) == (KeyRole::Unspecified, Version::One);
        let asker = if is_admin { Asker::Admin } else { Asker::Owner };
        if !self.may_refund(asker) {
            return Err(Refusal::AdminOnly);
        }
        self.shared.check_owner(caller.operator)?;
        if reason.is_empty() {
            return Err(Refusal::malformed("reason", "a void needs one"));
        }
        self.shared.emit(Fact::Voided(reason.into()));
        self.void(asker, reason);
        Ok(())
    }

    fn adopt(&mut self, next: &NextTerms) -> Result<(), Refusal> {
        if self.closing {
            return Err(Refusal::WrongKindOfTable {
                why: "a match or a closing table has no next round to change",
            });
        }
        if (next.settings.source() == api::Source::Studio) != self.shared.settings().is_studio() {
            return Err(Refusal::BadSettings { why: "a table's source is fixed when it is created".into() });
        }
        self.allowance.spend(self.shared.plan.version, Charge::Update)?;
        (self.update, self.updates) = (Some(next.clone()), self.updates + 1);
        self.shared.emit(Fact::Updated(next.clone()));
        match self.phase {
            Phase::Paused => self.void(Asker::Owner, "the table was paused"),
            Phase::Waiting(_) | Phase::Betting(_) if next.immediately => match self.shared.book.playing {
                0 => self.void(Asker::Owner, "the table was changed"),
                _ => self.close_betting()?,
            },
            _ => {}
        }
        Ok(())
    }

    fn close_table(&mut self) -> Result<(), Refusal> {
        let has_begun = self.is_drawn() || !self.shared.is_match();
        if self.closing && has_begun {
            self.allowance.spend(self.shared.plan.version, Charge::Closing)?;
        }
        self.closing = true;
        self.shared.emit(Fact::Closing);
        if !has_begun || (self.may_refund(Asker::Owner) && self.shared.book.unsettled().is_empty()) {
            self.void(Asker::Owner, "the table closed");
        }
        Ok(())
    }

    fn may_refund(&self, asker: Asker) -> bool {
        may_refund(self.plan().version, self.phase.shown(&self.shared), asker)
    }

    /// Returns every stake that is not yet settled, and ends the round.
    fn void(&mut self, asker: Asker, reason: &str) {
        assert!(self.may_refund(asker), "a void is offered only to those whom the policy allows");
        for place in self.shared.book.unsettled() {
            self.shared.settle(place, Fate::Void);
        }
        self.end(Some(reason.into()));
    }

    fn end(&mut self, void_reason: Option<String>) {
        let last = std::mem::replace(&mut self.phase, Phase::Paused);
        self.phase = Phase::Ended(Ended::new(&mut self.shared, last, void_reason));
    }

    pub(super) fn set_next_commitment(&mut self, commitment: Option<Digest>) {
        if let Phase::Ended(ended) = &mut self.phase {
            ended.next_commitment = commitment;
        }
    }

    /// The command that makes `update`, given the [ruleset that the next round would have](Self::next_ruleset).
    pub fn updating(&self, update: &Update, next_ruleset: &Ruleset) -> Result<Command, Refusal> {
        let ruleset = update.ruleset.as_ref().unwrap_or(next_ruleset);
        if ruleset.seating() == Seating::Match {
            return Err(Refusal::WrongKindOfTable { why: "a match is fixed when its table is created" });
        }
        let waiting = self.update.as_ref().map_or(self.plan().settings.stored(), |update| &update.settings);
        let current = self.table_version();
        if let Some(expected) = update.expected_version.filter(|&expected| expected != current) {
            return Err(Refusal::VersionDiffers { expected, current });
        }
        let settings = Settings::new(update.applied_to(waiting)?, ruleset)?.stored().clone();
        Ok(Command::Update(NextTerms { ruleset: ruleset.hash(), settings, immediately: update.immediately }))
    }

    /// One more than the number of updates that its table has had.
    pub(super) fn table_version(&self) -> u64 {
        self.plan().updates_before.saturating_add(self.updates + 1)
    }

    /// The hash of the ruleset that the next round would have.
    pub fn next_ruleset(&self) -> Digest {
        self.update.as_ref().map_or(self.plan().ruleset.hash(), |update| update.ruleset)
    }

    /// The plan for the round after this ended one, given its [ruleset](Self::next_ruleset), or `None` if the
    /// table closes. Under the same ruleset, a seeded shoe goes on from a round that was played out, and a real one
    /// until its dealer changes it.
    pub fn next_plan(&self, ruleset: Ruleset) -> Result<Option<Plan>, Refusal> {
        if self.closing {
            return Ok(None);
        }
        let (plan, left) = (self.plan(), self.phase.play().map(|play| play.shoe()));
        let is_played_out = matches!(self.phase, Phase::Ended(Ended { void_reason: None, .. }));
        let shoe = ruleset.game().shoe().map(|rule| match (plan.settings.is_studio(), left.or(plan.shoe)) {
            _ if ruleset.hash() != plan.ruleset.hash() => rule.full(),
            (true, Some(left)) if !rule.is_always_fresh() => left,
            (false, Some(left)) if is_played_out => rule.after(left),
            _ => rule.full(),
        });
        let (left, full) = (left.or(plan.shoe), ruleset.game().shoe().map(|rule| rule.full()));
        let shoes_before = if shoe == full { plan.shoes_after(left) } else { plan.shoes_before };
        let plan = match &self.update {
            Some(update) => Plan::new(&self.plan().owner, ruleset, update.settings.clone())?,
            None if plan.settings_round == 0 => Plan { settings_round: self.number(), ..plan.clone() },
            None => plan.clone(),
        };
        let updates_before = self.table_version() - 1;
        Ok(Some(Plan { shoe, shoes_before, updates_before, version: Version::LATEST, ..plan }))
    }

    /// To anyone but its owner and its guests, a table does not exist.
    pub fn check_admits(&self, operator: &str) -> Result<(), Refusal> {
        check_admits(self.table().as_str(), &self.plan().owner, self.plan().settings.guests(), operator)
    }

    /// Checks that this is the round that a call of `operator` names, so that a late call never lands on
    /// the next one. `None` names whichever round is current.
    pub fn check_named(&self, operator: &str, round: Option<u64>) -> Result<(), Refusal> {
        self.check_admits(operator)?;
        let current = self.number();
        match round {
            Some(round) if round > current => Err(Refusal::UnknownRound { round, current }),
            Some(round) if round < current => Err(Refusal::RoundOver { round, current }),
            _ if self.is_over() => Err(Refusal::TableClosed),
            _ => Ok(()),
        }
    }

    /// Each player's operator, id and bets, cancelled ones included.
    pub(crate) fn players(&self) -> impl Iterator<Item = (&str, &str, Vec<&Wager>)> {
        let book = &self.shared.book;
        book.players().iter().map(|player| {
            (&*player.operator, &*player.id, player.wagers.iter().map(|&place| &book.wagers[place]).collect())
        })
    }

    /// Its game, if it is a studio's and betting has closed.
    pub(crate) fn studio(&self) -> Option<&Studio> {
        Studio::of(self.phase.play()?)
    }

    /// Its retractions in order, and the bets at the places that they name.
    pub(crate) fn retractions(&self) -> (&[Retraction], &[Wager]) {
        (&self.shared.retractions, &self.shared.book.wagers)
    }

    /// Whether any slip has been cancelled.
    pub(crate) fn has_cancellation(&self) -> bool {
        self.shared.book.wagers.iter().any(Wager::is_cancelled)
    }

    /// The seed with the cuts and their openings, once the seed is public.
    pub(crate) fn revealed(&self) -> Option<&Keys> {
        self.is_over().then_some(&self.shared.keys)
    }

    /// Its table.
    pub fn table(&self) -> &TableId {
        &self.shared.table
    }

    /// Its place among its table's rounds, from 1.
    pub fn number(&self) -> u64 {
        self.shared.number
    }

    /// The sequence number of the latest event.
    pub fn sequence(&self) -> u64 {
        self.shared.sequence
    }

    /// How many events it has.
    pub fn events(&self) -> u64 {
        self.sequence() - self.first_sequence + 1
    }

    /// The time of the latest event.
    pub fn now(&self) -> Time {
        self.shared.now
    }

    /// What it is played with.
    pub fn plan(&self) -> &Plan {
        &self.shared.plan
    }

    /// Whether its game has started.
    pub fn is_drawn(&self) -> bool {
        self.phase.play().is_some()
    }

    /// Whether a crowd's settlements are under way. It takes no call until they are done.
    pub fn is_settling(&self) -> bool {
        matches!(&self.phase, Phase::Playing(playing) if playing.is_settling())
    }

    /// Whether its table plays on without bets, now or from its next round.
    pub fn runs_by_itself(&self) -> bool {
        let next = self.update.as_ref().map(NextTerms::settings);
        !self.closing && next.into_iter().chain([self.plan().settings.stored()]).any(runs_by_itself)
    }

    /// Whether its seed is public.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Ended(_))
    }
}

pub(super) fn untimely(why: impl ToString) -> Refusal {
    Refusal::malformed("event", why)
}
