//! API keys, as one small file each beside the master key. A file holds only its key's hash.
//!
//! A key is 256 random bits, so a plain SHA-256 hides it as well as any slow hash would. A revoked key's
//! file stays, so that revoking the last key locks the service and does not open it.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::entropy::{Entropy, System};
use crate::{
    api,
    fair::{Digest, TableId},
    files, text,
};

const LARGEST_FILE: u64 = 1 << 20;

/// What a key may do, always within its own operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// Runs tables, bets, and reads.
    Backend,
    /// Only reads.
    Auditor,
    /// All that a backend or a dealer may, voids rounds that have shown anything, and corrects studio rounds.
    Admin,
    /// Closes betting and reports results at studio tables. It neither bets nor reads players.
    Dealer,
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
    /// What it is for, or who holds it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// Who made it, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub creation: Option<Asked>,
    /// Who took it back, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revocation: Option<Asked>,
}

/// Who asked for a change, why and when.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Asked {
    pub by: String,
    pub reason: String,
    pub at_millis: i64,
}

impl Asked {
    pub(crate) fn by_the_service(reason: &str) -> Self {
        Self { by: "the service".into(), reason: reason.into(), at_millis: 0 }
    }

    /// The log's event for doing `what` to `subject`.
    pub(crate) fn noted(&self, what: api::noted::What, subject: &str, values: [&str; 2]) -> api::Noted {
        let (Self { by, reason, at_millis: asked_at_millis }, [before, after]) =
            (self.clone(), values.map(String::from));
        let (what, subject) = (what.into(), subject.into());
        api::Noted { what, subject, by, reason, before, after, asked_at_millis, ..Default::default() }
    }
}

/// For each operator that has named any, the other owners at whose tables it plays.
pub(crate) type AcceptedOwners = BTreeMap<String, Arc<[String]>>;

/// One operator's file of those.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Accepting {
    operator: String,
    /// None is all.
    owners: Option<Vec<String>>,
}

/// The API keys of a deployment.
#[derive(Clone, Debug)]
pub struct ApiKeys {
    folder: PathBuf,
    changed_by: Asked,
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
    #[error("a dealer's key reads no players, so it cannot have the whole log")]
    DealerWithLog,
    #[error("there is no key {0:?}: `cutcard keys list` shows the ids")]
    Unknown(String),
}

impl ApiKeys {
    /// The API keys in a deployment's folder of keys.
    pub fn in_folder(keys: &Path) -> Self {
        Self { folder: keys.join("api"), changed_by: Asked::default() }
    }

    /// The same keys, whose changes are logged as made `by` someone for a `reason`. Each keeps its first 256 characters.
    pub fn changed_by(self, by: &str, reason: &str) -> Self {
        Self { changed_by: Asked { by: short(by), reason: short(reason), at_millis: 0 }, ..self }
    }

    /// Every key, revoked ones too, in the order of their ids. It fails if any file cannot be read.
    pub fn list(&self) -> Result<Vec<ApiKey>, KeyError> {
        self.files()?.into_iter().collect()
    }

    /// What each key's file holds, or why it holds no key. Such a file lets nobody in, and stops no other.
    pub fn files(&self) -> Result<Vec<Result<ApiKey, KeyError>>, KeyError> {
        let mut files: Vec<Result<ApiKey, _>> = self.read_all("toml")?;
        // A copy of a file, as an editor leaves one, must not keep a revoked key in force.
        let revoked: Vec<_> =
            files.iter().flatten().filter(|key| key.revoked).map(|key| key.sha256.clone()).collect();
        files.iter_mut().flatten().for_each(|key| key.revoked = revoked.contains(&key.sha256));
        Ok(files)
    }

    /// Lets `operator` play only at its own tables and those of `owners`, or with none given, at anyone's.
    pub fn accept(&self, operator: &str, owners: Option<&[String]>) -> Result<(), KeyError> {
        let mut names = owners.into_iter().flatten().map(String::as_str).chain([operator]);
        names.try_for_each(|name| name.parse::<TableId>().map(drop)).map_err(|_| KeyError::Operator)?;
        let accepting = Accepting { operator: operator.into(), owners: owners.map(Vec::from) };
        self.write(&format!("{operator}.owners"), &accepting)
    }

    /// For each operator that has named any, the other owners at whose tables it plays.
    pub fn accepted_owners(&self) -> Result<BTreeMap<String, Arc<[String]>>, KeyError> {
        let named = |Accepting { operator, owners }| Some((operator, owners?.into()));
        self.read_all("owners")?.into_iter().filter_map(|file| file.map(named).transpose()).collect()
    }

