//! Sound inputs for each target. Most come from the files that the releases stored.

use std::{collections::BTreeMap, fs, path::PathBuf};

use cutcard_core::{
    api::Event,
    approved::Approved,
    audit::Packed,
    fair::Digest,
    games::Ruleset,
    log::{Cosigner, Handover, Leak, Signer, Submission},
};
use prost::Message;
use serde_json::Value;

pub(crate) const DRAWS: [&str; 7] =
    ["roulette-european", "roulette-american", "3d6", "6-of-49", "deck", "shoe-1-4", "dominoes"];

/// Each with a sound value. None of them names a file that is read as it is parsed.
pub(crate) const OPTIONS: [(&str, &str); 12] = [
    ("rng --rounds", "2.5M"),
    ("rng --draw", "6-of-49"),
    ("rng --draw", "weights:a=1,b=2"),
    ("rng --draw", "shoe-8-100"),
    ("rtp sic-bo --min", "85%"),
    ("rtp sic-bo --stake 1 --currency", "GEL"),
    ("nist file --stream-bits", "1,000,000"),
    ("monitor file --month", "2026-11"),
    ("monitor file --tz", "Asia/Tbilisi"),
    ("monitor file --large-win", "GEL=500"),
    ("monitor file --test-money", "player:qa-*"),
    ("monitor file --false-alarms", "0.001"),
];

/// What one player did in a round.
pub(crate) struct Played {
    pub(crate) ruleset: String,
    pub(crate) spots: Vec<String>,
    actions: Vec<String>,
    draws: Vec<String>,
}

/// The latest release's file or folder at `path`.
fn released(path: &str) -> PathBuf {
    let releases = inside(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/released").into());
    releases.into_iter().rfind(|release| release.is_dir()).expect("there is a release").join(path)
}

fn inside(folder: PathBuf) -> Vec<PathBuf> {
    let mut paths =
        Vec::from_iter(fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()));
    paths.sort();
    paths
}

fn read(path: PathBuf) -> String {
    fs::read_to_string(path).expect("a release's files are text")
}

fn signed_proofs() -> impl Iterator<Item = Value> {
    inside(released("proofs")).into_iter().map(|path| read(path).parse().expect("a proof is JSON"))
}

fn bytes<const N: usize>(texts: [&str; N]) -> Vec<Vec<u8>> {
    texts.map(Vec::from).into()
}

/// Without its signatures a proof is checked far faster, so only the first two keep them.
pub(crate) fn proofs() -> Vec<Vec<u8>> {
    let bare = signed_proofs().map(|mut proof| {
        proof.as_object_mut().and_then(|fields| fields.remove("log"));
        proof.to_string()
    });
    let mailed = signed_proofs().take(2).map(|proof| format!("See {{this}}:\n> {proof}\n"));
    bare.chain(mailed).map(Vec::from).collect()
}

/// A range as it is, and each table's events as a packed log of their own.
pub(crate) fn exports() -> Vec<Vec<u8>> {
    let (log, mut tables, mut waiting) = (read(released("export.jsonl")), BTreeMap::new(), Vec::new());
    let mut records = log.split_inclusive('\n').map(Packed::of);
    let mut header = Vec::new();
    records.next().expect("an export has a header").write(&mut header);
    for record in records {
        record.write(&mut waiting);
        // An event of no table, such as a ruleset's text, goes with the next that has one.
        if let Packed::Event(leaf) = record
            && let Ok(Event { table, .. }) = Event::decode(leaf.as_slice())
            && !table.is_empty()
        {
            tables.entry(table).or_insert_with(|| header.clone()).append(&mut waiting);
        }
    }
    tables.into_values().chain([read(released("range.jsonl")).into()]).collect()
}

pub(crate) fn rulesets() -> Vec<Vec<u8>> {
    let bare = |ruleset: &Ruleset| -> String {
        ruleset.text().split_inclusive('\n').filter(|line| !line.starts_with('#')).collect()
    };
    Ruleset::built_in().iter().map(bare).map(Vec::from).collect()
}

pub(crate) fn played() -> Vec<Played> {
    let played = |proof: Value| {
        let each = |list: &str, field: &str| {
            let items =
                proof[list].as_array().into_iter().flatten().filter(|item| item["from_action"] != true);
            Vec::from_iter(items.filter_map(|item| item[field].as_str().map(String::from)))
        };
        let ruleset: Ruleset = proof["ruleset"].as_str()?.parse().ok()?;
        Some(Played {
            ruleset: ruleset.id().into(),
            spots: each("bets", "spot"),
            actions: each("actions", "action"),
            draws: serde_json::from_value(proof["draws"].clone()).ok()?,
        })
    };
    signed_proofs().filter_map(played).collect()
}

