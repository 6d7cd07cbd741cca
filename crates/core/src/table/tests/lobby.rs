//! What a lobby asks of a table: its pace, its seats, its limits, and changes to them.

use prost::Message;

use super::*;

fn bets(player: &str, text: &str) -> Slip {
    let bet = |bet: &str| {
        let (seat, bet) = bet.split_once('@').unwrap_or(("0", bet));
        let (spot, stake) = bet.split_once('=').unwrap();
        api::NewBet { spot: spot.into(), stake: stake.into(), seat: seat.parse().unwrap() }
    };
    Slip { bets: text.split_whitespace().map(bet).collect(), ..slip(player, 0, "", &[]) }
}

fn limited(change: impl FnOnce(&mut api::Limits)) -> api::TableSettings {
    let mut settings = settings(0);
    change(&mut settings.limits[0]);
    settings
}

fn pairs(all: &[(&str, &str)]) -> std::collections::BTreeMap<String, String> {
    all.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

fn reason(result: Result<(), Refusal>) -> &'static str {
    result.map_or_else(|refusal| refusal.parts().0, |()| "accepted")
}

impl Recorded {
    fn with(ruleset: &str, settings: api::TableSettings) -> Self {
        Self::under(Version::LATEST, ruleset, settings, 0)
    }

    fn place(&mut self, player: &str, text: &str) -> &'static str {
        reason(self.call(Command::Slip(bets(player, text)), 0))
    }

    fn sit(&mut self, player: &str, seat: u32, at: i64) -> &'static str {
        reason(self.call(Command::TakeSeat { player: player.into(), seat }, at))
    }

    fn update(&mut self, update: Update) -> Result<(), Refusal> {
        let command = self.round.updating(&update, &self.round.plan().ruleset)?;
        self.call(command, 0)
    }

    /// Lets every deadline come until the round is over, checks that it replays, and opens the next as the engine does.
    fn next(mut self) -> Self {
        while !self.round.is_over() {
            self.wait();
        }
        assert!(self.replayed().unwrap().is_over());
        let plan = self.round.next_plan(self.round.plan().ruleset.clone()).unwrap().unwrap();
        let (mut round, opened) =
            self.round.open_next(&mut Default::default(), plan, Seed::from([1; 32]), |_, _| vec![]);
        let kept = self.round.seats_left().filter_map(|hold| round.keep_seat(hold).ok()).flatten();
        Self { events: [opened].into_iter().chain(kept).collect(), round }
    }

    fn seats(&self, player: &str) -> Vec<(u32, bool)> {
        self.seen_by("house", player).seats.iter().map(|seat| (seat.number, seat.yours)).collect()
    }
}

#[test]
fn a_paced_table_closes_then_draws_and_then_leaves_its_result_on_show() {
    let paced = api::TableSettings { closed_millis: 7_000, result_millis: 4_000, ..settings(20_000) };
    let mut table = Recorded::with("roulette-european", paced);
    table.bet("ann", "red", 5).unwrap();
    assert_eq!((table.wait(), table.phase()), (20_000, api::Phase::Closed));
    let closed = table.seen_by("house", "ann");
    assert!(closed.outcome.is_none() && closed.bets[0].settlement.is_none() && closed.ended_at.is_none());
    assert_eq!(table.wait(), 27_000);
    let ended = table.seen_by("house", "ann");
    assert_eq!([ended.closed_at, ended.ended_at], [20_000, 27_000].map(|at| Some(Time(at).into())));

    let mut table = table.next();
    assert_eq!(table.phase(), api::Phase::Waiting);
    assert_eq!(table.bet("ann", "red", 30_999), Err(Refusal::BettingNotOpen { opens_at: Time(31_000) }));
    table.call(Command::Cut(vec!["seed:01".parse().unwrap()]), 30_999).unwrap();
    assert_eq!((table.wait(), table.phase()), (31_000, api::Phase::Betting));
    table.bet("ann", "red", 31_000).unwrap();
    assert_eq!(table.wait(), 51_000, "the wait takes nothing from the time to bet");
    table.next();
}

