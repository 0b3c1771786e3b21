use core::arch::wasm32::*;

use bytemuck::cast;

use super::{Simd128, Vector};
use crate::simd::{Longs, Words};

/// Shifts each word by its own count, where the instructions take one for all. The counts are public,
/// and constants unless they are all alike, so the choices here are made at compile time.
#[inline(always)]
fn shift_each(a: v128, counts: v128, shift: fn(v128, u32) -> v128) -> v128 {
    let counts: [u32; 4] = cast(counts);
    let mut shifted = shift(a, counts[0]);
    unroll!(I in 0, 4 => if counts[I] != counts[0] {
        let mut mask = [0; 4];
        mask[I] = u32::MAX;
        shifted = v128_bitselect(shift(a, counts[I]), shifted, cast(mask));
    });
    shifted
}

impl Words<8> for Simd128 {
    type Words = Vector;

    binary! {
        add32 = u32x4_add;
        and32 = v128_and;
        or32 = v128_or;
        xor32 = v128_xor;
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 8]) -> Vector {
        cast(*words)
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 8], a: Vector) {
        *words = cast(a);
    }

    #[inline(always)]
    fn shift_left32(self, a: Vector, counts: Vector) -> Vector {
        halves!(|H| shift_each(a[H], counts[H], u32x4_shl))
    }

    #[inline(always)]
    fn shift_right32(self, a: Vector, counts: Vector) -> Vector {
        halves!(|H| shift_each(a[H], counts[H], u32x4_shr))
    }

    #[inline(always)]
    fn order32(self, a: &mut Vector, b: &mut Vector) {
        (*a, *b) = (
            halves!(|H| u32x4_min(a[H], b[H])),
            halves!(|H| u32x4_max(a[H], b[H])),
        );
    }

    #[inline(always)]
    fn spread_sign32(self, a: Vector) -> Vector {
        halves!(|H| i32x4_shr(a[H], 31))
    }

    #[inline(always)]
    fn select32(self, mask: Vector, set: Vector, unset: Vector) -> Vector {
        halves!(|H| v128_bitselect(set[H], unset[H], mask[H]))
    }

    #[inline(always)]
    fn permute32(self, a: Vector, order: &[u32; 8]) -> Vector {
        // The order is a constant in every kernel, so this compiles to one shuffle for each half.
        let (words, mut permuted): ([u32; 8], _) = (cast(a), [0; 8]);
        unroll!(I in 0, 8 => permuted[I] = words[order[I] as usize]);
        cast(permuted)
    }
}

impl Longs<4> for Simd128 {
    type Longs = Vector;

    binary! {
        add64 = u64x2_add;
        sub64 = u64x2_sub;
        and64 = v128_and;
        xor64 = v128_xor;
    }

    #[inline(always)]
    fn load64(self, words: &[u64; 4]) -> Vector {
        cast(*words)
    }

    #[inline(always)]
    fn store64(self, words: &mut [u64; 4], a: Vector) {
        *words = cast(a);
    }

    #[inline(always)]
    fn shift_right64(self, a: Vector, count: u32) -> Vector {
        halves!(|H| u64x2_shr(a[H], count))
    }

    #[inline(always)]
    fn rotate_right64(self, a: Vector, count: u32) -> Vector {
        halves!(|H| v128_or(u64x2_shr(a[H], count), u64x2_shl(a[H], 64 - count)))
    }
}
