//! Who is calling.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, watch};

use super::quota::{Quota, Share, place};
use crate::{
    api::{self, Method},
    engine::Request,
    failure::Failure,
    fair::TableId,
    keys::Role,
    read::proofs::Asker,
    table::Refusal,
};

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

    /// Refuses a key that may not make a call of that `method`. It has looked at no id, so it bars none.
    pub(super) fn check_may_change(&self, method: Method) -> Result<(), Refusal> {
        use Method::{ChangeShoe, CloseBetting, ConfirmDraws, Draw, ReportDraws, RetractDraws};
        match (self.role, method) {
            (Role::Auditor, _) => Err(Refusal::ReadOnlyKey),
            (Role::Dealer, CloseBetting | Draw | ReportDraws | RetractDraws | ConfirmDraws | ChangeShoe) => {
                Ok(())
            }
            _ => self.check_sees_players(),
        }
    }

    /// Refuses a dealer, who could favour a player only by knowing the bets.
    pub(super) fn check_sees_players(&self) -> Result<(), Refusal> {
        if self.role == Role::Dealer { Err(Refusal::NotForDealers) } else { Ok(()) }
    }

    /// The same for a view, unless it is a spectator's.
    pub(super) fn check_sees(&self, player: &str) -> Result<(), Refusal> {
        if player.is_empty() { Ok(()) } else { self.check_sees_players() }
    }

    pub(super) fn share(&self) -> Share {
        Share(self.pass.as_ref().map(|pass| pass.quota.clone()))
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
        let role = match self.role {
            Role::Admin => api::KeyRole::Admin,
            Role::Dealer => api::KeyRole::Dealer,
            Role::Backend | Role::Auditor => api::KeyRole::Backend,
        };
        let (operator, key) = (self.operator.clone(), self.key.clone());
        api::Call { operator, id: id.into(), key, role: role.into(), ..Default::default() }
    }

    /// Logs `request` if this is an admin's key. That comes before the answer, which a caller need not wait for.
    pub(super) fn log_if_admin(&self, method: &str, id: &str, request: &Request) {
        if self.role == Role::Admin && !self.key.is_empty() {
            let table = request.table().map(TableId::as_str);
            tracing::info!(key = self.key, operator = self.operator, method, id, table, "an admin's call");
        }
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
