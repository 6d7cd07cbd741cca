//! Loads on a service, and what they measure. `cutcard bench` and the benchmarks share them.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use cutcard::{api, client::Client};
use serde::Serialize;
use tokio::{
    sync::{Mutex, mpsc},
    task::JoinSet,
};

const BETS_IN_SLIP: usize = 10;

/// Makes calls one after another, as one player does.
pub(crate) trait Lane: Send + 'static {
    fn call(&mut self) -> impl Future<Output = Result<Met>> + Send;
}

/// How the service met a call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Met {
    Answered,
    /// It had too much load.
    Refused,
}

/// How fast calls were answered.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Measured {
    pub(crate) calls: usize,
    pub(crate) per_second: f64,
    pub(crate) median_ms: f64,
    pub(crate) p99_ms: f64,
    /// The calls that were refused for load, which the figures above leave out.
    pub(crate) refused: usize,
    pub(crate) refused_median_ms: f64,
}

/// How long one round with many bets took.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Crowded {
    pub(crate) bets: usize,
    pub(crate) betting_ms: f64,
    pub(crate) settling_ms: f64,
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

impl Measured {
    fn of(mut all: Vec<(Met, Duration)>, took: Duration) -> Self {
        all.sort_unstable();
        let (answered, refused) = all.split_at(all.partition_point(|(met, _)| *met == Met::Answered));
        let percentile = |calls: &[(Met, Duration)], percent: usize| {
            calls.get(calls.len() * percent / 100).map_or(0.0, |&(_, latency)| millis(latency))
        };
        Self {
            calls: answered.len(),
            per_second: answered.len() as f64 / took.as_secs_f64(),
            median_ms: percentile(answered, 50),
            p99_ms: percentile(answered, 99),
            refused: refused.len(),
            refused_median_ms: percentile(refused, 50),
        }
    }
}

/// Keeps one call of each lane in flight for `time`.
pub(crate) async fn saturate(lanes: Vec<impl Lane>, time: Duration) -> Result<Measured> {
    let (began, mut running) = (Instant::now(), JoinSet::new());
    for mut lane in lanes {
        running.spawn(async move {
            let mut latencies = Vec::new();
            while began.elapsed() < time {
                let sent = Instant::now();
                latencies.push((lane.call().await?, sent.elapsed()));
            }
            anyhow::Ok(latencies)
        });
    }
    Ok(Measured::of(
        running.join_all().await.into_iter().collect::<Result<Vec<_>>>()?.concat(),
        began.elapsed(),
    ))
}

/// Starts `rate` calls a second for `time`, however slowly they are answered. The wait for a free lane counts
/// as latency, so a stall is not hidden by the calls that it kept from being made.
pub(crate) async fn pace(lanes: Vec<impl Lane>, rate: f64, time: Duration) -> Result<Measured> {
    let (arrive, arrivals) = mpsc::unbounded_channel::<Instant>();
    let (arrivals, mut running) = (Arc::new(Mutex::new(arrivals)), JoinSet::new());
    for mut lane in lanes {
        let arrivals = arrivals.clone();
        running.spawn(async move {
            let mut latencies = Vec::new();
            loop {
                let Some(arrived) = arrivals.lock().await.recv().await else { return anyhow::Ok(latencies) };
                latencies.push((lane.call().await?, arrived.elapsed()));
            }
        });
    }
    // The runtime's timer is too coarse to be the clock of arrivals, so a thread is.
    let began = Instant::now();
    std::thread::spawn(move || {
        let due = (0_u32..)
            .map(|call| Duration::from_secs_f64(f64::from(call) / rate))
            .take_while(|due| *due < time);
        for due in due {
            std::thread::sleep(due.saturating_sub(began.elapsed()));
            if arrive.send(began + due).is_err() {
                return;
            }
        }
    });
    Ok(Measured::of(
        running.join_all().await.into_iter().collect::<Result<Vec<_>>>()?.concat(),
        began.elapsed(),
    ))
}

/// 32 hex digits that no one has used, as a backend's UUIDs are.
pub(crate) fn fresh_id() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).ok().context("no randomness")?;
    Ok(hex::encode(bytes))
}

