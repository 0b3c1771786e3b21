//! A client on tonic. `config` comes from `rustls_sntrup::client_config`.
//!
//! tonic's TLS settings take no rustls configuration, so TLS moves to the connector, and the TCP settings
//! with it. Give an `https://` endpoint with no `tls_config`.

use hyper_rustls::HttpsConnectorBuilder;
use hyper_util::client::legacy::connect::HttpConnector;
use tonic::transport::{Channel, Endpoint, Error};

pub async fn channel(endpoint: Endpoint, config: rustls::ClientConfig) -> Result<Channel, Error> {
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    tcp.set_nodelay(true);
    tcp.set_connect_timeout(endpoint.get_connect_timeout());
    let connector = HttpsConnectorBuilder::new()
        .with_tls_config(config)
        .https_only()
        .enable_http2()
        .wrap_connector(tcp);
    Channel::connect(connector, endpoint).await
}
