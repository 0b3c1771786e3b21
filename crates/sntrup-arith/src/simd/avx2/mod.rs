//! The AVX2 back end.

#![expect(unsafe_code, reason = "vector intrinsics")]

/// Calls AVX2 intrinsics that take no pointer, from a method of [`Avx2`].
macro_rules! intrinsics {
    ($($body:tt)*) => {
        // SAFETY: the method's `self` exists only if the CPU and the OS support AVX2.
        unsafe { $($body)* }
    };
}

/// Defines methods that are one intrinsic on two vectors.
macro_rules! binary {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: __m256i, b: __m256i) -> __m256i {
            intrinsics!($intrinsic(a, b))
        }
    )*};
}

mod bytes;
mod lanes;
mod shuffle;
mod words;

use core::arch::asm;
use core::arch::x86_64::{__m256i, _mm256_loadu_si256, _mm256_storeu_si256};
use core::hint::black_box;
use core::mem::MaybeUninit;

use super::token::{Aligned, Token};

cpufeatures::new!(cpuid, "avx2");

/// Proof that AVX2 may be used. Only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx2(());

/// An array of integers that is exactly as large as a vector.
trait Plain {}
impl Plain for [u8; 32] {}
impl Plain for [i16; 16] {}
impl Plain for [u32; 8] {}
impl Plain for [u64; 4] {}

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        cpuid::get().then_some(Self(()))
    }

    #[inline(always)]
    fn read(self, source: &impl Plain) -> __m256i {
        // SAFETY: `self` proves AVX2. The source is 32 initialised bytes, at any alignment.
        unsafe { _mm256_loadu_si256(core::ptr::from_ref(source).cast()) }
    }

    #[inline(always)]
    fn write(self, target: &mut impl Plain, a: __m256i) {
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

impl Token for Avx2 {
    #[inline(always)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(body: impl FnOnce() -> T) -> T {
            // An aligned local aligns the frame. Otherwise half the spills may straddle cache lines,
            // which makes some kernels half as fast, by the luck of the caller's depth.
            black_box(&MaybeUninit::<Aligned<u8>>::uninit());
            body()
        }
        // SAFETY: `self` exists only if the CPU and the OS support AVX2.
        unsafe { with_avx2(body) }
    }
}
