use serde_json::Value;

use super::*;
use crate::testing::{strings, vector_keys, vectors};

fn stream(case: &Value) -> Stream {
    Key::from(case["key"].as_str().unwrap().parse::<Digest>().unwrap().0).stream()
}

fn numbers(list: &Value) -> Vec<u32> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn the_stream_and_its_operations_give_the_known_answers() {
    let all = vectors();
    let (mut words, first) = (stream(&all["words"]), numbers(&all["words"]["first"]));
    assert_eq!(first.iter().map(|_| words.word()).collect::<Vec<_>>(), first);

    for case in all["below"].as_array().unwrap() {
        let (mut stream, values) = (stream(case), numbers(&case["values"]));
        let bound = case["n"].as_u64().unwrap() as u32;
        assert_eq!(values.iter().map(|_| stream.below(bound)).collect::<Vec<_>>(), values, "below({bound})");
        assert_eq!(stream.position() > 8, case["skips_first_word"] == true, "below({bound})");
    }

    let (mut picks, indices) = (stream(&all["pick"]), numbers(&all["pick"]["indices"]));
    let weights = numbers(&all["pick"]["weights"]);
    assert_eq!(indices.iter().map(|_| picks.pick(&weights) as u32).collect::<Vec<_>>(), indices);

    let (mut takes, mut urn) = (stream(&all["shuffle"]), [1; 10]);
    assert_eq!([(); 10].map(|()| takes.take(&mut urn) as u32).to_vec(), numbers(&all["shuffle"]["order"]));
}

#[test]
fn below_skips_exactly_the_words_past_the_last_whole_multiple() {
    let key = Key::from([7; 32]);
    for bound in [1, 2, 1 << 31, (1 << 31) + 1, 0x5555_5555, 0x5555_5556, u32::MAX] {
        let (mut fast, mut plain) = (key.stream(), key.stream());
        let limit = (1_u64 << 32) - (1_u64 << 32) % u64::from(bound);
        for _ in 0..200 {
            let word = std::iter::repeat_with(|| plain.word()).find(|&word| u64::from(word) < limit).unwrap();
            assert_eq!(fast.below(bound), word % bound);
        }
    }
}

#[test]
fn commitments_and_keys_give_the_known_answers() {
    let all = vectors();
    for round in all["rounds"].as_array().unwrap() {
        let text = |name: &str| round[name].as_str().unwrap();
        let keys = vector_keys(round);
        let terms = Terms {
            origin: &text("origin").parse().unwrap(),
            table: &text("table").parse().unwrap(),
            round: round["round"].as_u64().unwrap(),
            ruleset: text("ruleset_hash").parse().unwrap(),
            shoe: text("shoe"),
        };
        assert_eq!(terms.commit(&keys.seed), keys.commitment);
        assert_eq!(check_openings(&keys.cuts, &keys.openings), Ok(()));
        assert_eq!(keys.cuts.iter().map(Cut::to_string).collect::<Vec<_>>(), strings(&round["cuts"]));
        assert_eq!(hex::encode(keys.key(Purpose::Draw).expose()), text("key"));
    }

    let (keys, bet) = (vector_keys(&all["rounds"][9]), BetTag::new("local", "1"));
    for (case, purpose) in
        all["bet_keys"].as_array().unwrap().iter().zip([Purpose::Sale(bet), Purpose::DrawFor(bet)])
    {
        assert_eq!(purpose.to_string(), case["purpose"]);
        assert_eq!(hex::encode(keys.key(purpose).expose()), case["key"]);
    }
}

#[test]
fn an_opening_opens_only_its_own_cut() {
    let keys = vector_keys(&vectors()["rounds"][2]);
    let [preimage, signature] = [0, 1].map(|at| keys.openings[at].clone());
    let check =
        |cut: &str, opening: &Opening| check_openings(&[cut.parse().unwrap()], std::slice::from_ref(opening));

    assert_eq!(check("drand:28007049", &signature), Ok(()));
    assert!(matches!(check("drand:28007050", &signature), Err(Error::WrongOpening { .. })));
    assert!(matches!(check("drand:28007049", &preimage), Err(Error::WrongOpening { .. })));
    assert!(matches!(check(&keys.cuts[1].to_string(), &signature), Err(Error::WrongOpening { .. })));
    assert_eq!(check("seed:01", &preimage), Err(Error::OpeningCount { needed: 0, given: 1 }));
    assert_eq!(Cut::Drand(28_007_049).public_at(), Some(1_776_824_511_000));
    assert_eq!(Cut::Drand(u64::MAX).public_at(), Some(i64::MAX));
}

#[test]
fn misspelled_cuts_and_names_are_refused() {
    let too_long = format!("seed:{}", "00".repeat(65));
    for cut in [
        "",
        "seed:",
        "seed:0",
        "seed:zz",
        &too_long,
        "sha256:00",
        "drand:0",
        "drand:01",
        "drand:+1",
        "dice:1",
    ] {
        assert!(cut.parse::<Cut>().is_err(), "{cut}");
    }
    assert_eq!("seed:AB".parse::<Cut>().unwrap().to_string(), "seed:ab");
    for table in ["", "a\nb", "a/b", "ü", &"t".repeat(65)] {
        assert!(table.parse::<TableId>().is_err(), "{table}");
    }
}

#[test]
fn no_secret_shows_in_debug_output_or_in_an_error() {
    let digits = "ab".repeat(32);
    let keys =
        Keys { seed: digits.parse().unwrap(), commitment: Digest([0; 32]), cuts: vec![], openings: vec![] };
    let key = keys.key(Purpose::Draw);
    assert_eq!(format!("{:?} {key:?} {:?}", keys.seed, key.stream()), "Seed(..) Key(..) Stream(..)");
    assert!(!digits[1..].parse::<Seed>().unwrap_err().to_string().contains("abab"));
}
