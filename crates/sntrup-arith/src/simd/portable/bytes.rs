//! No byte overflows, so one 64-bit operation serves eight of them.

use super::Portable;
use crate::simd::{ByteRow, Bytes};

/// A one in every byte.
const ONES: u64 = u64::from_le_bytes([1; 8]);

impl Bytes for Portable {
    type Byte = u8;
    type Bytes = [u64; 4];

    binary! { [u64; 4]:
        add8 = |a, b| a.wrapping_add(b);
        sub8 = |a, b| a.wrapping_sub(b);
        mul_words = |a, b| u64::from(a as u32).wrapping_mul(u64::from(b as u32));
    }

    #[inline(always)]
    fn load8(self, row: &ByteRow) -> [u64; 4] {
        lanewise!(|i| u64::from_le_bytes(row.as_chunks().0[i]))
    }

    #[inline(always)]
    fn store8(self, row: &mut ByteRow, a: [u64; 4]) {
        for (bytes, word) in row.as_chunks_mut().0.iter_mut().zip(a) {
            *bytes = word.to_le_bytes();
        }
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> [u64; 4] {
        [u64::from_le_bytes([value; 8]); 4]
    }

    #[inline(always)]
    fn nibbles(self, a: [u64; 4]) -> [[u64; 4]; 2] {
        [
            lanewise!(|i| a[i] & (15 * ONES)),
            lanewise!(|i| (a[i] >> 4) & (15 * ONES)),
        ]
    }

    #[inline(always)]
    fn nibble_mod_3(self, a: [u64; 4]) -> [u64; 4] {
        // ⌊11a/32⌋ = ⌊a/3⌋ for a nibble, and adding it takes the residue to the low two bits.
        lanewise!(|i| a[i].wrapping_add((a[i].wrapping_mul(11) >> 5) & (7 * ONES)) & (3 * ONES))
    }

    #[inline(always)]
    fn window<const START: i32>(self, low: [u64; 4], high: [u64; 4]) -> [u64; 4] {
        lanewise!(|i| {
            let words = [low[i & 2], low[i | 1], high[i & 2], high[i | 1]];
            let first = (i & 1) + (START as usize >> 3);
            match 8 * (START & 7) {
                0 => words[first],
                bits => (words[first] >> bits) | (words[first + 1] << (64 - bits)),
            }
        })
    }

    #[inline(always)]
    fn repeat(self, a: [u64; 4], start: usize, width: usize) -> [u64; 4] {
        lanewise!(|i| {
            let bytes = a[(i & 2) + (start >> 3)] >> (8 * (start & 7));
            let word = match width {
                2 => (bytes & 0xffff) | ((bytes & 0xffff) << 16),
                _ => bytes & 0xffff_ffff,
            };
            word | (word << 32)
        })
    }

    #[inline(always)]
    fn zip_halves(self, a: [u64; 4], b: [u64; 4]) -> [[u64; 4]; 2] {
        [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]]]
    }
}
