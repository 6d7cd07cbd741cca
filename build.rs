//! Compiles the API, and lists the source files that decide outcomes for `src/sources.rs`.

use std::{
    env,
    error::Error,
    fs, io,
    path::{Path, PathBuf},
};

/// The files and folders that decide what is drawn and what is paid.
const DECISIVE: [&str; 6] =
    ["src/cards", "src/fair", "src/games", "src/money.rs", "src/service/entropy.rs", "src/table"];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    compile_api(&out)?;
    list_sources(&out)
}

/// Compiles the `.proto` files with protox, so that building needs no `protoc`.
fn compile_api(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let mut files = Vec::new();
    for entry in fs::read_dir("proto/cutcard/v1")? {
        files.push(entry?.path());
    }
    files.sort();

    let mut compiler = protox::Compiler::new(["proto"])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    fs::write(out.join("descriptors.bin"), compiler.encode_file_descriptor_set())?;

    let with_grpc = env::var_os("CARGO_FEATURE_SERVICE").is_some();
    // These messages are hundreds of bytes, which every event and response would otherwise carry wherever it moves.
    let large = ["answer", "RoundEnded.outcome", "Round.outcome", "BetSold.shown", "Bet.sale"];
    large
        .into_iter()
        .fold(tonic_prost_build::configure(), tonic_prost_build::Builder::boxed)
        .enum_attribute(".", "#[non_exhaustive]")
        .server_mod_attribute(".", "#[doc(hidden)]")
        .build_client(with_grpc)
        .build_server(with_grpc)
        .btree_map(".")
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}

/// Writes only the names. The compiler reads the bytes, in the same run that compiles them.
fn list_sources(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut names = Vec::new();
    for name in DECISIVE {
        println!("cargo::rerun-if-changed={name}");
        gather(name, &mut names).map_err(|why| format!("{name}: {why}; if it has moved, update DECISIVE"))?;
    }
    names.sort();
    let entry = |name: &String| {
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n")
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
