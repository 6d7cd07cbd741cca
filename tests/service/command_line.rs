//! What every command's help must have.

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
        for flag in examples.split_whitespace().filter(|word| word.starts_with("--")) {
            assert!(described.split([' ', '\n', ',']).any(|word| word == flag), "{command} has no {flag}");
        }
    }
}
