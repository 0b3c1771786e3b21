//! The same bytes as the designers' code.

use std::array;

use rand_core::Rng;
use sha2::{Digest, Sha256};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey};

use crate::backends;
use crate::generators::{bytes, nist_drbg, replay, shake};
use crate::specification::Specified;
use crate::vectors::{self, Operation, Vector};

test_each_set!(
    nist_kat,
    edge_cases,
    digest_of_100_rounds,
    #[ignore = "slow unless optimised: run with --release"]
    digest_of_10_000_rounds,
);

fn nist_kat<P: Specified>() {
    let seed = bytes(&mut nist_drbg(array::from_fn(|i| i as u8)), 48);
    for backend in backends::all() {
        let rng = &mut nist_drbg(seed[..].try_into().unwrap());
        let dk = DecapsulationKey::<P>::try_from_rng_on(backend, rng).unwrap();
        let ek = dk.encapsulation_key();
        let (ct, secret) = ek.encapsulate_secret_on(backend, rng).unwrap();
        assert_eq!(dk.decapsulate_secret_on(backend, &ct).unwrap(), secret);

        let fields: [(&str, &[u8]); 5] = [
            ("seed", &seed),
            ("pk", ek.as_bytes()),
            ("sk", &dk.to_bytes()),
            ("ct", &ct),
            ("ss", secret.as_bytes()),
        ];
        let mut hash = Sha256::new_with_prefix("count = 0\n");
        for (name, value) in fields {
            hash.update(format!("{name} = {}\n", hex::encode_upper(value)));
        }
        assert_eq!(hex::encode(hash.finalize()), P::NIST_KAT, "{backend}");
    }
}

fn edge_cases<P: Specified>() {
    for Vector { name, operation } in vectors::load::<P>() {
        for backend in backends::all() {
            check::<P>(backend, &operation, &format!("{name}, on {backend}"));
        }
    }
}

fn check<P: Specified>(backend: Backend, operation: &Operation, case: &str) {
    match operation {
        Operation::Keygen { random, sk } => {
            let mut tape = &random.0[..];
            let dk = DecapsulationKey::<P>::try_from_rng_on(backend, &mut replay(&mut tape));
            assert_eq!(dk.expect(case).to_bytes()[..], sk.0, "{case}");
            assert!(tape.is_empty(), "{case}: randomness left over");
        }
        Operation::Encapsulate {
            pk,
            random,
            ct,
            key,
        } => {
            let mut tape = &random.0[..];
            let ek = EncapsulationKey::<P>::from_bytes_on(backend, &pk.0).expect(case);
            let sent = ek.encapsulate_secret_on(backend, &mut replay(&mut tape));
            let (ciphertext, secret) = sent.expect(case);
            assert_eq!(ciphertext[..], ct.0, "{case}");
            assert_eq!(secret.as_bytes()[..], key.0, "{case}");
            assert_eq!(
                ek.as_bytes(),
                pk.0,
                "{case}: the key was not kept as received"
            );
            assert!(tape.is_empty(), "{case}: randomness left over");
        }
        Operation::Decapsulate { sk, ct, key } => {
            let dk = DecapsulationKey::<P>::from_bytes_on(backend, &sk.0).expect(case);
            let secret = dk.decapsulate_secret_on(backend, &ct.0).expect(case);
            assert_eq!(secret.as_bytes()[..], key.0, "{case}");
        }
    }
}

fn digest_of_100_rounds<P: Specified>() {
    for backend in backends::for_long_runs() {
        assert_eq!(accumulate::<P>(backend, 100), P::DIGEST_100, "{backend}");
    }
}

fn digest_of_10_000_rounds<P: Specified>() {
    assert_eq!(
        accumulate::<P>(backends::all()[0], 10_000),
        P::DIGEST_10_000
    );
}

/// Hashes the results of honest exchanges, of forged ciphertexts and of made-up public keys.
fn accumulate<P: Specified>(backend: Backend, rounds: usize) -> String {
    let rng = &mut shake(P::NAME);
    let mut hash = Sha256::new();
    for _ in 0..rounds {
        let dk = DecapsulationKey::<P>::try_from_rng_on(backend, rng).unwrap();
        let ek = dk.encapsulation_key();
        let (ct, secret) = ek.encapsulate_secret_on(backend, rng).unwrap();
        assert_eq!(dk.decapsulate_secret_on(backend, &ct).unwrap(), secret);
        hash.update(ek.as_bytes());
        hash.update(dk.to_bytes());
        hash.update(&ct);
        hash.update(secret.as_bytes());

        let bit = rng.next_u32() as usize % (8 * P::CIPHERTEXT_LEN);
        let mut flipped = ct.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        for forged in [flipped, bytes(rng, P::CIPHERTEXT_LEN)] {
            hash.update(
                dk.decapsulate_secret_on(backend, &forged)
                    .unwrap()
                    .as_bytes(),
            );
        }

        let made_up = bytes(rng, P::ENCAPSULATION_KEY_LEN);
        let ek = EncapsulationKey::<P>::from_bytes_on(backend, &made_up).unwrap();
        let (ct, secret) = ek.encapsulate_secret_on(backend, rng).unwrap();
        hash.update(&ct);
        hash.update(secret.as_bytes());
    }
    hex::encode(hash.finalize())
}
