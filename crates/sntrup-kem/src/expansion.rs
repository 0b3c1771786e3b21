//! A generator that lives for one call, on a seed from the operating system.

use core::convert::Infallible;

use rand_core::{TryCryptoRng, TryRng, utils};
use sntrup_arith::Backend;
use sntrup_arith::internal::{Keystream, zeros};

/// ChaCha12 on the fastest back end. Its bytes differ between CPUs, so it suits no seed that is kept.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Expansion(Keystream);

impl Expansion {
    /// Has `entropy` fill a 32-byte seed, lends `body` the generator, and wipes it.
    ///
    /// # Errors
    ///
    /// That of `entropy`. `body` has then not run.
    pub fn with<T, E>(
        entropy: impl FnOnce(&mut [u8]) -> Result<(), E>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, E> {
        let mut generator = Self(zeros());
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
        self.0.fill(Backend::detect(), out);
        Ok(())
    }
}

impl TryCryptoRng for Expansion {}
