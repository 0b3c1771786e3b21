//! Products in `K = (Z/q)[x]/(x⁶⁴ + 1)`, sixteen at a time, by way of `L = (Z/q)[z]/(z⁸ + 1)`.
//!
//! Bounds are given in units of `h = (q − 1)/2`. Up to `8h` fits a lane for every `q`, and a
//! Montgomery product of lanes up to `ah` and `bh` is at most `(1 + ab/16)·h`.

use super::rotation::{Roots, join_node, split_node, times_power_of_x};
use crate::ring::modulus::Modulus;
use crate::simd::{Factor, Modulo, Row, Shuffle, pass, step};

/// Products come out multiplied by two to this power: 16 from the transform, and 2⁻¹⁶ from
/// Montgomery's reduction.
pub(super) const LOG_FACTOR: i32 = 4 - 16;

/// The scratch rows that [`mul_each`] needs: sixteen values in `L` of each operand.
pub(super) const SCRATCH_ROWS: usize = 2 * 16 * 8;

/// An element of `K`.
pub(super) type Segment<L> = [Row<L>; 4];
/// An element of `L` in each lane.
type Short<L> = [Row<L>; 8];

#[inline(always)]
fn h(q: f64) -> f64 {
    0.5 * (q - 1.)
}

/// Multiplies each of `a` by its partner in `b`, and by `2^LOG_FACTOR`.
///
/// Their number is a multiple of sixteen. Operands and products are centred.
pub(super) fn mul_each<S: Shuffle>(
    s: S,
    a: &mut [Segment<S::Lane>],
    b: &[Segment<S::Lane>],
    scratch: &mut [Row<S::Lane>],
    modulus: &Modulus,
) {
    let (a_at, b_at) = scratch.as_chunks_mut().0.as_chunks_mut().0.split_at_mut(1);
    let (a_at, b_at) = (&mut a_at[0], &mut b_at[0]);
    for (a, b) in a.as_chunks_mut().0.iter_mut().zip(b.as_chunks().0) {
        evaluate(s, a_at, a, modulus);
        evaluate(s, b_at, b, modulus);
        mul_values(s, a_at, b_at, modulus);
        interpolate(s, a, a_at, modulus);
    }
}

/// Gives each segment a lane, and evaluates it at the sixteen powers of `z`. All is centred.
fn evaluate<S: Shuffle>(
    s: S,
    values: &mut [Short<S::Lane>; 16],
    segments: &[Segment<S::Lane>; 16],
    modulus: &Modulus,
) {
    let spread = &mut *values;
    pass!(s, {
        for row in 0..4 {
            let mut matrix = [s.splat(0); 16];
            for (vector, segment) in matrix.iter_mut().zip(segments) {
                *vector = s.load(&segment[row]);
            }
            // x^(i + 8j) = xⁱ·zʲ. The degree in x is below 8, so the first layer only copies.
            let matrix = s.transpose(matrix);
            for (k, short) in spread.iter_mut().enumerate() {
                s.store(&mut short[2 * row], matrix[k & 7]);
                s.store(&mut short[2 * row + 1], matrix[(k & 7) + 8]);
            }
        }
    });
    pass!(s, {
        // Unrolling makes the rotations constant.
        let m = Modulo::new(s, modulus);
        let (cyclic, negacyclic) = values.split_at_mut(8);
        unroll!(I in 0, 7 => step!(s, split_node(s, cyclic, Roots::Cyclic, I + 1, m)));
        unroll!(I in 0, 7 => step!(s, split_node(s, negacyclic, Roots::Negacyclic, I + 1, m)));
    });
}

/// Undoes [`evaluate`] for a product, but multiplies by 16. All is centred.
fn interpolate<S: Shuffle>(
    s: S,
    segments: &mut [Segment<S::Lane>; 16],
    values: &mut [Short<S::Lane>; 16],
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        unroll!(I in 0, 15 => step!(s, join_node(s, values, Roots::Cyclic, 15 - I, m)));

        // x⁸ = z, which adds two terms of 2h.
        let (lower, upper) = values.split_at_mut(8);
        for (lower, upper) in lower.iter_mut().zip(upper) {
            let wrapped = times_power_of_x(s, upper, 16);
            s.bound(&wrapped, m, |q| 2. * h(q));
            s.bound(&s.load_rows::<8>(lower), m, |q| 2. * h(q));
            for j in 0..8 {
                let total = s.add(s.load(&lower[j]), wrapped[j]);
                s.store(&mut lower[j], s.reduce(total, m));
            }
        }
        for row in 0..4 {
            let mut matrix = [s.splat(0); 16];
            for (k, vector) in matrix.iter_mut().enumerate() {
                *vector = s.load(&lower[k & 7][2 * row + (k >> 3)]);
            }
            let matrix = s.transpose(matrix);
            for (segment, &vector) in segments.iter_mut().zip(&matrix) {
                s.store(&mut segment[row], vector);
            }
        }
    });
}

