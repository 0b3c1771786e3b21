use core::arch::x86_64::*;

use super::Avx2;
use crate::simd::{Bytes, Shuffle};

impl Shuffle for Avx2 {
    #[inline(always)]
    fn transpose(self, matrix: [__m256i; 16]) -> [__m256i; 16] {
        // Transpose the four 8×8 blocks, then exchange the two that are off the diagonal.
        let mut blocks = matrix;
        for block_row in blocks.as_chunks_mut().0 {
            *block_row = self.riffle(self.riffle(self.riffle(*block_row)));
        }
        let mut transposed = blocks;
        for i in 0..8 {
            [transposed[i], transposed[i + 8]] = self.zip_halves(blocks[i], blocks[i + 8]);
        }
        transposed
    }

    #[inline(always)]
    fn slide(self, low: __m256i, high: __m256i, start: usize) -> __m256i {
        intrinsics! {
            // Byte shuffles stay within a half, so find the two halves that feed each one.
            let middle = _mm256_permute2x128_si256::<0x21>(low, high);
            let (first, second) = if start < 8 { (low, middle) } else { (middle, high) };
            let places = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let offset = self.splat8(2 * (start as u8 & 7));
            let order = self.add8(_mm256_broadcastsi128_si256(places), offset);
            // An index with its top bit set gives zero.
            _mm256_or_si256(
                _mm256_shuffle_epi8(first, self.add8(order, self.splat8(128 - 16))),
                _mm256_shuffle_epi8(second, _mm256_sub_epi8(order, self.splat8(16))),
            )
        }
    }
}

impl Avx2 {
    /// A perfect shuffle of the 64 lanes in the low halves, and of those in the high halves.
    /// It rotates the six bits of a lane's position by one, so three of them transpose.
    #[inline(always)]
    fn riffle(self, a: [__m256i; 8]) -> [__m256i; 8] {
        let mut shuffled = a;
        for i in 0..4 {
            shuffled[2 * i] = intrinsics!(_mm256_unpacklo_epi16(a[i], a[i + 4]));
            shuffled[2 * i + 1] = intrinsics!(_mm256_unpackhi_epi16(a[i], a[i + 4]));
        }
        shuffled
    }
}
