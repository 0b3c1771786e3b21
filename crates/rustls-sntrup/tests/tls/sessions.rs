//! Later connections to a server: resumption, and the group that the client remembers.

use rustls::HandshakeKind::{Full, FullWithHelloRetryRequest, Resumed};
use rustls::crypto::aws_lc_rs::kx_group::X25519MLKEM768;
use rustls_sntrup::sntrup_kem::{ParameterSet, Sntrup761};

use crate::connection::*;
use crate::library::{AWS_LC, LIBRARIES, pairings};

#[test]
fn resumption_keeps_the_group() {
    for (near, far) in pairings() {
        let (client, server) = (our_client((near.ours)()), our_server((far.ours)()));
        for kind in [Full, Resumed, Resumed] {
            assert_settles(connect(&client, &server), near.hybrid_761, kind);
        }
    }
}

#[test]
fn a_frugal_client_sends_a_post_quantum_server_only_its_own_share() {
    for group in [AWS_LC.hybrid_761, X25519MLKEM768] {
        let (client, server) = (
            frugal_client((AWS_LC.ours)()),
            server(AWS_LC.with(&[group])),
        );
        let hello_len = || flight(&mut dial(&client)).len();
        let two_keys = 2 * Sntrup761::ENCAPSULATION_KEY_LEN;

        assert!(hello_len() > two_keys);
        assert_settles(connect(&client, &server), group, Full);
        assert_settles(connect(&client, &server), group, Resumed);
        assert!(hello_len() < two_keys);
    }
}

#[test]
fn a_classical_server_is_asked_for_sntrup_again() {
    for lib in LIBRARIES {
        for client in [our_client, frugal_client].map(|client| client((lib.ours)())) {
            let old = server(lib.with(&[lib.p384]));
            assert_settles(connect(&client, &old), lib.p384, Full);

            let upgraded = our_server((lib.ours)());
            assert_settles(connect(&client, &upgraded), lib.hybrid_761, Full);
        }
    }
}

#[test]
fn a_retry_is_needed_only_once() {
    for lib in LIBRARIES {
        let (client, server) = (our_client((lib.ours)()), server(lib.with(&[lib.p256])));
        for kind in [FullWithHelloRetryRequest, Resumed] {
            assert_settles(connect(&client, &server), lib.p256, kind);
        }
    }
}

#[test]
fn a_fleet_in_which_only_some_servers_have_sntrup_costs_no_retry() {
    for (near, far) in pairings() {
        let client = our_client((near.ours)());
        let before = connect(&self::client((near.stock)()), &server((far.stock)()));
        let usual = before
            .unwrap()
            .client
            .negotiated_key_exchange_group()
            .unwrap();
        for _ in 0..2 {
            assert_settles(connect(&client, &server((far.stock)())), usual, Full);
            assert_settles(
                connect(&client, &our_server((far.ours)())),
                near.hybrid_761,
                Full,
            );
        }
    }
}

#[test]
fn such_a_fleet_costs_a_frugal_client_one_retry_at_each_change() {
    let client = frugal_client((AWS_LC.ours)());
    let (stock, ours) = (server((AWS_LC.stock)()), our_server((AWS_LC.ours)()));
    assert_settles(connect(&client, &stock), X25519MLKEM768, Full);
    for kind in [FullWithHelloRetryRequest, Resumed] {
        assert_settles(connect(&client, &ours), AWS_LC.hybrid_761, kind);
    }
    for kind in [FullWithHelloRetryRequest, Resumed] {
        assert_settles(connect(&client, &stock), X25519MLKEM768, kind);
    }
}