#[test]
fn a_mask_changes_only_what_it_names_and_an_old_caller_drops_no_later_setting() {
    let before = api::TableSettings {
        paused: true,
        required_cut: api::CutKind::Seed.into(),
        closed_millis: 500,
        name: "Salon".into(),
        labels: pairs(&[("floor", "2")]),
        ..limited(|limits| {
            (limits.exact_loss_cap, limits.guest_loss_caps) = (Some(true), pairs(&[("guest", "5")]))
        })
    };
    let given = api::TableSettings { guests: vec![], ..limited(|limits| limits.max = "7".into()) };
    let after = |mask: &[&str]| {
        let mask = mask.iter().map(|&path| path.into()).collect();
        Update { settings: Some(given.clone()), mask, ..Update::default() }.applied_to(&before)
    };
    assert_eq!(
        after(&["settings.limits"]),
        Ok(api::TableSettings { limits: given.limits.clone(), ..before.clone() })
    );
    assert_eq!(after(&["settings.name"]), Ok(api::TableSettings { name: String::new(), ..before.clone() }));
    assert!(after(&["settings.guests"]).unwrap().limits[0].guest_loss_caps.is_empty());
    assert_eq!(after(&["settings"]), Ok(given.clone()));
    let mut kept = api::TableSettings {
        closed_millis: 500,
        name: "Salon".into(),
        labels: before.labels.clone(),
        ..given.clone()
    };
    kept.limits[0].exact_loss_cap = Some(true);
    assert_eq!(after(&[]), Ok(kept));
    for path in ["limits", "settings.limit", "settings.limits.max", "paused", "ruleset", ""] {
        assert!(matches!(after(&[path]), Err(Refusal::Malformed { field: "update_mask", .. })), "{path}");
    }
}

#[test]
fn an_update_can_expect_a_version_and_can_close_betting_but_refunds_no_bet() {
    let mut table = Recorded::with("roulette-european", settings(20_000));
    let pause = |expected_version| Update {
        paused: Some(true),
        immediately: true,
        expected_version,
        ..Update::default()
    };
    table.place("ann", "red=1");
    assert_eq!(table.update(pause(Some(2))), Err(Refusal::VersionDiffers { expected: 2, current: 1 }));
    table.update(pause(Some(1))).unwrap();
    let shown = View(&table.round).table("guest");
    assert!(
        shown.version == 2 && shown.next_settings.is_some_and(|next| next.paused && next.guests.is_empty())
    );
    assert_eq!(table.wait(), 0);
    assert_eq!(table.phase(), api::Phase::Ended);

    let mut table = table.next();
    assert_eq!((table.phase(), View(&table.round).table("house").version), (api::Phase::Paused, 2));
    table.update(Update { paused: Some(false), ..Update::default() }).unwrap();
    let mut table = table.next();
    table.update(pause(Some(3))).unwrap();
    assert_eq!(table.next().phase(), api::Phase::Paused, "with no bet to draw, it is paused at once");
}

#[test]
fn a_seat_is_kept_between_rounds_until_its_player_leaves_or_sits_out() {
    let seated = api::TableSettings { seats_per_player: 2, sit_out_millis: 505_000, ..settings(10_000) };
    let mut table = Recorded::with("blackjack", seated);
    assert_eq!(
        [table.sit("ann", 1, 0), table.sit("bob", 1, 0), table.sit("bob", 7, 0)],
        ["accepted", "SEAT_TAKEN", "NO_SUCH_SEAT"]
    );
    assert_eq!([table.sit("bob", 2, 0), table.sit("cy", 3, 0)], ["accepted"; 2]);
    assert_eq!(table.place("bob", "1@main=1"), "SEAT_TAKEN");
    assert_eq!(table.place("ann", "4@main=1 5@main=1"), "TOO_MANY_SEATS");
    assert_eq!(table.place("ann", "1@main=1 4@main=1"), "accepted");
    assert_eq!([table.sit("ann", 5, 0), table.sit("cy", 4, 0)], ["TOO_MANY_SEATS", "SEAT_TAKEN"]);
    let leave = |player: &str| Command::LeaveSeat { player: player.into(), seat: 3 };
    assert_eq!(
        [reason(table.call(leave("bob"), 0)), reason(table.call(leave("cy"), 0))],
        ["SEAT_NOT_KEPT", "accepted"]
    );

    let mut table = table.next();
    assert_eq!(table.seats("ann"), [(1, true), (2, false)], "a bet alone keeps no seat");
    let now = table.round.now();
    assert_eq!(table.sit("bob", 2, now.0), "accepted");
    let free_at = Vec::from_iter(table.seen_by("house", "").seats.iter().map(|seat| seat.free_at));
    assert_eq!(free_at, [now + 505_000, Time(505_000)].map(|at| Some(at.into())), "only a bet wins time");
    while table.round.now() < Time(505_000) {
        table = table.next();
    }
    assert_eq!(table.seats("ann"), [(1, true)]);
    assert_eq!(Recorded::open("baccarat", 0, 0).sit("ann", 0, 0), "WRONG_KIND_OF_TABLE");
}

