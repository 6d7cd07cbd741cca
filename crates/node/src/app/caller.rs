//! Who is calling.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, watch};

use super::quota::{Quota, place};
use crate::{api, failure::Failure, keys::Role, read::proofs::Asker, table::Refusal};

/// An operator with the rights of the key that it called with.
#[derive(Clone, Debug)]
pub(crate) struct Caller {
    pub(crate) operator: String,
    /// The id of its key. Empty without one.
    pub(super) key: String,
    /// The only other owners at whose tables it plays, if it has named any.
    pub(super) accepted_owners: Option<Arc<[String]>>,
    pub(super) role: Role,
    pub(super) whole_log: bool,
    pub(super) pass: Option<Pass>,
}

/// One of an operator's places, held for as long as a call or a stream lasts.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub(super) quota: Arc<Quota>,
    pub(super) _place: Arc<OwnedSemaphorePermit>,
    /// Closes when the key is revoked.
    pub(super) valid: watch::Receiver<()>,
}

impl Caller {
    /// Whoever calls a service without API keys, or holds its data folder.
    pub(crate) fn local() -> Self {
        Self {
            operator: "local".into(),
            key: String::new(),
            accepted_owners: None,
            role: Role::Admin,
            whole_log: true,
            pass: None,
        }
    }

    /// Refuses a key that only reads.
    pub(super) fn check_may_change(&self) -> Result<(), Refusal> {
        if self.role == Role::Auditor { Err(Refusal::ReadOnlyKey) } else { Ok(()) }
    }

    /// Trades its place among the calls for one among the streams.
    pub(super) fn streaming(mut self) -> Result<Self, Failure> {
        if let Some(pass) = &mut self.pass {
            pass._place = Arc::new(place(&pass.quota.streams)?);
        }
        Ok(self)
    }

    /// Its call `id`, as the log names who made it.
    pub(crate) fn call(&self, id: &str) -> api::Call {
        let role = if self.role == Role::Admin { api::KeyRole::Admin } else { api::KeyRole::Backend };
        let (operator, key) = (self.operator.clone(), self.key.clone());
        api::Call { operator, id: id.into(), key, role: role.into(), ..Default::default() }
    }

    pub(super) fn accepts(&self, owner: &str) -> bool {
        let is_named = |owners: &[String]| owners.iter().any(|accepted| accepted == owner);
        owner == self.operator || self.accepted_owners.as_deref().is_none_or(is_named)
    }

    pub(crate) fn asker(&self) -> Asker<'_> {
        Asker { operator: &self.operator, sees_all: self.whole_log }
    }

    /// Ends when the caller's key is revoked, with the failure that ends its stream.
    pub(crate) async fn revoked(self) -> Failure {
        let Some(mut pass) = self.pass else { return std::future::pending().await };
        while pass.valid.changed().await.is_ok() {}
        Refusal::Unauthenticated.into()
    }
}
