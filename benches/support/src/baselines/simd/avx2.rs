//! One instruction for each operation.

#![expect(unsafe_code, reason = "vector intrinsics")]

use std::arch::x86_64::*;

use sntrup_arith::Backend;

use super::{Row, Simd};

/// Exists only if the CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn of(backend: Backend) -> Option<Self> {
        (backend != Backend::PORTABLE && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }
}

macro_rules! instructions {
    ($($method:ident: $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, a: __m256i, b: __m256i) -> __m256i {
            // SAFETY: `self` proves AVX2.
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn enter(self, body: impl FnOnce()) {
        #[inline(never)]
        #[target_feature(enable = "avx2")]
        fn frame(body: impl FnOnce()) {
            body();
        }
        // SAFETY: `self` proves AVX2.
        unsafe { frame(body) }
    }

    #[inline(always)]
    fn load(self, row: &Row) -> __m256i {
        // SAFETY: `self` proves AVX2, and a row has 32 bytes.
        unsafe { _mm256_loadu_si256(row.as_ptr().cast()) }
    }

    #[inline(always)]
    fn load_halves(self, low: &[i16; 8], high: &[i16; 8]) -> __m256i {
        // SAFETY: `self` proves AVX2, and each half has 16 bytes.
        unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, row: &mut Row, a: __m256i) {
        // SAFETY: `self` proves AVX2, and a row has 32 bytes.
        unsafe { _mm256_storeu_si256(row.as_mut_ptr().cast(), a) }
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi16(value) }
    }

    instructions! {
        add: _mm256_add_epi16,
        sub: _mm256_sub_epi16,
        and: _mm256_and_si256,
        mul: _mm256_mullo_epi16,
        mul_high: _mm256_mulhi_epi16,
        mul_round: _mm256_mulhrs_epi16,
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srai_epi16::<BITS>(a) }
    }

    /// Three perfect shuffles of 64 lanes exchange the row's three index bits with the column's.
    #[inline(always)]
    fn transpose_halves(self, mut rows: [__m256i; 8]) -> [__m256i; 8] {
        for _ in 0..3 {
            let before = rows;
            for i in 0..4 {
                // SAFETY: `self` proves AVX2.
                unsafe {
                    rows[2 * i] = _mm256_unpacklo_epi16(before[i], before[i + 4]);
                    rows[2 * i + 1] = _mm256_unpackhi_epi16(before[i], before[i + 4]);
                }
            }
        }
        rows
    }
}
