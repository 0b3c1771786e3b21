//! No trace of a secret outlives the operation that used it.
//!
//! Searching for known bytes would miss a secret in a form that nobody thought of. So each operation
//! runs twice, on different secrets, and the dead memory of the two runs is compared. Whatever
//! depends on a secret, in any form, shows as a difference.

use std::fmt::{self, Write};
use std::hint::black_box;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng};
use serde::de::value::{self, BytesDeserializer, StrDeserializer};
use serde::{Deserialize, Serialize};
use sntrup_arith::internal::{self as arith, with_clean_stack};
use sntrup_arith::{R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_batch::Pool;
use sntrup_kem::kem::{Decapsulate, Encapsulate, Generate, Key, KeyExport, TryKeyInit};
use sntrup_kem::{
    Backend, Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet, Sntrup761, SystemRng,
};
use zeroize::{Zeroize, optimization_barrier, zeroize_bytes};

use crate::baselines;
use crate::dead_memory::{self, PAINT, Remains};

/// What a build promises.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    NothingLeft,
    /// Without optimisation every return copies its value, so only the kernels' frames are wiped.
    SweepIsDeepest,
}

impl Claim {
    fn breach(self, runs: [Remains; 2]) -> Option<String> {
        match self {
            Self::NothingLeft => difference(&runs),
            Self::SweepIsDeepest => deep_difference(runs),
        }
    }
}

/// A generator that fails after some requests.
struct Failing<'a>(&'a mut ChaCha12Rng, usize);

impl TryRng for Failing<'_> {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), fmt::Error> {
        self.1 = self.1.checked_sub(1).ok_or(fmt::Error)?;
        self.0.fill_bytes(out);
        Ok(())
    }
}

impl TryCryptoRng for Failing<'_> {}

/// The caller's secrets. They live above the stack that is scanned.
struct Inputs<P: ParameterSet> {
    rng: ChaCha12Rng,
    key: DecapsulationKey<P>,
    encoded: Key<DecapsulationKey<P>>,
    digits: String,
    ciphertext: Ciphertext<P>,
    /// The same in every run. It overwrites public keys, which are not wiped.
    unrelated: EncapsulationKey<P>,
    small: R3<P::Ring>,
    big: Rq<P::Ring>,
}

impl<P: ParameterSet> Inputs<P> {
    fn new(seed: u8) -> Self {
        let mut rng = ChaCha12Rng::from_seed([seed; 32]);
        let key = DecapsulationKey::<P>::generate_from_rng(&mut rng);
        let (ciphertext, _) = key.encapsulation_key().encapsulate_with_rng(&mut rng);
        let (mut random, mut small) = (vec![0; 4 * P::Ring::P], R3::zero());
        while !small.is_invertible(Backend::PORTABLE) {
            rng.fill_bytes(&mut random);
            arith::sample_small(Backend::PORTABLE, &random, &mut small);
        }
        let (encoded, big) = (key.to_bytes(), Rq::from(&small));
        Self {
            rng,
            digits: fmt::from_fn(|f| key.serialize(f)).to_string(),
            key,
            encoded,
            ciphertext,
            unrelated: EncapsulationKey::new(&Default::default()).unwrap(),
            small,
            big,
        }
    }
}

type Operation<P> = fn(Backend, &mut Inputs<P>);

/// Keeps a result where it was returned, and drops it there. A move would be the caller's copy.
macro_rules! keep {
    ($result:expr) => {
        optimization_barrier(&$result)
    };
}

/// The `kem` traits return plain bytes, which the caller wipes.
macro_rules! wipe {
    ($result:expr) => {
        zeroize_bytes(&mut $result)
    };
}

