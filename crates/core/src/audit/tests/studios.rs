//! Studio tables, from the dealer's calls to the proof and the audit.

use serde_json::json;

use super::{
    dishonest_house::{DishonestHouse, OPERATOR, PLAYERS, slip},
    logs::{assert_caught, event, offences, renumber, report, ruleset, run, whole},
};
use crate::{
    api::{self, Event, KeyRole, Phase, event::Kind},
    audit::{Offence::*, *},
    games::{Ruleset, Seating},
    money::Currency,
    table::{Act, Command, Deal, Due, Refusal, Time, Update, View, Viewer},
};

/// A house with the studio table `t`.
fn studio(ruleset: &Ruleset, confirms: bool) -> DishonestHouse {
    let mut house = DishonestHouse::new(ruleset.id());
    (house.settings.source, house.settings.confirm_results) = (api::Source::Studio.into(), Some(confirms));
    house.open("t", ruleset);
    house
}

/// The same, once it has taken `bets` and closed.
fn closed(id: &str, bets: &str) -> DishonestHouse {
    let mut house = studio(&ruleset(id), false);
    close(&mut house, bets);
    house
}

fn close(house: &mut DishonestHouse, bets: &str) {
    house.call("t", slip(PLAYERS[0], bets, &[])).unwrap();
    house.call("t", Command::CloseBetting).unwrap();
}

fn act(house: &mut DishonestHouse, action: &str) -> Result<String, Refusal> {
    let turn = View(house.round("t"))
        .round(Viewer { operator: OPERATOR, player: PLAYERS[0] })
        .turn
        .unwrap_or_default();
    let price = turn.choices.iter().find(|choice| choice.action == action).map(|choice| choice.price.clone());
    let (player, action, price) = (PLAYERS[0].into(), action.into(), price.unwrap_or_default());
    house.call("t", Command::Act(Act { player, seat: 0, turn: turn.number, action, price }))
}

fn awaited(house: &DishonestHouse) -> String {
    house.seen("t").awaited.map(|awaited| format!("{}: {}", awaited.index, awaited.what)).unwrap_or_default()
}

/// Every return, or with `adjustments` every one of those.
fn money(house: &DishonestHouse, adjustments: bool) -> Vec<&str> {
    let amounts = house.events.iter().filter_map(|event| match &event.kind {
        Some(Kind::BetSettled(settled)) if !adjustments => Some(settled.returned.as_str()),
        Some(Kind::BetAdjusted(adjusted)) if adjustments => Some(adjusted.amount.as_str()),
        _ => None,
    });
    amounts.collect()
}

fn correct(house: &mut DishonestHouse, draws: &str) -> Result<(), Refusal> {
    ["key-1", "key-2"].into_iter().try_for_each(|key| house.correct(("t", 1), draws, key))
}

fn house_games() -> impl Iterator<Item = &'static Ruleset> {
    Ruleset::built_in()
        .iter()
        .filter(|ruleset| ruleset.seating() != Seating::Match && !ruleset.spots().is_empty())
}

#[test]
fn every_house_game_is_played_proved_corrected_and_audited_at_a_studio_table() {
    assert_eq!(house_games().count(), 20);
    let (mut retractions, mut adjusted) = (0, 0);
    for (ruleset, confirms) in house_games().flat_map(|ruleset| [(ruleset, false), (ruleset, true)]) {
        let (mut house, id) = (studio(ruleset, confirms), ruleset.id());
        let rounds = if id == "wonderland" { 20 } else { 4 };
        (0..rounds).for_each(|_| house.play_at_random("t"));
        for round in 1..=rounds {
            // Each is corrected to the next round's draws, or if its decisions rule that out, called off.
            let other = house.proof("t", round % rounds + 1, None).0.reported.unwrap().join(" ");
            for (draws, key) in
                [&other, ""].into_iter().flat_map(|draws| [(draws, "key-1"), (draws, "key-2")])
            {
                house.correct(("t", round), draws, key).ok();
            }
            for player in PLAYERS.map(Some).into_iter().chain([None]) {
                let found = house
                    .proof("t", round, player)
                    .to_json()
                    .parse::<Proof>()
                    .unwrap()
                    .verify(&house.key())
                    .unwrap();
                assert!(found.holds(), "{id} {round} {player:?}: {:?}", found.failure);
            }
        }
        let (found, size) = (report(&house), house.events.len());
        assert_eq!((found.findings.as_slice(), found.studios.rounds), (&[][..], rounds), "{id}");
        retractions += found.studios.retractions.len();
        adjusted += money(&house, true).len();
        for cut in (1..6).map(|part| size * part / 6).chain(size - 3..size) {
            for part in [0..cut, cut..size] {
                assert_eq!(
                    run(&house.key(), &house.export(part.clone())).unwrap().findings,
                    [],
                    "{id} {part:?}"
                );
            }
        }
    }
    assert!(retractions > 20 && adjusted > 200, "{retractions} {adjusted}");
}

