//! The sockets: gRPC with or without TLS, its health and reflection, and the metrics page.

use std::{
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpSocket, TcpStream},
    task::JoinSet,
};
use tokio_stream::StreamExt;
use tonic::{
    service::{Routes, interceptor::InterceptedService},
    transport::{
        Certificate, Identity, Server, ServerTlsConfig,
        server::{Connected, TcpIncoming},
    },
};
use tonic_health::{ServingStatus, server::HealthReporter};

use super::{
    access::Gate,
    audit::Auditing,
    context::{Context, Handle},
    gathering::Gathering,
    metrics::{self, METRICS},
    server::{StartError, refuse},
};
use crate::api::{self, audit_server, rounds_server, settlements_server, tables_server};

/// The largest request. A full slip with the longest ids and spots is an eighth of it.
const LARGEST_REQUEST: usize = 256 * 1024;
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

    fn read(&self) -> Result<ServerTlsConfig, StartError> {
        let read = |path: &Path| {
            fs::read(path).map_err(|why| refuse(format_args!("cannot read {}: {why}", path.display())))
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
pub(super) struct Listener {
    pub(super) address: SocketAddr,
    incoming: TcpIncoming,
    server: Server,
}

impl Listener {
    pub(super) fn bind(address: SocketAddr, tls: Option<&Tls>) -> Result<Self, StartError> {
        let mut server = Server::builder()
            .max_concurrent_streams(MOST_ON_CONNECTION)
            .http2_keepalive_interval(Some(PING))
            .http2_keepalive_timeout(Some(PING));
        if let Some(tls) = tls {
            server = server.tls_config(tls.read()?).map_err(|why| {
                let cause = std::error::Error::source(&why).map_or(why.to_string(), ToString::to_string);
                refuse(format_args!(
                    "cannot use the TLS files, which must be PEM and belong together: {cause}"
                ))
            })?;
        }
        let bind = || {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            Ok::<_, std::io::Error>((socket.local_addr()?, socket.listen(BACKLOG)?))
        };
        let (address, socket) = bind().map_err(|why| {
            refuse(format_args!("cannot listen on {address}: {why}. Choose another address or port"))
        })?;
        Ok(Self { address, incoming: TcpIncoming::from(socket).with_nodelay(Some(true)), server })
    }

    /// Serves the API in `tasks`, until the context says to stop.
    pub(super) async fn serve_api(
        self,
        context: &Arc<Context>,
        gate: &Gate,
        tasks: &mut JoinSet<()>,
    ) -> Result<(), StartError> {
        let (reporter, health) = tonic_health::server::health_reporter();
        let healthy = context.queue.status().borrow().healthy;
        report(&reporter, healthy).await;
        tasks.spawn(follow_health(reporter, context.clone()));
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(api::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
        };
        macro_rules! gated {
            ($service:expr) => {
                InterceptedService::new($service.max_decoding_message_size(LARGEST_REQUEST), gate.clone())
            };
        }
        let routes = Routes::new(health)
            .add_service(reflection().build_v1().map_err(refuse)?)
            .add_service(reflection().build_v1alpha().map_err(refuse)?)
            .add_service(gated!(tables_server::TablesServer::new(Handle(context.clone()))))
            .add_service(gated!(rounds_server::RoundsServer::new(Handle(context.clone()))))
            .add_service(gated!(settlements_server::SettlementsServer::new(Handle(context.clone()))))
            .add_service(gated!(audit_server::AuditServer::new(Auditing::new(context.clone()))));
        tasks.spawn(self.serve(routes, Gathering::new, context.clone()));
        Ok(())
    }

    /// Serves the metrics page, until the context says to stop.
    pub(super) async fn serve_metrics(self, context: Arc<Context>) {
        let scraped = context.clone();
        let page = metrics::page(move || {
            let context = scraped.clone();
            async move {
                METRICS.healthy.set(context.queue.status().borrow().healthy.into());
                if let Ok(open) = context.read(|archive| Ok(archive.journal.open_tables()?)).await {
                    METRICS.open_rounds.set(open as i64);
                }
            }
        });
        Self { server: self.server.accept_http1(true), ..self }
            .serve(page.into(), |socket| socket, context)
            .await;
    }

    async fn serve<S>(mut self, routes: Routes, wrap: fn(TcpStream) -> S, context: Arc<Context>)
    where
        S: AsyncRead + AsyncWrite + Connected + Unpin + Send + 'static,
    {
        let incoming = self.incoming.map(|socket| socket.map(wrap));
        if let Err(error) =
            self.server.add_routes(routes).serve_with_incoming_shutdown(incoming, context.stopped()).await
        {
            tracing::error!(%error, address = %self.address, "a listener failed");
        }
    }
}

/// Keeps the health service in step with the store, until the engine or the server stops.
async fn follow_health(reporter: HealthReporter, context: Arc<Context>) {
    let mut status = context.queue.status();
    let following = async {
        loop {
            let healthy = status.borrow_and_update().healthy;
            report(&reporter, healthy).await;
            if status.wait_for(|status| status.healthy != healthy).await.is_err() {
                return;
            }
        }
    };
    tokio::select! {
        () = following => {}
        () = context.stopped() => {}
    }
    report(&reporter, false).await;
}

async fn report(reporter: &HealthReporter, healthy: bool) {
    let serving = if healthy { ServingStatus::Serving } else { ServingStatus::NotServing };
    let services = [
        tables_server::SERVICE_NAME,
        rounds_server::SERVICE_NAME,
        settlements_server::SERVICE_NAME,
        audit_server::SERVICE_NAME,
    ];
    for service in services.into_iter().chain([""]) {
        reporter.set_service_status(service, serving).await;
    }
}
