//! reqwest.

use rustls_platform_verifier::BuilderVerifierExt;

pub fn builder() -> Result<reqwest::ClientBuilder, rustls::Error> {
    let mut config = rustls_sntrup::client_config(rustls_sntrup::provider(), |provider| {
        rustls::ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_platform_verifier()
            .map(|builder| builder.with_no_client_auth())
    })?;
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(reqwest::Client::builder().tls_backend_preconfigured(config))
}
