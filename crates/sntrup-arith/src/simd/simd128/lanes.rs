//! There is no high multiplication, but there is a dot product of pairs of lanes. So products are made
//! in 32 bits, and rounded exactly as the other back ends round them.

use core::arch::wasm32::*;

use bytemuck::cast;

use super::{Simd128, Vector};
use crate::simd::{Factor, Lanes, Modulo, OneRow, Row};

/// The even lanes of `even` and the odd lanes of `odd`.
#[inline(always)]
fn blend(even: v128, odd: v128) -> v128 {
    i16x8_shuffle::<0, 9, 2, 11, 4, 13, 6, 15>(even, odd)
}

/// The products of the even lanes, and those of the odd lanes.
#[inline(always)]
fn products(a: v128, b: v128) -> [v128; 2] {
    let even = u32x4_splat(0xffff);
    [v128_and(b, even), v128_andnot(b, even)].map(|b| i32x4_dot_i16x8(a, b))
}

/// The high half of each sum of the even lanes and of the odd lanes.
#[inline(always)]
fn high_halves([even, odd]: [v128; 2]) -> v128 {
    blend(u32x4_shr(even, 16), odd)
}

/// The pairs of the first four lanes of `a` and `b`, and those of the last four.
#[inline(always)]
pub(super) fn zip(a: v128, b: v128) -> [v128; 2] {
    [
        i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b),
        i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b),
    ]
}

impl Lanes for Simd128 {
    type Lane = i16;
    type Vector = Vector;
    /// Those of the even lanes, and those of the odd lanes.
    type Pairs = [Vector; 2];
    type Weights = v128;
    /// Likewise.
    type Sums = [Vector; 2];

    binary! {
        add = i16x8_add;
        sub = i16x8_sub;
        mul = i16x8_mul;
        mul_wrapping = i16x8_mul;
        mul_round = i16x8_q15mulr_sat;
        equal = i16x8_eq;
        greater = i16x8_gt;
    }

    #[inline(always)]
    fn constant(self, row: &Row) -> Vector {
        cast(*row)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Vector {
        [i16x8_splat(value); 2]
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> Vector {
        [self.load_weights(pair); 2]
    }

    #[inline(always)]
    fn abs(self, a: Vector) -> Vector {
        halves!(|H| i16x8_abs(a[H]))
    }

    #[inline(always)]
    fn mul_high(self, a: Vector, b: Vector) -> Vector {
        halves!(|H| high_halves(products(a[H], b[H])))
    }

    #[inline(always)]
    fn clear(self, mask: Vector, a: Vector) -> Vector {
        self.select(mask, self.splat(0), a)
    }

    /// The optimiser does not look inside this intrinsic, so it cannot make a branch of it.
    #[inline(always)]
    fn select(self, mask: Vector, set: Vector, unset: Vector) -> Vector {
        halves!(|H| v128_bitselect(set[H], unset[H], mask[H]))
    }

    #[inline(always)]
    fn swap_pairs(self, a: Vector) -> Vector {
        halves!(|H| i16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(a[H], a[H]))
    }

    #[inline(always)]
    fn pair_up(self, a: Vector, b: Vector) -> [Vector; 2] {
        [
            halves!(|H| blend(a[H], u32x4_shl(b[H], 16))),
            halves!(|H| high_halves([a[H], b[H]])),
        ]
    }

    #[inline(always)]
    fn load_weights(self, weights: &[i16; 2]) -> v128 {
        i32x4_splat(cast(*weights))
    }

    #[inline(always)]
    fn constant_weights(self, weights: &[i16; 2]) -> v128 {
        self.load_weights(weights)
    }

    #[inline(always)]
    fn weigh(self, pairs: [Vector; 2], weights: v128) -> [Vector; 2] {
        halves!(|K| halves!(|H| i32x4_dot_i16x8(pairs[K][H], weights)))
    }

    #[inline(always)]
    fn zero_sums(self) -> [Vector; 2] {
        [self.splat(0); 2]
    }

    #[inline(always)]
    fn add_sums(self, a: [Vector; 2], b: [Vector; 2]) -> [Vector; 2] {
        halves!(|K| halves!(|H| i32x4_add(a[K][H], b[K][H])))
    }

    #[inline(always)]
    fn split_sums(self, [even, odd]: [Vector; 2]) -> [Vector; 2] {
        self.pair_up(even, odd)
    }

    #[inline(always)]
    fn mul_mod(self, a: Vector, b: Factor<Self>, m: Modulo<Self>) -> Vector {
        let quotient = self.mul_wrapping(a, b.over_q);
        halves!(|H| {
            let (terms, factors) = (zip(a[H], quotient[H]), zip(b.value[H], i16x8_neg(m.q[0])));
            let exact = halves!(|K| i32x4_shr(i32x4_dot_i16x8(terms[K], factors[K]), 16));
            i16x8_narrow_i32x4(exact[0], exact[1])
        })
    }

    #[inline(always)]
    fn reduce_sums(self, sums: [Vector; 2], m: Modulo<Self>) -> Vector {
        let q = u32x4_shr(m.q[0], 16);
        halves!(|H| high_halves(halves!(|K| {
            let quotient = i16x8_mul(sums[K][H], m.inverse[0]);
            i32x4_sub(sums[K][H], i32x4_dot_i16x8(quotient, q))
        })))
    }

    #[inline(always)]
    fn sub_multiple(self, a: Vector, b: Vector, c: Vector) -> Vector {
        self.sub(a, self.mul_wrapping(b, c))
    }
}

impl OneRow for Simd128 {
    #[inline(always)]
    fn load(self, row: &Row) -> Vector {
        cast(*row)
    }

    #[inline(always)]
    fn store(self, row: &mut Row, a: Vector) {
        *row = cast(a);
    }

    #[inline(always)]
    fn broadcast_first(self, [low, _]: Vector) -> Vector {
        [i16x8_shuffle::<0, 0, 0, 0, 0, 0, 0, 0>(low, low); 2]
    }

    #[inline(always)]
    fn shift_in(self, [low, high]: Vector, next: Vector) -> Vector {
        let lanes = [low, high, next[0]];
        halves!(|H| i16x8_shuffle::<1, 2, 3, 4, 5, 6, 7, 8>(lanes[H], lanes[H + 1]))
    }

    #[inline(always)]
    fn part_halves(self, a: Vector) -> [Vector; 2] {
        halves!(|H| [i16x8_splat(0), a[H]])
    }

    #[inline(always)]
    fn pair_neighbours(self, a: Vector, next: Vector) -> [Vector; 2] {
        [a, next]
    }
}
