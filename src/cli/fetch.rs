//! What `export`, `proof` and `compare` share: where they read from, and where they write to.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use cutcard::{
    client::{self, Client, Target},
    service::{Config, DatabaseUrl, Offline},
};

/// A running service, or its store.
#[derive(clap::Args)]
pub(super) struct Place {
    /// The running service to ask.
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:50051")]
    server: String,
    /// In its place, the data folder of a service, which need not be running.
    #[arg(long, value_name = "DIR", conflicts_with = "server")]
    data: Option<PathBuf>,
    /// The folder of that service's keys [default: `keys` in the data folder]
    #[arg(long, value_name = "DIR", requires = "data")]
    keys: Option<PathBuf>,
    /// That service's PostgreSQL database, if it has one.
    #[arg(long, value_name = "URL", requires = "data")]
    database: Option<DatabaseUrl>,
    /// The file to write, which appears only once it is whole [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
}

impl Place {
    /// Has whichever of `offline` and `running` applies write the output.
    pub(super) fn fetch(
        &self,
        offline: impl FnOnce(Offline, &mut dyn Write) -> anyhow::Result<()>,
        running: impl AsyncFnOnce(Client, &mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let fetch = |out: &mut dyn Write| match &self.data {
            Some(data) => {
                super::store::log_to_terminal();
                let mut config = Config::new(data);
                config.keys = self.keys.clone().unwrap_or(config.keys);
                config.database.clone_from(&self.database);
                offline(Offline::open(&config)?, out)
            }
            // The connection has a thread of its own, to answer pings while the output is slow.
            None => tokio::runtime::Builder::new_multi_thread()
                .worker_threads(1)
                .enable_all()
                .build()?
                .block_on(async { running(connect(&self.target, &self.server).await?, out).await }),
        };
        self.write(fetch)
    }

    pub(super) fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        match &self.out {
            Some(path) => write_whole(path, write),
            None => write(&mut io::stdout().lock()),
        }
    }
}

/// Replaces the file at `path` with what `write` writes, or leaves it as it was.
pub(super) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let cannot = || format!("cannot write {}", path.display());
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        // A pipe or a device is written to, never replaced.
        return write(&mut std::fs::File::create(path).with_context(cannot)?);
    }
    let file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path));
    // The whole error would name the temporary file, which the user never did.
    let mut file = file.map_err(|why| anyhow!("{}: check its folder", why.kind())).with_context(cannot)?;
    write(&mut file)?;
    file.as_file().sync_all().with_context(cannot)?;
    file.persist(path).with_context(cannot)?;
    Ok(())
}

pub(super) async fn connect(target: &Target, address: &str) -> anyhow::Result<Client> {
    target.connect(address).await.map_err(|why| {
        // The transport's errors wrap each other in the same words, so only the last cause is worth showing.
        let cause = anyhow::Chain::new(&why).last().map(ToString::to_string).unwrap_or_default();
        anyhow!("{why}: {cause}. Start one with `cutcard serve`, or name a running one with --server")
    })
}

/// A refusal in its own words, without its encoded details.
pub(super) fn refused(status: tonic::Status) -> anyhow::Error {
    let said = super::output::printable(status.message());
    match client::reason(&status).as_deref() {
        Some("UNAUTHENTICATED") => {
            anyhow!(
                "the service wants a valid API key: put one from `cutcard keys create` in CUTCARD_API_KEY"
            )
        }
        Some(_) => anyhow!("the service answered: {said}"),
        None => {
            let is_from_service = std::error::Error::source(&status).is_none();
            let status = anyhow::Error::new(status);
            let cause = status.root_cause().to_string();
            if is_from_service {
                anyhow!("the call failed: {said}")
            } else if cause.contains("timed out") {
                anyhow!("the service has stopped answering: it is frozen, or the network has lost it")
            } else {
                anyhow!(
                    "the connection broke: {cause}. If the service speaks TLS, name its certificate authority with --server-ca"
                )
            }
        }
    }
}
