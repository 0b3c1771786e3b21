//! A client and a server joined by a buffer.

use std::io::{Read, Write};
use std::slice::Chunks;
use std::sync::{Arc, LazyLock};

use rcgen::{CertifiedKey, KeyPair};
use rustls::crypto::CryptoProvider;
use rustls::server::Acceptor;
use rustls::{ALL_VERSIONS, HandshakeKind, ServerConnection, SupportedProtocolVersion};
use rustls::{ClientConfig, ClientConnection, Connection, Error, RootCertStore, ServerConfig};
use rustls_sntrup::{KEY_SHARES, ServerConfigs};

use crate::Group;

pub type Versions<'a> = &'a [&'static SupportedProtocolVersion];

pub const HOST: &str = "localhost";

static IDENTITY: LazyLock<CertifiedKey<KeyPair>> =
    LazyLock::new(|| rcgen::generate_simple_self_signed([HOST.into()]).unwrap());

/// A client with rustls's own choice of shares.
pub fn client(provider: CryptoProvider) -> ClientConfig {
    client_for(ALL_VERSIONS, provider)
}

pub fn client_for(versions: Versions, provider: impl Into<Arc<CryptoProvider>>) -> ClientConfig {
    let mut roots = RootCertStore::empty();
    roots.add(IDENTITY.cert.der().clone()).unwrap();
    ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(versions)
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth()
}

/// A client set up as the guide says.
pub fn our_client(provider: CryptoProvider) -> ClientConfig {
    let build = |provider| Ok::<_, Error>(client_for(ALL_VERSIONS, provider));
    rustls_sntrup::client_config(provider, build).unwrap()
}

pub fn frugal_client(provider: CryptoProvider) -> ClientConfig {
    let mut config = client(provider);
    config.kx_selector = KEY_SHARES;
    config
}

/// A server with one configuration.
pub fn server(provider: CryptoProvider) -> ServerConfig {
    server_for(ALL_VERSIONS, provider)
}

pub fn server_for(versions: Versions, provider: impl Into<Arc<CryptoProvider>>) -> ServerConfig {
    let key = IDENTITY.signing_key.serialize_der().try_into().unwrap();
    ServerConfig::builder_with_provider(provider.into())
        .with_protocol_versions(versions)
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![IDENTITY.cert.der().clone()], key)
        .unwrap()
}

/// A server set up as the guide says.
pub fn our_server(provider: CryptoProvider) -> ServerConfig {
    our_server_with(provider, |_| {})
}

/// The same, with a change made inside `build`.
pub fn our_server_with(
    provider: CryptoProvider,
    change: impl FnOnce(&mut ServerConfig),
) -> ServerConfig {
    let config = rustls_sntrup::server_config(provider, |provider| {
        let mut config = server_for(ALL_VERSIONS, provider);
        change(&mut config);
        Ok::<_, Error>(config)
    });
    config.unwrap()
}

/// Both ways to set up a server that gives sntrup and keeps its other groups.
pub fn our_servers(provider: CryptoProvider) -> [Box<dyn Listener>; 2] {
    let build = |provider| Ok::<_, Error>(server_for(ALL_VERSIONS, provider));
    let with_acceptor = ServerConfigs::new(provider.clone(), build).unwrap();
    [Box::new(our_server(provider)), Box::new(with_acceptor)]
}

/// Either kind of server.
pub trait Listener {
    /// Reads a client's first flight, a piece at a time.
    fn accept(&self, pieces: Chunks<'_, u8>) -> Result<Connection, Error>;
}

impl Listener for ServerConfig {
    fn accept(&self, pieces: Chunks<'_, u8>) -> Result<Connection, Error> {
        let mut server = listen(self);
        for piece in pieces {
            receive(&mut server, piece)?;
        }
        Ok(server)
    }
}

impl Listener for ServerConfigs {
    fn accept(&self, pieces: Chunks<'_, u8>) -> Result<Connection, Error> {
        let mut acceptor = Acceptor::default();
        for mut piece in pieces {
            while !piece.is_empty() {
                acceptor.read_tls(&mut piece).unwrap();
            }
            if let Some(accepted) = acceptor.accept().map_err(|(error, _)| error)? {
                let config = self.select(&accepted.client_hello());
                let server = accepted.into_connection(config);
                return Ok(server.map_err(|(error, _)| error)?.into());
            }
        }
        panic!("the ClientHello is incomplete");
    }
}

/// Clones of a configuration share its sessions.
pub fn dial(config: &ClientConfig) -> Connection {
    let client = ClientConnection::new(config.clone().into(), HOST.try_into().unwrap());
    client.unwrap().into()
}

pub fn listen(config: &ServerConfig) -> Connection {
    ServerConnection::new(config.clone().into()).unwrap().into()
}

/// Both ends of a finished handshake.
#[derive(Debug)]
pub struct Pair {
    pub client: Connection,
    pub server: Connection,
}

/// Runs a handshake to its end, or to the first error on either side.
pub fn connect(client: &ClientConfig, server: &dyn Listener) -> Result<Pair, Error> {
    connect_in_pieces(client, server, usize::MAX)
}

pub fn connect_in_pieces(
    client: &ClientConfig,
    server: &dyn Listener,
    piece_len: usize,
) -> Result<Pair, Error> {
    let mut client = dial(client);
    let mut server = server.accept(flight(&mut client).chunks(piece_len))?;
    // The second round is for a HelloRetryRequest, and the third for tickets.
    for _ in 0..3 {
        deliver(&mut server, &mut client)?;
        deliver(&mut client, &mut server)?;
    }
    assert!(!client.is_handshaking() && !server.is_handshaking());
    Ok(Pair { client, server })
}

/// Asserts that both ends report this group and this kind of handshake, and can talk.
#[track_caller]
pub fn assert_settles(outcome: Result<Pair, Error>, group: Group, kind: HandshakeKind) -> Pair {
    let mut pair = outcome.unwrap();
    for end in [&pair.client, &pair.server] {
        let negotiated = end.negotiated_key_exchange_group().unwrap();
        assert_eq!(negotiated.name(), group.name());
        assert_eq!(end.handshake_kind(), Some(kind), "{group:?}");
    }
    assert_carries_data(&mut pair.client, &mut pair.server);
    assert_carries_data(&mut pair.server, &mut pair.client);
    pair
}

fn assert_carries_data(sender: &mut Connection, receiver: &mut Connection) {
    sender.writer().write_all(b"hello").unwrap();
    deliver(sender, receiver).unwrap();
    let mut received = [0; 5];
    receiver.reader().read_exact(&mut received).unwrap();
    assert_eq!(&received, b"hello");
}

/// Hands over all that `sender` has to say, and returns what `receiver` makes of it.
pub fn deliver(sender: &mut Connection, receiver: &mut Connection) -> Result<(), Error> {
    receive(receiver, &flight(sender))
}

pub fn flight(sender: &mut Connection) -> Vec<u8> {
    let mut wire = Vec::new();
    while sender.wants_write() {
        sender.write_tls(&mut wire).unwrap();
    }
    wire
}

fn receive(receiver: &mut Connection, mut wire: &[u8]) -> Result<(), Error> {
    while !wire.is_empty() {
        receiver.read_tls(&mut wire).unwrap();
        receiver.process_new_packets()?;
    }
    Ok(())
}