    /// Makes a key, and returns what is kept of it with the key itself, which cannot be had again.
    pub fn create(&self, operator: &str, role: Role, whole_log: bool) -> Result<(ApiKey, String), KeyError> {
        self.create_labelled(operator, role, whole_log, "")
    }

    /// The same, with a label that says what the key is for.
    pub fn create_labelled(
        &self,
        operator: &str,
        role: Role,
        whole_log: bool,
        label: &str,
    ) -> Result<(ApiKey, String), KeyError> {
        operator.parse::<TableId>().map_err(|_| KeyError::Operator)?;
        if role == Role::Dealer && whole_log {
            return Err(KeyError::DealerWithLog);
        }
        let id = self.random()?[..12].to_owned();
        let secret = format!("cutcard_{id}_{}", self.random()?);
        let (label, creation) = (short(label), Some(self.asked()));
        let sha256 = Digest::of(&secret).to_string();
        let key = ApiKey {
            id,
            operator: operator.into(),
            role,
            whole_log,
            revoked: false,
            sha256,
            label,
            creation,
            revocation: None,
        };
        self.write(&format!("{}.toml", key.id), &key)?;
        Ok((key, secret))
    }

    /// Takes a key back. `id` may be the whole key.
    pub fn revoke(&self, id: &str) -> Result<ApiKey, KeyError> {
        let (id, mut files) = (id_in(id.trim()).unwrap_or(id.trim()), self.files()?.into_iter());
        let own_file = self.folder.join(format!("{id}.toml"));
        let readable = files.as_slice().iter().flatten().find(|key| key.id == id).cloned();
        let is_own =
            |file: &Result<_, _>| matches!(file, Err(KeyError::File { path, .. }) if *path == own_file);
        let key =
            readable.map(Ok).or_else(|| files.find(is_own)).ok_or_else(|| KeyError::Unknown(id.into()))??;
        let key = ApiKey { revoked: true, revocation: key.revocation.clone().or(Some(self.asked())), ..key };
        self.write(&format!("{}.toml", key.id), &key)?;
        Ok(key)
    }

    pub(crate) fn asked(&self) -> Asked {
        let now = std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Asked { at_millis: now.as_millis() as i64, ..self.changed_by.clone() }
    }

    pub(super) fn random(&self) -> Result<String, KeyError> {
        System.seed().map(|seed| hex::encode(seed.expose())).map_err(|why| self.failed(io::Error::other(why)))
    }

    /// It fails as a whole only for a cause that is no file's own, such as having no descriptor left.
    pub(super) fn read_all<T: DeserializeOwned>(
        &self,
        kind: &str,
    ) -> Result<Vec<Result<T, KeyError>>, KeyError> {
        let mut paths: Vec<PathBuf> = match fs::read_dir(&self.folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()),
        }
        .map_err(|cause| self.failed(cause))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == kind));
        paths.sort();
        let read = |path: PathBuf| {
            let parse = |text: String| {
                toml::from_str(&text).map_err(|why| io::Error::new(io::ErrorKind::InvalidData, why.message()))
            };
            match fs::File::open(&path).and_then(|file| text::read(file, LARGEST_FILE)).and_then(parse) {
                Ok(value) => Ok(Ok(value)),
                Err(cause) => {
                    use io::ErrorKind::{IsADirectory, NotFound, PermissionDenied};
                    let is_its_own = cause.raw_os_error().is_none()
                        || matches!(cause.kind(), IsADirectory | NotFound | PermissionDenied);
                    let error = KeyError::File { path, cause };
                    if is_its_own { Ok(Err(error)) } else { Err(error) }
                }
            }
        };
        paths.into_iter().map(read).collect()
    }

    /// A running service sees the old file or the new one, never a part.
    pub(super) fn write(&self, name: &str, value: &impl Serialize) -> Result<(), KeyError> {
        let text = toml::to_string(value).map_err(io::Error::other);
        text.and_then(|text| files::write(&self.folder.join(name), text)).map_err(|cause| self.failed(cause))
    }

    fn failed(&self, cause: io::Error) -> KeyError {
        KeyError::File { path: self.folder.clone(), cause }
    }
}

/// The id in what is spelled as a key. It is no secret.
pub(crate) fn id_in(key: &str) -> Option<&str> {
    let (id, _) = key.strip_prefix("cutcard_")?.split_once('_')?;
    (id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(id)
}

fn short(words: &str) -> String {
    words.chars().map(|c| if c.is_control() { ' ' } else { c }).take(256).collect()
}
