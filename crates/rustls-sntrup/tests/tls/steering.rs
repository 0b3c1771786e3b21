//! `server_config` in programs that disturb it. One client's request for sntrup must never reach
//! another, which has to get ML-KEM as it would from stock rustls.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fmt, ptr, thread};

use rustls::HandshakeKind::{Full, FullWithHelloRetryRequest};
use rustls::crypto::aws_lc_rs::kx_group::{SECP384R1, X25519MLKEM768};
use rustls::server::{Acceptor, ClientHello, ResolvesServerCert, StoresServerSessions};
use rustls::sign::CertifiedKey;
use rustls::{ALL_VERSIONS, ClientConfig, Error, PeerIncompatible, ServerConfig};
use rustls_sntrup::server_config;

use crate::connection::*;
use crate::library::AWS_LC;

type Key = Option<Arc<CertifiedKey>>;

fn ours() -> ServerConfig {
    our_server((AWS_LC.ours)())
}

fn asker() -> ClientConfig {
    our_client((AWS_LC.ours)())
}

/// `config` with its resolver replaced by one that knows nothing of ours. It shares the groups, and
/// would be the victim of a request that was left behind.
fn bystander(config: &ServerConfig) -> ServerConfig {
    let mut config = config.clone();
    config.cert_resolver = server((AWS_LC.stock)()).cert_resolver;
    config
}

#[track_caller]
fn assert_as_stock(config: &ServerConfig) {
    let outcome = connect(&client((AWS_LC.stock)()), config);
    assert_settles(outcome, X25519MLKEM768, Full);
}

#[track_caller]
fn assert_undisturbed(config: &ServerConfig) {
    assert_as_stock(&bystander(config));
    assert_as_stock(config);
    assert_settles(connect(&asker(), config), AWS_LC.hybrid_761, Full);
}

/// `config` with `outer` around its resolver.
fn wrapped(
    config: &ServerConfig,
    outer: impl Fn(&dyn ResolvesServerCert, ClientHello<'_>) -> Key + Send + Sync + 'static,
) -> ServerConfig {
    struct Resolver<F>(Arc<dyn ResolvesServerCert>, F);

    impl<F> ResolvesServerCert for Resolver<F>
    where
        F: Fn(&dyn ResolvesServerCert, ClientHello<'_>) -> Key + Send + Sync,
    {
        fn resolve(&self, hello: ClientHello<'_>) -> Key {
            self.1(&*self.0, hello)
        }
    }

    impl<F> fmt::Debug for Resolver<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("Resolver")
        }
    }

    let mut config = config.clone();
    config.cert_resolver = Arc::new(Resolver(config.cert_resolver, outer));
    config
}

#[test]
fn a_replaced_resolver_gives_every_client_what_stock_rustls_does() {
    let config = ours();
    assert_settles(connect(&asker(), &config), AWS_LC.hybrid_761, Full);
    let replaced = bystander(&config);
    assert_as_stock(&replaced);
    assert_settles(connect(&asker(), &replaced), X25519MLKEM768, Full);
}

#[test]
fn a_resolver_around_ours_keeps_sntrup() {
    let config = wrapped(&ours(), |inner, hello| {
        let key = inner.resolve(hello)?;
        key.key.algorithm();
        key.keys_match().unwrap();
        Some(key)
    });
    assert_undisturbed(&config);
}

#[test]
fn a_resolver_that_refuses_or_panics_after_ours_leaves_nothing() {
    let config = ours();
    for panics in [false, true] {
        let refusing = wrapped(&config, move |inner, hello| {
            let key = inner.resolve(hello)?;
            key.key.algorithm();
            assert!(!panics, "planted");
            None
        });
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| connect(&asker(), &refusing)));
        assert_eq!(
            outcome.map(|outcome| outcome.is_err()).ok(),
            (!panics).then_some(true)
        );
        assert_undisturbed(&config);
    }
}

