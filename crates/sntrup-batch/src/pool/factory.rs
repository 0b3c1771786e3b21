//! Making a pool's keys from the operating system's randomness.

use core::marker::PhantomData;

use sntrup_arith::internal::{Workspace, Zeroed, zeroed_box};
use sntrup_kem::internal::Generation;
use sntrup_kem::{DecapsulationKey, ParameterSet};

use crate::error::Error;

/// A source of keys. The pool's logic is generic over it, so that tests can use numbers for keys.
pub trait Factory {
    /// Wipes itself on drop. All zeros are a *blank*: what an empty slot holds, and a child may find.
    type Key: Zeroed;

    /// Overwrites `keys` with new keys. After a failure they are unusable. The caller is guarded.
    fn fill(&self, keys: &mut [Self::Key]) -> Result<(), Error>;
}

/// Seeds a generator for each batch. None outlives its batch, so there is none to inherit.
#[derive(Default)]
pub struct KeyFactory<P>(PhantomData<P>);

impl<P: ParameterSet> Factory for KeyFactory<P> {
    type Key = DecapsulationKey<P>;

    fn fill(&self, keys: &mut [Self::Key]) -> Result<(), Error> {
        let requested = keys.len();
        let work = zeroed_box::<Workspace<Generation<P>>>();
        let mut work = work.ok_or(Error::TooManyKeys { requested })?;
        Ok(work.run_on_system(keys)?)
    }
}
