//! quinn. It reports neither the group nor a retry, so both are told from the calls that the groups
//! receive at our end.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use quinn::{ConnectionError, Endpoint};
use rustls::crypto::aws_lc_rs::kx_group::{X25519, X25519MLKEM768};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, CryptoProvider, SupportedKxGroup};
use rustls::{Error, NamedGroup, ProtocolVersion};
use rustls_sntrup::*;

use crate::bounded;
use crate::identity::*;

type Group = &'static dyn SupportedKxGroup;

fn client(provider: CryptoProvider) -> quinn::ClientConfig {
    sntrup_recipes::quinn::client(provider, roots()).unwrap()
}

fn server(provider: CryptoProvider) -> quinn::ServerConfig {
    sntrup_recipes::quinn::server(provider, chain(), key()).unwrap()
}

fn stock_client() -> quinn::ClientConfig {
    quinn::ClientConfig::with_root_certificates(roots().into()).unwrap()
}

fn stock_server() -> quinn::ServerConfig {
    quinn::ServerConfig::with_single_cert(chain(), key()).unwrap()
}

fn with(groups: &[Group]) -> CryptoProvider {
    CryptoProvider {
        kx_groups: groups.to_vec(),
        ..provider()
    }
}

#[tokio::test]
async fn our_ends_get_the_hybrid_in_one_round_trip() {
    for provider in [aws_lc_rs::provider, ring::provider, strict_provider] {
        let (near, log) = watch(provider());
        connect(client(near), server(provider()), &log)
            .await
            .unwrap();
        assert_eq!(log.take(), [Call::Finish(X25519_SNTRUP761.name())]);
    }
}

#[tokio::test]
async fn a_stock_peer_gets_ml_kem_in_one_round_trip() {
    let (near, log) = watch(provider());
    connect(client(near), stock_server(), &log).await.unwrap();
    assert_eq!(log.take(), [Call::Finish(X25519MLKEM768.name())]);

    // A stock client's first flight has this share, and a retry would not ask for it again.
    let (far, log) = watch(provider());
    connect(stock_client(), server(far), &log).await.unwrap();
    assert_eq!(log.take(), [Call::Answer(X25519MLKEM768.name())]);
}

#[tokio::test]
async fn each_group_works() {
    let pure = [
        SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277,
    ];
    let hybrids = [X25519_SNTRUP857, ring::X25519_SNTRUP857];
    for group in [&pure[..], &hybrids].concat() {
        let (near, log) = watch(with(&[group]));
        connect(client(near), server(with(&[group])), &log)
            .await
            .unwrap();
        assert_eq!(log.take(), [Call::Finish(group.name())]);
    }
}

#[tokio::test]
async fn a_server_can_ask_for_a_hybrid() {
    let (near, log) = watch(with(&[X25519_SNTRUP761, X25519_SNTRUP857, X25519MLKEM768]));
    let far = server(with(&[X25519_SNTRUP857, X25519MLKEM768]));
    connect(client(near), far, &log).await.unwrap();
    let group = X25519_SNTRUP857.name();
    assert_eq!(log.take(), [Call::Start(group), Call::Finish(group)]);
}

#[tokio::test]
async fn strict_ends_refuse_all_others() {
    for (near, far) in [
        (client(with(&[X25519])), server(strict_provider())),
        (stock_client(), server(strict_provider())),
        (client(strict_provider()), stock_server()),
    ] {
        let error = connect(near, far, &Log::default()).await.unwrap_err();
        assert!(error.to_string().contains("NoKxGroupsInCommon"), "{error}");
    }
}

#[tokio::test]
async fn later_connections_take_no_round_trip_as_before() {
    for (near, far) in [
        (stock_client(), stock_server()),
        (client(provider()), server(provider())),
        (client(provider()), stock_server()),
        (stock_client(), server(provider())),
    ] {
        for early in [false, true] {
            let outcome = connect(near.clone(), far.clone(), &Log::default()).await;
            assert_eq!(outcome, Ok(early));
        }
    }
}

/// Has a message echoed, and returns whether the server took it as early data. `log` keeps what
/// follows the client's first flight.
async fn connect(
    near: quinn::ClientConfig,
    far: quinn::ServerConfig,
    log: &Log,
) -> Result<bool, ConnectionError> {
    let loopback = (Ipv4Addr::LOCALHOST, 0).into();
    let listener = Endpoint::server(far, loopback).unwrap();
    let dialler = Endpoint::client(loopback).unwrap();
    let connecting = dialler.connect_with(near, listener.local_addr().unwrap(), HOST);
    log.take();

    tokio::spawn(async move {
        let connection = listener.accept().await?.await.ok()?;
        let (mut out, mut input) = connection.accept_bi().await.ok()?;
        out.write_all(&input.read_to_end(5).await.ok()?)
            .await
            .ok()?;
        out.finish().ok()?;
        Some(connection.closed().await)
    });

    let talk = async {
        let (connection, accepted) = match connecting.unwrap().into_0rtt() {
            Ok((connection, accepted)) => (connection, Some(accepted)),
            Err(connecting) => (connecting.await?, None),
        };
        let (mut out, mut input) = connection.open_bi().await?;
        out.write_all(b"hello").await.unwrap();
        out.finish().unwrap();
        assert_eq!(input.read_to_end(5).await.unwrap(), b"hello");
        // Waits for the tickets, which follow the handshake.
        while connection.stats().frame_rx.handshake_done == 0 {
            tokio::task::yield_now().await;
        }
        Ok(match accepted {
            Some(accepted) => accepted.await,
            None => false,
        })
    };
    bounded(talk).await
}

#[derive(Debug, PartialEq)]
enum Call {
    /// After the first flight, this answers a HelloRetryRequest.
    Start(NamedGroup),
    Finish(NamedGroup),
    Answer(NamedGroup),
}

#[derive(Clone, Debug, Default)]
struct Log(Arc<Mutex<Vec<Call>>>);

impl Log {
    fn add(&self, call: Call) {
        self.0.lock().unwrap().push(call);
    }

    fn take(&self) -> Vec<Call> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

fn watch(mut provider: CryptoProvider) -> (CryptoProvider, Log) {
    let log = Log::default();
    for group in &mut provider.kx_groups {
        *group = Box::leak(Box::new(Watched(*group, log.clone())));
    }
    (provider, log)
}

#[derive(Debug)]
struct Watched<T>(T, Log);

impl SupportedKxGroup for Watched<Group> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        self.1.add(Call::Start(self.name()));
        Ok(Box::new(Watched(self.0.start()?, self.1.clone())))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        self.1.add(Call::Answer(self.name()));
        self.0.start_and_complete(share)
    }

    fn name(&self) -> NamedGroup {
        self.0.name()
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        self.0.usable_for_version(version)
    }
}

impl ActiveKeyExchange for Watched<Box<dyn ActiveKeyExchange>> {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<rustls::crypto::SharedSecret, Error> {
        self.1.add(Call::Finish(self.group()));
        self.0.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        self.0.pub_key()
    }

    fn group(&self) -> NamedGroup {
        self.0.group()
    }
}