#[test]
fn a_key_that_was_cached_for_one_client_does_not_steer_the_next() {
    let (config, cache) = (ours(), OnceLock::new());
    let caching = wrapped(&config, move |inner, hello| {
        cache.get_or_init(|| inner.resolve(hello)).clone()
    });
    assert_settles(connect(&asker(), &caching), X25519MLKEM768, Full);
    assert_as_stock(&caching);
    assert_undisturbed(&config);
}

fn resolve_by_hand(config: &ServerConfig) -> Arc<CertifiedKey> {
    let mut acceptor = Acceptor::default();
    acceptor
        .read_tls(&mut &flight(&mut dial(&asker()))[..])
        .unwrap();
    let accepted = acceptor.accept().unwrap().unwrap();
    config
        .cert_resolver
        .resolve(accepted.client_hello())
        .unwrap()
}

#[test]
fn a_program_can_call_the_resolver_itself() {
    let config = ours();
    let key = resolve_by_hand(&config);
    assert_undisturbed(&config);

    key.key.algorithm();
    thread::spawn(|| drop(key)).join().unwrap();
    assert_undisturbed(&config);
}

/// The worst that a program can do: imitate rustls up to its choice, and then bypass our resolver.
#[test]
fn gates_that_were_closed_by_hand_fail_a_handshake_and_never_weaken_it() {
    let config = ours();
    let key = resolve_by_hand(&config);
    key.key.algorithm();
    let (stock, victim) = (client((AWS_LC.stock)()), bystander(&config));
    let error = connect(&stock, &victim).unwrap_err();
    assert_eq!(error, PeerIncompatible::NoKxGroupsInCommon.into());
    assert_as_stock(&config);
}

#[test]
fn an_abandoned_handshake_leaves_nothing() {
    let config = ours();
    // The first ends at the ServerHello, and the second at a HelloRetryRequest.
    let retrying = AWS_LC.with(&[AWS_LC.hybrid_857, AWS_LC.hybrid_761, X25519MLKEM768]);
    for client in [asker(), our_client(retrying)] {
        let (mut client, mut server) = (dial(&client), listen(&config));
        deliver(&mut client, &mut server).unwrap();
        assert_undisturbed(&config);

        deliver(&mut server, &mut client).unwrap();
        // The next flight may come to another thread.
        let resume = || deliver(&mut client, &mut server).unwrap();
        thread::scope(|scope| drop(scope.spawn(resume)));
        let group = server.negotiated_key_exchange_group().unwrap();
        assert_eq!(group.name(), AWS_LC.hybrid_761.name());
        assert_undisturbed(&config);
    }
}

#[test]
fn a_handshake_that_fails_in_the_middle_of_the_choice_leaves_nothing() {
    let (mut near, mut far) = ((AWS_LC.ours)(), (AWS_LC.ours)());
    near.cipher_suites.truncate(1);
    far.cipher_suites.remove(0);
    let config = our_server(far);
    let error = connect(&our_client(near), &config).unwrap_err();
    assert_eq!(error, PeerIncompatible::NoCipherSuitesInCommon.into());
    assert_undisturbed(&config);
}

#[test]
fn a_session_store_can_make_handshakes_of_its_own() {
    #[derive(Debug)]
    struct Store(ServerConfig, Mutex<u32>);

    impl Store {
        fn dial_out(&self) {
            assert_as_stock(&self.0);
            // As a client too, on the provider that `build` was given.
            let client = client_for(ALL_VERSIONS, self.0.crypto_provider().clone());
            assert_settles(
                connect(&client, &server((AWS_LC.stock)())),
                X25519MLKEM768,
                Full,
            );
            *self.1.lock().unwrap() += 1;
        }
    }

    impl StoresServerSessions for Store {
        fn take(&self, _: &[u8]) -> Option<Vec<u8>> {
            self.dial_out();
            None
        }

        fn get(&self, _: &[u8]) -> Option<Vec<u8>> {
            None
        }

        fn put(&self, _: Vec<u8>, _: Vec<u8>) -> bool {
            true
        }

        fn can_cache(&self) -> bool {
            true
        }
    }

    let (mut config, client) = (ours(), asker());
    let store = Arc::new(Store(bystander(&config), Mutex::new(0)));
    config.session_storage = store.clone();
    // The second offers a ticket, which rustls looks up while it still holds the key.
    for _ in 0..2 {
        assert_settles(connect(&client, &config), AWS_LC.hybrid_761, Full);
    }
    assert_eq!(*store.1.lock().unwrap(), 1);
}

