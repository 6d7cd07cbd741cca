//! How a failure goes over gRPC.

use std::collections::HashMap;

use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::{api, failure::Failure, metrics::METRICS};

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
            Failure::Expired => {
                trouble(Code::DeadlineExceeded, "DEADLINE_EXCEEDED", "the call's deadline passed")
            }
            Failure::Stalled => api::Refusal {
                message: "the stream was not read for too long: open it again from where you were".into(),
                ..trouble(Code::Unavailable, "STREAM_STALLED", "")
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
        let metadata: HashMap<_, _> =
            refusal.details.into_iter().chain([("final".into(), is_final.to_string())]).collect();
        let details = ErrorDetails::with_error_info(refusal.reason, "cutcard", metadata);
        Self::with_error_details(Code::from(refusal.code), refusal.message, details)
    }
}
