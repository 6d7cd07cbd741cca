//! The service and the audit beside their baselines, in one run. Memory is read from Linux's /proc.
//!
//! `cargo bench --bench service [-- PART..]`, where the parts are those of [`PARTS`]. `postgres` needs `pgbench` on
//! the PATH, and an empty database in `CUTCARD_BENCH_DATABASE`. `neighbours`, `searches`, `history` and `archive` run on
//! that database if it is set, and `history` then needs `psql`.

mod archive;
mod audit;
mod baselines;
mod crowds;
mod history;
#[allow(dead_code)]
#[path = "../../src/cli/bench/load.rs"]
mod load;
mod loads;
mod process;
mod searches;

use anyhow::{Result, bail};

const PARTS: [&str; 9] =
    ["play", "crowd", "neighbours", "searches", "memory", "history", "postgres", "audit", "archive"];

/// The baselines and the load get the allocator that the service has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The middle one of several figures, which a passing disturbance of the machine does not move.
fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<f64> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The median of each figure over several `turns`.
fn medians<const N: usize>(turns: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|at| median(turns.iter().map(|figures| figures[at])))
}

/// The empty database to run on, if not SQLite.
fn database() -> Option<String> {
    std::env::var("CUTCARD_BENCH_DATABASE").ok()
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut asked: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if asked.is_empty() {
        asked = PARTS.map(String::from).into();
    }
    for part in asked {
        println!("\n{part}");
        // A temporary folder may be in memory, where a sync costs nothing.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        match part.as_str() {
            "play" => loads::play(folder.path()).await,
            "crowd" => loads::crowd(folder.path()).await,
            "neighbours" => crowds::run(folder.path()).await,
            "searches" => searches::run(folder.path()).await,
            "memory" => loads::memory(folder.path()).await,
            "history" => history::run(folder.path()).await,
            "postgres" => loads::postgres(folder.path()).await,
            "audit" => audit::run(folder.path()).await,
            "archive" => archive::run(folder.path()).await,
            _ => bail!("there is no such part: choose among {}", PARTS.join(", ")),
        }?;
    }
    Ok(())
}
