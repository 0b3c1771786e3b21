//! A public key of any set.

use alloc::vec::Vec;
use core::fmt;

use rand_core::TryCryptoRng;

use crate::api::lend::{Heap, Place};
use crate::error::{Error, Item};
use crate::keys::{EncapsulationKey, ParameterSet};
use crate::set_value::Set;
use crate::sets::with_type;
use crate::shared_secret::SharedSecret;

/// A public key whose parameter set is known only at run time. It needs the `alloc` feature.
///
/// It holds only its bytes. For many encapsulations to one key, convert it to an
/// [`EncapsulationKey`], which is a little quicker.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AnyEncapsulationKey {
    set: Set,
    bytes: Vec<u8>,
}

impl AnyEncapsulationKey {
    /// Takes the standard encoding, whose length tells the set.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLength`]. Any bytes of a set's length are a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            set: Item::EncapsulationKey.set_of(bytes)?,
            bytes: bytes.into(),
        })
    }

    /// The key's parameter set.
    pub fn set(&self) -> Set {
        self.set
    }

    /// The standard encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Makes a fresh shared secret, and the ciphertext that carries it to the key's owner.
    ///
    /// # Errors
    ///
    /// [`Error::Generator`] if `rng` fails, and [`Error::OutOfMemory`].
    pub fn encapsulate_secret<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(Vec<u8>, SharedSecret), Error> {
        let keep = |ciphertext: &[u8], secret, _: &mut R| Ok((ciphertext.into(), secret));
        with_type!(self.set, P => Heap::<P>::encapsulate(&self.bytes, rng, keep))
    }
}

impl<P: ParameterSet> From<&EncapsulationKey<P>> for AnyEncapsulationKey {
    fn from(key: &EncapsulationKey<P>) -> Self {
        Self {
            set: P::SET,
            bytes: key.as_bytes().into(),
        }
    }
}

impl<P: ParameterSet> From<EncapsulationKey<P>> for AnyEncapsulationKey {
    fn from(key: EncapsulationKey<P>) -> Self {
        Self::from(&key)
    }
}

/// Fails with [`Error::WrongSet`] unless the key is of `P`.
impl<P: ParameterSet> TryFrom<&AnyEncapsulationKey> for EncapsulationKey<P> {
    type Error = Error;

    fn try_from(key: &AnyEncapsulationKey) -> Result<Self, Error> {
        Error::check_set(P::SET, key.set)?;
        Self::from_bytes(&key.bytes)
    }
}

/// Shows the set and the key's first bytes, which are enough to tell keys apart in a log.
impl fmt::Debug for AnyEncapsulationKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = u64::from_be_bytes(self.bytes.as_chunks().0[0]);
        write!(f, "AnyEncapsulationKey({}, {start:016x}..)", self.set)
    }
}
