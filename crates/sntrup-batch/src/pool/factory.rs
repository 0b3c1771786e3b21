//! Making a pool's keys from the operating system's randomness.

use core::marker::PhantomData;

use chacha20::ChaCha12Rng;
use rand_core::SeedableRng;
use sntrup_kem::internal::Draft;
use sntrup_kem::{Backend, DecapsulationKey, ParameterSet};

use crate::{Error, batch};

/// A source of keys. The pool's logic is generic over it, so that tests can use numbers for keys.
pub trait Factory {
    /// Wipes itself on drop. All-zero bytes must be a valid value, since a child may find those.
    type Key;

    /// A placeholder with no secret in it.
    fn blank() -> Self::Key;

    /// Overwrites `keys`, at least one, with new keys. After a failure they are unusable.
    fn fill(&self, keys: &mut [Self::Key]) -> Result<(), Error>;
}

/// Seeds a generator for each batch. None outlives its batch, so there is none to inherit.
pub struct KeyFactory<P> {
    entropy: fn(&mut [u8]) -> Result<(), getrandom::Error>,
    set: PhantomData<P>,
}

impl<P> Default for KeyFactory<P> {
    fn default() -> Self {
        Self {
            entropy: getrandom::fill,
            set: PhantomData,
        }
    }
}

impl<P: ParameterSet> Factory for KeyFactory<P> {
    type Key = DecapsulationKey<P>;

    fn blank() -> Self::Key {
        Draft::blank()
    }

    fn fill(&self, keys: &mut [Self::Key]) -> Result<(), Error> {
        // `batch::fill` sweeps its own stack. This sweep is for the seed and the generator.
        P::wiping_generation_stack(|| {
            let mut seed = [0; 32];
            (self.entropy)(&mut seed).map_err(|_| sntrup_kem::Error::Generator)?;
            let mut rng = ChaCha12Rng::from_seed(seed);
            Ok(batch::fill(Backend::detect(), keys, &mut rng)?)
        })
    }
}
