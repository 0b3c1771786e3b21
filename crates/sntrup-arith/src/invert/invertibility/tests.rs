//! Proves the table of factors and checks the kernel, with naive arithmetic on digits 0, 1 and 2.

use core::array::from_fn;
use std::vec;
use std::vec::Vec;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::factors::*;
use super::{GROUP, MAX_DIGITS, count_digits};
use crate::proof::RINGS;
use crate::ring::trinomial::rows;
use crate::simd::backend::dispatch;
use crate::{Backend, R3, Ring, Ring761};

type Poly = Vec<u8>;

const FACTORS: [(usize, &[&str]); 6] = [
    (653, &OF_653),
    (761, &OF_761),
    (857, &OF_857),
    (953, &OF_953),
    (1013, &OF_1013),
    (1277, &OF_1277),
];

fn parse(factor: &str) -> Poly {
    factor.bytes().map(|digit| digit - b'0').collect()
}

fn multiply(a: &[u8], b: &[u8]) -> Poly {
    let mut product = vec![0; a.len() + b.len() - 1];
    for (i, a) in a.iter().enumerate() {
        for (j, b) in b.iter().enumerate() {
            product[i + j] = (product[i + j] + a * b) % 3;
        }
    }
    product
}

/// The remainder without leading zeros. The divisor has none either.
fn remainder(mut a: Poly, divisor: &[u8]) -> Poly {
    while let Some(&top) = a.last() {
        if top != 0 {
            let Some(shift) = a.len().checked_sub(divisor.len()) else {
                break;
            };
            let factor = 2 * top * divisor[divisor.len() - 1];
            for (a, d) in a[shift..].iter_mut().zip(divisor) {
                // Overflow checks would keep the loop from being vectorised.
                *a = a.wrapping_add(factor.wrapping_mul(*d)) % 3;
            }
        }
        a.pop();
    }
    a
}

/// Ben-Or's test: no factor of degree `k` divides `f` unless `x^(3^k) − x` shares it.
fn is_irreducible(f: &[u8]) -> bool {
    let mut power = vec![0, 1];
    (0..(f.len() - 1) / 2).all(|_| {
        // Cubing spreads the coefficients, in characteristic 3.
        power = remainder(power.iter().flat_map(|&c| [c, 0, 0]).collect(), f);
        let mut difference = power.clone();
        difference.resize(difference.len().max(2), 0);
        difference[1] = (difference[1] + 2) % 3;
        let (mut a, mut b) = (f.to_vec(), remainder(difference, f));
        while !b.is_empty() {
            (b, a) = (remainder(a, &b), b);
        }
        a.len() == 1
    })
}

#[test]
fn factors_are_irreducible_and_multiply_to_the_modulus() {
    for (p, factors) in FACTORS {
        let mut product = vec![1];
        for factor in factors.iter().copied().map(parse) {
            assert_eq!(factor.last(), Some(&1));
            assert!(
                is_irreducible(&factor),
                "p = {p}, degree {}",
                factor.len() - 1
            );
            product = multiply(&product, &factor);
        }
        let mut modulus = vec![0; p + 1];
        (modulus[0], modulus[1], modulus[p]) = (2, 2, 1);
        assert_eq!(product, modulus, "p = {p}");
        assert!(!is_irreducible(&modulus));
    }
}

/// The digits of the fractional part of `g/f`, by long division.
fn fraction(g: &[u8], f: &[u8]) -> impl Iterator<Item = u8> {
    let mut rest = remainder(g.to_vec(), f);
    core::iter::repeat_with(move || {
        rest.insert(0, 0);
        let digit = rest.get(f.len() - 1).copied().unwrap_or(0);
        rest = remainder(rest.clone(), f);
        digit
    })
}

#[test]
fn every_digit_is_that_of_long_division() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for (tables, (p, factors)) in RINGS.into_iter().zip(FACTORS) {
        let mut random = || (0..p).map(|_| (rng.next_u32() % 3) as u8).collect();
        for g in [vec![1; p], vec![2; p], random(), random(), random()] {
            let mut poly = vec![[0; 16]; rows(p)];
            for (lane, &digit) in poly.as_flattened_mut().iter_mut().zip(&g) {
                *lane = [0, 1, -1][usize::from(digit)];
            }
            for (series, factor) in tables.series.iter().zip(factors) {
                let needed = series.degree.min(MAX_DIGITS).next_multiple_of(GROUP);
                let digits: Vec<_> = fraction(&g, &parse(factor)).take(needed).collect();
                let count = |d: &[u8], i: usize| i16::from(d[i] != 0) + i16::from(d[i + 16] != 0);
                let expected = digits.chunks(GROUP).map(|d| from_fn(|i| count(d, i)));
                for backend in Backend::with_twin() {
                    let found = series.groups().map(|(first, series)| {
                        dispatch!(backend, |s| count_digits(s, series, &poly[first..]))
                    });
                    assert!(found.eq(expected.clone()), "p = {p} on {backend}");
                }
            }
        }
    }
}

#[test]
fn a_short_remainder_by_a_long_factor_is_not_taken_for_zero() {
    let element = |digits: &[u8]| {
        let mut coefficients: Vec<_> = digits.iter().map(|&d| [0, 1, -1][usize::from(d)]).collect();
        coefficients.resize(Ring761::P, 0);
        R3::<Ring761>::from_coefficients(&coefficients).unwrap()
    };
    let multiple = multiply(&parse(OF_761[2]), &[1, 0, 2, 1, 1]);
    let mut neighbour = multiple.clone();
    neighbour[0] = (neighbour[0] + 1) % 3;
    for backend in Backend::available() {
        assert!(!element(&multiple).is_invertible(backend));
        assert!(element(&neighbour).is_invertible(backend));
    }
}

#[test]
fn the_likely_factors_leave_out_fewer_than_one_polynomial_in_100_000() {
    for tables in RINGS {
        let unlikely = &tables.series[super::likely_factors(tables.series).len()..];
        let share: f64 = unlikely
            .iter()
            .map(|series| 3f64.powi(-(series.degree as i32)))
            .sum();
        assert!(share < 1e-5, "p = {}", tables.plan.p);
    }
}
