use core::arch::x86_64::*;

use super::{Avx2, opaque};
use crate::simd::{Longs, Words};

impl Words for Avx2 {
    type Words = __m256i;

    binary! {
        add32 = _mm256_add_epi32;
        min32 = _mm256_min_epu32;
        max32 = _mm256_max_epu32;
        and32 = _mm256_and_si256;
        or32 = _mm256_or_si256;
        xor32 = _mm256_xor_si256;
        shift_left32 = _mm256_sllv_epi32;
        shift_right32 = _mm256_srlv_epi32;
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 8]) -> __m256i {
        self.read(words)
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 8], a: __m256i) {
        self.write(words, a);
    }

    #[inline(always)]
    fn spread_sign32(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_srai_epi32::<31>(a))
    }

    #[inline(always)]
    fn select32(self, mask: __m256i, set: __m256i, unset: __m256i) -> __m256i {
        intrinsics!(_mm256_blendv_epi8(unset, set, mask))
    }

    #[inline(always)]
    fn permute32(self, a: __m256i, order: &[u32; 8]) -> __m256i {
        let order = self.read(order);
        intrinsics!(_mm256_permutevar8x32_epi32(a, order))
    }
}

impl Longs for Avx2 {
    type Longs = __m256i;

    binary! {
        add64 = _mm256_add_epi64;
        and64 = _mm256_and_si256;
        xor64 = _mm256_xor_si256;
    }

    #[inline(always)]
    fn load64(self, words: &[u64; 4]) -> __m256i {
        self.read(words)
    }

    #[inline(always)]
    fn store64(self, words: &mut [u64; 4], a: __m256i) {
        self.write(words, a);
    }

    #[inline(always)]
    fn finish64(self, a: __m256i) -> __m256i {
        intrinsics!(opaque(a))
    }

    #[inline(always)]
    fn shift_right64(self, a: __m256i, count: u32) -> __m256i {
        intrinsics!(_mm256_srl_epi64(a, _mm_cvtsi32_si128(count as i32)))
    }

    #[inline(always)]
    fn rotate_right64(self, a: __m256i, count: u32) -> __m256i {
        let low = self.shift_right64(a, count);
        intrinsics!(_mm256_or_si256(
            low,
            _mm256_sll_epi64(a, _mm_cvtsi32_si128(64 - count as i32))
        ))
    }
}
