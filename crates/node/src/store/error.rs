//! How a store fails.

/// Why a journal could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    /// Nothing was written.
    #[error("another process wrote to the same table or under the same id first")]
    Conflict,
    #[error("the store failed: {0}")]
    Unavailable(String),
    /// What is stored makes no sense.
    #[error("the store is damaged: {0}")]
    Damaged(String),
    /// Stored bytes are not those that were written. It says where, and holds nothing that is secret.
    #[error(
        "the store is damaged: {0}. Stop the service, and go back to a sound copy with `cutcard restore`. See the runbook \"A damaged store\""
    )]
    Corrupt(String),
    /// These events are in the archive, which this thread does not wait for.
    #[error("the events that are needed are in the archive")]
    Archived(Vec<u64>),
    /// The store is sound, and play goes on.
    #[error("the archive's segment {segment} cannot be read: {cause}")]
    ArchiveUnavailable { segment: String, cause: String },
    /// Its files are gone, or are another process's now. This process can only stop.
    #[error("{0}")]
    Lost(String),
    /// The store is sound, but this process must not use it.
    #[error("{0}")]
    Unusable(String),
}

impl Error {
    /// What went wrong, without the words for its kind.
    pub(super) fn cause(self) -> String {
        match self {
            Self::Unavailable(cause) => cause,
            other => other.to_string(),
        }
    }

    pub(super) fn newer_schema(found: usize, known: usize) -> Self {
        Self::Unusable(format!(
            "its schema is version {found}, and this build knows {known}; upgrade cutcard"
        ))
    }
}

/// Only a writer upgrades a schema, so that a backup before an upgrade leaves the store as it was.
/// So a reader takes every version up to its own.
pub(super) fn check_readable(found: usize, known: usize) -> Result<(), Error> {
    match found {
        0 => Err(Error::Unusable("it holds no store".into())),
        _ if found > known => Err(Error::newer_schema(found, known)),
        _ => Ok(()),
    }
}

pub(super) fn damaged(why: impl ToString) -> Error {
    Error::Damaged(why.to_string())
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DatabaseCorrupt | rusqlite::ErrorCode::NotADatabase) => {
                Self::Corrupt(error.to_string())
            }
            _ => Self::Unavailable(error.to_string()),
        }
    }
}
