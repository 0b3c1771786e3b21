//! axum, with axum-server.

use axum_server::tls_rustls::RustlsConfig;

pub fn tls(mut config: rustls::ServerConfig) -> RustlsConfig {
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    RustlsConfig::from_config(config.into())
}

pub fn renew(running: &RustlsConfig, config: rustls::ServerConfig) {
    running.reload_from_config(tls(config).get_inner());
}
