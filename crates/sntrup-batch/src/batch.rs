//! Many keys at once, in one vector.

use alloc::vec::Vec;

use rand_core::TryCryptoRng;
use sntrup_arith::Backend;
use sntrup_arith::internal::{Fastest, Multiplier, append_zeroed, on_stack};
use sntrup_kem::internal::Generation;
use sntrup_kem::{DecapsulationKey, ParameterSet};

use crate::error::Error;

/// The most keys that share one pair of inversions. More would save little and leave the cache.
const MAX_SHARED: usize = 128;

/// The most memory that one call may ask for. Some allocators grant more than the machine has, and
/// the process is killed when it uses that.
const MAX_BYTES: u64 = 1 << 36;

/// Generates `n` keys.
///
/// They are, byte for byte, the keys that `n` calls of [`DecapsulationKey::try_from_rng`] would
/// make, and `rng` is left in the same state.
///
/// ```
/// use sntrup_kem::Sntrup761;
/// # use sntrup_kem::rand_core::SeedableRng;
/// # let mut rng = chacha20::ChaCha12Rng::from_seed([7; 32]);
///
/// let keys = sntrup_batch::generate::<Sntrup761>(32, &mut rng)?;
/// assert_eq!(keys.len(), 32);
/// # Ok::<(), sntrup_batch::Error>(())
/// ```
///
/// Dropping the vector wipes the keys in it. A key that is moved out, by `pop` or `into_iter`,
/// leaves a copy in the vector's memory, so borrow the keys or clone them.
///
/// # Errors
///
/// [`Error::Kem`] as for a lone key, or if a miscalculation makes the shared inversion fail.
/// [`Error::TooManyKeys`], before anything is drawn, if the keys would take more than 64 GiB or the
/// allocator refuses.
pub fn generate<P: ParameterSet>(
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Vec<DecapsulationKey<P>>, Error> {
    generate_on::<P, Fastest>(Backend::detect(), n, rng)
}

/// [`generate`] on a chosen back end and multiplier.
///
/// # Errors
///
/// As for that function.
pub fn generate_on<P: ParameterSet, M: Multiplier<P::Ring>>(
    backend: Backend,
    n: usize,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<Vec<DecapsulationKey<P>>, Error> {
    let mut keys = Vec::new();
    let bytes = (n as u64).saturating_mul(size_of::<DecapsulationKey<P>>() as u64);
    if bytes > MAX_BYTES || keys.try_reserve_exact(n).is_err() {
        return Err(Error::TooManyKeys { requested: n });
    }
    on_stack(|work: &mut Generation<P, M>| {
        while keys.len() < n {
            let count = MAX_SHARED.min(n - keys.len());
            let outcome = work.run(backend, append_zeroed(&mut keys, count), rng);
            outcome.map_err(sntrup_kem::Error::from)?;
        }
        Ok(keys)
    })
}
