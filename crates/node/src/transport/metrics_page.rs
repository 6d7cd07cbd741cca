//! `/metrics`, over plain HTTP.

use std::sync::Arc;

use axum::{Router, http::header::CONTENT_TYPE, routing::get};

use super::listener::Listener;
use crate::{app::App, metrics::METRICS};

/// Serves the page until the server stops. It comes from memory, so it is there when the store is not.
pub(crate) async fn serve_metrics(listener: Listener, app: Arc<App>) {
    let queue = app.queue.clone();
    let scrape = async move || {
        METRICS.healthy.set(queue.status().borrow().healthy.into());
        METRICS.queue_depth.set(queue.waiting() as i64);
        ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], METRICS.text())
    };
    let page = Router::new().route("/metrics", get(scrape));
    listener.serve(page.into(), |socket| socket, || app.stopped()).await;
}
