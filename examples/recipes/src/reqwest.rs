//! reqwest, which keeps its trust in the system's roots, and its HTTP/2.
//!
//! It then ignores its own TLS options, such as those for more roots, a client certificate or a minimum
//! version. Set those in the closure. With `http1_only`, or without reqwest's `http2` feature, leave
//! `h2` out.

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