pub(crate) fn plays() -> Vec<Vec<u8>> {
    let lines = |Played { ruleset, spots, actions, draws }| {
        let (spots, actions, draws) = (spots.join(" "), actions.join(";"), draws.join(" "));
        [format!("{ruleset}\n{spots}\n{actions}\n{draws}"), format!("{ruleset}\n{spots}\n\n")]
    };
    // A proof of a round with other players in it may not have all that the round needs.
    let played =
        played().into_iter().flat_map(lines).map(Vec::from).filter(|lines| crate::readers::play(lines));
    let given = bytes([
        "blackjack\nmain 21+3\nsplit;hit;stand;stand\n8c 9h 8d Ts 2c Th 9c",
        "roulette-french\nsplit:1-2 corner:1-2-4-5 voisins neighbours:17:2\n\n17",
        "big-draw\nticket boost:16:2 mini-draw\n\n",
        "bura-5\nmatch:red match:black\noffer;raise;accept;resign\n",
        "backgammon-international\nmatch\nmove:8/5,6/5;roll;move:24/18/13;offer;refuse;resign\n3 1 6 5 2 5",
    ]);
    played.chain(given).collect()
}

pub(crate) fn notes() -> Vec<Vec<u8>> {
    let checkpoint = read(released("data/keys/checkpoint"));
    let [old, new] =
        [1, 2].map(|byte| Signer::new(&"casino.example".parse().expect("it is a name"), &[byte; 32]));
    let witness = Cosigner::new("witness.example", &[3; 32]).expect("it is a name");
    let parsed = checkpoint.parse().expect("it is a checkpoint");
    let mut approved = Approved::new(Some(Digest::of("")));
    approved.add(&Ruleset::built_in()[0]);
    let mut notes = vec![
        format!("{checkpoint}{}", witness.cosign(&parsed, 1)),
        Submission { old: 3, path: vec![Digest::of("")], checkpoint: parsed }.to_string(),
        old.public().to_string(),
        Handover::sign(&old, &new, Some(Leak { event: 7, millis: 9 })).to_string(),
        format!(
            "log {}\nwitness one {} https://witness.example\ngroup some any one\nquorum some\n",
            old.public(),
            witness.public()
        ),
        serde_json::to_string(&approved).expect("it is JSON"),
    ];
    let receipts =
        signed_proofs().take(3).flat_map(|proof| proof["log"]["receipts"].as_array().cloned()).flatten();
    notes.extend(receipts.filter_map(|receipt| receipt.as_str().map(String::from)));
    notes.into_iter().map(Vec::from).collect()
}

pub(crate) fn words() -> Vec<Vec<u8>> {
    let (hash, shoe) = (Digest::of("").to_string(), "8".repeat(52));
    let cut = format!("sha256:{hash}");
    let mut words = bytes([
        "12.50",
        "-0.001",
        "3:2",
        "Th",
        "Ah Kd",
        "seed:0102",
        "drand:100",
        "casino.example",
        &hash,
        &shoe,
        &cut,
    ]);
    words.push(b"\xff\xfe1\x002\x00".into());
    words
}

pub(crate) fn node() -> Vec<Vec<u8>> {
    bytes([
        "postgres://ann:secret%40@one:5432,[::1]:5433/casino?sslmode=disable&connect_timeout=5",
        "postgresql:///casino?host=/run/postgresql",
        "1.3e8",
        "1.10+4",
        "7.200",
        "\0\x03",
        "\x02ab\x01c",
        "\n\x10\x12\x0e\n\x01t\x10\x02\x1a\x041.50\x1a\x012",
    ])
}

pub(crate) fn records() -> Vec<Vec<u8>> {
    bytes([
        "roulette-european\nSpins of May\n\nround;time;number\n1;2026-05-01 10:00;17\n2;2026-05-01 10:01;0\n3;2026-05-01 10:02;32\n",
        "roulette-american\n# a night\n17 00 0 36\n5 5 12 1\n",
        "roulette-european\nvalue,count\n0,12\n1,14\n2,9\n",
        "3d6\n[{\"id\":1,\"dice\":[1,2,6]},{\"id\":2,\"dice\":[4,4,3]}]",
        "3d6\n{\"dice\":\"1-2-6\"}\n{\"dice\":\"4-4-3\"}\n",
        "6-of-49\ndate\tn1\tn2\tn3\tn4\tn5\tn6\n01/05/2026\t3\t9\t14\t22\t40\t49\n08/05/2026\t1\t2\t30\t31\t44\t45\n",
        "shoe-1-4\nAh 10♠ \"Kd\" 2c\nQs 3d 9h Tc\n",
        "bits\n0110 1001,1100 0101\n",
    ])
}

pub(crate) fn options() -> Vec<Vec<u8>> {
    (0..).zip(OPTIONS).map(|(which, (_, value))| [&[which], value.as_bytes()].concat()).collect()
}
