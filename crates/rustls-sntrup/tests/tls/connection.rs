//! A client and a server joined by a buffer.

use std::sync::{Arc, LazyLock};

use rcgen::{CertifiedKey, KeyPair};
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::{ClientConfig, ClientConnection, Connection, Error, RootCertStore, ServerConfig};
use rustls::{ServerConnection, SupportedProtocolVersion};

use crate::Group;

pub type Versions<'a> = &'a [&'static SupportedProtocolVersion];

static IDENTITY: LazyLock<CertifiedKey<KeyPair>> =
    LazyLock::new(|| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());

pub fn client(groups: &[Group], versions: Versions) -> Connection {
    let mut roots = RootCertStore::empty();
    roots.add(IDENTITY.cert.der().clone()).unwrap();
    let config = ClientConfig::builder_with_provider(provider(groups))
        .with_protocol_versions(versions)
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    ClientConnection::new(config.into(), "localhost".try_into().unwrap())
        .unwrap()
        .into()
}

pub fn server(groups: &[Group], versions: Versions) -> Connection {
    let key = IDENTITY.signing_key.serialize_der().try_into().unwrap();
    let config = ServerConfig::builder_with_provider(provider(groups))
        .with_protocol_versions(versions)
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![IDENTITY.cert.der().clone()], key)
        .unwrap();
    ServerConnection::new(config.into()).unwrap().into()
}

/// Runs a handshake to its end, or to the first error on either side.
pub fn handshake(client: &mut Connection, server: &mut Connection) -> Result<(), Error> {
    // The longest handshake, with a HelloRetryRequest, has three flights from the client.
    for _ in 0..3 {
        deliver(client, server)?;
        deliver(server, client)?;
    }
    assert!(!client.is_handshaking() && !server.is_handshaking());
    Ok(())
}

/// Hands over all that `sender` has to say, and returns what `receiver` makes of it.
pub fn deliver(sender: &mut Connection, receiver: &mut Connection) -> Result<(), Error> {
    let mut wire = Vec::new();
    while sender.wants_write() {
        sender.write_tls(&mut wire).unwrap();
    }
    let mut unread = &wire[..];
    while !unread.is_empty() {
        receiver.read_tls(&mut unread).unwrap();
        receiver.process_new_packets()?;
    }
    Ok(())
}

fn provider(groups: &[Group]) -> Arc<CryptoProvider> {
    Arc::new(CryptoProvider {
        kx_groups: groups.to_vec(),
        ..aws_lc_rs::default_provider()
    })
}