#[test]
fn a_kept_seat_is_given_only_as_a_round_opens_and_not_to_a_former_guest() {
    let mut table = Recorded::with("blackjack", settings(10_000));
    table.call_as("guest", KeyRole::Backend, Command::TakeSeat { player: "gus".into(), seat: 0 }, 0).unwrap();
    let mut table = table.next();
    let hold = table.round.seats_left().next().unwrap();
    table.update(Update { mask: vec!["settings.guests".into()], ..Update::default() }).unwrap();
    assert_eq!(
        reason(table.round.keep_seat(Hold { seat: crate::games::Seat(1), ..hold }).map(drop)),
        "MALFORMED"
    );
    assert_eq!(table.next().seats(""), []);
}

#[test]
fn a_table_does_not_wait_for_a_player_who_has_stayed_away() {
    let dealt = || {
        let mut table = Recorded::with("blackjack", settings(0));
        table.place("ann", "0@main=2");
        table.place("bob", "1@main=2");
        table.call(Command::Draw(vec![]), 1_000).unwrap();
        assert_eq!(
            table.seen_by("house", "").turn.unwrap().seats,
            [0],
            "this seed gives the first seat a decision"
        );
        table
    };
    let deadline = |changes: &[(&str, bool, i64)]| {
        let mut table = dealt();
        changes
            .iter()
            .for_each(|&(player, connected, at)| table.call(presence(player, connected), at).unwrap());
        table.wait()
    };
    assert_eq!(deadline(&[("bob", false, 1_500)]), 31_000);
    assert_eq!(deadline(&[("ann", false, 1_500)]), 3_500);
    assert_eq!(deadline(&[("ann", false, 1_500), ("ann", true, 3_499)]), 31_000);
    assert_eq!(deadline(&[("ann", false, 30_000)]), 31_000, "being away wins no time");

    let mut table = dealt();
    ["ann", "bob"].into_iter().for_each(|player| table.call(presence(player, false), 1_000).unwrap());
    while !table.round.is_over() {
        assert_eq!(table.wait(), 3_000);
    }
    let decisions = table
        .replayed()
        .map(|round| View(&round).round(Viewer { operator: "house", player: "bob" }))
        .unwrap()
        .decisions;
    assert!(
        decisions.iter().all(|made| made.timed_out && made.yours == (made.seat == 1))
            && decisions[0].seat == 0
    );
}

#[test]
fn a_slip_replaces_its_players_bets_whole_or_not_at_all() {
    let mut table = Recorded::with("blackjack", limited(|limits| limits.loss_cap = "500".into()));
    let replace = |table: &mut Recorded, text| {
        reason(table.call(Command::Slip(Slip { replaces: true, ..bets("ann", text) }), 0))
    };
    table.place("ann", "0@main=90");
    table.place("bob", "2@main=1");
    assert_eq!(
        [replace(&mut table, "0@main=101"), replace(&mut table, "2@main=5")],
        ["ABOVE_MAXIMUM", "SEAT_TAKEN"]
    );
    assert_eq!(table.events.len(), 3);
    assert_eq!(replace(&mut table, "1@main=100"), "accepted", "the old bet counts toward no limit");
    assert_eq!(table.seats("ann"), [(1, true), (2, false)]);
    let refund = settlement(&table.events[4], "house").unwrap();
    assert_eq!(
        (refund.result(), &*refund.returned, refund.last),
        (api::BetResult::Cancelled, "90.00", false)
    );
    assert_eq!(View(&table.replayed().unwrap()).table("house").players, 2);

    let mut table = Recorded::with("big-draw", settings(0));
    table.place("ann", "ticket=1");
    assert_eq!(replace(&mut table, "ticket=1"), "ALREADY_SOLD", "a poor ticket cannot be traded in");
}

