//! A house for tests: real tables and a real signed log in memory, with seeded players. It signs whatever its
//! events are changed to, so a test can make it cheat without leaving a broken hash behind.

use std::{collections::BTreeMap, ops::Range};

use prost::Message;

use crate::{
    api::{self, Event, KeyRole, Method, event::Kind},
    audit::{Holder, Incoherent, Kept, Notary, Proof, Publisher, Receipt, Source},
    fair::{Digest, Key, Origin, Seed, Stream},
    games::{Ruleset, Seating},
    log::{Checkpoint, Signer, Subtree},
    table::{
        self, Act, Command, Correction, Corrections, Deal, Due, Plan, Refusal, Report, Round, Slip, Time,
        Version, View, Viewer, corrected_round,
    },
};

pub(super) const OPERATOR: &str = "lucky-op";
pub(super) const PLAYERS: [&str; 3] = ["player-ana", "player-bob", "player-cyd"];

pub(super) struct DishonestHouse {
    pub(super) notary: Notary,
    pub(super) events: Vec<Event>,
    pub(super) now: Time,
    /// The size of an earlier checkpoint that proofs go on from.
    pub(super) since: Option<u64>,
    /// The rules that new rounds open under.
    pub(super) version: Version,
    /// What new tables have, apart from their limits.
    pub(super) settings: api::TableSettings,
    /// The role of the key that calls come with.
    pub(super) role: KeyRole,
    tables: BTreeMap<String, Round>,
    rulesets: Vec<Ruleset>,
    whim: Stream,
}

/// Bets written as `red=1 2@main=5`: a seat (0 if left out), a spot and a stake.
pub(super) fn slip(player: &str, bets: &str, cuts: &[&str]) -> Command {
    let bet = |text: &str| {
        let (seat, bet) = text.split_once('@').unwrap_or(("0", text));
        let (spot, stake) = bet.rsplit_once('=').unwrap();
        api::NewBet { spot: spot.into(), stake: stake.into(), seat: seat.parse().unwrap() }
    };
    Command::Slip(Slip {
        player: player.into(),
        currency: "GEL".into(),
        bets: bets.split_whitespace().map(bet).collect(),
        cuts: cuts.iter().map(|cut| cut.parse().unwrap()).collect(),
        ..Slip::default()
    })
}

impl DishonestHouse {
    pub(super) fn new(seed: &str) -> Self {
        let origin: Origin = "casino.example".parse().unwrap();
        let (signer, whim) = (Signer::new(&origin, &[7; 32]), Key::from(Digest::of(seed).0).stream());
        let (notary, now) = (Notary { epoch: 1, origin, signer, witnessed: None }, Time(1_776_824_400_000));
        Self {
            notary,
            events: Vec::new(),
            now,
            since: None,
            settings: api::TableSettings::default(),
            role: KeyRole::Admin,
            version: Version::LATEST,
            tables: BTreeMap::new(),
            rulesets: Vec::new(),
            whim,
        }
    }

    pub(super) fn round(&self, table: &str) -> &Round {
        &self.tables[table]
    }

    pub(super) fn install(&mut self, ruleset: &Ruleset) {
        self.rulesets.push(ruleset.clone());
        let kind = Kind::RulesetInstalled(api::RulesetInstalled { text: ruleset.text().into() });
        self.record([Event { at_millis: self.now.0, kind: Some(kind), ..Event::default() }]);
    }

    pub(super) fn open(&mut self, table: &str, ruleset: &Ruleset) {
        let limits = api::Limits {
            currency: "GEL".into(),
            min: "0.20".into(),
            max: "1000".into(),
            ..Default::default()
        };
        let settings = api::TableSettings { limits: vec![limits], ..self.settings.clone() };
        let plan = Plan { version: self.version, ..Plan::new(OPERATOR, ruleset.clone(), settings).unwrap() };
        let (origin, id, seed) = (self.notary.origin.clone(), table.parse().unwrap(), self.seed());
        let (round, opened) = Round::first(origin, id, plan, seed, self.now, |_, _| Vec::new());
        self.install(ruleset);
        self.record([opened]);
        self.tables.insert(table.into(), round);
    }

