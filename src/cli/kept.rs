//! Reads what the house signed and somebody kept: a key, a checkpoint, receipts, a proof, an export; and a policy of witnesses.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::Context;
use cutcard::{
    audit::{Export, Kept, Proof, Receipt},
    files::read_lines,
    log::{Checkpoint, VerifierKey, Witnesses},
};
use cutcard_core::audit::Unpacked;
use flate2::read::MultiGzDecoder;

const LARGEST: u64 = 16 << 20;

/// What `verify` and `audit` hold a file to.
#[derive(clap::Args)]
pub(super) struct Flags {
    /// The house's public key, or a file that holds it. Its first key leads to all the later ones. Without it, the signer is unchecked.
    #[arg(long)]
    key: Option<String>,
    /// A checkpoint that was kept earlier, or a proof that holds one. The log must start with what it signs.
    #[arg(long = "checkpoint", value_name = "FILE")]
    checkpoints: Vec<PathBuf>,
    /// A receipt or a signed commitment, or a proof that holds some. The log must hold what they say.
    #[arg(long = "receipt", value_name = "FILE")]
    receipts: Vec<PathBuf>,
    /// A policy of witnesses. Its quorum must have cosigned the log.
    #[arg(long, value_name = "FILE")]
    witnesses: Option<PathBuf>,
}

impl Flags {
    pub(super) fn read(&self) -> anyhow::Result<Kept> {
        let mut kept = Kept::default();
        kept.key = self.key.as_deref().map(key).transpose()?;
        kept.checkpoints = self.checkpoints.iter().map(|path| checkpoint(path)).collect::<Result<_, _>>()?;
        kept.witnesses = self.witnesses.as_deref().map(witnesses).transpose()?;
        for path in &self.receipts {
            kept.receipts.extend(receipts(path)?);
        }
        Ok(kept)
    }
}

/// The house's public key, given as itself or as the file that holds it.
pub(super) fn key(given: &str) -> anyhow::Result<VerifierKey> {
    match given.trim().parse() {
        Ok(key) => Ok(key),
        Err(_) if Path::new(given).exists() => {
            read_lines(given.as_ref(), LARGEST)?.trim().parse().with_context(|| format!("cannot use {given}"))
        }
        Err(why) => Err(why).context("--key is neither a file nor a key: give the house's `public.key`"),
    }
}

pub(super) fn witnesses(path: &Path) -> anyhow::Result<Witnesses> {
    policy(path).map(|(_, witnesses)| witnesses)
}

/// A policy's text, and what it says.
pub(super) fn policy(path: &Path) -> anyhow::Result<(String, Witnesses)> {
    let text = read_lines(path, 1 << 20)?;
    let witnesses = text.parse().with_context(|| format!("cannot use {}", path.display()))?;
    Ok((text, witnesses))
}

pub(super) fn proof(path: &Path) -> anyhow::Result<Proof> {
    read_lines(path, LARGEST)?.parse().with_context(|| format!("cannot check {}", path.display()))
}

/// The checkpoint in a file of its own, in a proof, or at the head of an export or a backup.
pub(super) fn checkpoint(path: &Path) -> anyhow::Result<Checkpoint> {
    // A pipe can be read only once.
    if path.is_file()
        && let Ok(export) = export(path)
    {
        return Ok(export.checkpoint().clone());
    }
    let cannot = || format!("cannot use {}", path.display());
    match note(path)? {
        Some(note) => note.parse().with_context(cannot),
        None => proof(path)?.checkpoint().cloned().context("the proof is not signed").with_context(cannot),
    }
}

/// Opens the export or the archive's segment at `path`, or the export on standard input.
pub(super) fn export(path: &Path) -> anyhow::Result<Export<impl BufRead + use<>>> {
    let cannot = || format!("cannot read {}", path.display());
    let mut input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(cannot)?) };
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("segment")) {
        input = Box::new(Unpacked::new(BufReader::new(MultiGzDecoder::new(input))));
    }
    Export::open(BufReader::with_capacity(1 << 16, input)).with_context(cannot)
}

/// The receipt in a file of its own, or all those in a proof.
fn receipts(path: &Path) -> anyhow::Result<Vec<Receipt>> {
    let cannot = || format!("cannot use {}", path.display());
    match note(path)? {
        Some(note) => Ok(vec![note.parse().with_context(cannot)?]),
        None => Some(proof(path)?.receipts().cloned().collect::<Vec<_>>())
            .filter(|receipts| !receipts.is_empty())
            .context("the proof is not signed")
            .with_context(cannot),
    }
}

/// A file's text without what editors do to the ends of lines, unless it is JSON.
fn note(path: &Path) -> anyhow::Result<Option<String>> {
    let text = read_lines(path, LARGEST)?;
    let lines = text.trim().lines().map(|line| format!("{}\n", line.trim_end()));
    Ok((!text.trim_start().starts_with('{')).then(|| lines.collect()))
}
