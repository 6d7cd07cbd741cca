//! A socket that listens, with or without TLS.

use std::{
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpSocket, TcpStream},
};
use tokio_stream::StreamExt;
use tonic::{
    service::Routes,
    transport::{
        Certificate, Identity, Server, ServerTlsConfig,
        server::{Connected, TcpIncoming},
    },
};

const MOST_ON_CONNECTION: u32 = 1024;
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
    pub(crate) fn bind(address: SocketAddr, tls: Option<&Tls>) -> Result<Self, String> {
        let mut server = Server::builder()
            .max_concurrent_streams(MOST_ON_CONNECTION)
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
            Ok::<_, std::io::Error>((socket.local_addr()?, socket.listen(BACKLOG)?))
        };
        let (address, socket) = bind()
            .map_err(|why| format!("cannot listen on {address}: {why}. Choose another address or port"))?;
        Ok(Self { address, incoming: TcpIncoming::from(socket).with_nodelay(Some(true)), server })
    }

    /// Takes HTTP/1 as well.
    pub(super) fn with_http1(self) -> Self {
        Self { server: self.server.accept_http1(true), ..self }
    }

    /// Serves `routes` until `stop` ends.
    pub(super) async fn serve<S>(
        mut self,
        routes: Routes,
        wrap: fn(TcpStream) -> S,
        stop: impl Future<Output = ()>,
    ) where
        S: AsyncRead + AsyncWrite + Connected + Unpin + Send + 'static,
    {
        let incoming = self.incoming.map(|socket| socket.map(wrap));
        if let Err(error) = self.server.add_routes(routes).serve_with_incoming_shutdown(incoming, stop).await
        {
            tracing::error!(%error, address = %self.address, "a listener failed");
        }
    }
}
