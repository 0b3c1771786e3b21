//! A TLS client that offers sntrup.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, RootCertStore};
use tokio::net::TcpStream;

use crate::groups::{self, Group};
use crate::pem;

/// How long a client that makes one request waits for all of it.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The flags of a TLS client.
#[derive(Debug, clap::Args)]
pub struct ClientArgs {
    /// PEM file with the certificates to trust
    #[arg(long, value_name = "FILE")]
    ca: PathBuf,

    /// Offer only these groups, best first [default: x25519_sntrup761, then rustls's own]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = groups::parse)]
    groups: Vec<Group>,
}

impl ClientArgs {
    /// Any other rustls client would do what the closure does.
    pub fn config(&self) -> Result<ClientConfig> {
        rustls_sntrup::client_config(groups::provider(&self.groups), |provider| {
            Ok(ClientConfig::builder_with_provider(provider)
                .with_safe_default_protocol_versions()?
                .with_root_certificates(read_ca(&self.ca)?)
                .with_no_client_auth())
        })
    }
}

/// Reads the file given as `--ca`.
pub fn read_ca(path: &Path) -> Result<RootCertStore> {
    pem::roots(path).with_context(|| format!("--ca {}", path.display()))
}

/// A host and a port, such as `localhost:8443` or `[::1]:8443`.
#[derive(Clone, Debug)]
pub struct Address {
    /// The name or IP address, which a server's certificate must match.
    pub host: ServerName<'static>,
    /// The TCP port.
    pub port: u16,
}

impl Address {
    /// Opens a TCP connection that sends small writes at once.
    pub async fn connect(&self) -> Result<TcpStream> {
        let tcp = TcpStream::connect((&*self.host.to_str(), self.port)).await;
        let tcp = tcp.with_context(|| format!("cannot connect to {self}"))?;
        tcp.set_nodelay(true)?;
        Ok(tcp)
    }
}

impl FromStr for Address {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (host, port) = text.rsplit_once(':').context("expected HOST:PORT")?;
        let bracketed = host.strip_prefix('[').and_then(|ip| ip.strip_suffix(']'));
        ensure!(
            bracketed.is_some() || !host.contains(':'),
            "expected HOST:PORT, with any IPv6 address in brackets"
        );
        let host = ServerName::try_from(bracketed.unwrap_or(host));
        Ok(Self {
            host: host.context("the host is not valid")?.to_owned(),
            port: port.parse().context("the port is not valid")?,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.to_str() {
            ipv6 if ipv6.contains(':') => write!(f, "[{ipv6}]:{}", self.port),
            host => write!(f, "{host}:{}", self.port),
        }
    }
}
