//! Turns a call's API key into its [`Caller`], before its message is even read.

use std::{
    collections::HashMap,
    sync::{Arc, PoisonError, RwLock},
    time::{Duration, Instant},
};

use tokio::sync::watch;

use super::{
    caller::{Caller, Pass},
    quota::{Limit, Quota, place},
};
use crate::{
    failure::Failure,
    fair::Digest,
    keys::{AcceptedOwners, ApiKey, ApiKeys, KeyError},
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
        let key =
            ApiKey { id: String::new(), operator, role, whole_log, revoked: false, sha256: String::new() };
        let anyone =
            Grant { key, quota: Arc::new(Quota::new(whole, Instant::now())), valid: watch::Sender::new(()) };
        let mut state = State {
            limit,
            anyone: Some(anyone),
            grants: HashMap::new(),
            quotas: HashMap::new(),
            accepted: keys.accepted_owners()?,
        };
        state.load(keys.list()?);
        Ok(Self(Arc::new(RwLock::new(state))))
    }

    /// Whether anyone who can reach the service is let in.
    pub(crate) fn is_open(&self) -> bool {
        self.0.read().unwrap_or_else(PoisonError::into_inner).anyone.is_some()
    }

    /// Lets in a call whose `authorization` header is this, unless its operator is over its quota.
    pub(crate) fn admit(&self, authorization: Option<&[u8]>) -> Result<Caller, Failure> {
        let state = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let grant = match authorization {
            None => state.anyone.as_ref(),
            Some(header) => (header.split_at_checked("bearer ".len()))
                .filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"bearer "))
                .and_then(|(_, key)| state.grants.get(&Digest::of(key).to_string())),
        };
        let Grant { key, quota, valid } = grant.ok_or(Refusal::Unauthenticated)?;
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

    /// Keeps up with `keys` for good. While they cannot be read, the last ones read stay in force.
    pub(crate) async fn follow(self, keys: ApiKeys) {
        let mut failing = false;
        loop {
            tokio::time::sleep(RELOAD).await;
            let keys = keys.clone();
            let read = move || (keys.list(), keys.accepted_owners());
            let Ok((listed, accepted)) = tokio::task::spawn_blocking(read).await else { return };
            // A damaged list of owners must not hold up the revoking of a key.
            let mut state = self.0.write().unwrap_or_else(PoisonError::into_inner);
            let listed =
                listed.map(|keys| state.load(keys)).and(accepted.map(|accepted| state.accepted = accepted));
            drop(state);
            let was_failing = std::mem::replace(&mut failing, listed.is_err());
            if let (Err(error), false) = (listed, was_failing) {
                tracing::error!(%error, "the API keys cannot be read, so no change to them takes effect");
            }
        }
    }
}

impl State {
    fn load(&mut self, keys: Vec<ApiKey>) {
        self.anyone = self.anyone.take().filter(|_| keys.is_empty());
        let mut before = std::mem::take(&mut self.grants);
        for key in keys.into_iter().filter(|key| !key.revoked) {
            let grant = before.remove(&key.sha256).filter(|grant| grant.key == key).unwrap_or_else(|| {
                let quota = self.quotas.entry(key.operator.clone());
                let quota = quota.or_insert_with(|| Arc::new(Quota::new(self.limit, Instant::now()))).clone();
                Grant { key, quota, valid: watch::Sender::new(()) }
            });
            self.grants.insert(grant.key.sha256.clone(), grant);
        }
    }
}
