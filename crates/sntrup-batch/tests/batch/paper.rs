//! The paper's multipliers give the same bytes as the default one.

use rand_core::TryCryptoRng;
use sntrup_arith::internal::Paper;
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, Ciphertext, DecapsulationKey, EncapsulationKey, SharedSecret, paper};
use sntrup_tests::backends;
use sntrup_tests::generators::shake;
use sntrup_tests::known_answers::System;
use sntrup_tests::specification::Specified;

test_known_answers!(OnPaper: nist_kat, edge_cases, digest_of_100_rounds);
test_each_set!(
    a_batch_equals_the_default_one,
    the_keys_serve_both_multipliers
);

enum OnPaper {}

impl<P: Specified> System<P> for OnPaper {
    fn generate(backend: Backend, rng: &mut impl TryCryptoRng) -> DecapsulationKey<P> {
        generate_on::<P, Paper>(backend, 1, rng).unwrap().remove(0)
    }

    fn encapsulate(
        backend: Backend,
        key: &EncapsulationKey<P>,
        rng: &mut impl TryCryptoRng,
    ) -> (Ciphertext<P>, SharedSecret) {
        encapsulate_on::<P, Paper>(backend, key.as_bytes(), rng).unwrap()
    }

    fn decapsulate(backend: Backend, key: &DecapsulationKey<P>, ct: &[u8]) -> SharedSecret {
        decapsulate_on::<P, Paper>(backend, &key.to_bytes(), ct).unwrap()
    }
}

fn a_batch_equals_the_default_one<P: Specified>() {
    let expected = sntrup_batch::generate::<P>(130, &mut shake("paper")).unwrap();
    for backend in backends::for_long_runs() {
        for n in [0, 2, 3, 130] {
            let batch = generate_on::<P, Paper>(backend, n, &mut shake("paper")).unwrap();
            assert_eq!(batch, expected[..n], "{n} keys on {backend}");
        }
    }
}

/// Equal encodings say nothing of the operands that keys keep.
fn the_keys_serve_both_multipliers<P: Specified>() {
    let rng = &mut shake("paper");
    for dk in sntrup_batch::paper::generate::<P>(5, rng).unwrap() {
        let ek = dk.encapsulation_key();
        let (ct, sent) = ek.encapsulate_secret(rng).unwrap();
        assert_eq!(paper::decapsulate::<P>(&dk.to_bytes(), &ct), Ok(sent));
        let (ct, sent) = paper::encapsulate::<P>(ek.as_bytes(), rng).unwrap();
        assert_eq!(dk.decapsulate_secret(&ct), Ok(sent));
    }
}
