//! The methods and traits of a secret key.
//!
//! A call that returns a key gives the result its final shape inside the guard. To reshape it any
//! later would leave a copy of the key on the stack, above the sweep.

use core::fmt;

use chacha20::ChaCha20Rng;
use ctutils::{Choice, CtEq};
use kem::{
    Ciphertext, Decapsulate, Decapsulator, Generate, InvalidKey, Key, KeyExport, KeySizeUser,
    SharedKey, TryKeyInit,
};
use rand_core::{CryptoRng, SeedableRng, TryCryptoRng};
use sntrup_arith::Backend;
use sntrup_arith::internal::{guarded, on_stack, zeros};

use crate::error::{Error, Failure};
use crate::keys::{DecapsulationKey, EncapsulationKey, ParameterSet};
use crate::operations::decapsulation::Decapsulation;
use crate::operations::encoding::{Import, encode};
use crate::operations::generation::Generation;
use crate::shared_secret::SharedSecret;
#[cfg(feature = "getrandom")]
use crate::system_rng::SystemRng;

impl<P: ParameterSet> DecapsulationKey<P> {
    /// Generates a key.
    ///
    /// # Errors
    ///
    /// [`Error::Generator`] if `rng` fails, and [`Error::StuckGenerator`] if it gives 64 unusable
    /// polynomials in a row. This is no test of its quality: a predictable generator usually gives
    /// a predictable key and no error.
    pub fn try_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        Self::try_from_rng_on(Backend::detect(), rng)
    }

    /// Parses the standard encoding, which [`KeyExport::to_bytes`] writes.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are [`ParameterSet::DECAPSULATION_KEY_LEN`] bytes, and
    /// [`Error::DamagedKey`] if they are damaged. Only `ρ` cannot be checked. It is random bytes,
    /// which take no part in opening a valid ciphertext.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Backend::detect(), bytes)
    }

    /// The matching public key.
    pub fn encapsulation_key(&self) -> &EncapsulationKey<P> {
        &self.public
    }

    /// Recovers the shared secret that `ciphertext` carries.
    ///
    /// A forged or damaged ciphertext gives a secret that the sender cannot know, in the same time
    /// as a valid one, and no error.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are [`ParameterSet::CIPHERTEXT_LEN`] bytes.
    pub fn decapsulate_secret(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        self.decapsulate_secret_on(Backend::detect(), ciphertext)
    }

    #[doc(hidden)]
    pub fn try_from_rng_on<R: TryCryptoRng + ?Sized>(
        backend: Backend,
        rng: &mut R,
    ) -> Result<Self, Error> {
        on_stack(|work: &mut Generation<P>| {
            let mut key = zeros();
            work.run_alone(backend, &mut key, rng)?;
            Ok(key)
        })
    }

    #[doc(hidden)]
    pub fn from_bytes_on(backend: Backend, bytes: &[u8]) -> Result<Self, Error> {
        on_stack(|work: &mut Import<P>| {
            let mut key = zeros();
            work.secret_key(backend, bytes, &mut key)?;
            Ok(key)
        })
    }

    /// The key must have been made or parsed on `backend`, since the portable one has its own form.
    #[doc(hidden)]
    pub fn decapsulate_secret_on(
        &self,
        backend: Backend,
        ciphertext: &[u8],
    ) -> Result<SharedSecret, Error> {
        on_stack(|work: &mut Decapsulation<P>| work.run(backend, self, ciphertext))
    }
}

/// [`kem::Kem::generate_keypair_from_rng`].
pub(crate) fn generate_pair<P: ParameterSet>(
    rng: &mut (impl CryptoRng + ?Sized),
) -> (DecapsulationKey<P>, EncapsulationKey<P>) {
    on_stack(|work| pair_in(work, rng))
}

/// [`kem::FromSeed::from_seed`]. The generator lives inside the guard, and wipes itself.
pub(crate) fn pair_from_seed<P: ParameterSet>(
    seed: &[u8; 32],
) -> (DecapsulationKey<P>, EncapsulationKey<P>) {
    on_stack(|work| pair_in(work, &mut ChaCha20Rng::from_seed(*seed)))
}

