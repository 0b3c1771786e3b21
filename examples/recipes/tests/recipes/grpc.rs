//! tonic. Its own TLS refuses a peer unless ALPN has chosen HTTP/2.

use std::net::SocketAddr;

use sntrup_recipes::{tonic_client, tonic_server};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Certificate, ClientTlsConfig, Identity, ServerTlsConfig};
use tonic::transport::{Channel, Endpoint, Server};
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;
use tonic_health::server::health_reporter;

use crate::bounded;
use crate::identity::*;
use crate::tap::{self, HYBRID, Hellos, ML_KEM};

async fn our_tonic() -> SocketAddr {
    let (listener, address) = tap::listen().await;
    let incoming = tonic_server::incoming(listener, our_server());
    let router = Server::builder().add_service(health_reporter().1);
    tokio::spawn(router.serve_with_incoming(incoming));
    address
}

async fn stock_tonic() -> SocketAddr {
    let (listener, address) = tap::listen().await;
    let identity = Identity::from_pem(IDENTITY.cert.pem(), IDENTITY.signing_key.serialize_pem());
    let server = Server::builder().tls_config(ServerTlsConfig::new().identity(identity));
    let router = server.unwrap().add_service(health_reporter().1);
    tokio::spawn(router.serve_with_incoming(TcpIncoming::from(listener)));
    address
}

async fn our_channel(endpoint: Endpoint) -> Channel {
    tonic_client::channel(endpoint, our_client()).await.unwrap()
}

async fn stock_channel(endpoint: Endpoint) -> Channel {
    let tls = ClientTlsConfig::new().ca_certificate(Certificate::from_pem(IDENTITY.cert.pem()));
    endpoint.tls_config(tls).unwrap().connect().await.unwrap()
}

async fn call(server: SocketAddr, connect: impl AsyncFnOnce(Endpoint) -> Channel) -> Hellos {
    let (hellos, status) = tap::watch(server, async |url| {
        let mut client = HealthClient::new(connect(Endpoint::from_shared(url).unwrap()).await);
        let reply = client.check(HealthCheckRequest::default()).await;
        reply.unwrap().into_inner().status()
    })
    .await;
    assert_eq!(status, ServingStatus::Serving);
    hellos
}

#[tokio::test]
async fn each_pairing_gets_its_group_in_one_round_trip() {
    bounded(async {
        let (ours, stock) = (our_tonic().await, stock_tonic().await);
        assert_eq!(call(stock, stock_channel).await, [ML_KEM]);
        assert_eq!(call(ours, our_channel).await, [HYBRID]);
        assert_eq!(call(ours, stock_channel).await, [ML_KEM]);
        assert_eq!(call(stock, our_channel).await, [ML_KEM]);
    })
    .await;
}

#[tokio::test]
async fn both_ends_name_http_2() {
    bounded(async {
        let mut config = our_client();
        config.alpn_protocols = vec![b"http/1.1".to_vec(), b"h2".to_vec()];
        let tcp = TcpStream::connect(our_tonic().await).await.unwrap();
        let connector = TlsConnector::from(std::sync::Arc::new(config));
        let tls = connector.connect(HOST.try_into().unwrap(), tcp).await;
        assert_eq!(tls.unwrap().get_ref().1.alpn_protocol(), Some(&b"h2"[..]));

        let (listener, address) = tap::listen().await;
        let endpoint = Endpoint::from_shared(format!("https://{address}")).unwrap();
        tokio::spawn(tonic_client::channel(endpoint, our_client()));
        let acceptor = sntrup_recipes::hyper_server::acceptor(our_server());
        let tls = acceptor.accept(listener.accept().await.unwrap().0).await;
        assert_eq!(tls.unwrap().get_ref().1.alpn_protocol(), Some(&b"h2"[..]));
    })
    .await;
}

#[tokio::test]
async fn a_silent_client_and_a_broken_one_hold_up_no_other() {
    bounded(async {
        let server = our_tonic().await;
        let _silent = TcpStream::connect(server).await.unwrap();
        drop(TcpStream::connect(server).await.unwrap());
        assert_eq!(call(server, our_channel).await, [HYBRID]);
    })
    .await;
}
