//! Who is calling.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, watch};

use super::{
    Role,
    share::{Share, place},
};
use crate::{service::failure::Failure, table::Refusal};

/// An operator with the rights of the key that it called with.
#[derive(Clone, Debug)]
pub(in crate::service) struct Caller {
    pub(in crate::service) operator: String,
    pub(super) role: Role,
    pub(super) whole_log: bool,
    pub(super) pass: Option<Pass>,
}

/// One of an operator's places, held for as long as a call or a stream lasts.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub(super) share: Arc<Share>,
    pub(super) _place: Arc<OwnedSemaphorePermit>,
    /// Closes when the key is revoked.
    pub(super) valid: watch::Receiver<()>,
}

impl Caller {
    /// Whoever calls a service without API keys, or holds its data folder.
    pub(in crate::service) fn local() -> Self {
        Self { operator: "local".into(), role: Role::Admin, whole_log: true, pass: None }
    }

    /// Splits a request that only reads into its sender and its message.
    pub(in crate::service) fn of<T>(mut request: tonic::Request<T>) -> Result<(Self, T), tonic::Status> {
        let caller = request
            .extensions_mut()
            .remove::<Self>()
            .ok_or_else(|| Failure::from(Refusal::Unauthenticated))?;
        Ok((caller, request.into_inner()))
    }

    /// The same for a request that changes something.
    pub(in crate::service) fn changing<T>(request: tonic::Request<T>) -> Result<(Self, T), tonic::Status> {
        let (caller, request) = Self::of(request)?;
        if caller.role == Role::Auditor {
            return Err(Failure::from(Refusal::ReadOnlyKey).into());
        }
        Ok((caller, request))
    }

    /// The same for a request that opens a stream, which trades its place for one among the streams.
    pub(in crate::service) fn streaming<T>(request: tonic::Request<T>) -> Result<(Self, T), tonic::Status> {
        let (mut caller, request) = Self::of(request)?;
        if let Some(pass) = &mut caller.pass {
            pass._place = Arc::new(place(&pass.share.streams)?);
        }
        Ok((caller, request))
    }

    pub(in crate::service) fn is_admin(&self) -> bool {
        self.role == Role::Admin
    }

    /// Whether it may read every operator's bets.
    pub(in crate::service) fn sees_all(&self) -> bool {
        self.whole_log
    }

    /// Ends when the caller's key is revoked, with the failure that ends its stream.
    pub(in crate::service) async fn revoked(self) -> Failure {
        let Some(mut pass) = self.pass else { return std::future::pending().await };
        while pass.valid.changed().await.is_ok() {}
        Refusal::Unauthenticated.into()
    }
}
