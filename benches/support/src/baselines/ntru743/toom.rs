//! Karatsuba, Toom-3 and Toom-4 modulo 2¹⁶, in place.
//!
//! A *block* is a run of rows that holds two operands, and later their product. [`split`] turns
//! every block of an array into several smaller ones, and [`join`] turns their products into its
//! own. Some of the smaller blocks take its place, and the rest go after the array.
//!
//! Sums may wrap. Dividing by an odd number is a multiplication, but each halving spoils the top
//! bit, so a scheme states how many bits it loses.

use crate::baselines::simd::{Row, Simd};

const THIRD: i16 = 0xAAAB_u16 as i16;
const FIFTH: i16 = 0xCCCD_u16 as i16;

/// A way to multiply polynomials of `PARTS` terms with `POINTS` products.
pub trait Scheme<const PARTS: usize, const POINTS: usize> {
    /// The value at 0 is first and the one at ∞ is at `PARTS − 1`, so neither has to move.
    fn evaluate<S: Simd>(s: S, terms: [S::Vector; PARTS]) -> [S::Vector; POINTS];
    /// The terms of the polynomial with these values.
    fn interpolate<S: Simd>(s: S, values: [S::Vector; POINTS]) -> [S::Vector; POINTS];
}

/// The points 0, ∞ and 1. It loses no bits.
pub struct Karatsuba;

impl Scheme<2, 3> for Karatsuba {
    #[inline(always)]
    fn evaluate<S: Simd>(s: S, [a0, a1]: [S::Vector; 2]) -> [S::Vector; 3] {
        [a0, a1, s.add(a0, a1)]
    }

    #[inline(always)]
    fn interpolate<S: Simd>(s: S, [c0, c2, at_1]: [S::Vector; 3]) -> [S::Vector; 3] {
        [c0, s.sub(s.sub(at_1, c0), c2), c2]
    }
}

/// The points 0, 1, ∞, −1 and 2. It loses one bit.
pub struct Toom3;

impl Scheme<3, 5> for Toom3 {
    #[inline(always)]
    fn evaluate<S: Simd>(s: S, [a0, a1, a2]: [S::Vector; 3]) -> [S::Vector; 5] {
        let even = s.add(a0, a2);
        let at_2 = s.add(a0, s.times(s.add(a1, s.add(a2, a2)), 2));
        [a0, s.add(even, a1), a2, s.sub(even, a1), at_2]
    }

    #[inline(always)]
    fn interpolate<S: Simd>(s: S, values: [S::Vector; 5]) -> [S::Vector; 5] {
        let [c0, at_1, c4, at_minus_1, at_2] = values;
        // c1 + c3
        let odd = s.shift_right::<1>(s.sub(at_1, at_minus_1));
        let c2 = s.sub(s.sub(at_1, odd), s.add(c0, c4));
        // c1 + 2·c2 + 4·c3 + 8·c4
        let rest = s.shift_right::<1>(s.sub(at_2, c0));
        let known = s.add(odd, s.add(s.add(c2, c2), s.times(c4, 8)));
        let c3 = s.times(s.sub(rest, known), THIRD);
        [c0, s.sub(odd, c3), c2, c3, c4]
    }
}

/// The points 0, 1, −1, ∞, 2, −2 and 3. It loses three bits.
pub struct Toom4;

impl Scheme<4, 7> for Toom4 {
    #[inline(always)]
    fn evaluate<S: Simd>(s: S, [a0, a1, a2, a3]: [S::Vector; 4]) -> [S::Vector; 7] {
        let (even_1, odd_1) = (s.add(a0, a2), s.add(a1, a3));
        let even_2 = s.add(a0, s.times(a2, 4));
        let odd_2 = s.times(s.add(a1, s.times(a3, 4)), 2);
        let even_3 = s.add(a0, s.times(a2, 9));
        let odd_3 = s.times(s.add(a1, s.times(a3, 9)), 3);
        let (at_1, at_minus_1) = (s.add(even_1, odd_1), s.sub(even_1, odd_1));
        let (at_2, at_minus_2) = (s.add(even_2, odd_2), s.sub(even_2, odd_2));
        let at_3 = s.add(even_3, odd_3);
        [a0, at_1, at_minus_1, a3, at_2, at_minus_2, at_3]
    }

