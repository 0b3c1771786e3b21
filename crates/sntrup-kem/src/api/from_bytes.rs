//! From a key's bytes straight to a ciphertext or a secret.

use kem::Ciphertext;
use rand_core::TryCryptoRng;
use sntrup_arith::Backend;
use sntrup_arith::internal::{Fastest, Multiplier, on_stack};

use crate::error::Error;
use crate::keys::ParameterSet;
use crate::operations::decapsulation::DecapsulationFromBytes;
use crate::operations::encapsulation::{EncapsulationFromBytes, owned};
use crate::shared_secret::SharedSecret;

/// Makes a fresh shared secret, and the ciphertext that carries it to the owner of an encoded key.
///
/// It gives what [`EncapsulationKey`](crate::EncapsulationKey) would, with no key object. That is
/// quicker and takes less stack for a key that is used once, as a server uses a client's.
///
/// ```
/// # #[cfg(feature = "getrandom")] {
/// use sntrup_kem::kem::KeyExport;
/// use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng};
/// use zeroize::Zeroizing;
///
/// let dk = DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng)?;
/// let (public, secret) = (dk.encapsulation_key().as_bytes(), Zeroizing::new(dk.to_bytes()));
///
/// let (ciphertext, sent) = sntrup_kem::encapsulate::<Sntrup761>(public, &mut SystemRng)?;
/// assert_eq!(sntrup_kem::decapsulate::<Sntrup761>(&secret, &ciphertext)?, sent);
/// # }
/// # Ok::<(), sntrup_kem::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Length`] unless the key has [`ParameterSet::ENCAPSULATION_KEY_LEN`] bytes, and
/// [`Error::Generator`] if `rng` fails.
pub fn encapsulate<P: ParameterSet>(
    encapsulation_key: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Ciphertext<P>, SharedSecret), Error> {
    encapsulate_on::<P, Fastest>(Backend::detect(), encapsulation_key, rng)
}

/// Recovers the shared secret that `ciphertext` carries, with an encoded secret key.
///
/// It gives what [`DecapsulationKey`](crate::DecapsulationKey) would, with no key object. That is
/// quicker and takes less stack for a key that is used once. A forged or damaged ciphertext gives a
/// secret that the sender cannot know, in the same time as a valid one, and no error.
///
/// # Errors
///
/// Those of [`DecapsulationKey::from_bytes`](crate::DecapsulationKey::from_bytes), and then
/// [`Error::Length`] unless the ciphertext has [`ParameterSet::CIPHERTEXT_LEN`] bytes.
pub fn decapsulate<P: ParameterSet>(
    decapsulation_key: &[u8],
    ciphertext: &[u8],
) -> Result<SharedSecret, Error> {
    decapsulate_on::<P, Fastest>(Backend::detect(), decapsulation_key, ciphertext)
}

/// [`encapsulate`] on a chosen back end and multiplier.
///
/// # Errors
///
/// As for that function.
pub fn encapsulate_on<P: ParameterSet, M: Multiplier<P::Ring>>(
    backend: Backend,
    pk: &[u8],
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(Ciphertext<P>, SharedSecret), Error> {
    on_stack(|work: &mut EncapsulationFromBytes<P, M>| {
        let (ciphertext, secret) = work.run(backend, pk, rng)?;
        Ok(owned::<P, _>(ciphertext, secret))
    })
}

/// [`decapsulate`] on a chosen back end and multiplier.
///
/// # Errors
///
/// As for that function.
pub fn decapsulate_on<P: ParameterSet, M: Multiplier<P::Ring>>(
    backend: Backend,
    sk: &[u8],
    ct: &[u8],
) -> Result<SharedSecret, Error> {
    on_stack(|work: &mut DecapsulationFromBytes<P, M>| work.run(backend, sk, ct))
}
