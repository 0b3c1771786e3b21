//! Keys that are made in a box, and calls that need little stack.
//!
//! Each move of a [`DecapsulationKey`] leaves a copy that nothing wipes. A key from here never passes
//! through the stack, so its box holds the only copy, wherever that goes. In a release build, no call
//! here needs more than 16 KiB of stack. This module needs the `alloc` feature.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use sntrup_kem::{Sntrup761, SystemRng, boxed};
//!
//! let key = boxed::generate::<Sntrup761>(&mut SystemRng)?;
//! let public = key.encapsulation_key().as_bytes();
//! let (ciphertext, sent) = boxed::encapsulate::<Sntrup761>(public, &mut SystemRng)?;
//!
//! let key = boxed::from_bytes::<Sntrup761>(&boxed::to_bytes(&key))?;
//! assert_eq!(boxed::decapsulate(&key, &ciphertext)?, sent);
//! # }
//! # Ok::<(), sntrup_kem::Error>(())
//! ```
//!
//! With the `pkcs8` feature, such a box also implements `DecodePrivateKey`.

use alloc::boxed::Box;
use alloc::vec::Vec;

use chacha20::ChaCha20Rng;
use kem::Ciphertext;
use rand_core::{SeedableRng, TryCryptoRng};
use sntrup_arith::Backend;
use sntrup_arith::internal::{Zeroed, guarded, zeroed_box};
use zeroize::Zeroizing;

use super::lend::sealed::Host;
use super::lend::{Heap, Place};
use crate::error::Error;
#[cfg(feature = "pkcs8")]
use crate::files::error::KeyFileError;
use crate::keys::{DecapsulationKey, ParameterSet};
use crate::operations::encapsulation::owned;
use crate::operations::encoding::{Import, encode};
use crate::operations::generation::Generation;
use crate::shared_secret::SharedSecret;

/// [`DecapsulationKey::try_from_rng`], in a box.
///
/// # Errors
///
/// That function's, and [`Error::OutOfMemory`].
pub fn generate<P: ParameterSet>(
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Box<DecapsulationKey<P>>, Error> {
    Heap::generate(rng, |key, _| Ok(key))
}

/// The secret key of [`kem::FromSeed::from_seed`], in a box.
///
/// # Errors
///
/// [`Error::OutOfMemory`].
pub fn from_seed<P: ParameterSet>(seed: &[u8; 32]) -> Result<Box<DecapsulationKey<P>>, Error> {
    filled(|work: &mut Generation<P>, key| {
        let rng = &mut ChaCha20Rng::from_seed(*seed);
        Ok(work.run_alone(Backend::detect(), key, rng)?)
    })
}

/// [`DecapsulationKey::from_bytes`], in a box.
///
/// # Errors
///
/// That function's, and [`Error::OutOfMemory`].
pub fn from_bytes<P: ParameterSet>(bytes: &[u8]) -> Result<Box<DecapsulationKey<P>>, Error> {
    filled(|work: &mut Import<P>, key| work.secret_key(Backend::detect(), bytes, key))
}

/// [`DecapsulationKey::read_pkcs8_encrypted_pem_file`], in a box. This needs the `pem` feature.
///
/// # Errors
///
/// That function's.
#[cfg(all(feature = "pem", any(unix, windows)))]
pub fn read_pkcs8_encrypted_pem_file<P: ParameterSet>(
    path: impl AsRef<std::path::Path>,
    passphrase: impl AsRef<[u8]>,
) -> Result<Box<DecapsulationKey<P>>, KeyFileError> {
    let der = crate::files::passphrase::unlock_file(path.as_ref(), passphrase.as_ref())?;
    read_in_box(&pkcs8::der::Decode::from_der(&der)?)
}

#[cfg(feature = "pkcs8")]
pub(crate) fn read_in_box<P: ParameterSet>(
    file: &pkcs8::PrivateKeyInfoRef,
) -> Result<Box<DecapsulationKey<P>>, KeyFileError> {
    filled(|work: &mut crate::operations::encoding::Reading<P>, key| work.key_file(file, key))
}

/// The standard encoding, on the heap.
pub fn to_bytes<P: ParameterSet>(key: &DecapsulationKey<P>) -> Zeroizing<Vec<u8>> {
    let mut bytes = Zeroizing::new(alloc::vec![0; P::DECAPSULATION_KEY_LEN]);
    guarded(|| encode(key, &mut bytes));
    bytes
}

/// A copy of a key, in a box. [`Box::clone`] may take it through the stack.
///
/// # Errors
///
/// [`Error::OutOfMemory`].
pub fn clone<P: ParameterSet>(
    key: &DecapsulationKey<P>,
) -> Result<Box<DecapsulationKey<P>>, Error> {
    let mut copy = zeroed_box::<DecapsulationKey<P>>().ok_or(Error::OutOfMemory)?;
    guarded(|| copy.copy_from(key));
    Ok(copy)
}

/// [`encapsulate`](crate::encapsulate), with its arrays on the heap.
///
/// # Errors
///
/// That function's, and [`Error::OutOfMemory`].
pub fn encapsulate<P: ParameterSet>(
    encapsulation_key: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Ciphertext<P>, SharedSecret), Error> {
    Heap::<P>::encapsulate(encapsulation_key, rng, |ciphertext, secret, _| {
        Ok(owned::<P, _>(ciphertext, secret))
    })
}

/// [`DecapsulationKey::decapsulate_secret`], with its arrays on the heap.
///
/// # Errors
///
/// That method's, and [`Error::OutOfMemory`].
pub fn decapsulate<P: ParameterSet>(
    key: &DecapsulationKey<P>,
    ciphertext: &[u8],
) -> Result<SharedSecret, Error> {
    Heap::decapsulate(key, ciphertext, Ok)
}

/// A key that `fill` writes, with a workspace on the heap.
fn filled<P: ParameterSet, W: Zeroed, E: From<Error>>(
    fill: impl FnOnce(&mut W, &mut DecapsulationKey<P>) -> Result<(), E>,
) -> Result<Box<DecapsulationKey<P>>, E> {
    let mut key = zeroed_box().ok_or(Error::OutOfMemory)?;
    Heap::<P>::host(|work| fill(work, &mut key).map(|()| key))
}
