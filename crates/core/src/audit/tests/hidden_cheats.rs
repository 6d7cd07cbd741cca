//! Cheats that leave every ended round's replay intact, and logs that this build cannot judge.

use super::{
    dishonest_house::{DishonestHouse, OPERATOR, PLAYERS, slip},
    logs::{assert_caught, event, honest, offences, renumber, report, ruleset, run, whole},
};
use crate::{
    api::{self, Event, event::Kind},
    audit::{Offence::*, *},
    fair::{Keys, Seed},
    money::{Amount, Currency},
    table::{Command, Version},
};

fn void(house: &mut DishonestHouse, table: &str) {
    house.call(table, Command::Void { reason: "a test".into() }).unwrap();
}

/// Adds an event to the table's open round, and lets the log go on at another table.
fn append(house: &mut DishonestHouse, table: &str, kind: Option<Kind>) {
    let last = house.events.iter().rfind(|event| event.table == table).unwrap().clone();
    house.events.push(Event {
        sequence: last.sequence + 1,
        at_millis: house.now.0,
        call: None,
        kind,
        ..last
    });
    house.play("shoe", "tie=1");
}

fn settlement(bet: &str, spot: &str, staked: &str, returned: &str, result: api::BetResult) -> Option<Kind> {
    let [operator, player, bet, spot, currency, stake, staked, returned] =
        [OPERATOR, PLAYERS[0], bet, spot, "GEL", staked, staked, returned].map(String::from);
    let result = result.into();
    let settled = api::BetSettled {
        operator,
        player,
        bet,
        spot,
        currency,
        stake,
        staked,
        returned,
        result,
        ..Default::default()
    };
    Some(Kind::BetSettled(settled))
}

/// What `bets` stake and return in all, with the seed and shoe of an ended round and those `actions`, if legal.
fn played(
    house: &DishonestHouse,
    table: &str,
    round: u64,
    bets: &[(&str, u128)],
    actions: &[&str],
) -> Option<[i64; 2]> {
    let proof = house.proof(table, round, None).0;
    let keys = Keys { seed: Seed::clone(&proof.server_seed.0.0), ..proof.keys() };
    let mut scenario = Scenario::new(proof.ruleset.parse().unwrap(), Draws::Fair(keys), Currency::gel());
    scenario.shoe = Some(proof.shoe).filter(|shoe| shoe != "-");
    scenario.bets = bets.iter().map(|&(spot, cents)| (spot.into(), Amount(cents))).collect();
    scenario.actions = actions.iter().map(|&action| action.into()).collect();
    let bets = scenario.settle().ok()?.bets;
    Some([bets.iter().map(|bet| cents(&bet.staked)).sum(), bets.iter().map(|bet| cents(&bet.returned)).sum()])
}

fn cents(amount: &str) -> i64 {
    amount.replace('.', "").parse().unwrap()
}

fn figures(money: &VoidMoney) -> [i64; 3] {
    let known = |amount: &Option<String>| cents(amount.as_ref().unwrap());
    [cents(&money.refunded), known(&money.would_have_returned), known(&money.could_have_returned)]
}

fn kept_after(house: &DishonestHouse) -> Kept {
    Kept { checkpoints: vec![report(house).to_keep().parse().unwrap()], ..house.key() }
}

#[test]
fn an_open_round_is_held_to_every_rule_that_needs_no_seed() {
    let won = api::BetResult::Won;
    let mut house = honest();
    append(&mut house, "wheel", settlement("nobody/1", "red", "1.00", "1000000.00", won));
    assert_caught(&house, WrongPayout, "is paid 1000000.00 GEL by a settlement that is not due");

    let mut house = honest();
    let id = house.call("wheel", slip(PLAYERS[0], "red=1", &[])).unwrap();
    append(&mut house, "wheel", settlement(&format!("{id}/1"), "red", "1.00", "2.00", won));
    assert_caught(&house, WrongPayout, "not due");

    let mut house = honest();
    house.call("wheel", slip(PLAYERS[0], "red=1", &[])).unwrap();
    event!(house, "wheel", 4, SlipPlaced).1.bets[0].stake = "5000.00".into();
    assert_caught(&house, IllegalEvent, "above the maximum");
}

