//! What the driver's errors mean for a store.

use tokio_postgres::error::SqlState;

use crate::store::Error;

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(refusal) = error.as_db_error() else { return Self::Unavailable(causes(&error)) };
        match (refusal.code(), refusal.constraint()) {
            (&SqlState::UNIQUE_VIOLATION, Some("fence" | "calls_pkey")) => Self::Conflict,
            (&SqlState::DATA_CORRUPTED | &SqlState::INDEX_CORRUPTED, _) => {
                Self::Damaged(refusal.message().into())
            }
            _ => Self::Unavailable(refusal.message().into()),
        }
    }
}

/// An error with all its causes, without which the driver's say little.
pub(super) fn causes(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {}", causes(cause)))
}
