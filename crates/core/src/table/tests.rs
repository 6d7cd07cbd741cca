//! What only a chosen clock can show. The rest of a table's life is tested against the running service.

use std::collections::BTreeSet;

use super::*;
use crate::{
    api::{self, Event, Method, event::Kind},
    fair::Seed,
    games::Ruleset,
};

const BEACON: &str = "drand:28007049";
const BEACON_AT: i64 = 1_776_824_511_000;
const SIGNATURE: &str =
    "8d59f6f2c17c6c3a77f65dfc4b5530bb607c8891d21a90cdff2628d69a461ca692b6ad3c041e1c7a8a9d87005cd6621d";

/// A round with every event that it has made.
struct Recorded {
    round: Round,
    events: Vec<Event>,
}

impl Recorded {
    fn open(ruleset: &str, betting_millis: u32, at: i64) -> Self {
        let limits =
            api::Limits { currency: "GEL".into(), min: "1".into(), max: "100".into(), ..Default::default() };
        let settings = api::TableSettings { limits: vec![limits], betting_millis, ..Default::default() };
        let plan = Plan::new("house", Ruleset::named(ruleset).unwrap(), settings).unwrap();
        let (origin, table) = ("test".parse().unwrap(), "t".parse().unwrap());
        let (round, opened) = Round::first(origin, table, plan, Seed::from([1; 32]), Time(at), |_, _| vec![]);
        Self { round, events: vec![opened] }
    }

    fn apply(&mut self, input: Event) -> Result<(), Refusal> {
        let consequences = self.round.apply(&input)?;
        self.events.extend([input].into_iter().chain(consequences));
        Ok(())
    }

    fn call(&mut self, command: Command, at: i64) -> Result<(), Refusal> {
        let id = self.events.len().to_string();
        let call = api::Call {
            operator: "house".into(),
            id,
            method: Method::PlaceBets.into(),
            ..Default::default()
        };
        self.apply(self.round.draft(call, &command, &self.round.plan().ruleset, Time(at))?)
    }

    fn bet(&mut self, player: &str, spot: &str, at: i64) -> Result<(), Refusal> {
        let bets = vec![api::NewBet { spot: spot.into(), stake: "1".into(), seat: 0 }];
        self.call(
            Command::Slip(Slip { player: player.into(), currency: "GEL".into(), bets, ..Default::default() }),
            at,
        )
    }

    /// Applies the next deadline at its very time, and returns that.
    fn wait(&mut self) -> i64 {
        let (at, kind) = self.round.deadline().unwrap();
        self.apply(self.round.input(None, kind, at)).unwrap();
        at.0
    }

    fn replayed(&self) -> Result<Round, Fault> {
        replay(&"test".parse().unwrap(), self.round.plan().ruleset.clone(), Seed::from([1; 32]), &self.events)
    }
}

#[test]
fn a_beacon_cut_lies_in_the_next_ten_minutes_and_its_time_closes_betting() {
    let cut = || Command::Cut(vec![BEACON.parse().unwrap()]);
    let mut table = Recorded::open("roulette-european", 0, BEACON_AT - 700_000);
    assert!(matches!(table.call(cut(), BEACON_AT - 600_001), Err(Refusal::CutRefused { .. })));
    assert!(matches!(table.call(cut(), BEACON_AT), Err(Refusal::CutRefused { .. })));
    table.call(cut(), BEACON_AT - 600_000).unwrap();
    table.bet("ann", "red", BEACON_AT - 1).unwrap();

    let closed = Err(Refusal::BettingClosed { closed_at: Time(BEACON_AT) });
    assert_eq!(table.bet("bob", "red", BEACON_AT), closed);
    assert_eq!(table.call(Command::Cancel { slip: "2".into() }, BEACON_AT), closed);
    assert_eq!(table.wait(), BEACON_AT);
    assert_eq!(
        table.round.deadline().unwrap().0,
        Time(BEACON_AT + 60_000),
        "then the wait for the opening runs"
    );
    table.call(Command::Draw(vec![SIGNATURE.parse().unwrap()]), BEACON_AT + 1).unwrap();
    assert!(table.replayed().unwrap().is_over());
}

#[test]
fn a_timed_round_waits_for_its_beacon_and_then_for_the_opening() {
    let mut table = Recorded::open("roulette-european", 10_000, BEACON_AT - 100_000);
    table.call(Command::Cut(vec![BEACON.parse().unwrap()]), BEACON_AT - 100_000).unwrap();
    table.bet("ann", "red", BEACON_AT - 90_001).unwrap();
    assert!(matches!(table.bet("bob", "red", BEACON_AT - 90_000), Err(Refusal::BettingClosed { .. })));
    assert_eq!([table.wait(), table.wait()], [BEACON_AT - 90_000, BEACON_AT + 60_000]);
    assert_eq!(table.round.view(Viewer { operator: "house", player: "" }).phase(), api::Phase::Void);
}

