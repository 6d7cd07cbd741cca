//! What the command line says to someone who is new to it.

use std::{fs, process::Command};

use base64::{Engine, engine::general_purpose::STANDARD};
use cutcard::api;
use prost::Message;
use serde_json::Value;

use crate::harness::cutcard;

/// The help of `cutcard WORDS..`, and of every command under it.
fn helps(words: &[&str]) -> Vec<(String, String)> {
    let output = cutcard().args(words).arg("--help").output().unwrap();
    let help = String::from_utf8(output.stdout).unwrap();
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let under =
        names.filter(|name| !["", "help"].contains(name)).flat_map(|name| helps(&[words, &[name]].concat()));
    let under: Vec<_> = under.collect();
    [([&["cutcard"], words].concat().join(" "), help)].into_iter().chain(under).collect()
}

#[test]
fn every_help_has_examples_whose_flags_exist() {
    let helps = helps(&[]);
    assert!(
        helps.iter().any(|(command, _)| command == "cutcard keys revoke"),
        "the walk goes all the way down"
    );
    for (command, help) in &helps {
        let (_, examples) =
            help.rsplit_once("\nExample").unwrap_or_else(|| panic!("{command} has no example"));
        assert!(examples.contains(command), "{command}: {examples}");
        let own = helps.iter().filter(|(other, _)| other.starts_with(command));
        let described: String = own.map(|(_, help)| help.rsplit_once("\nExample").unwrap().0).collect();
        for flag in examples.split([' ', '\n', '=']).filter(|word| word.starts_with("--")) {
            assert!(
                described.split([' ', '\n', ',', '[']).any(|word| word == flag),
                "{command} has no {flag}"
            );
        }
    }
}

#[test]
fn a_mix_up_is_named_with_the_way_out() {
    let files = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released/0.1.0");
    for (arguments, advice) in [
        ("verify export.jsonl", "check it with `cutcard audit`"),
        ("audit proofs/baccarat.json", "`cutcard verify` checks a proof"),
        ("audit export.jsonl --key absent", "neither a file nor a key"),
        ("audit export.jsonl --keep absent/kept", "absent/kept: entity not found: check its folder"),
        ("settle baccarat --draws 9h --bet dragon=1", "\"dragon\" is not a spot"),
    ] {
        let output = cutcard().args(arguments.split(' ')).current_dir(files).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(advice), "{arguments}: {said}");
    }
}

/// The limit on its data counts all that the process has reserved, and ends it if it asks for more.
#[test]
fn no_proof_makes_verify_take_500_megabytes() {
    if Command::new("prlimit").arg("--version").output().is_err() {
        return crate::cluster::skip("prlimit is not on the path");
    }
    let honest = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/released/0.1.0/proofs/baccarat.json");
    let honest: Value = serde_json::from_slice(&fs::read(honest).unwrap()).unwrap();
    let list = |item: &str, times: usize| format!("[{}{item}]", format!("{item},").repeat(times));
    let slip = api::SlipPlaced { bets: vec![Default::default(); 1_000_000], ..Default::default() };
    let event = api::Event { kind: Some(api::event::Kind::SlipPlaced(slip)), ..Default::default() };
    let bet = r#"{"spot":"tie","staked":"1","returned":"0"}"#;
    // Of each kind, one is refused unread, and one is about the largest that is read and then fails.
    for (field, value, status) in [
        ("/outcome", list("0", 7_000_000), 2),
        ("/outcome", list("0", 1_950_000), 1),
        ("/outcome", list(r#"{"":{"":0}}"#, 1_000_000), 2),
        ("/outcome", list(r#"{"":{"":0}}"#, 52_000), 1),
        ("/draws", list(r#""1""#, 1_950_000), 1),
        ("/bets", list(bet, 78_000), 1),
        ("/ruleset", format!("\"a = {}\"", list("1", 7_000_000)), 2),
        ("/log/events/0/leaf", format!("\"{}\"", STANDARD.encode(event.encode_to_vec())), 2),
    ] {
        let (mut proof, file) = (honest.clone(), tempfile::NamedTempFile::new().unwrap());
        *proof.pointer_mut(field).unwrap() = "HERE".into();
        fs::write(&file, proof.to_string().replace("\"HERE\"", &value)).unwrap();
        let mut verify = Command::new("prlimit");
        let output = verify
            .arg("--data=500000000")
            .arg(cutcard().get_program())
            .arg("verify")
            .arg(file.path())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{field}: {said:.300}");
        assert_eq!(said.contains("far more than any round"), status == 2, "{field}: {said:.300}");
    }
}
