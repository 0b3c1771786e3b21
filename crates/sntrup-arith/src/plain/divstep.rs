//! Inversion in constant time, by [divsteps](crate::invert::divstep) one at a time.
//!
//! Values here are at most `2Q/3` in size.

use core::hint::black_box;

use super::field::{centre, divide};
use super::inner::{OVERRUN, combine};
use crate::simd::Row;

/// The lanes of a polynomial: one below its constant term, `p + 1` coefficients, and room to overrun.
const fn poly_len(p: usize) -> usize {
    1 + p + OVERRUN
}

/// The scratch rows that [`invert`] needs: two pairs of polynomials.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    (4 * poly_len(p)).div_ceil(16)
}

/// Writes the inverse of `input` to the first `P` lanes of `out`. Zero gives zero.
pub(crate) fn invert<const P: usize, const Q: i16>(
    input: &[Row],
    scratch: &mut [Row],
    out: &mut [Row],
) {
    let len = poly_len(P);
    let lanes = &mut scratch.as_flattened_mut()[..4 * len];
    lanes.fill(0);
    let (fg, vr) = lanes.split_at_mut(2 * len);
    let ((f, g), (v, r)) = (fg.split_at_mut(len), vr.split_at_mut(len));
    (f[1], f[P], f[P + 1], r[1]) = (1, -1, -1, 1);
    g[1..=P].copy_from_slice(&input.as_flattened()[..P]);
    g[1..=P].reverse();

    let mut delta = 1i16;
    for step in 0..2 * P - 1 {
        let g0 = centre::<Q>(g[1]);
        // The barrier keeps the optimiser from turning the mask into a branch.
        let swap = black_box((delta.wrapping_neg() & (g0 | g0.wrapping_neg())) >> 15);
        delta = (delta ^ swap).wrapping_sub(swap).wrapping_add(1);

        // Only as many terms of f and g matter as there are steps left.
        let (fg_len, vr_len) = ((2 * P - step).min(P + 1), (step + 1).min(P + 1));
        exchange(swap, &mut f[1..=fg_len], &mut g[1..]);
        exchange(swap, &mut v[1..=vr_len], &mut r[1..]);
        let factors = [f[1], 0, g[1].wrapping_neg()];
        combine::<Q>((&mut g[1..], fg_len), f, factors);
        combine::<Q>((&mut r[1..], vr_len), v, factors);
        g.copy_within(2..=P + 2, 1);
        v.copy_within(..=P, 1);
    }

    let out = &mut out.as_flattened_mut()[..P];
    out.copy_from_slice(&v[2..=P + 1]);
    out.reverse();
    divide::<Q>(out, f[1]);
}

fn exchange(mask: i16, a: &mut [i16], b: &mut [i16]) {
    for (a, b) in a.iter_mut().zip(b) {
        let change = mask & (*a ^ *b);
        (*a, *b) = (*a ^ change, *b ^ change);
    }
}
