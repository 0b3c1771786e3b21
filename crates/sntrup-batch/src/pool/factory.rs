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

#[cfg(test)]
mod tests {
    use sntrup_kem::Sntrup653;

    use super::*;

    fn fill_from(entropy: fn(&mut [u8]) -> Result<(), getrandom::Error>) -> Result<(), Error> {
        let set = PhantomData::<Sntrup653>;
        KeyFactory { entropy, set }.fill(&mut std::vec![Draft::blank(); 2])
    }

    #[test]
    fn a_failure_of_the_system_generator_is_an_error() {
        let outcome = fill_from(|_| Err(getrandom::Error::UNSUPPORTED));
        assert_eq!(outcome, Err(Error::Kem(sntrup_kem::Error::Generator)));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_seed_does_not_stay_on_the_stack() {
        use core::hint::black_box;
        use std::os::unix::fs::FileExt;

        const SEED: &[u8; 32] = b"a seed that is easy to recognise";
        const DEPTH: usize = 1 << 20;

        /// Runs `body` below a gap, so that the search does not overwrite what it leaves.
        #[inline(never)]
        fn deeper(body: fn()) {
            let gap = black_box([0u8; 16 << 10]);
            black_box(body)();
            black_box(&gap);
        }

        let leaves_seed = |body: fn()| {
            let search = move || {
                // Safe Rust cannot read dead frames, but the kernel can.
                let memory = std::fs::File::open("/proc/self/mem").unwrap();
                let mut stack = std::vec![0; DEPTH];
                deeper(body);
                let bottom = core::ptr::from_ref(&memory).addr() - DEPTH;
                memory.read_exact_at(&mut stack, bottom as u64).unwrap();
                stack.windows(16).any(|window| window == &SEED[..16])
            };
            let thread = std::thread::Builder::new().stack_size(2 * DEPTH);
            thread.spawn(search).unwrap().join().unwrap()
        };
        assert!(!leaves_seed(|| {
            let entropy = |seed: &mut [u8]| {
                seed.copy_from_slice(SEED);
                Ok(())
            };
            fill_from(entropy).unwrap();
        }));
        assert!(leaves_seed(|| _ = black_box(*SEED)), "the search is blind");
    }
}
