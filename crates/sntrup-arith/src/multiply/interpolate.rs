//! From values to coefficients.

use super::field::{Field, Symmetric, with_pairs, write_cosets};
use super::plan::{Interpolation, Plan};
use crate::quotient::quotient;
use crate::simd::{Row, RowWise, pass};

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

/// Turns untwisted cosets into pieces, in place. They are at most `2q` in size.
pub(super) fn combine_cosets<S: RowWise>(
    s: S,
    (plan, table): (&Plan, &Interpolation),
    rows: &mut [Row<S::Lane>],
) {
    with_pairs!(
        quotient::<6>(rows.len()).div_ceil(4),
        [2 3 4 5 6 7],
        sum_cosets(s, plan, table, rows)
    );
}

fn sum_cosets<S: RowWise, const PAIRS: usize>(
    s: S,
    plan: &Plan,
    table: &Interpolation,
    rows: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        for r in (0..6).step_by(S::ROWS) {
            let terms = Symmetric::<S, PAIRS>::gather(s, rows, |k| [12 * k + r, 12 * k + 6 + r]);
            let (mut lower, mut upper) = rows.split_at_mut(rows.len() >> 1);
            for weights in &table.weights {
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
