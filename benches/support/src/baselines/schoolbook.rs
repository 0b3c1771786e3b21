//! The plain definition of each product, for the tests and the benchmark to check against.
//!
//! This is slow, and not constant-time.

use crate::baselines::{newhope, ntru743};

/// What [`ntru743::mul`] must give.
pub fn ntru743(a: &[i16], b: &[i16]) -> Vec<i16> {
    mul(a, b, &[1], ntru743::Q)
}

/// What [`newhope::mul`] must give.
pub fn newhope(a: &[i16], b: &[i16]) -> Vec<i16> {
    mul(a, b, &[-1], newhope::Q)
}

/// The centred product in NTRU Prime's ring with the modulus `q`, which may be 3.
pub fn ntru_prime(a: &[i16], b: &[i16], q: i16) -> Vec<i16> {
    let centre = |c| if c > q / 2 { c - q } else { c };
    mul(a, b, &[1, 1], q).into_iter().map(centre).collect()
}

/// The product modulo `x^n − low(x)` and `q`, from 0 to `q − 1`. Each operand has `n` coefficients.
fn mul(a: &[i16], b: &[i16], low: &[i64], q: i16) -> Vec<i16> {
    let n = a.len();
    let mut product = vec![0; n + b.len()];
    for (i, &a) in a.iter().enumerate() {
        for (sum, &b) in product[i..].iter_mut().zip(b) {
            *sum += i64::from(a) * i64::from(b);
        }
    }
    for i in (n..product.len()).rev() {
        for (j, term) in low.iter().enumerate() {
            product[i - n + j] += term * product[i];
        }
    }
    let residue = |sum: &i64| sum.rem_euclid(q.into()) as i16;
    product[..n].iter().map(residue).collect()
}
