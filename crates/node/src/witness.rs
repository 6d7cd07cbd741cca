//! A witness, as a regulator or an auditor runs one. It has nothing of the house's but public keys and hashes.
//!
//! Its folder holds its own key, and under `logs` a folder for each log that it takes: the log's name and key, the
//! latest checkpoint that it cosigned, and in `evidence` each checkpoint that did not go on from that.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};

use crate::{
    fair::{Digest, Seed},
    files,
    keys::{Entropy, System},
    log::{Checkpoint, Cosigner, Declined, Submission, VerifierKey},
};

/// The largest request, and so the largest of its files.
pub(crate) const LARGEST: usize = 1 << 18;
/// Anyone can send a true checkpoint with a false proof, so only this many of each kind are kept for a log.
const MOST_EVIDENCE: usize = 1000;

/// A witness's folder.
pub struct Witness {
    folder: PathBuf,
    cosigner: Cosigner,
}

/// What a witness knows of one log.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct WitnessedLog {
    /// Its name, as its checkpoints give it.
    pub log: String,
    /// The key that it was approved with.
    pub key: String,
    /// How many events the latest cosigned checkpoint has.
    pub events: u64,
    /// Signed checkpoints of the same size as a cosigned one and another root, which is beside each as `.cosigned`.
    /// Such a pair proves two histories.
    pub forks: Vec<PathBuf>,
    /// Signed checkpoints that were not shown to go on from the cosigned one, which is beside each too.
    pub unproved: Vec<PathBuf>,
}

/// Why a witness's folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WitnessError(String);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedKey {
    name: String,
    key: String,
}

impl Witness {
    /// Makes a witness that signs as `name`, in a folder that has none.
    pub fn create(folder: &Path, name: &str) -> Result<Self, WitnessError> {
        let (path, secret) =
            (folder.join("witness.toml"), System.seed().map_err(|why| WitnessError(why.to_string()))?);
        if path.exists() {
            return Err(WitnessError(format!("{} holds a witness already", folder.display())));
        }
        cosigner(name, &secret)?;
        NamedKey { name: name.into(), key: hex::encode(secret.expose()) }.write(&path)?;
        Self::open(folder)
    }

    /// Opens the witness in `folder`.
    pub fn open(folder: &Path) -> Result<Self, WitnessError> {
        let absent = || {
            WitnessError(format!(
                "{} holds no witness: make one with `cutcard witness init`",
                folder.display()
            ))
        };
        let path = folder.join("witness.toml");
        let NamedKey { name, key } = NamedKey::read(&path)?.ok_or_else(absent)?;
        let secret = key.parse().map_err(|_| unusable(&path, "its key must be 64 hex digits"))?;
        Ok(Self { folder: folder.into(), cosigner: cosigner(&name, &secret)? })
    }

    /// Its public key, for policies.
    pub fn key(&self) -> String {
        self.cosigner.public().to_string()
    }

    /// Takes checkpoints of `log` that are signed with `key` or its successors. What it has cosigned of that log stands.
    pub fn approve(&self, log: &str, key: &VerifierKey) -> Result<(), WitnessError> {
        NamedKey { name: log.into(), key: key.to_string() }
            .write(&self.of_log(Digest::of(log)).join("log.toml"))
    }

    /// The logs that it takes, by name.
    pub fn logs(&self) -> Result<Vec<WitnessedLog>, WitnessError> {
        let mut logs = Vec::new();
        for folder in inside(&self.folder.join("logs"))? {
            let Some(NamedKey { name, key }) = NamedKey::read(&folder.join("log.toml"))? else { continue };
            let events = self.latest(Digest::of(&name))?.map_or(0, |latest| latest.size());
            logs.push(WitnessedLog {
                log: name,
                key,
                events,
                forks: evidence(&folder, "fork")?,
                unproved: evidence(&folder, "unproved")?,
            });
        }
        logs.sort_by(|a, b| a.log.cmp(&b.log));
        Ok(logs)
    }

    /// The latest checkpoint that it has cosigned of the log whose name has that hash.
    pub(crate) fn latest(&self, log: Digest) -> Result<Option<Checkpoint>, WitnessError> {
        let path = self.of_log(log).join("checkpoint");
        read(&path)?.map(|text| text.parse().map_err(|why| unusable(&path, why))).transpose()
    }

