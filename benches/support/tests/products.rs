//! Every multiplier against the schoolbook product, on every back end.

use std::array::from_fn;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sntrup_arith::{Backend, R3};
use sntrup_bench_support::baselines::ntru743::{self, Method};
use sntrup_bench_support::baselines::{newhope, schoolbook};

#[test]
fn ntru743_products() {
    let edges = [i16::MIN, i16::MAX, ntru743::Q - 1, ntru743::Q / 2, 1];
    for_many_pairs(&edges, any::<i16>(), |a, b| {
        let expected = schoolbook::ntru743(a, b);
        for backend in Backend::available() {
            for method in Method::ALL {
                let mut product = [-1; _];
                ntru743::mul(backend, method, a, b, &mut product);
                assert_eq!(product[..], expected, "{method:?} on {backend}");
            }
        }
    });
}

#[test]
fn r3_products() {
    for_many_pairs::<761>(&[-1, 1], -1..=1_i16, |a, b| {
        let expected = schoolbook::ntru_prime(a, b, 3);
        let [a, b] = [a, b].map(|poly| R3::from_coefficients(poly).unwrap());
        for backend in Backend::available() {
            let mut product = [2; _];
            ntru743::mul_r3(backend, &a, &b, &mut product);
            assert_eq!(product[..], expected, "{backend}");
        }
    });
}

#[test]
fn newhope_products() {
    let edges = [i16::MIN, i16::MAX, newhope::Q - 1, newhope::Q / 2, 1];
    for_many_pairs(&edges, any::<i16>(), |a, b| {
        let expected = schoolbook::newhope(a, b);
        for backend in Backend::available() {
            let mut product = [-1; _];
            newhope::mul(backend, a, b, &mut product);
            assert_eq!(product[..], expected, "{backend}");
        }
    });
}

/// Checks every pair of extreme polynomials, then seeded random pairs.
fn for_many_pairs<const N: usize>(
    edges: &[i16],
    coefficient: impl Strategy<Value = i16> + Clone,
    check: impl Fn(&[i16; N], &[i16; N]),
) {
    let mut extremes = vec![[0; N]];
    for &edge in edges {
        extremes.extend([
            [edge; N],
            from_fn(|i| if i % 2 == 0 { edge } else { edges[0] }),
            from_fn(|i| if i == N - 1 { edge } else { 0 }),
        ]);
    }
    for a in &extremes {
        extremes.iter().for_each(|b| check(a, b));
    }

    let poly = prop_oneof![vec(coefficient, N), vec(select(edges.to_vec()), N)];
    let mut runner = TestRunner::new(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(743),
        max_shrink_iters: 100,
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&[poly.clone(), poly], |pair| {
        let [a, b] = pair.map(|poly| poly.try_into().unwrap());
        check(&a, &b);
        Ok(())
    });
    outcome.unwrap();
}
