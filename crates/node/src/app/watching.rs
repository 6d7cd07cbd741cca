//! The streams that follow a table, and how they come to hear of what other nodes do.

use std::{collections::HashSet, ops::Range, sync::Arc};

use tokio::task::JoinSet;

use super::{
    caller::Caller,
    context::App,
    quota::Share,
    streams::{self, Outlet, Stream},
};
use crate::{
    api,
    engine::{Reply, Request},
    failure::Failure,
    fair::TableId,
    ids::table_id,
    read::{History, Topic},
    store::feed_of,
    table::CrowdView,
};

const MOST_BETS_IN_MESSAGE: usize = 1000;
/// Beyond this many events of other nodes, it is cheaper that every stream looks for itself.
const MOST_TO_SORT: u64 = 65_536;
const MOST_REFRESHING: usize = 64;

pub(crate) async fn watch_table(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchTableRequest,
) -> Result<Stream<api::WatchTableResponse>, Failure> {
    caller.check_sees(&request.player)?;
    let (caller, table) = (caller.streaming()?, table_id(&request.table)?);
    let first = app.round(&caller, &table, request.from_round, &request.player).await?.number;
    let shared = app.clone();
    streams::open(app, caller.clone(), |outlet| async move {
        follow_table(&shared, &caller, &table, &request.player, first, outlet).await
    })
}

pub(crate) async fn watch_crowd(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchCrowdRequest,
) -> Result<Stream<api::WatchCrowdResponse>, Failure> {
    caller.check_sees_players()?;
    let (caller, table) = (caller.streaming()?, table_id(&request.table)?);
    let first = app.round(&caller, &table, request.from_round, "").await?.number;
    let shared = app.clone();
    streams::open(app, caller.clone(), |outlet| async move {
        follow_crowd(&shared, &caller, &table, first, outlet).await
    })
}

/// What is public at `table`, and the bets of the caller's `player`, or without one, of all its players.
fn topics(caller: &Caller, table: &TableId, player: Option<&str>) -> Vec<Topic> {
    let (operator, player) = (caller.operator.clone(), player.map(String::from));
    vec![Topic::Table(table.to_string()), Topic::Bets { table: table.to_string(), operator, player }]
}

/// What a stream last showed of its table: its version, and whether an update was waiting.
#[derive(Default)]
struct TableShown {
    version: u64,
    updating_in: Option<u64>,
}

impl TableShown {
    /// The table, if `round` shows that its settings have changed since, or are about to.
    async fn news(
        &mut self,
        app: &App,
        caller: &Caller,
        table: &TableId,
        round: &api::Round,
    ) -> Result<Option<api::Table>, Failure> {
        if round.table_version <= self.version && self.updating_in.is_none_or(|number| round.number <= number)
        {
            return Ok(None);
        }
        let mut now = match app.look(caller, table, None).await {
            // A former guest may still follow the rounds that it had a part in.
            Err(Failure::Refused(_)) => return Ok(None),
            answer => answer?.table.unwrap_or_default(),
        };
        let updating_in = now.round.take().map(|round| round.number).filter(|_| now.updating);
        *self = Self { version: now.version, updating_in };
        Ok(Some(now))
    }
}

/// Sends each round from `number` on whenever the viewer would see it differently, until the table closes.
async fn follow_table(
    app: &App,
    caller: &Caller,
    table: &TableId,
    player: &str,
    mut number: u64,
    mut outlet: Outlet<api::WatchTableResponse>,
) -> Result<(), Failure> {
    let (listener, mut sent) =
        (app.history.listeners.listen(topics(caller, table, Some(player))), api::Round::default());
    let mut shown = TableShown::default();
    loop {
        let turn = caller.share().turn(|quota| &quota.looking).await;
        let round = app.round(caller, table, number, player).await?;
        let table = shown.news(app, caller, table, &round).await?;
        drop(turn);
        // Other players' bets move the sequence number, and nothing that this viewer sees.
        sent.sequence = round.sequence;
        if round != sent || table.is_some() {
            outlet
                .send(
                    api::WatchTableResponse { round: Some(round.clone()), table, server_time: app.time() },
                    1,
                )
                .await?;
            sent = round;
        }
        match (sent.server_seed.is_empty(), sent.next_commitment.is_empty()) {
            (false, true) => return Ok(()),
            (false, false) => number += 1,
            (true, _) => {
                while !outlet.wait(&listener).await {
                    outlet
                        .send(api::WatchTableResponse { server_time: app.time(), ..Default::default() }, 0)
                        .await?;
                }
            }
        }
    }
}

