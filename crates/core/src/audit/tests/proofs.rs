use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use super::dishonest_house::{DishonestHouse, PLAYERS, slip};
use crate::{
    audit::{format::proof::ProofFile, *},
    fair::{Digest, Keys, Terms},
    games::Ruleset,
    money::Currency,
    table::Command,
};

fn scenario(id: &str, draws: Draws, bets: &str, actions: &str) -> Scenario {
    let currency = Currency::gel();
    let bet =
        |text: &str| text.split_once('=').map(|(spot, stake)| (spot.into(), currency.parse(stake).unwrap()));
    Scenario {
        ruleset: Ruleset::named(id).unwrap(),
        draws,
        shoe: None,
        currency,
        bets: bets.split_whitespace().map(|text| bet(text).unwrap()).collect(),
        actions: actions.split_whitespace().map(String::from).collect(),
    }
}

fn returns(id: &str, draws: &str, bets: &str, actions: &str) -> Result<Vec<String>, String> {
    let settled = scenario(id, Draws::Given(draws.into()), bets, actions).settle();
    Ok(settled.map_err(|why| why.to_string())?.bets.into_iter().map(|bet| bet.returned).collect())
}

/// A proof with only the fields that every proof has, of a round that [`Scenario`] played.
fn bare_proof(id: &str, cuts: &[&str], openings: &[&str], bets: &str) -> Value {
    let (ruleset, seed) = (Ruleset::named(id).unwrap(), "ab".repeat(32));
    let (origin, table) = ("casino.example".parse().unwrap(), "t-1".parse().unwrap());
    let terms = Terms { origin: &origin, table: &table, round: 7, ruleset: ruleset.hash(), shoe: "-" };
    let keys = Keys {
        seed: seed.parse().unwrap(),
        commitment: terms.commit(&seed.parse().unwrap()),
        cuts: cuts.iter().map(|cut| cut.parse().unwrap()).collect(),
        openings: openings.iter().map(|opening| opening.parse().unwrap()).collect(),
    };
    let settled = scenario(id, Draws::Fair(keys.clone()), bets, "").settle().unwrap();
    let bet = |bet: &SettledBet| json!({ "spot": bet.spot, "staked": bet.staked, "returned": bet.returned });
    json!({
        "version": 1, "origin": "casino.example", "table": "t-1", "round": 7, "ruleset": ruleset.text(),
        "shoe": "-", "commitment": keys.commitment.to_string(), "server_seed": seed, "cuts": cuts,
        "openings": openings, "key": settled.key, "draws": settled.draws, "actions": [],
        "bets": settled.bets.iter().map(bet).collect::<Vec<_>>(),
    })
}

fn verified(proof: &Value) -> Verification {
    proof.to_string().parse::<Proof>().unwrap().verify(&Kept::default()).unwrap()
}

fn edited(proof: &Value, pointer: &str, value: Value) -> Value {
    let mut proof = proof.clone();
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    match proof.pointer_mut(parent).unwrap() {
        Value::Array(items) => items[name.parse::<usize>().unwrap()] = value,
        object => object[name] = value,
    }
    proof
}

#[test]
fn a_scenario_pays_by_the_paytable_and_ignores_spare_draws() {
    let paid = returns("roulette-european", "26 3 3", "straight:26=1 black=2.50 red=5", "");
    assert_eq!(paid.unwrap(), ["36.00", "5.00", "0.00"]);
}

