//! The methods and traits of a public key.

use core::fmt;

use kem::{
    Ciphertext, Encapsulate, InvalidKey, Key, KeyExport, KeySizeUser, SharedKey, TryKeyInit,
};
use rand_core::{CryptoRng, TryCryptoRng};
use sntrup_arith::Backend;
use sntrup_arith::internal::{on_stack, zeros};

use crate::error::Error;
use crate::keys::{EncapsulationKey, ParameterSet};
use crate::operations::encapsulation::{Encapsulation, owned};
use crate::operations::encoding::PublicImport;
use crate::shared_secret::SharedSecret;
#[cfg(feature = "getrandom")]
use crate::system_rng::SystemRng;

impl<P: ParameterSet> EncapsulationKey<P> {
    /// Parses the standard encoding.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are [`ParameterSet::ENCAPSULATION_KEY_LEN`] bytes. Any bytes
    /// of that length are a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_on(Backend::detect(), bytes)
    }

    /// The standard encoding.
    pub fn as_bytes(&self) -> &[u8] {
        self.encoded.as_ref()
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to the key's owner.
    ///
    /// # Errors
    ///
    /// [`Error::Generator`] if `rng` fails.
    pub fn encapsulate_secret<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Ciphertext<P>, SharedSecret), Error> {
        self.encapsulate_secret_on(Backend::detect(), rng)
    }

    #[doc(hidden)]
    pub fn from_bytes_on(backend: Backend, bytes: &[u8]) -> Result<Self, Error> {
        let (mut work, mut key) = (zeros::<PublicImport<P>>(), zeros());
        work.run(backend, bytes, &mut key)?;
        Ok(key)
    }

    /// The key must have been made or parsed on `backend`, since the portable one has its own form.
    #[doc(hidden)]
    pub fn encapsulate_secret_on<R: TryCryptoRng + ?Sized>(
        &self,
        backend: Backend,
        rng: &mut R,
    ) -> Result<(Ciphertext<P>, SharedSecret), Error> {
        on_stack(|work: &mut Encapsulation<P>| {
            let outcome = work.run(backend, self.recipient(), rng);
            let (ciphertext, secret) = outcome.map_err(|_| Error::Generator)?;
            Ok(owned::<P, _>(ciphertext, secret))
        })
    }
}

impl<P: ParameterSet> Encapsulate for EncapsulationKey<P> {
    type Kem = P;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<P>, SharedKey<P>) {
        on_stack(|work: &mut Encapsulation<P>| {
            let Ok((ciphertext, secret)) = work.run(Backend::detect(), self.recipient(), rng);
            owned::<P, _>(ciphertext, secret.0.into())
        })
    }

    /// # Panics
    ///
    /// If the operating system gives no randomness. [`Self::encapsulate_secret`] returns an error
    /// instead.
    #[cfg(feature = "getrandom")]
    fn encapsulate(&self) -> (Ciphertext<P>, SharedKey<P>) {
        self.encapsulate_with_rng(&mut rand_core::UnwrapErr(SystemRng))
    }
}

impl<P: ParameterSet> KeySizeUser for EncapsulationKey<P> {
    type KeySize = P::EncapsulationKeySize;
}

impl<P: ParameterSet> TryKeyInit for EncapsulationKey<P> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(key).map_err(|_| InvalidKey)
    }
}

impl<P: ParameterSet> KeyExport for EncapsulationKey<P> {
    fn to_bytes(&self) -> Key<Self> {
        let mut bytes = Key::<Self>::default();
        bytes.copy_from_slice(self.as_bytes());
        bytes
    }
}

// Derived, this would put hidden types in the public bounds.
impl<P: ParameterSet> Clone for EncapsulationKey<P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<P: ParameterSet> PartialEq for EncapsulationKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl<P: ParameterSet> Eq for EncapsulationKey<P> {}

impl<P: ParameterSet> core::hash::Hash for EncapsulationKey<P> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

/// Shows the set and the start of the key's hash, which is enough to tell keys apart in a log.
impl<P: ParameterSet> fmt::Debug for EncapsulationKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fingerprint = u64::from_be_bytes(self.hash.as_chunks().0[0]);
        write!(f, "EncapsulationKey({}, {fingerprint:016x})", P::NAME)
    }
}
