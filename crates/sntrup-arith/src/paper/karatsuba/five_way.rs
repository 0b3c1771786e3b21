//! One product of length `3n` from five of length `n + 1`, by evaluation at 0, 1, −1, `x` and ∞.

use super::digits::{add, carve, divide_by_x_squared_minus_1, sub};
use super::two_way::{self, STEP};
use crate::simd::Bytes;

/// The values of a polynomial in `t` at 0, 1, −1, `x` and ∞.
///
/// Each is followed by [`STEP`] zeros for each factor in it, so that it can be shifted or halved.
type Values<'a, B> = [&'a mut [B]; 5];

/// The length `n + 1` of the five products' operands.
///
/// The value at `x` is one digit longer than the parts, provided that the top part is one shorter.
const fn part_length(p: usize) -> usize {
    let mut length = STEP;
    while 3 * (length - 1) <= p {
        length += STEP;
    }
    length
}

/// The room for a product of `p` digits by `p` digits.
pub(super) const fn product_length(p: usize) -> usize {
    6 * part_length(p)
}

/// The scratch space that [`mul`] needs: five values of each operand and of the product, and more.
pub(super) const fn scratch_length(p: usize) -> usize {
    let length = part_length(p);
    (5 + 5 + 2 * 5) * (length + STEP) + two_way::scratch_length(length)
}

/// Multiplies digits in `(Z/3)[x]`. Both `product` and `scratch` start as zeros.
pub(super) fn mul<S: Bytes>(
    s: S,
    product: &mut [S::Byte],
    f: &[S::Byte],
    g: &[S::Byte],
    mut scratch: &mut [S::Byte],
) {
    let length = part_length(f.len());
    let mut f_at = carve(&mut scratch, length + STEP);
    let mut g_at = carve(&mut scratch, length + STEP);
    let mut h_at = carve(&mut scratch, 2 * (length + STEP));
    evaluate(s, &mut f_at, f, length - 1);
    evaluate(s, &mut g_at, g, length - 1);

    let ([h0, h1, h2, h3, h4], f, g) = (&mut h_at, f_at, g_at);
    two_way::mul_two(s, [h0, h1], [f[0], f[1]], [g[0], g[1]], length, scratch);
    two_way::mul_two(s, [h2, h3], [f[2], f[3]], [g[2], g[3]], length, scratch);
    two_way::mul_one(s, h4, f[4], g[4], length, scratch);
    interpolate(s, product, h_at, length - 1);
}

/// Evaluates `F₀ + F₁t + F₂t²`, into `values` that are all zeros.
fn evaluate<S: Bytes>(s: S, values: &mut Values<S::Byte>, f: &[S::Byte], n: usize) {
    let [at_0, at_1, at_minus_1, at_x, at_infinity] = values;
    at_0[..n].copy_from_slice(&f[..n]);
    at_1[..n].copy_from_slice(&f[n..2 * n]);
    at_infinity[..f.len() - 2 * n].copy_from_slice(&f[2 * n..]);
    let (f0, f1, f2) = (&at_0[..=n], &at_1[..=n], &at_infinity[..=n]);

    at_x[..=n].copy_from_slice(f0);
    add(s, &mut at_x[1..], f1);
    add(s, &mut at_x[2..], f2);

    at_minus_1[..=n].copy_from_slice(f0);
    add(s, at_minus_1, f2);
    sub(s, at_minus_1, f1);

    add(s, at_1, f0);
    add(s, at_1, f2);
}

/// Adds to `h` the polynomial with these `values`, by the formulas of the [parent module](super).
fn interpolate<S: Bytes>(s: S, h: &mut [S::Byte], values: Values<S::Byte>, n: usize) {
    let length = 2 * (n + 1);
    let [at_0, at_1, at_minus_1, at_x, at_infinity] = values;
    let (at_0_over_x, at_0) = (&at_0[1..=length], &at_0[..length]);
    let at_infinity = &at_infinity[..length];

    // In Z/3, D = S + H(−1).
    let (sum, difference) = (&mut at_1[..length], &mut at_minus_1[..length]);
    add(s, sum, difference);
    add(s, difference, sum);

    let dividend = &mut at_x[1..];
    add(s, dividend, difference);
    add(s, &mut dividend[1..], sum);
    divide_by_x_squared_minus_1(s, &mut dividend[..length]);
    let u = &mut dividend[2..];
    add(s, u, at_0_over_x);
    sub(s, &mut u[1..], at_infinity);
    let u = &u[..length];

    add(s, h, at_0);
    for term in [u, difference] {
        sub(s, &mut h[n..], term);
    }
    for term in [at_0, sum, at_infinity] {
        sub(s, &mut h[2 * n..], term);
    }
    add(s, &mut h[3 * n..], u);
    add(s, &mut h[4 * n..], at_infinity);
}
