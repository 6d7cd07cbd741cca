//! Tables whose draws a dealer reports.

use cutcard::api::{DrawsRetracted, event::Kind};

use super::{books::sheets, folder, house::House, scope};
use crate::status::Status;

fn studio(ruleset: &str) -> House {
    let mut house = House::new(ruleset, 0, scope());
    house.dealer = Some("d-1");
    house
}

#[test]
fn an_honest_studio_passes_for_its_table_dealer_and_device() {
    for (ruleset, spot) in [
        ("roulette-quantum", "red"),
        ("sic-bo", "big"),
        ("baccarat", "banker"),
        ("blackjack", "main"),
        ("casino-holdem", "ante"),
        ("wonderland", "number:1"),
    ] {
        let mut house = studio(ruleset);
        for _ in 0..1000 {
            let deal = house.peek(spot, 100);
            house.play(&deal);
        }
        let results = house.results();
        assert_eq!(results.alarms, [""; 0], "{ruleset}");
        let found = Vec::from_iter(results.outcomes.iter().map(|of| (&*of.table, of.rounds, of.verdict)));
        let expected = ["dealer:house/d-1", "device:house/w-1", "one"].map(|of| (of, 1000, Status::Pass));
        assert_eq!(found, expected, "{ruleset}");
    }
}

#[test]
fn the_dealer_who_favours_a_pocket_is_named_and_the_other_is_not() {
    let mut house = studio("roulette-european");
    for round in 0..2000 {
        house.dealer = Some(["d-1", "d-2"][round % 2]);
        let mut deal = house.peek("red", 100);
        while round % 40 == 1 && deal.reported != ["17"] {
            deal = house.peek("red", 100);
        }
        house.play(&deal);
    }
    let results = house.results();
    assert_eq!([results.outcomes[0].verdict, results.outcomes[1].verdict], [Status::Pass, Status::Fail]);
    assert!(
        results.alarms.iter().any(|alarm| alarm.starts_with("the draws of dealer:house/d-2 fail frequency"))
    );
}

#[test]
fn a_result_that_was_not_the_reported_one_is_an_alarm() {
    for reported in [&["37"][..], &[], &["0", "0"], &["0"]] {
        let mut house = studio("roulette-european");
        let mut deal = house.peek("red", 100);
        assert_ne!(deal.reported, ["0"]);
        deal.reported = reported.iter().map(ToString::to_string).collect();
        house.play(&deal);
        assert!(house.results().alarms[0].contains("could not be had again in 1 round"), "{reported:?}");
    }
}

#[test]
fn a_correction_is_booked_on_its_own_day_and_listed_with_a_retraction() {
    let mut house = studio("roulette-european");
    let deal =
        std::iter::repeat_with(|| house.peek("straight:17", 1000)).find(|deal| deal.returned > 0).unwrap();
    house.place(&deal);
    house.report(&["5".into()]);
    house.record(Kind::DrawsRetracted(DrawsRetracted { first: 0, reason: "no spin".into() }));
    house.finish(&deal);
    house.at = "2026-11-02T09:00Z".parse().unwrap();
    house.correct(&["34"], "-360.00");

    let mut sheet = sheets(folder(&house.results(), None).path());
    assert_eq!(
        sheet("GGR by day"),
        [
            "(2026, 11, 1) north roulette-european GEL cash #1 #10 #360 #0 #-350 #-35 #0",
            "(2026, 11, 2) north roulette-european GEL cash #0 #0 #0 #-360 #360 #0",
        ]
    );
    assert!(sheet("Summary").contains(&"cash GEL #1 #10 #360 #-360 #10 #1 #0".into()));
    assert!(
        sheet("Voids and corrections")[0]
            .ends_with("ann one #1 roulette-european slip/1 GEL cash #-360 correction north a misread")
    );
    let events = sheet("Significant events");
    assert!(events[0].ends_with("draws taken back one, round 1 north no spin 5"), "{events:?}");
    assert!(events[2].ends_with("round corrected one, round 1 north a misread 17 34"), "{events:?}");
}
