//! API keys, as one small file each beside the master key. A file holds only its key's hash.
//!
//! A key is 256 random bits, so a plain SHA-256 hides it as well as any slow hash would. A revoked key's
//! file stays, so that revoking the last key locks the service and does not open it.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::entropy::{Entropy, System};
use crate::fair::{Digest, TableId};

/// What a key may do, always within its own operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// Runs tables, bets, and reads.
    Backend,
    /// Only reads.
    Auditor,
    /// All that a backend may, and voids rounds that are drawn or have sold a bet.
    Admin,
}

/// What is kept of a key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ApiKey {
    /// Names the key. It is the key's second part, and no secret.
    pub id: String,
    /// The operator that it calls as.
    pub operator: String,
    /// What it may do.
    pub role: Role,
    /// Whether it may export the log, which holds every operator's bets.
    pub whole_log: bool,
    /// Whether it has been taken back.
    pub revoked: bool,
    /// The key's SHA-256, in hex.
    pub sha256: String,
}

/// The API keys of a deployment.
#[derive(Clone, Debug)]
pub struct ApiKeys {
    folder: PathBuf,
}

/// Why keys could not be read or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum KeyError {
    #[error("cannot use {path}: {cause}")]
    File { path: PathBuf, cause: io::Error },
    #[error("an operator's name must be 1 to 64 of the characters A-Z a-z 0-9 . _ -")]
    Operator,
    #[error("there is no key {0:?}: `cutcard keys list` shows the ids")]
    Unknown(String),
}

impl ApiKeys {
    /// The API keys in a deployment's folder of keys.
    pub fn in_folder(keys: &Path) -> Self {
        Self { folder: keys.join("api") }
    }

    /// Every key, revoked ones too, in the order of their ids.
    pub fn list(&self) -> Result<Vec<ApiKey>, KeyError> {
        let read = |path: PathBuf| {
            let key = fs::File::open(&path)
                .and_then(|file| crate::text::read(file, 1 << 16))
                .and_then(|text| toml::from_str(&text).map_err(io::Error::other));
            key.map_err(|cause| KeyError::File { path, cause })
        };
        self.files()?.into_iter().map(read).collect()
    }

    /// Makes a key, and returns what is kept of it with the key itself, which cannot be had again.
    pub fn create(&self, operator: &str, role: Role, whole_log: bool) -> Result<(ApiKey, String), KeyError> {
        operator.parse::<TableId>().map_err(|_| KeyError::Operator)?;
        let random = || {
            System
                .seed()
                .map(|seed| hex::encode(seed.expose()))
                .map_err(|why| self.failed(io::Error::other(why)))
        };
        let id = random()?[..12].to_owned();
        let secret = format!("cutcard_{id}_{}", random()?);
        let sha256 = Digest::of(&secret).to_string();
        let key = ApiKey { id, operator: operator.into(), role, whole_log, revoked: false, sha256 };
        self.write(&key).map_err(|cause| self.failed(cause))?;
        Ok((key, secret))
    }

    /// Takes a key back.
    pub fn revoke(&self, id: &str) -> Result<ApiKey, KeyError> {
        let key =
            self.list()?.into_iter().find(|key| key.id == id).ok_or_else(|| KeyError::Unknown(id.into()))?;
        let key = ApiKey { revoked: true, ..key };
        self.write(&key).map_err(|cause| self.failed(cause))?;
        Ok(key)
    }

    fn files(&self) -> Result<Vec<PathBuf>, KeyError> {
        let mut paths: Vec<PathBuf> = match fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()),
        }
        .map_err(|cause| self.failed(cause))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
        paths.sort();
        Ok(paths)
    }

    /// A running service sees the old file or the new one, never a part.
    fn write(&self, key: &ApiKey) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(toml::to_string(key).map_err(io::Error::other)?.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(self.folder.join(&key.id).with_extension("toml"))?;
        #[cfg(unix)]
        fs::File::open(&self.folder)?.sync_all()?;
        Ok(())
    }

    fn failed(&self, cause: io::Error) -> KeyError {
        KeyError::File { path: self.folder.clone(), cause }
    }
}
