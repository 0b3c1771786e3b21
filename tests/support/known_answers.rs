//! The same bytes as the designers' code.

use std::array;

use rand_core::{Rng, TryCryptoRng};
use sha2::{Digest, Sha256};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, Ciphertext, DecapsulationKey, EncapsulationKey, SharedSecret};

use crate::backends;
use crate::generators::{bytes, nist_drbg, replay, shake};
use crate::specification::Specified;
use crate::vectors::{self, Operation, Vector};

/// One way to run the KEM.
pub trait System<P: Specified> {
    fn generate(backend: Backend, rng: &mut impl TryCryptoRng) -> DecapsulationKey<P>;

    fn encapsulate(
        backend: Backend,
        key: &EncapsulationKey<P>,
        rng: &mut impl TryCryptoRng,
    ) -> (Ciphertext<P>, SharedSecret);

    fn decapsulate(backend: Backend, key: &DecapsulationKey<P>, ct: &[u8]) -> SharedSecret;
}

pub fn nist_kat<P: Specified, S: System<P>>() {
    let seed = bytes(&mut nist_drbg(array::from_fn(|i| i as u8)), 48);
    for backend in backends::all() {
        let rng = &mut nist_drbg(seed[..].try_into().unwrap());
        let dk = S::generate(backend, rng);
        let ek = dk.encapsulation_key();
        let (ct, secret) = S::encapsulate(backend, ek, rng);
        assert_eq!(S::decapsulate(backend, &dk, &ct), secret);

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

pub fn edge_cases<P: Specified, S: System<P>>() {
    for Vector { name, operation } in vectors::load::<P>() {
        for backend in backends::all() {
            check::<P, S>(backend, &operation, &format!("{name}, on {backend}"));
        }
    }
}

fn check<P: Specified, S: System<P>>(backend: Backend, operation: &Operation, case: &str) {
    match operation {
        Operation::Keygen { random, sk } => {
            let mut tape = &random.0[..];
            let dk = S::generate(backend, &mut replay(&mut tape));
            assert_eq!(dk.to_bytes()[..], sk.0, "{case}");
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
            let (ciphertext, secret) = S::encapsulate(backend, &ek, &mut replay(&mut tape));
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
            let secret = S::decapsulate(backend, &dk, &ct.0);
            assert_eq!(secret.as_bytes()[..], key.0, "{case}");
        }
    }
}

pub fn digest_of_100_rounds<P: Specified, S: System<P>>() {
    for backend in backends::for_long_runs() {
        assert_eq!(accumulate::<P, S>(backend, 100), P::DIGEST_100, "{backend}");
    }
}

pub fn digest_of_10_000_rounds<P: Specified, S: System<P>>() {
    let digest = accumulate::<P, S>(backends::all()[0], 10_000);
    assert_eq!(digest, P::DIGEST_10_000);
}

/// Hashes the results of honest exchanges, of forged ciphertexts and of made-up public keys.
fn accumulate<P: Specified, S: System<P>>(backend: Backend, rounds: usize) -> String {
    let rng = &mut shake(P::NAME);
    let mut hash = Sha256::new();
    for _ in 0..rounds {
        let dk = S::generate(backend, rng);
        let ek = dk.encapsulation_key();
        let (ct, secret) = S::encapsulate(backend, ek, rng);
        assert_eq!(S::decapsulate(backend, &dk, &ct), secret);
        hash.update(ek.as_bytes());
        hash.update(dk.to_bytes());
        hash.update(&ct);
        hash.update(secret.as_bytes());

        let bit = rng.next_u32() as usize % (8 * P::CIPHERTEXT_LEN);
        let mut flipped = ct.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        for forged in [flipped, bytes(rng, P::CIPHERTEXT_LEN)] {
            hash.update(S::decapsulate(backend, &dk, &forged).as_bytes());
        }

        let made_up = bytes(rng, P::ENCAPSULATION_KEY_LEN);
        let ek = EncapsulationKey::<P>::from_bytes_on(backend, &made_up).unwrap();
        let (ct, secret) = S::encapsulate(backend, &ek, rng);
        hash.update(&ct);
        hash.update(secret.as_bytes());
    }
    hex::encode(hash.finalize())
}