#[test]
fn configurations_with_other_groups_share_a_thread_and_a_resolver() {
    let first = ours();
    let groups = [AWS_LC.hybrid_857, X25519MLKEM768, AWS_LC.x25519];
    let second = our_server_with(AWS_LC.with(&groups), |config| {
        config.cert_resolver = first.cert_resolver.clone();
    });
    let mut transplanted = second.clone();
    transplanted.cert_resolver = first.cert_resolver.clone();

    for config in [&second, &transplanted] {
        assert_settles(connect(&asker(), config), X25519MLKEM768, Full);
        assert_undisturbed(&first);
    }
    let both = our_client(AWS_LC.with(&[&[AWS_LC.hybrid_761], &groups[..]].concat()));
    assert_settles(
        connect(&both, &second),
        AWS_LC.hybrid_857,
        FullWithHelloRetryRequest,
    );
}

#[test]
fn a_group_that_is_added_to_a_gated_provider_cannot_beat_ml_kem() {
    let provider = || AWS_LC.with(&[AWS_LC.hybrid_761, X25519MLKEM768]);
    let with_p384 = |config: &Arc<rustls::crypto::CryptoProvider>| {
        let mut provider = (**config).clone();
        provider.kx_groups.push(SECP384R1);
        provider
    };
    let build = |gated| Ok::<_, Error>(server(with_p384(&gated)));
    let changed = server_config(provider(), build).unwrap();
    assert_settles(connect(&asker(), &changed), X25519MLKEM768, Full);

    let reusing = server_config(provider(), |gated| {
        let mut config = server(with_p384(&gated));
        config.cert_resolver = our_server(provider()).cert_resolver;
        Ok::<_, Error>(config)
    });
    assert_settles(connect(&asker(), &reusing.unwrap()), X25519MLKEM768, Full);

    // Going through the call again gives the new group a gate, and the old ones new gates.
    let first = our_server(provider());
    let mut provider = with_p384(first.crypto_provider());
    provider.kx_groups[0] = AWS_LC.hybrid_857;
    let second = our_server_with(provider, |config| {
        config.cert_resolver = first.cert_resolver.clone();
    });
    assert_settles(connect(&asker(), &second), X25519MLKEM768, Full);
}

#[test]
fn reloading_a_configuration_leaks_nothing() {
    let provider = (AWS_LC.ours)();
    let first = our_server(provider.clone());
    let first = first.crypto_provider();
    for provider in [provider, (**first).clone()] {
        let again = our_server(provider);
        let again = again.crypto_provider();
        assert!(ptr::addr_eq(again.secure_random, first.secure_random));
        for (&a, &b) in again.kx_groups.iter().zip(&first.kx_groups) {
            assert!(ptr::addr_eq(a, b), "{a:?}");
        }
    }
}

#[test]
fn a_resolver_that_is_passed_on_at_each_reload_does_not_nest() {
    let old = ours();
    let watched = Arc::downgrade(&old.cert_resolver);
    let new = our_server_with((AWS_LC.ours)(), |new| new.cert_resolver = old.cert_resolver);
    assert_eq!(watched.strong_count(), 0);
    assert_undisturbed(&new);
}

#[test]
fn threads_do_not_steer_each_other() {
    let config = ours();
    let victim = bystander(&config);
    thread::scope(|scope| {
        scope.spawn(|| (0..100).for_each(|_| assert_as_stock(&victim)));
        for _ in 0..100 {
            assert_settles(connect(&asker(), &config), AWS_LC.hybrid_761, Full);
        }
    });
}

#[test]
fn an_error_from_build_comes_back() {
    let outcome = server_config((AWS_LC.ours)(), |_| Err("no certificate"));
    assert_eq!(outcome.unwrap_err(), "no certificate");
}
