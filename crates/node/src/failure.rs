//! Why a call got no answer.

use crate::{
    api,
    audit::Incoherent,
    store,
    table::{Refusal, RefusalKind},
};

/// Keeps a refusal inside the header size that every client accepts.
const LONGEST_TEXT: usize = 600;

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
    /// The caller's own deadline has passed. The call may or may not have happened.
    Expired,
    /// The call may or may not have happened.
    Unavailable,
    /// A crowd is being settled at the call's table. Asking again brings the answer, which `app` does by itself.
    Settling,
    /// A segment of the archive is missing, altered or out of reach. This says which, and why.
    ArchiveUnavailable { segment: String, cause: String },
    /// A stream's reader has taken nothing for too long.
    Stalled,
    /// The service found a fault in itself or its store. The cause is in its log, and is not for callers.
    Internal,
    /// Stored bytes are not those that were written. This says which, and what to do.
    Damaged(String),
}

/// `refusal` as the API gives it and the log keeps it, with one of the codes of `google.rpc.Code`.
pub(crate) fn worded(refusal: &Refusal) -> api::Refusal {
    let shortened = |mut text: String| {
        if text.len() > LONGEST_TEXT {
            text.truncate(text.floor_char_boundary(LONGEST_TEXT));
            text.push_str("...");
        }
        text
    };
    let (reason, kind, values) = refusal.parts();
    api::Refusal {
        reason: reason.into(),
        message: shortened(refusal.to_string()),
        details: values.into_iter().map(|(name, value)| (name.into(), shortened(value))).collect(),
        code: match kind {
            RefusalKind::Invalid => 3,
            RefusalKind::Unknown => 5,
            RefusalKind::Taken => 6,
            RefusalKind::Forbidden => 7,
            RefusalKind::Conflict => 9,
            RefusalKind::OverLimit => 11,
            RefusalKind::Unidentified => 16,
        },
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(worded(&refusal))
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        tracing::error!(%error, "the journal could not be used");
        match error {
            store::Error::Corrupt(_) => Self::Damaged(error.to_string()),
            store::Error::ArchiveUnavailable { segment, cause } => {
                Self::ArchiveUnavailable { segment, cause }
            }
            store::Error::Damaged(_) => Self::Internal,
            _ => Self::Unavailable,
        }
    }
}

impl From<Incoherent> for Failure {
    fn from(why: Incoherent) -> Self {
        store::Error::Damaged(why.to_string()).into()
    }
}
