//! The recommended client.

use rustls::{ClientConfig, Error, RootCertStore};

pub fn config(roots: RootCertStore) -> Result<ClientConfig, Error> {
    rustls_sntrup::client_config(rustls_sntrup::provider(), |provider| {
        Ok(ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth())
    })
}
