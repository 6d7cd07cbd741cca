//! Calls that are answered with a stream of messages.

use tokio::sync::mpsc;

use super::{caller::Caller, context::App};
use crate::failure::Failure;

/// The messages of a call that streams. A failure is the last.
pub(crate) type Stream<T> = mpsc::Receiver<Result<T, Failure>>;

/// The sending end of a [`Stream`]. It holds one message, so a slow reader only slows its own task.
pub(super) struct Outlet<T>(mpsc::Sender<Result<T, Failure>>);

impl<T> Outlet<T> {
    pub(super) async fn send(&self, message: T) -> Result<(), Failure> {
        self.0.send(Ok(message)).await.map_err(|_| Failure::Unavailable)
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
    let (producing, stopped) = (produce(Outlet(sender.clone())), app.stopped());
    tokio::spawn(async move {
        let ended = tokio::select! {
            ended = producing => ended,
            () = sender.closed() => Ok(()),
            failure = caller.revoked() => Err(failure),
            () = stopped => Err(Failure::Unavailable),
        };
        if let Err(failure) = ended {
            sender.send(Err(failure)).await.ok();
        }
        drop(place);
    });
    Ok(receiver)
}
