//! Calls that are answered with a stream of messages.

use std::{sync::Arc, time::Duration};

use parking_lot::{Mutex, MutexGuard};
use tokio::{
    sync::{OwnedSemaphorePermit, mpsc},
    time::{Instant, timeout, timeout_at},
};

use super::{caller::Caller, context::App, quota::Share};
use crate::{failure::Failure, read::Listener};

/// For how many heartbeats a reader may take nothing before it is dropped.
const PATIENCE: u32 = 6;
/// How many entries a message may have without a place among its operator's large ones.
const SMALL_MESSAGE: usize = 50;

/// The messages of a call that streams. A failure is the last.
pub(crate) type Stream<T> = mpsc::Receiver<Result<T, Failure>>;

/// The sending end of a [`Stream`]. It holds one message, so a slow reader only slows its own task.
pub(super) struct Outlet<T> {
    sender: mpsc::Sender<Result<T, Failure>>,
    heartbeat: Duration,
    pub(super) patience: Duration,
    sent_at: Instant,
    /// How many entries the last message had.
    sent: usize,
    share: Share,
    /// Held for as long as a large message may be unread, even after the stream has ended.
    large: Arc<Mutex<Option<OwnedSemaphorePermit>>>,
}

impl<T> Outlet<T> {
    /// Sends a message of so many `entries`.
    pub(super) async fn send(&mut self, message: T, entries: usize) -> Result<(), Failure> {
        self.taken().await?.send(Ok(message));
        (self.sent_at, self.sent) = (Instant::now(), entries);
        Ok(())
    }

    /// Waits until the last message has been taken, and says how many entries the next may have: `most`, if the reader
    /// is behind and its operator has a place free. So stalled readers hold little, however many there are.
    pub(super) async fn room(&self, most: usize) -> Result<usize, Failure> {
        drop(self.taken().await?);
        let mut large = self.large();
        let free = || self.share.place(|quota| &quota.large_messages).ok().flatten();
        *large = if self.sent >= SMALL_MESSAGE { large.take().or_else(free) } else { None };
        Ok(if large.is_some() { most } else { SMALL_MESSAGE })
    }

    pub(super) fn owes_heartbeat(&self) -> bool {
        self.sent_at.elapsed() >= self.heartbeat
    }

    /// Waits for a change, but no longer than until a heartbeat is owed. Returns whether one came.
    pub(super) async fn wait(&self, listener: &Listener<'_>) -> bool {
        !self.owes_heartbeat() && timeout_at(self.sent_at + self.heartbeat, listener.changed()).await.is_ok()
    }

    async fn taken(&self) -> Result<mpsc::Permit<'_, Result<T, Failure>>, Failure> {
        timeout(self.patience, self.sender.reserve())
            .await
            .map_err(|_| Failure::Stalled)?
            .map_err(|_| Failure::Unavailable)
    }

    fn large(&self) -> MutexGuard<'_, Option<OwnedSemaphorePermit>> {
        self.large.lock()
    }
}

/// Runs `produce` in a task of its own, until it ends, its reader leaves or loses its key, or the server stops.
pub(super) fn open<T, F>(
    app: &App,
    caller: Caller,
    produce: impl FnOnce(Outlet<T>) -> F,
) -> Result<Stream<T>, Failure>
where
    T: Send + 'static,
    F: Future<Output = Result<(), Failure>> + Send + 'static,
{
    let place = app.streams.clone().try_acquire_owned().map_err(|_| Failure::Overloaded)?;
    let (sender, receiver) = mpsc::channel(1);
    let large = Arc::<Mutex<_>>::default();
    let outlet = Outlet {
        sender: sender.clone(),
        heartbeat: app.heartbeat,
        patience: (PATIENCE * app.heartbeat).max(Duration::from_secs(1)),
        sent_at: Instant::now(),
        sent: 0,
        share: caller.share(),
        large: large.clone(),
    };
    let (producing, stopped) = (produce(outlet), app.stopped());
    tokio::spawn(async move {
        let ended = tokio::select! {
            ended = producing => ended,
            () = sender.closed() => Ok(()),
            failure = caller.clone().revoked() => Err(failure),
            () = stopped => Err(Failure::Unavailable),
        };
        if let Err(failure) = ended {
            sender.send(Err(failure)).await.ok();
        }
        drop((place, caller, large));
    });
    Ok(receiver)
}
