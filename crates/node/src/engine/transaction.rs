//! One batch in the making: turns each request into events, on tables that it alone holds until the commit.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use parking_lot::RwLock;

use super::{
    cache::{Cache, Table},
    policy::Policy,
    request::{Change, Reply, Request},
    restrictions::Restrictions,
};
use crate::{
    api::{self, Event, event::Kind},
    failure::{Failure, worded},
    fair::{Digest, Stream, TableId},
    games::{Ruleset, Seating},
    keys::{Entropy, Unhealthy},
    metrics::METRICS,
    read::{History, Topic, corrections},
    store::{self, Batch, CallKey, Snapshot, TableRow},
    table::{
        Command, Correction, Corrections, Due, Plan, Refusal, Round, Time, View, Viewer, correction_answer,
        runs_by_itself,
    },
};

/// A round of this many events takes milliseconds to free.
const SLOW_TO_FREE: u64 = 20_000;

/// What lasts from one batch to the next.
pub(super) struct State {
    pub(super) history: Arc<History>,
    pub(super) entropy: Box<dyn Entropy>,
    pub(super) policy: Policy,
    pub(super) restrictions: Arc<RwLock<Restrictions>>,
    pub(super) salts: Stream,
    pub(super) tables: Cache,
    /// Tables that could not be replayed, or whose rules panicked. They are left alone, so that the rest go on.
    pub(super) broken: HashSet<TableId>,
    /// When the latest outage ended. Clocks that ran through it start again.
    pub(super) resumed_at: Time,
    /// The tables whose crowds are being settled, a part in each batch.
    pub(super) settling: Vec<TableId>,
    /// What has been committed that streams have yet to hear of.
    pub(super) news: Vec<Topic>,
}

