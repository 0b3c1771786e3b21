//! Products in the rings `(Z/q)[x]/(x¹⁶ − z)`.

use super::field::{Field, SETTLED};
use super::interpolate::untwist;
use super::plan::Plan;
use crate::simd::{Lanes, Row, pass};

/// Multiplies at every point, and takes each coset through [`untwist`] while it is in registers.
pub(super) fn multiply<S: Lanes>(
    s: S,
    plan: &Plan,
    window: &[Row<S::Lane>],
    spectrum: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        let windows = window.as_chunks::<2>().0.as_chunks::<6>().0;
        let operands = windows.iter().zip(spectrum.as_chunks::<6>().0);
        let outputs = out.as_chunks_mut().0.iter_mut().zip(&plan.product.untwist);
        for ((windows, rows), (out, twiddles)) in operands.zip(outputs) {
            let mut values = [s.splat(0); 6];
            unroll!(J in 0, 6 => {
                [[values[J]]] = matrix_product(field, [[&windows[J]]], [[&rows[J]]], TimesX::None);
            });
            untwist(field, values, twiddles, out);
        }
    });
}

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

/// An `I × J` matrix of windows times a `J × K` matrix of rows, over 2¹⁶.
///
/// A window is read as 32 coefficients, and a row has its pairs exchanged. Their product here is
/// coefficients 16 to 31 of their product as polynomials. The operands are settled, so an entry of
/// the result is at most `q/2 + 16J·(5q/8)² / 2¹⁶` in size.
#[inline(always)]
pub(crate) fn matrix_product<S: Lanes, const I: usize, const J: usize, const K: usize>(
    field: Field<S>,
    windows: [[&[Row<S::Lane>; 2]; J]; I],
    rows: [[&Row<S::Lane>; K]; J],
    times_x: TimesX,
) -> [[S::Vector; K]; I] {
    let (s, zero) = (field.s, field.s.splat(0));
    for [wrapped, value] in windows.as_flattened() {
        field.is_settled(&[s.load(wrapped), s.load(value)]);
    }
    for row in rows.as_flattened() {
        field.is_settled(&[s.load(row)]);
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
                let (window, start) = (windows[i][j].as_flattened(), 15 - 2 * PAIR - usize::from(shift));
                let pairs = s.pair_neighbours(s.load_at(window, start), s.load_at(window, start + 1));
                let weights = s.load_weights(&rows[j][k].as_chunks().0[PAIR]);
                sums[i][k] = match PAIR + j {
                    0 => s.weigh(pairs, weights),
                    _ => s.weigh_onto(sums[i][k], pairs, weights),
                };
            }
        }
    });
    let mut out = [[zero; K]; I];
    for (out, sums) in out.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *out = s.reduce_sums(*sums, field.m);
    }
    let limit = |q: f64| q / 2. + (16 * J) as f64 * (SETTLED * q) * (SETTLED * q) / 65536.;
    s.bound(out.as_flattened(), field.m, limit);
    out
}
