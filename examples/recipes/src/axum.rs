//! axum, with axum-server. `config` comes from `rustls_sntrup::server_config`.
//!
//! Serve with `axum_server::bind_rustls(address, tls(config))`. Without the ALPN line, HTTP/2 is lost.
//! Renew certificates as shown: `reload_from_pem_file` and its kin build a stock configuration, and so
//! drop sntrup.

use axum_server::tls_rustls::RustlsConfig;

pub fn tls(mut config: rustls::ServerConfig) -> RustlsConfig {
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    RustlsConfig::from_config(config.into())
}

pub fn renew(running: &RustlsConfig, config: rustls::ServerConfig) {
    running.reload_from_config(tls(config).get_inner());
}