    /// Makes a call, and returns its id.
    pub(super) fn call(&mut self, table: &str, command: Command) -> Result<String, Refusal> {
        self.now = self.now + 10;
        let id = format!("call-{}", self.events.len());
        let method =
            if matches!(command, Command::Slip(_)) { Method::PlaceBets } else { Method::Unspecified };
        let call = api::Call {
            operator: OPERATOR.into(),
            id: id.clone(),
            method: method.into(),
            key: "key-1".into(),
            role: self.role.into(),
            ..Default::default()
        };
        self.step(table, |round, now| round.call(&call, &command, now)).map(|()| id)
    }

    pub(super) fn seen(&self, table: &str) -> api::Round {
        View(self.round(table)).round(Viewer { operator: OPERATOR, player: "" })
    }

    /// Reports the next `draws` of a studio table.
    pub(super) fn report(&mut self, table: &str, draws: &str) -> Result<String, Refusal> {
        let (first, draws) =
            (self.seen(table).dealt.len() as u32, draws.split_whitespace().map(String::from).collect());
        self.call(table, Command::Deal(Deal::Report(Report { first, draws, ..Report::default() })))
    }

    /// Has the admin with that `key` ask for a correction.
    pub(super) fn correct(
        &mut self,
        (table, number): (&str, u64),
        draws: &str,
        key: &str,
    ) -> Result<(), Refusal> {
        let events: Vec<Event> = self
            .events
            .iter()
            .filter(|event| event.table == table && event.round == number)
            .cloned()
            .collect();
        let seed =
            Seed::try_from(events.last().and_then(Event::ended).unwrap().server_seed.as_slice()).unwrap();
        let ruleset = self.ruleset(&events[0].opened().unwrap().ruleset_hash).unwrap();
        let round = table::replay(&self.notary.origin, ruleset, seed, &events).unwrap();
        let earlier: Vec<Event> = self
            .events
            .iter()
            .filter(|event| corrected_round(event) == Some((table, number)))
            .cloned()
            .collect();
        let (operator, id, role) = (OPERATOR.into(), format!("call-{}", self.events.len()), self.role.into());
        let call = api::Call { operator, id, key: key.into(), role, ..Default::default() };
        let correction = Correction {
            draws: draws.split_whitespace().map(String::from).collect(),
            reason: "misread".into(),
        };
        Corrections::after(&round, &earlier)?
            .ask(&call, &correction, self.now)
            .map(|events| self.record(events))
    }

    /// Does one thing that a dealer might, if the table waits for one. Many of the draws tried are refused.
    fn deal_at_random(&mut self, table: &str) -> Option<()> {
        let awaited = self.seen(table).awaited?;
        let retract = Deal::Retract { first: awaited.index.saturating_sub(1), reason: "a bad scan".into() };
        match (self.whim.below(12), awaited.confirmation) {
            (0, _) => self.call(table, Command::Deal(retract)),
            (_, true) => self.call(table, Command::Deal(Deal::Confirm { count: awaited.index })),
            _ => {
                let draw = self.among(&awaited.faces);
                self.report(table, draw)
            }
        }
        .ok();
        Some(())
    }

    /// Lets the table's next deadline pass.
    pub(super) fn wait(&mut self, table: &str) {
        let (at, due) = self.round(table).deadline().unwrap();
        self.now = self.now.max(at);
        self.step(table, |round, now| round.pass(due, now)).unwrap();
    }

    /// Declares a restore, which begins the next epoch.
    pub(super) fn declare_restore(&mut self) {
        self.notary.epoch += 1;
        let kind = Kind::StoreRestored(api::StoreRestored { epoch: self.notary.epoch, ..Default::default() });
        self.record([Event { at_millis: self.now.0, kind: Some(kind), ..Event::default() }]);
    }