#[test]
fn a_scenario_that_cannot_be_played_says_why() {
    for (draws, bets, actions, why) in [
        ("", "red=1", "", "draw 1 is missing"),
        ("37", "red=1", "", "draw 1 is \"37\""),
        ("1", "split:3-4=1", "", "3"),
        ("1", "red=1", "hit", "action 1 (hit) is not allowed: the round is over"),
    ] {
        let refusal = returns("roulette-european", draws, bets, actions).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_scenario_from_a_seed_gives_the_protocols_known_answers() {
    for round in crate::testing::vectors()["rounds"].as_array().unwrap() {
        let id = round["game"].as_str().unwrap();
        if id.starts_with("roulette") {
            let settled =
                scenario(id, Draws::Fair(crate::testing::vector_keys(round)), "", "").settle().unwrap();
            assert_eq!(
                (json!(settled.key), json!(settled.draws)),
                (round["key"].clone(), round["draws"].clone())
            );
        }
    }
}

#[test]
fn a_change_to_any_field_fails_at_its_own_step() {
    let secret = "11".repeat(16);
    let hashed = format!("sha256:{}", Digest::of([0x11; 16]));
    let proof = bare_proof("roulette-quantum", &["seed:01", &hashed], &[&secret], "red=1 black=1");
    assert!(verified(&proof).holds());
    let winner = if proof["bets"][0]["returned"] == "2.00" { 0 } else { 1 };
    let other_hash = json!("00".repeat(32));
    let richer = proof["ruleset"].as_str().unwrap().replace("straight = 29", "straight = 30");
    for (pointer, value, step) in [
        ("/origin", json!("other.example"), Step::Commitment),
        ("/table", json!("t-2"), Step::Commitment),
        ("/round", json!(8), Step::Commitment),
        ("/ruleset", json!(richer), Step::Commitment),
        ("/ruleset", json!("not TOML"), Step::Commitment),
        ("/shoe", json!("1".repeat(52)), Step::Commitment),
        ("/commitment", other_hash.clone(), Step::Commitment),
        ("/server_seed", other_hash.clone(), Step::Commitment),
        ("/openings/0", json!("22".repeat(16)), Step::Cuts),
        ("/openings", json!([]), Step::Cuts),
        ("/cuts/0", json!("seed:02"), Step::Key),
        ("/cuts", json!([hashed, "seed:01"]), Step::Key),
        ("/key", other_hash, Step::Key),
        ("/key", Value::Null, Step::Key),
        ("/bets/0/spot", json!("straight:37"), Step::Bets),
        ("/bets/0/seat", json!(1), Step::Bets),
        ("/other_bets", json!([{ "seat": 1, "spot": "red" }]), Step::Bets),
        ("/actions", json!([{ "action": "hit" }]), Step::Actions),
        ("/bets/0/from_action", json!(true), Step::Actions),
        ("/draws/0", json!("00"), Step::Draws),
        ("/draws", json!([]), Step::Draws),
        ("/bets/0/draws", json!(["1"]), Step::Draws),
        ("/outcome", json!({ "roulette": { "pocket": "00" } }), Step::Outcome),
        (&format!("/bets/{winner}/staked"), json!("1.01"), Step::Payouts),
        (&format!("/bets/{winner}/returned"), json!("1.99"), Step::Payouts),
        (&format!("/bets/{winner}/returned"), json!("20"), Step::Payouts),
        (&format!("/bets/{winner}/line"), json!("lose"), Step::Payouts),
        ("/bets/0/refund", json!("void"), Step::Payouts),
        ("/bets/0/refund", json!("cancelled"), Step::Payouts),
    ] {
        let failure = verified(&edited(&proof, pointer, value)).failure;
        assert_eq!(failure.map(|failure| failure.step), Some(step), "{pointer}");
    }
}

#[test]
fn a_proof_says_which_assurance_its_cuts_give() {
    use crate::fair::Assurance::*;
    let (secret, hashed) = ("11".repeat(16), format!("sha256:{}", Digest::of([0x11; 16])));
    let assurance = |cuts: &[&str], openings: &[&str], opened_with_bet: bool| {
        let proof = bare_proof("roulette-european", cuts, openings, "red=1");
        verified(&edited(&proof, "/opened_with_bet", json!(opened_with_bet))).assurance
    };
    assert_eq!(assurance(&[], &[], false), Some(NoCut));
    assert_eq!(assurance(&["seed:01"], &[], false), Some(Seed));
    assert_eq!(assurance(&[&hashed], &[&secret], false), Some(Sha256));
    assert_eq!(assurance(&[&hashed], &[&secret], true), Some(Seed));
}

#[test]
fn a_bet_taken_once_its_beacon_was_public_fails() {
    // Quicknet published round 28007049 at 1776824511 seconds after 1970.
    let signature = crate::testing::vectors()["rounds"][2]["openings"][1].as_str().unwrap().to_owned();
    let proof = bare_proof("roulette-european", &["drand:28007049"], &[&signature], "red=1");
    let taken_at = |at: &str| verified(&edited(&proof, "/bets/0/accepted_at", json!(at)));
    assert_eq!(taken_at("2026-04-22T02:21:50.999Z").assurance, Some(crate::fair::Assurance::Drand));
    assert_eq!(taken_at("2026-04-22T02:21:51Z").failure.unwrap().step, Step::Cuts);
    assert_eq!(
        verified(&edited(&proof, "/cuts/0", json!("drand:28007059"))).failure.unwrap().step,
        Step::Cuts
    );
}

#[test]
fn hex_in_capitals_and_amounts_without_their_zeros_verify_the_same() {
    let mut proof = bare_proof("roulette-european", &["seed:ab"], &[], "red=1 black=1");
    for name in ["commitment", "server_seed", "key"] {
        proof[name] = proof[name].as_str().unwrap().to_uppercase().into();
    }
    let text = edited(&proof, "/cuts/0", json!("seed:AB")).to_string().replace(".00\"", "\"");
    assert!(text.parse::<Proof>().unwrap().verify(&Kept::default()).unwrap().holds());
}

#[test]
fn what_is_no_proof_is_an_error_and_not_a_verdict() {
    let proof = bare_proof("roulette-european", &[], &[], "red=1");
    let whole = proof.to_string();
    for (text, why) in [
        (String::from(" \n"), "empty"),
        (whole[..whole.len() / 2].into(), "ends in the middle"),
        ("[]".into(), "not a proof"),
        (edited(&proof, "/version", json!(2)).to_string(), "version 2"),
        (edited(&proof, "/bonus", json!(2)).to_string(), "unknown field `bonus`"),
        (edited(&proof, "/server_seed", json!("ab")).to_string(), "64 hex digits"),
        (whole.replacen('{', "{\"round\":8,", 1), "duplicate field `round`"),
    ] {
        let error = str::parse::<Proof>(&text).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

/// The JSON pointer of every string, number and boolean in `value`.
pub(super) fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(n, item)| pointers(item, format!("{at}/{n}"), all))
        }
        Value::Object(fields) => {
            fields.iter().for_each(|(name, item)| pointers(item, format!("{at}/{name}"), all))
        }
        _ => all.push(at),
    }
}

