//! Inverses multiply to one, and exist exactly when Euclid's algorithm says so.

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use sntrup_arith::{Backend, R3, Ring, Rq};

use crate::inputs::{check, check_polynomials, polynomial};
use crate::oracle::{self, term};

for_each_ring!(in_rq, in_r3, of_zero_divisors);

fn in_rq<R: Ring>() {
    check_polynomials(32, R::P, R::Q / 2, |a| {
        let element = Rq::<R>::from_coefficients(&a)?;
        for backend in Backend::with_twin() {
            let inverse = element.invert(backend);
            // The range check makes sure that the coefficients are centred.
            Rq::<R>::from_coefficients(inverse.coefficients())?;
            if a.iter().all(|&c| c == 0) {
                prop_assert!(inverse.coefficients() == a, "not zero on {backend}");
            } else {
                let product = oracle::mul(&a, inverse.coefficients(), R::Q);
                prop_assert!(product == term(R::P, 1, 0), "not the inverse on {backend}");
            }
        }
        Ok(())
    });
}

fn in_r3<R: Ring>() {
    check_polynomials(48, R::P, 1, |a| {
        let coprime = oracle::gcd_mod_3(&oracle::trinomial(R::P), &a).len() == 1;
        inverts_in_r3::<R>(&a, coprime)
    });
}

/// Random elements are almost never multiples of the larger factors, so these are made to be.
fn of_zero_divisors<R: Ring>() {
    let factors = oracle::factors_mod_3(R::P);
    assert!(factors.len() > 1);
    for factor in factors {
        let cofactors = prop_oneof![Just(term(R::P, 1, 0)), polynomial(R::P, 1)];
        check(12, cofactors, |cofactor| {
            inverts_in_r3::<R>(&oracle::mul(&cofactor, &factor, 3), false)
        });
    }
}

fn inverts_in_r3<R: Ring>(a: &[i16], invertible: bool) -> TestCaseResult {
    let element = R3::<R>::from_coefficients(a)?;
    for backend in Backend::with_twin() {
        prop_assert_eq!(element.is_invertible(backend), invertible, "on {}", backend);
        let inverse = element.invert(backend);
        prop_assert_eq!(inverse.is_some(), invertible, "on {}", backend);
        if let Some(inverse) = inverse {
            R3::<R>::from_coefficients(inverse.coefficients())?;
            let product = oracle::mul(a, inverse.coefficients(), 3);
            prop_assert!(product == term(R::P, 1, 0), "not the inverse on {backend}");
        }
    }
    Ok(())
}
