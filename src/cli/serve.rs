//! `cutcard serve`

use std::{io::IsTerminal, net::SocketAddr, path::PathBuf, time::Duration};

use clap::{Args as _, FromArgMatches};
use cutcard::{
    fair::Origin,
    files::{read_approved, read_rulesets},
    service::{Config, DatabaseUrl, Server, Tls},
};
use tracing_subscriber::EnvFilter;

use super::{Verdict, output::say, settings_file};

/// Run the service until it is interrupted.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard serve --data /var/lib/cutcard --origin casino.example")]
pub(super) struct Args {
    /// A TOML file with any of these settings, such as `listen = "127.0.0.1:50051"`. Flags and the environment win over it.
    #[arg(long, env = "CUTCARD_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder of the store and the keys, which the first start makes.
    #[arg(long, env = "CUTCARD_DATA", value_name = "DIR", default_value = "cutcard-data")]
    data: PathBuf,
    /// Keep the journal in PostgreSQL, which several nodes can share: postgres://USER@HOST/DATABASE. The password
    /// may be in PGPASSWORD.
    #[arg(long, value_name = "URL", env = "CUTCARD_DATABASE", hide_env_values = true)]
    database: Option<DatabaseUrl>,
    /// The folder of the keys, if they are kept apart from the store [default: DATA/keys].
    #[arg(long, env = "CUTCARD_KEYS", value_name = "DIR")]
    keys: Option<PathBuf>,
    /// The address to listen on. Port 0 takes a free one.
    #[arg(long, env = "CUTCARD_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:50051", value_parser = address)]
    listen: SocketAddr,
    /// The deployment's name, which every commitment includes. It is fixed at the first start [default: a random name].
    #[arg(long, env = "CUTCARD_ORIGIN", value_name = "NAME")]
    origin: Option<Origin>,
    /// A folder of .toml rulesets to offer beside the built-in ones.
    #[arg(long, env = "CUTCARD_RULESETS", value_name = "DIR")]
    rulesets: Option<PathBuf>,
    /// The approved.json of a lab's package. Offer no other ruleset, and take no bets if this program is not the one that it names.
    #[arg(long, env = "CUTCARD_APPROVED", value_name = "FILE")]
    approved: Option<PathBuf>,
    /// How many calls may wait for a commit before more are refused.
    #[arg(long, env = "CUTCARD_QUEUE", value_name = "CALLS", default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    queue: u32,
    /// How long a stream may be silent before it sends a heartbeat.
    #[arg(long, env = "CUTCARD_HEARTBEAT_MILLIS", value_name = "MILLIS", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(10..))]
    heartbeat_millis: u32,
    /// How many calls a second each operator may make, once there are API keys. 0 is no limit.
    #[arg(long, env = "CUTCARD_RATE_LIMIT", value_name = "CALLS", default_value_t = 20_000)]
    rate_limit: u32,
    /// The shortest time that a match with guests may give a player to move or to come back.
    #[arg(long, env = "CUTCARD_GUEST_CLOCK_FLOOR_MILLIS", value_name = "MILLIS", default_value_t = 10_000)]
    guest_clock_floor_millis: u32,
    /// How many timed tables an operator may have, not counting those that wait for a bet [default: no cap].
    #[arg(long, env = "CUTCARD_TIMED_TABLES", value_name = "TABLES")]
    timed_tables: Option<u64>,
    /// Speak TLS, with this certificate chain in PEM.
    #[arg(long, env = "CUTCARD_TLS_CERT", value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// That certificate's private key, in PEM.
    #[arg(long, env = "CUTCARD_TLS_KEY", value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Demand a client certificate that one of the authorities in this PEM file vouches for.
    #[arg(long, env = "CUTCARD_TLS_CLIENT_CA", value_name = "FILE")]
    tls_client_ca: Option<PathBuf>,
    /// Serve Prometheus metrics at /metrics on this address, without a key.
    #[arg(long, env = "CUTCARD_METRICS", value_name = "ADDR", value_parser = address)]
    metrics: Option<SocketAddr>,
    /// Serve the back office at /console, on the address of --listen. It needs API keys.
    #[arg(long, env = "CUTCARD_CONSOLE", value_parser = clap::builder::BoolishValueParser::new())]
    console: bool,
    /// How long a sign-in to the back office lasts.
    #[arg(long, env = "CUTCARD_CONSOLE_SESSION_MILLIS", value_name = "MILLIS", default_value_t = 28_800_000, value_parser = clap::value_parser!(u32).range(1000..))]
    console_session_millis: u32,
    /// How to write the log on standard error. RUST_LOG sets its level.
    #[arg(long, env = "CUTCARD_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<Verdict> {
        let Some(file) = &self.config else { return self.serve() };
        let command = settings_file::with_defaults(Self::augment_args(clap::Command::new("serve")), file)?;
        // No flag comes before the command's name, so that name can stand for the program's.
        Self::from_arg_matches(&command.get_matches_from(std::env::args_os().skip(1)))?.serve()
    }

    fn serve(self) -> anyhow::Result<Verdict> {
        let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
        // Reporting that the log cannot be written, as on a full disk, would panic in whichever thread was logging.
        let log = tracing_subscriber::fmt()
            .log_internal_errors(false)
            .with_env_filter(filter)
            .with_writer(std::io::stderr);
        match self.log_format {
            LogFormat::Text => log.with_ansi(std::io::stderr().is_terminal()).init(),
            LogFormat::Json => log.json().init(),
        }

        let mut config = Config::new(self.data);
        config.database = self.database;
        config.keys = self.keys.unwrap_or(config.keys);
        config.listen = self.listen;
        config.origin = self.origin;
        config.rulesets = self.rulesets.as_deref().map(read_rulesets).transpose()?.unwrap_or_default();
        config.approved = self.approved.as_deref().map(read_approved).transpose()?;
        config.queue = self.queue as usize;
        config.heartbeat = Duration::from_millis(self.heartbeat_millis.into());
        config.rate_limit = self.rate_limit;
        config.most_timed_tables = self.timed_tables;
        config.guest_clock_floor = Duration::from_millis(self.guest_clock_floor_millis.into());
        config.metrics = self.metrics;
        config.console = self.console.then(|| Duration::from_millis(self.console_session_millis.into()));
        config.tls = match (self.tls_cert, self.tls_key, self.tls_client_ca) {
            (None, None, None) => None,
            (Some(certificate), Some(key), authorities) => Some(Tls::new(certificate, key, authorities)),
            _ => anyhow::bail!("TLS needs both --tls-cert and --tls-key"),
        };
        runtime()?.block_on(async {
            let interrupted = interruption()?;
            let server = Server::start(config).await?;
            say!("cutcard serves {} and is listening on {}", server.origin(), server.address());
            let ended = tokio::select! {
                () = interrupted => Ok(Verdict::Holds),
                failure = server.failure() => Err(failure.into()),
            };
            tracing::info!("stopping");
            server.stop().await;
            ended
        })
    }
}

/// The runtime of a service. It leaves one core to the engine's thread.
pub(super) fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    tokio::runtime::Builder::new_multi_thread().worker_threads(cores.max(2) - 1).enable_all().build()
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let numeric =
        text.strip_prefix("localhost:").map_or_else(|| text.into(), |port| format!("127.0.0.1:{port}"));
    numeric.parse().map_err(|_| "write an IP address and a port, such as 127.0.0.1:50051".into())
}

/// Ends at Ctrl-C or SIGTERM.
#[cfg(unix)]
pub(super) fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Ends at Ctrl-C.
#[cfg(not(unix))]
pub(super) fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async {
        tokio::signal::ctrl_c().await.ok();
    })
}
