//! A generator that lives for one call, on a seed from the operating system.

use core::convert::Infallible;

use rand_core::{TryCryptoRng, TryRng, utils};
use sntrup_arith::Backend;
use sntrup_arith::internal::{Keystream, zeros};

/// ChaCha12. Its bytes differ between back ends, so it suits no seed that is kept.
pub(crate) struct Expansion(Keystream, Backend);

impl Expansion {
    /// Has `entropy` fill a 32-byte seed, lends `body` the generator, and wipes it.
    pub(crate) fn with<T, E>(
        backend: Backend,
        entropy: impl FnOnce(&mut [u8]) -> Result<(), E>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, E> {
        let mut generator = Self(zeros(), backend);
        entropy(&mut generator.0.key)?;
        Ok(body(&mut generator))
    }
}

impl TryRng for Expansion {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        self.0.fill(self.1, out);
        Ok(())
    }
}

impl TryCryptoRng for Expansion {}

#[cfg(test)]
mod tests {
    use rand_core::Rng;

    use super::{Backend, Expansion};

    #[test]
    fn an_expansion_depends_on_its_seed_and_never_repeats() {
        let requests = |seed: u8| {
            let entropy = |key: &mut [u8]| {
                key.fill(seed);
                Ok::<_, ()>(())
            };
            let mut drawn = [[0; 191]; 2];
            let draw = |rng: &mut Expansion| drawn.iter_mut().for_each(|out| rng.fill_bytes(out));
            Expansion::with(Backend::detect(), entropy, draw).unwrap();
            drawn
        };
        let [first, second] = requests(1);
        assert_ne!(first, second);
        assert_ne!(first, requests(2)[0]);
        assert_eq!([first, second], requests(1));
    }
}
