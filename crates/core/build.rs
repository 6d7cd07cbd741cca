//! Lists the source files that decide outcomes, for `src/sources.rs`.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)]

use std::{env, error::Error, fs, io, path::PathBuf};

/// The files and folders that decide what is drawn and what is paid.
const DECISIVE: [&str; 6] = ["src/cards", "src/fair", "src/games", "src/ledger", "src/money.rs", "src/table"];

/// Writes only the names. The compiler reads the bytes, in the same run that compiles them.
fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut names = Vec::new();
    for name in DECISIVE {
        println!("cargo::rerun-if-changed={name}");
        gather(name, &mut names).map_err(|why| format!("{name}: {why}; if it has moved, update DECISIVE"))?;
    }
    names.sort();
    let entry = |name: &String| {
        format!(
            "(\"crates/core/{name}\", include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n"
        )
    };
    Ok(fs::write(out.join("sources.rs"), format!("&[\n{}]", names.iter().map(entry).collect::<String>()))?)
}

/// Adds a file, or all the code and rulesets under a folder but for its tests.
fn gather(name: &str, names: &mut Vec<String>) -> io::Result<()> {
    if fs::metadata(name)?.is_file() {
        names.push(name.to_owned());
        return Ok(());
    }
    for entry in fs::read_dir(name)? {
        let entry = entry?;
        let child = entry.file_name().to_string_lossy().into_owned();
        let is_source = entry.path().is_dir() || child.ends_with(".rs") || child.ends_with(".toml");
        let is_test = matches!(child.trim_end_matches(".rs"), "tests" | "testing");
        if is_source && !is_test && !child.starts_with('.') {
            gather(&format!("{name}/{child}"), names)?;
        }
    }
    Ok(())
}
