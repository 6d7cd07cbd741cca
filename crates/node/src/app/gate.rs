//! Turns a call's API key into its [`Caller`], before its message is even read.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::RwLock;
use tokio::sync::watch;

use super::{
    caller::{Caller, Pass},
    quota::{Limit, Quota, place},
};
use crate::{
    engine::Queue,
    failure::Failure,
    fair::Digest,
    keys::{AcceptedOwners, ApiKey, ApiKeys, KeyError, id_in},
    log_limit::LogLimit,
    table::Refusal,
};

/// How soon a key that is made or revoked takes effect.
const RELOAD: Duration = Duration::from_millis(500);

/// The check in front of every call of the API.
#[derive(Clone)]
pub(crate) struct Gate(Arc<RwLock<State>>);

struct State {
    limit: Limit,
    /// Whoever calls without a key, until the first key exists. It never comes back while the process runs.
    anyone: Option<Grant>,
    /// The keys in force, by their hash.
    grants: HashMap<String, Grant>,
    quotas: HashMap<String, Arc<Quota>>,
    accepted: AcceptedOwners,
    /// What could not be read the last time, and has been logged.
    errors: Vec<String>,
}

struct Grant {
    key: ApiKey,
    quota: Arc<Quota>,
    /// Dropping this ends the key's streams.
    valid: watch::Sender<()>,
}

impl Gate {
    /// A gate for `keys`. `limit` applies to each operator once there are any; before, the only one has `whole`.
    pub(crate) fn new(keys: &ApiKeys, limit: Limit, whole: Limit) -> Result<Self, KeyError> {
        let Caller { operator, role, whole_log, .. } = Caller::local();
        let key = ApiKey {
            id: String::new(),
            operator,
            role,
            whole_log,
            revoked: false,
            sha256: String::new(),
            label: String::new(),
            creation: None,
            revocation: None,
        };
        let anyone =
            Grant { key, quota: Arc::new(Quota::new(whole, Instant::now())), valid: watch::Sender::new(()) };
        let mut state = State {
            limit,
            anyone: Some(anyone),
            grants: HashMap::new(),
            quotas: HashMap::new(),
            accepted: AcceptedOwners::new(),
            errors: Vec::new(),
        };
        state.load(Ok(keys.files()?), Ok(keys.accepted_owners()?));
        Ok(Self(Arc::new(RwLock::new(state))))
    }

    /// Whether anyone who can reach the service is let in.
    pub(crate) fn is_open(&self) -> bool {
        self.0.read().anyone.is_some()
    }

    /// Lets in a call whose `authorization` header is this, unless its operator is over its quota.
    pub(crate) fn admit(
        &self,
        authorization: Option<&[u8]>,
        peer: Option<SocketAddr>,
    ) -> Result<Caller, Failure> {
        let state = self.0.read();
        let offered = authorization.map(|header| match header.split_at_checked("bearer ".len()) {
            Some((scheme, key)) if scheme.eq_ignore_ascii_case(b"bearer ") => key,
            _ => &[],
        });
        let grant =
            offered.map_or(state.anyone.as_ref(), |key| state.grants.get(&Digest::of(key).to_string()));
        let Grant { key, quota, valid } = grant.ok_or_else(|| unauthenticated(offered, peer))?;
        if !quota.admits(Instant::now()) {
            return Err(Failure::RateLimited);
        }
        let pass =
            Pass { _place: Arc::new(place(&quota.calls)?), quota: quota.clone(), valid: valid.subscribe() };
        Ok(Caller {
            operator: key.operator.clone(),
            key: key.id.clone(),
            accepted_owners: state.accepted.get(&key.operator).cloned(),
            role: key.role,
            whole_log: key.whole_log,
            pass: Some(pass),
        })
    }

    /// Keeps up with `keys` for good. While their folder cannot be read, the last ones read stay in force.
    pub(crate) async fn follow(self, keys: ApiKeys, queue: Queue) {
        loop {
            if !self.is_open() {
                queue.require_api_keys();
            }
            tokio::time::sleep(RELOAD).await;
            let keys = keys.clone();
            let read = move || (keys.files(), keys.accepted_owners());
            let Ok((files, accepted)) = tokio::task::spawn_blocking(read).await else { return };
            let mut state = self.0.write();
            // Another node may have keys that this one's folder lacks.
            if queue.status().borrow().requires_api_keys {
                state.anyone = None;
            }
            state.load(files, accepted);
        }
    }
}

/// Says which key failed, but never its secret part.
fn unauthenticated(key: Option<&[u8]>, peer: Option<SocketAddr>) -> Refusal {
    static LIMIT: LogLimit = LogLimit::new();
    if let Some(times) = LIMIT.count() {
        let key =
            key.map_or("missing", |key| str::from_utf8(key).ok().and_then(id_in).unwrap_or("malformed"));
        tracing::warn!(key, peer = peer.map(tracing::field::display), times, "a call had no valid API key");
    }
    Refusal::Unauthenticated
}

impl State {
    /// What cannot be read holds up nothing else, least of all the revoking of a key.
    fn load(
        &mut self,
        files: Result<Vec<Result<ApiKey, KeyError>>, KeyError>,
        accepted: Result<AcceptedOwners, KeyError>,
    ) {
        let mut errors = Vec::from_iter(accepted.map(|accepted| self.accepted = accepted).err());
        match files {
            Err(error) => errors.push(error),
            Ok(files) => {
                self.anyone = self.anyone.take().filter(|_| files.is_empty());
                self.grant(
                    files.into_iter().filter_map(|file| file.map_err(|error| errors.push(error)).ok()),
                );
            }
        }
        let errors: Vec<String> = errors.iter().map(KeyError::to_string).collect();
        for error in errors.iter().filter(|error| !self.errors.contains(error)) {
            tracing::error!(error, "a file of the API keys cannot be read, so what it says takes no effect");
        }
        self.errors = errors;
    }

    fn grant(&mut self, keys: impl Iterator<Item = ApiKey>) {
        let mut before = std::mem::take(&mut self.grants);
        for key in keys.filter(|key| !key.revoked) {
            if self.grants.contains_key(&key.sha256) {
                continue;
            }
            let grant = before.remove(&key.sha256).filter(|grant| grant.key == key).unwrap_or_else(|| {
                tracing::info!(key = key.id, operator = key.operator, role = ?key.role, "an API key is in force");
                let quota = self.quotas.entry(key.operator.clone());
                let quota = quota.or_insert_with(|| Arc::new(Quota::new(self.limit, Instant::now()))).clone();
                Grant { key, quota, valid: watch::Sender::new(()) }
            });
            self.grants.insert(grant.key.sha256.clone(), grant);
        }
        for Grant { key, .. } in before.into_values() {
            tracing::info!(key = key.id, operator = key.operator, "an API key is no longer in force");
        }
    }
}