#[test]
fn a_dealt_round_pays_what_the_same_draws_pay_in_settle() {
    let cards = "Ah Kh 2c 7d Qh Jh Th 3s 4s 9c 9d 8c";
    for (id, bets, draws, actions) in [
        ("roulette-american", "straight:00=1 red=2", "00", ""),
        ("sic-bo", "triple:4=1 big=2", "4 4 4", ""),
        ("baccarat", "player=10 banker=10 tie=1", "2c 3d 2h Ks 4c 5d", ""),
        ("dragon-tiger", "dragon=5 tie=1", "9c 9d", ""),
        ("casino-holdem", "ante=10 bonus=1", cards, "call"),
        ("casino-stud", "ante=10", "Ah Ad 2c 7d 9s Kh Ks 3s 4s 9c", "call"),
        ("three-card-brag", "ante=10 pair-plus=1", cards, "play"),
        ("blackjack", "main=10 perfect-pairs=1", "8h 6d 8s Tc 3c 9d Ks 7h", "split hit stand stand"),
    ] {
        let (mut house, mut given, mut decisions) = (closed(id, bets), draws.split(' '), actions.split(' '));
        while house.round("t").number() == 1 {
            match house.seen("t").awaited {
                Some(_) => house.report("t", given.next().unwrap()),
                None => act(&mut house, decisions.next().unwrap()),
            }
            .unwrap();
        }
        let mut scenario = Scenario::new(ruleset(id), Draws::Given(draws.into()), Currency::gel());
        let bet = |bet: &str| {
            bet.split_once('=').map(|(spot, stake)| (spot.into(), Currency::gel().parse(stake).unwrap()))
        };
        scenario.bets = bets.split(' ').filter_map(bet).collect();
        scenario.actions = actions.split_whitespace().map(String::from).collect();
        let (settled, proof) = (scenario.settle().unwrap(), house.proof("t", 1, Some(PLAYERS[0])).0);
        assert!(
            proof.bets.iter().map(|bet| &bet.returned).eq(settled.bets.iter().map(|bet| &bet.returned)),
            "{id}"
        );
        assert_eq!((proof.reported.unwrap(), proof.draws.len()), (settled.draws, 0), "{id}");
    }
}

#[test]
fn a_round_says_what_it_waits_for_and_takes_nothing_else() {
    let mut house = studio(&ruleset("baccarat"), false);
    assert_eq!(house.report("t", "2c"), Err(Refusal::BettingOpen));
    close(&mut house, "banker=10");
    assert_eq!(
        (awaited(&house), house.seen("t").phase()),
        ("0: the player's first card".into(), Phase::Closed)
    );
    house.report("t", "9h 10s Kd").unwrap();
    assert_eq!(awaited(&house), "3: the banker's second card");
    for (draws, why) in [("37", "needs a card"), ("7c 2c", "draw 4 is one too many"), ("", "at least one")] {
        assert!(house.report("t", draws).unwrap_err().to_string().contains(why), "{draws}");
    }
    house.report("t", "7c").unwrap();
    assert_eq!(money(&house, false), ["0.00"]);

    assert!(
        closed("roulette-european", "red=1")
            .report("t", "37")
            .unwrap_err()
            .to_string()
            .contains("from 0 to 36")
    );
    assert!(
        closed("big-draw", "ticket=1").report("t", "5 6 5").unwrap_err().to_string().contains("none is left")
    );
}

