//! From values to coefficients.

use super::field::{Field, Symmetric, read_cosets, swap_pairs, with_pairs, write_cosets};
use super::plan::{Interpolation, Plan, cosets};
use crate::loops::{groups, groups_mut};
use crate::quotient::quotient;
use crate::simd::{Row, RowWise, pass};

/// Recovers the first `pieces` pieces of a polynomial, times 2¹⁶, from its settled spectrum.
///
/// `out` is as long as the spectrum. Its lanes are at most `2q` in size, and its other pieces are
/// left meaningless.
pub(crate) fn from_spectrum<S: RowWise>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    spectrum: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
    pieces: usize,
) {
    let untwisted = &mut *out;
    pass!(s, {
        let field = Field::new(s, plan);
        let outputs = groups_mut(untwisted, 6 * S::ROWS).zip(cosets::<S>(0));
        for (rows, (out, coset)) in groups(spectrum, 6 * S::ROWS).zip(outputs) {
            let values = swap_pairs(s, read_cosets(s, rows, 6));
            field.is_settled(&values);
            untwist(field, values, (table, coset), out);
        }
    });
    combine_cosets(s, plan, table, out, pieces);
}

/// The inverse transform of size 6 and the untwisting of products, for the cosets from `first` on.
///
/// The values are woven, and at most 2¹⁵/6 in size unless the plan is tight. Stores at most `3q/4`.
#[inline(always)]
pub(super) fn untwist<S: RowWise>(
    field: Field<S>,
    values: [S::Vector; 6],
    (table, first): (&Interpolation, usize),
    out: &mut [Row<S::Lane>],
) {
    let [y0, y1, y2, y3, y4, y5] = field.make_room(values);
    // Negating the indices turns the transform into its inverse.
    let sums = field.twist(
        field.fourier([y0, y5, y4, y3, y2, y1]),
        &table.untwist,
        first,
    );
    write_cosets(field.s, out, sums);
}

/// Turns untwisted cosets into pieces, in place. At least the first `pieces` come out right,
/// and at most `2q` in size.
pub(super) fn combine_cosets<S: RowWise>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    rows: &mut [Row<S::Lane>],
    pieces: usize,
) {
    with_pairs!(
        quotient::<6>(rows.len()).div_ceil(4),
        sum_cosets(s, plan, table, rows, pieces)
    );
}

fn sum_cosets<S: RowWise, const PAIRS: usize>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    rows: &mut [Row<S::Lane>],
    pieces: usize,
) {
    pass!(s, {
        let field = Field::new(s, plan);
        for r in (0..6).step_by(S::ROWS) {
            let terms = Symmetric::<S, PAIRS>::gather(s, rows, |k| [12 * k + r, 12 * k + 6 + r]);
            let (mut lower, mut upper) = rows.split_at_mut(rows.len() >> 1);
            for weights in table.weights.iter().take(pieces) {
                let Some((low, after)) = lower.split_first_chunk_mut::<6>() else {
                    break;
                };
                let Some((before, high)) = upper.split_last_chunk_mut::<6>() else {
                    break;
                };
                (lower, upper) = (after, before);
                let [a, b] = field.make_room(field.dense_sums(&terms, weights));
                s.bound(&[a, b], field.m, |q| 2. * q);
                s.write(&mut low[r..], a);
                s.write(&mut high[r..], b);
            }
        }
    });
}
