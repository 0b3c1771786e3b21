use core::arch::x86_64::*;

use super::{Avx2, opaque};
use crate::simd::native::logic::{CHOOSE, MAJORITY};
use crate::simd::{Longs, Words};

impl<const EVEX: bool> Avx2<EVEX> {
    /// The function of three bits that has this truth table.
    #[inline(always)]
    fn logic<const TABLE: i32>(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        assert!(EVEX);
        // SAFETY: with `EVEX`, `self` proves AVX-512VL.
        unsafe { _mm256_ternarylogic_epi32::<TABLE>(a, b, c) }
    }
}

impl<const EVEX: bool> Words<8> for Avx2<EVEX> {
    type Words = __m256i;

    binary! { __m256i:
        add32 = _mm256_add_epi32;
        and32 = _mm256_and_si256;
        or32 = _mm256_or_si256;
        xor32 = _mm256_xor_si256;
        shift_left32 = _mm256_sllv_epi32;
        shift_right32 = _mm256_srlv_epi32;
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 8]) -> __m256i {
        self.get(words)
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 8], a: __m256i) {
        self.put(words, a);
    }

    #[inline(always)]
    fn order32(self, a: &mut __m256i, b: &mut __m256i) {
        (*a, *b) = intrinsics!((_mm256_min_epu32(*a, *b), _mm256_max_epu32(*a, *b)));
    }

    #[inline(always)]
    fn spread_sign32(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_srai_epi32::<31>(a))
    }

    #[inline(always)]
    fn select32(self, mask: __m256i, set: __m256i, unset: __m256i) -> __m256i {
        if EVEX {
            self.logic::<CHOOSE>(mask, set, unset)
        } else {
            intrinsics!(_mm256_blendv_epi8(unset, set, mask))
        }
    }

    #[inline(always)]
    fn permute32(self, a: __m256i, order: &[u32; 8]) -> __m256i {
        let order = self.get(order);
        intrinsics!(_mm256_permutevar8x32_epi32(a, order))
    }
}

impl<const EVEX: bool> Longs<4> for Avx2<EVEX> {
    type Longs = __m256i;

    binary! { __m256i:
        add64 = _mm256_add_epi64;
        sub64 = _mm256_sub_epi64;
        and64 = _mm256_and_si256;
        xor64 = _mm256_xor_si256;
    }

    #[inline(always)]
    fn load64(self, words: &[u64; 4]) -> __m256i {
        self.get(words)
    }

    #[inline(always)]
    fn store64(self, words: &mut [u64; 4], a: __m256i) {
        self.put(words, a);
    }

    #[inline(always)]
    fn choose(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        if EVEX {
            self.logic::<CHOOSE>(a, b, c)
        } else {
            self.xor64(c, self.and64(a, self.xor64(b, c)))
        }
    }

    #[inline(always)]
    fn majority(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        if EVEX {
            self.logic::<MAJORITY>(a, b, c)
        } else {
            self.xor64(b, self.and64(self.xor64(a, b), self.xor64(b, c)))
        }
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