    /// Answers `add-checkpoint` with a line that cosigns, which it does only once the checkpoint is durable.
    pub(crate) fn add(&self, request: &Submission) -> Result<Result<String, Declined>, WitnessError> {
        let (new, log) = (&request.checkpoint, Digest::of(request.checkpoint.log()));
        let folder = self.of_log(log);
        let Some(NamedKey { key, .. }) = NamedKey::read(&folder.join("log.toml"))? else {
            return Ok(Err(Declined::UnknownLog));
        };
        let key: VerifierKey = key.parse().map_err(|why| unusable(&folder, why))?;
        // Whichever thread or process judges a request also stores it before the next is judged.
        let _turn = File::create(folder.join("lock"))
            .and_then(|turn| turn.lock().map(|()| turn))
            .map_err(|why| unusable(&folder, why))?;
        let latest = self.latest(log)?;
        if let Err(declined) = request.judge(&key, latest.as_ref()) {
            if let Some(latest) = latest.filter(|_| new.check(&key).is_ok()) {
                keep_evidence(&folder, request, &latest, &declined)?;
            }
            return Ok(Err(declined));
        }
        let line =
            self.cosigner.cosign(new, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs().max(1));
        write(
            &folder.join("checkpoint"),
            &format!("{}{line}", new.clone().without_cosignatures(key.name())),
        )?;
        Ok(Ok(line))
    }

    fn of_log(&self, log: Digest) -> PathBuf {
        self.folder.join("logs").join(log.to_string())
    }
}

/// Keeps a `request` that the house has signed, if it may show two histories, with the `latest` that was cosigned.
fn keep_evidence(
    folder: &Path,
    request: &Submission,
    latest: &Checkpoint,
    declined: &Declined,
) -> Result<(), WitnessError> {
    let new = &request.checkpoint;
    let kind = match declined {
        _ if new.size() == latest.size() && new.root() != latest.root() => "fork",
        Declined::Inconsistent if new.size() > latest.size() => "unproved",
        _ => return Ok(()),
    };
    let path = folder.join("evidence").join(format!("{}-{}.{kind}", new.size(), new.root()));
    tracing::error!(log = new.log(), evidence = %path.display(), "a signed checkpoint does not go on from the cosigned one");
    if !path.exists() && evidence(folder, kind)?.len() < MOST_EVIDENCE {
        write(&path.with_extension("cosigned"), &latest.to_string())?;
        write(&path, &new.to_string())?;
    }
    Ok(())
}

fn evidence(log: &Path, kind: &str) -> Result<Vec<PathBuf>, WitnessError> {
    let mut found = inside(&log.join("evidence"))?;
    found.retain(|path| path.extension().is_some_and(|extension| extension == kind));
    Ok(found)
}

fn cosigner(name: &str, secret: &Seed) -> Result<Cosigner, WitnessError> {
    let unfit = || WitnessError("a witness's name has no space and no `+`, as in witness.example.org".into());
    Cosigner::new(name, secret.expose()).ok_or_else(unfit)
}

impl NamedKey {
    fn read(path: &Path) -> Result<Option<Self>, WitnessError> {
        read(path)?.map(|text| toml::from_str(&text).map_err(|why| unusable(path, why.message()))).transpose()
    }

    fn write(&self, path: &Path) -> Result<(), WitnessError> {
        write(path, &toml::to_string(self).map_err(|why| unusable(path, why))?)
    }
}

/// Only a file that is surely absent counts as none: a witness that forgot a checkpoint would cosign any history.
fn read(path: &Path) -> Result<Option<String>, WitnessError> {
    match File::open(path).and_then(|file| crate::text::read(file, 2 * LARGEST as u64)) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(Some).map_err(|why| unusable(path, why)),
    }
}

fn write(path: &Path, text: &str) -> Result<(), WitnessError> {
    files::write(path, text).map_err(|why| unusable(path, why))
}

fn inside(folder: &Path) -> Result<Vec<PathBuf>, WitnessError> {
    let mut paths: Vec<PathBuf> = match fs::read_dir(folder) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()),
    }
    .map_err(|why| unusable(folder, why))?;
    paths.sort();
    Ok(paths)
}

fn unusable(path: &Path, why: impl std::fmt::Display) -> WitnessError {
    WitnessError(format!("cannot use {}: {why}", path.display()))
}
