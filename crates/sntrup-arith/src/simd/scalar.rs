//! One word in an integer register, for a chain of steps that a vector could not speed up, or where
//! there is none.

use super::token::Token;
use super::words::Longs;

/// It takes the CPU features of whichever pass it is inlined into.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Token for Scalar {
    /// Only where a word fits a register.
    const UNROLLS: bool = cfg!(any(target_pointer_width = "64", target_family = "wasm"));

    #[inline(always)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        body()
    }
}

impl Longs<1> for Scalar {
    type Longs = u64;

    #[inline(always)]
    fn load64(self, [word]: &[u64; 1]) -> u64 {
        *word
    }

    #[inline(always)]
    fn store64(self, [word]: &mut [u64; 1], a: u64) {
        *word = a;
    }

    #[inline(always)]
    fn add64(self, a: u64, b: u64) -> u64 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn sub64(self, a: u64, b: u64) -> u64 {
        a.wrapping_sub(b)
    }

    #[inline(always)]
    fn and64(self, a: u64, b: u64) -> u64 {
        a & b
    }

    #[inline(always)]
    fn xor64(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn shift_right64(self, a: u64, count: u32) -> u64 {
        a >> count
    }

    #[inline(always)]
    fn rotate_right64(self, a: u64, count: u32) -> u64 {
        a.rotate_right(count)
    }

    /// This also keeps the words out of vectors, and the rounds in order, which saves spills.
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    #[expect(unsafe_code, reason = "a barrier")]
    #[inline(always)]
    fn finish64(self, mut a: u64) -> u64 {
        // SAFETY: the template is a comment, so nothing runs.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) a, options(nomem, nostack, preserves_flags));
        }
        a
    }
}