#[test]
fn a_maximum_for_a_kind_holds_each_of_its_spots_and_the_most_exact_decides() {
    let maxima = |all: &[_]| limited(|limits| limits.spot_max = pairs(all));
    let mut table = Recorded::with("roulette-french", maxima(&[("straight:*", "5"), ("straight:0", "9")]));
    assert_eq!(table.place("ann", "straight:1=5 straight:2=5 straight:0=9 red=50"), "accepted");
    assert_eq!(
        [table.place("ann", "straight:1=1"), table.place("bob", "neighbours:17:1=18")],
        ["ABOVE_MAXIMUM"; 2]
    );
    let mut table = Recorded::with("big-draw", maxima(&[("boost:*", "2"), ("boost:16:*", "1")]));
    assert_eq!(table.place("ann", "ticket=1 boost:15:1=2 boost:16:1=1"), "accepted");
    assert_eq!(table.place("bob", "ticket=1 boost:16:2=2"), "ABOVE_MAXIMUM");
    for key in ["strait:*", "*", "straight*", "red:*"] {
        let refused = Plan::new("house", Ruleset::named("roulette-european").unwrap(), maxima(&[(key, "1")]));
        assert!(refused.unwrap_err().to_string().contains(key), "{key}");
    }
}

#[test]
fn an_exact_cap_holds_the_worst_result_through_bets_and_cancellations() {
    let capped = |cap: &str, exact| {
        let settings = limited(|limits| {
            (limits.max, limits.loss_cap, limits.exact_loss_cap) = ("1000".into(), cap.into(), Some(exact))
        });
        Recorded::with("roulette-european", settings)
    };
    let every_number = Vec::from_iter((0..37).map(|number| format!("straight:{number}=10"))).join(" ");
    assert_eq!(capped("10000", false).place("ann", &every_number), "LOSS_CAP");
    assert_eq!(capped("0.01", true).place("ann", &every_number), "accepted");

    let mut table = capped("100", true);
    let placed = [("ann", "black=100"), ("bob", "red=200"), ("cy", "red=1")]
        .map(|(player, text)| table.place(player, text));
    assert_eq!(placed, ["accepted", "accepted", "LOSS_CAP"]);
    let cancelled = ["1", "2", "1"].map(|slip| reason(table.call(Command::Cancel { slip: slip.into() }, 0)));
    assert_eq!(cancelled, ["LOSS_CAP", "accepted", "accepted"]);
    table.replayed().unwrap();
}

#[test]
fn a_table_shows_the_most_that_one_player_can_win() {
    let most = |ruleset: &str, max: &str, spot_max: &[_], loss_cap: &str| {
        let limits = limited(|limits| {
            (limits.max, limits.spot_max, limits.loss_cap) = (max.into(), pairs(spot_max), loss_cap.into())
        });
        let settings = api::TableSettings { guests: vec![], ..limits };
        View(&Recorded::with(ruleset, settings).round).table("house").most_won["GEL"].clone()
    };
    assert_eq!(most("roulette-european", "100", &[], ""), "3500.00");
    assert_eq!(most("roulette-european", "100", &[], "2000"), "2000.00");
    // 10 on a number at 35 to 1, and the other 90 on its splits at 17 to 1.
    assert_eq!(most("roulette-european", "100", &[("straight:*", "10")], ""), "1880.00");
    // A thousand boosts of 50, each with 100 stakes in its box and a multiplier of 25.
    assert_eq!(most("big-draw", "50", &[], ""), "125000000.00");
    assert_eq!(most("wonderland", "500", &[], ""), "500000.00");
    assert_eq!(most("dominoes", "100", &[], ""), "100.00");
}

#[test]
fn long_settings_are_stored_once_and_a_round_replays_only_with_those_that_it_names() {
    let ruleset = Ruleset::named("roulette-european").unwrap();
    let listed = |max: &str| api::TableSettings {
        betting_millis: 1_000,
        ..limited(|limits| {
            limits.spot_max = ruleset.spots().into_iter().map(|spot| (spot, max.into())).collect()
        })
    };
    let (plain, first) =
        (Recorded::with(ruleset.id(), settings(1_000)).next(), Recorded::with(ruleset.id(), listed("5")));
    let whole = first.events[0].clone();
    let mut second = first.next();
    assert!(
        whole.encoded_len() > 2_000 && second.events[0].encoded_len() < plain.events[0].encoded_len() + 40
    );
    assert_eq!(reason(second.call(Command::Slip(bets("ann", "red=6")), 1_000)), "ABOVE_MAXIMUM");

    let mut named = NamedSettings::default();
    named.follow(&mut Recorded::with(ruleset.id(), listed("6")).events[0]);
    named.follow(&mut second.events[0]);
    assert!(matches!(second.replayed(), Err(Fault::BadOpening(_))));
    named.follow(&mut whole.clone());
    named.follow(&mut second.events[0]);
    assert_eq!(second.next().events[0].opened().unwrap().settings_round, 1);
}
