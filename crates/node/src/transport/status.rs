//! How a failure goes over gRPC.

use std::collections::HashMap;

use tonic::{Code, Status, metadata::MetadataMap};
use tonic_types::{ErrorDetails, StatusExt};

use crate::{api, failure::Failure, metrics::METRICS};

/// They repeat the reason and these keys of `ErrorInfo`, for a client that cannot read that.
pub(super) const PLAIN_HEADERS: [&str; 4] =
    ["cutcard-reason", "cutcard-final", "cutcard-retryable", "cutcard-refund"];

impl From<Failure> for Status {
    fn from(failure: Failure) -> Self {
        let is_final = matches!(failure, Failure::Final(_));
        let is_retryable = match &failure {
            Failure::Final(_) | Failure::Damaged(_) => false,
            Failure::Refused(refusal) => refusal.reason == "ROUND_NOT_OVER",
            _ => true,
        };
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
            Failure::Expired => {
                trouble(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", "the call's deadline passed")
            }
            Failure::Stalled => api::Refusal {
                message: "the stream was not read for too long: open it again from where you were".into(),
                ..trouble(Code::Unavailable, "STREAM_STALLED", "")
            },
            // The cause names the house's servers, and is in its log.
            Failure::ArchiveUnavailable { segment, .. } => api::Refusal {
                message: format!(
                    "this needs the archive's segment {segment}, which is missing, altered or out of reach"
                ),
                ..trouble(Code::Unavailable, "ARCHIVE_UNAVAILABLE", "")
            },
            Failure::Unavailable | Failure::Settling => {
                trouble(Code::Unavailable, "UNAVAILABLE", "the service cannot commit or read just now")
            }
            Failure::Damaged(message) => {
                api::Refusal { message, ..trouble(Code::Internal, "STORE_DAMAGED", "") }
            }
            Failure::Internal => {
                trouble(Code::Internal, "INTERNAL", "the service found a fault, which its log names")
            }
        };
        METRICS.refused(&refusal.reason);
        let mut values = HashMap::from([("refund".to_owned(), false.to_string())]);
        values.extend(refusal.details);
        values.extend(
            [("final", is_final), ("retryable", is_retryable)].map(|(key, is)| (key.into(), is.to_string())),
        );
        let mut headers = MetadataMap::new();
        for name in PLAIN_HEADERS {
            let value = values.get(name.trim_start_matches("cutcard-")).filter(|_| name != PLAIN_HEADERS[0]);
            value.unwrap_or(&refusal.reason).parse().ok().map(|value| headers.insert(name, value));
        }
        let details = ErrorDetails::with_error_info(refusal.reason, "cutcard", values);
        Self::with_error_details_and_metadata(Code::from(refusal.code), refusal.message, details, headers)
    }
}
