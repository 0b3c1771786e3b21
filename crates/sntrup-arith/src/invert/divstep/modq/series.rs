//! Power series with the denominator `1 − xᵖ⁻¹ − xᵖ`, which is the first `f`.

use super::column::{PAD, rows_to};
use crate::invert::divstep::reverse::reverse;
use crate::multiply::field::Field;
use crate::multiply::plan::Plan;
use crate::ring::trinomial::rows;
use crate::simd::{OneRow, Row, pass};

/// The rows that [`expand`] writes: `2p` terms and a few more.
pub(super) const fn series_rows(p: usize) -> usize {
    2 * (rows(p) + PAD)
}

/// Writes `1 + x·g/f`, settled, after [`PAD`] rows of zeros. `g` is the reversal of `input`.
pub(super) fn expand<S: OneRow>(
    s: S,
    plan: &Plan,
    input: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    let (p, out) = (plan.p, &mut out[..series_rows(plan.p)]);
    out.fill([0.into(); 16]);
    let terms = out[PAD..].as_flattened_mut();
    reverse(s, &input.as_flattened()[..p], &mut terms[1..]);
    divide_by_f(s, plan, terms, 2 * p - 1);
    terms[0] = 1.into();
}

/// Divides a multiple of `x` by `f`, as far as `x^last`. Its lanes are at most `2¹⁵/3` in size.
///
/// The terms below `xᵖ` stay as they are, and the others come out settled.
pub(super) fn divide_by_f<S: OneRow>(s: S, plan: &Plan, terms: &mut [S::Lane], last: usize) {
    pass!(s, {
        let (field, p) = (Field::new(s, plan), plan.p);
        for row in 0..rows_to(last - p) {
            let i = 16 * row;
            let earlier = s.add(s.load_at(terms, i), s.load_at(terms, i + 1));
            let [term] = field.settle([s.add(s.load_at(terms, p + i), earlier)]);
            s.store(&mut terms[p + i..][..16].as_chunks_mut().0[0], term);
        }
    });
}
