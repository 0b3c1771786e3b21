//! Making a pool's keys from the operating system's randomness.

use core::marker::PhantomData;

use sntrup_arith::internal::{Workspace, Zeroed};
use sntrup_kem::internal::{Expansion, Generation};
use sntrup_kem::{Backend, DecapsulationKey, ParameterSet};

use crate::error::Error;
use crate::heap::zeroed_box;

/// A source of keys. The pool's logic is generic over it, so that tests can use numbers for keys.
pub trait Factory {
    /// Wipes itself on drop. All zeros are a *blank*: what an empty slot holds, and a child may find.
    type Key: Zeroed;

    /// Overwrites `keys` with new keys. After a failure they are unusable. The caller is guarded.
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

    fn fill(&self, keys: &mut [Self::Key]) -> Result<(), Error> {
        let requested = keys.len();
        let work = zeroed_box::<Workspace<Generation<P>>>();
        let mut work = work.map_err(|_| Error::TooManyKeys { requested })?;

        let outcome = Expansion::with(self.entropy, |rng| {
            work.run_unrepeatably(Backend::detect(), keys, rng)
        });
        let outcome = outcome.map_err(|_| sntrup_kem::Error::Generator)?;
        outcome.map_err(|failure| Error::Kem(failure.into()))
    }
}

#[cfg(test)]
mod tests {
    use sntrup_kem::Sntrup653;

    use super::*;

    #[test]
    fn a_failure_of_the_system_generator_is_an_error() {
        let factory = KeyFactory::<Sntrup653> {
            entropy: |_| Err(getrandom::Error::UNSUPPORTED),
            set: PhantomData,
        };
        let outcome = factory.fill(&mut [sntrup_arith::internal::zeros()]);
        assert_eq!(outcome, Err(Error::Kem(sntrup_kem::Error::Generator)));
    }
}
