//! A socket that listens, with or without TLS.

use std::{
    fs, io,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpSocket, TcpStream},
    sync::watch,
    time::sleep,
};
use tokio_stream::StreamExt;
use tonic::{
    service::Routes,
    transport::{
        Certificate, Identity, Server, ServerTlsConfig,
        server::{Connected, TcpIncoming},
    },
};

use super::{deadlines::Timed, silence::MustSpeak};
use crate::log_limit::LogLimit;

/// After an error, such as having no descriptor left, accepting would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// How long the last answers get to leave when the server stops.
const FLUSH: Duration = Duration::from_secs(1);
/// How many connections may wait to be accepted, as when every client comes back at once.
const BACKLOG: u32 = 4096;
/// How often a connection is pinged, and how long its answer or its TLS handshake may take.
const PING: Duration = Duration::from_secs(30);

/// The PEM files of a service that speaks TLS.
#[derive(Clone, Debug)]
pub struct Tls {
    certificate: PathBuf,
    key: PathBuf,
    client_authorities: Option<PathBuf>,
}

impl Tls {
    /// The service's certificate chain and private key. With `client_authorities`, every client must show a
    /// certificate that one of them vouches for.
    pub fn new(certificate: PathBuf, key: PathBuf, client_authorities: Option<PathBuf>) -> Self {
        Self { certificate, key, client_authorities }
    }

    fn read(&self) -> Result<ServerTlsConfig, String> {
        let read = |path: &Path| {
            fs::File::open(path)
                .and_then(crate::text::read_pem)
                .map_err(|why| format!("cannot read {}: {why}", path.display()))
        };
        let tls = ServerTlsConfig::new()
            .timeout(PING)
            .identity(Identity::from_pem(read(&self.certificate)?, read(&self.key)?));
        Ok(match &self.client_authorities {
            Some(path) => tls.client_ca_root(Certificate::from_pem(read(path)?)),
            None => tls,
        })
    }
}

/// A bound socket that serves nothing yet.
pub(crate) struct Listener {
    pub(crate) address: SocketAddr,
    incoming: TcpIncoming,
    server: Server,
}

impl Listener {
    /// One connection may carry `most_calls` at once, streams included. A client holds any more back without a word,
    /// so it must be more than the service would take.
    pub(crate) fn bind(address: SocketAddr, tls: Option<&Tls>, most_calls: usize) -> Result<Self, String> {
        let mut server = Server::builder()
            .max_concurrent_streams(u32::try_from(most_calls).ok())
            // In a pause of this process, every call on a connection may expire before it is read.
            .http2_max_pending_accept_reset_streams(Some(most_calls))
            .http2_max_local_error_reset_streams(Some(most_calls))
            .http2_keepalive_interval(Some(PING))
            .http2_keepalive_timeout(Some(PING));
        if let Some(tls) = tls {
            server = server.tls_config(tls.read()?).map_err(|why| {
                let cause = std::error::Error::source(&why).map_or(why.to_string(), ToString::to_string);
                format!("cannot use the TLS files, which must be PEM and belong together: {cause}")
            })?;
        }
        let bind = || {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            Ok::<_, io::Error>((socket.local_addr()?, socket.listen(BACKLOG)?))
        };
        let (address, socket) = bind()
            .map_err(|why| format!("cannot listen on {address}: {why}. Choose another address or port"))?;
        Ok(Self { address, incoming: TcpIncoming::from(socket).with_nodelay(Some(true)), server })
    }

    /// Takes HTTP/1 as well.
    pub(super) fn with_http1(self) -> Self {
        Self { server: self.server.accept_http1(true), ..self }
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
            self.incoming.then(pause_after_error).map(|socket| socket.map(wrap).map(MustSpeak::new));
        let unanswered = watch::Sender::new(());
        let timed = Timed { routes: routes.prepare(), unanswered: unanswered.clone() };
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
            served = self.server.serve_with_incoming_shutdown(timed, incoming, stop()) => {
                if let Err(error) = served {
                    tracing::error!(%error, address = %self.address, "a listener failed");
                }
            }
            () = answered => {}
        }
    }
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
