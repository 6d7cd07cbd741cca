//! Ends a call at its deadline with `DEADLINE_EXCEEDED`, as gRPC specifies. tonic's own timer says `CANCELLED`, which
//! clients take for their own doing.

use std::{
    convert::Infallible,
    task::{Context, Poll},
    time::Duration,
};

use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};
use tonic::{
    Status,
    body::Body,
    codegen::{
        BoxFuture, Service,
        http::{Request, Response},
    },
    service::Routes,
};

use crate::failure::Failure;

/// How much sooner than tonic's timer this one fires.
const HEAD_START: Duration = Duration::from_millis(2);

/// Routes whose calls keep to their deadlines.
#[derive(Clone)]
pub(super) struct Timed {
    pub(super) routes: Routes,
    /// Has a receiver for each call that is not answered yet.
    pub(super) unanswered: watch::Sender<()>,
}

impl Service<Request<Body>> for Timed {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<Response<Body>, Infallible>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Service::<Request<Body>>::poll_ready(&mut self.routes, context)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let allowed = request.headers().get("grpc-timeout").and_then(|header| timeout(header.to_str().ok()?));
        let deadline =
            allowed.and_then(|allowed| Instant::now().checked_add(allowed.saturating_sub(HEAD_START)));
        let (unanswered, answering) = (self.unanswered.subscribe(), self.routes.call(request));
        Box::pin(async move {
            let _unanswered = unanswered;
            let Some(deadline) = deadline else { return answering.await };
            timeout_at(deadline, answering)
                .await
                .unwrap_or_else(|_| Ok(Status::from(Failure::Expired).into_http()))
        })
    }
}

/// Reads a number and a unit, such as `250m`.
fn timeout(header: &str) -> Option<Duration> {
    let (count, unit) = header.split_at_checked(header.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_hours(1),
        "M" => Duration::from_mins(1),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}
