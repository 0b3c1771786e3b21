use core::arch::x86_64::*;

use super::Avx2;
use crate::simd::tables::{NIBBLES_MOD_3, repeat_order};
use crate::simd::{ByteRow, Bytes};

impl Bytes for Avx2 {
    type Byte = u8;
    type Bytes = __m256i;

    binary! {
        add8 = _mm256_add_epi8;
        sub8 = _mm256_sub_epi8;
        mul_words = _mm256_mul_epu32;
    }

    #[inline(always)]
    fn load8(self, row: &ByteRow) -> __m256i {
        self.read(row)
    }

    #[inline(always)]
    fn store8(self, row: &mut ByteRow, a: __m256i) {
        self.write(row, a);
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> __m256i {
        intrinsics!(_mm256_set1_epi8(value as i8))
    }

    #[inline(always)]
    fn nibbles(self, a: __m256i) -> [__m256i; 2] {
        let mask = self.splat8(15);
        intrinsics!([
            _mm256_and_si256(a, mask),
            _mm256_and_si256(_mm256_srli_epi16::<4>(a), mask),
        ])
    }

    #[inline(always)]
    fn nibble_mod_3(self, a: __m256i) -> __m256i {
        // The table is in a register, so the secret index is not an address.
        let table = self.read(&NIBBLES_MOD_3);
        intrinsics!(_mm256_shuffle_epi8(table, a))
    }

    #[inline(always)]
    fn window<const START: i32>(self, low: __m256i, high: __m256i) -> __m256i {
        intrinsics!(_mm256_alignr_epi8::<START>(high, low))
    }

    #[inline(always)]
    fn repeat(self, a: __m256i, start: usize, width: usize) -> __m256i {
        let order = intrinsics!(_mm256_set1_epi32(repeat_order(start, width).cast_signed()));
        intrinsics!(_mm256_shuffle_epi8(a, order))
    }

    #[inline(always)]
    fn zip_halves(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        intrinsics!([
            _mm256_permute2x128_si256::<0x20>(a, b),
            _mm256_permute2x128_si256::<0x31>(a, b),
        ])
    }
}
