//! The calls that only the back office makes. They read, and show a key nothing of another operator's.

use serde::{Deserialize, Serialize};

use super::{caller::Caller, context::App};
use crate::{
    failure::Failure,
    ids::table_id,
    keys::Role,
    read::activity::{self, Page, Timeline},
};

/// Who a caller is.
#[derive(Serialize)]
pub(crate) struct Identity {
    origin: String,
    operator: String,
    role: Role,
}

/// Asks for a stretch of a period, in milliseconds since 1970.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PeriodRequest {
    from_millis: i64,
    until_millis: i64,
    /// The last page's `next`.
    next: Option<u64>,
    player: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimelineRequest {
    table: String,
    round: u64,
    player: Option<String>,
}

pub(crate) fn identity(app: &App, caller: &Caller) -> Identity {
    let origin = app.history.identity.origin.to_string();
    Identity { origin, operator: caller.operator.clone(), role: caller.role }
}

pub(crate) async fn get_period(app: &App, caller: Caller, request: PeriodRequest) -> Result<Page, Failure> {
    caller.check_sees_players()?;
    let PeriodRequest { from_millis, until_millis, next, player } = request;
    app.replay(caller.share(), move |history| {
        activity::page(history, caller.asker(), from_millis..until_millis, next, player.as_deref())
    })
    .await
}

pub(crate) async fn get_timeline(
    app: &App,
    caller: Caller,
    request: TimelineRequest,
) -> Result<Timeline, Failure> {
    caller.check_sees_players()?;
    let table = table_id(&request.table)?;
    let round = app.round(&caller, &table, request.round, "").await?.number;
    app.replay(caller.share(), move |history| {
        activity::timeline(history, &caller.operator, &table, round, request.player.as_deref())
    })
    .await
}
