//! Products in the rings `(Z/q)[x]/(x¹⁶ − z)`.

use super::field::Field;
use super::interpolate::untwist;
use super::plan::Plan;
use crate::simd::{Lanes, Row, pass};

/// Multiplies at every point, and takes each coset through [`untwist`] while it is in registers.
///
/// The operands are settled, so a product is at most `q/2 + 16·(0.6·q)² / 2¹⁶` in size.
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
                let [sums] = convolve(s, &windows[J], [(&rows[J], 0)]);
                values[J] = s.reduce_wide(sums, field.m);
            });
            untwist(field, values, twiddles, out);
        }
    });
}

/// For each `(row, shift)`, the upper row of `window · row · x^shift`, as even and odd sums.
///
/// `window` is read as 32 coefficients. Each `row` has its pairs exchanged, and `shift` is 0 or 1.
#[inline(always)]
pub(crate) fn convolve<S: Lanes, const N: usize>(
    s: S,
    window: &[Row<S::Lane>; 2],
    rows: [(&Row<S::Lane>, usize); N],
) -> [[S::Wide; 2]; N] {
    let window = window.as_flattened();
    let mut sums = [[s.dot_pairs(s.splat(0), s.splat(0)); 2]; N];
    unroll!(PAIR in 0, 8 => {
        for (sums, (row, shift)) in sums.iter_mut().zip(rows) {
            let start = 15 - 2 * PAIR - shift;
            let shifted = [s.load_at(window, start), s.load_at(window, start + 1)];
            let products = s.dot_both(shifted, s.load_pair(&row.as_chunks().0[PAIR]));
            *sums = if PAIR == 0 { products } else { s.add_both(*sums, products) };
        }
    });
    sums
}
