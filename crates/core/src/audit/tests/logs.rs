//! Each dishonest log here is hashed and signed correctly by the house that tells it, unless the test is
//! about the file.

use std::{collections::HashMap, io::Cursor};

use super::dishonest_house::{DishonestHouse, OPERATOR, PLAYERS, slip};
use crate::{
    api::{self, Event, event::Kind},
    audit::{Offence::*, *},
    fair::{Seed, Terms},
    games::Ruleset,
    log::Signer,
    table::{self, Command, Time},
};

pub(super) fn ruleset(id: &str) -> Ruleset {
    Ruleset::named(id).unwrap()
}

/// Three rounds each of roulette (`wheel`) and baccarat (`shoe`), in turns. Each has one slip and a cut.
pub(super) fn honest() -> DishonestHouse {
    let mut house = DishonestHouse::new("honest");
    house.open("wheel", &ruleset("roulette-european"));
    house.open("shoe", &ruleset("baccarat"));
    for _ in 0..3 {
        house.play("wheel", "red=10 black=10");
        house.play("shoe", "player=5 banker=5");
    }
    house
}

pub(super) fn run(kept: &Kept, export: &str) -> Result<Report, CannotAudit> {
    Export::open(export.as_bytes())?.audit(kept, Cursor::new(Vec::new()), |_| {})
}

pub(super) fn whole(house: &DishonestHouse) -> String {
    house.export(0..house.events.len())
}

pub(super) fn report(house: &DishonestHouse) -> Report {
    run(&house.key(), &whole(house)).unwrap()
}

pub(super) fn offences(report: &Report) -> Vec<Offence> {
    let mut offences: Vec<_> = report.findings.iter().map(|finding| finding.offence).collect();
    offences.dedup();
    offences
}

#[track_caller]
pub(super) fn assert_caught(house: &DishonestHouse, offence: Offence, words: &str) {
    let report = report(house);
    assert_eq!(offences(&report), [offence], "{:#?}", report.findings);
    assert!(report.findings.iter().any(|found| found.to_string().contains(words)), "{:#?}", report.findings);
}

/// The place of a round's first event of a kind, and that event's content.
macro_rules! event {
    ($house:expr, $table:expr, $round:expr, $kind:ident) => {
        ($house.events.iter_mut().enumerate())
            .filter(|(_, event)| event.table == $table && event.round == $round)
            .find_map(
                |(at, event)| if let Some(Kind::$kind(it)) = &mut event.kind { Some((at, it)) } else { None },
            )
            .unwrap()
    };
}

pub(super) use event;

/// Hides the gaps that adding or dropping events has left in each table's sequence numbers.
pub(super) fn renumber(house: &mut DishonestHouse) {
    let mut last = HashMap::<String, u64>::new();
    for event in house.events.iter_mut().filter(|event| !event.table.is_empty()) {
        event.sequence = *last.entry(event.table.clone()).and_modify(|last| *last += 1).or_insert(1);
    }
}

/// A copy of the event at `at` as another call would have made it, at the time of the event at `when`.
fn again(house: &DishonestHouse, at: usize, when: usize) -> Event {
    let call = house.events[at].call.clone().map(|call| api::Call { id: "another".into(), ..call });
    Event { call, at_millis: house.events[when].at_millis, ..house.events[at].clone() }
}

/// Makes a round's commitment, and all that repeats it, fit its present terms and seed.
fn recommit(house: &mut DishonestHouse, table: &str, round: u64) {
    let seed = Seed::try_from(event!(house, table, round, RoundEnded).1.server_seed.as_slice()).unwrap();
    let (origin, opened) = (&house.notary.origin, event!(house, table, round, RoundOpened).1);
    let ruleset = opened.ruleset_hash.as_slice().try_into().unwrap();
    let terms = Terms { origin, table: &table.parse().unwrap(), round, ruleset, shoe: &opened.shoe };
    let commitment = terms.commit(&seed).0.to_vec();
    opened.commitment = commitment.clone();
    event!(house, table, round, SlipPlaced).1.commitment = commitment.clone();
    event!(house, table, round - 1, RoundEnded).1.next_commitment = commitment;
}

