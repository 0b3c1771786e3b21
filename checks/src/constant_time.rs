//! Every operation on secrets, for Memcheck to watch.

use std::convert::Infallible;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng, utils};
use sntrup_arith::internal::Fact;
use sntrup_arith::{R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet, Sntrup761};

use crate::baselines;
use crate::valgrind::{declassified, is_secret, mark_public, mark_secret};

/// A generator whose output is secret.
struct SecretRng {
    stream: ChaCha12Rng,
    /// Makes the next request select the zero polynomial, which is not invertible.
    zero_next: bool,
}

impl SecretRng {
    fn new() -> Self {
        Self {
            stream: ChaCha12Rng::from_seed([1; 32]),
            zero_next: false,
        }
    }
}

impl TryRng for SecretRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        self.stream.fill_bytes(out);
        if std::mem::take(&mut self.zero_next) {
            out.fill(0x20);
        }
        mark_secret(out);
        Ok(())
    }
}

impl TryCryptoRng for SecretRng {}

pub fn run() {
    for backend in Backend::available() {
        each_set!(check_kem(backend));
        each_set!(check_multipliers(backend));
        check_baselines(backend);
        println!("{backend}: ran all six sets");
    }
}

fn check_kem<P: ParameterSet>(backend: Backend) {
    let rng = &mut SecretRng::new();
    rng.zero_next = true;
    let lone = DecapsulationKey::<P>::try_from_rng_on(backend, rng).unwrap();
    // Five keys take both the four-lane hash and the plain one.
    let batch = sntrup_batch::generate_on::<P>(backend, 5, rng).unwrap();
    assert_eq!(declassified(), [Fact::Invertibility]);

    for generated in [&lone, &batch[3]] {
        let imported = import(backend, generated);
        assert_eq!(declassified(), [Fact::KeyDigits, Fact::KeyWeight]);

        let public = imported.encapsulation_key().as_bytes();
        let public = EncapsulationKey::<P>::from_bytes_on(backend, public).unwrap();
        let (mut ciphertext, mut sent) = public.encapsulate_secret_on(backend, rng).unwrap();
        assert!(is_secret(sent.as_bytes()));
        mark_public(&mut ciphertext);
        mark_public(&mut sent);

        // Valid, then with a damaged polynomial, then with a damaged confirmation.
        for damaged in [None, Some(0), Some(P::CIPHERTEXT_LEN - 1)] {
            let mut ciphertext = ciphertext.clone();
            if let Some(index) = damaged {
                ciphertext[index] ^= 0x55;
            }
            let mut received = imported
                .decapsulate_secret_on(backend, &ciphertext)
                .unwrap();
            assert!(is_secret(received.as_bytes()));
            let mut accepted = received == sent;
            mark_public(&mut accepted);
            mark_public(&mut received);
            assert_eq!(accepted, damaged.is_none());
        }
        assert_eq!(declassified(), []);
    }
}

/// Exports and imports a key. Its public key and that key's hash become public on the way.
fn import<P: ParameterSet>(backend: Backend, key: &DecapsulationKey<P>) -> DecapsulationKey<P> {
    let mut bytes = key.to_bytes();
    let packed = P::Ring::P.div_ceil(4);
    let (f_and_v, rest) = bytes.split_at_mut(2 * packed);
    let (public, rest) = rest.split_at_mut(P::ENCAPSULATION_KEY_LEN);
    let (rho, hash) = rest.split_at_mut(packed);
    for secret in [f_and_v, rho] {
        assert!(is_secret(secret));
        mark_secret(secret);
    }
    mark_public(public);
    mark_public(hash);
    DecapsulationKey::from_bytes_on(backend, &bytes).unwrap()
}

fn check_multipliers<P: ParameterSet>(backend: Backend) {
    let ones = vec![1; P::Ring::P];
    let mut small = R3::<P::Ring>::from_coefficients(&ones).unwrap();
    mark_secret(&mut small);
    let big = Rq::from(&small);
    let secret = |lanes: &[i16]| assert!(is_secret(&lanes[0].to_le_bytes()));
    secret(karatsuba::mul(backend, &small, &small).coefficients());
    secret(schonhage::mul(backend, &big, &big).coefficients());
    secret(ntt::mul(backend, &big, &small).coefficients());
    secret(ntt::mul_small(backend, &small, &small).coefficients());
}

fn check_baselines(backend: Backend) {
    let mut small = R3::from_coefficients(&[1; 761]).unwrap();
    mark_secret(&mut small);
    for (name, multiply) in baselines::PRODUCTS {
        let mut product = [0; _];
        multiply(backend, &small, &mut product);
        assert!(is_secret(&product[0].to_le_bytes()), "{name}");
    }
}

/// A byte that depends on a secret only by way of a real encapsulation.
pub fn shared_byte() -> u8 {
    let public = [0; Sntrup761::ENCAPSULATION_KEY_LEN];
    let public = EncapsulationKey::<Sntrup761>::from_bytes(&public).unwrap();
    public
        .encapsulate_secret(&mut SecretRng::new())
        .unwrap()
        .1
        .as_bytes()[0]
}
