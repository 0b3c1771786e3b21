//! All the divsteps of an inversion, in two halves.
//!
//! Here `g` is kept times `x`, and `v` over `x`, so that one matrix moves both `(f, g)` and `(v, r)`.
//! The steps start from `f + g` in place of `f`, which leaves the same remainders, and so from
//! `v = r = 1`.
//!
//! `f` and `g` shrink from `p` coefficients to none while `v` and `r` grow from none to `p`. Each
//! half of the steps moves only the pair that is short in it:
//!
//! 1. The first half moves `v` and `r`, as Berlekamp and Massey do. After `n` steps, `f` and `g` are
//!    those times one [series](super::series), from `xⁿ` up. A hop needs just two rows of each.
//! 2. The second half moves `f` and `g`, and keeps its hops. Multiplied up from the last one, they
//!    give the weights of the first half's `v` and `r` in the last `v`.
//!
//! Each hop divides by 2¹⁶, and the last `v` and `f₀` have been through equally many.

use core::ops::Range;

use super::column::{self, Column, PAD, padded_rows, rows_to};
use super::divide;
use super::hop::{self, Hop, Stepper, Timing};
use super::series;
use crate::invert::divstep::reverse::reverse;
use crate::multiply::evaluate::{self, Input};
use crate::multiply::plan::Plan;
use crate::multiply::product::{multiply_in_place, points, short_points};
use crate::ring::trinomial::rows;
use crate::simd::{Lanes, OneRow, Row, RowWise, pass};

/// The scratch rows that [`invert`] needs: three polynomials, and a window and a spectrum. At other
/// times a fourth polynomial and the series or the hops have the place of those two.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    let most_hops = (p - 2).div_ceil(hop::ANY_STEPS);
    assert!(padded_rows(p) + 4 * most_hops <= 3 * points(p));
    3 * padded_rows(p) + 3 * points(p)
}

/// Writes the centred inverse of the centred `input` to the first `p` lanes of `out`.
pub(crate) fn invert<S: RowWise>(
    s: S,
    plan: &Plan,
    timing: Timing,
    input: &[Row<S::Lane>],
    scratch: &mut [Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    let (p, len) = (plan.p, padded_rows(plan.p));
    let ([v, r, f], rest) = split(scratch, len);
    let stepper = &mut Stepper::new(timing, 2 * p - 1);

    let ([spare], series) = split(rest, len);
    series::expand(s.narrow(), plan, input, series);
    let degree = first_half(s, plan, stepper, series, &mut [v, r], &mut [f, spare]);

    // As many terms matter as there are steps left, and none lies above this degree.
    let fg_degree = stepper.left().min(p + degree - stepper.done);
    let wanted = stepper.done..stepper.done + fg_degree + 1;
    let (window, product) = rest.split_at_mut(2 * points(p));
    let product = &mut product[..points(p)];
    load_first_g(s, plan, input, product, window);
    times_window(s, plan, window, v, product);
    take_terms(s.narrow(), plan, product, wanted.clone(), f);
    times_window(s, plan, window, r, product);
    take_terms(s.narrow(), plan, product, wanted, &mut window[..len]);

    let ([g], rest) = split(rest, len);
    let fg = &mut [f, g];
    let (hops, f0) = second_half(s, plan, stepper, (fg, fg_degree), rest);
    let weights = fg;
    multiply_up(s, plan, timing, hops, weights);
    let last_v = weighted_sum(s, plan, weights, [v, r], rest);
    divide(s.narrow(), plan, last_v, f0);
    reverse(s, &last_v.as_flattened()[..p], out.as_flattened_mut());
}

/// Cuts `N` slices of `len` rows from the front of `rows`.
fn split<T, const N: usize>(mut rows: &mut [T], len: usize) -> ([&mut [T]; N], &mut [T]) {
    let parts = core::array::from_fn(|_| rows.split_off_mut(..len).unwrap_or_default());
    (parts, rows)
}

/// Runs just over `p` steps, and writes `v` and `r`. Returns a bound on their degree.
fn first_half<S: RowWise>(
    s: S,
    plan: &Plan,
    stepper: &mut Stepper<S::Lane>,
    series: &[Row<S::Lane>],
    vr: &mut Column<S::Lane>,
    spare: &mut Column<S::Lane>,
) -> usize {
    let zero = [0.into(); 16];
    let (mut hop, mut fg, mut degree) = ([[zero; 2]; 2], [[zero; 3]; 2], 0);
    column::set(vr, [1, 1]);
    while stepper.done <= plan.p {
        let terms = (series.as_flattened(), stepper.done);
        column::times_series(s, plan, terms, (vr, rows_to(degree)), spare, &mut fg);
        let lowest = fg.each_ref().map(|poly| poly.as_flattened());
        degree = plan
            .p
            .min(degree + stepper.hop(s.narrow(), plan, lowest, &mut hop));
        column::apply(s, plan, hop::by_column(&hop), vr, 0..rows_to(degree));
    }
    degree
}

/// Runs the other steps on `fg`, of at most this degree. Returns their hops and the last `f₀`.
///
/// Nothing is divided by `x`: the constant terms move up instead.
fn second_half<'a, S: RowWise>(
    s: S,
    plan: &Plan,
    stepper: &mut Stepper<S::Lane>,
    (fg, mut degree): (&mut Column<S::Lane>, usize),
    scratch: &'a mut [Row<S::Lane>],
) -> (&'a [Hop<S::Lane>], S::Lane) {
    let hops = scratch.as_chunks_mut().0.as_chunks_mut().0;
    let (steps, mut count) = (stepper.left(), 0);
    while stepper.left() > 0 {
        let start = steps - stepper.left();
        let lowest = fg
            .each_ref()
            .map(|poly| &poly[PAD..].as_flattened()[start..]);
        let hop = &mut hops[count];
        degree = steps.min(degree + stepper.hop(s.narrow(), plan, lowest, hop));
        let rows = (steps - stepper.left()) >> 4..rows_to(degree);
        column::apply(s, plan, hop::by_column(hop), fg, rows);
        count += 1;
    }
    (&hops[..count], fg[0][PAD..].as_flattened()[steps])
}

