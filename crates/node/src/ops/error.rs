//! What an operator is told when something cannot be done.

use crate::{failure::Failure, store};

/// Why the service did not start.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

pub(super) fn refuse(why: impl ToString) -> StartError {
    StartError(why.to_string())
}

/// Why a store could not be opened, read or copied.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl StoreError {
    pub(super) fn new(why: impl ToString) -> Self {
        Self(why.to_string())
    }
}

impl From<store::Error> for StoreError {
    fn from(error: store::Error) -> Self {
        Self::new(error)
    }
}

impl From<Failure> for StoreError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Final(refusal) | Failure::Refused(refusal) => Self(refusal.message),
            Failure::Damaged(message) => Self(message),
            Failure::ArchiveUnavailable { segment, cause } => {
                Self::new(store::Error::ArchiveUnavailable { segment, cause })
            }
            _ => Self::new("the store cannot be read"),
        }
    }
}

pub(super) fn occupied() -> StoreError {
    StoreError::new(
        "there is a store in that place already, and none is ever overwritten: name an empty database or folder",
    )
}