#[test]
fn a_timeout_takes_the_default_for_whoever_has_not_decided_and_says_so() {
    let mut table = Recorded::open("casino-stud", 0, 0);
    ["ann", "bob", "cat"].into_iter().try_for_each(|player| table.bet(player, "ante", 0)).unwrap();
    table.call(Command::Draw(vec![]), 5).unwrap();
    let calls = |player: &str| {
        Command::Act(Act {
            player: player.into(),
            seat: 0,
            turn: 1,
            action: "call".into(),
            price: "2".into(),
        })
    };
    table.call(calls("bob"), 30_004).unwrap();
    assert!(matches!(table.call(calls("bob"), 30_004), Err(Refusal::IllegalAction { .. })));
    assert!(table.call(calls("cat"), 30_005).is_err());
    assert_eq!(table.wait(), 30_005);

    let decisions = table.events.iter().filter_map(|event| match &event.kind {
        Some(Kind::Acted(acted)) => Some((acted.player.as_str(), acted.action.as_str(), acted.timed_out)),
        _ => None,
    });
    assert!(decisions.eq([("bob", "call", false), ("ann", "fold", true), ("cat", "fold", true)]));
    assert!(table.replayed().unwrap().is_over());
}

#[test]
fn an_outage_restarts_a_decisions_clock_once_and_leaves_a_betting_window_alone() {
    let mut table = Recorded::open("casino-stud", 1_000, 0);
    table.bet("ann", "ante", 0).unwrap();
    assert_eq!(table.round.clock_restart(Time(500)), None);
    assert_eq!([table.wait(), table.wait()], [1_000, 1_000]);

    let restart = table.round.clock_restart(Time(100_000)).unwrap();
    table.apply(table.round.input(None, restart, Time(100_007))).unwrap();
    assert_eq!(table.round.clock_restart(Time(100_000)), None);
    assert_eq!(table.replayed().unwrap().deadline().unwrap().0, Time(130_000));
}

#[test]
fn a_round_with_a_wrong_payout_or_a_missing_event_does_not_load() {
    let mut table = Recorded::open("roulette-european", 0, 0);
    table.bet("ann", "red", 0).unwrap();
    table.call(Command::Draw(vec![]), 1).unwrap();
    let honest = table.events.clone();

    let Some(Kind::BetSettled(settled)) = &mut table.events[3].kind else { panic!() };
    settled.returned = "1.99".into();
    assert!(matches!(table.replayed(), Err(Fault::Differs { .. })));
    for missing in 0..honest.len() {
        table.events.clone_from(&honest);
        table.events.remove(missing);
        let fault = table.replayed().err().unwrap();
        assert!(!format!("{fault} {fault:?}").contains("1, 1, 1, 1"), "the seed shows in {fault:?}");
    }
}

#[test]
fn a_round_takes_only_so_many_updates_and_can_still_be_closed() {
    let mut table = Recorded::open("roulette-european", 0, 0);
    let update = || Command::Update(Update { ruleset: None, settings: None, paused: None });
    (0..100).try_for_each(|_| table.call(update(), 0)).unwrap();
    assert_eq!(table.call(update(), 0), Err(Refusal::TooManyChanges));
    table.call(Command::Close, 0).unwrap();
    assert!(table.replayed().unwrap().is_over());
}

#[test]
fn once_a_bet_is_sold_only_an_admin_voids() {
    let void = |by_admin| Command::Void { reason: "a poor ticket".into(), by_admin };
    let mut table = Recorded::open("big-draw", 0, 0);
    table.call(void(false), 0).unwrap();
    let mut table = Recorded::open("big-draw", 0, 0);
    table.bet("ann", "ticket", 0).unwrap();
    assert_eq!(table.call(void(false), 0), Err(Refusal::AdminOnly));
    table.call(void(true), 0).unwrap();
}

#[test]
fn every_preset_has_an_id_of_its_own_and_runs() {
    let ids: BTreeSet<&str> = Preset::all().iter().map(|preset| preset.id.as_str()).collect();
    // The rulebook names 61 tables, and each of the six match games has one.
    assert_eq!((ids.len(), Preset::all().len()), (67, 67));
    for preset in Preset::all() {
        let settings = api::TableSettings { limits: vec![preset.limits.clone()], ..Default::default() };
        Plan::new("house", Ruleset::named(&preset.ruleset).unwrap(), settings).unwrap();
    }
}

#[test]
fn the_manual_lists_every_reason() {
    let manual = include_str!("../../../../docs/api.md");
    for reason in refusal::REASONS {
        assert!(manual.contains(&format!("| `{reason}` |")), "{reason}");
    }
}
