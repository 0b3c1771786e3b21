//! Every operation on a secret.

use std::fmt::{self, Write};
use std::hint::black_box;
use std::mem::ManuallyDrop;

use chacha20::ChaCha12Rng;
use rand_core::{Rng, SeedableRng, TryCryptoRng, TryRng};
use serde::de::value::{self, BytesDeserializer, StrDeserializer};
use serde::{Deserialize, Serialize};
use sntrup_arith::internal::{Fastest, Keystream, Multiplier, Paper, on_stack, zeros};
use sntrup_arith::{R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_batch::Pool;
use sntrup_batch::internal::generate_on;
use sntrup_kem::internal::{decapsulate_on, encapsulate_on};
use sntrup_kem::kem::{Decapsulate, Encapsulate, Generate, Key, KeyExport, TryKeyInit};
use sntrup_kem::pkcs8::pkcs5::pbes2::Parameters;
use sntrup_kem::pkcs8::{DecodePrivateKey, EncodePrivateKey, LineEnding, PrivateKeyInfoRef};
use sntrup_kem::{
    Backend, Ciphertext, DecapsulationKey, EncapsulationKey, ParameterSet, SystemRng,
};
use zeroize::zeroize_bytes;

const PASSPHRASE_LEN: usize = 20;

/// A generator that fails after some requests.
pub struct Failing<'a>(pub &'a mut ChaCha12Rng, pub usize);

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
pub struct Inputs<P: ParameterSet> {
    pub rng: ChaCha12Rng,
    pub key: DecapsulationKey<P>,
    /// The same, for the calls that are given a back end.
    on_backend: DecapsulationKey<P>,
    pub encoded: Key<DecapsulationKey<P>>,
    digits: String,
    pub der: Vec<u8>,
    pub pem: String,
    /// Encrypted, with [`Self::passphrase`] and a salt that is the same in every run.
    pub locked: Vec<u8>,
    pub ciphertext: Ciphertext<P>,
    /// The same in every run. It overwrites public keys, which are not wiped.
    unrelated: EncapsulationKey<P>,
    pub client: ManuallyDrop<sntrup_ssh::Client>,
    pub small: R3<P::Ring>,
    pub big: Rq<P::Ring>,
}

impl<P: ParameterSet> Inputs<P> {
    pub fn new(backend: Backend, seed: u8) -> Self {
        let mut rng = ChaCha12Rng::from_seed([seed; 32]);
        let key = DecapsulationKey::<P>::generate_from_rng(&mut rng);
        let (ciphertext, _) = key.encapsulation_key().encapsulate_with_rng(&mut rng);
        let mut small = R3::zero();
        while !small.is_invertible(Backend::detect()) {
            let trits = (0..P::Ring::P).map(|_| (rng.next_u32() % 3) as i16 - 1);
            small = R3::from_coefficients(&Vec::from_iter(trits)).unwrap();
        }
        let (encoded, big) = (key.to_bytes(), Rq::from(&small));
        let der = key.to_pkcs8_der().unwrap();
        let scheme = Parameters::generate_pbkdf2_sha256_aes256cbc(2, &[0; 16], [0; 16]).unwrap();
        let file = der.decode_msg::<PrivateKeyInfoRef>().unwrap();
        let locked = file.encrypt_with_params(scheme, &encoded[..PASSPHRASE_LEN]);
        Self {
            client: ManuallyDrop::new(sntrup_ssh::Client::new(&mut rng).unwrap()),
            rng,
            digits: fmt::from_fn(|f| key.serialize(f)).to_string(),
            der: der.as_bytes().into(),
            locked: locked.unwrap().as_bytes().into(),
            pem: key.to_pkcs8_pem(LineEnding::LF).unwrap().to_string(),
            key,
            on_backend: DecapsulationKey::from_bytes_on(backend, &encoded).unwrap(),
            encoded,
            ciphertext,
            unrelated: EncapsulationKey::new(&Default::default()).unwrap(),
            small,
            big,
        }
    }

    pub fn passphrase(&self) -> &[u8] {
        &self.encoded[..PASSPHRASE_LEN]
    }

    /// Takes other secrets, and keeps every address.
    pub fn reseed(&mut self, backend: Backend, seed: u8) {
        let mut fresh = Self::new(backend, seed);
        fn in_the_old_place<T: Clone>(old: &mut T, fresh: &mut T) {
            old.clone_from(fresh);
            std::mem::swap(old, fresh);
        }
        in_the_old_place(&mut self.digits, &mut fresh.digits);
        in_the_old_place(&mut self.der, &mut fresh.der);
        in_the_old_place(&mut self.pem, &mut fresh.pem);
        in_the_old_place(&mut self.locked, &mut fresh.locked);
        *self = fresh;
    }
}

pub type Operation<P> = fn(Backend, &mut Inputs<P>);

/// The `kem` traits return plain bytes, which the caller wipes.
macro_rules! wipe {
    ($result:expr) => {
        zeroize_bytes(&mut $result)
    };
}

