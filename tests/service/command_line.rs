//! What the command line says to someone who is new to it.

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
