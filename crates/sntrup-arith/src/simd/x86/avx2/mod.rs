//! The AVX2 back end.

mod bytes;
mod lanes;
mod shuffle;
mod words;

use core::arch::asm;
use core::arch::x86_64::{__m256i, _mm256_loadu_si256, _mm256_storeu_si256};

use super::features::{avx2, avx512};
use crate::simd::{Detect, Token};

/// Proof that AVX2 may be used, with the scalar instructions that came with it.
///
/// With `EVEX` it also proves all that the AVX-512 token does. The same kernels are then compiled with
/// twice the registers, and with rotations and three-way logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx2<const EVEX: bool = false>(());

/// An array of integers that is exactly as large as a vector.
trait Plain {}
impl Plain for [u8; 32] {}
impl Plain for [i16; 16] {}
impl Plain for [u32; 8] {}
impl Plain for [u64; 4] {}

impl Detect for Avx2 {
    const NAME: &'static str = "avx2";
    type Token = Self;

    #[inline]
    fn detect() -> Option<Self> {
        avx2::is_detected().then_some(Self(()))
    }

    #[inline]
    fn token(self) -> Self {
        self
    }
}

impl<const EVEX: bool> Avx2<EVEX> {
    /// # Safety
    ///
    /// The CPU and the OS must support the features of the AVX-512 back end, which include these.
    pub(super) unsafe fn lent() -> Self {
        Self(())
    }

    #[inline(always)]
    fn get(self, source: &impl Plain) -> __m256i {
        // SAFETY: `self` proves AVX2. The source is 32 initialised bytes, at any alignment.
        unsafe { _mm256_loadu_si256(core::ptr::from_ref(source).cast()) }
    }

    #[inline(always)]
    fn put(self, target: &mut impl Plain, a: __m256i) {
        // SAFETY: `self` proves AVX2. The target is 32 bytes for which any value is valid.
        unsafe { _mm256_storeu_si256(core::ptr::from_mut(target).cast(), a) }
    }
}

/// Returns `a`, and hides from the optimiser where it came from.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut a: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so nothing runs.
    unsafe { asm!("/* {} */", inout(ymm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}

impl<const EVEX: bool> Token for Avx2<EVEX> {
    #[inline(always)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        // SAFETY: `self` exists only if the CPU and the OS support these features.
        unsafe {
            if const { EVEX } {
                avx512::enter(body)
            } else {
                avx2::enter(body)
            }
        }
    }
}
