//! A secret key of any set.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::encapsulation_key::AnyEncapsulationKey;
use crate::api::boxed;
use crate::error::{Error, Item};
use crate::keys::{DecapsulationKey, ParameterSet};
use crate::set_value::Set;
use crate::sets::with_type;
use crate::shared_secret::SharedSecret;

/// A secret key whose parameter set is known only at run time. It needs the `alloc` feature.
///
/// The key stays in one place on the heap, so moves leave no copy. It is wiped on drop, compares in
/// constant time and prints nothing secret. Its calls need as little stack as those of [`boxed`].
/// A program that makes or loads one links all six sets.
///
/// ```
/// # #[cfg(feature = "getrandom")] {
/// use sntrup_kem::{AnyDecapsulationKey, Sntrup857, SystemRng};
///
/// let key = AnyDecapsulationKey::generate("sntrup857".parse()?, &mut SystemRng)?;
/// let (ciphertext, sent) = key.encapsulation_key().encapsulate_secret(&mut SystemRng)?;
///
/// let key = AnyDecapsulationKey::from_bytes(&key.to_bytes())?;
/// assert_eq!(key.set().name(), "sntrup857");
/// assert_eq!(key.decapsulate_secret(&ciphertext)?, sent);
/// assert_eq!(key.as_typed::<Sntrup857>()?.decapsulate_secret(&ciphertext)?, sent);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnyDecapsulationKey {
    public: AnyEncapsulationKey,
    pub(super) secret: Box<dyn Typed>,
}

/// What is asked of a [`DecapsulationKey`] whose type is forgotten.
pub(super) trait Typed: Any + Send + Sync {
    fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error>;
    fn to_bytes(&self) -> Zeroizing<Vec<u8>>;
    fn copy(&self) -> Result<AnyDecapsulationKey, Error>;
    fn equals(&self, other: &AnyDecapsulationKey) -> bool;
    #[cfg(feature = "pkcs8")]
    fn to_der(&self) -> pkcs8::Result<pkcs8::SecretDocument>;
}

impl<P: ParameterSet> Typed for DecapsulationKey<P> {
    fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        boxed::decapsulate(self, ciphertext)
    }

    fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        boxed::to_bytes(self)
    }

    fn copy(&self) -> Result<AnyDecapsulationKey, Error> {
        Ok(boxed::clone(self)?.into())
    }

    fn equals(&self, other: &AnyDecapsulationKey) -> bool {
        other.as_typed() == Ok(self)
    }

    #[cfg(feature = "pkcs8")]
    fn to_der(&self) -> pkcs8::Result<pkcs8::SecretDocument> {
        pkcs8::EncodePrivateKey::to_pkcs8_der(self)
    }
}

impl AnyDecapsulationKey {
    /// Generates a key. A [`Set`] parses from its name.
    ///
    /// # Errors
    ///
    /// As for [`boxed::generate`].
    pub fn generate<R: TryCryptoRng + ?Sized>(set: Set, rng: &mut R) -> Result<Self, Error> {
        with_type!(set, P => Ok(boxed::generate::<P>(rng)?.into()))
    }

    /// The key that [`kem::FromSeed`] makes of 32 random bytes.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    // Or every build would compile key generation for all six sets.
    #[inline]
    pub fn from_seed(set: Set, seed: &[u8; 32]) -> Result<Self, Error> {
        with_type!(set, P => Ok(boxed::from_seed::<P>(seed)?.into()))
    }

    /// Parses the standard encoding, whose length tells the set.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLength`], [`Error::DamagedKey`] and [`Error::OutOfMemory`].
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let set = Item::DecapsulationKey.set_of(bytes)?;
        with_type!(set, P => Ok(boxed::from_bytes::<P>(bytes)?.into()))
    }

    /// The standard encoding.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        self.secret.to_bytes()
    }

    /// The key's parameter set.
    pub fn set(&self) -> Set {
        self.public.set()
    }

    /// The matching public key.
    pub fn encapsulation_key(&self) -> &AnyEncapsulationKey {
        &self.public
    }

    /// Recovers the shared secret that `ciphertext` carries.
    ///
    /// A forged or damaged ciphertext gives a secret that the sender cannot know, in the same time
    /// as a valid one, and no error.
    ///
    /// # Errors
    ///
    /// [`Error::Length`] unless there are [`Set::ciphertext_len`] bytes, and [`Error::OutOfMemory`].
    pub fn decapsulate_secret(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        self.secret.decapsulate(ciphertext)
    }

    /// The key with its type. For one of your own, pass that to [`boxed::clone`].
    ///
    /// # Errors
    ///
    /// [`Error::WrongSet`] unless the key is of `P`.
    pub fn as_typed<P: ParameterSet>(&self) -> Result<&DecapsulationKey<P>, Error> {
        let (expected, found) = (P::SET, self.set());
        let secret: &dyn Any = &*self.secret;
        (secret.downcast_ref()).ok_or(Error::WrongSet { expected, found })
    }
}

impl<P: ParameterSet> From<Box<DecapsulationKey<P>>> for AnyDecapsulationKey {
    fn from(key: Box<DecapsulationKey<P>>) -> Self {
        Self {
            public: key.encapsulation_key().into(),
            secret: key,
        }
    }
}

/// Copies the key to the heap.
impl<P: ParameterSet> From<&DecapsulationKey<P>> for AnyDecapsulationKey {
    fn from(key: &DecapsulationKey<P>) -> Self {
        copy_of(key)
    }
}

/// Copies the key. Fails with [`Error::WrongSet`] unless it is of `P`.
impl<P: ParameterSet> TryFrom<&AnyDecapsulationKey> for Box<DecapsulationKey<P>> {
    type Error = Error;

    fn try_from(key: &AnyDecapsulationKey) -> Result<Self, Error> {
        boxed::clone(key.as_typed()?)
    }
}

impl Clone for AnyDecapsulationKey {
    fn clone(&self) -> Self {
        copy_of(&*self.secret)
    }
}

/// For the traits that cannot report a lack of memory.
fn copy_of(key: &dyn Typed) -> AnyDecapsulationKey {
    let layout = core::alloc::Layout::for_value(key);
    (key.copy()).unwrap_or_else(|_| alloc::alloc::handle_alloc_error(layout))
}

impl PartialEq for AnyDecapsulationKey {
    fn eq(&self, other: &Self) -> bool {
        self.secret.equals(other)
    }
}

impl Eq for AnyDecapsulationKey {}

impl ZeroizeOnDrop for AnyDecapsulationKey {}

impl fmt::Debug for AnyDecapsulationKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyDecapsulationKey({}, ..)", self.set())
    }
}
