//! Randomness from the operating system, at the speed of a stream cipher.

use rand_core::{Rng, TryCryptoRng, TryRng, utils};
use sntrup_arith::Backend;

use crate::entropy;
use crate::expansion::Expansion;

/// Requests up to this size go straight to the operating system.
const SEED_LEN: usize = 32;

/// A generator that expands 32 fresh bytes from the operating system for each request.
///
/// sntrup draws kilobytes at a time, which the operating system is slow to supply. This generator
/// expands a seed with ChaCha12 instead. It keeps no state between requests, so `fork` cannot make
/// it repeat itself. On Linux it needs no `/dev`, even in a static program. It needs the `getrandom`
/// feature.
///
/// It wipes its seed and its cipher. What the compiler spills of them is swept by the operation that
/// draws from it, so draw secrets for other purposes straight from the operating system.
///
/// It can fail, so the `kem` traits' calls that end in `_rng` take it only inside
/// [`rand_core::UnwrapErr`]. Their calls that take no generator use this one.
///
/// ```
/// use sntrup_kem::{DecapsulationKey, Sntrup761, SystemRng};
///
/// let dk = DecapsulationKey::<Sntrup761>::try_from_rng(&mut SystemRng)?;
/// # Ok::<(), sntrup_kem::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemRng;

impl TryRng for SystemRng {
    type Error = getrandom::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Self::Error> {
        if out.len() <= SEED_LEN {
            return entropy::fill(out);
        }
        Expansion::with(Backend::detect(), entropy::fill, |rng| rng.fill_bytes(out))
    }
}

impl TryCryptoRng for SystemRng {}
