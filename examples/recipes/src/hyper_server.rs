//! A server on hyper, with tokio-rustls.

use std::sync::Arc;

use tokio_rustls::TlsAcceptor;

pub fn acceptor(mut config: rustls::ServerConfig) -> TlsAcceptor {
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    TlsAcceptor::from(Arc::new(config))
}
