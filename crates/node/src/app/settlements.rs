//! The `Settlements` calls. A feed is a view of the log, so a reader keeps no state here but its cursor.

use std::{sync::Arc, time::SystemTime};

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
        History, Topic, cursor,
        feed::{self, Feed},
    },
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
    watch_feed(app, caller, request.cursor, feed::settlements, message).await
}

pub(crate) async fn watch_adjustments(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchAdjustmentsRequest,
) -> Result<Stream<api::WatchAdjustmentsResponse>, Failure> {
    let message = |adjustments, cursor| api::WatchAdjustmentsResponse { adjustments, cursor };
    watch_feed(app, caller, request.cursor, feed::adjustments, message).await
}

pub(crate) async fn list(
    app: &App,
    caller: Caller,
    request: api::ListRequest,
) -> Result<api::ListResponse, Failure> {
    let (settlements, cursor, more) = list_feed(app, caller, request, feed::settlements).await?;
    Ok(api::ListResponse { settlements, cursor, more })
}

pub(crate) async fn list_adjustments(
    app: &App,
    caller: Caller,
    request: api::ListAdjustmentsRequest,
) -> Result<api::ListAdjustmentsResponse, Failure> {
    let api::ListAdjustmentsRequest { cursor, page_size, until } = request;
    let (adjustments, cursor, more) =
        list_feed(app, caller, api::ListRequest { cursor, page_size, until }, feed::adjustments).await?;
    Ok(api::ListAdjustmentsResponse { adjustments, cursor, more })
}

pub(crate) async fn get_totals(
    app: &App,
    caller: Caller,
    _: api::GetTotalsRequest,
) -> Result<api::GetTotalsResponse, Failure> {
    caller.check_sees_players()?;
    let (totals, size) =
        app.read(caller.share(), move |history| Ok(history.journal.totals(&caller.operator)?)).await?;
    Ok(api::GetTotalsResponse { totals, cursor: cursor::write(app.history.identity.epoch, size) })
}

/// A page of `feed`, the cursor after it, and whether there is more.
async fn list_feed<T: Send + 'static>(
    app: &App,
    caller: Caller,
    request: api::ListRequest,
    feed: fn(&str) -> Feed<T>,
) -> Result<(Vec<T>, String, bool), Failure> {
    caller.check_sees_players()?;
    let feed = feed(&caller.operator);
    let list = move |history: &History| {
        let (epoch, size) = (history.identity.epoch, history.journal.size()?);
        let from = cursor::read(&request.cursor, epoch, size)?;
        let until = if request.until.is_empty() { size } else { cursor::read(&request.until, epoch, size)? };
        let most = page_size(request.page_size, MOST_IN_PAGE);
        let (entries, reached) = feed.page(history, from, until, most)?;
        Ok((entries, cursor::write(epoch, reached), reached < until))
    };
    app.read(caller.share(), list).await
}

/// Streams `feed` from `cursor` on. `message` makes a message of a page and the cursor after it.
async fn watch_feed<T: Send + 'static, M: Send + 'static>(
    app: &Arc<App>,
    caller: Caller,
    cursor: String,
    feed: fn(&str) -> Feed<T>,
    message: fn(Vec<T>, String) -> M,
) -> Result<Stream<M>, Failure> {
    caller.check_sees_players()?;
    let caller = caller.streaming()?;
    let from = app
        .read(caller.share(), move |history| {
            Ok(cursor::read(&cursor, history.identity.epoch, history.journal.size()?)?)
        })
        .await?;
    let (shared, feed) = (app.clone(), Arc::new(feed(&caller.operator)));
    streams::open(app, caller.clone(), move |outlet| async move {
        follow(&shared, &caller, feed, from, message, outlet).await
    })
}

/// Sends the entries of `feed` from index `from` on, as they come.
async fn follow<T: Send + 'static, M: Send>(
    app: &App,
    caller: &Caller,
    feed: Arc<Feed<T>>,
    mut from: u64,
    message: fn(Vec<T>, String) -> M,
    mut outlet: Outlet<M>,
) -> Result<(), Failure> {
    let (listener, status) =
        (app.history.listeners.listen(vec![Topic::Feed(feed.name.clone())]), app.queue.status());
    loop {
        let (most, feed) = (outlet.room(MOST_IN_PAGE).await?, feed.clone());
        let size = status.borrow().log_size;
        let (entries, reached) =
            app.read(caller.share(), move |history| feed.page(history, from, size, most)).await?;
        from = reached;
        if !entries.is_empty() || outlet.owes_heartbeat() {
            let count = entries.len();
            outlet.send(message(entries, cursor::write(app.history.identity.epoch, from)), count).await?;
        }
        if from >= size {
            outlet.wait(&listener).await;
        }
    }
}
