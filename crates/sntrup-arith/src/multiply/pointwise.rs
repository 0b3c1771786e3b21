//! Products in the rings `(Z/q)[x]/(x¹⁶ − z)`.

use super::field::{Field, SETTLED};
use super::interpolate::untwist;
use super::plan::{Plan, cosets};
use crate::loops::{groups, groups_mut};
use crate::simd::{PerRow, Row, RowWise, pass};

/// Multiplies at every point, and takes each coset through [`untwist`] while it is in registers.
pub(super) fn multiply<S: RowWise>(
    s: S,
    plan: &Plan,
    window: &[Row<S::Lane>],
    spectrum: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        let windows = groups(window.as_chunks::<2>().0, 6 * S::ROWS);
        let operands = windows.zip(groups(spectrum, 6 * S::ROWS));
        for ((windows, rows), (out, first)) in
            operands.zip(groups_mut(out, 6 * S::ROWS).zip(cosets::<S>(0)))
        {
            let mut values = [s.splat(0); 6];
            unroll!(HALF in 0, 2 => {
                let factors = |j: usize| {
                    let point = |coset: usize| 6 * coset + 3 * HALF + j;
                    (s.per_row(|k| &windows[point(k)]), s.per_row(|k| &rows[point(k)]))
                };
                let factors = [factors(0), factors(1), factors(2)];
                values.as_chunks_mut().0[HALF] = products(field, factors);
            });
            untwist(field, values, (&plan.product, first), out);
        }
    });
}

/// The window for each row of a vector.
pub(crate) type Windows<'a, L> = PerRow<&'a [Row<L>; 2]>;

/// The two factors for each row of a vector.
type Factors<'a, L> = (Windows<'a, L>, PerRow<&'a Row<L>>);

/// Which factors of a [`matrix_product`] are to be multiplied by `x`.
#[derive(Clone, Copy)]
pub(crate) enum First {
    /// Those that make the first row of the result.
    Row,
    /// Those that make the first column of the result.
    Column,
    /// Those that make the first term of each sum.
    Term,
}

/// An `I × J` matrix of windows times a `J × K` matrix of rows, over 2¹⁶, in each row of a vector.
///
/// A window is read as 32 coefficients, and a row has its pairs exchanged. Their product here is
/// coefficients 16 to 31 of their product as polynomials. The result is woven. The operands are
/// settled, so each entry is at most `q/2 + 16J·(5q/8)² / 2¹⁶` in size.
#[inline(always)]
pub(crate) fn matrix_product<S: RowWise, const I: usize, const J: usize, const K: usize>(
    field: Field<S>,
    windows: [[Windows<S::Lane>; J]; I],
    rows: [[PerRow<&Row<S::Lane>>; K]; J],
    times_x: First,
) -> [[S::Vector; K]; I] {
    let s = field.s;
    are_settled(field, windows.as_flattened(), rows.as_flattened());
    let mut sums = [[s.zero_sums(); K]; I];
    unroll!(PAIR in 0, 8 => for j in 0..J {
        for i in 0..I {
            for k in 0..K {
                let shift = match times_x {
                    First::Row => i == 0,
                    First::Column => k == 0,
                    First::Term => j == 0,
                };
                let pairs = s.window_pairs(windows[i][j], 15 - 2 * PAIR - usize::from(shift));
                let so_far = (PAIR + j > 0).then_some(sums[i][k]);
                sums[i][k] = s.weigh_rows::<PAIR>(so_far, pairs, rows[j][k]);
            }
        }
    });
    let mut out = [[s.splat(0); K]; I];
    for (out, sums) in out.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *out = reduce(field, *sums, J);
    }
    out
}

/// Three products like those of [`matrix_product`]. Each is a chain of sums, so they take turns.
#[inline(always)]
fn products<S: RowWise>(field: Field<S>, factors: [Factors<S::Lane>; 3]) -> [S::Vector; 3] {
    let s = field.s;
    for (windows, rows) in factors {
        are_settled(field, &[windows], &[rows]);
    }
    let mut sums = [s.zero_sums(); 3];
    unroll!(PAIR in 0, 8 => unroll!(I in 0, 3 => {
        let (windows, rows) = factors[I];
        let pairs = s.window_pairs(windows, 15 - 2 * PAIR);
        sums[I] = s.weigh_rows::<PAIR>((PAIR > 0).then_some(sums[I]), pairs, rows);
    }));
    let mut out = [s.splat(0); 3];
    unroll!(I in 0, 3 => out[I] = reduce(field, sums[I], 1));
    out
}

/// States that the operands are settled.
#[inline(always)]
fn are_settled<S: RowWise>(
    field: Field<S>,
    windows: &[Windows<S::Lane>],
    rows: &[PerRow<&Row<S::Lane>>],
) {
    let s = field.s;
    for [first, last] in windows {
        field.is_settled(&[
            s.read_each([&first[0], &last[0]]),
            s.read_each([&first[1], &last[1]]),
        ]);
    }
    for rows in rows {
        field.is_settled(&[s.read_each(*rows)]);
    }
}

/// Divides a sum of `terms` products by 2¹⁶.
#[inline(always)]
fn reduce<S: RowWise>(field: Field<S>, sums: S::Sums, terms: usize) -> S::Vector {
    let out = field.s.reduce_sums(sums, field.m);
    let limit = |q: f64| q / 2. + (16 * terms) as f64 * (SETTLED * q) * (SETTLED * q) / 65536.;
    field.s.bound(&[out], field.m, limit);
    out
}
