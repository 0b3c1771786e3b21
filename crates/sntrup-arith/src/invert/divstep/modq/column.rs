//! Pairs of long polynomials, and their schoolbook products with short ones.
//!
//! Each product divides by 2¹⁶, and all values are settled.

use core::ops::Range;

use crate::loops::{groups, groups_mut};
use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::multiply::pointwise::{Windows, reduce, row_products};
use crate::ring::trinomial::rows;
use crate::simd::{Row, RowWise, pass};

/// The rows of zeros on each side of a polynomial. Two keep a wide vector aligned.
pub(super) const PAD: usize = 2;

/// Two padded polynomials of degree at most `p`.
pub(super) type Column<'a, L> = [&'a mut [Row<L>]; 2];

/// The rows of each.
pub(super) const fn padded_rows(p: usize) -> usize {
    PAD + rows(p) + PAD
}

/// The rows that a polynomial of this degree fills.
pub(super) fn rows_to(degree: usize) -> usize {
    (degree >> 4) + 1
}

/// Sets a column to two constants.
pub(super) fn set<L: Copy + From<i16>>(column: &mut Column<L>, constants: [i16; 2]) {
    for (poly, constant) in column.iter_mut().zip(constants) {
        poly.fill([0.into(); 16]);
        poly[PAD][0] = constant.into();
    }
}

/// Multiplies a column by a matrix in place, where `entries[j][k]` takes polynomial `j` to `k`. It
/// writes `rows`, and on a wide back end perhaps a neighbour.
pub(super) fn apply<S: RowWise>(
    s: S,
    plan: &Plan,
    [[a, b], [c, d]]: [[&Row<S::Lane>; 2]; 2],
    [top, bottom]: &mut Column<S::Lane>,
    rows: Range<usize>,
) {
    let rows = PAD - 1 + (rows.start & !(S::ROWS - 1))..PAD + rows.end.next_multiple_of(S::ROWS);
    let (mut top, mut bottom) = (&mut top[rows.clone()], &mut bottom[rows]);
    pass!(s, {
        let field = Field::new(s, plan);
        let entries = [[[a; 2], [b; 2]], [[c; 2], [d; 2]]];
        // Downwards, because each row needs the one below it.
        while top.len() > S::ROWS {
            let first = top.len() - S::ROWS;
            let windows = [
                windows(s, &top[first - 1..]),
                windows(s, &bottom[first - 1..]),
            ];
            let [of_top, of_bottom] = row_products(field, windows, entries);
            let [new_top, new_bottom] = field.settle([
                reduce(field, s.add_sums(of_top[0], of_bottom[0]), 2),
                reduce(field, s.add_sums(of_top[1], of_bottom[1]), 2),
            ]);
            s.write(&mut top[first..], s.unweave(new_top));
            s.write(&mut bottom[first..], s.unweave(new_bottom));
            (top, bottom) = (&mut top[..first], &mut bottom[..first]);
        }
    });
}

/// Writes two rows of a padded series times the first `len` rows of a column, from `x^start` up.
///
/// `len` is at most `rows_to(start)`, and `spare` may hold anything.
pub(super) fn times_series<S: RowWise>(
    s: S,
    plan: &Plan,
    (series, start): (&[S::Lane], usize),
    (column, len): (&Column<S::Lane>, usize),
    spare: &mut Column<S::Lane>,
    out: &mut [[Row<S::Lane>; 3]; 2],
) {
    /// So many products fit a sum for every `q`.
    const TERMS: usize = 4;
    pass!(s, {
        let field = Field::new(s, plan);
        for (poly, swapped) in column.iter().zip(&mut *spare) {
            let rows = groups(&poly[PAD..][..len.next_multiple_of(S::ROWS)], S::ROWS);
            for (rows, swapped) in rows.zip(groups_mut(swapped, S::ROWS)) {
                s.write(swapped, s.swap_pairs(s.read(rows)));
            }
        }

        let (top, bottom) = (&spare[0][..len], &spare[1][..len]);
        let series = &series[16 * PAD + start - 16 * len..].as_chunks().0[..len + 2];
        for row in (0..2).step_by(S::ROWS) {
            let mut totals = [s.splat(0); 2];
            for group in 0..len.div_ceil(TERMS) {
                let mut sums = [s.zero_sums(); 2];
                for i in TERMS * group..len.min(TERMS * (group + 1)) {
                    let windows = [windows(s, &series[row + len - 1 - i..])];
                    let [terms] = row_products(field, windows, [[[&top[i]; 2], [&bottom[i]; 2]]]);
                    sums = [s.add_sums(sums[0], terms[0]), s.add_sums(sums[1], terms[1])];
                }
                totals = field.settle([
                    s.add(totals[0], reduce(field, sums[0], TERMS)),
                    s.add(totals[1], reduce(field, sums[1], TERMS)),
                ]);
            }
            unroll!(K in 0, 2 => s.write(&mut out[K][row..], s.unweave(totals[K])));
        }
    });
}

/// The windows of the vector that starts at the second of `rows`. Each ends with its own row.
#[inline(always)]
fn windows<S: RowWise>(s: S, rows: &[Row<S::Lane>]) -> Windows<'_, S::Lane> {
    s.per_row(|row| &rows[row..][..2].as_chunks().0[0])
}
