//! What the ready-made set-ups negotiate with each kind of peer, and in how many round trips.

use rustls::HandshakeKind::{Full, FullWithHelloRetryRequest};
use rustls::ProtocolVersion::TLSv1_2;
use rustls::crypto::aws_lc_rs::ALL_KX_GROUPS;
use rustls::crypto::aws_lc_rs::kx_group::{SECP384R1, X25519MLKEM768};
use rustls::version::TLS12;
use rustls::{AlertDescription, ClientConfig, Error, PeerIncompatible, ServerConfig};
use rustls_sntrup::{Group, SNTRUP761, pools, without_groups_above_sntrup};

use crate::connection::*;
use crate::library::{AWS_LC, LIBRARIES, RING, pairings};

#[test]
fn our_client_and_our_server_get_the_hybrid_in_one_round_trip() {
    for (near, far) in pairings() {
        for server in our_servers((far.ours)()) {
            for client in [our_client, frugal_client, client] {
                let outcome = connect(&client((near.ours)()), &*server);
                assert_settles(outcome, near.hybrid_761, Full);
            }
        }
    }
}

#[test]
fn so_does_a_server_without_the_groups_above_sntrup() {
    for (near, far) in pairings() {
        let server = server(without_groups_above_sntrup((far.ours)()));
        for client in [client((near.ours)()), our_client((near.ours)())] {
            assert_settles(connect(&client, &server), near.hybrid_761, Full);
        }
    }
}

#[test]
fn our_client_stays_post_quantum_with_a_stock_server() {
    let server = server((AWS_LC.stock)());
    for client in [client((AWS_LC.ours)()), our_client((AWS_LC.ours)())] {
        assert_settles(connect(&client, &server), X25519MLKEM768, Full);
    }
}

#[test]
fn without_ml_kem_our_client_gets_p384_from_a_stock_server() {
    for (near, far) in [(&AWS_LC, &RING), (&RING, &AWS_LC), (&RING, &RING)] {
        let outcome = connect(&our_client((near.ours)()), &server((far.stock)()));
        assert_settles(outcome, SECP384R1, Full);
    }
}

#[test]
fn the_frugal_selector_spares_an_x25519_only_server_its_retry() {
    for (near, far) in pairings() {
        let outcome = connect(
            &frugal_client((near.ours)()),
            &server(far.with(&[far.x25519])),
        );
        assert_settles(outcome, far.x25519, Full);
    }
}

#[test]
fn rustls_own_selector_sends_no_x25519_share() {
    for lib in LIBRARIES {
        for provider in [lib.ours, lib.stock] {
            let outcome = connect(&client(provider()), &server(lib.with(&[lib.x25519])));
            assert_settles(outcome, lib.x25519, FullWithHelloRetryRequest);
        }
    }
}

#[test]
fn a_p256_only_server_asks_for_its_group() {
    for (near, far) in pairings() {
        let outcome = connect(&our_client((near.ours)()), &server(far.with(&[far.p256])));
        assert_settles(outcome, far.p256, FullWithHelloRetryRequest);
    }
}

#[test]
fn one_listener_gives_each_client_its_best_group() {
    for server in our_servers((AWS_LC.ours)()) {
        for (client, group) in [
            (client((AWS_LC.stock)()), X25519MLKEM768),
            (our_client((AWS_LC.ours)()), AWS_LC.hybrid_761),
            (client((RING.stock)()), SECP384R1),
            (our_client((RING.ours)()), RING.hybrid_761),
            (client(RING.with(&[RING.p384])), SECP384R1),
        ] {
            assert_settles(connect(&client, &*server), group, Full);
        }
    }
}