fn operations<P: ParameterSet>() -> [(&'static str, Operation<P>); 33] {
    type Dk<P> = DecapsulationKey<P>;
    [
        ("generate", |b, i| {
            keep!(Dk::<P>::try_from_rng_on(b, &mut i.rng))
        }),
        ("generate by default", |_, i| {
            keep!(Dk::<P>::try_from_rng(&mut i.rng))
        }),
        ("generate by trait", |_, i| {
            keep!(Dk::<P>::generate_from_rng(&mut i.rng))
        }),
        ("generate a pair", |_, i| {
            let (_, public) = &mut P::generate_keypair_from_rng(&mut i.rng);
            public.clone_from(&i.unrelated);
            keep!(*public);
        }),
        ("generate from the OS", |b, _| {
            keep!(Dk::<P>::try_from_rng_on(b, &mut SystemRng))
        }),
        ("batch", |b, i| {
            keep!(sntrup_batch::generate_on::<P>(b, 6, &mut i.rng))
        }),
        ("pool", use_a_pool),
        ("import", |b, i| {
            keep!(Dk::<P>::from_bytes_on(b, &i.encoded))
        }),
        ("import by trait", |_, i| keep!(Dk::<P>::new(&i.encoded))),
        ("import a slice by trait", |_, i| {
            keep!(Dk::<P>::new_from_slice(&i.encoded))
        }),
        ("fail to generate", |b, i| {
            assert!(Dk::<P>::try_from_rng_on(b, &mut Failing(&mut i.rng, 2)).is_err());
        }),
        ("fail in a batch", |b, i| {
            assert!(sntrup_batch::generate_on::<P>(b, 6, &mut Failing(&mut i.rng, 11)).is_err());
        }),
        ("fail to import", |b, i| {
            i.encoded[P::DECAPSULATION_KEY_LEN - 1] ^= 1;
            assert!(Dk::<P>::from_bytes_on(b, &i.encoded).is_err());
        }),
        ("compare", |_, i| assert!(i.key == *black_box(&i.key))),
        ("export", |_, i| wipe!(i.key.to_bytes())),
        ("serialize", |_, i| {
            i.digits.clear();
            write!(i.digits, "{}", fmt::from_fn(|f| i.key.serialize(f))).unwrap();
        }),
        ("deserialize bytes", |_, i| {
            keep!(Dk::<P>::deserialize(
                BytesDeserializer::<value::Error>::new(&i.encoded)
            ))
        }),
        ("deserialize digits", |_, i| {
            keep!(Dk::<P>::deserialize(StrDeserializer::<value::Error>::new(
                &i.digits
            )))
        }),
        ("fail to deserialize", |_, i| {
            i.digits.replace_range(i.digits.len() - 1.., "?");
            assert!(Dk::<P>::deserialize(StrDeserializer::<value::Error>::new(&i.digits)).is_err());
        }),
        ("clone", |_, i| keep!(i.key.clone())),
        ("encapsulate", |b, i| {
            if let Ok((ciphertext, _)) = &mut i
                .key
                .encapsulation_key()
                .encapsulate_secret_on(b, &mut i.rng)
            {
                zeroize_bytes(ciphertext);
            }
        }),
        ("encapsulate by trait", |_, i| {
            let (ciphertext, secret) =
                &mut i.key.encapsulation_key().encapsulate_with_rng(&mut i.rng);
            zeroize_bytes(ciphertext);
            zeroize_bytes(secret);
        }),
        ("decapsulate", |b, i| {
            keep!(i.key.decapsulate_secret_on(b, &i.ciphertext))
        }),
        ("decapsulate by trait", |_, i| {
            wipe!(i.key.decapsulate(&i.ciphertext))
        }),
        ("reject", |b, i| {
            keep!(
                i.key
                    .decapsulate_secret_on(b, &i.encoded[..P::CIPHERTEXT_LEN])
            )
        }),
        ("multiply", |b, i| keep!(i.big.mul(b, &i.big))),
        ("invert in R/q", |b, i| keep!(i.big.invert(b))),
        ("invert in R/3", |b, i| keep!(i.small.invert(b))),
        ("test invertibility", |b, i| keep!(i.small.is_invertible(b))),
        ("karatsuba", |b, i| {
            keep!(karatsuba::mul(b, &i.small, &i.small))
        }),
        ("schonhage", |b, i| keep!(schonhage::mul(b, &i.big, &i.big))),
        ("ntt", |b, i| keep!(ntt::mul(b, &i.big, &i.small))),
        ("small ntt", |b, i| {
            keep!(ntt::mul_small(b, &i.small, &i.small))
        }),
    ]
}

/// Takes keys through several batches, and drops the pool with keys still in it.
fn use_a_pool<P: ParameterSet>(_: Backend, _: &mut Inputs<P>) {
    let pool = Pool::<P>::new();
    for _ in 0..9 {
        keep!(pool.take());
    }
}

pub fn run(claim: Claim) {
    let mut failures = Vec::new();
    for backend in Backend::available() {
        each_set!(check(claim, backend, &mut failures));
        check_baselines(claim, backend, &mut failures);
    }
    assert!(
        failures.is_empty(),
        "secrets left behind:\n{}",
        failures.join("\n")
    );
    check_planted_faults(claim);
}

fn check<P: ParameterSet>(claim: Claim, backend: Backend, failures: &mut Vec<String>) {
    for (name, operation) in operations::<P>() {
        let fault = claim.breach(run_twice(backend, operation));
        failures.extend(fault.map(|fault| format!("{}, {backend}, {name}: {fault}", P::NAME)));
    }
}

fn check_baselines(claim: Claim, backend: Backend, failures: &mut Vec<String>) {
    for (name, multiply) in baselines::PRODUCTS {
        let fault = claim.breach(run_twice::<Sntrup761>(backend, |b, i| {
            let product = &mut [0; _];
            multiply(b, &i.small, product);
            product.zeroize();
        }));
        failures.extend(fault.map(|fault| format!("{backend}, {name}: {fault}")));
    }
}

fn run_twice<P: ParameterSet>(
    backend: Backend,
    operation: impl Fn(Backend, &mut Inputs<P>),
) -> [Remains; 2] {
    let inputs = &mut Inputs::new(0);
    let mut runs = Vec::new();
    // The first run only initialises what is lazy. The inputs keep one address throughout.
    for seed in 0..black_box(3) {
        *inputs = Inputs::new(seed);
        runs.push(dead_memory::after(&mut || operation(backend, inputs)));
    }
    [runs.remove(1), runs.remove(1)]
}

/// Describes where the two runs differ.
///
/// Addresses, counters and clock readings differ too, but not in the top two bytes of a word. Any
/// secret spans several words, so comparing only those bytes loses nothing.
fn difference([a, b]: &[Remains; 2]) -> Option<String> {
    let places = [("stack", &a.stack, &b.stack), ("heap", &a.heap, &b.heap)];
    places.into_iter().find_map(|(place, a, b)| {
        assert_eq!(a.len(), b.len());
        let top = |word: &[u8; 8]| u64::from_ne_bytes(*word) >> 48;
        let mut words = a.as_chunks().0.iter().zip(b.as_chunks().0);
        let first = words.clone().position(|(a, b)| top(a) != top(b))?;
        let last = words.rposition(|(a, b)| top(a) != top(b))?;
        let [near, far] = [last, first].map(|word| a.len() - 8 * word);
        Some(format!(
            "differences from {near} to {far} bytes below the top of the {place}"
        ))
    })
}

/// Describes a difference in the deepest 128 KiB of the stack that was used.
fn deep_difference(mut runs: [Remains; 2]) -> Option<String> {
    let deepest = runs[0].stack.iter().position(|&byte| byte != PAINT)?;
    for run in &mut runs {
        run.stack.truncate(deepest + (128 << 10));
    }
    difference(&runs)
}

fn check_planted_faults(claim: Claim) {
    let faults: [(&str, Operation<Sntrup761>); 4] = [
        ("a shared key on the stack", |_, i| {
            keep!(i.key.decapsulate(&i.ciphertext))
        }),
        ("a key in freed heap memory", |_, i| {
            keep!(i.encoded.to_vec())
        }),
        ("a transformed polynomial", |b, i| {
            keep!({
                let mut spectrum = arith::Spectrum::ZERO;
                spectrum.evaluate(b, &i.small);
                spectrum
            })
        }),
        ("a sweep that is too shallow", |b, i| {
            with_clean_stack::<4096, _>(|| arith::invert_mod_q(b, &i.big, &mut Rq::zero()));
        }),
    ];
    let unswept: [(&str, Operation<Sntrup761>); 1] = [("a missing sweep", |b, i| {
        arith::invert_mod_q(b, &i.big, &mut Rq::zero())
    })];
    let faults = match claim {
        Claim::NothingLeft => &faults[..],
        Claim::SweepIsDeepest => &unswept,
    };
    for (name, fault) in faults {
        let runs = run_twice(Backend::detect(), *fault);
        assert!(claim.breach(runs).is_some(), "the check missed {name}");
    }
}
