//! Proves the table of factors, with naive arithmetic on digits 0, 1 and 2.

use std::vec;
use std::vec::Vec;

use super::factors::*;
use crate::{Backend, R3, Ring, Ring761};

type Poly = Vec<u8>;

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
                *a = (*a + factor * d) % 3;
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
    let rings: [(usize, &[&str]); 6] = [
        (653, &OF_653),
        (761, &OF_761),
        (857, &OF_857),
        (953, &OF_953),
        (1013, &OF_1013),
        (1277, &OF_1277),
    ];
    for (p, factors) in rings {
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
    for tables in crate::proof::RINGS {
        let unlikely = &tables.series[super::likely_factors(tables.series).len()..];
        let share: f64 = unlikely
            .iter()
            .map(|series| 3f64.powi(-(series.degree as i32)))
            .sum();
        assert!(share < 1e-5, "p = {}", tables.plan.p);
    }
}
