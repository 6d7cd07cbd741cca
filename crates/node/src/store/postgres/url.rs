//! Where the database is and how to trust it. No error or log line shows the password.
//!
//! TLS is never used without checking the server's certificate and name, and is left out only on this machine
//! or when the URL says so. That is stricter than libpq, whose default trusts any server.

use std::{convert::Infallible, env, fmt, net::IpAddr, str::FromStr, sync::Arc, time::Duration};

use percent_encoding::percent_decode_str;
use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio_postgres::{
    Config,
    config::{Host, SslMode},
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::error::causes;

/// libpq's variables that would change where it connects, or how safely.
const IGNORED_VARIABLES: [&str; 10] = [
    "PGHOST",
    "PGHOSTADDR",
    "PGPORT",
    "PGDATABASE",
    "PGUSER",
    "PGPASSFILE",
    "PGSERVICE",
    "PGOPTIONS",
    "PGSSLCRL",
    "PGCHANNELBINDING",
];

/// A PostgreSQL URL, such as `postgres://cutcard@db1,db2/cutcard?sslrootcert=ca.pem`.
///
/// It is checked when it is used and not when it is parsed, since a parser of flags or settings would quote a bad
/// one, password and all.
#[derive(Clone, PartialEq, Eq)]
pub struct DatabaseUrl(String);

impl FromStr for DatabaseUrl {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.into()))
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DatabaseUrl(..)")
    }
}

/// What a URL says. It displays as its hosts and its database.
pub(super) struct Target {
    pub(super) servers: Vec<Address>,
    database: String,
}

/// How to reach one of a URL's hosts.
#[derive(Clone)]
pub(super) struct Address {
    /// Its host and port, or the folder of its socket.
    pub(super) name: String,
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

/// The parameters that the driver leaves to us.
struct Tls {
    mode: Option<String>,
    roots: Option<String>,
    certificate: Option<String>,
    key: Option<String>,
}

impl DatabaseUrl {
    pub(super) fn target(&self) -> Result<Target, String> {
        for name in IGNORED_VARIABLES.into_iter().filter(|name| env::var_os(name).is_some()) {
            tracing::warn!("{name} is set, but cutcard does not read it: the database's URL alone counts");
        }
        self.target_in(|name| env::var(name).ok().filter(|value| !value.is_empty()))
    }

    /// Whether it can be read, taken alone.
    pub(crate) fn is_sound(&self) -> bool {
        self.target_in(|_| None).is_ok()
    }

