//! Runs the default kernels on ranges: no lane overflows, and every result is canonical.
//!
//! The inputs are all centred polynomials. Decoders and samplers emit no others.

use std::vec;
use std::vec::Vec;

use crate::divstep::modq;
use crate::ring::{Layout, Tables};
use crate::simd::{Interval, Range, Row};
use crate::toom::plan::{Plan, cosets_for};
use crate::toom::{self, Reduction, evaluate};
use crate::{Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};

const RINGS: [&Tables; 6] = [
    Ring653::TABLES,
    Ring761::TABLES,
    Ring857::TABLES,
    Ring953::TABLES,
    Ring1013::TABLES,
    Ring1277::TABLES,
];

/// Rows that may hold anything, as scratch space does.
fn dirty(rows: usize) -> Vec<Row<Range>> {
    vec![[Range::ANY; 16]; rows]
}

/// Every polynomial of `p` coefficients up to `limit` in size.
fn every(p: usize, limit: i16) -> Vec<Row<Range>> {
    let mut poly = vec![[0.into(); 16]; p.div_ceil(16)];
    poly.as_flattened_mut()[..p].fill(Range::within(limit));
    poly
}

#[track_caller]
fn assert_canonical(poly: &[Row<Range>], p: usize, limit: i16) {
    let allowed = every(p, limit);
    for (allowed, lane) in allowed.as_flattened().iter().zip(poly.as_flattened()) {
        assert!(
            allowed.contains(*lane),
            "p = {p}: {lane:?} is outside {allowed:?}"
        );
    }
}

fn prove_products(plan: &Plan) {
    let (p, half) = (plan.p, plan.modulus.q / 2);
    let points = 6 * cosets_for(2 * p - 1);
    let (mut window, mut spectrum, mut saved) = (dirty(2 * points), dirty(points), dirty(points));
    evaluate::window(Interval, plan, &every(p, half), &mut window);
    evaluate::spectrum(Interval, plan, &every(p, half), &mut spectrum);
    evaluate::window_to_spectrum(Interval, &window, &mut saved);

    for (by, limit) in [(Reduction::ModQ, half), (Reduction::Mod3, 1)] {
        // Both ways of making a spectrum, in both places of a pair.
        for spectra in [[&spectrum[..], &saved], [&saved, &spectrum]] {
            let mut work = dirty(2 * points);
            work.push([0.into(); 16]);
            let [mut a, mut b] = [(); 2].map(|()| dirty(p.div_ceil(16)));
            toom::multiply(
                Interval,
                plan,
                (&window, spectra),
                &mut work,
                by,
                [&mut a, &mut b],
            );
            assert_canonical(&a, p, limit);
            assert_canonical(&b, p, limit);
            // A lone product finds an earlier one in its spare row.
            toom::multiply(
                Interval,
                plan,
                (&window, [spectra[0]]),
                &mut work,
                by,
                [&mut a],
            );
            assert_canonical(&a, p, limit);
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
#[should_panic = "overflows 16 bits"]
fn the_proof_catches_a_missing_reduction() {
    let mut plan = Plan::new(1277, 7879);
    plan.tight = false;
    prove_products(&plan);
}

#[test]
fn inversion_cannot_overflow() {
    for Tables {
        plan, inversion, ..
    } in RINGS
    {
        let (p, half) = (plan.p, plan.modulus.q / 2);
        let (mut scratch, mut out) = (dirty(modq::scratch_rows(p)), every(p, i16::MAX));
        modq::invert(
            Interval,
            (plan, inversion),
            &every(p, half),
            &mut scratch,
            &mut out,
        );
        assert_canonical(&out, p, half);
    }
}
