//! The `Rounds` calls that change nothing at a table.

use super::{
    caller::Caller,
    context::App,
    pages::{RoundToken, page, page_size, period, read_place, read_token, write_place},
};
use crate::{
    api::{self, get_call_response, resolve_response},
    engine,
    failure::Failure,
    fair::TableId,
    ids::{call_id, table_id},
    read::{
        History, corrections,
        search::{self, Place, Query},
    },
    store::CallKey,
    table::{Refusal, Time, View, Viewer, player_named, round_named},
};

const MOST_ROUNDS_IN_PAGE: usize = 100;
const MOST_BETS_IN_PAGE: usize = 1000;
/// A page of rounds ends early once this many events have been replayed for it.
const MOST_EVENTS_FOR_PAGE: u64 = 100_000;

pub(crate) async fn resolve(
    app: &App,
    caller: Caller,
    request: api::ResolveRequest,
) -> Result<api::ResolveResponse, Failure> {
    let api::ResolveRequest { id } = request;
    caller.check_may_change(api::Method::Unspecified)?;
    call_id("id", &id)?;
    let request = engine::Request::Resolve(caller.call(&id));
    caller.log_if_admin("METHOD_RESOLVE", &id, &request);
    let result = match app.ask(&caller, request, None).await {
        Ok(answer) => resolve_response::Result::Answer(answer),
        Err(Failure::Final(refusal)) => resolve_response::Result::Refusal(refusal),
        Err(failure) => return Err(failure),
    };
    Ok(api::ResolveResponse { result: Some(result) })
}

pub(crate) async fn get_call(
    app: &App,
    caller: Caller,
    request: api::GetCallRequest,
) -> Result<api::GetCallResponse, Failure> {
    caller.check_sees_players()?;
    call_id("id", &request.id)?;
    let key = CallKey::new(&caller.operator, &request.id);
    let find = move |history: &History| {
        Ok(history
            .journal
            .call(key)?
            .map(|index| history.event(index).map(|first| (index, first)))
            .transpose()?)
    };
    let Some((index, first)) = app.read(caller.share(), find).await? else {
        return Ok(api::GetCallResponse::default());
    };
    let result = match app.earlier(&caller, index, None).await {
        Ok(answer) => get_call_response::Result::Answer(answer),
        Err(Failure::Final(refusal)) => get_call_response::Result::Refusal(refusal),
        Err(failure) => return Err(failure),
    };
    let (table, round) = round_named(&first);
    Ok(api::GetCallResponse {
        result: Some(result),
        method: first.call.as_ref().map_or(0, |call| call.method),
        table: table.into(),
        round,
        player: player_named(&first).map(|named| named.player.into()).unwrap_or_default(),
        decided_at: Some(Time(first.at_millis).into()),
    })
}

pub(crate) async fn get_round(
    app: &App,
    caller: Caller,
    request: api::GetRoundRequest,
) -> Result<api::GetRoundResponse, Failure> {
    caller.check_sees(&request.player)?;
    let table = table_id(&request.table)?;
    let mut round = app.round(&caller, &table, request.round, &request.player).await?;
    if round.source() == api::Source::Studio && !round.server_seed.is_empty() {
        let (number, share) = (round.number, caller.share());
        let read = move |history: &History| {
            corrections::in_force(
                history,
                &table,
                number,
                Viewer { operator: &caller.operator, player: &request.player },
            )
        };
        round.correction = app.replay(share, read).await?;
    }
    Ok(api::GetRoundResponse { round: Some(round) })
}

pub(crate) async fn list_rounds(
    app: &App,
    caller: Caller,
    request: api::ListRoundsRequest,
) -> Result<api::ListRoundsResponse, Failure> {
    let (table, size) = (table_id(&request.table)?, page_size(request.page_size, MOST_ROUNDS_IN_PAGE));
    let newest = app.round(&caller, &table, read_token(&request.page_token)?.unwrap_or(0), "").await?;
    app.replay(caller.share(), move |history| rounds_from(history, newest, &caller.operator, &table, size))
        .await
}

pub(crate) async fn get_bet(
    app: &App,
    caller: Caller,
    request: api::GetBetRequest,
) -> Result<api::GetBetResponse, Failure> {
    caller.check_sees_players()?;
    let api::GetBetRequest { bet: id } = request;
    let bet = app
        .replay(caller.share(), move |history| {
            history.bet(&caller.operator, &id)?.ok_or(Refusal::UnknownBet { bet: id }.into())
        })
        .await?;
    Ok(api::GetBetResponse { bet: Some(bet) })
}

pub(crate) async fn list_bets(
    app: &App,
    caller: Caller,
    request: api::ListBetsRequest,
) -> Result<api::ListBetsResponse, Failure> {
    caller.check_sees_players()?;
    let table = table_id(&request.table)?;
    let RoundToken { round: number, place: first } = RoundToken::read(&request.page_token, request.round)?;
    let share = caller.share();
    let list = move |history: &History| {
        let number = match number {
            0 => history.journal.current_round(&table)?.unwrap_or(0),
            number => number,
        };
        history.round(&caller.operator, &table, number, |round| {
            let bets =
                View(round).bets(Viewer { operator: &caller.operator, player: &request.player }, first);
            let bets = bets.map(|(place, bet)| (RoundToken { round: number, place }, bet));
            page(bets, page_size(request.page_size, MOST_BETS_IN_PAGE))
        })
    };
    let (bets, next_page_token) = app.replay(share, list).await?;
    Ok(api::ListBetsResponse { bets, next_page_token })
}

pub(crate) async fn search_bets(
    app: &App,
    caller: Caller,
    request: api::SearchBetsRequest,
) -> Result<api::SearchBetsResponse, Failure> {
    caller.check_sees_players()?;
    let api::SearchBetsRequest { player, table, from, to, open, page_size: size, page_token } = request;
    if !table.is_empty() {
        table_id(&table)?;
    }
    let query = Query { operator: caller.operator.clone(), player, table, period: period(from, to)?, open };
    let search = move |history: &History| {
        let epoch = history.identity.epoch;
        let (before, given) = read_place(&page_token, epoch, history.journal.size()?)?;
        let (bets, next) =
            search::page(history, &query, Place { before, given }, page_size(size, MOST_BETS_IN_PAGE))?;
        let next_page_token =
            next.map(|next| write_place(epoch, next.before, next.given)).unwrap_or_default();
        Ok(api::SearchBetsResponse { bets, next_page_token })
    };
    app.replay(caller.share(), search).await
}

/// A page of `newest` and the rounds before it. A guest's list ends where it was no guest.
fn rounds_from(
    history: &History,
    newest: api::Round,
    operator: &str,
    table: &TableId,
    size: usize,
) -> Result<api::ListRoundsResponse, Failure> {
    let (sequence, mut older) = (newest.sequence, newest.number - 1);
    let mut rounds = vec![newest];
    while older > 0
        && rounds.len() < size
        && sequence - rounds[rounds.len() - 1].sequence < MOST_EVENTS_FOR_PAGE
    {
        match history
            .round(operator, table, older, |round| View(round).round(Viewer { operator, player: "" }))
        {
            Ok(round) => rounds.push(round),
            Err(Failure::Refused(_)) => {
                return Ok(api::ListRoundsResponse { rounds, next_page_token: String::new() });
            }
            Err(failure) => return Err(failure),
        }
        older -= 1;
    }
    Ok(api::ListRoundsResponse {
        rounds,
        next_page_token: if older == 0 { String::new() } else { older.to_string() },
    })
}
