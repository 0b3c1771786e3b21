//! Multiplication in R/3 by Karatsuba's method, with one coefficient in each byte.
//!
//! This is the multiplier of section 3.2 of "OpenSSLNTRU: Faster post-quantum TLS key exchange".
//! It gives the same results as [`R3::mul`]. Coefficients are held as the *digits* 0, 1 and 2, and
//! the product in `(Z/3)[x]` is built in three tiers before it is reduced modulo `x^p − x − 1`.
//!
//! **Integers.** With `x = 256`, four digits make a 32-bit integer. A coefficient of the product
//! of two such polynomials is at most 16, so nothing carries and one integer multiplication
//! computes it. Sixteen of those make a 16×16 product, and a vector computes two at once.
//!
//! **Karatsuba.** Three products of half the length replace four:
//!
//! ```text
//! (a₀ + a₁t)(b₀ + b₁t) = a₀b₀ + ((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁)·t + a₁b₁·t²
//! ```
//!
//! **The five-way split.** At the top, five products of a third of the length replace nine. Write
//! the operands as `F₀ + F₁t + F₂t²` and `G₀ + G₁t + G₂t²` with `t = xⁿ`. Their product `H` has
//! degree 4 in `t`. Z/3 offers only the points 0, 1, −1 and ∞, so the fifth point is `t = x`:
//!
//! ```text
//! S = H(1) + H(−1)
//! D = H(1) − H(−1)
//! U = (S·x + D + H(x)/x) / (x² − 1) + H(0)/x − H(∞)·x
//! H = H(0) − (U + D)·t − (H(0) + S + H(∞))·t² + U·t³ + H(∞)·t⁴
//! ```
//!
//! Each division drops its remainder. The one by `x² − 1` is done in parallel, by halving.
//!
//! # Example
//!
//! ```
//! use sntrup_arith::{Backend, R3, Ring761, karatsuba};
//!
//! // x^380 · x^381 = x^761 = 1 + x
//! let (mut a, mut b) = ([0; 761], [0; 761]);
//! (a[380], b[381]) = (1, 1);
//! let a = R3::<Ring761>::from_coefficients(&a)?;
//! let b = R3::from_coefficients(&b)?;
//! let product = karatsuba::mul(Backend::detect(), &a, &b);
//! assert_eq!(product.coefficients()[..3], [1, 1, 0]);
//! # Ok::<(), sntrup_arith::Error>(())
//! ```

mod digits;
mod five_way;
mod two_way;

use self::digits::{add, carve};
use crate::secret::wipe::with_clean_stack;
use crate::simd::backend::dispatch;
use crate::simd::{Aligned, Bytes, Row, pass};
use crate::{Backend, R3, Ring, Ring761, Ring1277};

/// Clearing the scratch space is a fair part of the cost, so the two smallest rings get less.
const SHORT: usize = scratch_length(Ring761::P);
const LONG: usize = scratch_length(Ring1277::P);

/// Covers the stack that is used besides the scratch space.
const FRAMES: usize = 12 << 10;

/// The product of `a` and `b` in R/3, in constant time.
pub fn mul<R: Ring>(backend: Backend, a: &R3<R>, b: &R3<R>) -> R3<R> {
    if R::P <= Ring761::P {
        with_clean_stack::<{ SHORT + FRAMES }, _>(|| mul_with_scratch::<R, SHORT>(backend, a, b))
    } else {
        with_clean_stack::<{ LONG + FRAMES }, _>(|| mul_with_scratch::<R, LONG>(backend, a, b))
    }
}

#[inline(always)]
fn mul_with_scratch<R: Ring, const N: usize>(backend: Backend, a: &R3<R>, b: &R3<R>) -> R3<R> {
    let (mut product, Aligned(scratch)) = (R3::zero(), &mut Aligned([0; N]));
    mul_rows(
        backend,
        R::P,
        product.rows_mut(),
        a.rows(),
        b.rows(),
        scratch,
    );
    product
}

#[inline(never)]
fn mul_rows(
    backend: Backend,
    p: usize,
    product: &mut [Row],
    a: &[Row],
    b: &[Row],
    scratch: &mut [u8],
) {
    dispatch!(backend, |s| mul_coefficients(s, p, product, a, b, scratch));
}

/// Two operands, their full product, and room to compute it.
const fn scratch_length(p: usize) -> usize {
    2 * p.next_multiple_of(32) + five_way::product_length(p) + five_way::scratch_length(p)
}

/// Multiplies in R/3, in `scratch` that starts as zeros.
fn mul_coefficients<S: Bytes<Byte = u8>>(
    s: S,
    p: usize,
    product: &mut [Row],
    a: &[Row],
    b: &[Row],
    mut scratch: &mut [u8],
) {
    let [a_digits, b_digits] = carve(&mut scratch, p.next_multiple_of(32));
    to_digits(s, a_digits, a.as_flattened());
    to_digits(s, b_digits, b.as_flattened());
    mul_digits(s, p, a_digits, b_digits, scratch);
    from_digits(s, product.as_flattened_mut(), a_digits);
}

/// Multiplies `a` by `b` modulo `x^p − x − 1`. Both are `p` digits, then zeros to fill a row.
fn mul_digits<S: Bytes>(
    s: S,
    p: usize,
    a: &mut [S::Byte],
    b: &[S::Byte],
    mut scratch: &mut [S::Byte],
) {
    let [full] = carve(&mut scratch, five_way::product_length(p));
    five_way::mul(s, full, &a[..p], &b[..p], scratch);

    // x^p = 1 + x. The upper part has p − 1 digits, so one step is enough.
    a[..p].copy_from_slice(&full[..p]);
    add(s, a, &full[p..][..a.len()]);
    full[p - 1] = 0.into();
    add(s, a, &full[p - 1..][..a.len()]);
}

/// Takes −1, 0 and 1 to 2, 0 and 1.
fn to_digits<S: Bytes>(s: S, digits: &mut [u8], coefficients: &[i16]) {
    pass!(s, {
        for (digit, &c) in digits.iter_mut().zip(coefficients) {
            *digit = (c as u8 & 1).wrapping_add((c as u8 >> 1) & 1);
        }
    });
}

/// Undoes [`to_digits`].
fn from_digits<S: Bytes>(s: S, coefficients: &mut [i16], digits: &[u8]) {
    pass!(s, {
        for (c, &digit) in coefficients.iter_mut().zip(digits) {
            *c = i16::from(digit & 1).wrapping_sub(i16::from(digit >> 1));
        }
    });
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;
    use crate::simd::{ByteInterval, ByteRange};

    /// Runs the kernel on every pair of elements at once, in the least scratch space.
    #[test]
    fn no_byte_overflows_and_the_product_is_digits() {
        let digit = ByteRange { min: 0, max: 2 };
        for p in [653, 761, 857, 953, 1013, 1277] {
            let mut a = vec![digit; p];
            a.resize(p.next_multiple_of(32), 0.into());
            let b = a.clone();
            let mut scratch = vec![0.into(); scratch_length(p) - a.len() - b.len()];
            mul_digits(ByteInterval, p, &mut a, &b, &mut scratch);
            assert_eq!(a[..p], b[..p], "p = {p}");
        }
    }
}
