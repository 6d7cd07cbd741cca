//! Why a call got no answer, and how that goes over gRPC.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use super::metrics::METRICS;
use crate::{api, journal, table::Refusal};

/// Why a call got no answer.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Failure {
    /// The call did not happen and never will, so its debit may be refunded.
    Final(api::Refusal),
    /// A refusal that says nothing of what else happened under the call's id.
    Refused(api::Refusal),
    /// A queue is full. The call was not looked at.
    Overloaded,
    /// The operator is over its rate. The call was not looked at.
    RateLimited,
    /// The call may or may not have happened.
    Unavailable,
    /// The service found a fault in itself or its store. The cause is in its log, and is not for callers.
    Internal,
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

impl From<journal::Error> for StoreError {
    fn from(error: journal::Error) -> Self {
        Self::new(error)
    }
}

impl From<Failure> for StoreError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Final(refusal) | Failure::Refused(refusal) => Self(refusal.message),
            _ => Self::new("the store cannot be read"),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<journal::Error> for Failure {
    fn from(error: journal::Error) -> Self {
        tracing::error!(%error, "the journal could not be used");
        if matches!(error, journal::Error::Damaged(_)) { Self::Internal } else { Self::Unavailable }
    }
}

impl From<Failure> for Status {
    fn from(failure: Failure) -> Self {
        let is_final = matches!(failure, Failure::Final(_));
        let trouble = |code: Code, reason: &str, what: &str| api::Refusal {
            reason: reason.into(),
            message: format!("{what}: send the same request again, or call Resolve"),
            code: code as i32,
            ..Default::default()
        };
        let refusal = match failure {
            Failure::Final(refusal) | Failure::Refused(refusal) => refusal,
            Failure::Overloaded => {
                trouble(Code::ResourceExhausted, "OVERLOADED", "too many calls are waiting")
            }
            Failure::RateLimited => {
                trouble(Code::ResourceExhausted, "RATE_LIMITED", "this operator is over its rate of calls")
            }
            Failure::Unavailable => {
                trouble(Code::Unavailable, "UNAVAILABLE", "the service cannot commit or read just now")
            }
            Failure::Internal => {
                trouble(Code::Internal, "INTERNAL", "the service found a fault, which its log names")
            }
        };
        METRICS.refused(&refusal.reason);
        let metadata: HashMap<_, _> =
            refusal.details.into_iter().chain([("final".into(), is_final.to_string())]).collect();
        let details = ErrorDetails::with_error_info(refusal.reason, "cutcard", metadata);
        Self::with_error_details(Code::from(refusal.code), refusal.message, details)
    }
}
