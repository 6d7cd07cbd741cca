//! What a thief can do with a key, and a house with the claim that one was stolen.

use std::io::Cursor;

use super::dishonest_house::{DishonestHouse, PLAYERS, slip};
use crate::{
    api::{self, Event, event::Kind, noted::What},
    audit::{Export, Kept, Offence, Report},
    games::Ruleset,
    log::{BadNote, Checkpoint, Cosigner, Declined, Handover, Leak, Signer, Submission, Witnesses},
    table::Command,
};

/// A house that signs with the key `[1; 32]`, and has played one round with a bet on `spot`.
fn house(spot: &str) -> DishonestHouse {
    let mut house = DishonestHouse::new("01");
    house.notary.signer = key(&house, 1);
    house.open("t", &Ruleset::named("roulette-european").unwrap());
    house.call("t", slip(PLAYERS[0], &format!("{spot}=1"), &[])).unwrap();
    house.call("t", Command::Draw(Vec::new())).unwrap();
    house
}

fn key(house: &DishonestHouse, secret: u8) -> Signer {
    Signer::new(&house.notary.origin, &[secret; 32])
}

/// Has `house` sign with the key `[secret; 32]`, to which its first has handed over.
fn rotated(mut house: DishonestHouse, secret: u8, leak: Option<u64>) -> DishonestHouse {
    let leak = leak.map(|event| Leak {
        event,
        millis: house.events.get(event as usize).map_or(i64::MAX, |event| event.at_millis),
    });
    let handover = Handover::sign(&key(&house, 1), &key(&house, secret), leak);
    house.notary.signer = Handover::carry(&[handover], key(&house, secret));
    house
}

fn audit(house: &DishonestHouse, kept: &Kept) -> Report {
    Export::open(house.export(0..house.events.len()).as_bytes())
        .unwrap()
        .audit(kept, Cursor::new(Vec::new()), |_| ())
        .unwrap()
}

fn offences(house: &DishonestHouse, kept: &Kept) -> Vec<Offence> {
    audit(house, kept).findings.iter().map(|finding| finding.offence).collect()
}

fn trusting(secret: u8, checkpoints: &[Checkpoint]) -> Kept {
    Kept { checkpoints: checkpoints.into(), ..Kept::key(key(&house("red"), secret).public().clone()) }
}

/// The checkpoint of `house` with a witness's cosignature, and the policy of that witness alone.
fn witnessed(house: &DishonestHouse) -> (Checkpoint, Option<Witnesses>) {
    let (witness, checkpoint) = (Cosigner::new("w.example", &[9; 32]).unwrap(), house.checkpoint());
    let policy = format!("witness w {}\nquorum w", witness.public());
    (
        format!("{checkpoint}{}", witness.cosign(&checkpoint, 1_800_000_000)).parse().unwrap(),
        policy.parse().ok(),
    )
}

#[test]
fn either_key_leads_to_the_other_and_a_strangers_to_neither() {
    let (before, after) = (house("red"), rotated(house("red"), 2, None));
    for secret in [1, 2] {
        let kept = trusting(secret, &[before.checkpoint()]);
        assert_eq!(offences(&after, &kept), []);
        assert!(after.proof("t", 1, Some(PLAYERS[0])).verify(&kept).unwrap().holds());
    }
    assert_eq!(offences(&after, &trusting(3, &[])), [Offence::BadSignature]);
    assert!(!after.proof("t", 1, None).verify(&trusting(3, &[])).unwrap().holds());
}

#[test]
fn the_old_key_is_no_use_against_whoever_knows_the_new_one() {
    let mut thief = house("black");
    assert_eq!(offences(&thief, &trusting(2, &[])), [Offence::BadSignature]);
    // The handover is public, so the thief can send it along.
    let handover = Handover::sign(&key(&thief, 1), &key(&thief, 2), None);
    thief.notary.signer = Handover::carry(&[handover], key(&thief, 1));
    assert_eq!(offences(&thief, &trusting(2, &[])), [Offence::BadSignature]);

    let (true_heir, false_heir) = (rotated(house("red"), 2, None), rotated(house("red"), 3, None));
    assert_eq!(offences(&false_heir, &trusting(2, &[])), [Offence::BadSignature]);
    let report = audit(&false_heir, &trusting(1, &[true_heir.checkpoint()]));
    assert!(report.findings[0].detail.contains("handed over twice"), "{:?}", report.findings);
}

