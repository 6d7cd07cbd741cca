//! TLS in front of the API. tonic's own offers only HTTP/2, and so turns away a client that asks for HTTP/1.1.

use std::{
    error::Error,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use rustls::{
    RootCertStore, ServerConfig,
    crypto::ring,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    server::WebPkiClientVerifier,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::mpsc,
    time::timeout,
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tokio_stream::{Stream, StreamExt, wrappers::ReceiverStream};

/// How long a handshake may take.
const PATIENCE: Duration = Duration::from_secs(30);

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

    pub(super) fn acceptor(&self) -> Result<TlsAcceptor, String> {
        let read = |path: &Path| {
            fs::File::open(path)
                .and_then(crate::text::read_pem)
                .map_err(|why| format!("cannot read {}: {why}", path.display()))
        };
        let (chain, key) = (read(&self.certificate)?, read(&self.key)?);
        let authorities = self.client_authorities.as_deref().map(read).transpose()?;
        let config =
            config(chain.as_ref(), key.as_ref(), authorities.as_ref().map(AsRef::as_ref)).map_err(|why| {
                format!("cannot use the TLS files, which must be PEM and belong together: {why}")
            })?;
        Ok(Arc::new(config).into())
    }
}

#[expect(deprecated, reason = "ring is what the clients use, though it has no post-quantum exchange")]
fn config(chain: &[u8], key: &[u8], authorities: Option<&[u8]>) -> Result<ServerConfig, Box<dyn Error>> {
    let certificates = |pem| CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>();
    let provider = Arc::new(ring::default_provider());
    let clients = match authorities {
        None => WebPkiClientVerifier::no_client_auth(),
        Some(pem) => {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(certificates(pem)?);
            WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone()).build()?
        }
    };
    let mut config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_client_cert_verifier(clients)
        .with_single_cert(certificates(chain)?, PrivateKeyDer::from_pem_slice(key)?)?;
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Ok(config)
}

/// Those of `sockets` that get through their handshakes, which run side by side.
pub(super) fn secured<S: AsyncRead + AsyncWrite + Unpin + Send + 'static>(
    acceptor: TlsAcceptor,
    sockets: impl Stream<Item = io::Result<S>> + Send + 'static,
) -> impl Stream<Item = io::Result<TlsStream<S>>> {
    let (sender, secured) = mpsc::channel(1);
    let is_unwanted = sender.clone();
    let accepting = async move {
        let mut sockets = std::pin::pin!(sockets.filter_map(Result::ok));
        while let Some(socket) = sockets.next().await {
            let (handshake, sender) = (timeout(PATIENCE, acceptor.accept(socket)), sender.clone());
            tokio::spawn(async move {
                if let Ok(Ok(socket)) = handshake.await {
                    sender.send(Ok(socket)).await.ok();
                }
            });
        }
    };
    tokio::spawn(async move {
        tokio::select! {
            () = accepting => {}
            () = is_unwanted.closed() => {}
        }
    });
    ReceiverStream::new(secured)
}
