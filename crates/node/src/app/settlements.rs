//! The `Settlements` calls. A feed is a view of the log, so a reader keeps no state here but its cursor.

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
    read::{
        History, cursor,
        feed::{self, Feed},
    },
    table::{adjustment, settlement},
};

const MOST_IN_PAGE: usize = 1000;

pub(crate) async fn watch(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchRequest,
) -> Result<Stream<api::WatchResponse>, Failure> {
    let message = |settlements: Vec<api::Settlement>, cursor| {
        let oldest = settlements.first().and_then(|oldest| SystemTime::try_from(oldest.settled_at?).ok());
        oldest
            .and_then(|oldest| oldest.elapsed().ok())
            .inspect(|lag| METRICS.feed_lag.observe(lag.as_secs_f64()));
        api::WatchResponse { settlements, cursor }
    };
    watch_feed(app, caller, request.cursor, settlement, message).await
}

pub(crate) async fn watch_adjustments(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchAdjustmentsRequest,
) -> Result<Stream<api::WatchAdjustmentsResponse>, Failure> {
    let message = |adjustments, cursor| api::WatchAdjustmentsResponse { adjustments, cursor };
    watch_feed(app, caller, request.cursor, adjustment, message).await
}

pub(crate) async fn list(
    app: &App,
    caller: Caller,
    request: api::ListRequest,
) -> Result<api::ListResponse, Failure> {
    let (settlements, cursor, more) = list_feed(app, caller, request, settlement).await?;
    Ok(api::ListResponse { settlements, cursor, more })
}

pub(crate) async fn list_adjustments(
    app: &App,
    caller: Caller,
    request: api::ListAdjustmentsRequest,
) -> Result<api::ListAdjustmentsResponse, Failure> {
    let api::ListAdjustmentsRequest { cursor, page_size, until } = request;
    let (adjustments, cursor, more) =
        list_feed(app, caller, api::ListRequest { cursor, page_size, until }, adjustment).await?;
    Ok(api::ListAdjustmentsResponse { adjustments, cursor, more })
}

pub(crate) async fn get_totals(
    app: &App,
    caller: Caller,
    _: api::GetTotalsRequest,
) -> Result<api::GetTotalsResponse, Failure> {
    caller.check_sees_players()?;
    let (totals, size) = app.read(move |history| Ok(history.journal.totals(&caller.operator)?)).await?;
    Ok(api::GetTotalsResponse { totals, cursor: cursor::write(app.history.identity.epoch, size) })
}

/// A page of `feed`, the cursor after it, and whether there is more.
async fn list_feed<T: Send + 'static>(
    app: &App,
    caller: Caller,
    request: api::ListRequest,
    feed: Feed<T>,
) -> Result<(Vec<T>, String, bool), Failure> {
    caller.check_sees_players()?;
    let list = move |history: &History| {
        let (epoch, size) = (history.identity.epoch, history.journal.size()?);
        let from = cursor::read(&request.cursor, epoch, size)?;
        let until = if request.until.is_empty() { size } else { cursor::read(&request.until, epoch, size)? };
        let most = page_size(request.page_size, MOST_IN_PAGE);
        let (entries, reached) = feed::page(history, (feed, &caller.operator), from, until, most)?;
        Ok((entries, cursor::write(epoch, reached), reached < until))
    };
    app.read(list).await
}

/// Streams `feed` from `cursor` on. `message` makes a message of a page and the cursor after it.
async fn watch_feed<T: Send + 'static, M: Send + 'static>(
    app: &Arc<App>,
    caller: Caller,
    cursor: String,
    feed: Feed<T>,
    message: fn(Vec<T>, String) -> M,
) -> Result<Stream<M>, Failure> {
    caller.check_sees_players()?;
    let caller = caller.streaming()?;
    let from = app
        .read(move |history| Ok(cursor::read(&cursor, history.identity.epoch, history.journal.size()?)?))
        .await?;
    let (shared, operator) = (app.clone(), caller.operator.clone());
    streams::open(app, caller, move |outlet| async move {
        follow(&shared, (feed, &operator), from, message, &outlet).await
    })
}

/// Sends the entries of `operator`'s `feed` from index `from` on, as they come.
async fn follow<T: Send + 'static, M: Send>(
    app: &App,
    (feed, operator): (Feed<T>, &str),
    mut from: u64,
    message: fn(Vec<T>, String) -> M,
    outlet: &Outlet<M>,
) -> Result<(), Failure> {
    let (mut status, mut heartbeat_at) = (app.queue.status(), Instant::now() + app.heartbeat);
    loop {
        let grown = timeout_at(heartbeat_at, status.wait_for(|status| status.log_size > from)).await;
        let size = grown
            .map_or(Ok(from), |status| status.map(|status| status.log_size))
            .map_err(|_| Failure::Unavailable)?;
        let operator = operator.to_owned();
        let (entries, reached) =
            app.read(move |history| feed::page(history, (feed, &operator), from, size, MOST_IN_PAGE)).await?;
        from = reached;
        if !entries.is_empty() || Instant::now() >= heartbeat_at {
            outlet.send(message(entries, cursor::write(app.history.identity.epoch, from))).await?;
            heartbeat_at = Instant::now() + app.heartbeat;
        }
    }
}
