//! The kernels that the KEM uses on vectors.

use std::vec::Vec;

use super::{RINGS, Tables, assert_canonical, dirty, every};
use crate::invert::divstep::modq::{self, Timing};
use crate::invert::invertibility::count_digits;
use crate::multiply::evaluate::{self, Input};
use crate::multiply::plan::Plan;
use crate::multiply::product;
use crate::ring::trinomial::{Reduction, rows};
use crate::simd::{Interval, Range, RowWise, Twice};

/// A back end of intervals, of either width.
trait Intervals: RowWise<Lane = Range> {}
impl<S: RowWise<Lane = Range>> Intervals for S {}

fn prove_products(s: impl Intervals, plan: &Plan) {
    let (any, small) = (every(plan.p, plan.modulus.q / 2), every(plan.p, 1));
    let (any, small) = (Input::Any(&any), Input::Small(&small));
    for factors in [[any, any], [any, small], [small, any], [small, small]] {
        prove_product(s, plan, factors);
    }
}

fn prove_product(s: impl Intervals, plan: &Plan, [a, b]: [Input<Range>; 2]) {
    let (p, half, points) = (plan.p, plan.modulus.q / 2, product::points(plan.p));
    let (mut window, mut spectrum, mut saved) = (dirty(2 * points), dirty(points), dirty(points));
    evaluate::window(s, plan, b, &mut window);
    evaluate::window_to_spectrum(s, &window, &mut saved);
    evaluate::window(s, plan, a, &mut window);
    evaluate::spectrum(s, plan, b, &mut spectrum);

    for (by, limit) in [(Reduction::ModQ, half), (Reduction::Mod3, 1)] {
        for spectrum in [&spectrum, &saved] {
            let (mut work, mut out) = (dirty(product::scratch_rows(p)), dirty(rows(p)));
            product::multiply(s, plan, [&window, spectrum], &mut work, by, &mut out);
            assert_canonical(&out, p, limit);
        }
    }
}

#[test]
fn products_cannot_overflow() {
    for tables in RINGS {
        prove_products(Interval, tables.plan);
        prove_products(Twice(Interval), tables.plan);
        // Products of small polynomials are exact.
        assert!(2 * tables.plan.p <= tables.plan.modulus.q as usize / 2);
    }
}

fn without_a_reduction() -> Plan {
    let mut plan = Plan::new(1277, 7879);
    plan.tight = false;
    plan
}

#[test]
#[should_panic = "breaks the stated bound"]
fn the_proof_catches_a_missing_reduction() {
    prove_products(Interval, &without_a_reduction());
}

#[test]
#[should_panic = "breaks the stated bound"]
fn the_wide_proof_catches_a_missing_reduction() {
    prove_products(Twice(Interval), &without_a_reduction());
}

fn prove_inversion(s: impl Intervals, Tables { plan, .. }: &Tables) {
    let (p, half) = (plan.p, plan.modulus.q / 2);
    // Intervals take every usual hop that is tried. Either kind needs only settled input.
    for timing in [Timing::Constant, Timing::Variable] {
        let (mut scratch, mut out) = (dirty(modq::scratch_rows(p)), every(p, i16::MAX));
        modq::invert(s, plan, timing, &every(p, half), &mut scratch, &mut out);
        assert_canonical(&out, p, half);
    }
}

#[test]
fn inversion_cannot_overflow() {
    for tables in RINGS {
        prove_inversion(Interval, tables);
        prove_inversion(Twice(Interval), tables);
    }
}

fn prove_remainders(s: impl Intervals, Tables { plan, series, .. }: &Tables) {
    let g = every(plan.p, 1);
    for (first, series) in series.iter().flat_map(|series| series.groups()) {
        let series: Vec<_> = series.iter().map(|row| row.map(Range::from)).collect();
        for count in count_digits(s, &series, &g[first..]) {
            assert!(Range::new(0, 2).contains(count));
        }
    }
}

#[test]
fn remainders_cannot_overflow() {
    for tables in RINGS {
        prove_remainders(Interval, tables);
        prove_remainders(Twice(Interval), tables);
    }
}
