//! The boundaries between the crates, and between the node's folders.
//!
//! Inside `cutcard-core`, its `clippy.toml` bars the standard library's I/O.

use std::{fs, path::Path, process::Command};

const STORES_AND_SERVERS: [&str; 4] = ["cutcard-node", "rusqlite", "tokio-postgres", "axum"];
const SOCKETS_FILES_AND_ENTROPY: [&str; 8] =
    ["tokio", "mio", "socket2", "hyper", "tonic", "tempfile", "tracing", "getrandom"];

/// Which of `names` are linked into the package that `flags` choose.
fn linked<'a>(flags: &[&str], names: &[&'a str]) -> Vec<&'a str> {
    let mut tree = Command::new(env!("CARGO"));
    let tree =
        tree.args(["tree", "--frozen", "--edges=normal", "--prefix=none"]).args(flags).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let listed = String::from_utf8(tree.stdout).unwrap();
    let is_listed = |name: &&str| listed.lines().any(|line| line.split(' ').next() == Some(name));
    names.iter().copied().filter(is_listed).collect()
}

#[test]
fn the_rules_link_no_crate_for_sockets_files_databases_or_entropy() {
    let names = [&STORES_AND_SERVERS[..], &SOCKETS_FILES_AND_ENTROPY].concat();
    assert_eq!(linked(&["--package=cutcard"], &names), names, "the search would have found them");
    assert_eq!(linked(&["--package=cutcard-core"], &names), [""; 0]);
    assert_eq!(linked(&["--package=cutcard", "--no-default-features"], &names), [""; 0]);
}

#[test]
fn the_certification_tool_links_no_store_and_no_server() {
    assert_eq!(linked(&["--package=cutcard-cert"], &STORES_AND_SERVERS), [""; 0]);
}

/// Every word of the code under `path`, without its comments.
fn words(path: &Path) -> Vec<String> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| words(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)))
        .map(String::from)
        .collect()
}

#[test]
fn a_folder_of_the_node_uses_only_earlier_ones_and_one_alone_knows_the_protocols() {
    let folders = ["store", "keys", "read", "engine", "app", "transport", "ops"];
    let uses = |folder: &str, name: &str| {
        let words = words(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/node/src").join(folder));
        let mut words = words.iter().filter(|word| !word.starts_with("ops::Range"));
        words.any(|word| word.trim_start_matches("crate::").starts_with(&format!("{name}::")))
    };
    for (place, folder) in folders.into_iter().enumerate() {
        assert!(
            place < 2 || uses(folder, folders[place - 1]),
            "the search would have found a use in {folder}"
        );
        for later in &folders[place + 1..] {
            assert!(!uses(folder, later), "{folder} uses {later}");
        }
        for protocol in ["tonic", "axum"] {
            assert_eq!(uses(folder, protocol), folder == "transport", "{protocol} in {folder}");
        }
    }
}