#[test]
fn every_players_proof_of_every_game_holds_and_names_nobody_else() {
    for ruleset in Ruleset::built_in() {
        let mut house = DishonestHouse::new(ruleset.id());
        house.open("t", ruleset);
        for round in 1..=if ruleset.game_name() == "wonderland" { 25 } else { 4 } {
            if house.round("t").is_over() {
                break;
            }
            house.play_at_random("t");
            for player in PLAYERS.map(Some).into_iter().chain([None]) {
                let text = house.proof("t", round, player).to_json();
                let found = text.parse::<Proof>().unwrap().verify(&house.key()).unwrap();
                assert!(found.holds(), "{} {round} {player:?}: {:?}", ruleset.id(), found.failure);

                let mut shown = text.clone();
                for event in
                    serde_json::from_str::<Value>(&text).unwrap()["log"]["events"].as_array().unwrap()
                {
                    shown +=
                        &String::from_utf8_lossy(&STANDARD.decode(event["leaf"].as_str().unwrap()).unwrap());
                }
                assert!(PLAYERS.iter().all(|other| shown.contains(other) == (Some(*other) == player)));
            }
        }
    }
}

#[test]
fn no_value_of_a_signed_proof_can_be_changed() {
    for (id, bets) in
        [("roulette-european", "straight:1=1 red=2"), ("casino-stud", "ante=1"), ("big-draw", "ticket=1")]
    {
        let mut house = DishonestHouse::new(id);
        house.open("t", &Ruleset::named(id).unwrap());
        house.play("t", bets);
        while house.round("t").number() == 1 {
            house.wait("t");
        }
        let proof = serde_json::to_value(house.proof("t", 1, Some(PLAYERS[0]))).unwrap();
        let holds = |proof: &Value| {
            let found = proof.to_string().parse::<Proof>().and_then(|proof| proof.verify(&Kept::default()));
            found.is_ok_and(|found| found.holds())
        };
        assert!(holds(&proof));
        let mut all = Vec::new();
        pointers(&proof, String::new(), &mut all);
        for pointer in all {
            let changed = match proof.pointer(&pointer).unwrap() {
                Value::Bool(flag) => json!(!flag),
                Value::Number(number) => json!(number.as_u64().unwrap() + 1),
                Value::String(text) => match text.char_indices().find(|(_, c)| c.is_ascii_digit()) {
                    Some((at, digit)) => {
                        json!([&text[..at], if digit == '3' { "4" } else { "3" }, &text[at + 1..]].concat())
                    }
                    None => json!(format!("{text}x")),
                },
                _ => json!("x"),
            };
            assert!(!holds(&edited(&proof, &pointer, changed)), "{id}: {pointer}");
        }
    }
}

#[test]
fn a_short_payment_shows_in_the_players_own_proof() {
    let mut house = DishonestHouse::new("short");
    house.open("t", &Ruleset::named("baccarat").unwrap());
    house.play("t", "player=10 banker=10");
    for event in &mut house.events {
        if let Some(crate::api::event::Kind::BetSettled(settled)) = &mut event.kind {
            settled.returned = "0.00".into();
        }
    }
    let failure = house.proof("t", 1, Some(PLAYERS[0])).verify(&Kept::default()).unwrap().failure.unwrap();
    assert!(failure.step == Step::Payouts && failure.problem.contains("is 0.00 in the proof"), "{failure}");
}

