//! Why a call got no answer.

use crate::{api, audit::Incoherent, store, table::Refusal};

/// Why a call got no answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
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

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        tracing::error!(%error, "the journal could not be used");
        if matches!(error, store::Error::Damaged(_)) { Self::Internal } else { Self::Unavailable }
    }
}

impl From<Incoherent> for Failure {
    fn from(why: Incoherent) -> Self {
        store::Error::Damaged(why.to_string()).into()
    }
}
