//! The `Settlements` calls. The feed is a view of the log, so a reader keeps no state here but its cursor.

use std::time::SystemTime;

use tokio::time::{Instant, timeout_at};
use tonic::{Request, Response, Status};

use super::{
    access::Caller,
    archive::Archive,
    context::{Context, Handle, Outlet, Stream},
    cursor,
    failure::Failure,
    metrics::METRICS,
};
use crate::{
    api::{self, settlements_server::Settlements},
    table::settlement,
};

const MOST_IN_PAGE: usize = 1000;
/// How many events are read at a time, and how many at most for one page.
const EVENTS_IN_READ: u64 = 1024;
const MOST_EVENTS_FOR_PAGE: u64 = 32 * EVENTS_IN_READ;

#[tonic::async_trait]
impl Settlements for Handle {
    type WatchStream = Stream<api::WatchResponse>;

    async fn watch(
        &self,
        request: Request<api::WatchRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let (caller, request) = Caller::streaming(request)?;
        let from = self
            .read(move |archive| {
                Ok(cursor::read(&request.cursor, archive.identity.epoch, archive.journal.size()?)?)
            })
            .await?;
        let (context, operator) = (self.clone(), caller.operator.clone());
        Ok(Response::new(
            self.stream(caller, |outlet| async move { context.feed(&operator, from, &outlet).await })?,
        ))
    }

    async fn list(&self, request: Request<api::ListRequest>) -> Result<Response<api::ListResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let list = move |archive: &Archive| {
            let (epoch, size) = (archive.identity.epoch, archive.journal.size()?);
            let from = cursor::read(&request.cursor, epoch, size)?;
            let until =
                if request.until.is_empty() { size } else { cursor::read(&request.until, epoch, size)? };
            let most = cursor::page_size(request.page_size, MOST_IN_PAGE);
            let (settlements, reached) = archive.settlements(&caller.operator, from, until, most)?;
            Ok(api::ListResponse {
                settlements,
                cursor: cursor::write(epoch, reached),
                more: reached < until,
            })
        };
        Ok(Response::new(self.read(list).await?))
    }

    async fn get_totals(
        &self,
        request: Request<api::GetTotalsRequest>,
    ) -> Result<Response<api::GetTotalsResponse>, Status> {
        let (caller, _) = Caller::of(request)?;
        let (totals, size) = self.read(move |archive| Ok(archive.journal.totals(&caller.operator)?)).await?;
        Ok(Response::new(api::GetTotalsResponse {
            totals,
            cursor: cursor::write(self.archive.identity.epoch, size),
        }))
    }
}

impl Context {
    /// Sends `operator`'s settlements from index `from` on, as they come.
    async fn feed(
        &self,
        operator: &str,
        mut from: u64,
        outlet: &Outlet<api::WatchResponse>,
    ) -> Result<(), Failure> {
        let (mut status, mut heartbeat_at) = (self.queue.status(), Instant::now() + self.heartbeat);
        loop {
            let grown = timeout_at(heartbeat_at, status.wait_for(|status| status.log_size > from)).await;
            let size = grown
                .map_or(Ok(from), |status| status.map(|status| status.log_size))
                .map_err(|_| Failure::Unavailable)?;
            let operator = operator.to_owned();
            let (settlements, reached) =
                self.read(move |archive| archive.settlements(&operator, from, size, MOST_IN_PAGE)).await?;
            from = reached;
            let oldest = settlements.first().and_then(|oldest| SystemTime::try_from(oldest.settled_at?).ok());
            oldest
                .and_then(|oldest| oldest.elapsed().ok())
                .inspect(|lag| METRICS.feed_lag.observe(lag.as_secs_f64()));
            if !settlements.is_empty() || Instant::now() >= heartbeat_at {
                outlet
                    .send(api::WatchResponse {
                        settlements,
                        cursor: cursor::write(self.archive.identity.epoch, from),
                    })
                    .await?;
                heartbeat_at = Instant::now() + self.heartbeat;
            }
        }
    }
}

impl Archive {
    /// At most `most` of `operator`'s settlements between two indices, and the index to go on from.
    pub(super) fn settlements(
        &self,
        operator: &str,
        mut from: u64,
        until: u64,
        most: usize,
    ) -> Result<(Vec<api::Settlement>, u64), Failure> {
        let (until, mut found) = (until.min(from + MOST_EVENTS_FOR_PAGE), Vec::new());
        while from < until {
            let end = until.min(from + EVENTS_IN_READ);
            let leaves = self.journal.read(from..end)?;
            if leaves.len() as u64 != end - from {
                return Err(crate::journal::Error::Damaged(format!(
                    "the log has a gap between {from} and {end}"
                ))
                .into());
            }
            for leaf in leaves {
                found.extend(settlement(&leaf.event()?, operator));
                if found.len() == most {
                    return Ok((found, leaf.index + 1));
                }
            }
            from = end;
        }
        Ok((found, from))
    }
}
