//! What every handler shares: the ways to the engine and the archive, and the bounds on both.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::sync::{Semaphore, mpsc, watch};
use tokio_stream::wrappers::ReceiverStream;
use tonic::Status;

use super::{
    access::Caller,
    archive::Archive,
    catalog::Catalog,
    engine::{Reply, Request},
    failure::Failure,
    metrics::METRICS,
    requests::{Changing, call_id},
    watchers::Watchers,
    worker::Queue,
};
use crate::{
    api,
    fair::TableId,
    table::{Refusal, Viewer},
};

const MOST_READING: usize = 3;
const MOST_WAITING_TO_READ: usize = 16_384;
pub(super) const MOST_STREAMS: usize = 16_384;

/// The messages of a call that streams.
pub(super) type Stream<T> = ReceiverStream<Result<T, Status>>;

/// The shared state of the handlers. The gRPC services are implemented on a handle to it.
pub(super) struct Context {
    pub(super) queue: Queue,
    pub(super) archive: Arc<Archive>,
    pub(super) catalog: Catalog,
    pub(super) watchers: Watchers,
    /// How long a stream may be silent.
    pub(super) heartbeat: Duration,
    /// Turns true when the server begins to stop.
    stopping: watch::Receiver<bool>,
    reading: Readers,
    replaying: Readers,
    streams: Arc<Semaphore>,
}

#[derive(Clone)]
pub(super) struct Handle(pub(super) Arc<Context>);

impl std::ops::Deref for Handle {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.0
    }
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

    async fn run<T: Send + 'static>(&self, archive: Arc<Archive>, read: impl Read<T>) -> Result<T, Failure> {
        let _place = self.places.try_acquire().map_err(|_| Failure::Overloaded)?;
        let turn = self.turns.clone().acquire_owned().await.map_err(|_| Failure::Unavailable)?;
        let reading = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            read(&archive)
        });
        reading.await.unwrap_or(Err(Failure::Internal))
    }
}

/// Work on the archive that may block.
pub(super) trait Read<T>: FnOnce(&Archive) -> Result<T, Failure> + Send + 'static {}

impl<T, F: FnOnce(&Archive) -> Result<T, Failure> + Send + 'static> Read<T> for F {}

/// The sending end of a [`Stream`]. It holds one message, so a slow reader only slows its own task.
pub(super) struct Outlet<T>(mpsc::Sender<Result<T, Status>>);

impl<T> Outlet<T> {
    pub(super) async fn send(&self, message: T) -> Result<(), Failure> {
        self.0.send(Ok(message)).await.map_err(|_| Failure::Unavailable)
    }
}

impl Context {
    pub(super) fn new(
        queue: Queue,
        archive: Arc<Archive>,
        catalog: Catalog,
        heartbeat: Duration,
        stopping: watch::Receiver<bool>,
    ) -> Self {
        Self {
            queue,
            archive,
            catalog,
            watchers: Watchers::default(),
            heartbeat,
            stopping,
            reading: Readers::new(),
            replaying: Readers::new(),
            streams: Arc::new(Semaphore::new(MOST_STREAMS)),
        }
    }

    /// Ends when the server begins to stop.
    pub(super) fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move {
            stopping.wait_for(|&stopping| stopping).await.ok();
        }
    }

    /// Runs `task` until the server begins to stop.
    pub(super) async fn until_stopped(self: Arc<Self>, task: impl Future<Output = ()>) {
        tokio::select! {
            () = task => {}
            () = self.stopped() => {}
        }
    }

    /// Makes a change, or finds the answer that it got before.
    pub(super) async fn change<R: Changing>(
        &self,
        request: tonic::Request<R>,
    ) -> Result<Option<Box<api::Answer>>, Status> {
        let (arrived, (caller, request)) = (Instant::now(), Caller::changing(request)?);
        call_id("id", request.id()).map_err(|refusal| Failure::Final(refusal.into()))?;
        let (call, change) = request.read(&caller, &self.catalog, &self.archive.vault);
        let fingerprint = Some(call.fingerprint.clone());
        let answer = self.ask(Request::Change(call, change), fingerprint).await;
        METRICS.answered(R::METHOD.as_str_name(), arrived.elapsed());
        Ok(Some(answer?))
    }

    /// Has the engine decide `request`. `fingerprint` is that of a change.
    pub(super) async fn ask(
        &self,
        request: Request,
        fingerprint: Option<Vec<u8>>,
    ) -> Result<Box<api::Answer>, Failure> {
        match self.queue.ask(request).await {
            Reply::Answer(answer) => Ok(answer),
            Reply::Failed(failure) => Err(failure),
            Reply::Earlier(index) => {
                self.read(move |archive| archive.earlier(index, fingerprint.as_deref()).map(Box::new)).await
            }
        }
    }

    /// A table's current round as `player` of `operator` sees it, or without a player, the table.
    pub(super) async fn look(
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
    pub(super) async fn round(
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
        self.replay(move |archive| {
            Ok(archive
                .round(&operator, &table, number)?
                .view(Viewer { operator: &operator, player: &player }))
        })
        .await
    }

    /// Runs `read` on a thread that may block.
    pub(super) async fn read<T: Send + 'static>(&self, read: impl Read<T>) -> Result<T, Failure> {
        self.reading.run(self.archive.clone(), read).await
    }

    /// The same for a read that goes through whole rounds. Those have threads of their own, so that however
    /// many are asked for, the feed and retries do not wait behind them.
    pub(super) async fn replay<T: Send + 'static>(&self, read: impl Read<T>) -> Result<T, Failure> {
        self.replaying.run(self.archive.clone(), read).await
    }

    /// Runs `produce` in a task of its own, until it ends, its reader leaves or loses its key, or the server stops.
    pub(super) fn stream<T, F>(
        &self,
        caller: Caller,
        produce: impl FnOnce(Outlet<T>) -> F,
    ) -> Result<Stream<T>, Failure>
    where
        T: Send + 'static,
        F: Future<Output = Result<(), Failure>> + Send + 'static,
    {
        let place = self.streams.clone().try_acquire_owned().map_err(|_| Failure::Overloaded)?;
        let (sender, receiver) = mpsc::channel(1);
        let (producing, stopped) = (produce(Outlet(sender.clone())), self.stopped());
        tokio::spawn(async move {
            let ended = tokio::select! {
                ended = producing => ended,
                () = sender.closed() => Ok(()),
                failure = caller.revoked() => Err(failure),
                () = stopped => Err(Failure::Unavailable),
            };
            if let Err(failure) = ended {
                sender.send(Err(failure.into())).await.ok();
            }
            drop(place);
        });
        Ok(ReceiverStream::new(receiver))
    }
}
