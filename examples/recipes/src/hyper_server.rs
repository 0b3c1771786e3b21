//! A server on hyper. `config` comes from `rustls_sntrup::server_config`.
//!
//! Accept each connection with this, and pass it to hyper-util's `auto::Builder`.

use std::sync::Arc;

use tokio_rustls::TlsAcceptor;

pub fn acceptor(mut config: rustls::ServerConfig) -> TlsAcceptor {
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    TlsAcceptor::from(Arc::new(config))
}
