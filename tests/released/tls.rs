use std::sync::Arc;

use rustls::crypto::{CryptoProvider, SupportedKxGroup, ring::kx_group::X25519};
use rustls::server::Acceptor;
use rustls::{ClientConfig, ClientConnection, RootCertStore, ServerConfig};
use rustls_sntrup::{Group, KEY_SHARES, ServerConfigs, aws_lc_rs, group_name, pools, ring};

/// The group that a client and a server agree on, each set up as that release's guide said.
fn negotiate(client: CryptoProvider, server: CryptoProvider) -> u16 {
    let identity = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
    let certificate = identity.cert.der();
    let servers = ServerConfigs::new(server, |provider| {
        let key = identity.signing_key.serialize_der().try_into().unwrap();
        ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.clone()], key)
    });
    let mut roots = RootCertStore::empty();
    roots.add(certificate.clone()).unwrap();
    let builder = ClientConfig::builder_with_provider(client.into());
    let builder = builder.with_safe_default_protocol_versions().unwrap();
    let mut config = builder.with_root_certificates(roots).with_no_client_auth();
    config.kx_selector = KEY_SHARES;

    let mut client =
        ClientConnection::new(Arc::new(config), "localhost".try_into().unwrap()).unwrap();
    let (mut acceptor, mut wire) = (Acceptor::default(), Vec::new());
    client.write_tls(&mut wire).unwrap();
    acceptor.read_tls(&mut &wire[..]).unwrap();
    let accepted = acceptor.accept().unwrap().unwrap();
    let config = servers.unwrap().select(&accepted.client_hello());

    wire.clear();
    accepted
        .into_connection(config)
        .unwrap()
        .write_tls(&mut wire)
        .unwrap();
    client.read_tls(&mut &wire[..]).unwrap();
    client.process_new_packets().unwrap();
    assert!(!client.is_handshaking());
    client
        .negotiated_key_exchange_group()
        .unwrap()
        .name()
        .into()
}

#[test]
fn providers() {
    let narrowed = || rustls_sntrup::without_groups_above_sntrup(rustls_sntrup::provider());
    for provider in [
        rustls_sntrup::provider,
        rustls_sntrup::strict_provider,
        aws_lc_rs::provider,
        aws_lc_rs::strict_provider,
        ring::provider,
        ring::strict_provider,
        narrowed,
    ] {
        assert_eq!(negotiate(provider(), rustls_sntrup::provider()), 0xFE71);
    }
}

#[test]
fn groups() {
    static PURE: &dyn SupportedKxGroup = &Group::pure(0xFEA0, &pools::SNTRUP653);
    static HYBRID: &dyn SupportedKxGroup = &Group::hybrid(0xFEA1, X25519, &pools::SNTRUP1277);
    for (group, code_point) in [
        (rustls_sntrup::X25519_SNTRUP761, 0xFE71),
        (ring::X25519_SNTRUP857, 0xFE72),
        (rustls_sntrup::SNTRUP653, 0xFE60),
        (rustls_sntrup::SNTRUP761, 0xFE00),
        (rustls_sntrup::SNTRUP857, 0xFE01),
        (rustls_sntrup::SNTRUP953, 0xFE63),
        (rustls_sntrup::SNTRUP1013, 0xFE64),
        (rustls_sntrup::SNTRUP1277, 0xFE65),
        (PURE, 0xFEA0),
        (HYBRID, 0xFEA1),
    ] {
        let provider = || CryptoProvider {
            kx_groups: vec![group],
            ..ring::provider()
        };
        assert_eq!(negotiate(provider(), provider()), code_point);
    }
    assert_eq!(
        group_name(rustls_sntrup::X25519_SNTRUP857),
        "x25519_sntrup857"
    );
}
