//! The same bytes as the designers' code, with key objects and without.

use rand_core::TryCryptoRng;
use sntrup_arith::internal::Fastest;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, Ciphertext, DecapsulationKey, EncapsulationKey, SharedSecret};
use sntrup_tests::known_answers::System;
use sntrup_tests::specification::Specified;

mod with_objects {
    test_known_answers!(super::WithObjects:
        nist_kat,
        edge_cases,
        digest_of_100_rounds,
        #[ignore = "slow unless optimised: run with --release"]
        digest_of_10_000_rounds,
    );
}

mod from_bytes {
    test_known_answers!(super::FromBytes: nist_kat, edge_cases, digest_of_100_rounds);
}

enum WithObjects {}

impl<P: Specified> System<P> for WithObjects {
    fn generate(backend: Backend, rng: &mut impl TryCryptoRng) -> DecapsulationKey<P> {
        DecapsulationKey::try_from_rng_on(backend, rng).unwrap()
    }

    fn encapsulate(
        backend: Backend,
        key: &EncapsulationKey<P>,
        rng: &mut impl TryCryptoRng,
    ) -> (Ciphertext<P>, SharedSecret) {
        key.encapsulate_secret_on(backend, rng).unwrap()
    }

    fn decapsulate(backend: Backend, key: &DecapsulationKey<P>, ct: &[u8]) -> SharedSecret {
        key.decapsulate_secret_on(backend, ct).unwrap()
    }
}

enum FromBytes {}

impl<P: Specified> System<P> for FromBytes {
    fn generate(backend: Backend, rng: &mut impl TryCryptoRng) -> DecapsulationKey<P> {
        WithObjects::generate(backend, rng)
    }

    fn encapsulate(
        backend: Backend,
        key: &EncapsulationKey<P>,
        rng: &mut impl TryCryptoRng,
    ) -> (Ciphertext<P>, SharedSecret) {
        encapsulate_on::<P, Fastest>(backend, key.as_bytes(), rng).unwrap()
    }

    fn decapsulate(backend: Backend, key: &DecapsulationKey<P>, ct: &[u8]) -> SharedSecret {
        decapsulate_on::<P, Fastest>(backend, &key.to_bytes(), ct).unwrap()
    }
}
