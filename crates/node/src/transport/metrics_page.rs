//! `/metrics`, over plain HTTP.

use std::sync::Arc;

use axum::{Router, http::header::CONTENT_TYPE, routing::get};

use super::listener::Listener;
use crate::{app::App, metrics::METRICS};

/// Serves the page until the server stops.
pub(crate) async fn serve_metrics(listener: Listener, app: Arc<App>) {
    let stopped = app.stopped();
    let scrape = async move || {
        METRICS.healthy.set(app.queue.status().borrow().healthy.into());
        if let Ok(open) = app.read(|history| Ok(history.journal.open_tables()?)).await {
            METRICS.open_rounds.set(open as i64);
        }
        ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], METRICS.text())
    };
    let page = Router::new().route("/metrics", get(scrape));
    listener.with_http1().serve(page.into(), |socket| socket, stopped).await;
}
