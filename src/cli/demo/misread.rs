//! A studio's spin that is reported wrongly, paid, and then put right.

use anyhow::Context;
use cutcard::{api, client::Client};

use super::{players::Played, summary::Summary};

const TABLE: &str = "studio-misread";

pub(super) async fn play(client: &Client, summary: &mut Summary) -> anyhow::Result<Played> {
    let (id, table, mut rounds) = (|step| format!("{TABLE}-{step}"), || TABLE.to_owned(), client.rounds());
    let settings = api::TableSettings {
        source: api::Source::Studio.into(),
        opening_millis: 600_000,
        ..Default::default()
    };
    let (preset, settings) = ("auto-roulette".into(), Some(settings));
    let create =
        api::CreateTableRequest { id: id("create"), table: table(), preset, settings, ..Default::default() };
    let created = client.tables().create_table(create).await?.into_inner().answer;
    let promised = created.and_then(|answer| answer.table?.round).context("the service sent no round")?;

    let bets = ["straight:17", "straight:20"]
        .map(|spot| api::NewBet { spot: spot.into(), stake: "10".into(), seat: 0 })
        .into();
    let (player, currency) = ("ann".into(), "GEL".into());
    rounds
        .place_bets(api::PlaceBetsRequest {
            id: id("bet"),
            table: table(),
            round: 1,
            player,
            currency,
            bets,
            ..Default::default()
        })
        .await?;
    rounds.close_betting(api::CloseBettingRequest { id: id("close"), table: table(), round: 1 }).await?;
    let draws = vec!["17".into()];
    rounds
        .report_draws(api::ReportDrawsRequest {
            id: id("report"),
            table: table(),
            round: 1,
            draws,
            ..Default::default()
        })
        .await?;

    let cursor = client.settlements().get_totals(api::GetTotalsRequest::default()).await?.into_inner().cursor;
    let (draws, reason) = (vec!["20".into()], "the sensor misread the pocket".into());
    rounds
        .correct_round(api::CorrectRoundRequest {
            id: id("correct"),
            table: table(),
            round: 1,
            draws,
            reason,
        })
        .await?;
    let request = api::ListAdjustmentsRequest { cursor, ..Default::default() };
    let adjustments = client.settlements().list_adjustments(request).await?.into_inner().adjustments;
    summary.adjustments = adjustments.into_iter().map(|adjustment| adjustment.amount).collect();
    Ok(Played { promised, players: vec!["ann"], decisions: 0 })
}