/// A player at a roulette table of its own, who cuts, bets and draws with each call.
pub(crate) struct Solo {
    client: Client,
    table: String,
    round: u64,
}

impl Solo {
    /// Opens `count` tables.
    pub(crate) async fn open(client: &Client, count: usize) -> Result<Vec<Self>> {
        let (mut opened, mut opening) = (Vec::new(), JoinSet::new());
        for _ in 0..count {
            if opening.len() == 64 {
                opened.extend(opening.join_next().await.transpose()?.transpose()?);
            }
            let (client, id) = (client.clone(), fresh_id()?);
            opening.spawn(async move {
                let table = format!("bench-{}", &id[..12]);
                let request = api::CreateTableRequest {
                    id,
                    table: table.clone(),
                    preset: "auto-roulette".into(),
                    ..Default::default()
                };
                client.tables().create_table(request).await?;
                anyhow::Ok(Self { client, table, round: 1 })
            });
        }
        opened.into_iter().map(Ok).chain(opening.join_all().await).collect()
    }

    /// Closes the tables, so that a deployment is not left with them.
    pub(crate) async fn close(client: &Client, tables: Vec<String>) -> Result<()> {
        for table in tables {
            client.tables().close_table(api::CloseTableRequest { id: fresh_id()?, table }).await?;
        }
        Ok(())
    }

    pub(crate) fn table(&self) -> String {
        self.table.clone()
    }
}

impl Lane for Solo {
    async fn call(&mut self) -> Result<Met> {
        let id = fresh_id()?;
        let play = api::PlayRequest {
            cuts: vec![format!("seed:{id}")],
            id,
            table: self.table.clone(),
            round: self.round,
            player: "bench-player".into(),
            currency: "GEL".into(),
            bets: vec![api::NewBet { spot: "red".into(), stake: "1".into(), seat: 0 }],
            ..Default::default()
        };
        match self.client.rounds().play(play).await {
            Err(status) if status.code() == tonic::Code::ResourceExhausted => return Ok(Met::Refused),
            answer => answer?,
        };
        self.round += 1;
        Ok(Met::Answered)
    }
}

/// Reads the feed from its present end, until the task is dropped.
pub(crate) async fn read_feed(client: Client) -> Result<()> {
    let cursor = client.settlements().get_totals(api::GetTotalsRequest::default()).await?.into_inner().cursor;
    let mut feed = client.settlements().watch(api::WatchRequest { cursor }).await?.into_inner();
    while feed.message().await?.is_some() {}
    Ok(())
}

/// Plays one round at `solo`'s table with about `bets` bets, ten for each player.
pub(crate) async fn crowd(solo: Solo, bets: usize, in_flight: usize) -> Result<Crowded> {
    let (Solo { client, table, round }, players) = (solo, bets.div_ceil(BETS_IN_SLIP));
    let (began, mut betting) = (Instant::now(), JoinSet::new());
    for lane in 0..in_flight {
        let (client, table) = (client.clone(), table.clone());
        betting.spawn(async move {
            for player in (lane..players).step_by(in_flight) {
                let bet = |at| api::NewBet {
                    spot: format!("straight:{}", (player + at) % 37),
                    stake: "1".into(),
                    seat: 0,
                };
                let slip = api::PlaceBetsRequest {
                    id: fresh_id()?,
                    table: table.clone(),
                    round,
                    player: format!("bench-{player}"),
                    currency: "GEL".into(),
                    bets: (0..BETS_IN_SLIP).map(bet).collect(),
                    ..Default::default()
                };
                client.rounds().place_bets(slip).await?;
            }
            anyhow::Ok(())
        });
    }
    betting.join_all().await.into_iter().collect::<Result<()>>()?;
    let closed = Instant::now();
    client.rounds().draw(api::DrawRequest { id: fresh_id()?, table, round, openings: Vec::new() }).await?;
    Ok(Crowded {
        bets: players * BETS_IN_SLIP,
        betting_ms: millis(closed - began),
        settling_ms: millis(closed.elapsed()),
    })
}
