//! Which group two ends settle on, and in how many round trips.

use std::io::{Read, Write};

use rustls::HandshakeKind::{Full, FullWithHelloRetryRequest};
use rustls::ProtocolVersion::{TLSv1_2, TLSv1_3};
use rustls::crypto::aws_lc_rs::kx_group::{SECP256R1, X25519};
use rustls::version::{TLS12, TLS13};
use rustls::{ALL_VERSIONS, Connection, Error, HandshakeKind, ProtocolVersion};

use crate::connection::{Versions, client, deliver, handshake, server};
use crate::{Group, groups};

#[test]
fn each_group_takes_one_round_trip() {
    for group in groups() {
        let ends = (client(&[group], &[&TLS13]), server(&groups(), &[&TLS13]));
        assert_settles_on(ends, group, TLSv1_3, Full);
    }
}

#[test]
fn a_server_can_ask_for_each_group() {
    for group in groups() {
        let ends = (
            client(&[X25519, group], &[&TLS13]),
            server(&[group], &[&TLS13]),
        );
        assert_settles_on(ends, group, TLSv1_3, FullWithHelloRetryRequest);
    }
}

#[test]
fn a_server_without_sntrup_gets_the_next_group() {
    for group in groups() {
        let ends = (
            client(&[group, SECP256R1], &[&TLS13]),
            server(&[SECP256R1], &[&TLS13]),
        );
        assert_settles_on(ends, SECP256R1, TLSv1_3, FullWithHelloRetryRequest);
    }
}

#[test]
fn tls_1_2_never_chooses_sntrup() {
    let pairings: [(Versions, Versions); 3] = [
        (&[&TLS12], &[&TLS12]),
        (&[&TLS12], ALL_VERSIONS),
        (ALL_VERSIONS, &[&TLS12]),
    ];
    for group in groups() {
        for (client_versions, server_versions) in pairings {
            let list = [group, X25519];
            let ends = (
                client(&list, client_versions),
                server(&list, server_versions),
            );
            assert_settles_on(ends, X25519, TLSv1_2, Full);
        }
    }
}

#[test]
fn tls_1_2_fails_when_only_sntrup_is_shared() {
    for group in groups() {
        let mut client = client(&[group, SECP256R1], ALL_VERSIONS);
        let mut server = server(&[group, X25519], &[&TLS12]);
        let error = handshake(&mut client, &mut server).unwrap_err();
        assert!(
            matches!(error, Error::PeerIncompatible(_)),
            "{group:?}: {error}"
        );
    }
}

#[track_caller]
fn assert_settles_on(
    (mut client, mut server): (Connection, Connection),
    group: Group,
    version: ProtocolVersion,
    kind: HandshakeKind,
) {
    handshake(&mut client, &mut server).unwrap();
    for end in [&client, &server] {
        assert_eq!(
            end.negotiated_key_exchange_group().unwrap().name(),
            group.name()
        );
        assert_eq!(end.protocol_version(), Some(version));
        assert_eq!(end.handshake_kind(), Some(kind));
    }
    assert_carries_data(&mut client, &mut server);
    assert_carries_data(&mut server, &mut client);
}

fn assert_carries_data(sender: &mut Connection, receiver: &mut Connection) {
    sender.writer().write_all(b"hello").unwrap();
    deliver(sender, receiver).unwrap();
    let mut received = [0; 5];
    receiver.reader().read_exact(&mut received).unwrap();
    assert_eq!(&received, b"hello");
}
