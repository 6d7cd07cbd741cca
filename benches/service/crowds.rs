//! What a crowd costs each of its players, and what one operator costs another.

use std::{
    cell::Cell,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use cutcard::{
    api,
    client::{Client, Target},
    service::{ApiKeys, Role},
};
use tokio::task::JoinSet;

use crate::{
    load::{self, Lane, Met, Solo, fresh_id},
    medians,
    process::{Service, megabytes},
};

/// A figure and its baseline are taken in turns, so that a slow spell of the machine falls on both alike.
const TURNS: usize = 5;
/// How many calls are made in one turn, or for how long.
const CALLS: usize = 1000;
const TIME: Duration = Duration::from_secs(1);
const IDLE_OPERATORS: usize = 50;

pub async fn run(folder: &Path) -> Result<()> {
    let keys = ApiKeys::in_folder(&folder.join("keys"));
    let names = (0..IDLE_OPERATORS + 2).map(|number| format!("operator-{number}"));
    let secrets =
        names.map(|name| Ok(keys.create(&name, Role::Backend, false)?.1)).collect::<Result<Vec<_>>>()?;
    let service = Service::start(folder, crate::database().as_deref()).await?;
    let mut clients = Vec::new();
    for secret in secrets {
        let mut target = Target::default();
        target.api_key = Some(secret);
        clients.push(target.connect(&service.address).await?);
    }
    let [a, b, idle @ ..] = &clients[..] else { unreachable!("they were just made") };

    one_player(&service, a).await?;
    beside_proofs(a, b).await?;
    beside_watchers(a).await?;
    beside_a_draw(a, b).await?;
    beside_feeds(b, idle).await?;
    stalled_readers(&service, a).await
}

/// Makes `count` calls, `in_flight` at a time.
async fn many<T: Send + 'static, F: Future<Output = Result<T>> + Send + 'static>(
    count: usize,
    in_flight: usize,
    call: impl Fn(usize) -> F,
) -> Result<Vec<T>> {
    let (mut done, mut running) = (Vec::new(), JoinSet::new());
    for number in 0..count {
        if running.len() == in_flight {
            done.extend(running.join_next().await.transpose()?.transpose()?);
        }
        running.spawn(call(number));
    }
    done.into_iter().map(Ok).chain(running.join_all().await).collect()
}

/// A Hold'em table's first round.
#[derive(Clone)]
struct Crowd {
    client: Client,
    table: String,
}

impl Crowd {
    async fn open(client: &Client) -> Result<Self> {
        let limits =
            api::Limits { currency: "GEL".into(), min: "1".into(), max: "100".into(), ..Default::default() };
        let settings =
            Some(api::TableSettings { limits: vec![limits], decision_millis: 600_000, ..Default::default() });
        let (table, ruleset) = (fresh_id()?, "casino-holdem".into());
        let request = api::CreateTableRequest {
            id: fresh_id()?,
            table: table.clone(),
            ruleset,
            settings,
            ..Default::default()
        };
        client.tables().create_table(request).await?;
        Ok(Self { client: client.clone(), table })
    }

    async fn bet(self, player: String) -> Result<()> {
        let bets = ["ante", "bonus"]
            .map(|spot| api::NewBet { spot: spot.into(), stake: "1".into(), seat: 0 })
            .into();
        let (id, currency) = (format!("{}-{player}", self.table), "GEL".into());
        let slip = api::PlaceBetsRequest {
            id,
            table: self.table,
            round: 1,
            player,
            currency,
            bets,
            ..Default::default()
        };
        Ok(self.client.rounds().place_bets(slip).await.map(drop)?)
    }

    async fn fill(&self, players: usize) -> Result<()> {
        many(players, 64, |player| self.clone().bet(player.to_string())).await.map(drop)
    }

    async fn play_out(&self, players: usize) -> Result<()> {
        let draw =
            api::DrawRequest { id: fresh_id()?, table: self.table.clone(), round: 1, openings: Vec::new() };
        self.client.rounds().draw(draw).await?;
        many(players, 64, |player| self.clone().call("Act", player)).await.map(drop)
    }

    async fn call(self, call: &str, player: usize) -> Result<()> {
        let (Self { client, table }, player, round) = (self, player.to_string(), 1);
        match call {
            "GetCommitment" => {
                drop(client.audit().get_commitment(api::GetCommitmentRequest { table, round }).await?)
            }
            "GetBet" => drop(
                client.rounds().get_bet(api::GetBetRequest { bet: format!("{table}-{player}/1") }).await?,
            ),
            "ListBets" => drop(
                client
                    .rounds()
                    .list_bets(api::ListBetsRequest { table, round, player, ..Default::default() })
                    .await?,
            ),
            "GetRound" => {
                drop(client.rounds().get_round(api::GetRoundRequest { table, round, player }).await?)
            }
            "GetProof" => drop(
                client
                    .audit()
                    .get_proof(api::GetProofRequest { table, round, player, ..Default::default() })
                    .await?,
            ),
            _ => {
                let (id, action, price) = (format!("{table}-act-{player}"), "call".into(), "2".into());
                client
                    .rounds()
                    .act(api::ActRequest { id, table, round, player, seat: 0, turn: 1, action, price })
                    .await?;
            }
        }
        Ok(())
    }
}

impl Lane for Crowd {
    async fn call(&mut self) -> Result<Met> {
        self.clone().bet(fresh_id()?).await.map(|()| Met::Answered)
    }
}

/// The service's CPU time for each kind of call that one player makes, in a small crowd and a large one.
async fn one_player(service: &Service, client: &Client) -> Result<()> {
    let crowds = [(Crowd::open(client).await?, 1_000), (Crowd::open(client).await?, 100_000)];
    for (crowd, players) in &crowds {
        crowd.fill(*players).await?;
    }
    for call in ["GetCommitment", "GetBet", "ListBets", "retried Act", "GetRound", "GetProof"] {
        for (crowd, players) in crowds.iter().filter(|_| call == "retried Act") {
            crowd.play_out(*players).await?;
        }
        // The large crowd goes first, and so is charged with whatever its bets and its draw have left to do.
        let mut costs = [0.0; 2];
        for turn in 0..TURNS {
            for (cost, (crowd, players)) in costs.iter_mut().zip(&crowds).rev() {
                let (before, player) = (service.cpu_ms()?, |number| (turn * CALLS + number) * 7919 % players);
                many(CALLS, 4, |number| crowd.clone().call(call, player(number))).await?;
                *cost += (service.cpu_ms()? - before) / (TURNS * CALLS) as f64;
            }
        }
        let [small, large] = costs;
        println!(
            "{call:<14} {small:.3} ms of CPU among 1,000 players, {large:.3} among 100,000 => {:.2}",
            large / small
        );
    }
    Ok(())
}

/// The medians of two figures, and of the second over the first, where `turn` takes each once.
async fn in_turns(turn: impl AsyncFn() -> Result<[f64; 2]>) -> Result<[f64; 3]> {
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        let [first, second] = turn().await?;
        turns.push([first, second, second / first]);
    }
    Ok(medians(&turns))
}

