use core::arch::x86_64::*;

use super::Avx512;
use super::exact::opaque;
use crate::simd::native::logic::{CHOOSE, MAJORITY, PARITY};
use crate::simd::{Longs, Words};

impl Words<16> for Avx512 {
    type Words = __m512i;

    binary! { __m512i:
        add32 = _mm512_add_epi32;
        and32 = _mm512_and_si512;
        or32 = _mm512_or_si512;
        xor32 = _mm512_xor_si512;
        shift_left32 = _mm512_sllv_epi32;
        shift_right32 = _mm512_srlv_epi32;
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 16]) -> __m512i {
        self.get(words)
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 16], a: __m512i) {
        self.put(words, a);
    }

    /// Intel's CPUs have one port for a minimum or a maximum, and two for logic.
    #[inline(always)]
    fn order32(self, a: &mut __m512i, b: &mut __m512i) {
        let smaller = intrinsics!(_mm512_min_epu32(*a, *b));
        *b = intrinsics!(_mm512_ternarylogic_epi32::<PARITY>(*b, *a, smaller));
        *a = smaller;
    }

    #[inline(always)]
    fn spread_sign32(self, a: __m512i) -> __m512i {
        intrinsics!(opaque(_mm512_srai_epi32::<31>(a)))
    }

    #[inline(always)]
    fn select32(self, mask: __m512i, set: __m512i, unset: __m512i) -> __m512i {
        intrinsics!(_mm512_ternarylogic_epi32::<CHOOSE>(mask, set, unset))
    }

    /// The compiler folds this into the instruction before it.
    #[inline(always)]
    fn blend32<const BIT: u32>(self, set: __m512i, unset: __m512i) -> __m512i {
        let mask = const {
            let mut mask = 0;
            each!(i in 0, 16 => if i & BIT != 0 { mask |= 1 << i });
            mask
        };
        intrinsics!(_mm512_mask_blend_epi32(mask, unset, set))
    }

    #[inline(always)]
    fn permute32(self, a: __m512i, order: &[u32; 16]) -> __m512i {
        intrinsics!(_mm512_permutexvar_epi32(self.get(order), a))
    }

    #[inline(always)]
    fn rotate_left32(self, a: __m512i, count: u32) -> __m512i {
        intrinsics!(_mm512_rolv_epi32(a, self.splat32(count)))
    }
}

impl Longs<8> for Avx512 {
    type Longs = __m512i;

    binary! { __m512i:
        add64 = _mm512_add_epi64;
        sub64 = _mm512_sub_epi64;
        and64 = _mm512_and_si512;
        xor64 = _mm512_xor_si512;
    }

    #[inline(always)]
    fn load64(self, words: &[u64; 8]) -> __m512i {
        self.get(words)
    }

    #[inline(always)]
    fn store64(self, words: &mut [u64; 8], a: __m512i) {
        self.put(words, a);
    }

    #[inline(always)]
    fn shift_right64(self, a: __m512i, count: u32) -> __m512i {
        intrinsics!(_mm512_srlv_epi64(a, _mm512_set1_epi64(count.into())))
    }

    #[inline(always)]
    fn rotate_right64(self, a: __m512i, count: u32) -> __m512i {
        intrinsics!(_mm512_rorv_epi64(a, _mm512_set1_epi64(count.into())))
    }

    #[inline(always)]
    fn choose(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        intrinsics!(_mm512_ternarylogic_epi64::<CHOOSE>(a, b, c))
    }

    #[inline(always)]
    fn majority(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        intrinsics!(_mm512_ternarylogic_epi64::<MAJORITY>(a, b, c))
    }

    #[inline(always)]
    fn finish64(self, a: __m512i) -> __m512i {
        intrinsics!(opaque(a))
    }
}