#[test]
fn what_a_real_dealer_draws_after_the_decisions_is_not_taken_before_them() {
    let mut house = closed("casino-holdem", "ante=10");
    assert!(house.report("t", "Ah Kh 2c 7d Qh Jh Th 3s").is_err());
    house.report("t", "Ah Kh 2c 7d Qh Jh Th").unwrap();
    assert!(matches!(house.report("t", "3s"), Err(Refusal::NotAwaited { .. })));
    act(&mut house, "call").unwrap();
    assert_eq!(
        (awaited(&house), act(&mut house, "fold")),
        ("7: the board's fourth card".into(), Err(Refusal::AwaitsDealer))
    );

    let mut house = closed("wonderland", "magic-dice=1");
    house.report("t", "magic-dice").unwrap();
    assert!(house.report("t", "1").is_err());
    act(&mut house, "die:white").unwrap();
    assert_eq!(awaited(&house), "1: the red die");
    house.report("t", "1 5").unwrap();
    assert_eq!(money(&house, false), ["11.00"], "the white die's cell of the first row awards 10");

    let mut house = closed("big-draw", "ticket=1");
    let balls: Vec<String> = (1..=21).map(|ball| ball.to_string()).collect();
    assert!(house.report("t", &balls.join(" ")).is_err());
    house.report("t", &balls[..20].join(" ")).unwrap();
    act(&mut house, "buy").unwrap();
    assert_eq!(awaited(&house), "20: ball 21");
}

#[test]
fn a_hole_card_is_in_no_view_and_no_event_until_the_round_ends() {
    for (id, bets, draws, hidden) in [
        ("blackjack", "main=10", "8h 6d 9s Qc", &["Qc"][..]),
        ("casino-stud", "ante=10", "Ah Ad 2c 7d 9s Kh Ks 3s 4s 9c", &["Ks", "3s", "4s", "9c"]),
        ("casino-holdem", "ante=10", "Ah Kh 2c 7d Qh Jh Th", &["2c", "7d"]),
    ] {
        let mut house = closed(id, bets);
        house.report("t", draws).unwrap();
        let events: String = house.events.iter().map(|event| event.to_json().to_string()).collect();
        let shown = format!(
            "{events} {:?}",
            View(house.round("t")).round(Viewer { operator: OPERATOR, player: PLAYERS[0] })
        );
        for card in draws.split(' ') {
            assert_eq!(shown.contains(&format!("\"{card}\"")), !hidden.contains(&card), "{id} {card}");
        }
    }
}

#[test]
fn software_draws_come_from_the_seed_without_a_word_for_the_pocket_and_show_before_it() {
    let mut house = closed("roulette-quantum", "red=1");
    let early = house.seen("t").outcome.unwrap().to_json()["roulette"].clone();
    house.report("t", "17").unwrap();
    let proof = house.proof("t", 1, None).0;
    let late = &proof.outcome.as_ref().unwrap()["roulette"];
    assert_eq!(
        (&early["pocket"], &late["pocket"], &early["lucky"]),
        (&json!(""), &json!("17"), &late["lucky"])
    );

    // The count of lucky numbers is the first draw of the round's stream.
    let rules: toml::Table = toml::from_str(&proof.ruleset).unwrap();
    let list = |key: &str| rules["lucky"]["count"][key].clone().try_into::<Vec<u32>>().unwrap();
    let count = list("values")[proof.keys().key(crate::fair::Purpose::Draw).stream().pick(&list("weights"))];
    assert_eq!(
        (proof.draws[0].clone(), late["lucky"].as_array().unwrap().len()),
        (count.to_string(), count as usize)
    );

    assert_eq!(
        closed("roulette-spread", "red=1").seen("t").outcome,
        None,
        "the inner wheel waits for the ball"
    );
    let lit = closed("sic-bo-multiplier", "big=1").seen("t").outcome.unwrap().to_json();
    assert!(lit["sic_bo"]["dice"] == json!([]) && lit["sic_bo"]["lit"] != json!([]), "{lit}");
}