/// Multiplies in `L` by Karatsuba's method. Operands and products are centred.
fn mul_values<S: Shuffle>(
    s: S,
    a: &mut [Short<S::Lane>; 16],
    b: &[Short<S::Lane>; 16],
    modulus: &Modulus,
) {
    pass!(s, {
        let m = Modulo::new(s, modulus);
        for (a_rows, b_rows) in a.iter_mut().zip(b) {
            let (mut a, mut b) = ([s.splat(0); 8], [s.splat(0); 8]);
            for i in 0..8 {
                (a[i], b[i]) = (s.load(&a_rows[i]), s.load(&b_rows[i]));
            }
            let product = mul_8(s, a, b, m);
            for i in 0..8 {
                s.store(&mut a_rows[i], product[i]);
            }
        }
    });
}

/// Multiplies modulo `z⁸ + 1`, from centred to centred.
#[inline(always)]
fn mul_8<S: Shuffle>(s: S, a: [S::Vector; 8], b: [S::Vector; 8], m: Modulo<S>) -> [S::Vector; 8] {
    s.bound([a, b].as_flattened(), m, h);
    let [a_even, a_odd, a_sum] = &step!(s, split(s, a));
    let [b_even, b_odd, b_sum] = &step!(s, split(s, b));
    let even = step!(s, mul_4(s, *a_even, *b_even, m));
    let odd = step!(s, mul_4(s, *a_odd, *b_odd, m));
    let both = step!(s, mul_4(s, *a_sum, reduce_all(s, *b_sum, m), m));
    step!(s, reduce_all(s, combine(s, even, odd, both), m))
}

/// Multiplies modulo `z⁴ + 1`, from `2h` and `h` to centred. The terms add up to `7.5h`.
#[inline(always)]
fn mul_4<S: Shuffle>(s: S, a: [S::Vector; 4], b: [S::Vector; 4], m: Modulo<S>) -> [S::Vector; 4] {
    s.bound(&a, m, |q| 2. * h(q));
    s.bound(&b, m, h);
    let ([a_even, a_odd, a_sum], [b_even, b_odd, b_sum]) = (split(s, a), split(s, b));
    let even = mul_2(s, a_even, b_even, m);
    let odd = mul_2(s, a_odd, b_odd, m);
    let both = mul_2(s, a_sum, b_sum, m);
    let terms = combine(s, even, odd, both);
    s.bound(&terms, m, |q| 7.5 * h(q));
    reduce_all(s, terms, m)
}

/// Multiplies modulo `z² + 1`, from `ah` and `bh` to `(2 + ab/8)·h`. A third level of Karatsuba
/// would take as many operations and overflow.
#[inline(always)]
fn mul_2<S: Shuffle>(s: S, a: [S::Vector; 2], b: [S::Vector; 2], m: Modulo<S>) -> [S::Vector; 2] {
    let b = [Factor::new(s, b[0], m), Factor::new(s, b[1], m)];
    [
        s.sub(s.mul_mod(a[0], b[0], m), s.mul_mod(a[1], b[1], m)),
        s.add(s.mul_mod(a[0], b[1], m), s.mul_mod(a[1], b[0], m)),
    ]
}

/// Writes `a` as `even + z·odd`, both polynomials in `z²`, and gives them with their sum.
///
/// Splitting by parity keeps the three products negacyclic, so that they stay short.
#[inline(always)]
fn split<S: Shuffle, const N: usize, const HALF: usize>(
    s: S,
    a: [S::Vector; N],
) -> [[S::Vector; HALF]; 3] {
    let [mut even, mut odd, mut sum] = [[a[0]; HALF]; 3];
    for i in 0..HALF {
        (even[i], odd[i]) = (a[2 * i], a[2 * i + 1]);
        sum[i] = s.add(even[i], odd[i]);
    }
    [even, odd, sum]
}

/// `even + z²·odd + z·(both − even − odd)`, from the products of the parts that [`split`] gave.
#[inline(always)]
fn combine<S: Shuffle, const N: usize, const HALF: usize>(
    s: S,
    even: [S::Vector; HALF],
    odd: [S::Vector; HALF],
    both: [S::Vector; HALF],
) -> [S::Vector; N] {
    let mut product = [even[0]; N];
    for i in 0..HALF {
        product[2 * i] = match i {
            0 => s.sub(even[0], odd[HALF - 1]),
            _ => s.add(even[i], odd[i - 1]),
        };
        product[2 * i + 1] = s.sub(both[i], s.add(even[i], odd[i]));
    }
    product
}

#[inline(always)]
fn reduce_all<S: Shuffle, const N: usize>(
    s: S,
    mut a: [S::Vector; N],
    m: Modulo<S>,
) -> [S::Vector; N] {
    for vector in &mut a {
        *vector = s.reduce(*vector, m);
    }
    a
}
