//! From coefficients to values.
//!
//! The input has no more pieces than the table. The length of the output says how many cosets to
//! evaluate. Both are settled: at most `5q/8` in size.

use super::field::{Field, Symmetric, with_pairs};
use super::plan::{Evaluation, Plan, Weights};
use crate::simd::backend::entry;
use crate::simd::{Lanes, Row, pass};

entry!(spectrum_on = spectrum(plan: &Plan, poly: &[Row], out: &mut [Row]));
entry!(window_on = window(
    plan: &Plan, table: &Evaluation, first_coset: usize, poly: &[Row], out: &mut [Row]
));
entry!(window_to_spectrum_on = window_to_spectrum(window: &[Row], out: &mut [Row]));

/// Evaluates `poly` as a spectrum.
pub(crate) fn spectrum<S: Lanes>(
    s: S,
    plan: &Plan,
    poly: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    let table = &plan.element;
    with_pairs!(
        table.pieces.div_ceil(4),
        sum_pieces(s, plan, (table.pieces, &table.weights), poly, 6, out)
    );
    pass!(s, {
        let field = Field::new(s, plan);
        for (coset, twist) in out.as_chunks_mut::<6>().0.iter_mut().zip(&table.twist) {
            let values = field.settle(field.fourier(field.twist(s.load_rows(coset), twist)));
            for (row, value) in coset.iter_mut().zip(values) {
                s.store(row, s.swap_pairs(value));
            }
        }
    });
}

/// Evaluates `poly` as a window, from the even `first_coset` on.
pub(crate) fn window<S: Lanes>(
    s: S,
    plan: &Plan,
    table: &Evaluation,
    first_coset: usize,
    poly: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    with_pairs!(
        table.pieces.div_ceil(4),
        sum_pieces(
            s,
            plan,
            (table.pieces, &table.weights[first_coset >> 1..]),
            poly,
            12,
            out
        )
    );
    let constants = table.twist[first_coset..]
        .iter()
        .zip(&plan.points[first_coset..]);
    pass!(s, {
        let field = Field::new(s, plan);
        for (coset, (twist, points)) in out.as_chunks_mut::<12>().0.iter_mut().zip(constants) {
            let values = field.settle(field.fourier(field.twist(s.load_rows(coset), twist)));
            let wrapped = field.twist(values, points);
            field.is_settled(&wrapped);
            for j in 0..6 {
                s.store(&mut coset[2 * j], wrapped[j]);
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

/// Writes the six untwisted sums of each coset to the first six of its `stride` rows.
fn sum_pieces<S: Lanes, const PAIRS: usize>(
    s: S,
    plan: &Plan,
    (pieces, weights): (usize, &[[Weights; 2]]),
    poly: &[Row<S::Lane>],
    stride: usize,
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        for row in poly {
            field.is_settled(&[s.load(row)]);
        }
        for r in 0..6 {
            // A term past the middle has a weight of zero.
            let mirrored = |i| [6 * i + r, 6 * (pieces - 1 - i) + r];
            let terms = Symmetric::<S, PAIRS>::gather(s, poly, mirrored);
            for (k, weights) in weights.iter().enumerate() {
                let first = 2 * k * stride + r;
                let Some([direct, .., reciprocal]) = out.get_mut(first..first + stride + 1) else {
                    break;
                };
                let values = field.dense_sums(&terms, weights);
                s.store(direct, values[0]);
                s.store(reciprocal, values[1]);
            }
        }
    });
}
