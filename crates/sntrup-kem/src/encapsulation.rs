//! Public keys, and encapsulation.

use core::fmt;

use hybrid_array::Array;
use kem::{
    Ciphertext, Encapsulate, InvalidKey, Key, KeyExport, KeySizeUser, SharedKey, TryKeyInit,
};
use rand_core::{CryptoRng, TryCryptoRng};
use sntrup_arith::internal::{self as arith, Multiplier, Spectrum};
use sntrup_arith::{Backend, R3, Rq};

use crate::generation::sample_short;
use crate::hash::{Hash, hash, prefix};
use crate::parameters::Bytes;
use crate::{Error, Item, ParameterSet, SharedSecret};

/// A public key.
///
/// It keeps its polynomial ready for multiplication, so it is nearly four times as large as its
/// encoding, and encapsulating twice to one key is cheaper than parsing it twice.
pub struct EncapsulationKey<P: ParameterSet> {
    pub(crate) h: Spectrum<P::Ring>,
    /// As received: a key can have several encodings, and the hash tells them apart.
    pub(crate) encoded: Array<u8, P::EncapsulationKeySize>,
    pub(crate) hash: Hash,
}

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
        &self.encoded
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
        Item::EncapsulationKey.check_len(bytes, P::ENCAPSULATION_KEY_LEN)?;
        let mut key = Self::blank();
        key.parse(backend, bytes);
        Ok(key)
    }

    #[doc(hidden)]
    pub fn encapsulate_secret_on<R: TryCryptoRng + ?Sized>(
        &self,
        backend: Backend,
        rng: &mut R,
    ) -> Result<(Ciphertext<P>, SharedSecret), Error> {
        P::wiping_stack(|| self.seal_random(backend, rng).map_err(|_| Error::Generator))
    }

    #[inline(always)]
    pub(crate) fn blank() -> Self {
        Self {
            h: Spectrum::ZERO,
            encoded: Array::default(),
            hash: [0; 32],
        }
    }

    /// Becomes the key with this encoding, which has the right length.
    pub(crate) fn parse(&mut self, backend: Backend, encoded: &[u8]) {
        let mut h = Rq::zero();
        arith::decode(backend, encoded, &mut h);
        self.h.evaluate(backend, &h);
        self.encoded.copy_from_slice(encoded);
        self.hash = hash(prefix::PUBLIC_KEY, &[encoded]);
    }

    fn seal_random<R: TryCryptoRng + ?Sized>(
        &self,
        backend: Backend,
        rng: &mut R,
    ) -> Result<(Ciphertext<P>, SharedSecret), R::Error> {
        let mut r = P::Packed::ZERO;
        sample_short::<P, R>(backend, rng, &mut r)?;
        let mut ciphertext = Ciphertext::<P>::default();
        let secret = self.seal_and_hash(backend, &r, &mut ciphertext);
        Ok((ciphertext, secret))
    }

    /// Outlined, so that the multiplier shares its stack with the sampler.
    #[inline(never)]
    fn seal_and_hash(
        &self,
        backend: Backend,
        r: &P::Packed,
        ciphertext: &mut Ciphertext<P>,
    ) -> SharedSecret {
        let r_hash = self.seal(backend, &mut Multiplier::new(backend), r, ciphertext);
        SharedSecret(hash(prefix::SESSION, &[&r_hash, ciphertext]))
    }

    /// Encrypts the short polynomial `r` and appends its confirmation. Returns the hash of `r`.
    pub(crate) fn seal(
        &self,
        backend: Backend,
        multiplier: &mut Multiplier<P::Ring>,
        r: &P::Packed,
        ciphertext: &mut Ciphertext<P>,
    ) -> Hash {
        let (mut small, mut product) = (R3::zero(), Rq::zero());
        arith::unpack(backend, r.as_ref(), &mut small);
        multiplier.load(&small);
        multiplier.multiply(&self.h, &mut product);

        let (rounded, confirmation) =
            ciphertext.split_at_mut(P::CIPHERTEXT_LEN - size_of::<Hash>());
        arith::encode_rounded(backend, &product, rounded);
        let r_hash = hash(prefix::SECRET, &[r.as_ref()]);
        confirmation.copy_from_slice(&hash(prefix::CONFIRMATION, &[&r_hash, &self.hash]));
        r_hash
    }
}

impl<P: ParameterSet> Encapsulate for EncapsulationKey<P> {
    type Kem = P;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<P>, SharedKey<P>) {
        P::wiping_stack(|| {
            let Ok((ciphertext, secret)) = self.seal_random(Backend::detect(), rng);
            (ciphertext, secret.0.into())
        })
    }

    /// # Panics
    ///
    /// If the operating system gives no randomness. [`Self::encapsulate_secret`] returns an error
    /// instead.
    #[cfg(feature = "getrandom")]
    fn encapsulate(&self) -> (Ciphertext<P>, SharedKey<P>) {
        self.encapsulate_with_rng(&mut rand_core::UnwrapErr(crate::SystemRng))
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
        self.encoded.clone()
    }
}

// Derived, this would put hidden types in the public bounds.
impl<P: ParameterSet> Clone for EncapsulationKey<P> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self {
            h: self.h.clone(),
            encoded: self.encoded.clone(),
            hash: self.hash,
        }
    }
}

impl<P: ParameterSet> PartialEq for EncapsulationKey<P> {
    fn eq(&self, other: &Self) -> bool {
        self.encoded == other.encoded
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
