//! Where randomness comes from: the operating system, or the caller.

#![expect(unsafe_code, reason = "a function from C")]

use core::ffi::{c_int, c_void};

use sntrup_kem::SystemRng;
use sntrup_kem::rand_core::{TryCryptoRng, TryRng, utils};

use crate::error::Error;

/// `sntrup_rng *`.
pub type Callback = Option<Fill>;

/// `sntrup_rng`.
pub type Fill = unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int;

/// The caller's generator with its context, or else the system's.
pub struct Generator(Option<(Fill, *mut c_void)>);

impl Generator {
    pub fn system() -> Self {
        Self(None)
    }

    /// # Safety
    ///
    /// While the result lives, `callback` is null or can be called with `context` and any buffer.
    pub unsafe fn new(callback: Callback, context: *mut c_void) -> Result<Self, Error> {
        Ok(Self(Some((callback.ok_or(Error::Null)?, context))))
    }
}

impl TryRng for Generator {
    type Error = sntrup_kem::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Self::Error> {
        let is_filled = match self.0 {
            Some((fill, context)) => {
                // The buffer is scratch space, and the caller is not to see what it held.
                out.fill(0);
                // SAFETY: `new` was promised this, and the slice is writable for its length.
                unsafe { fill(context, out.as_mut_ptr(), out.len()) == 0 }
            }
            None => SystemRng.try_fill_bytes(out).is_ok(),
        };
        is_filled.then_some(()).ok_or(sntrup_kem::Error::Generator)
    }
}

impl TryCryptoRng for Generator {}
