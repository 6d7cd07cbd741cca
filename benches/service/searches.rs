//! What one player's history and a day's totals cost, as others make the log ten times as long.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use cutcard::api;

use crate::{load::fresh_id, loads::IN_FLIGHT, median, process::Service};

const OWN_ROUNDS: u64 = 200;
/// How much of the log lies beyond the index varies, so each figure is taken at several lengths.
const TURNS: usize = 15;

pub async fn run(folder: &Path) -> Result<()> {
    let service = Service::start(folder, crate::database().as_deref()).await?;
    let (client, table) = (&service.client, fresh_id()?);
    let create = api::CreateTableRequest {
        id: fresh_id()?,
        table: table.clone(),
        preset: "auto-roulette".into(),
        ..Default::default()
    };
    client.tables().create_table(create).await?;
    let start = service.events().await?;
    for round in 1..=OWN_ROUNDS {
        let bets = vec![api::NewBet { spot: "red".into(), stake: "1".into(), seat: 0 }];
        let (table, player, currency) = (table.clone(), table.clone(), "GEL".into());
        client
            .rounds()
            .play(api::PlayRequest {
                id: fresh_id()?,
                table,
                round,
                player,
                currency,
                bets,
                ..Default::default()
            })
            .await?;
        service.play(16, Duration::from_millis(20)).await?;
    }
    let short = measure(&service, &table).await?;
    let length = service.events().await? - start;
    while service.events().await? < start + 10 * length {
        service.play(IN_FLIGHT, Duration::from_secs(2)).await?;
    }
    let long = measure(&service, &table).await?;
    println!("=> a player's bets: {:.2}; totals by game: {:.2}", long[0] / short[0], long[1] / short[1]);
    Ok(())
}

async fn measure(service: &Service, player: &str) -> Result<[f64; 2]> {
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        service.play(16, Duration::from_millis(20)).await?;
        let began = Instant::now();
        let search = api::SearchBetsRequest { player: player.into(), ..Default::default() };
        ensure!(
            service.client.rounds().search_bets(search).await?.into_inner().bets.len() as u64 == OWN_ROUNDS
        );
        let searched = began.elapsed();
        let by_game =
            api::GetTotalsRequest { group_by: vec![api::Grouping::Game.into()], ..Default::default() };
        service.client.settlements().get_totals(by_game).await?;
        turns.push([searched, began.elapsed() - searched].map(|time| time.as_secs_f64() * 1e3));
    }
    let [bets, totals] = [0, 1].map(|at| median(turns.iter().map(|turn| turn[at])));
    println!(
        "{} events: a player's {OWN_ROUNDS} bets in {bets:.1} ms, totals by game in {totals:.1} ms",
        service.events().await?
    );
    Ok([bets, totals])
}
