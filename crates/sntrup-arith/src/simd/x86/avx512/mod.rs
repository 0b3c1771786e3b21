//! The AVX-512 back end. A vector is two rows, the first in the low half. In a woven vector the
//! first row has the even lanes.

mod exact;
mod lanes;
mod rows;
mod words;

use core::arch::x86_64::{__m512i, _mm512_loadu_si512, _mm512_storeu_si512};

use super::Avx2;
use super::features::avx512;
use crate::simd::{Detect, Row, Token};

/// Proof that AVX-512 may be used. Only [`Avx512::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Avx512(());

/// An array of integers that is exactly as large as a vector.
trait Plain {}
impl Plain for [Row; 2] {}
impl Plain for [u32; 16] {}
impl Plain for [u64; 8] {}

impl Detect for Avx512 {
    const NAME: &'static str = "avx512";
    type Token = Self;

    #[inline]
    fn detect() -> Option<Self> {
        avx512::is_detected().then_some(Self(()))
    }

    #[inline]
    fn token(self) -> Self {
        self
    }
}

impl Avx512 {
    /// The token for the steps that gain nothing from 512 bits.
    #[inline(always)]
    fn avx2(self) -> Avx2<true> {
        // SAFETY: `self` proves the features.
        unsafe { Avx2::lent() }
    }

    #[inline(always)]
    fn get(self, source: &impl Plain) -> __m512i {
        // SAFETY: `self` proves AVX-512. The source is 64 initialised bytes, at any alignment.
        unsafe { _mm512_loadu_si512(core::ptr::from_ref(source).cast()) }
    }

    #[inline(always)]
    fn put(self, target: &mut impl Plain, a: __m512i) {
        // SAFETY: `self` proves AVX-512. The target is 64 bytes for which any value is valid.
        unsafe { _mm512_storeu_si512(core::ptr::from_mut(target).cast(), a) }
    }
}

impl Token for Avx512 {
    #[inline(always)]
    fn outline<T>(self, body: impl FnOnce() -> T) -> T {
        // SAFETY: `self` exists only if the CPU and the OS support these features.
        unsafe { avx512::enter(body) }
    }
}
