//! Compiles the `.proto` files with protox, so that building needs no `protoc`.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=proto");
    let mut files = Vec::new();
    for entry in fs::read_dir("proto/cutcard/v1")? {
        files.push(entry?.path());
    }
    files.sort();

    let mut compiler = protox::Compiler::new(["proto"])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    fs::write(out.join("descriptors.bin"), compiler.encode_file_descriptor_set())?;

    let with_grpc = env::var_os("CARGO_FEATURE_GRPC").is_some();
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