/// Why a whole batch is given up. Nothing of it was shown to anyone.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Abort {
    #[error(transparent)]
    Journal(#[from] store::Error),
    #[error(transparent)]
    Entropy(#[from] Unhealthy),
    /// The batch can be decided again without that table.
    #[error("a table was set aside")]
    Broken,
}

/// Why one request gets no answer.
enum Stop {
    Refused(Refusal),
    /// Its table is set aside.
    Broken,
    /// Its table is settling a crowd. The request may have begun that.
    Settling,
    Abort(Abort),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl<E: Into<Abort>> From<E> for Stop {
    fn from(cause: E) -> Self {
        Self::Abort(cause.into())
    }
}

/// A reply that must wait for the commit.
pub(super) enum Decided {
    Reply(Reply),
    /// Its id is that of the call whose first event has this place in the same batch.
    Repeats(u64),
}

impl Decided {
    /// The reply, once the batch is durable from index `first` on.
    pub(super) fn placed_at(self, first: u64) -> Reply {
        match self {
            Self::Reply(reply) => reply,
            Self::Repeats(place) => Reply::Earlier(first + place),
        }
    }
}

pub(super) struct Transaction<'a> {
    state: &'a mut State,
    now: Time,
    heads: HashMap<TableId, u64>,
    /// The calls that the journal has, by the index of their first event.
    stored_calls: HashMap<CallKey, u64>,
    /// The calls of this batch, by the place of their first event, and whether they changed a table.
    new_calls: HashMap<CallKey, (u64, bool)>,
    new_rulesets: HashMap<Digest, Ruleset>,
    /// The events of this batch's requests to correct a round.
    new_corrections: HashMap<(TableId, u64), Vec<Event>>,
    tables: BTreeMap<TableId, Box<Table>>,
    /// The tables that have had their part of a crowd settled in this batch.
    has_settled: HashSet<TableId>,
    news: Vec<Topic>,
    batch: Batch,
}

impl<'a> Transaction<'a> {
    pub(super) fn new(state: &'a mut State, snapshot: Snapshot) -> Self {
        Self {
            state,
            now: snapshot.now,
            heads: snapshot.heads.into_iter().collect(),
            stored_calls: snapshot.calls,
            new_calls: HashMap::new(),
            new_rulesets: HashMap::new(),
            new_corrections: HashMap::new(),
            tables: BTreeMap::new(),
            has_settled: HashSet::new(),
            news: Vec::new(),
            batch: Batch::default(),
        }
    }

    /// Fires the deadlines of a table.
    pub(super) fn wake(&mut self, table: &TableId) -> Result<(), Abort> {
        match self.with_table(table, |_, _| Ok(())) {
            // The archive takes nothing of an open table, and nobody is here to fetch it.
            Err(Stop::Abort(Abort::Journal(cause @ store::Error::Archived(_)))) => {
                self.set_aside(table, &cause);
                Ok(())
            }
            Err(Stop::Abort(abort)) => Err(abort),
            _ => Ok(()),
        }
    }

    pub(super) fn decide(&mut self, request: &Request) -> Result<Decided, Abort> {
        let answer = match request {
            Request::Look { operator, table, player } => self.look(table, operator, player.as_deref()),
            Request::Refresh(table) => self.with_table(table, |_, _| Ok(api::Answer::default())),
            Request::Resolve(call) => {
                return Ok(match self.earlier(&call.operator, &call.id) {
                    Some(earlier) => earlier,
                    None => Decided::Repeats(self.bar(call, &call.id)?),
                });
            }
            Request::Note(call, noted) => {
                if call.as_ref().is_none_or(|call| self.earlier(&call.operator, &call.id).is_none()) {
                    self.note(call.clone(), Kind::Noted(noted.clone()))?;
                }
                Ok(api::Answer::default())
            }
            Request::Change(call, change) => {
                if let Some(earlier) = self.earlier(&call.operator, &call.id) {
                    return Ok(earlier);
                }
                match self.change(call, change) {
                    Err(Stop::Refused(refusal)) => {
                        return Ok(Decided::Reply(self.refuse(call, change, worded(&refusal))?));
                    }
                    answer => answer,
                }
            }
        };
        Ok(Decided::Reply(match answer {
            Ok(answer) => Reply::Answer(Box::new(answer)),
            Err(Stop::Refused(refusal)) => Reply::Failed(refusal.into()),
            Err(Stop::Broken) => Reply::Failed(Failure::Internal),
            Err(Stop::Settling) => Reply::Failed(Failure::Settling),
            Err(Stop::Abort(Abort::Journal(store::Error::Archived(events)))) => {
                Reply::Archived(Box::new(request.clone()), events)
            }
            Err(Stop::Abort(abort)) => return Err(abort),
        }))
    }

    /// The batch to commit.
    pub(super) fn finish(&mut self) -> &Batch {
        for table in self.tables.values_mut() {
            let row = TableRow::of(&table.round);
            if table.row.as_ref() != Some(&row) {
                self.batch.tables.push(row.clone());
                table.row = Some(row);
            }
        }
        &self.batch
    }

    /// Puts the tables back in memory, now that the batch is durable from index `first` on, and notes what streams could see of it.
    pub(super) fn keep(self, first: u64) {
        let State { history, tables, settling, news, .. } = self.state;
        news.extend(self.news.into_iter().chain(self.batch.feeds.into_keys().map(Topic::Feed)));
        history.log.recent.add(first, self.batch.entries);
        settling.clear();
        for (id, mut table) in self.tables {
            // Other players' bets move the sequence number, and seldom anything else.
            let view = || api::Round {
                sequence: 0,
                ..View(&table.round).round(Viewer { operator: "", player: "" })
            };
            let shown = history.listeners.watch(id.as_str()).then(|| Box::new(view()));
            news.extend((shown.is_some() && shown != table.shown).then(|| Topic::Table(id.to_string())));
            table.shown = shown;
            history.crowds.note_growth(&table.round);
            settling.extend(table.round.is_settling().then_some(id));
            tables.put(table);
        }
    }

    pub(super) fn set_aside(&mut self, table: &TableId, cause: &dyn std::fmt::Display) {
        tracing::error!(%table, %cause, "a table is set aside until the service restarts");
        METRICS.tables_set_aside.inc();
        self.state.broken.insert(table.clone());
    }

    fn earlier(&self, operator: &str, id: &str) -> Option<Decided> {
        let key = CallKey::new(operator, id);
        let stored = self.stored_calls.get(&key).map(|&index| Decided::Reply(Reply::Earlier(index)));
        stored.or_else(|| self.new_calls.get(&key).map(|&(place, _)| Decided::Repeats(place)))
    }

    fn look(&mut self, table: &TableId, operator: &str, player: Option<&str>) -> Result<api::Answer, Stop> {
        self.with_table(table, |_, round| {
            round.check_admits(operator)?;
            Ok(api::Answer {
                table: player.is_none().then(|| View(round).table(operator)),
                round: player.map(|player| View(round).round(Viewer { operator, player })),
                ..Default::default()
            })
        })
    }

    fn change(&mut self, call: &api::Call, change: &Change) -> Result<api::Answer, Stop> {
        match change {
            Change::Malformed(refusal) => Err(refusal.clone().into()),
            Change::Create(table, plan) => self.create(call, table, plan),
            Change::Correct(table, number, correction) => self.correct(call, table, *number, correction),
            Change::Command(_, _, Command::Cancel { slip })
                if !self.changed_a_table(&call.operator, slip)? =>
            {
                if self.earlier(&call.operator, slip).is_none() {
                    self.bar(call, slip)?;
                }
                self.note(
                    Some(call.clone()),
                    Kind::NothingCancelled(api::NothingCancelled { slip: slip.clone() }),
                )?;
                Ok(api::Answer::default())
            }
            Change::Command(table, named, command) => self.with_table(table, |this, round| {
                check_ready(round, &call.operator, *named)?;
                if let Command::Slip(_) = command {
                    let restrictions = this.state.restrictions.read();
                    restrictions.check_bet(&round.plan().ruleset)?;
                }
                let events = round.call(call, command, this.now)?;
                this.answer(round, events)
            }),
            Change::Update(table, update) => self.with_table(table, |this, round| {
                check_ready(round, &call.operator, None)?;
                let command = round.updating(update, &this.next_ruleset(round)?)?;
                if matches!(&command, Command::Update(next) if runs_by_itself(next.settings()))
                    && !round.runs_by_itself()
                {
                    this.check_room_for_timed_table(&call.operator)?;
                }
                let events = round.call(call, &command, this.now)?;
                update.ruleset.iter().try_for_each(|ruleset| this.install(ruleset))?;
                this.answer(round, events)
            }),
        }
    }

    /// Records the `events` that a call has made of `round`, and gives that call's answer.
    fn answer(&mut self, round: &mut Round, events: Vec<Event>) -> Result<api::Answer, Stop> {
        let answer = match self.follow(round, events)? {
            (events, Some(ended)) => {
                let answer = View(&ended).answer(&events, Some(round));
                self.carry_seats(&ended, round)?;
                answer
            }
            (events, None) => View(round).answer(&events, None),
        };
        // The caller is shown the round once its crowd has been settled, as a retry would be.
        let is_settling = round.is_settling();
        self.catch_up(round)?;
        if is_settling { Err(Stop::Settling) } else { Ok(answer) }
    }

    /// Two nodes that count at the same moment may both find room.
    fn check_room_for_timed_table(&self, owner: &str) -> Result<(), Stop> {
        let Some(most) = self.state.policy.most_timed_tables else { return Ok(()) };
        let is_new = |table: &Table| {
            table.round.runs_by_itself() && !table.row.as_ref().is_some_and(|row| row.is_timed)
        };
        let new =
            self.tables.values().filter(|table| is_new(table) && &*table.round.plan().owner == owner).count();
        match self.state.history.journal.timed_tables(owner)? + (new as u64) < most {
            true => Ok(()),
            false => Err(Refusal::TooManyTimedTables { most }.into()),
        }
    }

    fn create(&mut self, call: &api::Call, id: &TableId, plan: &Plan) -> Result<api::Answer, Stop> {
        if self.tables.contains_key(id) || self.state.history.journal.current_round(id)?.is_some() {
            return Err(Refusal::TableExists { table: id.to_string() }.into());
        }
        plan.check_guest_clocks(self.state.policy.guest_clock_floor_millis)?;
        if runs_by_itself(plan.settings.stored()) && plan.ruleset.seating() != Seating::Match {
            self.check_room_for_timed_table(&plan.owner)?;
        }
        let plan = Plan { version: self.state.policy.rules, ..plan.clone() };
        self.install(&plan.ruleset)?;
        let (seed, history) = (self.state.entropy.seed()?, &self.state.history);
        let seal = |seed: &_, commitment| history.vault.seal_seed(seed, commitment);
        let (round, opened) =
            Round::first(history.identity.origin.clone(), id.clone(), plan, seed, self.now, seal);
        let mut events = [Event { call: Some(call.clone()), ..opened }];
        self.record(&mut events)?;
        let answer = View(&round).answer(&events, None);
        self.tables.insert(id.clone(), Box::new(Table { round, row: None, shown: None }));
        Ok(answer)
    }

    /// Works from the stored round. If another node has taken this request's number meanwhile, the commit conflicts.
    fn correct(
        &mut self,
        call: &api::Call,
        table: &TableId,
        number: u64,
        correction: &Correction,
    ) -> Result<api::Answer, Stop> {
        self.with_table(table, |_, current| match check_ready(current, &call.operator, Some(number)) {
            Err(Stop::Refused(Refusal::RoundOver { .. } | Refusal::TableClosed)) => Ok(()),
            named => named,
        })?;
        let history = self.state.history.clone();
        let round = match history.stored_round(table, number)? {
            Some(round) => round,
            None => return Err(Refusal::CannotCorrect { why: "the round has only just begun".into() }.into()),
        };
        let mut earlier = corrections::events(&history, &round)?;
        earlier.extend(self.new_corrections.get(&(table.clone(), number)).into_iter().flatten().cloned());
        let mut events = Corrections::after(&round, &earlier)?.ask(call, correction, self.now)?;
        let (request, consequences) = events.split_at_mut(1);
        self.record(request)?;
        self.record(consequences)?;
        let answer = correction_answer(&events[0], &events[1]).expect("a request is followed by its note");
        self.new_corrections.entry((table.clone(), number)).or_default().extend(events);
        Ok(answer)
    }

    /// Runs `step` on a table's current round, after every deadline that has come.
    fn with_table<T>(
        &mut self,
        id: &TableId,
        step: impl FnOnce(&mut Self, &mut Round) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let mut table = match self.tables.remove(id) {
            Some(table) => table,
            None => self.load(id)?,
        };
        let done =
            self.catch_up(&mut table.round).map_err(Stop::Abort).and_then(|()| step(self, &mut table.round));
        self.tables.insert(id.clone(), table);
        done
    }

    fn load(&mut self, id: &TableId) -> Result<Box<Table>, Stop> {
        if self.state.broken.contains(id) {
            return Err(Stop::Broken);
        }
        let is_fresh = |round: &Round| self.heads.get(id).is_none_or(|&head| head == round.sequence());
        let (loaded, shown) = match self.state.tables.take(id) {
            Some(table) if is_fresh(&table.round) => return Ok(table),
            Some(stale) => (self.state.history.refresh(stale.round), stale.shown),
            None => (self.state.history.current(id), None),
        };
        match loaded {
            Ok(Some(round)) => Ok(Box::new(Table { row: Some(TableRow::of(&round)), round, shown })),
            Ok(None) => Err(Refusal::UnknownTable { table: id.to_string() }.into()),
            Err(cause @ store::Error::Damaged(_)) => {
                self.set_aside(id, &cause);
                Err(Stop::Broken)
            }
            Err(cause) => Err(cause.into()),
        }
    }

    /// Restarts the clocks that ran through an outage, and then applies each deadline that has come.
    fn catch_up(&mut self, round: &mut Round) -> Result<(), Abort> {
        loop {
            let now = self.now.max(round.now());
            let restart = round.clock_restart(self.state.resumed_at.min(now));
            let due = || round.deadline().filter(|(deadline, _)| *deadline <= now).map(|(_, due)| due);
            let Some(due) = restart.or_else(due) else { return Ok(()) };
            if due == Due::Settle && !self.has_settled.insert(round.table().clone()) {
                return Ok(());
            }
            let events = round.pass(due, now).expect("a round takes what its own deadline names");
            let (_, Some(ended)) = self.follow(round, events)? else { continue };
            self.carry_seats(&ended, round)?;
            if ended.events() >= SLOW_TO_FREE {
                std::thread::Builder::new().spawn(move || drop(ended)).ok();
            }
        }
    }

    /// Gives the `next` round those of the seats of the `ended` one that it takes.
    fn carry_seats(&mut self, ended: &Round, next: &mut Round) -> Result<(), store::Error> {
        ended
            .seats_left()
            .filter_map(|hold| next.keep_seat(hold).ok())
            .try_for_each(|mut events| self.record(&mut events))
    }

    /// Records the `events` of one input. If the round ended and its table goes on, `round` becomes the next one and
    /// the ended one is returned.
    fn follow(
        &mut self,
        round: &mut Round,
        mut events: Vec<Event>,
    ) -> Result<(Vec<Event>, Option<Round>), Abort> {
        let mut ended = None;
        if let Some(Event { kind: Some(Kind::RoundEnded(end)), .. }) = events.last_mut()
            && let Some(plan) =
                round.next_plan(self.next_ruleset(round)?).expect("an update is checked when it is made")
        {
            let plan = Plan { version: self.state.policy.rules, ..plan };
            let (seed, vault) = (self.state.entropy.seed()?, &self.state.history.vault);
            let (next, opened) =
                round.open_next(end, plan, seed, |seed, commitment| vault.seal_seed(seed, commitment));
            events.push(opened);
            ended = Some(std::mem::replace(round, next));
        }
        self.record(&mut events)?;
        Ok((events, ended))
    }

    fn next_ruleset(&self, round: &Round) -> Result<Ruleset, store::Error> {
        let (hash, current) = (round.next_ruleset(), &round.plan().ruleset);
        match Some(current).filter(|current| current.hash() == hash).or_else(|| self.new_rulesets.get(&hash))
        {
            Some(ruleset) => Ok(ruleset.clone()),
            None => self
                .state
                .history
                .ruleset(hash)?
                .ok_or_else(|| store::Error::Damaged(format!("ruleset {hash} is missing"))),
        }
    }

    /// Journals a ruleset's text before the first event that names it.
    fn install(&mut self, ruleset: &Ruleset) -> Result<(), store::Error> {
        if !self.new_rulesets.contains_key(&ruleset.hash())
            && self.state.history.ruleset(ruleset.hash())?.is_none()
        {
            self.note(None, Kind::RulesetInstalled(api::RulesetInstalled { text: ruleset.text().into() }))?;
            self.new_rulesets.insert(ruleset.hash(), ruleset.clone());
        }
        Ok(())
    }

    /// Whether a call under that id was accepted, as opposed to refused, barred or never seen.
    fn changed_a_table(&self, operator: &str, id: &str) -> Result<bool, store::Error> {
        let key = CallKey::new(operator, id);
        match self.stored_calls.get(&key) {
            Some(&index) => Ok(!self.state.history.event(index)?.table.is_empty()),
            None => Ok(self.new_calls.get(&key).is_some_and(|&(_, changed)| changed)),
        }
    }

    /// Makes sure that no call is ever accepted under an unused id, and returns the place of that event.
    fn bar(&mut self, asker: &api::Call, id: &str) -> Result<u64, store::Error> {
        let (place, operator, key) = (self.batch.events(), asker.operator.clone(), asker.key.clone());
        let call = api::Call { operator, id: id.into(), key, role: asker.role, ..Default::default() };
        self.note(Some(call), Kind::CallBarred(api::CallBarred {}))?;
        Ok(place)
    }

    /// Stores a refusal by the rules under the call's id, since the same call might otherwise succeed later.
    /// A malformed request never could.
    fn refuse(
        &mut self,
        call: &api::Call,
        change: &Change,
        mut refusal: api::Refusal,
    ) -> Result<Reply, store::Error> {
        let (table, round) = match change {
            // Another node may have that ruleset.
            Change::Malformed(Refusal::UnknownRuleset { .. }) => {
                return Ok(Reply::Failed(Failure::Refused(refusal)));
            }
            Change::Malformed(_) => return Ok(Reply::Failed(Failure::Final(refusal))),
            Change::Create(table, _) | Change::Update(table, _) => (table.to_string(), 0),
            Change::Correct(table, round, _) => (table.to_string(), *round),
            Change::Command(table, round, _) => (table.to_string(), round.unwrap_or(0)),
        };
        let command = if let Change::Command(.., command) = change { Some(command) } else { None };
        // Any other cancellation is answered, and bars its slip.
        if let Some(Command::Cancel { .. }) = command {
            refusal.details.insert("slip_accepted".into(), true.to_string());
        }
        let (salt, player) = (self.salt(), command.and_then(Command::player).unwrap_or_default().into());
        let sealed = self.state.history.vault.seal_refusal(&refusal, &salt);
        let kind = Kind::CallRefused(api::CallRefused {
            reason: refusal.reason.clone(),
            table,
            round,
            sealed,
            player,
        });
        self.record(&mut [Event {
            salt,
            at_millis: self.now.0,
            call: Some(call.clone()),
            kind: Some(kind),
            ..Default::default()
        }])?;
        Ok(Reply::Failed(Failure::Final(refusal)))
    }

    /// Records an event of no table.
    pub(super) fn note(&mut self, call: Option<api::Call>, kind: Kind) -> Result<(), store::Error> {
        self.record(&mut [Event { at_millis: self.now.0, call, kind: Some(kind), ..Default::default() }])
    }

    fn record(&mut self, events: &mut [Event]) -> Result<(), store::Error> {
        let count = events.len() as u32;
        for event in events.iter_mut() {
            if event.salt.is_empty() {
                event.salt = self.salt();
            }
            if let Some(call) = &mut event.call {
                call.events = count;
                self.new_calls.insert(
                    CallKey::new(&call.operator, &call.id),
                    (self.batch.events(), !event.table.is_empty()),
                );
            }
        }
        if events.first().is_some_and(|first| self.state.history.listeners.watch(&first.table)) {
            self.news.extend(events.iter().flat_map(Topic::of_player));
        }
        self.batch.push(events)
    }

    fn salt(&mut self) -> Vec<u8> {
        [(); 4].map(|()| self.state.salts.word().to_le_bytes()).as_flattened().to_vec()
    }
}

/// Checks that `round` is the one that a call of `operator` names, once it can take calls.
fn check_ready(round: &Round, operator: &str, named: Option<u64>) -> Result<(), Stop> {
    round.check_admits(operator)?;
    if round.is_settling() { Err(Stop::Settling) } else { Ok(round.check_named(operator, named)?) }
}
