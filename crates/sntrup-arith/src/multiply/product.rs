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

/// The scratch rows that [`multiply`] needs: the full product, and one that its reduction may read.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    points(p) + 1
}

entry!(multiply_on = multiply(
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
    pointwise::multiply(s, plan, window, spectrum, product);
    interpolate::combine_cosets(s, plan, &plan.product, product, usize::MAX);
    scratch[spectrum.len()] = [0.into(); 16];
    reduce_product(
        s,
        out,
        scratch.as_flattened(),
        (plan.p, &plan.modulus),
        reduction,
    );
}
