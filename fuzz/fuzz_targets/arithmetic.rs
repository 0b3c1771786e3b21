//! Every multiplier and inversion, on every back end, against the schoolbook oracle.

#![no_main]

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use sntrup_arith::internal::{Arithmetic, zeros};
use sntrup_arith::{Backend, R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_fuzz::{Polynomial, Set, Small, observe, oracle, with_set};
use sntrup_kem::ParameterSet;

#[derive(Arbitrary, Debug)]
enum Operation {
    MultiplyInR3(Small, Small),
    MultiplyInRq(Polynomial, Polynomial),
    MultiplyBySmall(Polynomial, Small),
    InvertInR3(Small),
    InvertInRq(Polynomial),
    /// Of the first over the second. Their degrees say where the remainders' fall, and how far.
    InvertQuotient([(Polynomial, u16); 2]),
}

fuzz_target!(|input: (Set, Operation)| with_set!(input.0, check(&input.1)));

fn check<P: ParameterSet>(operation: &Operation) {
    let (p, q) = (P::Ring::P, P::Ring::Q);
    let big = |a: &Polynomial| Rq::<P::Ring>::from_coefficients(&a.coefficients(p, q)).unwrap();
    let small = |a: &Small| R3::<P::Ring>::from_coefficients(&a.coefficients(p)).unwrap();
    match operation {
        Operation::MultiplyInR3(a, b) => multiply_in_r3(&small(a), &small(b)),
        Operation::MultiplyInRq(a, b) => multiply_in_rq(&big(a), &big(b)),
        Operation::MultiplyBySmall(a, b) => multiply_by_small(&big(a), &small(b)),
        Operation::InvertInR3(a) => invert_in_r3(&small(a)),
        Operation::InvertInRq(a) => invert_in_rq(&big(a)),
        Operation::InvertQuotient(parts) => {
            let backend = Backend::detect();
            let [r, v] = parts
                .each_ref()
                .map(|part| Rq::<P::Ring>::from_coefficients(&cut(part, p, q)).unwrap());
            invert_in_rq(&r.mul(backend, &v.invert(backend)));
            let [r, v] = parts
                .each_ref()
                .map(|part| R3::<P::Ring>::from_coefficients(&cut(part, p, 3)).unwrap());
            invert_in_r3(&r.mul(backend, &v.invert(backend).unwrap_or(v)));
        }
    }
}

/// The polynomial without its terms from some degree up.
fn cut((a, degree): &(Polynomial, u16), p: usize, modulus: i16) -> Vec<i16> {
    let mut coefficients = a.coefficients(p, modulus);
    coefficients[usize::from(*degree) % p + 1..].fill(0);
    coefficients
}

fn multiply_in_r3<R: Ring>(a: &R3<R>, b: &R3<R>) {
    let expected = oracle::mul(a.coefficients(), b.coefficients(), 3);
    for backend in Backend::available() {
        for (name, product) in [
            ("default", a.mul(backend, b)),
            ("Karatsuba", karatsuba::mul(backend, a, b)),
            ("NTT", ntt::mul_small(backend, a, b)),
        ] {
            let product = observe(product.coefficients());
            assert_eq!(product, expected, "{name} on {backend}");
        }
    }
}

fn multiply_in_rq<R: Ring>(a: &Rq<R>, b: &Rq<R>) {
    let expected = oracle::mul(a.coefficients(), b.coefficients(), R::Q);
    for backend in Backend::available() {
        for (name, product) in [
            ("default", a.mul(backend, b)),
            ("Schönhage", schonhage::mul(backend, a, b)),
        ] {
            let product = observe(product.coefficients());
            assert_eq!(product, expected, "{name} on {backend}");
        }
    }
}

/// Also takes the default multiplier's other paths: a saved operand, a small factor, and a product
/// in R/q that is then reduced modulo 3, as in decapsulation.
fn multiply_by_small<R: Ring>(a: &Rq<R>, b: &R3<R>) {
    let expected = oracle::mul(a.coefficients(), b.coefficients(), R::Q);
    let mod_3 = Vec::from_iter(expected.iter().map(|&c| oracle::centre(c.into(), 3)));
    for backend in Backend::available() {
        let product = ntt::mul(backend, a, b);
        assert_eq!(
            observe(product.coefficients()),
            expected,
            "NTT on {backend}"
        );

        let (mut scratch, mut saved) = (zeros::<R::ProductRows>(), zeros());
        let mut ring = Arithmetic::<R>::new(backend, &mut scratch);
        ring.load(a).save(&mut saved);

        let (mut product, mut reduced) = (Rq::zero(), R3::zero());
        let mut loaded = ring.load(b);
        loaded.times(&saved, &mut product);
        assert_eq!(observe(product.coefficients()), expected, "{backend}");

        let mut loaded = ring.load(&Rq::from(b));
        loaded.times(&saved, &mut product);
        loaded.times(&saved, &mut reduced);
        assert_eq!(observe(product.coefficients()), expected, "{backend}");
        assert_eq!(observe(reduced.coefficients()), mod_3, "{backend}");
    }
}

fn invert_in_r3<R: Ring>(a: &R3<R>) {
    let invertible = oracle::gcd_mod_3(&oracle::trinomial(R::P), a.coefficients()).len() == 1;
    for backend in Backend::available() {
        assert_eq!(a.is_invertible(backend), invertible, "{backend}");
        let inverse = a.invert(backend);
        assert_eq!(inverse.is_some(), invertible, "{backend}");
        let (mut scratch, mut copy) = (zeros::<R::LightRows>(), a.clone());
        let tight = Arithmetic::<R>::new(backend, &mut scratch).invert_random_mod_3(&mut copy);
        assert_eq!(tight.as_deref(), inverse.as_ref(), "{backend}");
        if let Some(inverse) = inverse {
            assert_inverse(backend, a.coefficients(), inverse.coefficients(), 3);
        }
    }
}

fn invert_in_rq<R: Ring>(a: &Rq<R>) {
    let zero = vec![0; R::P];
    for backend in Backend::available() {
        let inverse = a.invert(backend);
        let (mut scratch, mut public) = (zeros::<R::InversionRows>(), Rq::zero());
        Arithmetic::<R>::new(backend, &mut scratch).invert_blinded(&mut a.clone(), &mut public);
        assert_eq!(public, inverse, "{backend}");
        if a.coefficients() == zero {
            assert_eq!(observe(inverse.coefficients()), zero, "{backend}");
        } else {
            assert_inverse(backend, a.coefficients(), inverse.coefficients(), R::Q);
        }
    }
}

/// Only one centred polynomial passes, so the back ends also agree with each other.
fn assert_inverse(backend: Backend, a: &[i16], inverse: &[i16], modulus: i16) {
    let inverse = observe(inverse);
    let centred = inverse.iter().all(|c| c.abs() <= modulus / 2);
    assert!(centred, "not centred on {backend}");
    let one = oracle::term(a.len(), 1, 0);
    assert_eq!(oracle::mul(a, &inverse, modulus), one, "{backend}");
}
