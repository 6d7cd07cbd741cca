//! gRPC's health service, and `/healthz`.

use std::sync::Arc;

use axum::{Router, http::StatusCode, routing::get};
use tonic_health::{ServingStatus, server::HealthReporter};

use crate::{
    api::{audit_server, rounds_server, settlements_server, tables_server},
    app::App,
};

/// Says the same over plain HTTP.
pub(super) fn page(app: &App) -> Router {
    let status = app.queue.status();
    let check = async move || match status.borrow().healthy {
        true => (StatusCode::OK, "SERVING\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING\n"),
    };
    Router::new().route("/healthz", get(check))
}

/// Keeps the health service in step with the store, until the engine or the server stops.
pub(super) async fn follow(reporter: HealthReporter, app: Arc<App>) {
    let mut status = app.queue.status();
    let following = async {
        loop {
            let healthy = status.borrow_and_update().healthy;
            report(&reporter, healthy).await;
            if status.wait_for(|status| status.healthy != healthy).await.is_err() {
                return;
            }
        }
    };
    tokio::select! {
        () = following => {}
        () = app.stopped() => {}
    }
    report(&reporter, false).await;
}

pub(super) async fn report(reporter: &HealthReporter, healthy: bool) {
    let serving = if healthy { ServingStatus::Serving } else { ServingStatus::NotServing };
    let services = [
        tables_server::SERVICE_NAME,
        rounds_server::SERVICE_NAME,
        settlements_server::SERVICE_NAME,
        audit_server::SERVICE_NAME,
    ];
    for service in services.into_iter().chain([""]) {
        reporter.set_service_status(service, serving).await;
    }
}