#[test]
fn the_real_shoe_is_tracked_through_voids_until_it_is_changed() {
    let full = ruleset("dragon-tiger").game().shoe().unwrap().decks;
    let mut house = closed("dragon-tiger", "tie=1");
    house.report("t", "As").unwrap();
    house.call("t", Command::Void { reason: "a dropped card".into() }).unwrap();
    for _ in 1..full {
        close(&mut house, "tie=1");
        let other = format!("{}c", house.round("t").number());
        house.report("t", &format!("As {other}")).unwrap();
    }
    assert_eq!((house.seen("t").shoe.as_str(), &house.seen("t").studio_shoe[51..]), ("-", "0"));
    close(&mut house, "tie=1");
    assert!(house.report("t", "As").unwrap_err().to_string().contains("none is left"));
    assert!(matches!(house.call("t", Command::Deal(Deal::ChangeShoe)), Err(Refusal::BettingClosed { .. })));
    house.report("t", "Kd Kh").unwrap();
    house.call("t", Command::Deal(Deal::ChangeShoe)).unwrap();
    close(&mut house, "tie=1");
    house.report("t", "As As").unwrap();
    assert_eq!(report(&house).findings, []);
    event!(house, "t", 2, RoundOpened).1.studio_shoe.replace_range(51.., &full.to_string());
    assert_eq!(offences(&report(&house)), [WrongShoe]);

    let fresh = ruleset("dragon-tiger").with_options(&[("fresh_shoe".into(), "true".into())].into()).unwrap();
    let mut house = studio(&fresh, false);
    for _ in 0..=full {
        close(&mut house, "tie=1");
        house.report("t", "As Kd").unwrap();
    }
}

#[test]
fn a_result_pays_only_once_it_is_confirmed_and_a_retraction_is_listed_with_its_money() {
    let mut house = studio(&ruleset("roulette-european"), true);
    close(&mut house, "straight:17=10 straight:20=1");
    house.report("t", "17").unwrap();
    assert!(money(&house, false).is_empty() && house.seen("t").awaited.unwrap().confirmation);
    assert!(house.call("t", Command::Deal(Deal::Confirm { count: 2 })).is_err());
    house.call("t", Command::Deal(Deal::Retract { first: 0, reason: "no spin".into() })).unwrap();
    house.report("t", "20").unwrap();
    house.call("t", Command::Deal(Deal::Confirm { count: 1 })).unwrap();
    assert_eq!(money(&house, false), ["0.00", "36.00"]);

    let listed = serde_json::to_value(&report(&house).studios.retractions[0]).unwrap();
    assert_eq!(
        (&listed["draws"], &listed["reason"], &listed["asked_by"]["key"]),
        (&json!(["17"]), &json!("no spin"), &json!("key-1"))
    );
    assert_eq!(listed["moved"], json!({ "GEL": { "to_players": "36.00", "from_players": "360.00" } }));
}

#[test]
fn only_a_dealer_reports_and_after_the_close_no_backend_voids() {
    let mut house = closed("roulette-european", "red=1");
    let void = || Command::Void { reason: "it lost".into() };
    house.role = KeyRole::Backend;
    assert_eq!(
        [house.report("t", "1"), house.call("t", void())],
        [Err(Refusal::DealerOnly), Err(Refusal::AdminOnly)]
    );
    house.role = KeyRole::Dealer;
    house.report("t", "1").unwrap();
    for command in [slip(PLAYERS[0], "red=1", &[]), void(), Command::Close] {
        assert_eq!(house.call("t", command), Err(Refusal::NotForDealers));
    }
    house.call("t", Command::CloseBetting).unwrap();
    assert_eq!(report(&house).studios.draws_by, [(format!("{OPERATOR} dealer key-1"), 1)].into());

    let at = event!(house, "t", 1, DrawsReported).0;
    house.events[at].call.as_mut().unwrap().set_role(KeyRole::Backend);
    assert_caught(&house, IllegalEvent, "cannot speak for a studio");
}

