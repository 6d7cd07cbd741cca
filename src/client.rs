//! A connection to a running service, and the reading of its refusals.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    time::Duration,
};

use tonic::{
    Status,
    metadata::AsciiMetadataValue,
    service::{Interceptor, interceptor::InterceptedService},
    transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Identity},
};
use tonic_types::StatusExt;

use crate::api::{
    audit_client::AuditClient, rounds_client::RoundsClient, settlements_client::SettlementsClient,
    tables_client::TablesClient,
};

/// How long a service may take to accept a connection, or to answer a ping while a call waits.
const PATIENCE: Duration = Duration::from_secs(10);
/// A proof can be larger than gRPC's usual limit of 4 MB.
const LARGEST_PROOF: usize = 64 << 20;

/// One connection, which its clones share. It reconnects by itself, and a call on it fails after 15 seconds without
/// a sign of life from the service.
#[derive(Clone, Debug)]
pub struct Client(Connection);

/// A channel that sends the API key with every call.
pub type Connection = InterceptedService<Channel, Bearer>;

/// What it takes to be let in by a service that has API keys or TLS.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reaching a running service")]
#[non_exhaustive]
pub struct Target {
    /// The API key, if the service has keys. The environment keeps it out of the list of processes.
    #[arg(long, env = "CUTCARD_API_KEY", hide_env_values = true, value_name = "KEY")]
    pub api_key: Option<String>,
    /// Use TLS, and trust the certificates in this PEM file.
    #[arg(long, env = "CUTCARD_SERVER_CA", value_name = "FILE")]
    pub server_ca: Option<PathBuf>,
    /// For mutual TLS: this client's certificate, in PEM.
    #[arg(long, env = "CUTCARD_CLIENT_CERT", value_name = "FILE", requires_all = ["client_key", "server_ca"])]
    pub client_cert: Option<PathBuf>,
    /// For mutual TLS: that certificate's private key, in PEM.
    #[arg(long, env = "CUTCARD_CLIENT_KEY", value_name = "FILE", requires = "client_cert")]
    pub client_key: Option<PathBuf>,
}

/// Adds the `authorization` header, if there is a key.
#[derive(Clone)]
pub struct Bearer(Option<AsciiMetadataValue>);

/// Why there is no connection.
#[derive(Debug, thiserror::Error)]
#[error("cannot reach a cutcard service at {address}")]
pub struct ConnectError {
    address: String,
    source: Cause,
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

impl Target {
    /// Connects to `address`, such as `127.0.0.1:50051` or `https://casino.example:50051`.
    pub async fn connect(&self, address: &str) -> Result<Client, ConnectError> {
        self.open(address).await.map_err(|source| ConnectError { address: address.into(), source })
    }

    async fn open(&self, address: &str) -> Result<Client, Cause> {
        let read = |path: &Path| {
            fs::File::open(path)
                .and_then(crate::text::read_pem)
                .map_err(|why| format!("cannot read {}: {why}", path.display()))
        };
        let scheme = if self.server_ca.is_some() { "https" } else { "http" };
        let host = match address.split_once("://") {
            None => address,
            Some((given, host)) if given == scheme => host,
            Some(_) => {
                return Err("an https address needs --server-ca, and an http address takes none".into());
            }
        };
        let mut endpoint = Endpoint::from_shared(format!("{scheme}://{host}"))?
            .connect_timeout(PATIENCE)
            .http2_keep_alive_interval(PATIENCE / 2)
            .keep_alive_timeout(PATIENCE);
        if let Some(authority) = &self.server_ca {
            let mut tls = ClientTlsConfig::new()
                .timeout(PATIENCE)
                .ca_certificate(Certificate::from_pem(read(authority)?));
            if let (Some(certificate), Some(key)) = (&self.client_cert, &self.client_key) {
                tls = tls.identity(Identity::from_pem(read(certificate)?, read(key)?));
            }
            endpoint = endpoint.tls_config(tls)?;
        }
        let mut header: Option<AsciiMetadataValue> = match &self.api_key {
            Some(key) => {
                Some(format!("Bearer {}", key.trim()).parse().map_err(|_| "the API key is not plain text")?)
            }
            None => None,
        };
        header.iter_mut().for_each(|header| header.set_sensitive(true));
        Ok(Client(InterceptedService::new(endpoint.connect().await?, Bearer(header))))
    }
}

impl Client {
    /// Connects to a service that has neither API keys nor TLS.
    pub async fn connect(address: &str) -> Result<Self, ConnectError> {
        Target::default().connect(address).await
    }

    /// The `Tables` calls.
    pub fn tables(&self) -> TablesClient<Connection> {
        TablesClient::new(self.0.clone())
    }

    /// The `Rounds` calls.
    pub fn rounds(&self) -> RoundsClient<Connection> {
        RoundsClient::new(self.0.clone())
    }

    /// The `Settlements` calls.
    pub fn settlements(&self) -> SettlementsClient<Connection> {
        SettlementsClient::new(self.0.clone())
    }

    /// The `Audit` calls.
    pub fn audit(&self) -> AuditClient<Connection> {
        AuditClient::new(self.0.clone()).max_decoding_message_size(LARGEST_PROOF)
    }

    /// The connection itself, for the services beside the API, such as gRPC's health.
    pub fn connection(&self) -> Connection {
        self.0.clone()
    }
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: tonic::Request<()>) -> Result<tonic::Request<()>, Status> {
        if let Some(header) = &self.0 {
            request.metadata_mut().insert("authorization", header.clone());
        }
        Ok(request)
    }
}

impl fmt::Debug for Bearer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Bearer(..)")
    }
}

/// The stable reason of a refusal, such as `BETTING_CLOSED`. A failure on the way has none.
pub fn reason(status: &Status) -> Option<String> {
    Some(status.get_details_error_info()?.reason)
}

/// Whether no call under that id happened, or ever will.
pub fn is_final(status: &Status) -> bool {
    says(status, "final") == Some(true)
}

/// Whether what was debited for this request is to be given back.
pub fn is_refundable(status: &Status) -> bool {
    says(status, "refund") == Some(true)
}

/// Whether the same request is worth sending again, as it is after any failure on the way.
pub fn is_retryable(status: &Status) -> bool {
    says(status, "retryable").unwrap_or_else(|| !is_final(status))
}

fn says(status: &Status, key: &str) -> Option<bool> {
    status.get_details_error_info()?.metadata.get(key)?.parse().ok()
}
