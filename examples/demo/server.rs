//! A TLS server that gives sntrup to the clients that ask for it.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use rustls::ServerConfig;
use tokio_rustls::TlsAcceptor;

use crate::groups::{self, Group};
use crate::identity::{Identity, KeyType, SelfSigned};

/// The flags of a TLS server.
#[derive(Debug, clap::Args)]
pub struct ServerArgs {
    /// PEM file with the certificate chain, the server's own certificate first
    #[arg(long, value_name = "FILE", required_unless_present = "self_signed")]
    cert: Option<PathBuf>,

    /// PEM file with the private key, which may be the same file
    #[arg(long, value_name = "FILE", required_unless_present = "self_signed")]
    key: Option<PathBuf>,

    /// Make a certificate for localhost instead, and write it here for clients to trust
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cert", "key"])]
    self_signed: Option<PathBuf>,

    /// Accept only these groups [default: x25519_sntrup761 and rustls's own]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = groups::parse)]
    groups: Vec<Group>,
}

impl ServerArgs {
    /// Any other rustls server would do what the closure does.
    pub fn acceptor(&self) -> Result<TlsAcceptor> {
        let config = rustls_sntrup::server_config(groups::provider(&self.groups), |provider| {
            let builder = ServerConfig::builder_with_provider(provider);
            anyhow::Ok(
                self.identity()?
                    .serve(builder.with_safe_default_protocol_versions()?),
            )
        });
        Ok(Arc::new(config?).into())
    }

    fn identity(&self) -> Result<Identity> {
        match (&self.cert, &self.key, &self.self_signed) {
            (Some(cert), Some(key), None) => Identity::read(cert, key),
            (None, None, Some(path)) => {
                let made = SelfSigned::new(KeyType::Ecdsa)?;
                let written = fs::write(path, made.pem);
                written.with_context(|| format!("--self-signed {}", path.display()))?;
                Ok(made.identity)
            }
            _ => bail!("give either --cert and --key, or --self-signed"),
        }
    }
}
