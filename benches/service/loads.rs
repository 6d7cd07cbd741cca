//! The service under each load.

use std::{fs, path::Path, process::Command, time::Duration};

use anyhow::{Context, Result};
use cutcard::client::Client;
use tokio::runtime::Builder;

use crate::{
    baselines::{self, Echo},
    load::{self, Measured, Solo},
    medians,
    process::{Service, megabytes},
};

pub const TIME: Duration = Duration::from_secs(5);
pub const IN_FLIGHT: usize = 256;
/// How often a figure and its baseline are taken in turn.
pub const TURNS: usize = 3;

pub fn show(what: &str, took: Measured) -> Measured {
    println!(
        "{what:<44} {:>7.0}/s  median {:>7.3} ms  p99 {:>7.3} ms",
        took.per_second, took.median_ms, took.p99_ms
    );
    took
}

async fn baseline(store: Option<&Path>, in_flight: usize) -> Result<Measured> {
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let client = Client::connect(&baselines::serve(&runtime, store)?).await?;
    let took = load::saturate(vec![Echo(client); in_flight], TIME).await;
    runtime.shutdown_background();
    took
}

/// Prints the median of each ratio over the turns.
pub fn conclude<const N: usize>(names: [&str; N], turns: &[[f64; N]]) {
    for (name, median) in names.into_iter().zip(medians(turns)) {
        println!("=> {name}: {median:.2}");
    }
}

pub async fn play(folder: &Path) -> Result<()> {
    let (service, mut turns) = (Service::start(folder, None).await?, Vec::new());
    for turn in 0..TURNS {
        let store = |name: &str| folder.join(format!("{name}-{turn}"));
        let lone_row = show("a synced row, 1 in flight", baseline(Some(&store("one")), 1).await?);
        let lone = show("Play, 1 in flight", service.play(1, TIME).await?);
        let row = show("a synced row, 256 in flight", baseline(Some(&store("many")), IN_FLIGHT).await?);
        let echo = show("echo, 256 in flight", baseline(None, IN_FLIGHT).await?);
        let full = show("Play, 256 in flight", service.play(IN_FLIGHT, TIME).await?);
        let lanes = Solo::open(&service.client, IN_FLIGHT).await?;
        let feed = tokio::spawn(load::read_feed(service.client.clone()));
        let half = load::pace(lanes, full.per_second / 2.0, TIME).await?;
        feed.abort();
        show("Play at half that rate, with a feed reader", half);
        turns.push([
            full.per_second / echo.per_second,
            full.per_second / row.per_second,
            lone.median_ms / lone_row.median_ms,
            half.p99_ms / half.median_ms,
        ]);
    }
    let names =
        ["rate over the echo's", "rate over the row's", "lone median over the row's", "p99 in medians"];
    conclude(names, &turns);
    Ok(())
}

pub async fn crowd(folder: &Path) -> Result<()> {
    let service = Service::start(folder, None).await?;
    for (solo, bets) in Solo::open(&service.client, 2).await?.into_iter().zip([10_000, 100_000]) {
        let took = load::crowd(solo, bets, IN_FLIGHT).await?;
        let each = (took.betting_ms + took.settling_ms) * 1e3 / bets as f64;
        println!(
            "{bets} bets: placed in {:.0} ms, settled in {:.0} ms; {each:.1} µs a bet",
            took.betting_ms, took.settling_ms
        );
    }
    Ok(())
}

pub async fn memory(folder: &Path) -> Result<()> {
    let service = Service::start(folder, None).await?;
    println!("idle: {:.0} MB", megabytes(&service.process, "VmRSS")?);
    Solo::open(&service.client, 100_000).await?;
    println!("100000 open tables: {:.0} MB", megabytes(&service.process, "VmRSS")?);
    Ok(())
}

pub async fn postgres(folder: &Path) -> Result<()> {
    let Some(url) = crate::database() else {
        println!("skipped: CUTCARD_BENCH_DATABASE is not set");
        return Ok(());
    };
    let pgbench = |script: &str, flags: &[&str]| {
        fs::write(folder.join("script.sql"), script)?;
        let output = Command::new("pgbench")
            .args(["-n", "-f"])
            .arg(folder.join("script.sql"))
            .args(flags)
            .arg(&url)
            .output()?;
        let rate = String::from_utf8(output.stdout)?
            .lines()
            .find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse::<f64>().ok());
        rate.with_context(|| format!("pgbench failed: {}", String::from_utf8_lossy(&output.stderr)))
    };
    pgbench("CREATE TABLE IF NOT EXISTS bench_rows (body text);", &["-t1"])?;
    let nodes = [Service::start(folder, Some(&url)).await?, Service::start(folder, Some(&url)).await?];
    let (seconds, mut turns) = (format!("-T{}", TIME.as_secs()), Vec::new());
    for _ in 0..TURNS {
        let insert = "INSERT INTO bench_rows VALUES (repeat('x', 300));";
        let rows = pgbench(insert, &["-c32", "-j2", &seconds, "-Mprepared"])?;
        println!("{:<44} {rows:>7.0}/s", "pgbench, a row a transaction, 32 clients");
        let one = show("Play on one node", nodes[0].play(IN_FLIGHT, TIME).await?);
        let mut lanes = Solo::open(&nodes[0].client, IN_FLIGHT / 2).await?;
        lanes.extend(Solo::open(&nodes[1].client, IN_FLIGHT / 2).await?);
        let two = show("Play on two nodes", load::saturate(lanes, TIME).await?);
        turns.push([one.per_second / rows, two.per_second / one.per_second]);
    }
    conclude(["rate over pgbench's", "two nodes' rate over one's"], &turns);
    Ok(())
}
