//! A witness's HTTP interface (c2sp.org/tlog-witness).

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Router,
    extract::{DefaultBodyLimit, Path},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use tokio::sync::watch;

use super::{listener::Listener, tls::Tls};
use crate::{
    log::{Declined, Submission},
    witness::{LARGEST, Witness, WitnessError},
};

const MOST_REQUESTS: usize = 64;

/// A witness whose socket is open.
pub struct WitnessServer {
    witness: Arc<Witness>,
    listener: Listener,
}

impl WitnessServer {
    /// Listens at `address`. It must be called within a Tokio runtime.
    pub fn bind(witness: Witness, address: SocketAddr, tls: Option<&Tls>) -> std::io::Result<Self> {
        let listener = Listener::bind(address, tls, MOST_REQUESTS).map_err(std::io::Error::other)?;
        Ok(Self { witness: Arc::new(witness), listener })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.listener.address
    }

    /// Answers until `stop` ends.
    pub async fn serve(self, stop: impl Future<Output = ()>) {
        let (adding, showing) = (self.witness.clone(), self.witness);
        let routes = Router::new()
            .route(
                "/add-checkpoint",
                post(async move |body: String| answer(move || add(&adding, &body)).await),
            )
            .route(
                "/{log}/checkpoint",
                get(async move |Path(log): Path<String>| answer(move || show(&showing, &log)).await),
            )
            .layer(DefaultBodyLimit::max(LARGEST));
        let (running, _) = watch::channel(());
        let until_stop = running.subscribe();
        let stopping = async {
            stop.await;
            drop(until_stop);
        };
        tokio::join!(stopping, self.listener.serve(routes.into(), |socket| socket, || running.closed()));
    }
}

async fn answer(work: impl FnOnce() -> Result<Response, WitnessError> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(response)) => return response,
        Ok(Err(error)) => tracing::error!(%error, "a request could not be answered"),
        Err(error) => tracing::error!(%error, "a request could not be answered"),
    }
    (StatusCode::INTERNAL_SERVER_ERROR, "this witness has found a fault, which its log names\n")
        .into_response()
}

fn add(witness: &Witness, body: &str) -> Result<Response, WitnessError> {
    let declined =
        match body.parse::<Submission>().map_or_else(|why| Ok(Err(why)), |request| witness.add(&request))? {
            Ok(line) => return Ok(line.into_response()),
            Err(declined) => declined,
        };
    let status = match declined {
        Declined::Stale(size) => {
            return Ok((StatusCode::CONFLICT, [(CONTENT_TYPE, "text/x.tlog.size")], format!("{size}\n"))
                .into_response());
        }
        Declined::Malformed(_) => StatusCode::BAD_REQUEST,
        Declined::UnknownLog => StatusCode::NOT_FOUND,
        Declined::Unsigned(_) => StatusCode::FORBIDDEN,
        Declined::Inconsistent => StatusCode::UNPROCESSABLE_ENTITY,
    };
    Ok((status, format!("{declined}\n")).into_response())
}

fn show(witness: &Witness, log: &str) -> Result<Response, WitnessError> {
    Ok(match log.parse().map_or(Ok(None), |log| witness.latest(log))? {
        Some(latest) => latest.to_string().into_response(),
        None => (StatusCode::NOT_FOUND, "this witness has cosigned nothing of that log\n").into_response(),
    })
}
