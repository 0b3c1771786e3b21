//! From coefficients to values.
//!
//! The input has any number of rows up to the ring's, with lanes at most `q/2` in size or settled.
//! The length of the output says how many cosets to evaluate. The output is settled.

use super::field::Field;
use super::plan::Plan;
use super::with_pairs;
use crate::simd::{Factor, Lanes, Row, pass};

/// Evaluates `poly` as a spectrum.
pub(crate) fn spectrum<S: Lanes>(
    s: S,
    plan: &Plan,
    poly: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    with_pairs!(poly.len().div_ceil(12), sum_pieces(s, plan, poly, 1, out));
    pass!(s, {
        let field = Field::new(s, plan);
        for coset in out.as_chunks_mut::<6>().0 {
            let values = field.settle(field.fourier(s.load_rows(coset)));
            for (row, value) in coset.iter_mut().zip(values) {
                s.store(row, s.swap_pairs(value));
            }
        }
    });
}

/// Evaluates `poly` as a window.
pub(crate) fn window<S: Lanes>(s: S, plan: &Plan, poly: &[Row<S::Lane>], out: &mut [Row<S::Lane>]) {
    with_pairs!(poly.len().div_ceil(12), sum_pieces(s, plan, poly, 2, out));
    pass!(s, {
        let field = Field::new(s, plan);
        for (coset, points) in out.as_chunks_mut::<12>().0.iter_mut().zip(&plan.points) {
            let values = field.settle(field.fourier(s.load_rows(coset)));
            for j in 0..6 {
                let wrapped = s.mul_mod(values[j], Factor::splat(s, &points[j]), field.m);
                s.store(&mut coset[2 * j], wrapped);
                s.store(&mut coset[2 * j + 1], values[j]);
            }
        }
    });
}

/// The spectrum of the polynomial whose window is given.
pub(crate) fn window_to_spectrum<S: Lanes>(
    s: S,
    window: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        for (row, [_, value]) in out.iter_mut().zip(window.as_chunks().0) {
            s.store(row, s.swap_pairs(s.load(value)));
        }
    });
}

/// Writes the six dense sums of each coset to its first six rows, of `6·width`.
fn sum_pieces<S: Lanes, const PAIRS: usize>(
    s: S,
    plan: &Plan,
    poly: &[Row<S::Lane>],
    width: usize,
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        let zero = [0.into(); 16];
        for (r, table) in plan.evaluation.iter().enumerate() {
            let mut terms = [[s.splat(0); 2]; PAIRS];
            for (i, pair) in terms.iter_mut().enumerate() {
                let even = poly.get(12 * i + r).unwrap_or(&zero);
                let odd = poly.get(12 * i + 6 + r).unwrap_or(&zero);
                *pair = s.interleave(s.load(even), s.load(odd));
            }
            for (k, weights) in table.iter().enumerate() {
                let Some(row) = out.get_mut(6 * width * k + r) else {
                    break;
                };
                s.store(row, field.dense_sum(&terms, weights));
            }
        }
    });
}
