//! A whole product in R/3, from coefficients to coefficients.

use super::digits::{add, carve};
use super::five_way;
use crate::simd::backend::{Backend, dispatch};
use crate::simd::{Bytes, Row, pass};

#[inline(never)]
pub(crate) fn mul_rows(
    backend: Backend,
    p: usize,
    product: &mut [Row],
    a: &[Row],
    b: &[Row],
    scratch: &mut [u8],
) {
    scratch.fill(0);
    dispatch!(backend, |s| mul_coefficients(s, p, product, a, b, scratch));
}

/// Two operands, their full product, and room to compute it.
pub(crate) const fn scratch_length(p: usize) -> usize {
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