fn mean_paytable(house: &mut DishonestHouse) -> Vec<u8> {
    let mean: Ruleset =
        ruleset("roulette-european").text().replace("straight = 35", "straight = 30").parse().unwrap();
    house.install(&mean);
    house.events.rotate_right(1);
    mean.hash().0.to_vec()
}

#[test]
fn an_honest_log_of_every_game_passes_whole_and_in_any_range() {
    let mut house = DishonestHouse::new("every game");
    for ruleset in Ruleset::built_in() {
        house.open(ruleset.id(), ruleset);
    }
    for _ in 0..3 {
        Ruleset::built_in().iter().for_each(|ruleset| house.play_at_random(ruleset.id()));
    }
    let all = report(&house);
    assert_eq!((all.findings.as_slice(), all.warnings.len()), (&[][..], 0));
    assert_eq!(all.rounds as usize, house.events.iter().filter_map(Event::ended).count());
    assert!(all.voids_with_bets > 0 && all.rulesets.iter().all(|used| used.built_in));

    let size = house.events.len();
    let cuts: Vec<usize> = (0..size).step_by(size / 9).chain([size]).collect();
    let parts = cuts.windows(2).map(|part| run(&house.key(), &house.export(part[0]..part[1])).unwrap());
    let mut settlements = 0;
    for part in parts {
        assert_eq!(part.findings, []);
        settlements += part.totals.iter().map(|totals| totals.settlements).sum::<u64>();
    }
    assert_eq!(settlements, all.totals[0].settlements);
}

#[test]
fn a_range_may_start_and_end_at_any_event_and_knows_what_is_open() {
    let house = honest();
    let open = |report: &Report| report.totals.first().map_or("0.00".into(), |totals| totals.open.clone());
    for cut in 0..=house.events.len() {
        let [before, after, empty] = [0..cut, cut..house.events.len(), cut..cut]
            .map(|part| run(&house.key(), &house.export(part)).unwrap());
        assert_eq!(
            [&before, &after, &empty].map(|part| part.offences),
            [0; 3],
            "{cut}: {before:?} {after:?} {empty:?}"
        );
        assert_eq!((open(&empty), open(&after)), (open(&before), "0.00".into()), "{cut}");
    }
}

#[test]
fn totals_voids_and_open_rounds_are_reported() {
    let mut house = DishonestHouse::new("totals");
    house.open("wheel", &ruleset("roulette-european"));
    // Every pocket is covered, so that 37.00 returns 36.00 whatever is drawn.
    let every_pocket: String = (0..37).map(|pocket| format!("straight:{pocket}=1 ")).collect();
    house.play("wheel", &every_pocket);
    house.call("wheel", slip(PLAYERS[0], &every_pocket, &[])).unwrap();
    house.call("wheel", Command::Void { reason: "the camera failed".into() }).unwrap();
    house.call("wheel", slip(PLAYERS[1], "red=2.50", &[])).unwrap();

    let report = report(&house);
    let [staked, returned, refunded, open] = ["74.00", "73.00", "37.00", "2.50"].map(String::from);
    let (operator, currency) = (OPERATOR.into(), String::from("GEL"));
    let money = VoidMoney {
        currency: currency.clone(),
        refunded: refunded.clone(),
        would_have_returned: Some("36.00".into()),
        could_have_returned: Some("36.00".into()),
    };
    assert_eq!(
        report.totals,
        [Totals { operator, currency, settlements: 74, staked, returned, refunded, open }]
    );
    assert_eq!(
        (report.voids[0].round, &report.voids[0].money, &report.void_totals),
        (2, &vec![money.clone()], &vec![money])
    );
    assert_eq!((report.open_rounds[0].round, report.open_rounds[0].stakes["GEL"].as_str()), (3, "2.50"));
    assert_eq!((report.rounds, report.offences), (2, 0));
}