    /// Ends the table's round as a restore does.
    pub(super) fn abandon(&mut self, table: &str) {
        self.step(table, |round, now| round.pass(Due::Abandon, now)).unwrap();
    }

    /// Takes `bets` from the first player, and draws.
    pub(super) fn play(&mut self, table: &str, bets: &str) {
        self.call(table, slip(PLAYERS[0], bets, &["seed:01"])).unwrap();
        self.call(table, Command::Draw(Vec::new())).unwrap();
    }

    /// Plays a round at random, with cancellations, timeouts and now and then a void.
    pub(super) fn play_at_random(&mut self, table: &str) {
        let (number, ruleset) = (self.round(table).number(), self.round(table).plan().ruleset.clone());
        let is_on = |house: &Self| house.round(table).number() == number && !house.round(table).is_over();
        if is_on(self) {
            self.bet_at_random(table, &ruleset);
        }
        let is_due = |house: &Self| house.round(table).deadline().is_some_and(|(at, _)| at <= house.now + 10);
        let void_at = self.whim.below(14);
        for step in 0.. {
            if !is_on(self) {
                break;
            } else if step == void_at && step < 3 && !is_due(self) {
                self.call(table, Command::Void { reason: "a test".into() }).unwrap();
            } else if self.deal_at_random(table).is_some() {
                if is_on(self) && self.whim.below(60) == 0 {
                    self.call(table, Command::Void { reason: "a test".into() }).unwrap();
                }
            } else if self.round(table).is_drawn() {
                let patience = if ruleset.seating() == Seating::Match { 60 } else { 5 };
                let gives_up = self.whim.below(patience) == 0;
                if gives_up || self.act_at_random(table).is_none() {
                    self.wait(table);
                }
            } else if self.call(table, Command::Draw(Vec::new())).is_err() {
                self.wait(table);
            }
        }
    }

    fn bet_at_random(&mut self, table: &str, ruleset: &Ruleset) {
        let mut kinds = BTreeMap::<String, Vec<String>>::new();
        for spot in ruleset.spots() {
            kinds.entry(spot.split(':').next().unwrap().into()).or_default().push(spot);
        }
        let kinds: Vec<Vec<String>> = kinds.into_values().collect();
        let is_match = ruleset.seating() == Seating::Match;
        if !is_match {
            self.call(table, Command::Cut(vec!["seed:c0ffee".parse().unwrap()])).unwrap();
        }
        // Many of these are refused, such as a side bet without its main bet, and leave no trace.
        for attempt in 0..if kinds.is_empty() { 0 } else { 18 } {
            let who = attempt % 3;
            let seat =
                if ruleset.seating() == Seating::Open { 0 } else { who + 3 * self.whim.below(2) as usize };
            let (seat, stake) =
                if is_match { (who, "2.50") } else { (seat, *self.among(&["0.25", "1", "3.33"])) };
            let kind = self.among(&kinds);
            let bet = format!("{seat}@{}={stake}", self.among(kind));
            let cuts: &[&str] = if is_match { &["seed:01"] } else { &[] };
            if let Ok(slip) = self.call(table, slip(PLAYERS[who], &bet, cuts))
                && !is_match
                && self.whim.below(6) == 0
            {
                self.call(table, Command::Cancel { slip }).ok();
            }
        }
    }

    fn act_at_random(&mut self, table: &str) -> Option<String> {
        let turn_of = |player| {
            Some((player, View(self.round(table)).round(Viewer { operator: OPERATOR, player }).turn?))
        };
        let waiting: Vec<_> =
            PLAYERS.into_iter().filter_map(turn_of).filter(|(_, turn)| turn.yours).collect();
        let (player, mut turn) = self.among(&waiting).clone();
        turn.choices.retain(|choice| choice.action != "resign");
        let api::turn::Choice { seat, action, price } = self.among(&turn.choices).clone();
        self.call(table, Command::Act(Act { player: player.into(), seat, turn: turn.number, action, price }))
            .ok()
    }

