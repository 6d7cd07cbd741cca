//! The `Rounds` calls.

use tonic::{Request, Response, Status};

use super::{
    access::Caller,
    archive::Archive,
    context::Handle,
    cursor::{RoundToken, page, page_size, read_token},
    engine,
    failure::Failure,
    requests::{call_id, table_id},
};
use crate::{
    api::{self, resolve_response, rounds_server::Rounds},
    fair::TableId,
    journal::CallKey,
    table::{Refusal, Viewer},
};

const MOST_ROUNDS_IN_PAGE: usize = 100;
const MOST_BETS_IN_PAGE: usize = 1000;
/// A page of rounds ends early once this many events have been replayed for it.
const MOST_EVENTS_FOR_PAGE: u64 = 100_000;

#[tonic::async_trait]
impl Rounds for Handle {
    async fn cut(&self, request: Request<api::CutRequest>) -> Result<Response<api::CutResponse>, Status> {
        Ok(Response::new(api::CutResponse { answer: self.change(request).await? }))
    }

    async fn place_bets(
        &self,
        request: Request<api::PlaceBetsRequest>,
    ) -> Result<Response<api::PlaceBetsResponse>, Status> {
        Ok(Response::new(api::PlaceBetsResponse { answer: self.change(request).await? }))
    }

    async fn cancel_bets(
        &self,
        request: Request<api::CancelBetsRequest>,
    ) -> Result<Response<api::CancelBetsResponse>, Status> {
        Ok(Response::new(api::CancelBetsResponse { answer: self.change(request).await? }))
    }

    async fn close_betting(
        &self,
        request: Request<api::CloseBettingRequest>,
    ) -> Result<Response<api::CloseBettingResponse>, Status> {
        Ok(Response::new(api::CloseBettingResponse { answer: self.change(request).await? }))
    }

    async fn draw(&self, request: Request<api::DrawRequest>) -> Result<Response<api::DrawResponse>, Status> {
        Ok(Response::new(api::DrawResponse { answer: self.change(request).await? }))
    }

    async fn act(&self, request: Request<api::ActRequest>) -> Result<Response<api::ActResponse>, Status> {
        Ok(Response::new(api::ActResponse { answer: self.change(request).await? }))
    }

    async fn play(&self, request: Request<api::PlayRequest>) -> Result<Response<api::PlayResponse>, Status> {
        Ok(Response::new(api::PlayResponse { answer: self.change(request).await? }))
    }

    async fn void_round(
        &self,
        request: Request<api::VoidRoundRequest>,
    ) -> Result<Response<api::VoidRoundResponse>, Status> {
        Ok(Response::new(api::VoidRoundResponse { answer: self.change(request).await? }))
    }

    async fn set_presence(
        &self,
        request: Request<api::SetPresenceRequest>,
    ) -> Result<Response<api::SetPresenceResponse>, Status> {
        Ok(Response::new(api::SetPresenceResponse { answer: self.change(request).await? }))
    }

    async fn resolve(
        &self,
        request: Request<api::ResolveRequest>,
    ) -> Result<Response<api::ResolveResponse>, Status> {
        let (caller, api::ResolveRequest { id }) = Caller::changing(request)?;
        call_id("id", &id).map_err(Failure::from)?;
        let result =
            match self.ask(engine::Request::Resolve { operator: caller.operator.clone(), id }, None).await {
                Ok(answer) => resolve_response::Result::Answer(answer),
                Err(Failure::Final(refusal)) => resolve_response::Result::Refusal(refusal),
                Err(failure) => return Err(failure.into()),
            };
        Ok(Response::new(api::ResolveResponse { result: Some(result) }))
    }

    async fn get_round(
        &self,
        request: Request<api::GetRoundRequest>,
    ) -> Result<Response<api::GetRoundResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let round = self
            .round(
                &caller.operator,
                &table_id(&request.table).map_err(Failure::from)?,
                request.round,
                &request.player,
            )
            .await?;
        Ok(Response::new(api::GetRoundResponse { round: Some(round) }))
    }

    async fn list_rounds(
        &self,
        request: Request<api::ListRoundsRequest>,
    ) -> Result<Response<api::ListRoundsResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let (table, size) = (
            table_id(&request.table).map_err(Failure::from)?,
            page_size(request.page_size, MOST_ROUNDS_IN_PAGE),
        );
        let newest = self
            .round(
                &caller.operator,
                &table,
                read_token(&request.page_token).map_err(Failure::from)?.unwrap_or(0),
                "",
            )
            .await?;
        Ok(Response::new(
            self.replay(move |archive| archive.rounds_from(newest, &caller.operator, &table, size)).await?,
        ))
    }

    async fn get_bet(
        &self,
        request: Request<api::GetBetRequest>,
    ) -> Result<Response<api::GetBetResponse>, Status> {
        let (caller, api::GetBetRequest { bet: id }) = Caller::of(request)?;
        let bet = self
            .replay(move |archive| {
                archive.bet(&caller.operator, &id)?.ok_or(Refusal::UnknownBet { bet: id }.into())
            })
            .await?;
        Ok(Response::new(api::GetBetResponse { bet: Some(bet) }))
    }

    async fn list_bets(
        &self,
        request: Request<api::ListBetsRequest>,
    ) -> Result<Response<api::ListBetsResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let table = table_id(&request.table).map_err(Failure::from)?;
        let RoundToken { round: number, place: first } =
            RoundToken::read(&request.page_token, request.round).map_err(Failure::from)?;
        let list = move |archive: &Archive| {
            let number = match number {
                0 => archive.journal.current_round(&table)?.unwrap_or(0),
                number => number,
            };
            let round = archive.round(&caller.operator, &table, number)?;
            let bets = round.bets(Viewer { operator: &caller.operator, player: &request.player }, first);
            Ok(page(
                bets.map(|(place, bet)| (RoundToken { round: number, place }, bet)),
                page_size(request.page_size, MOST_BETS_IN_PAGE),
            ))
        };
        let (bets, next_page_token) = self.replay(list).await?;
        Ok(Response::new(api::ListBetsResponse { bets, next_page_token }))
    }
}

impl Archive {
    /// A page of `newest` and the rounds before it. A guest's list ends where it was no guest.
    fn rounds_from(
        &self,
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
            match self.round(operator, table, older) {
                Ok(round) => rounds.push(round.view(Viewer { operator, player: "" })),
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

    /// A bet's id starts with that of the call that placed it, which leads to its round.
    fn bet(&self, operator: &str, id: &str) -> Result<Option<api::Bet>, Failure> {
        let Some((call, _)) = id.split_once('/') else { return Ok(None) };
        let Some(index) = self.journal.call(CallKey::new(operator, call))? else { return Ok(None) };
        let placed = self.event(index)?;
        let Ok(table) = placed.table.parse() else { return Ok(None) };
        Ok(self.round(operator, &table, placed.round)?.bet(operator, id))
    }
}
