//! From coefficients to values.
//!
//! The input has an even number of rows. The length of the output says how many cosets to
//! evaluate. Input and output are settled: at most `5q/8` in size.

use super::field::{
    Field, Symmetric, read_cosets, read_or_zero, swap_pairs, with_pairs, write_cosets,
};
use super::plan::{Plan, cosets};
use crate::loops::{groups, groups_mut};
use crate::simd::backend::entry;
use crate::simd::{Row, RowWise, pass};

/// A polynomial on its way into a multiplier, and what is known of it.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "secret")]
pub enum Input<'a, L = i16> {
    /// Any element.
    Any(&'a [Row<L>]),
    /// A small element.
    Small(&'a [Row<L>]),
}

impl<'a> Input<'a> {
    #[inline]
    pub(crate) fn rows(self) -> &'a [Row] {
        let (Self::Any(rows) | Self::Small(rows)) = self;
        rows
    }
}

entry!(vectors spectrum_on = spectrum(plan: &Plan, input: Input, out: &mut [Row]));
entry!(vectors window_on = window(plan: &Plan, input: Input, out: &mut [Row]));
entry!(vectors window_to_spectrum_on = window_to_spectrum(window: &[Row], out: &mut [Row]));

/// Evaluates a polynomial as a spectrum.
pub(crate) fn spectrum<S: RowWise>(
    s: S,
    plan: &Plan,
    input: Input<S::Lane>,
    out: &mut [Row<S::Lane>],
) {
    sum(s, plan, input, 6, out);
    pass!(s, {
        let field = Field::new(s, plan);
        for (rows, coset) in groups_mut(out, 6 * S::ROWS).zip(cosets::<S>()) {
            let sums = field.twist(read_cosets(s, rows, 6), &plan.element.twist, coset);
            write_cosets(s, rows, swap_pairs(s, field.settle(field.fourier(sums))));
        }
    });
}

/// Evaluates a polynomial as a window.
pub(crate) fn window<S: RowWise>(
    s: S,
    plan: &Plan,
    input: Input<S::Lane>,
    out: &mut [Row<S::Lane>],
) {
    sum(s, plan, input, 12, out);
    pass!(s, {
        let field = Field::new(s, plan);
        for (rows, coset) in groups_mut(out, 12 * S::ROWS).zip(cosets::<S>()) {
            let sums = field.twist(read_cosets(s, rows, 12), &plan.element.twist, coset);
            let values = field.settle(field.fourier(sums));
            let wrapped = field.twist(values, &plan.points, coset);
            field.is_settled(&wrapped);
            unroll!(J in 0, 6 => s.write_woven(&mut rows[2 * J..], 12, [wrapped[J], values[J]]));
        }
    });
}

/// The spectrum of the polynomial whose window is given.
pub(crate) fn window_to_spectrum<S: RowWise>(
    s: S,
    window: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let windows = groups(window.as_chunks::<2>().0, S::ROWS);
        for (rows, windows) in groups_mut(out, S::ROWS).zip(windows) {
            let values = s.read_each(s.per_row(|point| &windows[point][1]));
            s.write(rows, s.swap_pairs(values));
        }
    });
}

/// Writes the six untwisted sums of each coset to the first six of its `stride` rows.
#[inline(always)]
fn sum<S: RowWise>(
    s: S,
    plan: &Plan,
    input: Input<S::Lane>,
    stride: usize,
    out: &mut [Row<S::Lane>],
) {
    match input {
        Input::Small(poly) if !plan.tight => sum_small_pieces(s, plan, poly, stride, out),
        Input::Small(poly) | Input::Any(poly) => with_pairs!(
            plan.element.pieces.div_ceil(4),
            [2 3 4],
            sum_pieces(s, plan, poly, stride, out)
        ),
    }
}

/// The sums of eight small pieces fit a lane as they are, so they need no reduction.
fn sum_small_pieces<S: RowWise>(
    s: S,
    plan: &Plan,
    poly: &[Row<S::Lane>],
    stride: usize,
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        for r in (0..6).step_by(S::ROWS) {
            let mut terms = [[s.splat(0); 4]; 2];
            unroll!(I in 0, 4 => {
                let (a, b) = (read_or_zero(s, poly, 6 * I + r), read_or_zero(s, poly, 6 * (7 - I) + r));
                (terms[0][I], terms[1][I]) = (s.add(a, b), s.sub(a, b));
            });
            for (k, weights) in plan.plain_weights.iter().enumerate() {
                let Some([direct, reciprocal]) = places::<S>(out, stride, k, r) else {
                    break;
                };
                let mut sums = [s.splat(0); 2];
                unroll!(I in 0, 4 => unroll!(PART in 0, 2 => {
                    sums[PART] = s.add(sums[PART], s.mul(terms[PART][I], s.splat_pair(&weights[PART][I])));
                }));
                s.write(direct, s.add(sums[0], sums[1]));
                s.write(reciprocal, s.sub(sums[0], sums[1]));
            }
        }
    });
}

fn sum_pieces<S: RowWise, const PAIRS: usize>(
    s: S,
    plan: &Plan,
    poly: &[Row<S::Lane>],
    stride: usize,
    out: &mut [Row<S::Lane>],
) {
    pass!(s, {
        let field = Field::new(s, plan);
        for rows in poly.chunks(S::ROWS) {
            field.is_settled(&[s.read(rows)]);
        }
        for r in (0..6).step_by(S::ROWS) {
            // A term past the middle has a weight of zero.
            let mirrored = |i| [6 * i + r, 6 * (plan.element.pieces - 1 - i) + r];
            let terms = Symmetric::<S, PAIRS>::gather(s, poly, mirrored);
            for (k, weights) in plan.element.weights.iter().enumerate() {
                let Some([direct, reciprocal]) = places::<S>(out, stride, k, r) else {
                    break;
                };
                let sums = field.dense_sums(&terms, weights);
                s.write(direct, sums[0]);
                s.write(reciprocal, sums[1]);
            }
        }
    });
}

/// Where the vectors at row `r` of pair `k` of the cosets go, if `out` has that pair.
#[inline(always)]
fn places<S: RowWise>(
    out: &mut [Row<S::Lane>],
    stride: usize,
    k: usize,
    r: usize,
) -> Option<[&mut [Row<S::Lane>]; 2]> {
    let first = 2 * k * stride + r;
    let cosets = out.get_mut(first..first + stride + S::ROWS)?;
    Some(cosets.split_at_mut(stride).into())
}