    #[inline(always)]
    fn interpolate<S: Simd>(s: S, values: [S::Vector; 7]) -> [S::Vector; 7] {
        let [c0, at_1, at_minus_1, c6, at_2, at_minus_2, at_3] = values;
        // c1 + c3 + c5, and c2 + c4. They share one halving, so that its error cancels in `rest`.
        let odd_1 = s.shift_right::<1>(s.sub(at_1, at_minus_1));
        let even_1 = s.sub(s.sub(at_1, odd_1), s.add(c0, c6));
        // c1 + 4·c3 + 16·c5, and c2 + 4·c4
        let odd_2 = s.shift_right::<2>(s.sub(at_2, at_minus_2));
        let ends = s.times(s.add(c0, s.times(c6, 64)), 2);
        let even_2 = s.shift_right::<3>(s.sub(s.add(at_2, at_minus_2), ends));
        let c4 = s.times(s.sub(even_2, even_1), THIRD);

        let even_3 = s.times(s.add(even_1, s.times(c4, 8)), 9);
        let known = s.add(
            s.add(c0, s.times(c6, 729)),
            s.add(even_3, s.times(odd_1, 3)),
        );
        // c3 + 10·c5, and c3 + 5·c5
        let rest = s.times(s.shift_right::<3>(s.sub(at_3, known)), THIRD);
        let nearer = s.times(s.sub(odd_2, odd_1), THIRD);
        let five_c5 = s.sub(rest, nearer);
        let (c3, c5) = (s.sub(nearer, five_c5), s.times(five_c5, FIFTH));
        let c1 = s.sub(odd_1, s.add(c3, c5));
        [c0, c1, s.sub(even_1, c4), c3, c4, c5, c6]
    }
}

/// Splits each of the first `blocks` blocks of `work` into `POINTS` blocks of `rows` rows.
#[inline(always)]
pub fn split<S: Simd, T: Scheme<PARTS, POINTS>, const PARTS: usize, const POINTS: usize>(
    s: S,
    _: T,
    work: &mut [Row],
    blocks: usize,
    rows: usize,
) {
    for block in 0..blocks {
        let mut parts = Parts::<PARTS, POINTS>::of(work, block, blocks, rows);
        for row in 0..rows {
            let values = T::evaluate(s, parts.load(s, row));
            for (point, &value) in values.iter().enumerate() {
                if point != 0 && point != PARTS - 1 {
                    s.store(parts.row(point, row), value);
                }
            }
        }
    }
}

/// Undoes [`split`] on products, for an even number of `rows`.
///
/// A product is twice as long as its operands, so each term's low half overlaps the high half of
/// the term before it.
#[inline(always)]
pub fn join<S: Simd, T: Scheme<PARTS, POINTS>, const PARTS: usize, const POINTS: usize>(
    s: S,
    _: T,
    work: &mut [Row],
    blocks: usize,
    rows: usize,
) {
    let half = rows >> 1;
    for block in 0..blocks {
        let mut parts = Parts::<PARTS, POINTS>::of(work, block, blocks, rows);
        for row in 0..half {
            let low = T::interpolate(s, parts.load(s, row));
            let high = T::interpolate(s, parts.load(s, half + row));
            for term in 1..POINTS {
                let sum = s.add(low[term], high[term - 1]);
                s.store(&mut parts.in_place[term * half + row], sum);
            }
        }
    }
}

/// [`join`] for Karatsuba and three rows, where a half is not a whole number of rows.
#[inline(always)]
pub fn join_threes<S: Simd>(s: S, work: &mut [Row], blocks: usize) {
    for block in 0..blocks {
        let mut parts = Parts::<2, 3>::of(work, block, blocks, 3);
        let mut middle = [s.splat(0); 3];
        for (row, term) in middle.iter_mut().enumerate() {
            *term = Karatsuba::interpolate(s, parts.load(s, row))[1];
        }
        let overlap = parts.in_place.as_flattened_mut()[24..].as_chunks_mut().0;
        for (row, &term) in overlap.iter_mut().zip(&middle) {
            s.store(row, s.add(s.load(row), term));
        }
    }
}

/// The smaller blocks that one block splits into.
struct Parts<'a, const PARTS: usize, const POINTS: usize> {
    in_place: &'a mut [Row],
    appended: &'a mut [Row],
    rows: usize,
}

impl<'a, const PARTS: usize, const POINTS: usize> Parts<'a, PARTS, POINTS> {
    #[inline(always)]
    fn of(work: &'a mut [Row], block: usize, blocks: usize, rows: usize) -> Self {
        let (old, new) = (PARTS * rows, (POINTS - PARTS) * rows);
        let (in_place, appended) = work.split_at_mut(blocks * old);
        Self {
            in_place: &mut in_place[block * old..][..old],
            appended: &mut appended[block * new..][..new],
            rows,
        }
    }

    #[inline(always)]
    fn row(&mut self, part: usize, row: usize) -> &mut Row {
        match part.checked_sub(PARTS) {
            None => &mut self.in_place[part * self.rows + row],
            Some(part) => &mut self.appended[part * self.rows + row],
        }
    }

    /// The same row of each of the first `N` parts.
    #[inline(always)]
    fn load<S: Simd, const N: usize>(&mut self, s: S, row: usize) -> [S::Vector; N] {
        let mut vectors = [s.splat(0); N];
        for (part, vector) in vectors.iter_mut().enumerate() {
            *vector = s.load(self.row(part, row));
        }
        vectors
    }
}
