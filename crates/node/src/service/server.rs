//! Starts and stops the service.

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use tokio::{sync::watch, task::JoinSet};

use super::{
    access::{ApiKeys, Gate, Limit},
    archive::Archive,
    audit::keep_hashing,
    catalog::Catalog,
    context::{Context, MOST_STREAMS},
    listening::{Listener, Tls},
    opening::open,
    watchers::follow_log,
    watermark::Watermark,
    worker::Worker,
};
use crate::{fair::Origin, games::Ruleset, journal::DatabaseUrl};

/// How long calls in progress get to finish when the server stops.
const DRAIN: Duration = Duration::from_secs(10);

/// How to run the service.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The folder of the SQLite store. It is made if need be.
    pub data: PathBuf,
    /// The PostgreSQL database to use in place of the SQLite store. Its nodes must all have the same keys.
    pub database: Option<DatabaseUrl>,
    /// The folder of the keys, which the first start makes.
    pub keys: PathBuf,
    /// Where to listen. Port 0 takes a free one.
    pub listen: SocketAddr,
    /// The deployment's name, which every commitment includes. It is fixed when the store is created; without
    /// one, a new store gets a random name.
    pub origin: Option<Origin>,
    /// Rulesets to offer beside the built-in ones.
    pub rulesets: Vec<Ruleset>,
    /// How many calls may wait for the engine before more are refused.
    pub queue: usize,
    /// How long a stream may be silent before it sends a heartbeat.
    pub heartbeat: Duration,
    /// How many calls a second each operator may make, once there are API keys. 0 is no limit.
    pub rate_limit: u32,
    /// The files for TLS, if it is used.
    pub tls: Option<Tls>,
    /// Where to serve Prometheus metrics, if anywhere.
    pub metrics: Option<SocketAddr>,
}

impl Config {
    /// The defaults, with the store and the keys in `data` and a free port on loopback.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        let data = data.into();
        Self {
            keys: data.join("keys"),
            data,
            database: None,
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            origin: None,
            rulesets: Vec::new(),
            queue: 4096,
            heartbeat: Duration::from_secs(10),
            rate_limit: 20_000,
            tls: None,
            metrics: None,
        }
    }
}

/// Why the service did not start.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

pub(super) fn refuse(why: impl ToString) -> StartError {
    StartError(why.to_string())
}

/// The running service.
pub struct Server {
    address: SocketAddr,
    archive: Arc<Archive>,
    watermark: Arc<Watermark>,
    stop: watch::Sender<bool>,
    /// The listeners, and what they need. Each ends by itself when the server stops.
    tasks: JoinSet<()>,
    worker: Worker,
}

impl Server {
    /// Opens the store, resumes its tables and listens.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        let keys = ApiKeys::in_folder(&config.keys);
        let each =
            Limit { rate: config.rate_limit, calls: config.queue.div_ceil(2), streams: MOST_STREAMS / 2 };
        let alone = Limit { rate: 0, calls: config.queue + MOST_STREAMS, streams: MOST_STREAMS };
        let gate = Gate::new(&keys, each, alone).map_err(refuse)?;
        if !config.listen.ip().is_loopback() {
            if gate.is_open() {
                return Err(refuse(format_args!(
                    "without API keys the service listens only on loopback, not on {}: make one with `cutcard keys create`",
                    config.listen
                )));
            }
            if config.tls.is_none() {
                tracing::warn!("without TLS, API keys travel in the clear");
            }
        }
        let catalog = Catalog::new(&config.rulesets).map_err(|id| {
            refuse(format_args!("two rulesets have the id {id}: give yours an `id` of its own"))
        })?;
        let listener = Listener::bind(config.listen, config.tls.as_ref())?;
        let metrics = config.metrics.map(|address| Listener::bind(address, None)).transpose()?;

        let (heartbeat, watermark) = (config.heartbeat, Arc::new(Watermark::in_folder(&config.keys)));
        let kept = watermark.clone();
        let opening = tokio::task::spawn_blocking(move || {
            let (engine, archive) = open(&config, &kept).map_err(refuse)?;
            Ok::<_, StartError>((Worker::spawn(engine, config.queue).map_err(refuse)?, archive))
        });
        let ((worker, queue), archive) = opening.await.map_err(refuse)??;
        let origin = &archive.identity.origin;
        let (stop, stopping) = watch::channel(false);
        let context = Arc::new(Context::new(queue, archive.clone(), catalog, heartbeat, stopping));

        let (address, mut tasks) = (listener.address, JoinSet::new());
        listener.serve_api(&context, &gate, &mut tasks).await?;
        tracing::info!(%origin, %address, metrics = metrics.as_ref().map(|metrics| metrics.address.to_string()), "serving");
        if let Some(metrics) = metrics {
            tasks.spawn(metrics.serve_metrics(context.clone()));
        }
        tasks.spawn(context.clone().until_stopped(gate.follow(keys)));
        tasks.spawn(context.clone().until_stopped(follow_log(context.clone())));
        tasks.spawn(context.clone().until_stopped(keep_hashing(context, watermark.clone())));
        Ok(Self { address, archive, watermark, stop, tasks, worker })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The deployment's name.
    pub fn origin(&self) -> &Origin {
        &self.archive.identity.origin
    }

    /// Takes no new call, answers those in progress, and closes the store. Open rounds resume at the next start.
    pub async fn stop(self) {
        self.stop.send_replace(true);
        if tokio::time::timeout(DRAIN, self.tasks.join_all()).await.is_err() {
            tracing::warn!("some connections did not close in time");
        }
        tokio::task::spawn_blocking(move || {
            self.worker.stop();
            self.watermark.follow(&self.archive);
        })
        .await
        .ok();
    }
}
