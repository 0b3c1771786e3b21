//! Products in the rings `(Z/q)[x]/(x¹⁶ − z)`.

use super::field::{Field, SETTLED};
use super::interpolate::untwist;
use super::plan::{Interpolation, Plan, cosets};
use crate::loops::{groups, groups_mut};
use crate::simd::{PerRow, Row, RowWise, pass};

/// Multiplies at each point of `out`, and takes each coset through [`untwist`] while it is in
/// registers. Without a `spectrum`, the second factor is `out` itself.
pub(super) fn multiply<S: RowWise>(
    s: S,
    (plan, table): (&Plan, &Interpolation),
    window: &[Row<S::Lane>],
    mut spectrum: Option<&[Row<S::Lane>]>,
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        let windows = groups(window.as_chunks::<2>().0, 6 * S::ROWS);
        for (windows, (out, first)) in windows.zip(groups_mut(out, 6 * S::ROWS).zip(cosets::<S>()))
        {
            let rows = match &mut spectrum {
                Some(rest) => rest.split_off(..6 * S::ROWS).expect("as long as `out`"),
                None => &*out,
            };
            let mut values = [s.splat(0); 6];
            unroll!(HALF in 0, 2 => {
                let point = |j: usize, coset: usize| 6 * coset + 3 * HALF + j;
                let window = |j| s.per_row(|k| &windows[point(j, k)]);
                let row = |j| [s.per_row(|k| &rows[point(j, k)])];
                let (windows, rows) = ([window(0), window(1), window(2)], [row(0), row(1), row(2)]);
                let sums = row_products(field, None, windows, rows);
                unroll!(J in 0, 3 => values[3 * HALF + J] = reduce(field, sums[J][0], 1));
            });
            untwist(field, values, (table, first), out);
        }
    });
}

/// The window for each row of a vector.
pub(crate) type Windows<'a, L> = PerRow<&'a [Row<L>; 2]>;

/// Window `j` times each of `rows[j]`, in each row of a vector, plus any `earlier` sums. The operands
/// are settled.
///
/// A window is read as 32 coefficients, and a row has its pairs exchanged. Their product here is
/// coefficients 16 to 31 of their product as polynomials. What is made of the sums is woven.
#[inline(always)]
pub(crate) fn row_products<S: RowWise, const J: usize, const K: usize>(
    field: Field<S>,
    earlier: Option<[[S::Sums; K]; J]>,
    windows: [Windows<S::Lane>; J],
    rows: [[PerRow<&Row<S::Lane>>; K]; J],
) -> [[S::Sums; K]; J] {
    let s = field.s;
    for [first, last] in windows {
        field.is_settled(&[
            s.read_each([&first[0], &last[0]]),
            s.read_each([&first[1], &last[1]]),
        ]);
    }
    for rows in rows.as_flattened() {
        field.is_settled(&[s.read_each(*rows)]);
    }
    // Each product is a chain of sums, so they take turns.
    let mut sums = earlier.unwrap_or([[s.zero_sums(); K]; J]);
    unroll!(PAIR in 0, 8 => for j in 0..J {
        let pairs = s.window_pairs(windows[j], 15 - 2 * PAIR);
        for k in 0..K {
            let so_far = (PAIR > 0 || earlier.is_some()).then_some(sums[j][k]);
            sums[j][k] = s.weigh_rows::<PAIR>(so_far, pairs, rows[j][k]);
        }
    });
    sums
}

/// Divides a sum of `terms` products by 2¹⁶, to at most `q/2 + 16·terms·(5q/8)² / 2¹⁶`.
#[inline(always)]
pub(crate) fn reduce<S: RowWise>(field: Field<S>, sums: S::Sums, terms: usize) -> S::Vector {
    let out = field.s.reduce_sums(sums, field.m);
    let limit = |q: f64| q / 2. + (16 * terms) as f64 * (SETTLED * q) * (SETTLED * q) / 65536.;
    field.s.bound(&[out], field.m, limit);
    out
}
