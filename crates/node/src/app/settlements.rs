//! The `Settlements` calls. The feed is a view of the log, so a reader keeps no state here but its cursor.

use std::{sync::Arc, time::SystemTime};

use tokio::time::{Instant, timeout_at};

use super::{
    caller::Caller,
    context::App,
    pages::page_size,
    streams::{self, Outlet, Stream},
};
use crate::{
    api,
    failure::Failure,
    metrics::METRICS,
    read::{History, cursor, feed},
};

const MOST_IN_PAGE: usize = 1000;

pub(crate) async fn watch(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchRequest,
) -> Result<Stream<api::WatchResponse>, Failure> {
    let caller = caller.streaming()?;
    let from = app
        .read(move |history| {
            Ok(cursor::read(&request.cursor, history.identity.epoch, history.journal.size()?)?)
        })
        .await?;
    let (shared, operator) = (app.clone(), caller.operator.clone());
    streams::open(app, caller, |outlet| async move { follow(&shared, &operator, from, &outlet).await })
}

pub(crate) async fn list(
    app: &App,
    caller: Caller,
    request: api::ListRequest,
) -> Result<api::ListResponse, Failure> {
    let list = move |history: &History| {
        let (epoch, size) = (history.identity.epoch, history.journal.size()?);
        let from = cursor::read(&request.cursor, epoch, size)?;
        let until = if request.until.is_empty() { size } else { cursor::read(&request.until, epoch, size)? };
        let most = page_size(request.page_size, MOST_IN_PAGE);
        let (settlements, reached) = feed::settlements(history, &caller.operator, from, until, most)?;
        Ok(api::ListResponse { settlements, cursor: cursor::write(epoch, reached), more: reached < until })
    };
    app.read(list).await
}

pub(crate) async fn get_totals(
    app: &App,
    caller: Caller,
    _: api::GetTotalsRequest,
) -> Result<api::GetTotalsResponse, Failure> {
    let (totals, size) = app.read(move |history| Ok(history.journal.totals(&caller.operator)?)).await?;
    Ok(api::GetTotalsResponse { totals, cursor: cursor::write(app.history.identity.epoch, size) })
}

/// Sends `operator`'s settlements from index `from` on, as they come.
async fn follow(
    app: &App,
    operator: &str,
    mut from: u64,
    outlet: &Outlet<api::WatchResponse>,
) -> Result<(), Failure> {
    let (mut status, mut heartbeat_at) = (app.queue.status(), Instant::now() + app.heartbeat);
    loop {
        let grown = timeout_at(heartbeat_at, status.wait_for(|status| status.log_size > from)).await;
        let size = grown
            .map_or(Ok(from), |status| status.map(|status| status.log_size))
            .map_err(|_| Failure::Unavailable)?;
        let operator = operator.to_owned();
        let (settlements, reached) =
            app.read(move |history| feed::settlements(history, &operator, from, size, MOST_IN_PAGE)).await?;
        from = reached;
        let oldest = settlements.first().and_then(|oldest| SystemTime::try_from(oldest.settled_at?).ok());
        oldest
            .and_then(|oldest| oldest.elapsed().ok())
            .inspect(|lag| METRICS.feed_lag.observe(lag.as_secs_f64()));
        if !settlements.is_empty() || Instant::now() >= heartbeat_at {
            outlet
                .send(api::WatchResponse {
                    settlements,
                    cursor: cursor::write(app.history.identity.epoch, from),
                })
                .await?;
            heartbeat_at = Instant::now() + app.heartbeat;
        }
    }
}