async fn median_ms(lane: impl Lane) -> Result<f64> {
    Ok(load::saturate(vec![lane], TIME).await?.median_ms)
}

/// Plays a round, and reads its settlement from the feed.
struct Paid(Solo, Client, String);

impl Lane for Paid {
    async fn call(&mut self) -> Result<Met> {
        self.0.call().await?;
        let request = api::ListRequest { cursor: self.2.clone(), ..Default::default() };
        self.2 = self.1.settlements().list(request).await?.into_inner().cursor;
        Ok(Met::Answered)
    }
}

async fn solo(client: &Client) -> Result<Solo> {
    Solo::open(client, 1).await?.pop().context("no table")
}

async fn paid(client: &Client) -> Result<load::Measured> {
    let cursor = client.settlements().get_totals(api::GetTotalsRequest::default()).await?.into_inner().cursor;
    load::saturate(vec![Paid(solo(client).await?, client.clone(), cursor)], TIME).await
}

async fn beside_proofs(a: &Client, b: &Client) -> Result<()> {
    let crowd = Crowd::open(a).await?;
    crowd.fill(10_000).await?;
    crowd.play_out(10_000).await?;
    for call in ["GetProof", "retried Act"] {
        let [quiet, busy, ratio] = in_turns(async || {
            let (quiet, began) = (paid(b).await?.p99_ms, Instant::now());
            let bursts = async {
                while began.elapsed() < TIME {
                    many(200, 200, |player| crowd.clone().call(call, player * 7919 % 10_000)).await?;
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
                Ok(())
            };
            Ok([quiet, tokio::try_join!(paid(b), bursts)?.0.p99_ms])
        })
        .await?;
        println!(
            "a round and its feed, p99: {quiet:.2} ms, and {busy:.2} beside 200 of another's {call} => {ratio:.2}"
        );
    }
    Ok(())
}

async fn beside_watchers(client: &Client) -> Result<()> {
    let (alone, watched) = (Crowd::open(client).await?, Crowd::open(client).await?);
    let watch = |player: usize| {
        let request = api::WatchTableRequest {
            table: watched.table.clone(),
            player: player.to_string(),
            from_round: 0,
        };
        let mut tables = client.tables();
        async move {
            let mut stream = tables.watch_table(request).await?.into_inner();
            Ok(stream.message().await.map(|_| stream)?)
        }
    };
    let _streams = many(2000, 64, watch).await?;
    let [alone, watched, ratio] =
        in_turns(async || Ok([median_ms(alone.clone()).await?, median_ms(watched.clone()).await?])).await?;
    println!("a bet: {alone:.3} ms, and {watched:.3} with 2,000 watchers => {ratio:.2}");
    Ok(())
}

async fn beside_a_draw(a: &Client, b: &Client) -> Result<()> {
    let (table, mut other) = (solo(a).await?.table(), solo(b).await?);
    let bet = |player: usize| {
        let bet =
            |at| api::NewBet { spot: format!("straight:{}", (player + at) % 37), stake: "1".into(), seat: 0 };
        let (id, bets) = (format!("{table}-{player}"), (0..2 + player % 2).map(bet).collect());
        let (table, player, currency, mut rounds) =
            (table.clone(), player.to_string(), "GEL".into(), a.rounds());
        let slip =
            api::PlaceBetsRequest { id, table, round: 1, player, currency, bets, ..Default::default() };
        async move { Ok(rounds.place_bets(slip).await.map(drop)?) }
    };
    let (took, longest) = longest_wait(&mut other, many(100_000, 64, bet)).await?;
    println!("placing 250,000 bets: {took:.2?}, and another table waits {longest:.0?} at most");
    let request = api::DrawRequest { id: fresh_id()?, table: table.clone(), round: 1, openings: Vec::new() };
    let (took, longest) = longest_wait(&mut other, async { Ok(a.rounds().draw(request).await?) }).await?;
    println!(
        "a draw of 250,000 bets: {took:.2?}, and another table waits {longest:.0?} at most => {:.2}",
        longest.div_duration_f64(took)
    );
    Ok(())
}

/// How long `work` takes, and the longest of the calls that `other` makes meanwhile, one after another.
async fn longest_wait<T>(
    other: &mut Solo,
    work: impl Future<Output = Result<T>>,
) -> Result<(Duration, Duration)> {
    let (began, is_done) = (Instant::now(), Cell::new(false));
    let work = async {
        work.await?;
        is_done.set(true);
        anyhow::Ok(began.elapsed())
    };
    let calls = async {
        let mut longest = Duration::ZERO;
        while !is_done.get() {
            let sent = Instant::now();
            other.call().await?;
            longest = longest.max(sent.elapsed());
        }
        Ok(longest)
    };
    tokio::try_join!(work, calls)
}

async fn beside_feeds(client: &Client, idle: &[Client]) -> Result<()> {
    let began = Instant::now();
    let page = idle[0].settlements().list(api::ListRequest::default()).await?.into_inner();
    println!("a new operator's whole feed: {:.1?}, with more to come: {}", began.elapsed(), page.more);
    let [alone, beside, ratio] = in_turns(async || {
        let alone = median_ms(solo(client).await?).await?;
        let _readers = JoinSet::from_iter(idle.iter().cloned().map(load::read_feed));
        Ok([alone, median_ms(solo(client).await?).await?])
    })
    .await?;
    println!("a round: {alone:.3} ms, and {beside:.3} beside {} idle feeds => {ratio:.2}", idle.len());
    Ok(())
}

async fn stalled_readers(service: &Service, client: &Client) -> Result<()> {
    let before = megabytes(&service.process, "VmRSS")?;
    let stall = |_| {
        let mut settlements = client.settlements();
        async move { Ok(settlements.watch(api::WatchRequest::default()).await?) }
    };
    let _streams = many(500, 500, stall).await?;
    tokio::time::sleep(4 * TIME).await;
    println!("500 stalled feed readers: {:+.0} MB", megabytes(&service.process, "VmRSS")? - before);
    Ok(())
}
