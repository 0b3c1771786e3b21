use core::arch::x86_64::*;

use super::Avx2;
use crate::simd::tables::NIBBLES_MOD_3;
use crate::simd::{ByteRow, Bytes};

impl Bytes for Avx2 {
    type Byte = u8;
    type Trit = i16;
    type Bytes = __m256i;

    binary! { __m256i:
        add8 = _mm256_add_epi8;
        sub8 = _mm256_sub_epi8;
        mul_words = _mm256_mul_epu32;
    }

    #[inline(always)]
    fn load8(self, row: &ByteRow) -> __m256i {
        self.get(row)
    }

    #[inline(always)]
    fn store8(self, row: &mut ByteRow, a: __m256i) {
        self.put(row, a);
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> __m256i {
        intrinsics!(_mm256_set1_epi8(value as i8))
    }

    #[inline(always)]
    fn narrow_trits(self, row: &mut ByteRow, trits: &[i16; 32]) {
        let rows = trits.as_chunks::<16>().0;
        intrinsics! {
            // Packing works within halves, which leaves the middle quarters exchanged.
            let packed = _mm256_packs_epi16(self.get(&rows[0]), self.get(&rows[1]));
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
            self.put(row, _mm256_min_epu8(bytes, self.splat8(2)));
        }
    }

    #[inline(always)]
    fn store_trits(self, trits: &mut [i16; 32], a: __m256i) {
        let rows = trits.as_chunks_mut::<16>().0;
        intrinsics! {
            let a = _mm256_permute4x64_epi64::<0b11_01_10_00>(a);
            let high = _mm256_cmpeq_epi8(a, self.splat8(2));
            let low = _mm256_or_si256(a, high);
            self.put(&mut rows[0], _mm256_unpacklo_epi8(low, high));
            self.put(&mut rows[1], _mm256_unpackhi_epi8(low, high));
        }
    }

    #[inline(always)]
    fn nibble_mod_3(self, a: __m256i) -> __m256i {
        // The table is in a register, so the secret index is not an address.
        let table = self.get(&NIBBLES_MOD_3);
        intrinsics!(_mm256_shuffle_epi8(table, a))
    }

    #[inline(always)]
    fn byte_mod_3(self, a: __m256i) -> __m256i {
        // Add the nibbles, since 16 is 1 modulo 3.
        let mask = self.splat8(15);
        let low = intrinsics!(_mm256_and_si256(a, mask));
        let high = intrinsics!(_mm256_and_si256(_mm256_srli_epi16::<4>(a), mask));
        self.nibble_mod_3(self.add8(self.nibble_mod_3(low), high))
    }

    #[inline(always)]
    fn word_up(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_slli_epi64::<32>(a))
    }

    #[inline(always)]
    fn word_down(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_srli_epi64::<32>(a))
    }

    #[inline(always)]
    fn bytes_down<const COUNT: i32>(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_bsrli_epi128::<COUNT>(a))
    }

    #[inline(always)]
    fn repeat_pair(self, a: __m256i) -> __m256i {
        intrinsics!(_mm256_shuffle_epi8(a, _mm256_set1_epi16(0x0100)))
    }

    #[inline(always)]
    fn zip_quarters(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        intrinsics!([_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)])
    }

    #[inline(always)]
    fn zip_halves(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        intrinsics!([
            _mm256_permute2x128_si256::<0x20>(a, b),
            _mm256_permute2x128_si256::<0x31>(a, b),
        ])
    }
}