/// Every subset of rustls's default groups, at a peer that knows nothing of sntrup.
#[test]
fn no_peer_gets_another_group_or_more_round_trips_than_before() {
    let defaults = (AWS_LC.stock)().kx_groups;
    for subset in 1..1 << defaults.len() {
        let chosen = (0..defaults.len()).filter(|i| subset >> i & 1 == 1);
        let groups = Vec::from_iter(chosen.map(|i| defaults[i]));
        for lib in LIBRARIES {
            let peer = || server(AWS_LC.with(&groups));
            let before = connect(&client((lib.stock)()), &peer());
            for client in [our_client, frugal_client] {
                assert_no_worse(&before, connect(&client((lib.ours)()), &peer()));
            }

            let peer = || client(AWS_LC.with(&groups));
            let before = connect(&peer(), &server((lib.stock)()));
            for server in our_servers((lib.ours)()) {
                assert_no_worse(&before, connect(&peer(), &*server));
            }
        }
    }
}

#[track_caller]
fn assert_no_worse(before: &Result<Pair, Error>, after: Result<Pair, Error>) {
    match before {
        Ok(Pair { client, .. }) => {
            let kind = match after.as_ref().unwrap().client.handshake_kind() {
                Some(Full) => Full,
                _ => client.handshake_kind().unwrap(),
            };
            assert_settles(after, client.negotiated_key_exchange_group().unwrap(), kind);
        }
        Err(error) => assert_eq!(&after.unwrap_err(), error),
    }
}

#[test]
fn our_servers_follow_the_clients_order() {
    let hybrid = AWS_LC.hybrid_761;
    for server in our_servers((AWS_LC.ours)()) {
        for (groups, expected, kind) in [
            (&[X25519MLKEM768, hybrid][..], X25519MLKEM768, Full),
            (&[hybrid, X25519MLKEM768], hybrid, Full),
            // The server does not have the pure group.
            (&[SNTRUP761, X25519MLKEM768], X25519MLKEM768, Full),
            (
                &[SNTRUP761, hybrid, X25519MLKEM768],
                hybrid,
                FullWithHelloRetryRequest,
            ),
        ] {
            let outcome = connect(&our_client(AWS_LC.with(groups)), &*server);
            assert_settles(outcome, expected, kind);
        }
    }
}

#[test]
fn any_code_point_wins_over_every_group_that_rustls_has() {
    static UNKNOWN: crate::Group = &Group::hybrid(0x2FB3, SECP384R1, &pools::SNTRUP653);
    // rustls has a name for this one, and does not implement it.
    static X448: crate::Group = &Group::hybrid(0x001E, SECP384R1, &pools::SNTRUP653);
    for group in [UNKNOWN, X448] {
        assert_eq!(rustls_sntrup::group_name(group), "secp384r1_sntrup653");
        let provider = || AWS_LC.with(&[&[group], ALL_KX_GROUPS].concat());
        for server in our_servers(provider()) {
            assert_settles(connect(&our_client(provider()), &*server), group, Full);
        }
    }
}

#[test]
fn the_helpers_do_no_harm_without_an_sntrup_group() {
    let provider = || AWS_LC.with(&[X25519MLKEM768]);
    for server in our_servers(provider()) {
        let outcome = connect(&our_client(provider()), &*server);
        assert_settles(outcome, X25519MLKEM768, Full);
    }
}

/// This is why servers need a helper. If rustls changes its ranking, the guide must change too.
#[test]
fn a_server_with_only_the_provider_ranks_other_groups_higher() {
    for (near, far, group) in [
        (&AWS_LC, &AWS_LC, X25519MLKEM768),
        (&AWS_LC, &RING, SECP384R1),
        (&RING, &AWS_LC, SECP384R1),
        (&RING, &RING, SECP384R1),
    ] {
        for client in [our_client((near.ours)()), client((near.stock)())] {
            assert_settles(connect(&client, &server((far.ours)())), group, Full);
        }
    }
}

/// What `provider().install_default()` at both ends comes to.
#[test]
fn the_provider_alone_gives_no_sntrup_and_can_cost_a_retry() {
    for (lib, group, kind) in [
        (&AWS_LC, X25519MLKEM768, Full),
        (&RING, SECP384R1, FullWithHelloRetryRequest),
    ] {
        let outcome = connect(&client((lib.ours)()), &server((lib.ours)()));
        assert_settles(outcome, group, kind);
    }
}

