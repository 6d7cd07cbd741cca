//! The `Settlements` calls. A feed is a view of the log, so a reader keeps no state here but its cursor.

use std::{sync::Arc, time::SystemTime};

use prost_types::Timestamp;

use super::{
    caller::Caller,
    context::App,
    pages::{page_size, period, read_place, write_place},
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
    table::Refusal,
};

const MOST_IN_PAGE: usize = 1000;
const MOST_GROUPS: usize = 5000;

/// Makes a message of a page, the cursor after it, and the time.
type Wrap<T, M> = fn(Vec<T>, String, Option<Timestamp>) -> M;

pub(crate) async fn watch(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchRequest,
) -> Result<Stream<api::WatchResponse>, Failure> {
    let message = |settlements: Vec<api::Settlement>, cursor, server_time| {
        let oldest = settlements.first().and_then(|oldest| SystemTime::try_from(oldest.settled_at?).ok());
        oldest
            .and_then(|oldest| oldest.elapsed().ok())
            .inspect(|lag| METRICS.feed_lag.observe(lag.as_secs_f64()));
        api::WatchResponse { settlements, cursor, server_time }
    };
    watch_feed(app, caller, request.cursor, feed::settlements, message).await
}

pub(crate) async fn watch_adjustments(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchAdjustmentsRequest,
) -> Result<Stream<api::WatchAdjustmentsResponse>, Failure> {
    let message =
        |adjustments, cursor, server_time| api::WatchAdjustmentsResponse { adjustments, cursor, server_time };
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
    request: api::GetTotalsRequest,
) -> Result<api::GetTotalsResponse, Failure> {
    caller.check_sees_players()?;
    let (epoch, share) = (app.history.identity.epoch, caller.share());
    if request == api::GetTotalsRequest::default() {
        let (totals, size) =
            app.read(share, move |history| Ok(history.journal.totals(&caller.operator)?)).await?;
        return Ok(api::GetTotalsResponse {
            totals,
            cursor: cursor::write(epoch, size),
            ..Default::default()
        });
    }
    let known = |&grouping: &i32| {
        api::Grouping::try_from(grouping).ok().filter(|&known| known != api::Grouping::Unspecified)
    };
    let group_by: Option<Vec<_>> = request.group_by.iter().map(known).collect();
    let group_by =
        group_by.ok_or_else(|| Refusal::malformed("group_by", "it takes game, table, funding and guest"))?;
    let period = period(request.from, request.to)?;
    let sum = move |history: &History| {
        let (size, given) = read_place(&request.page_token, epoch, history.journal.size()?)?;
        let (totals, groups) =
            crate::read::period::totals(history, &caller.operator, (period, size), &group_by)?;
        let end = given.saturating_add(MOST_GROUPS);
        let next_page_token = if end < groups.len() { write_place(epoch, size, end) } else { String::new() };
        let groups = groups.into_iter().take(end).skip(given).collect();
        Ok(api::GetTotalsResponse { totals, cursor: cursor::write(epoch, size), groups, next_page_token })
    };
    app.replay(share, sum).await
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

/// Streams `feed` from `cursor` on.
async fn watch_feed<T: Send + 'static, M: Send + 'static>(
    app: &Arc<App>,
    caller: Caller,
    cursor: String,
    feed: fn(&str) -> Feed<T>,
    message: Wrap<T, M>,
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
    message: Wrap<T, M>,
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
            outlet
                .send(message(entries, cursor::write(app.history.identity.epoch, from), app.time()), count)
                .await?;
        }
        if from >= size {
            outlet.wait(&listener).await;
        }
    }
}