pub fn all<P: ParameterSet>() -> [(&'static str, Operation<P>); 52] {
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
        ("generate from a seed", |_, i| {
            let seed = i.encoded[..32].try_into().unwrap();
            let (_, public) = &mut P::from_seed(seed);
            public.clone_from(&i.unrelated);
            keep!(*public);
        }),
        ("generate from the OS", |b, _| {
            keep!(Dk::<P>::try_from_rng_on(b, &mut SystemRng))
        }),
        ("stretch a seed", |b, i| {
            on_stack(|random: &mut [u8; 3000]| {
                let mut stream: Keystream = zeros();
                i.rng.fill_bytes(&mut stream.key);
                stream.fill(b, random);
            })
        }),
        ("batch", |b, i| {
            keep!(generate_on::<P, Fastest>(b, 6, &mut i.rng))
        }),
        ("batch on the paper's multipliers", |b, i| {
            keep!(generate_on::<P, Paper>(b, 2, &mut i.rng))
        }),
        ("pool", |_, _| use_a_pool::<P>(|pool| keep!(pool.take()))),
        ("pool, in boxes", |_, _| {
            use_a_pool::<P>(|pool| keep!(pool.take_boxed()))
        }),
        ("warm a pool up", |_, _| keep!(Pool::<P>::new().warm_up(4))),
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
            assert!(generate_on::<P, Fastest>(b, 6, &mut Failing(&mut i.rng, 11)).is_err());
        }),
        ("fail to import", |b, i| {
            i.encoded[P::DECAPSULATION_KEY_LEN - 1] ^= 1;
            assert!(Dk::<P>::from_bytes_on(b, &i.encoded).is_err());
        }),
        ("import a mismatched key", |b, i| {
            i.encoded[P::Ring::P.div_ceil(4)..][..32].fill(0);
            assert!(Dk::<P>::from_bytes_on(b, &i.encoded).is_err());
        }),
        ("decapsulate with a mismatched key", |b, i| {
            i.encoded[P::Ring::P.div_ceil(4)..][..32].fill(0);
            assert!(decapsulate_on::<P, Fastest>(b, &i.encoded, &i.ciphertext).is_err());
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
        ("write DER", |_, i| keep!(i.key.to_pkcs8_der())),
        ("write PEM", |_, i| {
            keep!(i.key.to_pkcs8_pem(LineEnding::LF))
        }),
        ("read DER", |_, i| keep!(Dk::<P>::from_pkcs8_der(&i.der))),
        ("read PEM", |_, i| keep!(Dk::<P>::from_pkcs8_pem(&i.pem))),
        ("fail to read DER", |_, i| {
            *i.der.last_mut().unwrap() ^= 1;
            assert!(Dk::<P>::from_pkcs8_der(&i.der).is_err());
        }),
        ("fail to read PEM", |_, i| {
            i.pem.replace_range(1000..1001, "?");
            assert!(Dk::<P>::from_pkcs8_pem(&i.pem).is_err());
        }),
        ("clone", |_, i| keep!(i.key.clone())),
        ("encapsulate", |b, i| {
            if let Ok((ciphertext, _)) = &mut i
                .on_backend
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
            keep!(i.on_backend.decapsulate_secret_on(b, &i.ciphertext))
        }),
        ("decapsulate by trait", |_, i| {
            wipe!(i.key.decapsulate(&i.ciphertext))
        }),
        (
            "encapsulate from bytes",
            encapsulate_from_bytes::<P, Fastest>,
        ),
        (
            "encapsulate on the paper's multipliers",
            encapsulate_from_bytes::<P, Paper>,
        ),
        ("decapsulate from bytes", |b, i| {
            keep!(decapsulate_on::<P, Fastest>(b, &i.encoded, &i.ciphertext))
        }),
        ("decapsulate on the paper's multipliers", |b, i| {
            keep!(decapsulate_on::<P, Paper>(b, &i.encoded, &i.ciphertext))
        }),
        ("fail to decapsulate from bytes", |b, i| {
            assert!(decapsulate_on::<P, Fastest>(b, &i.encoded, &[]).is_err());
        }),
        ("decapsulate with a damaged hash", |b, i| {
            i.encoded[P::DECAPSULATION_KEY_LEN - 1] ^= 1;
            assert!(decapsulate_on::<P, Fastest>(b, &i.encoded, &i.ciphertext).is_err());
        }),
        ("reject", |b, i| {
            keep!(
                i.on_backend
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

fn encapsulate_from_bytes<P: ParameterSet, M: Multiplier<P::Ring>>(b: Backend, i: &mut Inputs<P>) {
    let pk = i.key.encapsulation_key().as_bytes();
    if let Ok((ciphertext, _)) = &mut encapsulate_on::<P, M>(b, pk, &mut i.rng) {
        zeroize_bytes(ciphertext);
    }
}

/// Takes keys through several batches, and drops the pool with keys still in it.
fn use_a_pool<P: ParameterSet>(take: fn(&Pool<P>)) {
    let pool = Pool::new();
    for _ in 0..11 {
        take(&pool);
    }
}
