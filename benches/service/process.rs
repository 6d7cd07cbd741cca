//! The real `cutcard` as a child process.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use cutcard::{api, client::Client};

use crate::load::{self, Measured, Solo};

pub fn cutcard() -> Command {
    Command::new(env!("CARGO_BIN_EXE_cutcard"))
}

/// A figure of a process's memory, such as `VmRSS`, in megabytes.
pub fn megabytes(process: &Child, figure: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id()))?;
    let line = status.lines().find_map(|line| line.strip_prefix(figure)).context("the process has ended")?;
    Ok(line.trim_matches(|c: char| !c.is_ascii_digit()).parse::<f64>()? * 1024.0 / 1e6)
}

/// A `cutcard serve` process, killed when this is dropped.
pub struct Service {
    pub process: Child,
    pub address: String,
    pub client: Client,
    pub start_up: Duration,
}

impl Service {
    pub async fn start(data: &Path, database: Option<&str>) -> Result<Self> {
        let (began, mut serve) = (Instant::now(), cutcard());
        serve.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).env("RUST_LOG", "warn");
        serve.env("CUTCARD_RATE_LIMIT", "0");
        let mut process =
            serve.envs(database.map(|url| ("CUTCARD_DATABASE", url))).stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let start_up = began.elapsed();
        let address = line.split_whitespace().last().context("it did not start")?.to_owned();
        Ok(Self { process, client: Client::connect(&address).await?, address, start_up })
    }

    /// The CPU time that it has used, in milliseconds.
    pub fn cpu_ms(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id()))?;
        stat.split(' ').skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()? * 10.0)).sum()
    }

    pub async fn play(&self, in_flight: usize, time: Duration) -> Result<Measured> {
        load::saturate(Solo::open(&self.client, in_flight).await?, time).await
    }

    pub async fn events(&self) -> Result<u64> {
        Ok(self.client.audit().get_checkpoint(api::GetCheckpointRequest {}).await?.into_inner().size)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
