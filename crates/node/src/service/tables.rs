//! The `Tables` calls.

use tokio::time::{Instant, timeout_at};
use tonic::{Request, Response, Status};

use super::{
    access::Caller,
    catalog::describe,
    context::{Context, Handle, Outlet, Stream},
    cursor::{page, page_size, read_token},
    failure::Failure,
    requests::table_id,
};
use crate::{
    api::{self, tables_server::Tables},
    fair::{Digest, TableId},
    journal::TableFilter,
    money,
    table::Refusal,
};

const MOST_IN_PAGE: usize = 1000;

#[tonic::async_trait]
impl Tables for Handle {
    async fn list_rulesets(
        &self,
        request: Request<api::ListRulesetsRequest>,
    ) -> Result<Response<api::ListRulesetsResponse>, Status> {
        let (_, request) = Caller::of(request)?;
        let first = read_token(&request.page_token).map_err(Failure::from)?.unwrap_or(0);
        let rest = (0..).zip(self.catalog.all().map(describe)).filter(|(place, _)| *place >= first);
        let (rulesets, next_page_token) = page(rest, page_size(request.page_size, MOST_IN_PAGE));
        Ok(Response::new(api::ListRulesetsResponse { rulesets, next_page_token }))
    }

    async fn get_ruleset(
        &self,
        request: Request<api::GetRulesetRequest>,
    ) -> Result<Response<api::GetRulesetResponse>, Status> {
        let (_, api::GetRulesetRequest { ruleset: name }) = Caller::of(request)?;
        let hash = name.parse::<Digest>().ok();
        let mut found =
            self.catalog.all().find(|ruleset| ruleset.id() == name || Some(ruleset.hash()) == hash).cloned();
        if let (None, Some(hash)) = (&found, hash) {
            found = self.read(move |archive| Ok(archive.ruleset(hash)?)).await?;
        }
        let ruleset = found.ok_or(Refusal::UnknownRuleset { ruleset: name }).map_err(Failure::from)?;
        let ruleset =
            api::Ruleset { spots: ruleset.spots(), text: ruleset.text().into(), ..describe(&ruleset) };
        Ok(Response::new(api::GetRulesetResponse { ruleset: Some(ruleset) }))
    }

    async fn create_table(
        &self,
        request: Request<api::CreateTableRequest>,
    ) -> Result<Response<api::CreateTableResponse>, Status> {
        Ok(Response::new(api::CreateTableResponse { answer: self.change(request).await? }))
    }

    async fn get_table(
        &self,
        request: Request<api::GetTableRequest>,
    ) -> Result<Response<api::GetTableResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let table =
            self.look(&caller.operator, &table_id(&request.table).map_err(Failure::from)?, None).await?.table;
        Ok(Response::new(api::GetTableResponse { table }))
    }

    async fn list_tables(
        &self,
        request: Request<api::ListTablesRequest>,
    ) -> Result<Response<api::ListTablesResponse>, Status> {
        let (caller, request) = Caller::of(request)?;
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        let stake = given(request.stake)
            .map(|stake| money::figure(&stake))
            .transpose()
            .map_err(Refusal::from)
            .map_err(Failure::from)?;
        let size = page_size(request.page_size, MOST_IN_PAGE);
        let filter = TableFilter {
            operator: caller.operator,
            ruleset: given(request.ruleset),
            include_closed: request.include_closed,
            open_matches: request.open_matches || stake.is_some() || !request.currency.is_empty(),
            currency: given(request.currency),
            stake: stake.map(|stake| stake.normalize().to_string()),
            after: read_token(&request.page_token)
                .map_err(Failure::from)?
                .map_or(0, |first| first.saturating_sub(1)),
            limit: size + 1,
        };
        let rows = self.read(move |archive| Ok(archive.journal.tables(&filter)?)).await?;
        let (tables, next_page_token) = page(rows.into_iter(), size);
        Ok(Response::new(api::ListTablesResponse { tables, next_page_token }))
    }

    async fn update_table(
        &self,
        request: Request<api::UpdateTableRequest>,
    ) -> Result<Response<api::UpdateTableResponse>, Status> {
        Ok(Response::new(api::UpdateTableResponse { answer: self.change(request).await? }))
    }

    async fn close_table(
        &self,
        request: Request<api::CloseTableRequest>,
    ) -> Result<Response<api::CloseTableResponse>, Status> {
        Ok(Response::new(api::CloseTableResponse { answer: self.change(request).await? }))
    }

    type WatchTableStream = Stream<api::WatchTableResponse>;

    async fn watch_table(
        &self,
        request: Request<api::WatchTableRequest>,
    ) -> Result<Response<Self::WatchTableStream>, Status> {
        let (caller, request) = Caller::streaming(request)?;
        let table = table_id(&request.table).map_err(Failure::from)?;
        let first = self.round(&caller.operator, &table, request.from_round, &request.player).await?.number;
        let (context, operator) = (self.clone(), caller.operator.clone());
        let follow =
            |outlet| async move { context.follow(&operator, &table, &request.player, first, &outlet).await };
        Ok(Response::new(self.stream(caller, follow)?))
    }
}

impl Context {
    /// Sends each round from `number` on whenever the viewer would see it differently, until the table closes.
    async fn follow(
        &self,
        operator: &str,
        table: &TableId,
        player: &str,
        mut number: u64,
        outlet: &Outlet<api::WatchTableResponse>,
    ) -> Result<(), Failure> {
        let mut subscription = self.watchers.subscribe(table);
        let (mut sent, mut sent_at) = (api::Round::default(), Instant::now());
        loop {
            let turn = self.watchers.looking.acquire().await;
            subscription.changes.mark_unchanged();
            let round = self.round(operator, table, number, player).await?;
            drop(turn);
            // Other players' bets move the sequence number, and nothing that this viewer sees.
            sent.sequence = round.sequence;
            if round != sent {
                outlet.send(api::WatchTableResponse { round: Some(round.clone()) }).await?;
                (sent, sent_at) = (round, Instant::now());
            }
            match (sent.server_seed.is_empty(), sent.next_commitment.is_empty()) {
                (false, true) => return Ok(()),
                (false, false) => number += 1,
                (true, _) => {
                    while sent_at.elapsed() >= self.heartbeat
                        || timeout_at(sent_at + self.heartbeat, subscription.changes.changed()).await.is_err()
                    {
                        outlet.send(api::WatchTableResponse::default()).await?;
                        sent_at = Instant::now();
                    }
                }
            }
        }
    }
}