#[test]
fn after_its_draw_an_open_round_settles_only_its_own_bets_once_and_its_money_is_shown_apart() {
    let with = |settlements: &[(&str, &str, &str, api::BetResult)]| {
        let mut house = honest();
        house.open("stud", &ruleset("casino-stud"));
        let id = house.call("stud", slip(PLAYERS[0], "ante=1", &[])).unwrap();
        house.call("stud", slip(PLAYERS[1], "ante=2", &[])).unwrap();
        house.call("stud", Command::Draw(Vec::new())).unwrap();
        for &(place, staked, returned, result) in settlements {
            append(
                &mut house,
                "stud",
                settlement(&format!("{id}/{place}"), "ante", staked, returned, result),
            );
        }
        report(&house)
    };
    let (won, void) = (api::BetResult::Won, api::BetResult::Void);
    let paid = ("1", "1.00", "9.00", won);
    let found = with(&[paid]);
    let apart = &found.unverified_totals[0];
    assert_eq!((found.offences, apart.returned.as_str(), apart.open.as_str()), (0, "9.00", "2.00"));
    for cheat in [
        &[paid, paid][..],
        &[("2", "0.00", "9.00", won)],
        &[("1", "5.00", "9.00", won)],
        &[("1", "1.00", "1.00", void)],
        &[("1", "1.00", "-1.00", api::BetResult::Lost)],
    ] {
        assert_eq!(offences(&with(cheat)), [WrongPayout], "{cheat:?}");
    }
}

#[test]
fn a_round_that_is_over_cannot_keep_its_seed_back() {
    let mut house = honest();
    let ended = event!(house, "wheel", 3, RoundEnded).0;
    house.events.drain(ended..ended + 2);
    assert_caught(&house, MissingRound, "its seed is kept back");
}

#[test]
fn every_state_of_an_honest_open_round_passes() {
    for id in ["blackjack", "big-draw", "wonderland", "casino-holdem", "bura-5"] {
        let mut house = DishonestHouse::new(id);
        house.open("t", &ruleset(id));
        house.play_at_random("t");
        for end in 0..house.events.len().min(70) {
            assert_eq!(run(&house.key(), &house.export(0..end)).unwrap().findings, [], "{id} {end}");
        }
    }
}

#[test]
fn a_voided_hand_shows_the_best_that_its_decisions_could_have_given() {
    let mut house = DishonestHouse::new("good hands");
    house.open("stud", &ruleset("casino-stud"));
    let mut best = 0;
    for round in 1..=12 {
        house.play("stud", "ante=10");
        void(&mut house, "stud");
        let [staked, returned] = played(&house, "stud", round, &[("ante", 1000)], &["call"]).unwrap();
        best += (returned - (staked - 1000)).max(0);
    }
    let found = report(&house);
    assert!(best > 12_000, "these seeds deal some winning hands");
    assert_eq!(figures(&found.void_totals[0]), [12_000, 0, best]);
    let asked_by = found.voids[0].asked_by.as_ref().unwrap();
    assert_eq!((asked_by.key.as_deref(), asked_by.role.as_deref()), (Some("key-1"), Some("admin")));
}

#[test]
fn the_best_of_a_voided_blackjack_hand_is_that_of_every_line_of_play() {
    /// Tries each line by `Scenario`, which takes the defaults when its actions run out.
    fn best(house: &DishonestHouse, round: u64, line: &mut Vec<&'static str>) -> Option<i64> {
        let [staked, returned] = played(house, "t", round, &[("main", 1000)], line)?;
        let longer = ["hit", "stand", "double", "split", "insure", "decline"].map(|action| {
            line.push(action);
            (best(house, round, line), line.pop()).0
        });
        longer.into_iter().flatten().chain([returned - (staked - 1000)]).max()
    }
    let mut house = DishonestHouse::new("blackjack");
    house.open("t", &ruleset("blackjack"));
    for round in 1..=8 {
        house.call("t", slip(PLAYERS[0], "main=10", &[])).unwrap();
        void(&mut house, "t");
        let found = figures(&report(&house).voids.last().unwrap().money[0]);
        let would = played(&house, "t", round, &[("main", 1000)], &[]).unwrap()[1];
        assert_eq!(found, [1000, would, best(&house, round, &mut Vec::new()).unwrap()], "{round}");
    }
    let [_, would, could] = figures(&report(&house).void_totals[0]);
    assert!(could > would);
}

