//! Divsteps one by one, in plain loops that branch on their input: Berlekamp and Massey's algorithm.
//!
//! `v` and `r` are not reversed here, so each `g₀` is a dot product of `r` with a run of the series.

use core::hint::black_box;

use super::column::{self, PAD, padded_rows, rows_to};
use super::divide;
use super::series::{self, series_rows};
use crate::multiply::plan::Plan;
use crate::ring::modulus::Modulus;
use crate::simd::{Factor, Lanes, Modulo, OneRow, Portable, Row, pass};

/// The terms in each 32-bit part of a dot product.
pub(super) const TERMS: usize = 32;

/// Writes the centred inverse of the centred `input` to `out`.
pub(super) fn invert(
    s: Portable,
    plan: &Plan,
    input: &[Row],
    scratch: &mut [Row],
    out: &mut [Row],
) {
    let (p, modulus) = (plan.p, &plan.modulus);
    let (series, scratch) = scratch.split_at_mut(series_rows(p));
    series::expand(s, plan, input, series);
    let series = &series[PAD..].as_flattened()[1..];
    let mut vr = scratch[..2 * padded_rows(p)]
        .split_at_mut(padded_rows(p))
        .into();
    column::set(&mut vr, [0, 1]);
    let [mut v, mut r] = vr;

    let (mut delta, mut degree, mut f0) = (1isize, 0, 1);
    for step in 0..2 * p - 1 {
        let terms = &r[PAD..][..rows_to(degree).next_multiple_of(2)];
        let mut g0 = dot(modulus, terms.as_flattened(), &series[step - degree..]);
        if g0 != 0 {
            if delta > 0 {
                degree += delta.unsigned_abs();
                (delta, v, r, f0, g0) = (-delta, r, v, g0, f0);
            }
            let rows = &mut r[PAD..][..rows_to(degree)];
            cancel(s, modulus, (f0, rows), (g0, v), delta.unsigned_abs());
        }
        delta += 1;
    }

    // f₀ is over 2³², so v must be too.
    let m = Modulo::new(s, modulus);
    let one = Factor::new(s, s.splat(1), m);
    for (out, v) in out.iter_mut().zip(&v[PAD..]) {
        *out = s.mul_mod(s.mul_mod(*v, one, m), one, m);
    }
    divide(s, plan, out, f0);
}

/// `Σ aᵢ·bᵢ / 2³²`, at most `q/2 + 32` in size. `a` is at most `8q/7`, and `b` is settled.
#[inline(never)]
fn dot(modulus: &Modulus, a: &[i16], b: &[i16]) -> i16 {
    let mut total = 0;
    for (a, b) in a
        .as_chunks::<TERMS>()
        .0
        .iter()
        .zip(b.as_chunks::<TERMS>().0)
    {
        let products = a.iter().zip(b).map(|(a, b)| i32::from(*a) * i32::from(*b));
        total += i64::from(products.sum::<i32>());
    }
    // Two of Montgomery's reductions.
    for _ in 0..2 {
        let quotient = (total as i16).wrapping_mul(modulus.inverse);
        total = (total - i64::from(quotient) * i64::from(modulus.q)) >> 16;
    }
    total as i16
}

/// `r ← (f₀·r − g₀·x^shift·v) / 2¹⁶`, for a padded `v`. Lanes of at most `8q/7` stay so.
pub(super) fn cancel<S: OneRow>(
    s: S,
    modulus: &Modulus,
    (f0, r): (S::Lane, &mut [Row<S::Lane>]),
    (g0, v): (S::Lane, &[Row<S::Lane>]),
    shift: usize,
) {
    pass!(s, {
        // The barriers keep the compiler from widening equal lanes, and from vectorising across rows.
        let m = black_box(Modulo::new(s, modulus));
        let [f0, g0] = black_box([f0, g0].map(|lane| Factor::new(s, s.load(&[lane; 16]), m)));
        let (low, high) = r.split_at_mut(shift >> 4);
        for row in low {
            s.store(row, s.mul_mod(s.load(row), f0, m));
        }
        let shifted = v.as_flattened()[16 * PAD - (shift & 15)..].as_chunks().0;
        for (row, v) in high.iter_mut().zip(shifted) {
            s.store(
                row,
                s.cross([s.load(row), s.load(black_box(v))], [f0, g0], m),
            );
        }
    });
}