#[test]
fn a_handover_needs_both_signatures_on_its_very_words() {
    let house = house("red");
    let text =
        Handover::sign(&key(&house, 1), &key(&house, 2), Some(Leak { event: 4, millis: 5 })).to_string();
    assert_eq!(text.parse::<Handover>().unwrap().leak, Some(Leak { event: 4, millis: 5 }));
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    assert_eq!(lines.len(), 7);
    for left_out in 0..lines.len() {
        assert!(
            [&lines[..left_out], &lines[left_out + 1..]].concat().concat().parse::<Handover>().is_err(),
            "{left_out}"
        );
    }
    assert!(text.replace("leaked 4", "leaked 9").parse::<Handover>().is_err());
}

#[test]
fn a_logged_change_must_be_between_the_houses_keys() {
    for (old, new, found) in [(1, 2, &[][..]), (5, 6, &[Offence::BadSignature])] {
        let mut house = rotated(house("red"), 2, None);
        let handover = Handover::sign(&key(&house, old), &key(&house, new), None).to_string();
        let kind =
            Some(Kind::Noted(api::Noted { what: What::KeysRotated.into(), handover, ..Default::default() }));
        house.events.push(Event { at_millis: house.now.0, kind, ..Default::default() });
        assert_eq!(offences(&house, &trusting(1, &[])), found);
    }
}

#[test]
fn a_leaked_key_vouches_for_nothing_after_its_mark_unless_witnesses_did() {
    let mut honest = house("red");
    let size = honest.events.len() as u64;
    let knowing = |mark| {
        let mut later = rotated(house("red"), 2, Some(mark));
        later.events.truncate(1);
        trusting(1, &[later.checkpoint()])
    };
    assert_eq!(offences(&honest, &knowing(size - 1)), [Offence::BadSignature]);
    let report = audit(&honest, &knowing(size));
    assert!(report.offences == 0 && report.warnings[0].contains("leaked later"), "{report:?}");

    let (cosigned, witnesses) = witnessed(&honest);
    honest.notary.witnessed = Some(cosigned);
    assert_eq!(offences(&honest, &knowing(size - 1)), [Offence::BadSignature]);
    let report = audit(&honest, &Kept { witnesses, ..knowing(size - 1) });
    assert_eq!((report.offences, report.vouched.unwrap().by), (0, "2027-01-15T08:00:00Z".into()));
}

#[test]
fn a_house_that_disowns_its_other_history_never_passes_and_fails_if_that_was_cosigned() {
    let (shown, cheat) = (house("black"), rotated(house("red"), 2, Some(1)));
    let (cosigned, witnesses) = witnessed(&shown);
    let receipt = shown.proof("t", 1, Some(PLAYERS[0])).receipts().last().cloned();
    let kept = Kept { receipts: receipt.into_iter().collect(), ..trusting(1, &[cosigned]) };
    let report = audit(&cheat, &kept);
    assert_eq!((report.offences, report.unchecked.len(), report.key_changes[0].leaked_from), (0, 2, Some(1)));
    let found = cheat.proof("t", 1, Some(PLAYERS[0])).verify(&kept).unwrap();
    assert!(found.holds() && found.unchecked.len() == 2, "{found:?}");

    let kept = Kept { witnesses, ..kept };
    assert_eq!(offences(&cheat, &kept), [Offence::TwoHistories]);
    assert!(!cheat.proof("t", 1, Some(PLAYERS[0])).verify(&kept).unwrap().holds());
}

#[test]
fn a_cosignature_counts_only_for_the_history_that_it_was_given_to() {
    let (mut other, (cosigned, witnesses)) = (house("black"), witnessed(&house("red")));
    let kept = Kept { witnesses, ..trusting(1, &[]) };
    other.notary.witnessed = Some(cosigned.clone());
    let report = audit(&other, &kept);
    assert!(report.vouched.is_none() && report.offences == 0 && report.unchecked.len() == 1);

    let line = cosigned.to_string().lines().last().unwrap().to_owned();
    other.notary.witnessed = format!("{}{line}\n", other.checkpoint()).parse().ok();
    assert_eq!(offences(&other, &kept), [Offence::BadSignature]);
}

#[test]
fn a_witness_that_has_seen_the_new_key_takes_no_other() {
    let (first, latest) = (trusting(1, &[]).key.unwrap(), rotated(house("red"), 2, None).checkpoint());
    let judge = |house: DishonestHouse| {
        Submission { old: latest.size(), path: Vec::new(), checkpoint: house.checkpoint() }
            .judge(&first, Some(&latest))
    };
    assert_eq!(judge(rotated(house("red"), 2, None)), Ok(()));
    assert_eq!(judge(house("red")), Err(Declined::Unsigned(BadNote::Replaced)));
    assert!(matches!(
        judge(rotated(house("red"), 3, None)),
        Err(Declined::Unsigned(BadNote::TwoSuccessors(_)))
    ));
}
