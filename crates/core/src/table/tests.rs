//! What only a chosen clock can show. The rest of a table's life is tested against the running service.

mod lobby;

use std::collections::BTreeSet;

use super::*;
use crate::{
    api::{self, Event, KeyRole, Method, event::Kind},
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

fn slip(player: &str, seat: u32, spot: &str, cuts: &[&str]) -> Slip {
    let bets = vec![api::NewBet { spot: spot.into(), stake: "1".into(), seat }];
    let cuts = cuts.iter().map(|cut| cut.parse().unwrap()).collect();
    Slip { player: player.into(), currency: "GEL".into(), bets, cuts, ..Default::default() }
}

fn presence(player: &str, connected: bool) -> Command {
    Command::Presence { player: player.into(), connected }
}

/// Settings that take 1 to 100 GEL, with the guests `guest` and `other`.
fn settings(betting_millis: u32) -> api::TableSettings {
    let limits =
        api::Limits { currency: "GEL".into(), min: "1".into(), max: "100".into(), ..Default::default() };
    let guests = vec!["guest".into(), "other".into()];
    api::TableSettings { limits: vec![limits], betting_millis, guests, ..Default::default() }
}

impl Recorded {
    fn open(ruleset: &str, betting_millis: u32, at: i64) -> Self {
        Self::under(Version::LATEST, ruleset, settings(betting_millis), at)
    }

    fn under(version: Version, ruleset: &str, settings: api::TableSettings, at: i64) -> Self {
        let plan =
            Plan { version, ..Plan::new("house", Ruleset::named(ruleset).unwrap(), settings).unwrap() };
        let (origin, table) = ("test".parse().unwrap(), "t".parse().unwrap());
        let (round, opened) = Round::first(origin, table, plan, Seed::from([1; 32]), Time(at), |_, _| vec![]);
        Self { round, events: vec![opened] }
    }

    /// A match whose first player, `ann`, has sat down for the house.
    fn lobby(version: Version) -> Self {
        let mut table = Self::under(version, "backgammon-long", settings(0), 0);
        table.call(Command::Slip(slip("ann", 0, "match", &["seed:01"])), 0).unwrap();
        table
    }

    fn join(&mut self, at: i64) -> Result<(), Refusal> {
        self.call_as("guest", KeyRole::Backend, Command::Slip(slip("bob", 1, "match", &["seed:02"])), at)
    }

    fn call_as(&mut self, operator: &str, role: KeyRole, command: Command, at: i64) -> Result<(), Refusal> {
        let (operator, id, method) =
            (operator.into(), self.events.len().to_string(), Method::PlaceBets.into());
        let call = api::Call { operator, id, method, role: role.into(), ..Default::default() };
        self.round.call(&call, &command, Time(at)).map(|events| self.events.extend(events))
    }

    fn call(&mut self, command: Command, at: i64) -> Result<(), Refusal> {
        self.call_as("house", KeyRole::Backend, command, at)
    }

    fn bet(&mut self, player: &str, spot: &str, at: i64) -> Result<(), Refusal> {
        self.call(Command::Slip(slip(player, 0, spot, &[])), at)
    }

    fn guest_bet(&mut self, guest: &str, spot: &str, at: i64) -> Result<(), Refusal> {
        self.call_as(guest, KeyRole::Backend, Command::Slip(slip("gus", 0, spot, &[])), at)
    }

    /// Applies the next deadline at its very time, and returns that.
    fn wait(&mut self) -> i64 {
        let (at, due) = self.round.deadline().unwrap();
        self.events.extend(self.round.pass(due, at).unwrap());
        at.0
    }

    fn seen_by(&self, operator: &str, player: &str) -> api::Round {
        View(&self.round).round(Viewer { operator, player })
    }

    fn phase(&self) -> api::Phase {
        self.seen_by("house", "").phase()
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
    assert_eq!(table.phase(), api::Phase::Void);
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
fn each_bet_of_a_crowd_is_paid_on_its_own_spot_and_stake_whoever_has_cancelled() {
    const PLAYERS: usize = 9_000;
    let mut table = Recorded::open("roulette-european", 0, 0);
    let (stake, cancels) = (|player: usize| 1 + player % 5, |player: usize| player.is_multiple_of(7));
    for player in 0..PLAYERS {
        let mut slip = slip(&player.to_string(), 0, &format!("straight:{}", player % 37), &[]);
        slip.bets[0].stake = stake(player).to_string();
        table.call(Command::Slip(slip), 0).unwrap();
    }
    for player in (0..PLAYERS).filter(|&player| cancels(player)) {
        table.call(Command::Cancel { slip: (player + 1).to_string() }, 0).unwrap();
    }
    table.call(Command::Draw(vec![]), 0).unwrap();
    while !table.round.is_over() {
        table.wait();
    }

    let Some(api::outcome::Game::Roulette(spin)) = table.seen_by("house", "").outcome.unwrap().game else {
        panic!("it is roulette")
    };
    let due = |player: usize| {
        let times =
            if cancels(player) { 1 } else { 36 * usize::from((player % 37).to_string() == spin.pocket) };
        (player, format!("{}.00", times * stake(player)))
    };
    let mut paid = Vec::from_iter(table.events.iter().filter_map(|event| match &event.kind {
        Some(Kind::BetSettled(bet)) => Some((bet.player.parse().unwrap(), bet.returned.clone())),
        _ => None,
    }));
    paid.sort();
    assert!(paid == Vec::from_iter((0..PLAYERS).map(due)));
}

#[test]
fn an_outage_restarts_a_decisions_clock_once_and_leaves_a_betting_window_alone() {
    let mut table = Recorded::open("casino-stud", 1_000, 0);
    table.bet("ann", "ante", 0).unwrap();
    assert_eq!(table.round.clock_restart(Time(500)), None);
    assert_eq!([table.wait(), table.wait()], [1_000, 1_000]);

    let restart = table.round.clock_restart(Time(100_000)).unwrap();
    table.events.extend(table.round.pass(restart, Time(100_007)).unwrap());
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
    let update = table.round.updating(&Update::default(), &table.round.plan().ruleset).unwrap();
    (0..100).try_for_each(|_| table.call(update.clone(), 0)).unwrap();
    assert_eq!(table.call(update, 0), Err(Refusal::TooManyChanges));
    table.call(Command::Close, 0).unwrap();
    assert!(table.replayed().unwrap().is_over());
}

#[test]
fn once_a_bet_is_sold_only_an_admin_voids() {
    let void = || Command::Void { reason: "a poor ticket".into() };
    Recorded::open("big-draw", 0, 0).call(void(), 0).unwrap();
    for version in [Version::One, Version::Two] {
        let mut table = Recorded::under(version, "big-draw", settings(0), 0);
        table.bet("ann", "ticket", 0).unwrap();
        assert_eq!(table.call(void(), 0), Err(Refusal::AdminOnly));
        table.call_as("house", KeyRole::Admin, void(), 0).unwrap();
    }
}

#[test]
fn a_sold_round_waits_for_its_beacon_which_any_operator_may_bring() {
    let closed = |version, sells| {
        let mut table =
            Recorded::under(version, if sells { "big-draw" } else { "sic-bo" }, settings(0), BEACON_AT - 9);
        table.call(Command::Cut(vec![BEACON.parse().unwrap()]), BEACON_AT - 9).unwrap();
        table.guest_bet("guest", if sells { "ticket" } else { "big" }, BEACON_AT - 1).unwrap();
        assert_eq!(table.wait(), BEACON_AT);
        table
    };
    let draw = || Command::Draw(vec![SIGNATURE.parse().unwrap()]);
    let mut table = closed(Version::Two, true);
    table.call(Command::Close, BEACON_AT).unwrap();
    assert_eq!((table.round.deadline(), table.phase()), (None, api::Phase::Closed));
    assert!(matches!(
        table.call_as("stranger", KeyRole::Admin, draw(), BEACON_AT),
        Err(Refusal::UnknownTable { .. })
    ));
    table.call_as("other", KeyRole::Backend, draw(), BEACON_AT + 86_400_000).unwrap();
    assert!(table.replayed().unwrap().is_drawn());

    for mut table in [closed(Version::One, true), closed(Version::Two, false)] {
        assert_eq!(table.call_as("guest", KeyRole::Backend, draw(), BEACON_AT), Err(Refusal::NotOwner));
        assert_eq!((table.wait(), table.phase()), (BEACON_AT + 60_000, api::Phase::Void));
        assert!(table.replayed().unwrap().is_over());
    }
}

#[test]
fn a_guests_stake_has_a_deadline_and_the_owners_own_has_none() {
    let mut table = Recorded::open("roulette-european", 0, 0);
    table.bet("ann", "red", 0).unwrap();
    table.guest_bet("guest", "red", 5).unwrap();
    table.call_as("guest", KeyRole::Backend, Command::Cancel { slip: "2".into() }, 6).unwrap();
    assert_eq!(table.round.deadline(), None);
    table.guest_bet("guest", "red", 7).unwrap();
    assert_eq!(table.round.deadline(), Some((Time(7 + 86_400_000), Due::CloseBetting)));
    table.call(Command::CloseBetting, 1_000).unwrap();
    assert_eq!((table.wait(), table.phase()), (61_000, api::Phase::Ended));
    assert!(table.replayed().unwrap().is_over());

    let mut old = Recorded::under(Version::One, "roulette-european", settings(0), 0);
    old.guest_bet("guest", "red", 0).unwrap();
    old.call(Command::CloseBetting, 0).unwrap();
    old.call(Command::Draw(vec![]), 999_000_000).unwrap();
    assert!(old.replayed().unwrap().is_over());
}

#[test]
fn nobody_joins_an_absent_player_and_the_lobby_hides_the_match() {
    let offer = |table: &Recorded| View(&table.round).summary().stake;
    let mut table = Recorded::lobby(Version::Two);
    table.call(presence("ann", false), 0).unwrap();
    assert_eq!((table.join(119_700), offer(&table)), (Err(Refusal::PlayerAway), String::new()));
    table.call(presence("ann", true), 119_800).unwrap();
    assert_eq!((offer(&table), table.join(119_900)), ("1.00".into(), Ok(())));

    let mut old = Recorded::lobby(Version::One);
    old.call(presence("ann", false), 0).unwrap();
    old.join(119_700).unwrap();
    old.replayed().unwrap();
}

#[test]
fn each_seat_has_its_own_allowance_and_can_always_come_back() {
    let mut table = Recorded::lobby(Version::Two);
    table.join(0).unwrap();
    table.wait();
    let bob = |table: &mut Recorded, connected| {
        table.call_as("guest", KeyRole::Backend, presence("bob", connected), 0)
    };
    bob(&mut table, false).unwrap();
    for connected in (0..10_000).flat_map(|_| [false, true, true]) {
        table.call(presence("ann", connected), 0).unwrap();
    }
    assert_eq!(table.call(presence("ann", false), 0), Err(Refusal::TooManyChanges));
    assert_eq!(table.call(presence("ann", true), 0), Err(Refusal::TooManyChanges));
    [true, false, true].into_iter().try_for_each(|connected| bob(&mut table, connected)).unwrap();
}

#[test]
fn a_move_counts_as_presence() {
    for (version, is_away) in [(Version::Two, false), (Version::One, true)] {
        let mut table = Recorded::lobby(version);
        table.join(0).unwrap();
        table.wait();
        let seat = table.seen_by("house", "").turn.unwrap().seats[0];
        let (operator, player) = [("house", "ann"), ("guest", "bob")][seat as usize];
        table.call_as(operator, KeyRole::Backend, presence(player, false), 1).unwrap();
        let turn = table.seen_by(operator, player).turn.unwrap();
        let action = turn.choices[0].action.clone();
        let act = Act { player: player.into(), seat, turn: turn.number, action, price: String::new() };
        table.call_as(operator, KeyRole::Backend, Command::Act(act), 2).unwrap();
        assert_eq!(table.seen_by("house", "").seats[seat as usize].away_until.is_some(), is_away);
    }
}

#[test]
fn a_guest_with_its_own_cap_neither_learns_nor_fills_the_tables() {
    let mut capped = settings(0);
    (capped.limits[0].loss_cap, capped.limits[0].guest_loss_caps) =
        ("70".into(), [("guest".into(), "35".into())].into());
    let full = |cap: &str| Err(Refusal::LossCap { cap: cap.into() });
    // A straight-up 1.00 can cost the house 35.00.
    for owners_bets in 0..=2 {
        let mut table = Recorded::under(Version::Two, "roulette-european", capped.clone(), 0);
        (0..owners_bets).for_each(|_| table.bet("ann", "straight:1", 0).unwrap());
        assert_eq!([(); 2].map(|()| table.guest_bet("guest", "straight:1", 0)), [Ok(()), full("35.00")]);
        (owners_bets..2).for_each(|_| table.guest_bet("other", "straight:1", 0).unwrap());
        assert_eq!(table.bet("ann", "straight:1", 0), full("70.00"));
        let caps =
            |operator| View(&table.round).table(operator).settings.unwrap().limits[0].guest_loss_caps.len();
        assert_eq!(["house", "guest", "other"].map(caps), [1, 1, 0]);
    }
    capped.guests.clear();
    let refusal = Plan::new("house", Ruleset::named("sic-bo").unwrap(), capped).unwrap_err();
    assert!(refusal.to_string().contains("not among the guests"), "{refusal}");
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