#[test]
fn cancelled_slips_show_what_they_would_have_returned() {
    let mut house = DishonestHouse::new("cancelled");
    house.open("wheel", &ruleset("roulette-european"));
    let every_pocket: String = (0..37).map(|pocket| format!("straight:{pocket}=1 ")).collect();
    let id = house.call("wheel", slip(PLAYERS[1], &every_pocket, &["seed:01"])).unwrap();
    house.call("wheel", Command::Cancel { slip: id }).unwrap();
    house.call("wheel", Command::Draw(Vec::new())).unwrap();
    let found = report(&house);
    assert_eq!((figures(&found.cancellation_totals[0]), found.void_totals.len()), ([3700, 3600, 3600], 0));

    // A side bet is tried beside the main bet that it needs.
    let (mut house, mut would) = (DishonestHouse::new("side bets"), 0);
    house.open("t", &ruleset("blackjack"));
    for round in 1..=30 {
        house.call("t", slip(PLAYERS[0], "main=10", &[])).unwrap();
        let id = house.call("t", slip(PLAYERS[0], "lucky-lucky=1", &[])).unwrap();
        house.call("t", Command::Cancel { slip: id }).unwrap();
        void(&mut house, "t");
        let returned = |bets| played(&house, "t", round, bets, &[]).unwrap()[1];
        would += returned(&[("main", 1000), ("lucky-lucky", 100)]) - returned(&[("main", 1000)]);
    }
    assert!(would > 0);
    assert_eq!(figures(&report(&house).cancellation_totals[0]), [3000, would, would]);
}

#[test]
fn a_match_whose_clocks_end_together_is_listed_like_any_void() {
    let mut house = DishonestHouse::new("tied");
    house.open("t", &ruleset("backgammon-long"));
    house.call("t", slip(PLAYERS[0], "match=100", &["seed:01"])).unwrap();
    house.call("t", slip(PLAYERS[1], "1@match=100", &["seed:02"])).unwrap();
    house.wait("t");
    for player in &PLAYERS[..2] {
        house.call("t", Command::Presence { player: (*player).into(), connected: false }).unwrap();
        house.now.0 -= 10;
    }
    house.wait("t");
    let found = report(&house);
    assert_eq!(
        (found.voids[0].reason.as_str(), &found.voids[0].asked_by),
        ("both players ran out of time at once", &None)
    );
    let [refunded, would, could] = figures(&found.void_totals[0]);
    assert!(refunded == 20_000 && would == could && (18_000..20_000).contains(&would), "{would}");
}

#[test]
fn an_epoch_begins_only_with_a_restore() {
    let (shown, mut house) = (honest(), honest());
    house.events.retain(|event| event.table != "wheel");
    house.notary.epoch = 2;
    assert_caught(&house, TwoHistories, "signed as epoch 2, but no restore in it");

    // In a range, the checkpoint that it goes on from shows the epoch.
    let (kept, size, mut house) = (kept_after(&shown), shown.events.len(), honest());
    house.play("wheel", "red=1");
    house.notary.epoch = 2;
    assert_eq!(offences(&run(&kept, &house.export(size..house.events.len())).unwrap()), [TwoHistories]);
}

#[test]
fn a_checkpoint_from_before_a_restore_is_checked_up_to_the_restore() {
    let restored = |bets| {
        let mut house = honest();
        house.play("wheel", bets);
        let (kept, size) = (kept_after(&house), house.events.len());
        house.declare_restore();
        ["wheel", "shoe"].into_iter().for_each(|table| house.abandon(table));
        (house, kept, size)
    };
    let ((house, kept, size), (rewritten, ..)) = (restored("red=1"), restored("black=1"));
    let found = |house: &DishonestHouse, kept: &Kept, part| {
        let found = run(kept, &house.export(part)).unwrap();
        (offences(&found), found.unchecked.len())
    };
    for part in [0..house.events.len(), size - 1..house.events.len(), 0..size, size..size] {
        assert_eq!(found(&house, &kept, part.clone()), (vec![], 0), "{part:?}");
        assert_eq!(found(&rewritten, &kept, part.clone()), (vec![TwoHistories], 0), "{part:?}");
    }

    // What was signed beyond the restore is gone, and nobody can compare it.
    let mut longer = honest();
    longer.play("wheel", "red=1");
    longer.call("shoe", slip(PLAYERS[0], "tie=1", &[])).unwrap();
    assert_eq!(found(&house, &kept_after(&longer), 0..house.events.len()), (vec![], 1));
}

