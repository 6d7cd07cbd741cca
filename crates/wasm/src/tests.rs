use serde_json::{Value, json};

macro_rules! released {
    ($path:literal) => {
        include_str!(concat!("../../../tests/data/released/0.1.0/", $path))
    };
}

const KEY: &str = released!("data/keys/public.key");
const HOLDEM: &str = released!("proofs/casino-holdem.json");
const BLACKJACK: &str = released!("proofs/blackjack.json");

fn answer(text: &str) -> Value {
    serde_json::from_str(&crate::check(text, KEY, "")).unwrap()
}

/// `holds`, the step that fails, or why there is no verdict.
fn verdict(text: &str) -> String {
    let answer = answer(text);
    let said = match answer["kind"].as_str().unwrap() {
        "checked" => &answer["verification"]["failure"]["step"],
        "other" => &answer["what"],
        "unreadable" => &answer["why"],
        _ => &answer["kind"],
    };
    said.as_str().unwrap_or("holds").into()
}

fn quoted(text: &str, mark: &str) -> String {
    text.lines().map(|line| format!("{mark}{line}\r\n")).collect()
}

#[test]
fn a_proof_is_found_in_a_message() {
    for message in [
        format!("Dear {{name}},\n\nhere it is: {HOLDEM} Good luck :-{{\nSupport"),
        format!("On Monday, Support wrote:\n{}\nIs this right?", quoted(HOLDEM, "> ")),
        format!("```json\n{}```", quoted(HOLDEM, ">> >")),
        format!("{{\"ticket\": 7}}\n{HOLDEM}"),
        quoted(HOLDEM, "\u{a0}\u{a0}"),
    ] {
        assert_eq!(verdict(&message), "holds", "{message}");
    }
}

#[test]
fn a_restyled_proof_is_damaged() {
    for (proof, from, to) in [
        (HOLDEM, "'", "’"),
        (HOLDEM, "'", ""),
        (HOLDEM, " ", "\u{a0}"),
        (HOLDEM, " = ", "\u{a0}= "),
        (HOLDEM, " = ", "  =  "),
        (HOLDEM, "cutcard receipt", "cutcard\u{202f}receipt"),
        (HOLDEM, "cutcard receipt", "cutcard  receipt"),
        (HOLDEM, "\"leaf\": \"Ch", "\"leaf\": \"C h"),
        (HOLDEM, "\"GEL\"", "\" GEL \""),
        (HOLDEM, "\"table\"", "“table”"),
        (HOLDEM, "\"", "&quot;"),
        (HOLDEM, "—", "\u{fffd}"),
        (BLACKJACK, "engine = ", "engine\n= "),
        (BLACKJACK, "\\n\\n[", "\\n["),
    ] {
        assert!(proof.contains(from), "{from}");
        assert_eq!(verdict(&proof.replace(from, to)), "damaged", "{from} as {to}");
    }
}

#[test]
fn a_false_proof_cannot_hide_behind_a_curly_apostrophe() {
    let mut proof: Value = serde_json::from_str(HOLDEM).unwrap();
    proof["bets"][0]["returned"] = "1.00".into();
    proof["player"] = "o’hara".into();
    assert_eq!(verdict(&proof.to_string()), "payouts");

    let other_pays = HOLDEM.replacen("= 100", "= 10", 1);
    assert_ne!(other_pays, HOLDEM);
    assert_eq!(verdict(&other_pays.replace('\'', "’")), "commitment");
}

#[test]
fn what_is_not_one_proof_is_named() {
    let proof: Value = serde_json::from_str(HOLDEM).unwrap();
    let twice = format!("{HOLDEM}\nand\n{BLACKJACK}");
    let in_a_list = json!([proof]).to_string();
    for (text, named) in [
        (released!("range.jsonl"), "an export"),
        (KEY, "public key"),
        (proof["log"]["receipts"][1].as_str().unwrap(), "a receipt"),
        (proof["log"]["checkpoint"].as_str().unwrap(), "a checkpoint"),
        (proof["ruleset"].as_str().unwrap(), "ruleset"),
        ("\u{fffd}PNG\r\n\u{1a}\n\0\0", "a picture"),
        ("<!DOCTYPE html><p>Not found", "a web page"),
        ("Hello", "no proof in it"),
        (" \n", "empty"),
        (&twice, "several proofs"),
        (&in_a_list, "not a proof"),
        (&HOLDEM[..2000], "ends in the middle"),
        (&format!("{BLACKJACK}\nand {}", &HOLDEM[..2000]), "ends in the middle"),
    ] {
        assert!(verdict(text).contains(named), "{named}: {}", verdict(text));
    }
}

#[test]
fn a_matchs_hands_add_up_to_its_signed_score() {
    for (game, text) in [
        ("bura", released!("proofs/bura-3.json")),
        ("bura", released!("proofs/bura-5.json")),
        ("backgammon", released!("proofs/backgammon-long.json")),
    ] {
        let answer = answer(text);
        let (hands, last) = (answer["hands"].as_array().unwrap(), &answer["proof"]["outcome"]);
        assert_eq!(json!(hands.len() + 1), last[game]["standing"]["hand"]);
        let mut scores = [0, 0];
        for outcome in hands.iter().map(|hand| &hand["outcome"]).chain([last]) {
            let hand = &outcome[game]["last_hand"];
            scores[usize::from(hand["winner"] == 1)] += hand["points"].as_u64().unwrap();
        }
        assert_eq!(json!(scores), last[game]["standing"]["scores"]);
    }
}
