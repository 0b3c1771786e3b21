//! Products in the rings `(Z/q)[x]/(x¹⁶ − z)`.

use super::field::{Field, SETTLED};
use super::interpolate::untwist;
use super::plan::Plan;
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
        let twiddles = groups(&plan.product.untwist, S::ROWS);
        for ((windows, rows), (out, twiddles)) in
            operands.zip(groups_mut(out, 6 * S::ROWS).zip(twiddles))
        {
            let mut values = [s.splat(0); 6];
            unroll!(J in 0, 6 => {
                let window = s.per_row(|coset| &windows[6 * coset + J]);
                let row = s.per_row(|coset| &rows[6 * coset + J]);
                [[values[J]]] = matrix_product(field, [[window]], [[row]], TimesX::None);
            });
            untwist(field, values, twiddles, out);
        }
    });
}

/// The window for each row of a vector.
pub(crate) type Windows<'a, L> = PerRow<&'a [Row<L>; 2]>;

/// Which factors of a [`matrix_product`] are to be multiplied by `x`.
#[derive(Clone, Copy)]
pub(crate) enum TimesX {
    None,
    /// Those that make the first row of the result.
    FirstRow,
    /// Those that make the first column of the result.
    FirstColumn,
    /// Those that make the first term of each sum.
    FirstTerm,
}

/// An `I × J` matrix of windows times a `J × K` matrix of rows, over 2¹⁶, in each row of a vector.
///
/// A window is read as 32 coefficients, and a row has its pairs exchanged. Their product here is
/// coefficients 16 to 31 of their product as polynomials. The operands are settled, so an entry of
/// the result is at most `q/2 + 16J·(5q/8)² / 2¹⁶` in size.
#[inline(always)]
pub(crate) fn matrix_product<S: RowWise, const I: usize, const J: usize, const K: usize>(
    field: Field<S>,
    windows: [[Windows<S::Lane>; J]; I],
    rows: [[PerRow<&Row<S::Lane>>; K]; J],
    times_x: TimesX,
) -> [[S::Vector; K]; I] {
    let (s, zero) = (field.s, field.s.splat(0));
    for [first, last] in windows.as_flattened() {
        field.is_settled(&[
            s.read_each([&first[0], &last[0]]),
            s.read_each([&first[1], &last[1]]),
        ]);
    }
    for rows in rows.as_flattened() {
        field.is_settled(&[s.read_each(*rows)]);
    }
    let mut sums = [[s.zero_sums(); K]; I];
    unroll!(PAIR in 0, 8 => for j in 0..J {
        for i in 0..I {
            for k in 0..K {
                let shift = match times_x {
                    TimesX::None => false,
                    TimesX::FirstRow => i == 0,
                    TimesX::FirstColumn => k == 0,
                    TimesX::FirstTerm => j == 0,
                };
                let pairs = s.window_pairs(windows[i][j], 15 - 2 * PAIR - usize::from(shift));
                let so_far = (PAIR + j > 0).then_some(sums[i][k]);
                sums[i][k] = s.weigh_rows::<PAIR>(so_far, pairs, rows[j][k]);
            }
        }
    });
    let mut out = [[zero; K]; I];
    for (out, sums) in out.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *out = s.restore_rows(s.reduce_sums(*sums, field.m));
    }
    let limit = |q: f64| q / 2. + (16 * J) as f64 * (SETTLED * q) * (SETTLED * q) / 65536.;
    s.bound(out.as_flattened(), field.m, limit);
    out
}
