//! Every multiplier gives the schoolbook product.

use proptest::prelude::*;
use sntrup_arith::internal::{Arithmetic, zeros};
use sntrup_arith::{Backend, R3, Ring, Rq, karatsuba, ntt, schonhage};

use crate::inputs::{check, extremes, polynomial};
use crate::oracle;

for_each_ring!(
    in_r3,
    in_rq,
    in_r3_as_in_the_kem,
    by_karatsuba,
    by_schonhage,
    by_ntt,
    by_small_ntt
);

fn in_r3<R: Ring>() {
    check_in_r3::<R>(|backend, a, b| a.mul(backend, b));
}

fn in_rq<R: Ring>() {
    check_in_rq::<R>(|backend, a, b| a.mul(backend, b));
}

/// `R3::mul` goes by Karatsuba, but the KEM does not.
fn in_r3_as_in_the_kem<R: Ring>() {
    check_in_r3::<R>(|backend, a, b| {
        let (mut scratch, mut operand, mut product) =
            (zeros::<R::ProductRows>(), zeros(), R3::zero());
        let mut ring = Arithmetic::<R>::new(backend, &mut scratch);
        let b = ring.prepare(b, &mut operand);
        ring.load(a).times(b, &mut product);
        product
    });
}

fn by_karatsuba<R: Ring>() {
    check_in_r3::<R>(karatsuba::mul);
}

fn by_small_ntt<R: Ring>() {
    check_in_r3::<R>(ntt::mul_small);
}

fn by_schonhage<R: Ring>() {
    check_in_rq::<R>(schonhage::mul);
}

fn by_ntt<R: Ring>() {
    check_products(R::P, R::Q, 3, |backend, a, b| {
        let (a, b) = (Rq::<R>::from_coefficients(a)?, R3::from_coefficients(b)?);
        let once = ntt::mul(backend, &a, &b);
        let twice = ntt::mul(backend, &once, &b);
        Ok([once, twice].map(|c| c.coefficients().to_vec()))
    });
}

fn check_in_r3<R: Ring>(mul: fn(Backend, &R3<R>, &R3<R>) -> R3<R>) {
    check_products(R::P, 3, 3, |backend, a, b| {
        let (a, b) = (R3::from_coefficients(a)?, R3::from_coefficients(b)?);
        let once = mul(backend, &a, &b);
        let twice = ntt::mul_small(backend, &once, &b);
        Ok([once, twice].map(|c| c.coefficients().to_vec()))
    });
}

fn check_in_rq<R: Ring>(mul: fn(Backend, &Rq<R>, &Rq<R>) -> Rq<R>) {
    check_products(R::P, R::Q, R::Q, |backend, a, b| {
        let (a, b) = (Rq::from_coefficients(a)?, Rq::from_coefficients(b)?);
        let once = mul(backend, &a, &b);
        let twice = schonhage::mul(backend, &once, &b);
        Ok([once, twice].map(|c| c.coefficients().to_vec()))
    });
}

/// Checks that `mul` gives `ab` and `ab²` modulo `modulus`, for `b` centred modulo `b_modulus`.
///
/// The second product is by a multiplier that reads whole rows. It shows whether the first left
/// anything after its `p` coefficients.
fn check_products(
    p: usize,
    modulus: i16,
    b_modulus: i16,
    mul: impl Fn(Backend, &[i16], &[i16]) -> Result<[Vec<i16>; 2], sntrup_arith::Error>,
) {
    let agrees = |(a, b): (Vec<i16>, Vec<i16>)| {
        let once = oracle::mul(&a, &b, modulus);
        let expected = [once.clone(), oracle::mul(&once, &b, modulus)];
        for backend in Backend::with_twin() {
            prop_assert!(mul(backend, &a, &b)? == expected, "wrong on {backend}");
        }
        Ok(())
    };
    let (a_limit, b_limit) = (modulus / 2, b_modulus / 2);
    for a in extremes(p, a_limit) {
        for b in extremes(p, b_limit) {
            check(1, Just((a.clone(), b)), agrees);
        }
    }
    check(64, (polynomial(p, a_limit), polynomial(p, b_limit)), agrees);
}
