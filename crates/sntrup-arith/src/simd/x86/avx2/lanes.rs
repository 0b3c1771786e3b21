use core::arch::x86_64::*;

use super::{Avx2, opaque};
use crate::simd::native::word;
use crate::simd::{Lanes, OneRow, Row, Words};

/// The odd lanes of each half, as a blend immediate.
const ODD: i32 = 0b1010_1010;

impl<const EVEX: bool> Lanes for Avx2<EVEX> {
    type Lane = i16;
    type Vector = __m256i;
    /// The pairs of the even lanes, and of the odd lanes.
    type Pairs = [__m256i; 2];
    type Weights = __m256i;
    /// Those of the even lanes, and of the odd lanes.
    type Sums = [__m256i; 2];

    binary! { __m256i:
        add = _mm256_add_epi16;
        sub = _mm256_sub_epi16;
        mul = _mm256_mullo_epi16;
        mul_high = _mm256_mulhi_epi16;
        mul_round = _mm256_mulhrs_epi16;
        equal = _mm256_cmpeq_epi16;
        greater = _mm256_cmpgt_epi16;
        clear = _mm256_andnot_si256;
    }

    /// Given the intrinsic, the compiler regroups products, and undoes a prepared factor.
    #[inline(always)]
    fn mul_wrapping(self, a: __m256i, b: __m256i) -> __m256i {
        intrinsics!(opaque(_mm256_mullo_epi16(a, b)))
    }

    #[inline(always)]
    fn constant(self, row: &Row) -> __m256i {
        self.get(row)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> __m256i {
        intrinsics!(_mm256_set1_epi16(value))
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> __m256i {
        intrinsics!(_mm256_set1_epi32(word(pair)))
    }

    #[inline(always)]
    fn abs(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_abs_epi16(a))
    }

    #[inline(always)]
    fn select(self, mask: __m256i, set: __m256i, unset: __m256i) -> __m256i {
        self.select32(mask, set, unset)
    }

    #[inline(always)]
    fn swap_pairs(self, a: __m256i) -> __m256i {
        intrinsics! {
            let order = _mm_setr_epi8(2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13);
            // Given the order, the compiler prefers two slower shuffles.
            _mm256_shuffle_epi8(a, opaque(_mm256_broadcastsi128_si256(order)))
        }
    }

    #[inline(always)]
    fn pair_up(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        intrinsics!([
            _mm256_blend_epi16::<ODD>(a, _mm256_slli_epi32::<16>(b)),
            _mm256_blend_epi16::<ODD>(_mm256_srli_epi32::<16>(a), b),
        ])
    }

    #[inline(always)]
    fn load_weights(self, weights: &[i16; 2]) -> __m256i {
        self.splat_pair(weights)
    }

    #[inline(always)]
    fn constant_weights(self, weights: &[i16; 2]) -> __m256i {
        self.splat_pair(weights)
    }

    #[inline(always)]
    fn weigh(self, [even, odd]: [__m256i; 2], weights: __m256i) -> [__m256i; 2] {
        intrinsics!([
            _mm256_madd_epi16(even, weights),
            _mm256_madd_epi16(odd, weights),
        ])
    }

    #[inline(always)]
    fn add_sums(self, a: [__m256i; 2], b: [__m256i; 2]) -> [__m256i; 2] {
        // Left to regroup long sums, the compiler runs out of registers.
        intrinsics!([
            opaque(_mm256_add_epi32(a[0], b[0])),
            opaque(_mm256_add_epi32(a[1], b[1])),
        ])
    }

    #[inline(always)]
    fn split_sums(self, [even, odd]: [__m256i; 2]) -> [__m256i; 2] {
        self.pair_up(even, odd)
    }

    #[inline(always)]
    fn sub_multiple(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        intrinsics!(_mm256_sub_epi16(a, _mm256_mullo_epi16(b, c)))
    }
}

impl<const EVEX: bool> OneRow for Avx2<EVEX> {
    #[inline(always)]
    fn load(self, row: &Row) -> __m256i {
        self.get(row)
    }

    #[inline(always)]
    fn store(self, row: &mut Row, a: __m256i) {
        self.put(row, a);
    }

    #[inline(always)]
    fn broadcast_first(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_broadcastw_epi16(_mm256_castsi256_si128(a)))
    }

    #[inline(always)]
    fn shift_in(self, a: __m256i, next: __m256i) -> __m256i {
        // Given both shuffles, the compiler prefers one slower one.
        intrinsics!(_mm256_alignr_epi8::<2>(
            opaque(_mm256_permute2x128_si256::<0x21>(a, next)),
            a
        ))
    }

    #[inline(always)]
    fn part_halves(self, a: __m256i) -> [__m256i; 2] {
        intrinsics!([
            _mm256_permute2x128_si256::<0x08>(a, a),
            _mm256_permute2x128_si256::<0x18>(a, a),
        ])
    }

    #[inline(always)]
    fn pair_neighbours(self, a: __m256i, next: __m256i) -> [__m256i; 2] {
        [a, next]
    }
}
