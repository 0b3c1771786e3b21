//! Each group by itself, in providers put together by hand.

use rustls::HandshakeKind::{Full, FullWithHelloRetryRequest, Resumed};
use rustls::ProtocolVersion::TLSv1_2;
use rustls::version::TLS12;
use rustls::{ALL_VERSIONS, Error};

use crate::connection::*;
use crate::library::{LIBRARIES, groups, pairings};

#[test]
fn each_group_takes_one_round_trip_and_resumes() {
    for (near, far) in pairings() {
        let server = server(far.with(&far.groups()));
        for group in near.groups() {
            let client = client(near.with(&[group]));
            assert_settles(connect(&client, &server), group, Full);
            assert_settles(connect(&client, &server), group, Resumed);
        }
    }
}

#[test]
fn a_server_can_ask_for_each_group() {
    for (lib, group) in groups() {
        let client = client(lib.with(&[lib.x25519, group]));
        let outcome = connect(&client, &server(lib.with(&[group])));
        assert_settles(outcome, group, FullWithHelloRetryRequest);
    }
}

#[test]
fn a_server_without_sntrup_can_ask_for_another_group() {
    for (lib, group) in groups() {
        let client = client(lib.with(&[group, lib.p256]));
        let outcome = connect(&client, &server(lib.with(&[lib.p256])));
        assert_settles(outcome, lib.p256, FullWithHelloRetryRequest);
    }
}

#[test]
fn a_hybrid_lends_its_x25519_key_to_a_second_share() {
    for lib in LIBRARIES {
        for hybrid in lib.hybrids() {
            let client = frugal_client(lib.with(&[hybrid, lib.x25519]));
            let hello = flight(&mut dial(&client));
            // A share starts with its group and its length.
            let header = [0x00, 0x1D, 0, 32];
            let at = hello.windows(4).rposition(|bytes| bytes == header).unwrap();
            let key = &hello[at + 4..][..32];
            assert_eq!(hello.windows(32).filter(|&bytes| bytes == key).count(), 2);

            let outcome = connect(&client, &server(lib.with(&[lib.x25519])));
            assert_settles(outcome, lib.x25519, Full);
        }
    }
}

#[test]
fn tls_1_2_never_chooses_sntrup() {
    let versions: [(Versions, Versions); 3] = [
        (&[&TLS12], &[&TLS12]),
        (&[&TLS12], ALL_VERSIONS),
        (ALL_VERSIONS, &[&TLS12]),
    ];
    for (lib, group) in groups() {
        for (client_versions, server_versions) in versions {
            let client = client_for(client_versions, lib.with(&[group, lib.x25519]));
            let server = server_for(server_versions, lib.with(&[group, lib.x25519]));
            let pair = assert_settles(connect(&client, &server), lib.x25519, Full);
            assert_eq!(pair.client.protocol_version(), Some(TLSv1_2));
        }
    }
}

#[test]
fn tls_1_2_fails_when_only_sntrup_is_shared() {
    for (lib, group) in groups() {
        let client = client(lib.with(&[group, lib.p256]));
        let server = server_for(&[&TLS12], lib.with(&[group, lib.x25519]));
        let error = connect(&client, &server).unwrap_err();
        assert!(matches!(error, Error::PeerIncompatible(_)), "{error}");
    }
}