    /// What the URL leaves out comes from the environment, whose values `variable` gives.
    fn target_in(&self, variable: impl Fn(&str) -> Option<String>) -> Result<Target, String> {
        let url = self.0.trim();
        let rest = url.strip_prefix("postgres://").or_else(|| url.strip_prefix("postgresql://"));
        let rest = rest.ok_or("write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE")?;
        // Otherwise a part of the password would be taken for a host, and be shown as one.
        if rest.rsplit_once('@').is_some_and(|(login, _)| login.contains(['@', '/', '?'])) {
            return Err("write @, / and ? in its user, password or parameters as %40, %2F and %3F".into());
        }
        let (address, parameters) = url.split_once('?').unwrap_or((url, ""));
        let mut tls = Tls {
            mode: variable("PGSSLMODE"),
            roots: variable("PGSSLROOTCERT"),
            certificate: variable("PGSSLCERT"),
            key: variable("PGSSLKEY"),
        };
        let others: Vec<&str> =
            parameters.split('&').filter(|pair| !pair.is_empty() && !tls.take(pair)).collect();
        let mut config: Config =
            format!("{address}?{}", others.join("&")).parse().map_err(|why| causes(&why))?;
        if config.get_hosts().is_empty() {
            return Err("it names no host".into());
        }

        let encrypted = match tls.mode.as_deref() {
            Some("disable") => false,
            Some("require" | "verify-ca" | "verify-full") => true,
            None | Some("prefer" | "allow") => tls.roots.is_some() || !is_local(&config),
            Some(_) => return Err("its sslmode, or PGSSLMODE, must be disable or verify-full".into()),
        };
        config.ssl_mode(if encrypted { SslMode::Require } else { SslMode::Disable });
        if config.get_application_name().is_none() {
            config.application_name("cutcard");
        }
        if let (None, Some(password)) = (config.get_password(), variable("PGPASSWORD")) {
            config.password(password);
        }
        let tls = if encrypted { tls.client(tls.trusted()?) } else { tls.client(RootCertStore::empty()) };
        if let (None, Some(seconds)) = (config.get_connect_timeout(), variable("PGCONNECT_TIMEOUT")) {
            let seconds =
                seconds.trim().parse().map_err(|_| "PGCONNECT_TIMEOUT must be a number of seconds")?;
            if seconds > 0 {
                config.connect_timeout(Duration::from_secs(seconds));
            }
        }
        let database = config.get_dbname().or(config.get_user()).unwrap_or_default().into();
        Ok(Target { servers: each_host(&config, &MakeRustlsConnect::new(tls?))?, database })
    }
}

/// The driver would try all hosts under one limit, and report only the last one's error.
fn each_host(all: &Config, tls: &MakeRustlsConnect) -> Result<Vec<Address>, String> {
    let (hosts, ports, numeric) = (all.get_hosts(), all.get_ports(), all.get_hostaddrs());
    if ![0, 1, hosts.len()].contains(&ports.len()) || ![0, hosts.len()].contains(&numeric.len()) {
        return Err("give one port and one hostaddr for each host".into());
    }
    let mut shared = Config::new();
    macro_rules! copy {
        ($($set:ident = $value:expr),* $(,)?) => { $(if let Some(value) = $value { shared.$set(value); })* };
    }
    copy!(
        user = all.get_user(),
        password = all.get_password(),
        dbname = all.get_dbname(),
        options = all.get_options(),
        application_name = all.get_application_name(),
        connect_timeout = all.get_connect_timeout().copied(),
        tcp_user_timeout = all.get_tcp_user_timeout().copied(),
        keepalives_interval = all.get_keepalives_interval(),
        keepalives_retries = all.get_keepalives_retries(),
    );
    shared
        .ssl_mode(all.get_ssl_mode())
        .ssl_negotiation(all.get_ssl_negotiation())
        .channel_binding(all.get_channel_binding());
    shared.keepalives(all.get_keepalives()).keepalives_idle(all.get_keepalives_idle());

    let address = |(at, host): (usize, &Host)| {
        let (mut config, port) = (shared.clone(), *ports.get(at).or(ports.first()).unwrap_or(&5432));
        if let Some(&numeric) = numeric.get(at) {
            config.hostaddr(numeric);
        }
        let name = match host {
            Host::Tcp(name) => {
                config.host(name).port(port);
                format!("{name}:{port}")
            }
            #[cfg(unix)]
            Host::Unix(folder) => {
                config.host_path(folder).port(port);
                folder.display().to_string()
            }
        };
        Address { name, config, tls: tls.clone() }
    };
    Ok(hosts.iter().enumerate().map(address).collect())
}

fn is_local(config: &Config) -> bool {
    let is_local = |host: &Host| match host {
        Host::Tcp(name) => name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    config.get_hosts().iter().all(is_local) && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

impl Tls {
    /// Keeps a `name=value` pair if it is one of ours.
    fn take(&mut self, pair: &str) -> bool {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let field = match name {
            "sslmode" => &mut self.mode,
            "sslrootcert" => &mut self.roots,
            "sslcert" => &mut self.certificate,
            "sslkey" => &mut self.key,
            _ => return false,
        };
        *field = Some(percent_decode_str(value).decode_utf8_lossy().into());
        true
    }

    fn trusted(&self) -> Result<RootCertStore, String> {
        let mut trusted = RootCertStore::empty();
        trusted.add_parsable_certificates(match self.roots.as_deref() {
            None | Some("system") => rustls_native_certs::load_native_certs().certs,
            Some(path) => certificates(path)?,
        });
        if trusted.is_empty() {
            return Err("no certificate authority is trusted: name one's PEM file with sslrootcert".into());
        }
        Ok(trusted)
    }

    #[expect(deprecated, reason = "ring is what the gRPC side uses, though it has no post-quantum exchange")]
    fn client(&self, trusted: RootCertStore) -> Result<ClientConfig, String> {
        let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions()
            .map_err(|why| why.to_string())?
            .with_root_certificates(trusted);
        let mut client = match (&self.certificate, &self.key) {
            (None, None) => builder.with_no_client_auth(),
            (Some(certificate), Some(path)) => {
                // The parser's own errors quote the file.
                let key = PrivateKeyDer::from_pem_slice(&read_pem(path)?)
                    .map_err(|_| format!("cannot read an unencrypted PEM key from {path}"))?;
                builder
                    .with_client_auth_cert(certificates(certificate)?, key)
                    .map_err(|why| format!("cannot use {certificate} with {path}: {why}"))?
            }
            _ => return Err("sslcert and sslkey go together".into()),
        };
        client.alpn_protocols = vec![b"postgresql".into()];
        Ok(client)
    }
}

fn read_pem(path: &str) -> Result<Vec<u8>, String> {
    std::fs::File::open(path)
        .and_then(crate::text::read_pem)
        .map_err(|why| format!("cannot read {path}: {why}"))
}

fn certificates(path: &str) -> Result<Vec<CertificateDer<'static>>, String> {
    let found: Option<Vec<_>> = CertificateDer::pem_slice_iter(&read_pem(path)?).map(Result::ok).collect();
    found.filter(|found| !found.is_empty()).ok_or_else(|| format!("{path} is not a file of PEM certificates"))
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.servers.iter().map(|server| server.name.as_str()).collect();
        write!(f, "the database {:?} at {}", self.database, names.join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(url: &str) -> Result<Target, String> {
        DatabaseUrl(url.into()).target_in(|_| None)
    }

    #[test]
    fn tls_is_left_out_only_on_this_machine_or_on_request() {
        for (url, encrypted) in [
            ("postgres://u@localhost/d", false),
            ("postgresql://u@127.0.0.1:1,[::1]:2/d", false),
            ("postgres://u@%2Frun%2Fpostgresql/d", false),
            ("postgres://u@db.example/d?sslmode=disable&connect_timeout=1", false),
            ("postgres://u@db.example/d", true),
            ("postgres://u@db.example/d?sslmode=prefer", true),
            ("postgres://u@localhost,db.example/d", true),
            ("postgres://u@localhost/d?hostaddr=192.0.2.1", true),
            ("postgres://u@localhost/d?sslmode=require", true),
        ] {
            let found = match target(url) {
                Ok(target) => target.servers[0].config.get_ssl_mode() == SslMode::Require,
                Err(why) => why.contains("no certificate authority"),
            };
            assert_eq!(found, encrypted, "{url}");
        }
    }

    #[test]
    fn the_environment_fills_in_what_the_url_leaves_out() {
        let read = |url: &str, name: &str, value: &str| {
            let target = DatabaseUrl(url.into()).target_in(|asked| (asked == name).then(|| value.into()));
            target.map(|mut target| target.servers.pop().unwrap().config)
        };
        let mode = |url, value| read(url, "PGSSLMODE", value).unwrap().get_ssl_mode();
        assert_eq!(mode("postgres://db.example/d", "disable"), SslMode::Disable);
        assert_eq!(mode("postgres://localhost/d?sslmode=disable", "verify-full"), SslMode::Disable);
        assert!(read("postgres://localhost/d", "PGSSLMODE", "yes").unwrap_err().contains("PGSSLMODE"));
        assert!(
            read("postgres://localhost/d", "PGSSLROOTCERT", "absent.pem").unwrap_err().contains("absent.pem")
        );
        for (url, seconds) in
            [("postgres://localhost,127.0.0.1/d", 7), ("postgres://localhost/d?connect_timeout=2", 2)]
        {
            let config = read(url, "PGCONNECT_TIMEOUT", "7").unwrap();
            assert_eq!(config.get_connect_timeout(), Some(&Duration::from_secs(seconds)));
        }
    }

    #[test]
    fn a_bad_url_is_refused_with_its_cause_and_without_its_password() {
        for (url, cause) in [
            ("host=db password=hunter2", "write it as postgres://"),
            ("postgres://u:x@hunter2@localhost/d", "%40"),
            ("postgres://u:x/hunter2@localhost/d", "%2F"),
            ("postgres://localhost/d?password=x@hunter2", "%40"),
            ("postgres://u:hunter2/d", "port"),
            ("postgres://u:hunter2@/d", "no host"),
            ("postgres://u:hunter2@localhost/d?colour=red", "colour"),
            ("postgres://u:hunter2@localhost/d?sslmode=yes", "sslmode"),
            ("postgres://u:hunter2@localhost/d?sslrootcert=missing.pem", "missing.pem"),
            ("postgres://u:hunter2@localhost/d?sslcert=c.pem", "go together"),
        ] {
            let why = target(url).err().unwrap();
            assert!(why.contains(cause) && !why.contains("hunter2"), "{url}: {why}");
        }
        let url = DatabaseUrl("postgres://u:hunter2@localhost:1,127.0.0.1/d".into());
        assert_eq!(
            format!("{url:?} {}", url.target().unwrap()),
            "DatabaseUrl(..) the database \"d\" at localhost:1, 127.0.0.1:5432"
        );
    }
}
