//! The tables that a caller's players can choose from, as a page and as a stream.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Duration,
};

use prost::Message;
use tokio::{task::JoinSet, time::timeout};

use super::{
    caller::Caller,
    context::App,
    pages::{page_size, read_token},
    streams::{self, Outlet, Stream},
    tables::{Listed, listed},
};
use crate::{
    api,
    failure::Failure,
    ids::table_id,
    read::{History, scoreboard::last_results},
    store::TableFilter,
    table::Refusal,
};

const MOST_IN_PAGE: usize = 100;
const MOST_FOLLOWED: usize = 1000;
/// A message ends once it has this many bytes.
const FULL_MESSAGE: usize = 1 << 20;
/// How many tables the engine is asked about at once.
const MOST_AT_ONCE: usize = 32;
const PAUSE: Duration = Duration::from_millis(250);

type Labels = BTreeMap<String, String>;

pub(crate) async fn list_lobby(
    app: &Arc<App>,
    caller: Caller,
    request: api::ListLobbyRequest,
) -> Result<api::ListLobbyResponse, Failure> {
    let (first, size) =
        (read_token(&request.page_token)?.unwrap_or(0), page_size(request.page_size, MOST_IN_PAGE));
    let Listed { rows, mut next } = open_tables(app, &caller, &request.labels, first, size).await?;
    let mut shown = show(app, &caller, &rows, &HashMap::new()).await?;
    if let Some((number, _)) = shown.drain(fitting(shown.iter().map(|(_, table)| table))..).next() {
        next = Some(number);
    }
    Ok(api::ListLobbyResponse {
        tables: shown.into_iter().map(|(_, table)| table).collect(),
        next_page_token: next.map(|next| next.to_string()).unwrap_or_default(),
        server_time: app.time(),
    })
}

pub(crate) async fn watch_lobby(
    app: &Arc<App>,
    caller: Caller,
    request: api::WatchLobbyRequest,
) -> Result<Stream<api::WatchLobbyResponse>, Failure> {
    let (shared, caller) = (app.clone(), caller.streaming()?);
    streams::open(app, caller.clone(), |outlet| async move {
        follow(&shared, &caller, &request.labels, outlet).await
    })
}

/// A count of players changes with every bet, so no change wakes this. It looks again, after a pause, if the log has grown.
async fn follow(
    app: &Arc<App>,
    caller: &Caller,
    labels: &Labels,
    mut outlet: Outlet<api::WatchLobbyResponse>,
) -> Result<(), Failure> {
    let (mut status, mut sent, mut is_first) = (app.queue.status(), HashMap::new(), true);
    loop {
        let size = status.borrow().log_size;
        let (mut rows, mut next) = (Vec::new(), Some(0));
        while let Some(first) = next {
            let more = open_tables(app, caller, labels, first, MOST_FOLLOWED).await?;
            rows.extend(more.rows);
            next = more.next;
            if rows.len() > MOST_FOLLOWED {
                return Err(Refusal::LobbyTooLarge { most: MOST_FOLLOWED }.into());
            }
        }
        let (mut changed, mut now) = (Vec::new(), HashMap::new());
        for (number, shown) in show(app, caller, &rows, &sent).await? {
            changed.extend((sent.remove(&number).as_ref() != Some(&shown)).then(|| shown.clone()));
            now.insert(number, shown);
        }
        let mut removed = Vec::from_iter(
            std::mem::replace(&mut sent, now).into_values().filter_map(|gone| Some(gone.table?.id)),
        );
        while std::mem::take(&mut is_first)
            || !changed.is_empty()
            || !removed.is_empty()
            || outlet.owes_heartbeat()
        {
            let (tables, removed) =
                (changed.drain(..fitting(changed.iter())).collect(), std::mem::take(&mut removed));
            outlet.send(api::WatchLobbyResponse { tables, removed, server_time: app.time() }, 1).await?;
        }
        tokio::time::sleep(PAUSE).await;
        timeout(app.heartbeat, status.wait_for(|status| status.log_size > size)).await.ok();
    }
}

/// How many of `tables` make a message.
fn fitting<'a>(tables: impl Iterator<Item = &'a api::LobbyTable>) -> usize {
    let mut bytes = 0;
    tables
        .take_while(|table| {
            let has_room = bytes < FULL_MESSAGE;
            bytes += table.encoded_len();
            has_room
        })
        .count()
}

async fn open_tables(
    app: &App,
    caller: &Caller,
    labels: &Labels,
    first: u64,
    size: usize,
) -> Result<Listed, Failure> {
    let filter = TableFilter { after: first.saturating_sub(1), limit: size, ..TableFilter::default() };
    listed(app, caller, filter, labels, |table| !table.is_match).await
}

/// The tables of `rows` by their numbers, but for any that have just closed. Results are read again only for a table that has
/// moved on from what was `sent`, or whose rounds can be corrected.
async fn show(
    app: &Arc<App>,
    caller: &Caller,
    rows: &[(u64, api::TableSummary)],
    sent: &HashMap<u64, api::LobbyTable>,
) -> Result<Vec<(u64, api::LobbyTable)>, Failure> {
    let mut shown = Vec::new();
    for rows in rows.chunks(MOST_AT_ONCE) {
        let _turn = caller.share().turn(|quota| &quota.looking).await;
        let one = |(number, summary): &(u64, api::TableSummary)| {
            let (app, caller, number, id) = (app.clone(), caller.clone(), *number, summary.id.clone());
            let before = sent.get(&number).and_then(|sent| {
                Some((sent.table.as_ref()?.round.as_ref()?.number, sent.last_results.clone()))
            });
            async move {
                show_one(&app, caller, &id, before).await.map(|table| table.map(|table| (number, table)))
            }
        };
        for table in JoinSet::from_iter(rows.iter().map(one)).join_all().await {
            shown.extend(table?);
        }
    }
    shown.sort_by_key(|&(number, _)| number);
    Ok(shown)
}

async fn show_one(
    app: &App,
    caller: Caller,
    id: &str,
    before: Option<(u64, Vec<String>)>,
) -> Result<Option<api::LobbyTable>, Failure> {
    let id = table_id(id)?;
    let table = match app.look(&caller, &id, None).await {
        // One table that is set aside does not take the lobby with it.
        Err(Failure::Refused(_) | Failure::Internal) => None,
        answer => answer?.table.filter(|table| !table.closed),
    };
    let Some(round) = table.as_ref().and_then(|table| table.round.clone()) else { return Ok(None) };
    let last_results = match before {
        Some((number, results)) if number == round.number && round.source() != api::Source::Studio => results,
        _ => {
            app.replay(caller.share(), move |history: &History| {
                last_results(history, &caller.operator, &id, round)
            })
            .await?
        }
    };
    Ok(Some(api::LobbyTable { table, last_results }))
}
