//! `cutcard bench`

mod load;

use std::time::Duration;

use anyhow::Context;
use clap::value_parser;
use cutcard::{
    client::{Client, Target},
    service::{Config, Server},
};
use load::Solo;
use tokio::runtime::Builder;

use super::{
    Verdict,
    fetch::{connect, refused},
    output::{self, say},
    serve,
};

/// Measure a service under load: solo roulette, where each call cuts, bets, draws, settles and syncs.
///
/// Its bets are real, and stay in the log and the feed for good. Aim it only at a test deployment of your own.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    cutcard bench\n  \
    cutcard bench --server 127.0.0.1:50051 --rate 2000 --feed\n  \
    cutcard bench --crowd 100000")]
pub(super) struct Args {
    /// The service to load [default: one that is started here, on a temporary store]
    #[arg(long, value_name = "ADDR")]
    server: Option<String>,
    /// How many calls may be in flight, each at a table of its own.
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..=100_000))]
    in_flight: u32,
    /// For how long.
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// Start this many calls a second, however slowly they are answered [default: as many as are answered]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    rate: Option<u32>,
    /// Read the settlement feed meanwhile.
    #[arg(long)]
    feed: bool,
    /// In place of all that, play one round with this many bets at one table.
    #[arg(long, value_name = "BETS", conflicts_with_all = ["rate", "seconds"], value_parser = value_parser!(u32).range(1..=250_000))]
    crowd: Option<u32>,
    /// Print one JSON value.
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let measure = |address: &str| {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let measured =
                runtime.block_on(async { self.measure(connect(&self.target, address).await?).await });
            measured.map_err(|why| why.downcast().map_or_else(|why| why, refused))
        };
        if let Some(address) = &self.server {
            return measure(address);
        }
        let (data, runtime) =
            (tempfile::tempdir().context("cannot make a folder for the store")?, serve::runtime()?);
        let server = runtime.block_on(Server::start(Config::new(data.path())))?;
        let measured = measure(&server.address().to_string());
        runtime.block_on(server.stop());
        measured
    }

    async fn measure(&self, client: Client) -> anyhow::Result<Verdict> {
        let mut lanes =
            Solo::open(&client, if self.crowd.is_some() { 1 } else { self.in_flight as usize }).await?;
        let tables = lanes.iter().map(Solo::table).collect();
        let feed = self.feed.then(|| tokio::spawn(load::read_feed(client.clone())));
        let (json, text) = if let Some(bets) = self.crowd {
            let took = load::crowd(lanes.remove(0), bets as usize, self.in_flight as usize).await?;
            let text = format!(
                "{} bets placed in {:.0} ms, and drawn and settled in {:.0} ms",
                took.bets, took.betting_ms, took.settling_ms
            );
            (serde_json::to_value(took)?, text)
        } else {
            eprintln!("Playing for {} seconds...", self.seconds);
            let time = Duration::from_secs(self.seconds.into());
            let took = match self.rate {
                Some(rate) => load::pace(lanes, rate.into(), time).await?,
                None => load::saturate(lanes, time).await?,
            };
            let text = format!(
                "{} rounds, {:.0} a second; latency {:.2} ms at the median and {:.2} ms at the 99th percentile",
                took.calls, took.per_second, took.median_ms, took.p99_ms
            );
            let turned_away = format!(
                "; {} calls refused for load, in {:.2} ms at the median",
                took.refused, took.refused_median_ms
            );
            let text = if took.refused > 0 { text + &turned_away } else { text };
            (serde_json::to_value(took)?, text)
        };
        if let Some(ended) = feed.filter(|feed| feed.is_finished()) {
            ended.await?.context("the feed's reader failed")?;
        }
        Solo::close(&client, tables).await?;
        if self.json {
            output::json(&json)?;
        } else {
            say!("{text}");
        }
        Ok(Verdict::Holds)
    }
}