#[test]
fn a_missing_result_voids_the_round_only_if_nothing_was_sold_or_reported() {
    let mut house = closed("roulette-quantum", "red=1");
    let closed_at = house.now;
    house.wait("t");
    assert_eq!((house.now, money(&house, false)), (closed_at + 60_000, vec!["1.00"]));
    assert_eq!(report(&house).refunds_without_result[0].refunded, "1.00");

    let mut reported = closed("baccarat", "tie=1");
    reported.report("t", "9h").unwrap();
    for mut house in [reported, closed("big-draw", "ticket=1")] {
        assert!(matches!(house.round("t").deadline(), Some((Time(_), Due::Overdue))));
        house.wait("t");
        assert!(house.seen("t").awaited.unwrap().overdue && house.round("t").deadline().is_none());
        assert_eq!(report(&house).findings, []);
    }
}

#[test]
fn a_tables_source_is_fixed_and_only_games_against_the_house_are_dealt() {
    let mut house = studio(&ruleset("sic-bo"), true);
    let mut update = |source: api::Source| {
        let limits = house.round("t").plan().settings.stored().limits.clone();
        let settings = Some(api::TableSettings {
            limits,
            source: source.into(),
            confirm_results: (source == api::Source::Seeded).then_some(false),
            ..Default::default()
        });
        let command =
            house.round("t").updating(&Update { settings, ..Update::default() }, &ruleset("sic-bo"))?;
        house.call("t", command)
    };
    assert!(update(api::Source::Seeded).unwrap_err().to_string().contains("fixed when it is created"));
    update(api::Source::Unspecified).unwrap();
    house.call("t", Command::Void { reason: "a test".into() }).unwrap();
    let kept = house.round("t").plan().settings.stored();
    assert_eq!((kept.source(), kept.confirm_results), (api::Source::Studio, Some(true)));
    for id in ["dominoes", "draw-dice"] {
        assert!(
            crate::table::Plan::new("house", ruleset(id), kept.clone())
                .unwrap_err()
                .to_string()
                .contains("is none")
        );
    }
}

#[test]
fn a_correction_takes_two_admins_and_adjusts_from_what_stands() {
    let mut house = closed("roulette-european", "straight:17=10 straight:20=1 black=5");
    house.report("t", "17").unwrap();
    for (draws, key) in [("20", "key-1"), ("20", "key-1"), ("21", "key-2"), ("20", "")] {
        house.correct(("t", 1), draws, key).unwrap();
    }
    assert_eq!(money(&house, true), [""; 0]);
    house.correct(("t", 1), "20", "key-2").unwrap();
    assert_eq!(money(&house, true), ["-360.00", "36.00"]);
    correct(&mut house, "").unwrap();
    assert_eq!(money(&house, true)[2..], ["10.00", "-35.00", "-5.00"]);
    assert_eq!(money(&house, false), ["360.00", "0.00", "10.00"]);

    let found = report(&house);
    let seconded = serde_json::to_value(&found.studios.corrections[4]).unwrap();
    assert_eq!(
        (&seconded["first_asked_by"]["key"], &seconded["asked_by"]["key"]),
        (&json!("key-1"), &json!("key-2"))
    );
    assert_eq!(
        (&seconded["before"], &seconded["moved"]["GEL"]),
        (&json!(["17"]), &json!({ "to_players": "36.00", "from_players": "360.00" }))
    );
    assert_eq!(
        (found.studios.adjusted[OPERATOR]["GEL"].as_str(), found.totals[0].returned.as_str()),
        ("-354.00", "370.00")
    );

    let proof = house.proof("t", 1, Some(PLAYERS[0]));
    let verified = proof.verify(&house.key()).unwrap();
    assert!(verified.holds() && verified.attested == ["17"] && verified.assurance.is_none());
    let edited: Proof = proof.to_json().replace("\"-360.00\"", "\"-370.00\"").parse().unwrap();
    assert_eq!(edited.verify(&Kept::default()).unwrap().failure.unwrap().step, Step::Corrections);
}