/// The same for all of the caller's players at once.
async fn follow_crowd(
    app: &App,
    caller: &Caller,
    table: &TableId,
    mut number: u64,
    mut outlet: Outlet<api::WatchCrowdResponse>,
) -> Result<(), Failure> {
    let (listener, mut view) =
        (app.history.listeners.listen(topics(caller, table, None)), CrowdView::default());
    let mut shown = TableShown::default();
    loop {
        let (most, operator, id) =
            (outlet.room(MOST_BETS_IN_MESSAGE).await?, caller.operator.clone(), table.clone());
        let next = move |history: &History| {
            history
                .round(&operator, &id, number, |round| view.next(round, &operator, most))
                .map(|message| (message, view))
        };
        let message;
        (message, view) = app.replay(caller.share(), next).await?;
        match (message, view.shared().server_seed.is_empty(), view.shared().next_commitment.is_empty()) {
            (Some(message), ..) => {
                let bets = message.players.iter().map(|player| player.bets.len().max(1)).sum();
                let table = shown.news(app, caller, table, view.shared()).await?;
                outlet
                    .send(api::WatchCrowdResponse { table, server_time: app.time(), ..message }, bets)
                    .await?;
            }
            (None, false, true) => return Ok(()),
            (None, false, false) => (number, view) = (number + 1, CrowdView::default()),
            (None, true, _) => {
                while !outlet.wait(&listener).await {
                    outlet
                        .send(api::WatchCrowdResponse { server_time: app.time(), ..Default::default() }, 0)
                        .await?;
                }
            }
        }
    }
}

/// Wakes the streams that other nodes' events bear on, for good. The engine does that for its own.
pub(crate) async fn relay_other_nodes(app: Arc<App>) {
    let listeners = &app.history.listeners;
    loop {
        let missed = listeners.missed().await;
        let Ok(Some((topics, tables))) = app.read(Share::default(), |history| sort(history, missed)).await
        else {
            listeners.wake_all();
            continue;
        };
        listeners.wake(&topics);
        for tables in tables.chunks(MOST_REFRESHING) {
            let refresh = |table: &TableId| {
                let (app, table) = (app.clone(), table.clone());
                async move {
                    if let Reply::Failed(_) | Reply::Archived(..) =
                        app.queue.ask(Request::Refresh(table.clone())).await
                    {
                        app.history.listeners.wake(&[Topic::Table(table.to_string())]);
                    }
                }
            };
            JoinSet::from_iter(tables.iter().map(refresh)).join_all().await;
        }
    }
}

type Sorted = (Vec<Topic>, Vec<TableId>);

/// The feeds and players that have events at `indices`, and the watched tables that do. None if those are too many.
fn sort(history: &History, indices: Range<u64>) -> Result<Option<Sorted>, Failure> {
    if indices.end - indices.start > MOST_TO_SORT {
        return Ok(None);
    }
    let (mut topics, mut tables) = (HashSet::new(), HashSet::new());
    for leaf in history.log.read(indices)? {
        let event = leaf.event()?;
        topics.extend(feed_of(&event).map(|feed| Topic::Feed(feed.into())));
        if history.listeners.watch(&event.table) {
            topics.extend(Topic::of_player(&event));
            tables.insert(table_id(&event.table)?);
        }
    }
    Ok(Some((Vec::from_iter(topics), Vec::from_iter(tables))))
}
