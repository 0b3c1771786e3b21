//! The kernels that the KEM uses.

use super::{RINGS, assert_canonical, dirty, every};
use crate::invert::divstep::modq;
use crate::invert::invertibility::count_digits;
use crate::multiply::plan::Plan;
use crate::multiply::{evaluate, product};
use crate::ring::tables::Tables;
use crate::ring::trinomial::Reduction;
use crate::simd::{Interval, Range};

fn prove_products(plan: &Plan) {
    let (p, half) = (plan.p, plan.modulus.q / 2);
    let points = product::points(p);
    let (mut window, mut spectrum, mut saved) = (dirty(2 * points), dirty(points), dirty(points));
    evaluate::window(
        Interval,
        plan,
        &plan.element,
        0,
        &every(p, half),
        &mut window,
    );
    evaluate::spectrum(Interval, plan, &every(p, half), &mut spectrum);
    evaluate::window_to_spectrum(Interval, &window, &mut saved);

    for (by, limit) in [(Reduction::ModQ, half), (Reduction::Mod3, 1)] {
        for spectrum in [&spectrum, &saved] {
            let (mut work, mut out) = (dirty(product::scratch_rows(p)), dirty(p.div_ceil(16)));
            product::multiply(Interval, plan, [&window, spectrum], &mut work, by, &mut out);
            assert_canonical(&out, p, limit);
        }
    }
}

#[test]
fn products_cannot_overflow() {
    for tables in RINGS {
        prove_products(&tables.plan);
        // Products of small polynomials are exact.
        assert!(2 * tables.plan.p <= tables.plan.modulus.q as usize / 2);
    }
}

#[test]
#[should_panic = "breaks the stated bound"]
fn the_proof_catches_a_missing_reduction() {
    let mut plan = Plan::new(1277, 7879);
    plan.tight = false;
    prove_products(&plan);
}

#[test]
fn inversion_cannot_overflow() {
    for Tables { plan, jumps, .. } in RINGS {
        let (p, half) = (plan.p, plan.modulus.q / 2);
        let (mut scratch, mut out) = (dirty(modq::scratch_rows(p)), every(p, i16::MAX));
        modq::invert(
            Interval,
            (plan, jumps),
            &every(p, half),
            &mut scratch,
            &mut out,
        );
        assert_canonical(&out, p, half);
    }
}

#[test]
fn remainders_cannot_overflow() {
    for Tables { plan, series, .. } in RINGS {
        for series in *series {
            for count in count_digits(Interval, plan.p, series, &every(plan.p, 1)) {
                assert!(Range::new(0, 6).contains(count));
            }
        }
    }
}
