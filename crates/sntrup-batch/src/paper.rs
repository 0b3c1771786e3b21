//! Batch key generation on the multipliers of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//!
//! [`sntrup_kem::paper`] has the other two operations. This module needs the `paper` feature.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;
use sntrup_arith::Backend;
use sntrup_arith::internal::Paper;
use sntrup_kem::{DecapsulationKey, ParameterSet};

use crate::batch::generate_on;
use crate::error::Error;

/// The paper's Algorithm 1: the keys of [`generate`](crate::generate), byte for byte.
///
/// They are ordinary keys, whose methods use the default multiplier. To stay with the paper's, give
/// their bytes to the functions of [`sntrup_kem::paper`].
///
/// ```
/// use sntrup_kem::kem::KeyExport;
/// use sntrup_kem::{Sntrup761, paper};
/// # use sntrup_kem::rand_core::SeedableRng;
/// # let mut rng = chacha20::ChaCha12Rng::from_seed([7; 32]);
///
/// let keys = sntrup_batch::paper::generate::<Sntrup761>(32, &mut rng)?;
/// let public = keys[0].encapsulation_key().as_bytes();
/// let secret = zeroize::Zeroizing::new(keys[0].to_bytes());
///
/// let (ciphertext, sent) = paper::encapsulate::<Sntrup761>(public, &mut rng)?;
/// assert_eq!(paper::decapsulate::<Sntrup761>(&secret, &ciphertext)?, sent);
/// # Ok::<(), sntrup_batch::Error>(())
/// ```
///
/// # Errors
///
/// As for [`generate`](crate::generate).
pub fn generate<P: ParameterSet>(
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Vec<DecapsulationKey<P>>, Error> {
    generate_on::<P, Paper>(Backend::detect(), n, rng)
}
