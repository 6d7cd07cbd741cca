//! Samples from the production path, for a lab to run its own tests on.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use anyhow::Context;
use cutcard::fair::Digest;
use serde::Serialize;
use sha2::{Digest as _, Sha256};

use crate::randomness::plan::Subject;
use crate::randomness::production::{Entropy, RawBytes};
use crate::randomness::sampler::Sampler;
use crate::report::{Folder, Listed};
use crate::words::thousands;

/// Where in the folder the raw sample goes.
pub(super) const RAW: &str = "samples/raw.bin";

/// A sample's file and checksum, with what it holds.
#[derive(Debug, Serialize)]
pub(super) struct Sample {
    #[serde(flatten)]
    listed: Listed,
    holds: String,
}

/// Writes the raw sample, a sample of each subject, and `samples.sha256`.
pub(super) fn write(
    folder: &Folder,
    subjects: &[Subject],
    raw_bytes: u64,
    entropy: Entropy,
) -> anyhow::Result<Vec<Sample>> {
    let bar = super::stage("writing samples", subjects.len() as u64 + 1);
    let listed = |file: &str, holds: String| {
        bar.inc(1);
        let sha256 = hash(folder, file).with_context(|| format!("cannot read {file} back"))?;
        anyhow::Ok(Sample { listed: Listed::new(file, sha256), holds })
    };
    let mut raw = RawBytes::new(RawBytes::WORDS_PER_ROUND, entropy).take(raw_bytes);
    folder.put_with(RAW, |out| Ok(io::copy(&mut raw, out).map(drop)?))?;
    let mut files = vec![listed(RAW, format!("{} bytes", thousands(raw_bytes)))?];
    for Subject { name, draw, rounds } in subjects {
        let file = format!("samples/{name}.txt");
        folder.put_with(&file, |out| Sampler { draw, entropy, fault: None }.write(*rounds, out))?;
        files.push(listed(&file, format!("{} rounds", thousands(*rounds)))?);
    }
    folder.put_checksums("samples.sha256", files.iter().map(|sample| &sample.listed))?;
    Ok(files)
}

fn hash(folder: &Folder, file: &str) -> io::Result<Digest> {
    let mut file = BufReader::new(File::open(folder.path(file))?);
    let mut hash = Sha256::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        let count = bytes.len();
        hash.update(bytes);
        file.consume(count);
    }
    Ok(Digest(hash.finalize().into()))
}
