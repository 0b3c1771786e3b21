//! quinn, in place of its `with_root_certificates` and `with_single_cert`. These keep 0-RTT, as those do.
//!
//! Pass `rustls_sntrup::provider()`, or `strict_provider()` to refuse every peer without sntrup.

use std::{error::Error, sync::Arc};

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{RootCertStore, crypto::CryptoProvider, version::TLS13};

pub fn client(
    provider: CryptoProvider,
    roots: RootCertStore,
) -> Result<quinn::ClientConfig, Box<dyn Error>> {
    let mut config = rustls_sntrup::client_config(provider, |provider| {
        rustls::ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&[&TLS13])
            .map(|builder| builder.with_root_certificates(roots).with_no_client_auth())
    })?;
    config.enable_early_data = true;
    let config = QuicClientConfig::try_from(config)?;
    Ok(quinn::ClientConfig::new(Arc::new(config)))
}

pub fn server(
    provider: CryptoProvider,
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
) -> Result<quinn::ServerConfig, Box<dyn Error>> {
    let mut config = rustls_sntrup::server_config(provider, |provider| {
        rustls::ServerConfig::builder_with_provider(provider)
            .with_protocol_versions(&[&TLS13])?
            .with_no_client_auth()
            .with_single_cert(chain, key)
    })?;
    config.max_early_data_size = u32::MAX;
    let config = QuicServerConfig::try_from(config)?;
    Ok(quinn::ServerConfig::with_crypto(Arc::new(config)))
}
