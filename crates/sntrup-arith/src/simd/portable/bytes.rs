//! No byte overflows, so one 64-bit operation serves eight of them.

use super::Portable;
use crate::simd::{ByteRow, Bytes};

/// Like `lanewise!` but with no loop, so that vectors stay in registers when optimising for size.
macro_rules! quarters {
    (|$i:ident| $value:expr) => {{
        let mut quarters = [0; 4];
        unroll!($i in 0, 4 => quarters[$i] = $value);
        quarters
    }};
}

/// Defines methods that apply one expression to each quarter of their operands.
macro_rules! quarterwise {
    ($($name:ident = |$($a:ident),*| $value:expr;)*) => {$(
        // Even on a small device, where each call would need a stack slot for its result.
        #[inline(always)]
        fn $name(self, $($a: [u64; 4]),*) -> [u64; 4] {
            quarters!(|I| {
                $(let $a = $a[I];)*
                $value
            })
        }
    )*};
}

/// A one in every byte.
const ONES: u64 = u64::from_le_bytes([1; 8]);

/// Each byte modulo 3, for bytes up to 28.
#[inline(always)]
fn small_mod_3(a: u64) -> u64 {
    // Adding ⌊a/3⌋ takes the residue to the low two bits. That quotient is ⌊11a/32⌋, even if the
    // byte below carries one into 11a, and what 11a carries out is above the two bits that count.
    a.wrapping_add((a.wrapping_mul(11) >> 5) & (3 * ONES)) & (3 * ONES)
}

impl Bytes for Portable {
    type Byte = u8;
    type Trit = i16;
    type Bytes = [u64; 4];

    quarterwise! {
        add8 = |a, b| a.wrapping_add(b);
        sub8 = |a, b| a.wrapping_sub(b);
        nibble_mod_3 = |a| small_mod_3(a);
        // Add the nibbles, since 16 is 1 modulo 3.
        byte_mod_3 = |a| small_mod_3((a & (15 * ONES)).wrapping_add((a >> 4) & (15 * ONES)));
        mul_words = |a, b| u64::from(a as u32).wrapping_mul(u64::from(b as u32));
        word_up = |a| a << 32;
        word_down = |a| a >> 32;
    }

    #[inline(always)]
    fn load8(self, row: &ByteRow) -> [u64; 4] {
        quarters!(|I| u64::from_le_bytes(row.as_chunks().0[I]))
    }

    #[inline(always)]
    fn store8(self, row: &mut ByteRow, a: [u64; 4]) {
        unroll!(I in 0, 4 => row.as_chunks_mut().0[I] = a[I].to_le_bytes());
    }

    #[inline(always)]
    fn splat8(self, value: u8) -> [u64; 4] {
        [u64::from_le_bytes([value; 8]); 4]
    }

    #[inline(always)]
    fn narrow_trits(self, row: &mut ByteRow, trits: &[i16; 32]) {
        // The high byte is all ones only for −1, which then gains 3.
        *row = lanewise!(|i| (trits[i] as u8).wrapping_add((trits[i] >> 8) as u8 & 3));
    }

    #[inline(always)]
    fn store_trits(self, trits: &mut [i16; 32], a: [u64; 4]) {
        let mut digits = [0; 32];
        self.store8(&mut digits, a);
        for (trit, digit) in trits.iter_mut().zip(digits) {
            *trit = i16::from(digit & 1).wrapping_sub(i16::from(digit >> 1));
        }
    }

    #[inline(always)]
    fn bytes_down<const COUNT: i32>(self, a: [u64; 4]) -> [u64; 4] {
        quarters!(|I| {
            let half = u128::from(a[I & 2]) | (u128::from(a[I | 1]) << 64);
            (half >> (8 * COUNT) >> (64 * (I & 1))) as u64
        })
    }

    #[inline(always)]
    fn repeat_pair(self, a: [u64; 4]) -> [u64; 4] {
        quarters!(|I| {
            let pair = a[I & 2] & 0xffff;
            let word = pair | (pair << 16);
            word | (word << 32)
        })
    }

    #[inline(always)]
    fn zip_quarters(self, a: [u64; 4], b: [u64; 4]) -> [[u64; 4]; 2] {
        [[a[0], b[0], a[2], b[2]], [a[1], b[1], a[3], b[3]]]
    }

    #[inline(always)]
    fn zip_halves(self, a: [u64; 4], b: [u64; 4]) -> [[u64; 4]; 2] {
        [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]]]
    }
}