#[inline(always)]
fn pair_in<P: ParameterSet>(
    work: &mut Generation<P>,
    rng: &mut (impl CryptoRng + ?Sized),
) -> (DecapsulationKey<P>, EncapsulationKey<P>) {
    let mut key = zeros();
    let outcome = work.run_alone(Backend::detect(), &mut key, rng);
    let Ok(()) = outcome.map_err(Failure::into_generator_error);
    let public = key.public.clone();
    (key, public)
}

impl<P: ParameterSet> Generate for DecapsulationKey<P> {
    /// # Panics
    ///
    /// If `rng` gives no usable polynomial. This trait can report only the generator's own errors.
    /// [`DecapsulationKey::try_from_rng`] returns an error instead.
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        on_stack(|work: &mut Generation<P>| {
            let mut key = zeros();
            let outcome = work.run_alone(Backend::detect(), &mut key, rng);
            outcome.map_err(Failure::into_generator_error)?;
            Ok(key)
        })
    }

    /// # Panics
    ///
    /// As above.
    fn generate_from_rng<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        on_stack(|work: &mut Generation<P>| {
            let mut key = zeros();
            let outcome = work.run_alone(Backend::detect(), &mut key, rng);
            let Ok(()) = outcome.map_err(Failure::into_generator_error);
            key
        })
    }

    #[cfg(feature = "getrandom")]
    fn try_generate() -> Result<Self, getrandom::Error> {
        Self::try_generate_from_rng(&mut SystemRng)
    }

    /// # Panics
    ///
    /// If the operating system gives no randomness.
    #[cfg(feature = "getrandom")]
    fn generate() -> Self {
        Self::generate_from_rng(&mut rand_core::UnwrapErr(SystemRng))
    }
}

impl<P: ParameterSet> Decapsulate for DecapsulationKey<P> {
    fn decapsulate(&self, ciphertext: &Ciphertext<P>) -> SharedKey<P> {
        on_stack(|work: &mut Decapsulation<P>| {
            work.open_with(Backend::detect(), self, ciphertext).into()
        })
    }
}

impl<P: ParameterSet> Decapsulator for DecapsulationKey<P> {
    type Kem = P;

    fn encapsulation_key(&self) -> &EncapsulationKey<P> {
        &self.public
    }
}

impl<P: ParameterSet> KeySizeUser for DecapsulationKey<P> {
    type KeySize = P::DecapsulationKeySize;
}

/// Takes the standard encoding. For a seed, use [`kem::FromSeed`].
impl<P: ParameterSet> TryKeyInit for DecapsulationKey<P> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::new_from_slice(key)
    }

    fn new_from_slice(bytes: &[u8]) -> Result<Self, InvalidKey> {
        on_stack(|work: &mut Import<P>| {
            let mut key = zeros();
            let outcome = work.secret_key(Backend::detect(), bytes, &mut key);
            outcome.map_err(|_| InvalidKey)?;
            Ok(key)
        })
    }
}

impl<P: ParameterSet> KeyExport for DecapsulationKey<P> {
    /// The standard encoding. It is secret, so wrap it in [`zeroize::Zeroizing`].
    fn to_bytes(&self) -> Key<Self> {
        guarded(|| {
            let mut bytes = Key::<Self>::default();
            encode(self, &mut bytes);
            bytes
        })
    }
}

impl<P: ParameterSet> Clone for DecapsulationKey<P> {
    fn clone(&self) -> Self {
        guarded(|| Self {
            public: self.public.clone(),
            ..*self
        })
    }
}

/// Compares in constant time.
impl<P: ParameterSet> PartialEq for DecapsulationKey<P> {
    fn eq(&self, other: &Self) -> bool {
        guarded(|| {
            let pairs = self.as_parts().into_iter().zip(other.as_parts());
            pairs
                .fold(Choice::TRUE, |same, (a, b)| same & a.ct_eq(b))
                .to_bool()
        })
    }
}

impl<P: ParameterSet> Eq for DecapsulationKey<P> {}

impl<P: ParameterSet> fmt::Debug for DecapsulationKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DecapsulationKey({}, ..)", P::NAME)
    }
}
