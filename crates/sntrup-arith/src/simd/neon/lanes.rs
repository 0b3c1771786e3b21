//! NEON has no plain high multiplication. `sqdmulh` gives `⌊2ab / 2¹⁶⌋`, and the operations here
//! drop its extra bit in their next step, so that they round exactly as the other back ends do.

use core::arch::aarch64::*;
use core::arch::asm;

use super::{Neon, cast, opaque};
use crate::simd::{Factor, Lanes, Modulo, OneRow, Row};

type Vector = [int16x8_t; 2];
/// For each half, the sums of its first four lanes and of its last four.
type Sums = [[int32x4_t; 2]; 2];

/// Weighs eight pairs, starting with the instruction that sets `$sums` or the one that adds to them.
///
/// Given intrinsics, the compiler moves the upper lanes to registers of their own and runs out.
macro_rules! weigh {
    ($start:literal, $use:tt, $sums:expr, $a:expr, $b:expr, $weights:expr) => {
        // SAFETY: these instructions change only the two registers of the sums.
        unsafe {
            asm!(
                concat!($start, " {first:v}.4s, {a:v}.4h, {w:v}.h[0]"),
                concat!($start, "2 {last:v}.4s, {a:v}.8h, {w:v}.h[0]"),
                "smlal {first:v}.4s, {b:v}.4h, {w:v}.h[1]",
                "smlal2 {last:v}.4s, {b:v}.8h, {w:v}.h[1]",
                first = $use(vreg) $sums[0],
                last = $use(vreg) $sums[1],
                a = in(vreg) $a,
                b = in(vreg) $b,
                w = in(vreg_low16) $weights,
                options(pure, nomem, nostack, preserves_flags),
            )
        }
    };
}

impl Lanes for Neon {
    type Lane = i16;
    type Vector = Vector;
    type Pairs = [Vector; 2];
    /// Never computed with: a float is just loaded straight into a vector register.
    type Weights = f32;
    type Sums = Sums;

    binary! { Vector:
        add = vaddq_s16;
        sub = vsubq_s16;
        mul = vmulq_s16;
        mul_wrapping = vmulq_s16;
        mul_round = vqrdmulhq_s16;
    }

    #[inline(always)]
    fn constant(self, row: &Row) -> Vector {
        cast(row)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Vector {
        [intrinsics!(vdupq_n_s16(value)); 2]
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> Vector {
        intrinsics!([vreinterpretq_s16_f32(vdupq_n_f32(self.load_weights(pair))); 2])
    }

    #[inline(always)]
    fn abs(self, a: Vector) -> Vector {
        halves!(|H| vabsq_s16(a[H]))
    }

    #[inline(always)]
    fn mul_high(self, a: Vector, b: Vector) -> Vector {
        halves!(|H| vshrq_n_s16::<1>(vqdmulhq_s16(a[H], b[H])))
    }

    #[inline(always)]
    fn equal(self, a: Vector, b: Vector) -> Vector {
        opaque(halves!(|H| vreinterpretq_s16_u16(vceqq_s16(a[H], b[H]))))
    }

    #[inline(always)]
    fn greater(self, a: Vector, b: Vector) -> Vector {
        opaque(halves!(|H| vreinterpretq_s16_u16(vcgtq_s16(a[H], b[H]))))
    }

    #[inline(always)]
    fn clear(self, mask: Vector, a: Vector) -> Vector {
        halves!(|H| vbicq_s16(a[H], mask[H]))
    }

    #[inline(always)]
    fn select(self, mask: Vector, set: Vector, unset: Vector) -> Vector {
        halves!(|H| vbslq_s16(vreinterpretq_u16_s16(mask[H]), set[H], unset[H]))
    }

    #[inline(always)]
    fn swap_pairs(self, a: Vector) -> Vector {
        halves!(|H| vrev32q_s16(a[H]))
    }

    #[inline(always)]
    fn pair_up(self, a: Vector, b: Vector) -> [Vector; 2] {
        [a, b]
    }

    #[inline(always)]
    fn load_weights(self, weights: &[i16; 2]) -> f32 {
        // SAFETY: the weights are four initialised bytes, and the read needs no alignment.
        unsafe { weights.as_ptr().cast::<f32>().read_unaligned() }
    }

    #[inline(always)]
    fn constant_weights(self, weights: &[i16; 2]) -> f32 {
        self.load_weights(weights)
    }

    #[inline(always)]
    fn weigh(self, [a, b]: [Vector; 2], weights: f32) -> Sums {
        let mut sums: Sums = self.zero_sums();
        unroll!(H in 0, 2 => weigh!("smull", out, sums[H], a[H], b[H], weights));
        sums
    }

    #[inline(always)]
    fn weigh_onto(self, mut sums: Sums, [a, b]: [Vector; 2], weights: f32) -> Sums {
        unroll!(H in 0, 2 => weigh!("smlal", inout, sums[H], a[H], b[H], weights));
        sums
    }

    #[inline(always)]
    fn zero_sums(self) -> Sums {
        [[intrinsics!(vdupq_n_s32(0)); 2]; 2]
    }

    #[inline(always)]
    fn add_sums(self, a: Sums, b: Sums) -> Sums {
        halves!(|H| [vaddq_s32(a[H][0], b[H][0]), vaddq_s32(a[H][1], b[H][1])])
    }

    #[inline(always)]
    fn split_sums(self, sums: Sums) -> [Vector; 2] {
        let parts = halves!(|H| vuzpq_s16(
            vreinterpretq_s16_s32(sums[H][0]),
            vreinterpretq_s16_s32(sums[H][1])
        ));
        [[parts[0].0, parts[1].0], [parts[0].1, parts[1].1]]
    }

    #[inline(always)]
    fn mul_mod(self, a: Vector, b: Factor<Self>, m: Modulo<Self>) -> Vector {
        // The two products have the same low half, so the halving subtraction is exact.
        let quotient = self.mul_wrapping(a, b.over_q);
        halves!(|H| vhsubq_s16(
            vqdmulhq_s16(a[H], b.value[H]),
            vqdmulhq_s16(quotient[H], m.q[H])
        ))
    }

    #[inline(always)]
    fn reduce(self, a: Vector, m: Modulo<Self>) -> Vector {
        let quotient = halves!(|H| vrshrq_n_s16::<12>(vqdmulhq_s16(a[H], m.fine[H])));
        self.sub_multiple(a, quotient, m.q)
    }

    #[inline(always)]
    fn sub_multiple(self, a: Vector, b: Vector, c: Vector) -> Vector {
        halves!(|H| vmlsq_s16(a[H], b[H], c[H]))
    }
}

impl OneRow for Neon {
    #[inline(always)]
    fn load(self, row: &Row) -> Vector {
        cast(row)
    }

    #[inline(always)]
    fn store(self, row: &mut Row, a: Vector) {
        *row = cast(&a);
    }

    #[inline(always)]
    fn broadcast_first(self, a: Vector) -> Vector {
        [intrinsics!(vdupq_laneq_s16::<0>(a[0])); 2]
    }

    #[inline(always)]
    fn shift_in(self, [low, high]: Vector, next: Vector) -> Vector {
        let lanes = [low, high, next[0]];
        halves!(|H| vextq_s16::<1>(lanes[H], lanes[H + 1]))
    }

    #[inline(always)]
    fn part_halves(self, [low, high]: Vector) -> [Vector; 2] {
        let [zeros, _] = self.splat(0);
        [[zeros, low], [zeros, high]]
    }
}