#[test]
fn with_a_key_a_proof_must_be_signed_by_it_and_without_one_it_warns() {
    let mut house = DishonestHouse::new("signer");
    house.open("t", &Ruleset::named("roulette-european").unwrap());
    house.play("t", "red=1");
    let signed = house.proof("t", 1, Some(PLAYERS[0]));
    let unsigned = Proof(ProofFile { log: None, ..signed.0.clone() });
    let (key, other) =
        (house.notary.signer.public(), crate::log::Signer::new(&house.notary.origin, &[8; 32]));
    assert_eq!(signed.verify(&Kept::key(key.clone())).unwrap().warnings, [""; 0]);
    assert!(signed.verify(&Kept::default()).unwrap().warnings[0].contains("the signer is unchecked"));
    assert!(
        unsigned.verify(&Kept::default()).unwrap().warnings[0].contains("nothing in the proof is signed")
    );
    for (proof, key) in [(&signed, other.public()), (&unsigned, key)] {
        assert_eq!(proof.verify(&Kept::key(key.clone())).unwrap().failure.unwrap().step, Step::Log);
    }
}

#[test]
fn a_proof_is_held_to_the_receipts_and_checkpoints_that_were_kept() {
    let played = |bets| {
        let mut house = DishonestHouse::new("kept");
        house.open("t", &Ruleset::named("roulette-european").unwrap());
        house.call("t", slip(PLAYERS[0], bets, &[])).unwrap();
        let kept = Kept {
            witnesses: None,
            receipts: vec![house.receipt(2)],
            checkpoints: vec![house.checkpoint()],
            key: None,
        };
        house.call("t", Command::Draw(Vec::new())).unwrap();
        (house, kept)
    };
    let ((mut house, kept), (_, other)) = (played("red=1"), played("red=100"));
    let found = |house: &DishonestHouse, kept: &Kept| {
        let found = house.proof("t", 1, Some(PLAYERS[0])).verify(kept).unwrap();
        (found.failure.map(|failure| failure.step), found.unchecked.len())
    };
    assert_eq!((found(&house, &kept), found(&house, &other)), ((None, 1), (Some(Step::Receipts), 1)));
    house.since = Some(3);
    assert_eq!((found(&house, &kept), found(&house, &other)), ((None, 0), (Some(Step::Log), 0)));
}

#[test]
fn the_proof_of_as_many_slips_as_a_player_may_place_fits_a_grpc_message() {
    let mut house = DishonestHouse::new("large");
    house.open("t", &Ruleset::named("roulette-european").unwrap());
    for _ in 0..crate::table::MAX_BETS_OF_PLAYER {
        house.call("t", slip(PLAYERS[0], "red=1", &[])).unwrap();
    }
    house.call("t", Command::Draw(Vec::new())).unwrap();
    let size = house.proof("t", 1, Some(PLAYERS[0])).to_json().len();
    // The other half is room for long ids, and for the longer paths of a busy log.
    assert!(size < 2 << 20, "{size} bytes");
}

#[test]
fn a_proof_states_its_places_and_rules_and_one_from_later_rules_is_not_judged() {
    let mut house = DishonestHouse::new("stated");
    house.open("t", &Ruleset::named("roulette-european").unwrap());
    house.play("t", "red=1");
    let proof = serde_json::to_value(house.proof("t", 1, Some(PLAYERS[0]))).unwrap();
    assert_eq!((&proof["bets"][0]["places"], &proof["rules_version"]), (&json!(2), &json!(2)));
    assert_eq!(verified(&edited(&proof, "/rules_version", json!(1))).failure.unwrap().step, Step::Log);
    let later: Proof = edited(&proof, "/rules_version", json!(3)).to_string().parse().unwrap();
    assert!(matches!(later.verify(&Kept::default()), Err(BadProof::RulesVersion(3))));

    // A currency that has left ISO 4217 still verifies, by the places that its proof states.
    let withdrawn =
        edited(&bare_proof("roulette-european", &[], &[], "red=1"), "/bets/0/currency", json!("DEM"));
    assert!(
        !verified(&withdrawn).holds() && verified(&edited(&withdrawn, "/bets/0/places", json!(2))).holds()
    );
}

#[test]
fn a_proof_says_when_its_ruleset_is_not_a_built_in_text() {
    let warnings = |ruleset: Ruleset| {
        let mut house = DishonestHouse::new("custom");
        house.open("t", &ruleset);
        house.play("t", if ruleset.game_name() == "baccarat" { "tie=1" } else { "red=1" });
        house.proof("t", 1, Some(PLAYERS[0])).verify(&house.key()).unwrap().warnings
    };
    let mean = Ruleset::named("roulette-european").unwrap().text().replace("straight = 35", "straight = 30");
    assert!(warnings(mean.parse().unwrap())[0].contains("roulette-european is not a built-in text"));
    let options = [("fresh_shoe".into(), "true".into())].into();
    assert_eq!(warnings(Ruleset::named("baccarat").unwrap().with_options(&options).unwrap()), [""; 0]);
}