/// Writes the top row of the product of `hops`.
fn multiply_up<S: RowWise>(
    s: S,
    plan: &Plan,
    timing: Timing,
    hops: &[Hop<S::Lane>],
    top: &mut Column<S::Lane>,
) {
    let mut degree = 0;
    column::set(top, [1, 0]);
    for hop in hops.iter().rev() {
        degree = plan.p.min(degree + hop::DEGREE);
        column::apply(s, plan, hop::by_row(hop), top, 0..rows_to(degree));
        if timing == Timing::Variable {
            // The last hops are short. Without this, every earlier one would multiply rows of zeros.
            let is_used = |i: &usize| {
                top.iter()
                    .any(|poly| poly[PAD..].as_flattened()[*i] != 0.into())
            };
            degree = (0..=degree).rfind(is_used).unwrap_or(0);
        }
    }
}

/// Writes the window of the first `g`, by way of `spare`.
fn load_first_g<S: RowWise>(
    s: S,
    plan: &Plan,
    input: &[Row<S::Lane>],
    spare: &mut [Row<S::Lane>],
    window: &mut [Row<S::Lane>],
) {
    let g = &mut spare[..input.len()];
    g.fill([0.into(); 16]);
    reverse(
        s,
        &input.as_flattened()[..plan.p],
        &mut g.as_flattened_mut()[1..],
    );
    evaluate::window(s, plan, Input::Any(g), window);
}

/// Makes a padded polynomial of some terms of `product/f`. The series' 1 reaches none so high.
fn take_terms<S: OneRow>(
    s: S,
    plan: &Plan,
    product: &mut [Row<S::Lane>],
    terms: Range<usize>,
    out: &mut [Row<S::Lane>],
) {
    let product = product.as_flattened_mut();
    series::divide_by_f(s, plan, product, terms.end - 1);
    out.fill([0.into(); 16]);
    out[PAD..].as_flattened_mut()[..terms.len()].copy_from_slice(&product[terms]);
}

/// Writes the product of a window and a padded polynomial.
fn times_window<S: RowWise>(
    s: S,
    plan: &Plan,
    window: &[Row<S::Lane>],
    poly: &[Row<S::Lane>],
    out: &mut [Row<S::Lane>],
) {
    evaluate::spectrum(s, plan, Input::Any(&poly[PAD..][..rows(plan.p)]), out);
    multiply_in_place(s, plan, window, out);
}

/// `a₀·b₀ + a₁·b₁`, of padded polynomials. Its degree is below `p`, so half the points determine it.
fn weighted_sum<'a, S: RowWise>(
    s: S,
    plan: &Plan,
    a: &Column<S::Lane>,
    b: [&[Row<S::Lane>]; 2],
    scratch: &'a mut [Row<S::Lane>],
) -> &'a mut [Row<S::Lane>] {
    let (p, len) = (plan.p, short_points(plan.p));
    let ([sum, term], window) = split(scratch, len);
    let window = &mut window[..2 * len];
    for ((a, b), out) in a.iter().zip(b).zip([&mut *sum, &mut *term]) {
        evaluate::window(s, plan, Input::Any(&a[PAD..][..rows(p)]), window);
        times_window(s, plan, window, b, out);
    }
    let (s, sum) = (s.narrow(), &mut sum[..rows(p)]);
    pass!(s, {
        for (sum, term) in sum.iter_mut().zip(&*term) {
            s.store(sum, s.add(s.load(sum), s.load(term)));
        }
        sum
    })
}