#[test]
fn a_round_that_cannot_be_corrected_says_why() {
    let mut house = closed("blackjack", "main=10");
    house.report("t", "8h 6d 5s Qc").unwrap();
    act(&mut house, "hit").unwrap();
    house.report("t", "Kd").unwrap();
    for (draws, why) in [
        ("Ah 6d Ks Qc", "a decision that was taken is impossible"),
        ("8h 6d 5s Qc 2d", "a decision that nobody took"),
        ("8h 6d 5s Qc", "draw 4, seat 0's third card, is missing"),
        ("8h 6d 5s Qc Kd 2c", "one too many"),
        ("8h 6d 5s Qc 1x", "needs a card"),
    ] {
        assert!(correct(&mut house, draws).unwrap_err().to_string().contains(why), "{draws}");
    }
    house.role = KeyRole::Backend;
    assert_eq!(correct(&mut house, ""), Err(Refusal::AdminOnly));
    house.role = KeyRole::Admin;
    correct(&mut house, "8h 6d 5s Qc 8d 2c").unwrap();
    assert_eq!(money(&house, true), ["20.00"], "21 beats 18");

    let mut seeded = DishonestHouse::new("seeded");
    seeded.open("t", &ruleset("roulette-european"));
    seeded.play("t", "red=1");
    assert!(correct(&mut seeded, "1").unwrap_err().to_string().contains("never corrected"));
}

#[test]
fn a_late_bet_an_early_payment_and_an_adjustment_that_the_rules_do_not_give_are_findings() {
    let mut house = closed("baccarat", "tie=1");
    house.report("t", "9h").unwrap();
    let (placed, honest) = (event!(house, "t", 1, SlipPlaced).0, house.events.clone());
    let call = house.events[placed].call.clone().map(|call| api::Call { id: "late".into(), ..call });
    house.events.push(Event { call, at_millis: house.now.0, ..house.events[placed].clone() });
    renumber(&mut house);
    assert_caught(&house, LateBet, "betting closed");

    house.events = honest;
    house.report("t", "9d Ks Kd").unwrap();
    let at = event!(house, "t", 1, BetSettled).0;
    let paid = house.events[at].clone();
    house.events.truncate(placed + 3);
    house.events.push(paid);
    renumber(&mut house);
    assert_caught(&house, WrongPayout, "not due");

    type Cheat = fn(&mut Vec<Event>);
    let cheats: [Cheat; 5] = [
        |events| {
            let Some(Kind::BetAdjusted(adjusted)) = &mut events.last_mut().unwrap().kind else { panic!() };
            adjusted.amount = "-370.00".into();
        },
        |events| events.push(events.last().unwrap().clone()),
        // The second admin is the first again; nobody asked first; nobody asked at all.
        |events| {
            events
                .iter_mut()
                .filter_map(|event| event.call.as_mut())
                .for_each(|call| call.key = call.key.replace('2', "1"))
        },
        |events| drop(events.drain(events.len() - 5..events.len() - 3)),
        |events| drop(events.drain(events.len() - 5..events.len() - 1)),
    ];
    for cheat in cheats {
        let mut house = closed("roulette-european", "straight:17=10");
        house.report("t", "17").unwrap();
        correct(&mut house, "20").unwrap();
        cheat(&mut house.events);
        assert_caught(&house, WrongAdjustment, "table t, round 1");
    }

    let mut house = closed("roulette-european", "straight:17=10");
    house.report("t", "17").unwrap();
    correct(&mut house, "20").unwrap();
    let without: String =
        whole(&house).split_inclusive('\n').filter(|line| !line.starts_with("{\"recalled")).collect();
    assert_eq!(offences(&run(&house.key(), &without).unwrap()), [WrongAdjustment]);
}
