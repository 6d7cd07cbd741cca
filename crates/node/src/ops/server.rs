//! Starts and stops the service.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use tokio::{sync::watch, task::JoinSet};

use super::{
    config::Config,
    error::{StartError, StoreError, refuse},
    last_checkpoint::LastCheckpoint,
    opening::open,
    oversight::Oversight,
    presence::Presence,
    rotation::follow_keys,
    upkeep::{follow_crowds, follow_open_rounds, keep_hashing, keep_indexing},
};
use crate::{
    api::noted::What,
    app::{App, Catalog, Gate, Limit, MOST_STREAMS, readers_for_each, watching},
    engine::{Queue, Request, Worker},
    fair::Origin,
    keys::{ApiKeys, Asked},
    read::History,
    transport::{Console, Listener, serve_api, serve_metrics},
};

/// How long calls in progress get to finish when the server stops.
const DRAIN: Duration = Duration::from_secs(10);
/// How many calls a connection carries beyond all that the service takes, so that they can be told so.
const ROOM_FOR_REFUSALS: usize = 1024;
const MOST_SCRAPES: usize = 16;

/// The running service.
pub struct Server {
    address: SocketAddr,
    history: Arc<History>,
    last_checkpoint: Arc<LastCheckpoint>,
    stop: watch::Sender<bool>,
    /// The listeners, and what they need. Each ends by itself when the server stops.
    tasks: JoinSet<()>,
    worker: Worker,
    queue: Queue,
    _presence: Presence,
}

impl Server {
    /// Opens the store, resumes its tables and listens.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        let keys = ApiKeys::in_folder(&config.keys);
        let each = Limit {
            rate: config.rate_limit,
            calls: config.queue.div_ceil(2),
            streams: MOST_STREAMS / 2,
            readers: readers_for_each(),
            exports: 4,
        };
        let alone = Limit {
            rate: 0,
            calls: config.queue + MOST_STREAMS,
            streams: MOST_STREAMS,
            readers: 2 * each.readers + 1,
            exports: 8,
        };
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
        if config.console.is_some() && gate.is_open() {
            return Err(refuse(
                "the back office signs in with an API key: make one with `cutcard keys create`",
            ));
        }
        let (console, has_tls) = (config.console, config.tls.is_some());
        let approved = config.approved.clone().map(Arc::new);
        let catalog = Catalog::new(&config.rulesets).map_err(|id| {
            refuse(format_args!("two rulesets have the id {id}: give yours an `id` of its own"))
        })?;
        let catalog = catalog.held_to(approved.clone());
        let most_calls = config.queue + 2 * MOST_STREAMS + ROOM_FOR_REFUSALS;
        let listener = Listener::bind(config.listen, config.tls.as_ref(), most_calls).map_err(refuse)?;
        let metrics = config
            .metrics
            .map(|address| Listener::bind(address, None, MOST_SCRAPES))
            .transpose()
            .map_err(refuse)?;

        let (heartbeat, last_checkpoint) =
            (config.heartbeat, Arc::new(LastCheckpoint::in_folder(&config.keys)));
        let folder_of_keys = Arc::from(config.keys.as_path());
        let (kept, has_api_keys) = (last_checkpoint.clone(), !gate.is_open());
        let opening = tokio::task::spawn_blocking(move || {
            let (engine, history) = open(&config, &kept, has_api_keys).map_err(refuse)?;
            Ok::<_, StartError>((
                engine.restrictions(),
                Worker::spawn(engine, config.queue).map_err(refuse)?,
                history,
                Presence::in_folder(&config.keys),
            ))
        });
        let (restrictions, (worker, queue), history, presence) = opening.await.map_err(refuse)??;
        let oversight =
            Oversight::start(keys.clone(), queue.clone(), restrictions, approved).await.map_err(refuse)?;
        let origin = &history.identity.origin;
        let (stop, stopping) = watch::channel(false);
        let app = Arc::new(App::new(queue.clone(), history.clone(), catalog, heartbeat, stopping));

        let (address, mut tasks) = (listener.address, JoinSet::new());
        let console = console.map(|lifetime| Console::new(&app, &gate, lifetime, has_tls));
        serve_api(listener, &app, &gate, console, &mut tasks).await;
        tracing::info!(%origin, %address, metrics = metrics.as_ref().map(|metrics| metrics.address.to_string()), "serving");
        tasks.spawn(app.clone().until_stopped(follow_open_rounds(app.clone(), metrics.is_some())));
        tasks.spawn(app.clone().until_stopped(keep_indexing(app.clone())));
        if let Some(metrics) = metrics {
            tasks.spawn(serve_metrics(metrics, app.clone()));
        }
        tasks.spawn(app.clone().until_stopped(gate.follow(keys, app.queue.clone())));
        tasks.spawn(app.clone().until_stopped(follow_keys(app.clone(), folder_of_keys)));
        tasks.spawn(app.clone().until_stopped(oversight.follow()));
        tasks.spawn(app.clone().until_stopped(watching::relay_other_nodes(app.clone())));
        tasks.spawn(app.clone().until_stopped(follow_crowds(app.clone())));
        tasks.spawn(app.clone().until_stopped(keep_hashing(app, last_checkpoint.clone())));
        Ok(Self { address, history, last_checkpoint, stop, tasks, worker, queue, _presence: presence })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The deployment's name.
    pub fn origin(&self) -> &Origin {
        &self.history.identity.origin
    }

    /// Ends if the service can never take a call again, as when its store is deleted under it. Stop it then.
    pub async fn failure(&self) -> StoreError {
        StoreError::new(self.worker.failure().await)
    }

    /// Takes no new call, answers those in progress, and closes the store. Open rounds resume at the next start.
    pub async fn stop(self) {
        self.stop.send_replace(true);
        if tokio::time::timeout(DRAIN, self.tasks.join_all()).await.is_err() {
            tracing::warn!("some connections did not close in time");
        }
        let stopped =
            Asked::by_the_service("it was told to").noted(What::ServiceStopped, "", ["running", "stopped"]);
        tokio::time::timeout(DRAIN, self.queue.ask(Request::note(None, stopped))).await.ok();
        tokio::task::spawn_blocking(move || {
            self.worker.stop();
            self.last_checkpoint.follow(&self.history);
        })
        .await
        .ok();
    }
}