#[test]
fn a_server_without_the_groups_above_sntrup_gives_stock_clients_x25519() {
    for (near, far) in pairings() {
        let outcome = connect(
            &client((near.stock)()),
            &server(without_groups_above_sntrup((far.ours)())),
        );
        assert_settles(outcome, far.x25519, FullWithHelloRetryRequest);
    }
}

#[test]
fn tls_1_2_peers_still_connect() {
    for (near, far) in pairings() {
        for group in [near.x25519, near.p256, near.p384] {
            let old_client = client_for(&[&TLS12], near.with(&[group]));
            let old_server = server_for(&[&TLS12], far.with(&[group]));
            for outcome in [
                connect(&old_client, &our_server((far.ours)())),
                connect(&our_client((near.ours)()), &old_server),
            ] {
                let pair = assert_settles(outcome, group, Full);
                assert_eq!(pair.client.protocol_version(), Some(TLSv1_2));
            }
        }

        let limited = client_for(&[&TLS12], (near.ours)());
        let outcome = connect(&limited, &our_server((far.ours)()));
        assert_settles(outcome, SECP384R1, Full);

        // The resolver sees a request for sntrup, and not that the version rules it out.
        let build = |provider| Ok::<_, Error>(server_for(&[&TLS12], provider));
        let limited = rustls_sntrup::server_config((far.ours)(), build).unwrap();
        assert_settles(
            connect(&our_client((near.ours)()), &limited),
            SECP384R1,
            Full,
        );
    }
}

#[test]
fn strict_ends_get_sntrup_from_any_peer_that_has_it() {
    for (near, far) in pairings() {
        let strict_client = || client((near.strict)());
        for outcome in [
            connect(&strict_client(), &server((far.strict)())),
            connect(&strict_client(), &server((far.ours)())),
            connect(&strict_client(), &our_server((far.ours)())),
            connect(&our_client((near.ours)()), &server((far.strict)())),
        ] {
            assert_settles(outcome, near.hybrid_761, Full);
        }
    }
}

#[test]
fn strict_ends_fail_clearly_with_all_others() {
    use AlertDescription::{HandshakeFailure, ProtocolVersion};
    use PeerIncompatible::{NoKxGroupsInCommon, Tls12NotOfferedOrEnabled};

    for (near, far) in pairings() {
        let (strict_client, strict_server) = (client((near.strict)()), server((far.strict)()));
        let no_group = (NoKxGroupsInCommon.into(), HandshakeFailure);
        assert_eq!(refusal(&strict_client, &server((far.stock)())), no_group);
        assert_eq!(refusal(&client((near.stock)()), &strict_server), no_group);

        let no_version = (Tls12NotOfferedOrEnabled.into(), ProtocolVersion);
        let old_server = server_for(&[&TLS12], (far.ours)());
        assert_eq!(refusal(&strict_client, &old_server), no_version);
        let old_client = client_for(&[&TLS12], (near.ours)());
        assert_eq!(refusal(&old_client, &strict_server).1, ProtocolVersion);
    }
}

/// The server's error, and the alert that reaches the client.
fn refusal(client: &ClientConfig, server: &ServerConfig) -> (Error, AlertDescription) {
    let (mut client, mut server) = (dial(client), listen(server));
    let error = deliver(&mut client, &mut server).unwrap_err();
    match deliver(&mut server, &mut client) {
        Err(Error::AlertReceived(alert)) => (error, alert),
        other => panic!("no alert: {other:?}"),
    }
}

#[test]
fn a_client_hello_can_arrive_in_pieces() {
    for lib in LIBRARIES {
        // In segments, in records of its own, and in both.
        for (piece_len, record_len) in [(1, None), (1200, None), (100, Some(64)), (7, Some(512))] {
            let client = || {
                let mut config = our_client((lib.ours)());
                config.max_fragment_size = record_len;
                config
            };
            for server in our_servers((lib.ours)()) {
                let outcome = connect_in_pieces(&client(), &*server, piece_len);
                assert_settles(outcome, lib.hybrid_761, Full);
            }
        }
    }
}
