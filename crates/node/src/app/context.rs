//! What every call shares: the ways to the engine and to the history, and the bounds on both.

use std::{sync::Arc, time::Duration};

use prost_types::Timestamp;
use tokio::sync::{Semaphore, watch};

use super::{
    caller::Caller,
    catalog::Catalog,
    quota::{Line, Share},
};
use crate::{
    api,
    engine::{Queue, Reply, Request},
    failure::Failure,
    fair::TableId,
    read::History,
    store::Lent,
    table::{Refusal, View, Viewer},
};

pub(crate) const MOST_STREAMS: usize = 16_384;
/// How often a call that waits for a crowd to be settled looks whether it has been.
const SETTLING_PAUSE: Duration = Duration::from_millis(10);

/// How many threads of a line one operator may hold. They leave half of the cores to the others.
pub(crate) fn readers_for_each() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 4))
}

/// The running service, as a call sees it.
pub(crate) struct App {
    pub(crate) queue: Queue,
    pub(crate) history: Arc<History>,
    pub(super) catalog: Catalog,
    /// How long a stream may be silent.
    pub(super) heartbeat: Duration,
    /// Turns true when the server begins to stop.
    stopping: watch::Receiver<bool>,
    /// For each [`Line`], the threads that may block. An operator waits for its own share first, so operators take turns.
    readers: [Arc<Semaphore>; 3],
    pub(super) streams: Arc<Semaphore>,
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
            heartbeat,
            stopping,
            readers: [(); 3].map(|()| Arc::new(Semaphore::new(2 * readers_for_each() + 2))),
            streams: Arc::new(Semaphore::new(MOST_STREAMS)),
        }
    }

    /// Ends when the server begins to stop.
    pub(crate) fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move {
            stopping.wait_for(|&stopping| stopping).await.ok();
        }
    }

    /// The time that deadlines follow, as a message carries it.
    pub(super) fn time(&self) -> Option<Timestamp> {
        Some(self.queue.now().into())
    }

    /// Runs `task` until the server begins to stop.
    pub(crate) async fn until_stopped(self: Arc<Self>, task: impl Future<Output = ()>) {
        tokio::select! {
            () = task => {}
            () = self.stopped() => {}
        }
    }

    /// Has the engine decide `request`. `fingerprint` is that of a change.
    pub(super) async fn ask(
        &self,
        caller: &Caller,
        mut request: Request,
        fingerprint: Option<Vec<u8>>,
    ) -> Result<Box<api::Answer>, Failure> {
        let mut fetched: Vec<Lent> = Vec::new();
        loop {
            match self.queue.ask(request).await {
                Reply::Answer(answer) => return Ok(answer),
                Reply::Failed(failure) => return Err(failure),
                Reply::Earlier(index) => return self.earlier(caller, index, fingerprint).await,
                Reply::Archived(again, events) => {
                    fetched.push(
                        self.replay(caller.share(), move |history| Ok(history.log.archive.lend(&events)?))
                            .await?,
                    );
                    request = *again;
                }
            }
        }
    }

    /// What became of the call whose first event is at `index`.
    pub(super) async fn earlier(
        &self,
        caller: &Caller,
        index: u64,
        fingerprint: Option<Vec<u8>>,
    ) -> Result<Box<api::Answer>, Failure> {
        loop {
            let fingerprint = fingerprint.clone();
            let earlier = move |history: &History| history.earlier(index, fingerprint.as_deref());
            match self.in_line(Line::Retry, caller.share(), earlier).await {
                Err(Failure::Settling) => tokio::time::sleep(SETTLING_PAUSE).await,
                answer => return answer.map(Box::new),
            }
        }
    }

    /// A table's current round as the caller's `player` sees it, or without a player, the table.
    pub(super) async fn look(
        &self,
        caller: &Caller,
        table: &TableId,
        player: Option<&str>,
    ) -> Result<Box<api::Answer>, Failure> {
        let (operator, table, player) = (caller.operator.clone(), table.clone(), player.map(String::from));
        self.ask(caller, Request::Look { operator, table, player }, None).await
    }

    /// A round as the caller's `player` sees it. 0 is the current one, which comes from memory.
    pub(super) async fn round(
        &self,
        caller: &Caller,
        table: &TableId,
        number: u64,
        player: &str,
    ) -> Result<api::Round, Failure> {
        match self.look(caller, table, Some(player)).await.map(|answer| answer.round.unwrap_or_default()) {
            Ok(current) if number == 0 || number == current.number => return Ok(current),
            Ok(current) if number > current.number => {
                return Err(Refusal::UnknownRound { round: number, current: current.number }.into());
            }
            // A former guest may still read the rounds that it had a part in.
            Ok(_) | Err(Failure::Refused(_)) if number > 0 => {}
            current => return current,
        }
        let (operator, table, player) = (caller.operator.clone(), table.clone(), player.to_owned());
        self.replay(caller.share(), move |history| {
            let viewer = Viewer { operator: &operator, player: &player };
            history.round(&operator, &table, number, |round| View(round).round(viewer))
        })
        .await
    }

    /// Runs `read` on a thread that may block.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        share: Share,
        read: impl Read<T>,
    ) -> Result<T, Failure> {
        self.in_line(Line::Read, share, read).await
    }

    /// The same for a read that goes through whole rounds. Those have threads of their own, so that however
    /// many are asked for, the feed and retries do not wait behind them.
    pub(crate) async fn replay<T: Send + 'static>(
        &self,
        share: Share,
        read: impl Read<T>,
    ) -> Result<T, Failure> {
        self.in_line(Line::Replay, share, read).await
    }

    /// Everyone who waits here holds the place of a call or a stream, so no line grows without bound.
    async fn in_line<T: Send + 'static>(
        &self,
        line: Line,
        share: Share,
        read: impl Read<T>,
    ) -> Result<T, Failure> {
        let own_turn = share.turn(|quota| &quota.readers[line as usize]).await;
        let turn =
            self.readers[line as usize].clone().acquire_owned().await.map_err(|_| Failure::Unavailable)?;
        let history = self.history.clone();
        let reading = tokio::task::spawn_blocking(move || {
            let _turns = (own_turn, turn);
            read(&history)
        });
        reading.await.unwrap_or(Err(Failure::Internal))
    }
}
