//! The inversions that are sized for the usual degrees, on inputs that are built to leave them.

use chacha20::ChaCha12Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use sntrup_arith::internal::{Arithmetic, zeros};
use sntrup_arith::{Backend, R3, Ring, Rq};

use crate::inputs::extremes;
use crate::oracle::{self, term};

for_each_ring!(in_rq, in_r3);

/// A random polynomial of exactly this degree, as `p` coefficients.
fn random(rng: &mut ChaCha12Rng, p: usize, degree: usize, modulus: i16) -> Vec<i16> {
    let mut poly = term(p, 1, degree);
    poly[..degree].fill_with(|| oracle::centre(rng.next_u32().into(), modulus));
    poly
}

/// An element whose remainders fall by exactly `fall` from degree `from`.
///
/// That is `r/v`, where `r` is the lower remainder and `v` its cofactor, unless they share a factor.
fn with_fall(
    rng: &mut ChaCha12Rng,
    (p, modulus): (usize, i16),
    (from, fall): (usize, usize),
    invert: impl Fn(&[i16]) -> Option<Vec<i16>>,
) -> Vec<i16> {
    let mut attempt = || {
        let over_v = invert(&random(rng, p, p - from, modulus))?;
        let a = oracle::mul(&random(rng, p, from - fall, modulus), &over_v, modulus);
        let degrees = oracle::remainder_degrees(&a, modulus);
        let is_invertible = degrees.last() == Some(&0);
        (is_invertible && degrees.windows(2).any(|two| two == [from, from - fall])).then_some(a)
    };
    (0..100)
        .find_map(|_| attempt())
        .expect("most attempts succeed")
}

/// Each fall at the start, in the middle, across the middle, and at the end.
fn everywhere(p: usize, falls: &[usize]) -> Vec<(usize, usize)> {
    let places =
        |&fall: &usize| [p, p - 40, p / 2, (p + fall) / 2, fall + 1, fall].map(|from| (from, fall));
    falls.iter().flat_map(places).collect()
}

fn in_rq<R: Ring>() {
    let rng = &mut ChaCha12Rng::seed_from_u64(761);
    let element = |a: &[i16]| Rq::<R>::from_coefficients(a).unwrap();
    let invert = |a: &[i16]| Some(element(a).invert(Backend::detect()).coefficients().to_vec());
    // These meet every step of a hop, on both sides of the place where the halves meet.
    let near_the_middle = (R::P / 2 - 18..R::P / 2 + 12).map(|from| (from, 2));
    let falls = everywhere(R::P, &[2, 15, 31, 300])
        .into_iter()
        .chain(near_the_middle);
    let built = falls.map(|fall| with_fall(rng, (R::P, R::Q), fall, invert));
    // Sparse inputs take the most hops.
    let sparse = [1, 2, 14, 100, R::P / 2, R::P - 2].map(|degree| term(R::P, 1, degree));

    for a in built.chain(sparse).chain(extremes(R::P, R::Q / 2)) {
        let expected = invert(&a).unwrap();
        let one = term(R::P, a.iter().any(|&c| c != 0).into(), 0);
        assert!(oracle::mul(&a, &expected, R::Q) == one);
        for backend in Backend::with_twin() {
            let (mut scratch, mut inverse) = (zeros::<R::InversionRows>(), element(&a));
            let ring = &mut Arithmetic::<R>::new(backend, &mut scratch);
            // This leaves the scratch rows dirty.
            ring.sample_blind(&[1; 32], &mut Rq::zero());
            ring.invert_blinded(&mut element(&a), &mut inverse);
            assert!(inverse.coefficients() == expected, "on {backend}");
        }
    }
}

fn in_r3<R: Ring>() {
    let rng = &mut ChaCha12Rng::seed_from_u64(761);
    let element = |a: &[i16]| R3::<R>::from_coefficients(a).unwrap();
    let invert = |a: &[i16]| {
        Some(
            element(a)
                .invert(Backend::detect())?
                .coefficients()
                .to_vec(),
        )
    };
    // The room ends at 95, but is checked only now and then, so these meet every step between checks.
    let near_the_limit = (0..48).map(|i| (R::P / 2 + i, 96 + i % 3 * 16));
    let falls = everywhere(R::P, &[2, 95, 96, 300])
        .into_iter()
        .chain(near_the_limit);
    let built = falls.map(|fall| with_fall(rng, (R::P, 3), fall, invert));
    let factors = oracle::factors_mod_3(R::P).into_iter();
    let divisors = factors.map(|factor| oracle::mul(&vec![1; R::P], &factor, 3));

    for a in built.chain(divisors).chain(extremes(R::P, 1)) {
        let expected = invert(&a);
        match &expected {
            Some(inverse) => assert!(oracle::mul(&a, inverse, 3) == term(R::P, 1, 0)),
            None => assert_ne!(oracle::remainder_degrees(&a, 3).last(), Some(&0)),
        }
        for backend in Backend::with_twin() {
            let (mut scratch, mut poly) = (zeros::<R::LightRows>(), element(&a));
            let found = Arithmetic::<R>::new(backend, &mut scratch).invert_random_mod_3(&mut poly);
            let found = found.map(|inverse| inverse.coefficients());
            assert!(found == expected.as_deref(), "on {backend}");
        }
    }
}
