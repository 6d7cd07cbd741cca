//! A socket that listens, with or without TLS.

use std::{error::Error, io, net::SocketAddr, time::Duration};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpSocket, TcpStream},
    sync::watch,
    time::sleep,
};
use tokio_rustls::TlsAcceptor;
use tokio_stream::{Stream, StreamExt};
use tonic::{
    service::Routes,
    transport::{
        Server,
        server::{Connected, TcpIncoming},
    },
};

use super::{
    deadlines::Timed,
    protocols::Protocols,
    silence::MustSpeak,
    tls::{Tls, secured},
};
use crate::log_limit::LogLimit;

/// After an error, such as having no descriptor left, accepting would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// How long the last answers get to leave when the server stops.
const FLUSH: Duration = Duration::from_secs(1);
/// How many connections may wait to be accepted, as when every client comes back at once.
const BACKLOG: u32 = 4096;
/// How often a connection is pinged, and how long its answer may take.
const PING: Duration = Duration::from_secs(30);

/// A bound socket that serves nothing yet.
pub(crate) struct Listener {
    pub(crate) address: SocketAddr,
    incoming: TcpIncoming,
    tls: Option<TlsAcceptor>,
    server: Server,
}

impl Listener {
    /// One connection may carry `most_calls` at once, streams included. A client holds any more back without a word,
    /// so it must be more than the service would take.
    pub(crate) fn bind(address: SocketAddr, tls: Option<&Tls>, most_calls: usize) -> Result<Self, String> {
        let server = Server::builder()
            .accept_http1(true)
            .max_concurrent_streams(u32::try_from(most_calls).ok())
            // In a pause of this process, every call on a connection may expire before it is read.
            .http2_max_pending_accept_reset_streams(Some(most_calls))
            .http2_max_local_error_reset_streams(Some(most_calls))
            .http2_keepalive_interval(Some(PING))
            .http2_keepalive_timeout(Some(PING));
        let tls = tls.map(Tls::acceptor).transpose()?;
        let bind = || {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            Ok::<_, io::Error>((socket.local_addr()?, socket.listen(BACKLOG)?))
        };
        let (address, socket) = bind()
            .map_err(|why| format!("cannot listen on {address}: {why}. Choose another address or port"))?;
        Ok(Self { address, incoming: TcpIncoming::from(socket).with_nodelay(Some(true)), tls, server })
    }

    /// Serves `routes` until `stop` ends and the calls in progress are answered. It waits for no client to hang up.
    pub(super) async fn serve<S, F: Future<Output = ()>>(
        self,
        routes: Routes,
        wrap: fn(TcpStream) -> S,
        stop: impl Fn() -> F,
    ) where
        S: AsyncRead + AsyncWrite + Connected + Unpin + Send + 'static,
    {
        let incoming =
            self.incoming.then(pause_after_error).map(move |socket| socket.map(wrap).map(MustSpeak::new));
        let unanswered = watch::Sender::new(());
        let service = Protocols(Timed { routes: routes.prepare(), unanswered: unanswered.clone() });
        let serving = async {
            match self.tls {
                Some(acceptor) => serve(self.server, service, secured(acceptor, incoming), stop()).await,
                None => serve(self.server, service, incoming, stop()).await,
            }
        };
        let answered = async {
            stop().await;
            loop {
                unanswered.closed().await;
                sleep(FLUSH).await;
                if unanswered.is_closed() {
                    break;
                }
            }
        };
        tokio::select! {
            served = serving => {
                if let Err(error) = served {
                    tracing::error!(%error, address = %self.address, "a listener failed");
                }
            }
            () = answered => {}
        }
    }
}

async fn serve<S: AsyncRead + AsyncWrite + Connected + Unpin + Send + 'static>(
    server: Server,
    service: Protocols,
    incoming: impl Stream<Item = io::Result<S>>,
    stop: impl Future<Output = ()>,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    Ok(server.serve_with_incoming_shutdown(service, incoming, stop).await?)
}

async fn pause_after_error(accepted: io::Result<TcpStream>) -> io::Result<TcpStream> {
    static LIMIT: LogLimit = LogLimit::new();
    if let Err(error) = &accepted
        && !matches!(error.kind(), io::ErrorKind::ConnectionAborted | io::ErrorKind::ConnectionReset)
    {
        if let Some(times) = LIMIT.count() {
            tracing::error!(%error, times, "cannot accept a connection; if files ran out, raise `ulimit -n`");
        }
        sleep(ACCEPT_PAUSE).await;
    }
    accepted
}
