//! Each layer uses only those before it, and the pure ones do no I/O.

use std::{fs, path::Path, process::Command};

/// From the bottom up.
const PURE: [&str; 9] = ["api", "fair", "money", "cards", "games", "table", "log", "audit", "sources"];
const IMPURE: [&str; 4] = ["files", "journal", "service", "client"];
const OUTSIDE: [&str; 13] = [
    "tokio",
    "tokio_postgres",
    "tonic",
    "rusqlite",
    "getrandom",
    "tempfile",
    "tracing",
    "fs",
    "net",
    "env",
    "process",
    "SystemTime",
    "Instant",
];

/// The words of a module's code, each with the marks that follow it. Comments and tests are left out.
fn words(path: &Path, found: &mut Vec<String>) {
    let (name, siblings) = (path.file_stem().unwrap().display(), path.with_file_name("mod.rs"));
    let declared = fs::read_to_string(siblings).unwrap_or_default().replace("pub(crate) ", "");
    if name.to_string().starts_with("test")
        || declared.contains(&format!(
            "#[cfg(test)]
mod {name};"
        ))
    {
        return;
    }
    if let Ok(entries) = fs::read_dir(path) {
        entries.for_each(|entry| words(&entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs") && path.exists() {
        let text = fs::read_to_string(path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        found.extend(
            code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'))
                .map(String::from),
        );
    }
}

/// Every name that stands before a `::` in the layer `name`.
fn paths_in(name: &str) -> Vec<String> {
    let (folder, mut found) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name), Vec::new());
    words(&folder, &mut found);
    words(&folder.with_extension("rs"), &mut found);
    assert!(!found.is_empty(), "{name}");
    found.iter().flat_map(|word| word.rsplit("::").skip(1)).map(String::from).collect()
}

#[test]
fn no_layer_uses_one_above_it() {
    let layers = [&PURE[..], &IMPURE].concat();
    for (height, layer) in layers.iter().enumerate() {
        let used = paths_in(layer);
        for above in &layers[height + 1..] {
            assert!(!used.iter().any(|name| name == above), "{layer} uses {above}");
        }
    }
    assert!(paths_in("service").contains(&"journal".into()), "the search would have found it");
}

#[test]
fn the_pure_layers_touch_no_socket_file_clock_or_source_of_randomness() {
    for layer in PURE {
        let outside: Vec<String> =
            paths_in(layer).into_iter().filter(|name| OUTSIDE.contains(&name.as_str())).collect();
        assert_eq!(outside, [""; 0], "{layer}");
    }
}

#[test]
fn without_the_service_feature_no_crate_for_sockets_databases_or_randomness_is_built() {
    let crates = |flags: &[&str]| {
        let mut tree = Command::new(env!("CARGO"));
        tree.args(["tree", "--frozen", "--package=cutcard", "--edges=normal", "--prefix=none"]).args(flags);
        let listed = String::from_utf8(tree.output().unwrap().stdout).unwrap();
        listed.lines().filter_map(|line| line.split(' ').next().map(String::from)).collect::<Vec<_>>()
    };
    let (pure, all) = (crates(&["--no-default-features"]), crates(&[]));
    assert!(pure.contains(&"sha2".into()));
    for name in
        ["tokio", "mio", "socket2", "hyper", "tonic", "rusqlite", "tokio-postgres", "getrandom", "tempfile"]
    {
        assert_eq!([&all, &pure].map(|built| built.contains(&name.into())), [true, false], "{name}");
    }
}
