use super::{Portable, opaque};
use crate::simd::{Factor, Lanes, Modulo, OneRow, Row};

#[inline(always)]
fn widening_mul(a: i16, b: i16) -> i32 {
    i32::from(a).wrapping_mul(i32::from(b))
}

/// The kernels unroll hundreds of these. Inlined, they are too much for the compiler to vectorise,
/// and too much for a small device's flash.
#[inline(never)]
fn accumulate(sums: &mut [i32; 16], a: &Row, b: &Row, [u, v]: [i16; 2]) {
    *sums = lanewise!(
        |i| sums[i].wrapping_add(widening_mul(a[i], u).wrapping_add(widening_mul(b[i], v)))
    );
}

impl Lanes for Portable {
    type Lane = i16;
    type Vector = Row;
    type Pairs = [Row; 2];
    type Weights = [i16; 2];
    type Sums = [i32; 16];

    binary! { Row:
        add = |a, b| a.wrapping_add(b);
        sub = |a, b| a.wrapping_sub(b);
        mul = |a, b| a.wrapping_mul(b);
        mul_wrapping = |a, b| a.wrapping_mul(b);
        mul_high = |a, b| (widening_mul(a, b) >> 16) as i16;
        mul_round = |a, b| (widening_mul(a, b).wrapping_add(1 << 14) >> 15) as i16;
        clear = |mask, a| !mask & a;
    }

    #[inline(always)]
    fn constant(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Row {
        [value; 16]
    }

    #[inline(always)]
    fn splat_pair(self, pair: &[i16; 2]) -> Row {
        lanewise!(|i| pair[i & 1])
    }

    #[inline(always)]
    fn abs(self, a: Row) -> Row {
        let sign: Row = opaque(lanewise!(|i| a[i] >> 15));
        lanewise!(|i| (a[i] ^ sign[i]).wrapping_sub(sign[i]))
    }

    #[inline(always)]
    fn equal(self, a: Row, b: Row) -> Row {
        let difference: Row = lanewise!(|i| a[i] ^ b[i]);
        opaque(lanewise!(|i| (difference[i].wrapping_sub(1)
            & !difference[i])
            >> 15))
    }

    #[inline(always)]
    fn greater(self, a: Row, b: Row) -> Row {
        opaque(lanewise!(
            |i| (i32::from(b[i]).wrapping_sub(i32::from(a[i])) >> 31) as i16
        ))
    }

    #[inline(always)]
    fn select(self, mask: Row, set: Row, unset: Row) -> Row {
        lanewise!(|i| unset[i] ^ (mask[i] & (set[i] ^ unset[i])))
    }

    #[inline(always)]
    fn swap_pairs(self, a: Row) -> Row {
        lanewise!(|i| a[i ^ 1])
    }

    #[inline(always)]
    fn pair_up(self, a: Row, b: Row) -> [Row; 2] {
        [a, b]
    }

    #[inline(always)]
    fn load_weights(self, weights: &[i16; 2]) -> [i16; 2] {
        *weights
    }

    #[inline(always)]
    fn constant_weights(self, weights: &[i16; 2]) -> [i16; 2] {
        *weights
    }

    #[inline(always)]
    fn weigh(self, pairs: [Row; 2], weights: [i16; 2]) -> [i32; 16] {
        self.weigh_onto([0; 16], pairs, weights)
    }

    #[inline(always)]
    fn weigh_onto(self, mut sums: [i32; 16], [a, b]: [Row; 2], weights: [i16; 2]) -> [i32; 16] {
        accumulate(&mut sums, &a, &b, weights);
        sums
    }

    #[inline(always)]
    fn add_sums(self, a: [i32; 16], b: [i32; 16]) -> [i32; 16] {
        lanewise!(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn split_sums(self, sums: [i32; 16]) -> [Row; 2] {
        [
            lanewise!(|i| sums[i] as i16),
            lanewise!(|i| (sums[i] >> 16) as i16),
        ]
    }

    /// Outlined for the same reason as [`accumulate`].
    #[inline(never)]
    fn mul_mod(self, a: Row, b: Factor<Self>, m: Modulo<Self>) -> Row {
        b.times(self, a, m)
    }

    /// This one is the body of a tight loop.
    #[inline(always)]
    fn cross(self, [a, b]: [Row; 2], [x, y]: [Factor<Self>; 2], m: Modulo<Self>) -> Row {
        self.sub(x.times(self, a, m), y.times(self, b, m))
    }

    #[inline(always)]
    fn sub_multiple(self, a: Row, b: Row, c: Row) -> Row {
        lanewise!(|i| a[i].wrapping_sub(b[i].wrapping_mul(c[i])))
    }
}

impl OneRow for Portable {
    #[inline(always)]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline(always)]
    fn store(self, row: &mut Row, a: Row) {
        *row = a;
    }

    #[inline(always)]
    fn broadcast_first(self, a: Row) -> Row {
        [a[0]; 16]
    }

    #[inline(always)]
    fn shift_in(self, a: Row, next: Row) -> Row {
        lanewise!(|i| if i < 15 { a[i + 1] } else { next[0] })
    }

    #[inline(always)]
    fn part_halves(self, a: Row) -> [Row; 2] {
        [0, 8].map(|start| lanewise!(|i| if i < 8 { 0 } else { a[start + i % 8] }))
    }
}
