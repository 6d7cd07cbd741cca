//! What every call shares: the ways to the engine and to the history, and the bounds on both.

use std::{sync::Arc, time::Duration};

use tokio::sync::{Semaphore, watch};

use super::{catalog::Catalog, watchers::Watchers};
use crate::{
    api,
    engine::{Queue, Reply, Request},
    failure::Failure,
    fair::TableId,
    read::History,
    table::{Refusal, View, Viewer},
};

const MOST_READING: usize = 3;
const MOST_WAITING_TO_READ: usize = 16_384;
pub(crate) const MOST_STREAMS: usize = 16_384;
/// Each export holds a thread for as long as its reader takes.
const MOST_EXPORTS: usize = 8;

/// The running service, as a call sees it.
pub(crate) struct App {
    pub(crate) queue: Queue,
    pub(crate) history: Arc<History>,
    pub(super) catalog: Catalog,
    pub(super) watchers: Watchers,
    /// How long a stream may be silent.
    pub(super) heartbeat: Duration,
    /// Turns true when the server begins to stop.
    stopping: watch::Receiver<bool>,
    reading: Readers,
    replaying: Readers,
    pub(super) streams: Arc<Semaphore>,
    pub(super) exports: Arc<Semaphore>,
}

/// A few threads that may block, and a bounded line of those who wait for one.
struct Readers {
    turns: Arc<Semaphore>,
    places: Semaphore,
}

impl Readers {
    fn new() -> Self {
        Self { turns: Arc::new(Semaphore::new(MOST_READING)), places: Semaphore::new(MOST_WAITING_TO_READ) }
    }

    async fn run<T: Send + 'static>(&self, history: Arc<History>, read: impl Read<T>) -> Result<T, Failure> {
        let _place = self.places.try_acquire().map_err(|_| Failure::Overloaded)?;
        let turn = self.turns.clone().acquire_owned().await.map_err(|_| Failure::Unavailable)?;
        let reading = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            read(&history)
        });
        reading.await.unwrap_or(Err(Failure::Internal))
    }
}

/// Work on the history that may block.
pub(crate) trait Read<T>: FnOnce(&History) -> Result<T, Failure> + Send + 'static {}

impl<T, F: FnOnce(&History) -> Result<T, Failure> + Send + 'static> Read<T> for F {}

impl App {
    pub(crate) fn new(
        queue: Queue,
        history: Arc<History>,
        catalog: Catalog,
        heartbeat: Duration,
        stopping: watch::Receiver<bool>,
    ) -> Self {
        Self {
            queue,
            history,
            catalog,
            watchers: Watchers::default(),
            heartbeat,
            stopping,
            reading: Readers::new(),
            replaying: Readers::new(),
            streams: Arc::new(Semaphore::new(MOST_STREAMS)),
            exports: Arc::new(Semaphore::new(MOST_EXPORTS)),
        }
    }

    /// Ends when the server begins to stop.
    pub(crate) fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move {
            stopping.wait_for(|&stopping| stopping).await.ok();
        }
    }

    /// Runs `task` until the server begins to stop.
    pub(crate) async fn until_stopped(self: Arc<Self>, task: impl Future<Output = ()>) {
        tokio::select! {
            () = task => {}
            () = self.stopped() => {}
        }
    }

    /// Has the engine decide `request`. `fingerprint` is that of a change.
    pub(crate) async fn ask(
        &self,
        request: Request,
        fingerprint: Option<Vec<u8>>,
    ) -> Result<Box<api::Answer>, Failure> {
        match self.queue.ask(request).await {
            Reply::Answer(answer) => Ok(answer),
            Reply::Failed(failure) => Err(failure),
            Reply::Earlier(index) => {
                self.read(move |history| history.earlier(index, fingerprint.as_deref()).map(Box::new)).await
            }
        }
    }

    /// A table's current round as `player` of `operator` sees it, or without a player, the table.
    pub(crate) async fn look(
        &self,
        operator: &str,
        table: &TableId,
        player: Option<&str>,
    ) -> Result<Box<api::Answer>, Failure> {
        self.ask(
            Request::Look {
                operator: operator.into(),
                table: table.clone(),
                player: player.map(String::from),
            },
            None,
        )
        .await
    }

    /// A round as `player` of `operator` sees it. 0 is the current one, which comes from memory.
    pub(crate) async fn round(
        &self,
        operator: &str,
        table: &TableId,
        number: u64,
        player: &str,
    ) -> Result<api::Round, Failure> {
        match self.look(operator, table, Some(player)).await.map(|answer| answer.round.unwrap_or_default()) {
            Ok(current) if number == 0 || number == current.number => return Ok(current),
            Ok(current) if number > current.number => {
                return Err(Refusal::UnknownRound { round: number, current: current.number }.into());
            }
            // A former guest may still read the rounds that it had a part in.
            Ok(_) | Err(Failure::Refused(_)) if number > 0 => {}
            current => return current,
        }
        let (operator, table, player) = (operator.to_owned(), table.clone(), player.to_owned());
        self.replay(move |history| {
            let round = history.round(&operator, &table, number)?;
            Ok(View(&round).round(Viewer { operator: &operator, player: &player }))
        })
        .await
    }

    /// Runs `read` on a thread that may block.
    pub(crate) async fn read<T: Send + 'static>(&self, read: impl Read<T>) -> Result<T, Failure> {
        self.reading.run(self.history.clone(), read).await
    }

    /// The same for a read that goes through whole rounds. Those have threads of their own, so that however
    /// many are asked for, the feed and retries do not wait behind them.
    pub(crate) async fn replay<T: Send + 'static>(&self, read: impl Read<T>) -> Result<T, Failure> {
        self.replaying.run(self.history.clone(), read).await
    }

    /// Wakes the streams that follow a table, for good. It reads nothing while no table is watched.
    pub(crate) async fn wake_watchers(self: Arc<Self>) {
        let mut status = self.queue.status();
        let mut seen = status.borrow_and_update().log_size;
        while status.changed().await.is_ok() {
            let size = status.borrow_and_update().log_size;
            if size > seen && !self.watchers.is_empty() {
                let changed = self.read(move |history| Ok(history.journal.tables_changed(seen..size)?)).await;
                self.watchers.wake(changed.ok().as_deref());
            }
            seen = size;
        }
    }
}
