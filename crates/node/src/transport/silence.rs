//! Closes a connection that says nothing. HTTP/2's pings do that only for one that has begun to speak HTTP/2.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{Instant, Sleep, sleep},
};
use tonic::transport::server::Connected;

/// How long a new connection has for its first bytes, and how many: HTTP/2's preface. A TLS greeting is longer.
const FIRST: (Duration, usize) = (Duration::from_secs(5), 24);
/// From then on. A client that answers its pings is heard twice in that time. One that reads a stream over HTTP/1 says
/// nothing, so from then on what it takes counts as well.
const LATER: (Duration, usize) = (Duration::from_secs(65), 1);

/// A socket whose read fails once it has been silent for too long.
pub(super) struct MustSpeak<S> {
    socket: S,
    period: Pin<Box<Sleep>>,
    /// How many more bytes must come before the period ends.
    owed: usize,
    is_new: bool,
}

impl<S> MustSpeak<S> {
    pub(super) fn new(socket: S) -> Self {
        Self { socket, period: Box::pin(sleep(FIRST.0)), owed: FIRST.1, is_new: true }
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for MustSpeak<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        if let Poll::Ready(read) = Pin::new(&mut self.socket).poll_read(context, buffer) {
            self.owed = self.owed.saturating_sub(buffer.filled().len() - before);
            return Poll::Ready(read);
        }
        loop {
            ready!(self.period.as_mut().poll(context));
            if self.owed > 0 {
                return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
            }
            self.period.as_mut().reset(Instant::now() + LATER.0);
            (self.owed, self.is_new) = (LATER.1, false);
        }
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for MustSpeak<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.socket).poll_write(context, bytes));
        if !self.is_new {
            self.owed = 0;
        }
        Poll::Ready(written)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

impl<S: Connected> Connected for MustSpeak<S> {
    type ConnectInfo = S::ConnectInfo;

    fn connect_info(&self) -> S::ConnectInfo {
        self.socket.connect_info()
    }
}
