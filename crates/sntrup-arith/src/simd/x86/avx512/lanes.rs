use core::arch::x86_64::*;

use super::Avx512;
use super::exact::{accumulate, broadcast, insert_swapped, mul_high, opaque};
use crate::simd::native::logic::CHOOSE;
use crate::simd::native::word;
use crate::simd::{Lanes, Row};

/// The bytes of the odd lanes.
const ODD: u64 = 0xcccc_cccc_cccc_cccc;

impl Lanes for Avx512 {
    type Lane = i16;
    type Vector = __m512i;
    /// The pairs of the even lanes, and of the odd lanes.
    type Pairs = [__m512i; 2];
    type Weights = __m512i;
    /// Those of the even lanes, and of the odd lanes.
    type Sums = [__m512i; 2];

    binary! { __m512i:
        add = _mm512_add_epi16;
        sub = _mm512_sub_epi16;
        mul = _mm512_mullo_epi16;
        mul_wrapping = _mm512_mullo_epi16;
        mul_high = mul_high;
        mul_round = _mm512_mulhrs_epi16;
        clear = _mm512_andnot_si512;
    }

    #[inline(always)]
    fn constant(self, row: &Row) -> __m512i {
        self.get(&[*row; 2])
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m512i {
        intrinsics!(_mm512_set1_epi16(value))
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> __m512i {
        intrinsics!(_mm512_set1_epi32(word(pair)))
    }

    #[inline(always)]
    fn abs(self, a: __m512i) -> __m512i {
        intrinsics!(_mm512_abs_epi16(a))
    }

    // Masks stay in vectors, so that the compiler cannot put a secret one on a load or a store.

    #[inline(always)]
    fn equal(self, a: __m512i, b: __m512i) -> __m512i {
        intrinsics!(opaque(_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(a, b))))
    }

    #[inline(always)]
    fn greater(self, a: __m512i, b: __m512i) -> __m512i {
        intrinsics!(opaque(_mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b))))
    }

    #[inline(always)]
    fn select(self, mask: __m512i, set: __m512i, unset: __m512i) -> __m512i {
        intrinsics!(_mm512_ternarylogic_epi32::<CHOOSE>(mask, set, unset))
    }

    #[inline(always)]
    fn swap_pairs(self, a: __m512i) -> __m512i {
        intrinsics!(_mm512_rol_epi32::<16>(a))
    }

    #[inline(always)]
    fn pair_up(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        intrinsics!([insert_swapped(a, ODD, b), insert_swapped(b, !ODD, a)])
    }

    #[inline(always)]
    fn load_weights(self, weights: &[i16; 2]) -> __m512i {
        intrinsics!(broadcast(weights))
    }

    #[inline(always)]
    fn constant_weights(self, weights: &[i16; 2]) -> __m512i {
        self.load_weights(weights)
    }

    #[inline(always)]
    fn weigh(self, [a, b]: [__m512i; 2], weights: __m512i) -> [__m512i; 2] {
        intrinsics!([_mm512_madd_epi16(a, weights), _mm512_madd_epi16(b, weights)])
    }

    #[inline(always)]
    fn weigh_onto(
        self,
        sums: [__m512i; 2],
        [a, b]: [__m512i; 2],
        weights: __m512i,
    ) -> [__m512i; 2] {
        intrinsics!([
            accumulate(sums[0], a, weights),
            accumulate(sums[1], b, weights)
        ])
    }

    #[inline(always)]
    fn add_sums(self, a: [__m512i; 2], b: [__m512i; 2]) -> [__m512i; 2] {
        intrinsics!([_mm512_add_epi32(a[0], b[0]), _mm512_add_epi32(a[1], b[1])])
    }

    #[inline(always)]
    fn split_sums(self, [even, odd]: [__m512i; 2]) -> [__m512i; 2] {
        self.pair_up(even, odd)
    }

    #[inline(always)]
    fn sub_multiple(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        self.sub(a, self.mul_wrapping(b, c))
    }
}
