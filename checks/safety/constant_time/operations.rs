//! Every operation on secrets, for Memcheck or the tracer to watch.

use std::convert::Infallible;
use std::fmt;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng, utils};
use serde::de::value::{self, BytesDeserializer};
use serde::{Deserialize, Serialize};
use sntrup_arith::internal::{Fact, Fastest, Keystream, Multiplier, Paper, on_stack, zeros};
use sntrup_arith::{R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::{Generation, decapsulate_on, encapsulate_on};
use sntrup_kem::kem::{Key, KeyExport};
use sntrup_kem::pkcs8::{DecodePrivateKey, EncodePrivateKey};
use sntrup_kem::{Backend, DecapsulationKey, EncapsulationKey, ParameterSet, Sntrup761};

use super::valgrind::{declassified, is_secret, mark_public, mark_secret};
use crate::baselines;

/// What making keys tells.
const GENERATION: [Fact; 3] = [
    Fact::Invertibility,
    Fact::UsualDegrees,
    Fact::BlindedProduct,
];
/// The verdicts on a key that comes in as bytes.
pub const KEY_CHECKS: [Fact; 3] = [Fact::KeyDigits, Fact::KeyWeight, Fact::KeyPair];

/// A generator whose output is secret.
pub struct SecretRng {
    stream: ChaCha12Rng,
    /// Makes the next request select the zero polynomial, which is not invertible and has unusual degrees.
    zero_next: bool,
}

impl SecretRng {
    pub fn new() -> Self {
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
    for backend in Backend::with_twin() {
        each_set!(check_set(backend));
        // The twin has no kernels of its own for these.
        if backend != Backend::TWIN {
            each_set!(check_from_bytes_on_paper(backend));
            check_baselines(backend);
        }
        println!("{backend}: ran all six sets");
    }
    each_set!(check_key_traits());
}

/// The same for one set on one back end, since tracing is slow.
pub fn run_one(set: &str, backend: Backend) {
    fn check_if_named<P: ParameterSet>(set: &str, backend: Backend, is_known: &mut bool) {
        if P::NAME == set {
            check_set::<P>(backend);
            check_from_bytes_on_paper::<P>(backend);
            check_key_traits::<P>();
            *is_known = true;
        }
    }
    if set == Sntrup761::NAME {
        check_baselines(backend);
    }
    let mut is_known = false;
    each_set!(check_if_named(set, backend, &mut is_known));
    assert!(is_known, "no set is called {set}");
    println!("{backend}: ran {set}");
}

fn check_set<P: ParameterSet>(backend: Backend) {
    check_kem::<P>(backend);
    check_from_bytes::<P, Fastest>(backend);
    check_unrepeatable::<P>(backend);
    check_polynomials::<P>(backend);
}

fn check_from_bytes_on_paper<P: ParameterSet>(backend: Backend) {
    check_from_bytes::<P, Paper>(backend);
}

/// What the pool does beyond a batch: it stretches a secret seed, and tests each `g` lightly.
fn check_unrepeatable<P: ParameterSet>(backend: Backend) {
    let (mut stream, mut random) = (zeros::<Keystream>(), vec![0; 4 * P::Ring::P]);
    mark_secret(&mut stream.key);
    stream.fill(backend, &mut random);
    assert!(random.chunks(4).all(is_secret));

    // A lone key would skip the light test of invertibility.
    let keys = &mut zeros::<[DecapsulationKey<P>; 2]>();
    let outcome = on_stack(|work: &mut Generation<P>| {
        work.run_unrepeatably(backend, keys, &mut SecretRng::new())
    });
    assert!(outcome.is_ok());
    assert_eq!(declassified(), GENERATION);
}

fn check_kem<P: ParameterSet>(backend: Backend) {
    let rng = &mut SecretRng::new();
    rng.zero_next = true;
    let lone = DecapsulationKey::<P>::try_from_rng_on(backend, rng).unwrap();
    // A batch rejects that g in another way.
    rng.zero_next = true;
    // Five keys fill the lanes of a narrow hash, with one left over, and need those of a wide one.
    let batch = generate_on::<P, Fastest>(backend, 5, rng).unwrap();
    assert_eq!(declassified(), GENERATION);

    for generated in [&lone, &batch[3]] {
        let imported = DecapsulationKey::<P>::from_bytes_on(backend, &export(generated)).unwrap();
        assert_eq!(declassified(), KEY_CHECKS);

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
            let received = imported
                .decapsulate_secret_on(backend, &ciphertext)
                .unwrap();
            assert!(is_secret(received.as_bytes()));
            assert_eq!(reveal_equality(&received, &sent), damaged.is_none());
        }
        assert_eq!(declassified(), []);
    }
}

fn check_from_bytes<P: ParameterSet, M: Multiplier<P::Ring>>(backend: Backend) {
    let rng = &mut SecretRng::new();
    let sk = export(&generate_on::<P, M>(backend, 2, rng).unwrap()[0]);
    assert_eq!(declassified(), GENERATION);

    let pk = &sk[2 * P::Ring::P.div_ceil(4)..][..P::ENCAPSULATION_KEY_LEN];
    let (mut ciphertext, sent) = encapsulate_on::<P, M>(backend, pk, rng).unwrap();
    mark_public(&mut ciphertext);
    for is_valid in [true, false] {
        let received = decapsulate_on::<P, M>(backend, &sk, &ciphertext).unwrap();
        assert_eq!(reveal_equality(&received, &sent), is_valid);
        assert_eq!(declassified(), KEY_CHECKS);
        ciphertext[0] ^= 0x55;
    }
}

/// Exports a key. Its public key and that key's hash become public on the way.
pub fn export<P: ParameterSet>(key: &DecapsulationKey<P>) -> Key<DecapsulationKey<P>> {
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
    bytes
}

/// Whether `a == b`, which must depend on a secret until it is told here.
pub fn reveal_equality<T: PartialEq>(a: &T, b: &T) -> bool {
    let mut equal = [u8::from(a == b)];
    assert!(is_secret(&equal));
    mark_public(&mut equal);
    equal == [1]
}

/// Comparing, cloning, seeds, DER, and `serde`, but for reading hexadecimal.
fn check_key_traits<P: ParameterSet>() {
    let keys = sntrup_batch::generate::<P>(2, &mut SecretRng::new()).unwrap();
    assert!(!reveal_equality(&keys[0], &keys[1]));
    assert!(reveal_equality(&keys[0], &keys[0].clone()));

    let bytes = export(&keys[0]);
    let key = DecapsulationKey::<P>::deserialize(BytesDeserializer::<value::Error>::new(&bytes));
    let digits = fmt::from_fn(|f| key.as_ref().unwrap().serialize(f)).to_string();
    assert!(is_secret(digits.as_bytes()));
    assert_eq!(declassified(), [GENERATION, KEY_CHECKS].concat());

    let file = key.as_ref().unwrap().to_pkcs8_der().unwrap();
    let read = DecapsulationKey::<P>::from_pkcs8_der(file.as_bytes());
    assert!(reveal_equality(read.as_ref().unwrap(), &keys[0]));
    assert_eq!(declassified(), KEY_CHECKS);

    let mut seed = [1; 32];
    mark_secret(&mut seed);
    export(&P::from_seed(&seed.into()).0);
    assert_eq!(declassified(), GENERATION);
}

/// Both ends of SSH's exchange, X25519 and the last hash included.
pub fn ssh() {
    let rng = &mut SecretRng::new();
    let client = sntrup_ssh::Client::new(rng).unwrap();
    assert_eq!(declassified(), GENERATION);
    let mut share = *client.share();
    mark_public(&mut share);

    let (mut reply, sent) = sntrup_ssh::respond(&share, rng).unwrap();
    mark_public(&mut reply);
    assert!(reveal_equality(&client.finish(&reply).unwrap(), &sent));
    assert_eq!(declassified(), [Fact::LowOrderPoint]);
}

/// The public calls of `sntrup-arith`.
fn check_polynomials<P: ParameterSet>(backend: Backend) {
    let mut ones = vec![1; P::Ring::P];
    mark_secret(&mut ones[..]);
    let small = R3::<P::Ring>::from_coefficients(&ones).unwrap();
    let big = Rq::<P::Ring>::from_coefficients(&ones).unwrap();
    assert_eq!(declassified(), [Fact::KeyDigits]);

    let secret = |lanes: &[i16]| assert!(is_secret(&lanes[0].to_le_bytes()));
    secret(karatsuba::mul(backend, &small, &small).coefficients());
    secret(schonhage::mul(backend, &big, &big).coefficients());
    secret(ntt::mul(backend, &big, &small).coefficients());
    secret(ntt::mul_small(backend, &small, &small).coefficients());
    assert!(reveal_equality(&big, &Rq::from(&small)));
    assert!(!reveal_equality(
        &big,
        &big.mul(backend, &big.invert(backend))
    ));
    assert!(!reveal_equality(&small, &small.mul(backend, &small)));
    assert_eq!(declassified(), []);

    assert_eq!(
        small.invert(backend).is_some(),
        small.is_invertible(backend)
    );
    assert_eq!(declassified(), [Fact::Invertibility]);
}

fn check_baselines(backend: Backend) {
    let mut small = R3::from_coefficients(&[1; 761]).unwrap();
    assert_eq!(declassified(), [Fact::KeyDigits]);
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