    fn among<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.whim.below(items.len() as u32) as usize]
    }

    fn step(
        &mut self,
        table: &str,
        input: impl FnOnce(&mut Round, Time) -> Result<Vec<Event>, Refusal>,
    ) -> Result<(), Refusal> {
        let seed = self.seed();
        let round = self.tables.get_mut(table).unwrap();
        let mut events = input(round, self.now)?;
        if let Some(Kind::RoundEnded(ended)) = events.last_mut().and_then(|event| event.kind.as_mut())
            && let Some(plan) = round.next_plan(round.plan().ruleset.clone())?
        {
            let (next, opened) =
                round.open_next(ended, Plan { version: self.version, ..plan }, seed, |_, _| Vec::new());
            *round = next;
            events.push(opened);
        }
        self.record(events);
        Ok(())
    }

    fn record(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            let salt = self.seed().expose()[..16].to_vec();
            self.events.push(Event { salt, ..event });
        }
    }

    fn seed(&mut self) -> Seed {
        Seed::from(std::array::from_fn(|_| self.whim.word() as u8))
    }

    pub(super) fn key(&self) -> Kept {
        Kept::key(self.notary.signer.public().clone())
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Publisher::new(self, &self.notary).checkpoint(self.events.len() as u64).unwrap()
    }

    pub(super) fn export(&self, events: Range<usize>) -> String {
        let (mut publisher, mut text) = (Publisher::new(self, &self.notary), String::new());
        let checkpoint = publisher.checkpoint_within(events.end as u64, self.events.len() as u64).unwrap();
        let append = |chunk: String| {
            text.push_str(&chunk);
            Ok(())
        };
        publisher.export(events.start as u64, checkpoint, append).unwrap();
        text
    }

    pub(super) fn proof(&self, table: &str, round: u64, player: Option<&str>) -> Proof {
        let holder = player.map(|player| Holder { operator: OPERATOR, player });
        let leaves = Source::round(self, table, round).unwrap();
        Publisher::new(self, &self.notary)
            .proof(&leaves, holder, self.checkpoint(), self.since)
            .unwrap()
            .into()
    }

    pub(super) fn receipt(&self, event: usize) -> Receipt {
        Receipt::sign(&self.notary.signer, &self.notary.origin, &self.events[event]).unwrap()
    }
}

/// It keeps no hashes, since its events may be changed.
impl Source for DishonestHouse {
    type Error = Incoherent;

    fn leaves(&self, indices: Range<u64>) -> Result<Vec<Vec<u8>>, Incoherent> {
        Ok(indices.map(|index| self.events[index as usize].encode_to_vec()).collect())
    }

    fn round(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Incoherent> {
        let of_round =
            (0..).zip(&self.events).filter(|(_, event)| event.table == table && event.round == round);
        Ok(of_round.map(|(index, event)| (index, event.encode_to_vec())).collect())
    }

    fn corrections(&self, table: &str, round: u64) -> Result<Vec<(u64, Vec<u8>)>, Incoherent> {
        let of_round =
            (0..).zip(&self.events).filter(|(_, event)| corrected_round(event) == Some((table, round)));
        Ok(of_round.map(|(index, event)| (index, event.encode_to_vec())).collect())
    }

    fn rounds_at(&self, index: u64, after: &str) -> Result<Vec<(String, u64)>, Incoherent> {
        let later = self.events[..index as usize].iter().filter(|event| *event.table > *after);
        let rounds: BTreeMap<_, _> = later.map(|event| (event.table.clone(), event.round)).collect();
        Ok(rounds.into_iter().take(2).collect())
    }

    fn ruleset(&self, hash: &[u8]) -> Result<Ruleset, Incoherent> {
        Ok(self.rulesets.iter().find(|ruleset| ruleset.hash().0 == hash).unwrap().clone())
    }

    fn subtree(&self, _: Subtree) -> Result<Option<Digest>, Incoherent> {
        Ok(None)
    }

    fn keep(&self, _: Vec<(Subtree, Digest)>) -> Result<(), Incoherent> {
        Ok(())
    }
}