#[test]
fn a_changed_outcome_is_caught_though_it_is_paid_to_match() {
    let mut house = honest();
    let zero = api::RouletteOutcome { pocket: "0".into(), colour: "green".into(), ..Default::default() };
    event!(house, "wheel", 2, RoundEnded).1.outcome =
        Some(api::Outcome { game: Some(api::outcome::Game::Roulette(zero)) }.into());
    assert_caught(&house, ChangedOutcome, "table wheel, round 2: it shows");

    for event in house.events.iter_mut().filter(|event| event.table == "wheel" && event.round == 2) {
        if let Some(Kind::BetSettled(settled)) = &mut event.kind {
            (settled.returned, settled.line) = ("0.00".into(), "lose".into());
            settled.set_result(api::BetResult::Lost);
        }
    }
    assert_caught(&house, ChangedOutcome, "but its seed gives");
}

#[test]
fn a_short_payment_is_caught() {
    let mut house = honest();
    let settlements = house.events.iter_mut().filter_map(|event| match &mut event.kind {
        Some(Kind::BetSettled(settled)) if settled.returned == "20.00" => Some(settled),
        _ => None,
    });
    settlements.last().unwrap().returned = "19.99".into();
    assert_caught(&house, WrongPayout, r#"returned "19.99", where the rules give "20.00""#);
}

#[test]
fn a_bet_that_settles_twice_is_caught() {
    let mut house = honest();
    let at = event!(house, "wheel", 2, RoundEnded).0;
    house.events.insert(at, house.events[at - 1].clone());
    renumber(&mut house);
    assert_caught(&house, WrongPayout, "not due");
}

#[test]
fn a_bet_that_never_settles_is_caught() {
    let mut house = honest();
    let at = event!(house, "wheel", 2, BetSettled).0;
    house.events.remove(at);
    renumber(&mut house);
    assert_caught(&house, UnsettledBet, "is never settled");

    let mut house = honest();
    let (drawn, ended) = (event!(house, "wheel", 2, Drawn).0, event!(house, "wheel", 2, RoundEnded).0);
    house.events.drain(drawn..=ended);
    renumber(&mut house);
    assert_caught(&house, UnsettledBet, "left without an end");
}

#[test]
fn a_swapped_seed_is_caught() {
    let mut house = honest();
    event!(house, "wheel", 3, RoundEnded).1.server_seed = vec![1; 32];
    assert_caught(&house, SwappedSeed, "round 3: the round is committed to");

    // The house rewrites the round's commitment too, but not the promise that ended the round before.
    let promised = event!(house, "wheel", 2, RoundEnded).1.next_commitment.clone();
    recommit(&mut house, "wheel", 3);
    event!(house, "wheel", 2, RoundEnded).1.next_commitment = promised;
    assert_eq!(offences(&report(&house))[0], SwappedSeed);
}

#[test]
fn a_seed_that_was_revealed_before_is_caught() {
    let mut house = honest();
    event!(house, "wheel", 3, RoundEnded).1.server_seed =
        event!(house, "shoe", 1, RoundEnded).1.server_seed.clone();
    recommit(&mut house, "wheel", 3);
    assert!(report(&house).findings.iter().any(|found| found.to_string().ends_with("reveal one seed")));
}

#[test]
fn another_paytable_than_the_committed_one_is_caught() {
    let mut house = honest();
    event!(house, "wheel", 2, RoundOpened).1.ruleset_hash = mean_paytable(&mut house);
    assert_caught(&house, WrongPaytable, "round 2: it is committed to the ruleset");

    recommit(&mut house, "wheel", 2);
    assert!(
        report(&house).findings[0]
            .to_string()
            .starts_with("wrong-paytable: table wheel, round 1: round 2 names")
    );
}

#[test]
fn a_card_slipped_into_or_out_of_the_shoe_is_caught() {
    for (count, change) in [("3", "2 of"), ("3", "4 of"), ("4", "5 of")] {
        let mut house = honest();
        let shoe = &mut event!(house, "shoe", 3, RoundOpened).1.shoe;
        *shoe = shoe.replacen(count, &change[..1], 1);
        recommit(&mut house, "shoe", 3);
        let found = report(&house).findings.remove(0);
        assert!(found.offence == WrongShoe && found.detail.contains(change), "{found}");
    }
    let mut house = honest();
    event!(house, "shoe", 1, RoundOpened).1.shoe.replace_range(51.., "3");
    assert_caught(&house, WrongShoe, "3 of As in place of 4");
}

#[test]
fn a_missing_round_is_caught() {
    for (round, words) in [(1, "rounds before it"), (2, "round 3 follows it"), (4, "no round follows")] {
        let mut house = honest();
        house.events.retain(|event| event.table != "wheel" || event.round != round);
        renumber(&mut house);
        assert_caught(&house, MissingRound, words);
    }
}

#[test]
fn a_missing_event_is_caught() {
    let mut house = honest();
    let at = event!(house, "wheel", 2, SlipPlaced).0;
    house.events.remove(at);
    assert_caught(&house, MissingEvent, "round 2");
}

#[test]
fn a_round_that_is_played_again_is_caught() {
    let mut house = honest();
    let (opened, slip) = (event!(house, "wheel", 2, RoundOpened).0, event!(house, "wheel", 2, SlipPlaced).0);
    house.events.insert(slip, house.events[opened].clone());
    renumber(&mut house);
    assert_caught(&house, Redrawn, "committed to twice");

    let mut house = honest();
    house.call("wheel", Command::Close).unwrap();
    house.open("wheel", &ruleset("roulette-european"));
    assert_caught(&house, Redrawn, "the first round of one table");
}

#[test]
fn a_bet_after_the_close_is_caught() {
    let mut house = honest();
    house.call("wheel", slip(PLAYERS[0], "red=1", &[])).unwrap();
    house.call("wheel", Command::CloseBetting).unwrap();
    house.call("wheel", Command::Draw(Vec::new())).unwrap();
    let (slip, drawn) = (event!(house, "wheel", 4, SlipPlaced).0, event!(house, "wheel", 4, Drawn).0);
    house.events.insert(drawn, again(&house, slip, drawn));
    renumber(&mut house);
    assert_caught(&house, LateBet, "betting closed at");
}

#[test]
fn a_cut_after_a_bet_or_after_its_beacon_is_caught() {
    let cut = |house: &mut DishonestHouse, before: usize, cut: &str| {
        let drawn = event!(house, "wheel", 2, Drawn).0;
        let kind = Some(Kind::CutsAdded(api::CutsAdded { cuts: vec![cut.into()] }));
        house.events.insert(before, Event { kind, ..again(house, drawn, before) });
        renumber(house);
    };
    let mut house = honest();
    let drawn = event!(house, "wheel", 2, Drawn).0;
    cut(&mut house, drawn, "seed:02");
    assert_caught(&house, LateCut, "no cut after its first bet");

    let mut house = honest();
    let slip = event!(house, "wheel", 2, SlipPlaced).0;
    cut(&mut house, slip, "drand:123");
    assert_caught(&house, LateCut, "already public");
}

#[test]
fn a_beacon_round_holds_only_with_its_own_signature_and_with_its_bets_before_it() {
    // Quicknet published round 28007049 at 1776824511 seconds after 1970.
    let signature = crate::testing::vectors()["rounds"][2]["openings"][1].as_str().unwrap().parse().unwrap();
    let mut house = DishonestHouse::new("beacon");
    house.open("wheel", &ruleset("roulette-european"));
    house.call("wheel", slip(PLAYERS[0], "red=1", &["drand:28007049"])).unwrap();
    house.call("wheel", slip(PLAYERS[1], "red=1", &[])).unwrap();
    house.wait("wheel");
    assert_eq!(house.now, Time(1_776_824_511_000));
    house.call("wheel", Command::Draw(vec![signature])).unwrap();
    assert_eq!(report(&house).offences, 0);
    let found = house.proof("wheel", 1, Some(PLAYERS[1])).verify(&house.key()).unwrap();
    assert_eq!((found.assurance, found.warnings.len()), (Some(crate::fair::Assurance::Drand), 0));

    let honest = house.events.clone();
    house.events[3].at_millis = 1_776_824_511_000;
    assert_caught(&house, LateBet, "betting closed at");

    house.events = honest;
    for event in &mut house.events {
        if let Some(Kind::SlipPlaced(slip)) = &mut event.kind {
            slip.cuts = vec!["drand:28007048".into()];
        }
    }
    assert_caught(&house, IllegalEvent, "not quicknet's signature of that round");
}

#[test]
fn an_illegal_decision_is_caught() {
    let mut house = DishonestHouse::new("decision");
    house.open("stud", &ruleset("casino-stud"));
    house.play("stud", "ante=1");
    let call =
        table::Act { player: PLAYERS[0].into(), seat: 0, turn: 1, action: "call".into(), price: "2".into() };
    house.call("stud", Command::Act(call)).unwrap();
    assert_eq!(report(&house).offences, 0);
    event!(house, "stud", 1, Acted).1.price = "3.00".into();
    assert_caught(&house, IllegalEvent, "3.00");
}

#[test]
fn a_retry_that_was_taken_twice_is_caught() {
    let mut house = honest();
    let (first, second) = (event!(house, "wheel", 1, Drawn).0, event!(house, "shoe", 3, Drawn).0);
    house.events[second].call = house.events[first].call.clone();
    assert_caught(&house, RepeatedCall, &format!("events {first} and {second} "));
}

#[test]
fn a_receipt_with_no_bet_is_caught() {
    let (mut told, mut logged) = (honest(), honest());
    told.call("wheel", slip(PLAYERS[1], "straight:7=50", &[])).unwrap();
    let receipt = told.receipt(told.events.len() - 1);
    let kept = Kept { receipts: vec![receipt.to_string().parse().unwrap(), told.receipt(1)], ..told.key() };
    let found = |house: &DishonestHouse| {
        run(&kept, &whole(house)).map(|report| (offences(&report), report.unchecked.len())).unwrap()
    };
    assert_eq!(found(&told), (vec![], 0));
    assert_eq!(found(&logged), (vec![], 1), "the export ends before the receipt");
    logged.now = logged.now + 61_000;
    logged.play("shoe", "tie=1");
    assert_eq!(found(&logged), (vec![UnloggedReceipt], 0), "the table has gone quiet");
    logged.play("wheel", "straight:7=5");
    assert_eq!(found(&logged), (vec![UnloggedReceipt], 0), "another bet is in its place");
}

#[test]
fn two_histories_are_caught_by_a_kept_checkpoint() {
    let (mut shown, mut other) = (honest(), honest());
    shown.play("wheel", "red=1");
    other.play("wheel", "black=1");
    let (size, kept) = (shown.events.len(), Kept { checkpoints: vec![shown.checkpoint()], ..shown.key() });
    for house in [&mut shown, &mut other] {
        house.play("shoe", "tie=1");
    }
    let found = |house: &DishonestHouse, from| run(&kept, &house.export(from..house.events.len())).unwrap();
    for from in [0, size - 1, size] {
        assert_eq!(
            (offences(&found(&shown, from)), offences(&found(&other, from))),
            (vec![], vec![TwoHistories])
        );
    }
    assert_eq!(found(&other, size + 1).unchecked.len(), 1);
}

#[test]
fn a_truncated_export_is_caught_wherever_it_stops() {
    let house = honest();
    let export = whole(&house);
    for length in (export.find('\n').unwrap()..export.len() - 1).step_by(97) {
        assert_eq!(offences(&run(&house.key(), &export[..length]).unwrap()), [TruncatedExport], "{length}");
        let last = Export::open(&export.as_bytes()[..length]).unwrap().last();
        assert!(matches!(last, Some(Err(BadExport::Truncated { .. }))));
    }
}

#[test]
fn a_file_that_was_edited_after_it_was_signed_is_caught() {
    let mut house = honest();
    let export = whole(&house);
    let lines: Vec<&str> = export.split_inclusive('\n').collect();
    house.events[9].salt[0] ^= 1;
    let resalted = whole(&house);
    for edited in [
        [&lines[..9], &lines[10..]].concat().concat(),
        [&lines[..], &lines[lines.len() - 1..]].concat().concat(),
        [lines[0], resalted.split_once('\n').unwrap().1].concat(),
    ] {
        assert_eq!(offences(&run(&house.key(), &edited).unwrap()), [AlteredExport]);
    }

    // In a range, an earlier event that the signed log does not hold.
    let other = house.export(10..20);
    house.events[9].salt[0] ^= 1;
    let edited =
        [house.export(10..20).lines().next().unwrap(), "\n", other.split_once('\n').unwrap().1].concat();
    assert_eq!(offences(&run(&house.key(), &edited).unwrap())[0], AlteredExport);
}

#[test]
fn the_signer_is_checked_only_against_a_key_that_was_given() {
    let (house, mut impostor) = (honest(), honest());
    impostor.notary.signer = Signer::new(&impostor.notary.origin, &[8; 32]);
    assert_eq!(offences(&run(&house.key(), &whole(&impostor)).unwrap()), [BadSignature]);
    let unpinned = run(&Kept::default(), &whole(&impostor)).unwrap();
    assert!(unpinned.offences == 0 && unpinned.warnings[0].contains("the signer is unchecked"));

    // What an auditor brings counts against the house only if the house signed it.
    let framed = Kept { receipts: vec![impostor.receipt(1)], ..house.key() };
    assert!(matches!(run(&framed, &whole(&house)), Err(CannotAudit::Kept(_))));
}

#[test]
fn an_export_reads_the_same_however_it_was_saved_and_what_is_none_says_why() {
    let house = honest();
    let export = whole(&house);
    let resaved = format!("\u{feff}{}\r\n", export.replace('\n', "\r\n").replace('/', "\\/"));
    assert_eq!(run(&house.key(), &resaved).unwrap().rounds, 6);
    assert_eq!(run(&house.key(), &export.replace('\n', "\r")).unwrap().rounds, 6);
    let resaved: Vec<u8> = resaved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let entries: Vec<Entry> = Export::open(&resaved[..]).unwrap().map(Result::unwrap).collect();
    assert!(
        entries
            .into_iter()
            .eq((0..).zip(&house.events).map(|(index, event)| Entry::Event(index, event.clone())))
    );

    for (text, why) in [
        (String::new(), "it is empty"),
        (export[..40].into(), "its first line"),
        ("PK\u{3}\u{4}\u{14}\0".into(), "(zip), so unpack it first"),
        (export.replacen("\"version\":1", "\"version\":2", 1), "version 2"),
        (export.replacen("\"from\":0", "\"from\":1", 1), "does not fit"),
        (export.replacen("\"leaf\":\"", "\"leaf\":\"!", 1), "line 2: its `leaf` is not base64"),
        (export.replacen("\"index\":3,", "", 1), "line 5: it holds neither"),
        (export.clone() + &"x".repeat(9 << 20), "bytes long"),
    ] {
        let error = run(&Kept::default(), &text).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn only_a_declared_restore_abandons_a_round_and_no_table_outlives_it() {
    let house_that = |declares: bool| {
        let mut house = honest();
        house.call("wheel", slip(PLAYERS[0], "red=10", &[])).unwrap();
        if declares {
            house.declare_restore();
        }
        house.abandon("wheel");
        house
    };
    assert_caught(&house_that(false), UnsettledBet, "not for a restore");

    let mut house = house_that(true);
    let found = report(&house);
    assert_eq!(
        (found.offences, found.restores.len(), found.abandoned_bets[0].staked.as_str()),
        (0, 1, "10.00")
    );
    house.play("shoe", "tie=1");
    assert_caught(&house, Redrawn, "went on after a restore");
}
