//! A client on hyper. `config` comes from `rustls_sntrup::client_config`.
//!
//! hyper-rustls sets ALPN itself, and panics if `config` already has it.

use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::{Client, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;

pub fn client(config: rustls::ClientConfig) -> Client<HttpsConnector<HttpConnector>, String> {
    let connector = HttpsConnectorBuilder::new()
        .with_tls_config(config)
        .https_only()
        .enable_all_versions()
        .build();
    Client::builder(TokioExecutor::new()).build(connector)
}
