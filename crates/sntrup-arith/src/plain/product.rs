//! Products, as a matrix of [digits](super::series) times a vector of coefficients.
//!
//! Entry `(n, j)` of the matrix is digit `n + j`. So its four quarters are only three matrices of the
//! same kind, and three products of half the size replace four:
//!
//! ```text
//! ⎛A B⎞ ⎛b₀⎞   ⎛B·(b₀ + b₁) + (A − B)·b₀⎞
//! ⎝B C⎠ ⎝b₁⎠ = ⎝B·(b₀ + b₁) + (C − B)·b₁⎠
//! ```

use super::field::{centre, centre_mod_3, raise, reduce};
use super::inner::block;
use super::series::{contract, expand};
use crate::ring::trinomial::Reduction;
use crate::simd::Row;

/// The side of the matrices that are left after four halvings.
pub(crate) const fn block_len(p: usize) -> usize {
    16 * p.div_ceil(256)
}

/// The rows of an operand, which is coefficients and then zeros.
pub(crate) const fn operand_rows(p: usize) -> usize {
    block_len(p)
}

/// The scratch rows that a product needs: half for the digits, and half for the halvings.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    4 * operand_rows(p)
}

/// Makes an operand of `poly`.
#[inline(never)]
pub(crate) fn prepare(poly: &[Row], operand: &mut [Row]) {
    let (coefficients, padding) = operand.split_at_mut(poly.len());
    coefficients.copy_from_slice(poly);
    padding.fill([0; 16]);
}

/// Writes the digits of `poly` to the front of `scratch`.
pub(crate) fn load<const P: usize, const Q: i16>(poly: &[Row], scratch: &mut [Row]) {
    let series = &mut scratch[..2 * operand_rows(P)];
    expand::<P, Q>(poly.as_flattened(), series.as_flattened_mut());
}

/// Makes an operand of the loaded polynomial.
pub(crate) fn save<const P: usize, const Q: i16>(scratch: &[Row], operand: &mut [Row]) {
    let operand = &mut operand[..operand_rows(P)];
    operand.copy_from_slice(&scratch[..operand_rows(P)]);
    contract::<P, Q>(operand.as_flattened_mut());
}

/// Multiplies the loaded polynomial by `operand`. Zeros follow the `P` coefficients of `out`.
pub(crate) fn multiply<const P: usize, const Q: i16, const BLOCK: usize>(
    scratch: &mut [Row],
    operand: &[Row],
    reduction: Reduction,
    out: &mut [Row],
) {
    let (series, spare) = scratch.split_at_mut(2 * operand_rows(P));
    let (operand, out) = (&operand[..operand_rows(P)], out.as_flattened_mut());
    out.fill(0);
    add_product::<Q, BLOCK>(
        out,
        series.as_flattened(),
        operand.as_flattened(),
        spare.as_flattened_mut(),
    );
    for digit in &mut *out {
        *digit = centre::<Q>(raise::<Q>(*digit));
    }
    contract::<P, Q>(out);
    if reduction == Reduction::Mod3 {
        for coefficient in out {
            *coefficient = centre_mod_3(*coefficient);
        }
    }
}

/// Adds `Σⱼ series[n + j]·b[j] / 2¹⁶` to each `out[n]`.
///
/// `out` is no longer than `b`. `series` is twice as long, and `spare` at least that.
fn add_product<const Q: i16, const BLOCK: usize>(
    out: &mut [i16],
    series: &[i16],
    b: &[i16],
    spare: &mut [i16],
) {
    if let Ok(b) = b.try_into() {
        return add_block::<Q, BLOCK>(out, series, b);
    }
    let half = b.len() >> 1;
    let ((b0, b1), (terms, spare)) = (b.split_at(half), spare.split_at_mut(b.len()));
    let (top, bottom) = out.split_at_mut(half.min(out.len()));
    let middle = &series[half..][..b.len()];

    // The product that both halves share reaches the bottom as the change in the top.
    for (bottom, top) in bottom.iter_mut().zip(&*top) {
        *bottom = bottom.wrapping_sub(*top);
    }
    for ((sum, b0), b1) in terms.iter_mut().zip(b0).zip(b1) {
        *sum = centre::<Q>(b0.wrapping_add(*b1));
    }
    add_product::<Q, BLOCK>(top, middle, &terms[..half], spare);
    for (bottom, top) in bottom.iter_mut().zip(&*top) {
        *bottom = centre::<Q>(bottom.wrapping_add(*top));
    }

    for (out, corner, b) in [(top, series, b0), (bottom, &series[b.len()..], b1)] {
        for ((difference, corner), middle) in terms.iter_mut().zip(corner).zip(middle) {
            *difference = centre::<Q>(corner.wrapping_sub(*middle));
        }
        add_product::<Q, BLOCK>(out, terms, b, spare);
    }
}

/// The same for one block, by the schoolbook.
#[inline(never)]
fn add_block<const Q: i16, const BLOCK: usize>(out: &mut [i16], series: &[i16], b: &[i16; BLOCK]) {
    let sums = &mut [0; BLOCK];
    block(series, b, sums);
    for (out, sum) in out.iter_mut().zip(sums) {
        *out = centre::<Q>(out.wrapping_add(reduce::<Q>(*sum)));
    }
}
