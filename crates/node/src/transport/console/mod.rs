//! The back office at `/console`: one page, and the calls that it makes. `web/build` writes the page.

mod calls;
mod sessions;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, State},
    http::{
        Extensions, HeaderMap, HeaderName, StatusCode,
        header::{
            CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, COOKIE, REFERRER_POLICY, SET_COOKIE,
            X_CONTENT_TYPE_OPTIONS,
        },
    },
    response::{AppendHeaders, Html, IntoResponse, Redirect, Response},
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::{Value, json};
use sessions::Sessions;
use tonic::Status;
use zeroize::Zeroizing;

use super::connect::naming;
use crate::{
    app::{App, Gate, support},
    failure::Failure,
    table::Refusal,
};

const PAGE: &str = include_str!("page.html");
const LARGEST_REQUEST: usize = 16 * 1024;
const SESSION_COOKIE: &str = "cutcard_console=";

/// Every call carries this header. A form cannot send one, and another site's script may not without a leave
/// that is never given.
const OWN_PAGE: &str = "x-cutcard-console";

/// The rest of the page's policy is in the page, beside the script and the style whose hashes it names.
const GUARDS: [(HeaderName, &str); 4] = [
    (CACHE_CONTROL, "no-store"),
    (CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (REFERRER_POLICY, "no-referrer"),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

/// The back office of one node.
pub(crate) struct Console {
    app: Arc<App>,
    gate: Gate,
    sessions: Sessions,
    has_tls: bool,
}

#[derive(Deserialize)]
struct SignIn {
    key: String,
}

impl Console {
    /// A sign-in ends after `lifetime`.
    pub(crate) fn new(app: &Arc<App>, gate: &Gate, lifetime: Duration, has_tls: bool) -> Self {
        Self { app: app.clone(), gate: gate.clone(), sessions: Sessions::new(lifetime), has_tls }
    }

    pub(super) fn routes(self) -> Router {
        Router::new()
            .route("/console", get(async || (GUARDS, Html(PAGE))))
            .route("/console/", get(async || Redirect::permanent("../console")))
            .route("/console/{call}", post(call))
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .with_state(Arc::new(self))
    }

    /// The answer to a call, and the cookie that it sets if it does.
    async fn answer(
        &self,
        name: &str,
        token: &str,
        body: &[u8],
        peer: Option<SocketAddr>,
    ) -> Result<(Value, Option<String>), Failure> {
        match name {
            "SignIn" => {
                let key = Zeroizing::new(calls::read::<SignIn>(body)?.key);
                let authorization = Zeroizing::new(format!("Bearer {}", key.trim()));
                let caller = self.gate.admit(Some(authorization.as_bytes()), peer)?;
                tracing::info!(operator = caller.operator, "signed in to the back office");
                self.sessions.end(token);
                let cookie = self.cookie(&self.sessions.begin(authorization)?, self.sessions.lifetime);
                Ok((calls::json(support::identity(&self.app, &caller))?, Some(cookie)))
            }
            "SignOut" => {
                self.sessions.end(token);
                Ok((json!({}), Some(self.cookie("", Duration::ZERO))))
            }
            _ => {
                let authorization = self.sessions.find(token).ok_or(Refusal::Unauthenticated)?;
                let caller = self.gate.admit(Some(authorization.as_bytes()), peer)?;
                Ok((calls::answer(&self.app, caller, name, body).await?, None))
            }
        }
    }

    fn cookie(&self, token: &str, lifetime: Duration) -> String {
        let (seconds, secure) =
            (lifetime.as_millis().div_ceil(1000), if self.has_tls { "; Secure" } else { "" });
        format!("{SESSION_COOKIE}{token}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}")
    }
}

async fn call(
    State(console): State<Arc<Console>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    extensions: Extensions,
    body: Bytes,
) -> Response {
    let is_from_elsewhere = headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin");
    if is_from_elsewhere || !headers.contains_key(OWN_PAGE) {
        let refusal = json!({ "message": "only the back office's own page may call it", "final": false });
        return respond(StatusCode::FORBIDDEN, &refusal, None);
    }
    let cookies = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
    let token =
        cookies.flat_map(|line| line.split(';')).find_map(|each| each.trim().strip_prefix(SESSION_COOKIE));
    let peer = tonic::Request::from_parts(Default::default(), extensions, ()).remote_addr();
    match console.answer(&name, token.unwrap_or_default(), &body, peer).await {
        Ok((answer, cookie)) => respond(StatusCode::OK, &answer, cookie),
        Err(failure) => {
            let is_final = matches!(failure, Failure::Final(_));
            let status = Status::from(failure);
            respond(naming(status.code()).1, &json!({ "message": status.message(), "final": is_final }), None)
        }
    }
}

fn respond(status: StatusCode, body: &Value, cookie: Option<String>) -> Response {
    let cookie = AppendHeaders(cookie.map(|cookie| (SET_COOKIE, cookie)));
    (status, GUARDS, [(CONTENT_TYPE, "application/json")], cookie, body.to_string()).into_response()
}
