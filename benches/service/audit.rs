//! `cutcard audit` on one core, beside the least that checking a round can cost: its commitment, key and draw.

use std::{
    hint::black_box,
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use cutcard::fair::{Digest, Keys, Purpose, Seed, Terms};

use crate::{
    load::{self, Solo},
    loads::{IN_FLIGHT, TIME},
    median,
    process::{Service, cutcard, megabytes},
};

/// The shorter log. It is long enough for the audit's buffers to have filled.
const EVENTS: u64 = 400_000;

pub async fn run(folder: &Path) -> Result<()> {
    let service = Service::start(folder, None).await?;
    while service.events().await? < 10 * EVENTS {
        // An audit's memory follows the tables that are open, so both logs end with the same number of them.
        let lanes = Solo::open(&service.client, IN_FLIGHT).await?;
        let tables = lanes.iter().map(Solo::table).collect();
        load::saturate(lanes, TIME).await?;
        Solo::close(&service.client, tables).await?;
    }
    drop(service);
    for events in [EVENTS, 10 * EVENTS] {
        let (path, mut export) = (folder.join("export.jsonl"), cutcard());
        export.args(["export", "--to", &events.to_string(), "--data"]).arg(folder).arg("--out").arg(&path);
        ensure!(export.status()?.success(), "the export failed");
        let runs = [(); 3].map(|()| Ok((audit(&path)?, bare()?))).into_iter().collect::<Result<Vec<_>>>()?;
        println!(
            "{events:>7} events: {:.0} rounds a second in {:.0} MB; bare: {:.0}; ratio: 1 to {:.1}",
            median(runs.iter().map(|((rate, _), _)| *rate)),
            median(runs.iter().map(|((_, peak), _)| *peak)),
            median(runs.iter().map(|(_, bare)| *bare)),
            median(runs.iter().map(|((rate, _), bare)| bare / rate)),
        );
    }
    Ok(())
}

/// Rounds a second, and the most megabytes that it held.
fn audit(export: &Path) -> Result<(f64, f64)> {
    let (began, mut audit, mut peak) = (Instant::now(), cutcard(), 0.0);
    audit.args(["audit", "--json"]).arg(export).env("RAYON_NUM_THREADS", "1");
    let report = export.with_extension("json");
    let mut process = audit.stdout(Stdio::from(std::fs::File::create(&report)?)).spawn()?;
    while let Ok(so_far) = megabytes(&process, "VmHWM") {
        peak = so_far;
        std::thread::sleep(Duration::from_millis(5));
    }
    ensure!(process.wait()?.success(), "the audit failed");
    let took = began.elapsed();
    let report: serde_json::Value = serde_json::from_slice(&std::fs::read(report)?)?;
    Ok((report["rounds"].as_f64().context("the audit counted no rounds")? / took.as_secs_f64(), peak))
}

/// Rounds a second.
fn bare() -> Result<f64> {
    const ROUNDS: u32 = 500_000;
    let (origin, table) = ("casino.example".parse()?, "bench-0123456789ab".parse()?);
    let (ruleset, seed) = (Digest::of("a ruleset"), Seed::from([7; 32]));
    let cuts = vec!["seed:000102030405060708090a0b0c0d0e0f".parse()?];
    let (mut keys, began) = (Keys { seed, commitment: ruleset, cuts, openings: Vec::new() }, Instant::now());
    for round in 1..=ROUNDS.into() {
        keys.commitment =
            Terms { origin: &origin, table: &table, round, ruleset, shoe: "-" }.commit(&keys.seed);
        black_box(keys.key(Purpose::Draw).stream().below(37));
    }
    Ok(f64::from(ROUNDS) / began.elapsed().as_secs_f64())
}
