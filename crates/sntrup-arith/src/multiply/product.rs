//! A whole product of two evaluated polynomials.

use super::plan::{Plan, cosets_for};
use super::{interpolate, pointwise};
use crate::ring::trinomial::{Reduction, reduce_product};
use crate::simd::backend::entry;
use crate::simd::{Row, RowWise};

/// Rows in the spectrum of an element: one for each point.
pub(crate) const fn points(p: usize) -> usize {
    6 * cosets_for(2 * p - 1)
}

/// The points that determine a polynomial no longer than an element.
pub(crate) const fn short_points(p: usize) -> usize {
    6 * cosets_for(p)
}

/// The scratch rows that [`multiply`] needs: the full product, and one that its reduction may read.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    points(p) + 1
}

entry!(vectors multiply_on = multiply(
    plan: &Plan, operands: [&[Row]; 2], scratch: &mut [Row], reduction: Reduction, out: &mut [Row]
));

/// Multiplies a settled window by a settled spectrum in R/q.
///
/// The output is centred, with zeros after its `p` coefficients.
pub(crate) fn multiply<S: RowWise>(
    s: S,
    plan: &Plan,
    [window, spectrum]: [&[Row<S::Lane>]; 2],
    scratch: &mut [Row<S::Lane>],
    reduction: Reduction,
    out: &mut [Row<S::Lane>],
) {
    let product = &mut scratch[..spectrum.len()];
    pointwise::multiply(s, (plan, &plan.product), window, Some(spectrum), product);
    interpolate::combine_cosets(s, (plan, &plan.product), product);
    scratch[spectrum.len()] = [0.into(); 16];
    reduce_product(
        s,
        out,
        scratch.as_flattened(),
        (plan.p, &plan.modulus),
        reduction,
    );
}

/// Turns a settled `spectrum` into its product with a settled window, as polynomials. The lanes are
/// at most `2q` and `2¹⁵/3` in size.
///
/// With only [`short_points`], that is the product modulo a fixed polynomial of as many rows.
pub(crate) fn multiply_in_place<S: RowWise>(
    s: S,
    plan: &Plan,
    window: &[Row<S::Lane>],
    spectrum: &mut [Row<S::Lane>],
) {
    let is_short = spectrum.len() == short_points(plan.p);
    let table = if is_short {
        &plan.short_product
    } else {
        &plan.product
    };
    pointwise::multiply(s, (plan, table), window, None, spectrum);
    interpolate::combine_cosets(s, (plan, table), spectrum);
}