#[test]
fn a_range_is_held_to_the_rounds_that_the_last_audit_left_open() {
    let mut house = honest();
    house.call("wheel", slip(PLAYERS[0], "red=500", &[])).unwrap();
    let (kept, size, opened) =
        (kept_after(&house), house.events.len(), event!(house, "wheel", 4, RoundOpened).0);
    house.play("shoe", "tie=1");
    let export = house.export(size..house.events.len());
    let without = |indices: &[usize]| -> String {
        let is_kept =
            |line: &&str| !indices.iter().any(|index| line.starts_with(&format!("{{\"index\":{index},")));
        export.split_inclusive('\n').filter(is_kept).collect()
    };
    let found = run(&kept, &export).unwrap();
    assert_eq!((found.offences, found.warnings.len()), (0, 0));
    assert_eq!(offences(&run(&kept, &without(&[opened, size - 1])).unwrap()), [MissingRound]);
    assert_eq!(offences(&run(&kept, &without(&[size - 1])).unwrap()), [MissingEvent]);
    let alone = run(&house.key(), &without(&[opened, size - 1])).unwrap();
    assert!(alone.warnings[0].contains("that the last audit wrote with --keep"));
}

#[test]
fn a_later_checkpoint_is_not_checked_and_says_how_far_to_export() {
    let house = honest();
    let found = run(&kept_after(&house), &house.export(0..10)).unwrap();
    assert_eq!(found.offences, 0);
    assert!(
        found.unchecked[0].ends_with(&format!("export with --to {}", house.events.len())),
        "{:?}",
        found.unchecked
    );
}

#[test]
fn events_that_are_dated_back_bring_a_warning() {
    for (millis, warns) in [(40 * 86_400_000, true), (59_000, false)] {
        let mut house = honest();
        house
            .events
            .iter_mut()
            .filter(|event| event.table == "shoe")
            .for_each(|event| event.at_millis -= millis);
        let found = report(&house);
        assert_eq!(
            (found.offences, found.warnings.iter().any(|warning| warning.contains("of table shoe"))),
            (0, warns)
        );
    }
}

#[test]
fn the_version_of_the_rules_may_rise_and_never_goes_back() {
    let mut house = DishonestHouse::new("versions");
    house.version = Version::One;
    house.open("wheel", &ruleset("roulette-european"));
    house.version = Version::Two;
    (0..2).for_each(|_| house.play("wheel", "red=1"));
    let found = report(&house);
    assert_eq!((found.offences, found.rules_versions), (0, [(1, 1), (2, 1)].into()));
    house.version = Version::One;
    house.open("other", &ruleset("big-draw"));
    assert_caught(&house, OlderRules, "under version 1 of the table's rules, after version 2");
}

#[test]
fn a_void_after_the_draw_needs_an_admins_key_on_the_record() {
    for role in [api::KeyRole::Backend, api::KeyRole::Unspecified] {
        let mut house = DishonestHouse::new("role");
        house.open("stud", &ruleset("casino-stud"));
        house.play("stud", "ante=1");
        void(&mut house, "stud");
        let at = event!(house, "stud", 1, RoundVoided).0;
        house.events[at].call.as_mut().unwrap().set_role(role);
        assert_caught(&house, IllegalEvent, "only an admin");
    }
}

#[test]
fn what_this_build_does_not_know_accuses_no_one_and_hides_no_finding() {
    type Change = fn(&mut DishonestHouse);
    let changes: [(Change, &str); 5] = [
        (|house| house.events.push(Event { at_millis: house.now.0, ..Event::default() }), "of a kind"),
        (|house| append(house, "wheel", None), "table wheel, round 4 has event"),
        (
            |house| {
                let at = event!(house, "wheel", 2, Drawn).0;
                house.events.insert(at, Event { kind: None, call: None, ..house.events[at].clone() });
                renumber(house);
            },
            "table wheel, round 2 has event",
        ),
        (|house| event!(house, "shoe", 4, RoundOpened).1.rules_version = 3, "version 3 of the table's rules"),
        (
            |house| {
                let text = ruleset("sic-bo").text().replace("engine = 1", "engine = 2");
                let kind = Some(Kind::RulesetInstalled(api::RulesetInstalled { text }));
                house.events.push(Event { at_millis: house.now.0, kind, ..Event::default() });
            },
            "`engine` is 2",
        ),
    ];
    for (change, words) in changes {
        let mut house = honest();
        change(&mut house);
        let why = run(&house.key(), &whole(&house)).unwrap_err().to_string();
        assert!(why.contains(words), "{why}");

        event!(house, "shoe", 1, BetSettled).1.returned = "777.00".into();
        let found = report(&house);
        assert!(offences(&found) == [WrongPayout] && found.unchecked[0].contains(words), "{found:?}");
    }
}
