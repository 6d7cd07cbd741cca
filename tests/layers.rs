//! The boundaries between the crates. Inside `cutcard-core`, its `clippy.toml` bars the standard library's I/O.

use std::process::Command;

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
