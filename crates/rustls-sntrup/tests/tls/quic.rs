//! QUIC through quinn, over loopback. The ClientHello spans several Initial packets.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quinn::Endpoint;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::HandshakeKind::{Full, FullWithHelloRetryRequest};
use rustls::crypto::aws_lc_rs::kx_group::X25519MLKEM768;
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SupportedKxGroup};
use rustls::{Error, HandshakeKind, NamedGroup};
use rustls_sntrup::without_groups_above_sntrup;

use crate::Group;
use crate::connection::{HOST, our_client, server};
use crate::library::{AWS_LC, LIBRARIES, groups};

#[tokio::test]
async fn our_client_and_our_server_get_the_hybrid_in_one_round_trip() {
    for lib in LIBRARIES {
        let outcome = negotiate((lib.ours)(), without_groups_above_sntrup((lib.ours)())).await;
        assert_eq!(outcome, (lib.hybrid_761.name(), Full));
    }
}

#[tokio::test]
async fn our_client_stays_post_quantum_with_a_stock_server() {
    let outcome = negotiate((AWS_LC.ours)(), (AWS_LC.stock)()).await;
    assert_eq!(outcome, (X25519MLKEM768.name(), Full));
}

#[tokio::test]
async fn each_group_works() {
    for (lib, group) in groups() {
        let outcome = negotiate(lib.with(&[group]), lib.with(&[group])).await;
        assert_eq!(outcome, (group.name(), Full));
    }
}

#[tokio::test]
async fn a_server_can_ask_for_a_hybrid() {
    for lib in LIBRARIES {
        let outcome = negotiate(lib.with(&lib.hybrids()), lib.with(&[lib.hybrid_857])).await;
        assert_eq!(outcome, (lib.hybrid_857.name(), FullWithHelloRetryRequest));
    }
}

/// Connects and sends a message. quinn reports neither the group nor the kind of handshake, so
/// they are told from the calls that the groups receive.
async fn negotiate(near: CryptoProvider, far: CryptoProvider) -> (NamedGroup, HandshakeKind) {
    let (near, offered) = watch(near);
    let (far, answered) = watch(far);
    let near = QuicClientConfig::try_from(our_client(near)).unwrap();
    let far = QuicServerConfig::try_from(server(far)).unwrap();

    let loopback = (Ipv4Addr::LOCALHOST, 0).into();
    let listener = Endpoint::server(quinn::ServerConfig::with_crypto(Arc::new(far)), loopback);
    let (listener, dialler) = (listener.unwrap(), Endpoint::client(loopback).unwrap());
    let config = quinn::ClientConfig::new(Arc::new(near));
    let connecting = dialler.connect_with(config, listener.local_addr().unwrap(), HOST);
    // Any key made after this point answers a HelloRetryRequest.
    offered.lock().unwrap().clear();

    let send = async {
        let connection = connecting.unwrap().await.unwrap();
        let mut stream = connection.open_uni().await.unwrap();
        stream.write_all(b"hello").await.unwrap();
        stream.finish().unwrap();
        connection.closed().await;
    };
    let receive = async {
        let connection = listener.accept().await.unwrap().await.unwrap();
        let mut stream = connection.accept_uni().await.unwrap();
        assert_eq!(stream.read_to_end(5).await.unwrap(), b"hello");
    };
    let both = async { tokio::join!(send, receive) };
    let limit = Duration::from_secs(120);
    tokio::time::timeout(limit, both).await.unwrap();

    let answered = answered.lock().unwrap();
    assert_eq!(answered.len(), 1);
    match offered.lock().unwrap()[..] {
        [] => (answered[0], Full),
        _ => (answered[0], FullWithHelloRetryRequest),
    }
}

/// The groups that have started an exchange.
type Log = Arc<Mutex<Vec<NamedGroup>>>;

fn watch(mut provider: CryptoProvider) -> (CryptoProvider, Log) {
    let log = Log::default();
    for group in &mut provider.kx_groups {
        *group = Box::leak(Box::new(Watched(*group, log.clone())));
    }
    (provider, log)
}

#[derive(Debug)]
struct Watched(Group, Log);

impl SupportedKxGroup for Watched {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.1.lock().unwrap().push(self.name());
        self.0.start()
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        self.1.lock().unwrap().push(self.name());
        self.0.start_and_complete(share)
    }

    fn name(&self) -> NamedGroup {
        self.0.name()
    }
}
