use core::arch::aarch64::*;

use super::{Neon, cast, opaque};
use crate::simd::{Longs, Words};

type Vector32 = [uint32x4_t; 2];
type Vector64 = [uint64x2_t; 2];

impl Words<8> for Neon {
    type Words = Vector32;

    binary! { Vector32:
        add32 = vaddq_u32;
        and32 = vandq_u32;
        or32 = vorrq_u32;
        xor32 = veorq_u32;
    }

    #[inline(always)]
    fn load32(self, words: &[u32; 8]) -> Vector32 {
        cast(words)
    }

    #[inline(always)]
    fn store32(self, words: &mut [u32; 8], a: Vector32) {
        *words = cast(&a);
    }

    #[inline(always)]
    fn shift_left32(self, a: Vector32, counts: Vector32) -> Vector32 {
        halves!(|H| vshlq_u32(a[H], vreinterpretq_s32_u32(counts[H])))
    }

    #[inline(always)]
    fn shift_right32(self, a: Vector32, counts: Vector32) -> Vector32 {
        halves!(|H| vshlq_u32(a[H], vnegq_s32(vreinterpretq_s32_u32(counts[H]))))
    }

    #[inline(always)]
    fn order32(self, a: &mut Vector32, b: &mut Vector32) {
        (*a, *b) = (
            halves!(|H| vminq_u32(a[H], b[H])),
            halves!(|H| vmaxq_u32(a[H], b[H])),
        );
    }

    #[inline(always)]
    fn spread_sign32(self, a: Vector32) -> Vector32 {
        opaque(halves!(|H| vcltzq_s32(vreinterpretq_s32_u32(a[H]))))
    }

    #[inline(always)]
    fn select32(self, mask: Vector32, set: Vector32, unset: Vector32) -> Vector32 {
        halves!(|H| vbslq_u32(mask[H], set[H], unset[H]))
    }

    #[inline(always)]
    fn permute32(self, a: Vector32, order: &[u32; 8]) -> Vector32 {
        // The order is a constant in every kernel, so this compiles to one shuffle for each half.
        let (words, mut permuted): ([u32; 8], _) = (cast(&a), [0; 8]);
        unroll!(I in 0, 8 => permuted[I] = words[order[I] as usize]);
        cast(&permuted)
    }
}

impl Longs<4> for Neon {
    type Longs = Vector64;

    binary! { Vector64:
        add64 = vaddq_u64;
        sub64 = vsubq_u64;
        and64 = vandq_u64;
        xor64 = veorq_u64;
    }

    #[inline(always)]
    fn load64(self, words: &[u64; 4]) -> Vector64 {
        cast(words)
    }

    #[inline(always)]
    fn store64(self, words: &mut [u64; 4], a: Vector64) {
        *words = cast(&a);
    }

    /// Left to itself, the compiler takes four instructions for these two.
    #[inline(always)]
    fn majority(self, a: Vector64, b: Vector64, c: Vector64) -> Vector64 {
        let differ: Vector64 = opaque(self.xor64(a, b));
        halves!(|H| vbslq_u64(differ[H], c[H], b[H]))
    }

    #[inline(always)]
    fn shift_right64(self, a: Vector64, count: u32) -> Vector64 {
        halves!(|H| vshlq_u64(a[H], vdupq_n_s64(-i64::from(count))))
    }

    #[inline(always)]
    fn rotate_right64(self, a: Vector64, count: u32) -> Vector64 {
        let low = self.shift_right64(a, count);
        halves!(|H| vorrq_u64(low[H], vshlq_u64(a[H], vdupq_n_s64(64 - i64::from(count)))))
    }
}
