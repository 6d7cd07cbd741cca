//! The rate of bets and the time to start on a long log, beside those on an empty one.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use crate::{
    database,
    loads::{IN_FLIGHT, TIME, TURNS, conclude, show},
    process::Service,
};

const EVENTS: u64 = 30_000_000;

pub async fn run(folder: &Path) -> Result<()> {
    let (long, url, mut rounds, mut turns) = (folder.join("long"), database(), 0, Vec::new());
    let service = Service::start(&long, url.as_deref()).await?;
    while service.events().await? < EVENTS {
        rounds += show("Play as the log grows", service.play(IN_FLIGHT, 2 * TIME).await?).calls;
    }
    let events = service.events().await?;
    drop(service);
    let bytes = match psql("SELECT pg_database_size(current_database())")? {
        Some(bytes) => bytes.trim().parse()?,
        None => fs::metadata(long.join("journal.sqlite"))?.len(),
    };
    println!("{events} events, in {} bytes a round", bytes / rounds as u64);

    let restart = async |what: &str, data: &Path| {
        let service = Service::start(data, url.as_deref()).await?;
        let what = format!("Play on {what} store, started in {:.0?}", service.start_up);
        // PostgreSQL writes a page whole when it first changes after a checkpoint, and a busy one is seldom far from that.
        psql("CHECKPOINT")?;
        anyhow::Ok((show(&what, service.play(IN_FLIGHT, TIME).await?).per_second, service.start_up))
    };
    for turn in 0..TURNS {
        let data = folder.join(format!("empty-{turn}"));
        psql("ALTER SCHEMA cutcard RENAME TO set_aside")?;
        drop(Service::start(&data, url.as_deref()).await?);
        let empty = restart("an empty", &data).await?;
        psql("DROP SCHEMA cutcard CASCADE; ALTER SCHEMA set_aside RENAME TO cutcard")?;
        let long = restart("that", &long).await?;
        turns.push([long.0 / empty.0, long.1.div_duration_f64(empty.1)]);
    }
    conclude(["rate over the empty store's", "start-up over the empty store's"], &turns);
    Ok(())
}

/// What `statements` print. On SQLite this does nothing.
fn psql(statements: &str) -> Result<Option<String>> {
    let Some(url) = database() else { return Ok(None) };
    let output = Command::new("psql").args(["-XqAtc", statements, &url]).output()?;
    ensure!(output.status.success(), "psql failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(Some(String::from_utf8(output.stdout)?))
}
