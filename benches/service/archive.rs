//! What the archive leaves of a round, and what it costs the play beside it.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Result, ensure};

use crate::{
    loads::{IN_FLIGHT, TIME},
    median,
    process::{Service, cutcard},
};

const ROUNDS: usize = 500_000;

/// The bytes that the store's rows take, and so without the free pages that new events will fill.
fn used(data: &Path, database: Option<&str>) -> Result<u64> {
    let Some(url) = database else {
        let query = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        return Ok(rusqlite::Connection::open(data.join("journal.sqlite"))?
            .query_row(query, [], |row| row.get::<_, i64>(0))? as u64);
    };
    let query = "SELECT sum(pg_total_relation_size(format('cutcard.%I', tablename))) FROM pg_tables WHERE schemaname = 'cutcard'";
    let output = Command::new("psql").args([url, "-qAt", "-c", "VACUUM FULL", "-c", query]).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

pub async fn run(folder: &Path) -> Result<()> {
    let database = crate::database();
    let (data, shelf) = (folder.join("data"), folder.join("shelf"));
    let (service, mut rounds) = (Service::start(&data, database.as_deref()).await?, 0);
    let mut archive = cutcard();
    archive
        .args(["archive", "--before", "2200-01-01", "--to", &format!("file://{}", shelf.display()), "--data"])
        .arg(&data);
    archive.envs(database.iter().map(|url| ("CUTCARD_DATABASE", url))).stdout(Stdio::null());
    let mut play = async || {
        let took = service.play(IN_FLIGHT, TIME).await?;
        rounds += took.calls;
        anyhow::Ok((took.per_second, rounds))
    };
    let mut alone = Vec::new();
    let first = loop {
        let (rate, rounds) = play().await?;
        alone.push(rate);
        if rounds >= ROUNDS {
            break rounds;
        }
    };
    let (began, mut running, mut beside) = (Instant::now(), archive.spawn()?, Vec::new());
    while running.try_wait()?.is_none() {
        beside.push(play().await?.0);
    }
    ensure!(running.wait()?.success(), "the archive failed");
    println!("{first} rounds archived beside full load in {:.0?}", began.elapsed());
    let mean = beside.iter().sum::<f64>() / beside.len() as f64;
    for _ in 0..3 {
        alone.push(play().await?.0);
    }
    let (alone, least) = (median(alone), beside.into_iter().fold(f64::MAX, f64::min));
    println!(
        "=> Play meanwhile over Play alone ({alone:.0}/s): {:.2}, and {:.2} in its worst {TIME:?}",
        mean / alone,
        least / alone
    );

    let (whole, began) = (rounds - first, Instant::now());
    ensure!(archive.status()?.success(), "the archive failed");
    println!("{whole} rounds archived with no load in {:.0?}", began.elapsed());
    let archived =
        std::fs::read_dir(shelf)?.map(|entry| Ok(entry?.metadata()?.len())).sum::<Result<u64>>()?;
    let each = |bytes| bytes / rounds as u64;
    println!(
        "=> bytes a round: {} in the archive, {} in the store",
        each(archived),
        each(used(&data, database.as_deref())?)
    );
    Ok(())
}
