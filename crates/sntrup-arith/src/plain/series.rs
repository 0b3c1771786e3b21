//! An element `a` as the fraction `a / (x^p − x − 1) = Σ sₙ·x⁻ⁿ⁻¹`, with the *digits* `sₙ`.
//!
//! Multiplying it by `b` and dropping the whole part gives the fraction of `a·b`. So digit `n` of a
//! product is the dot product `Σⱼ sₙ₊ⱼ·bⱼ`, and nothing is left to reduce.

use super::field::centre;

/// Fills `series` with the digits of the first `P` coefficients of `poly`.
pub(crate) fn expand<const P: usize, const Q: i16>(poly: &[i16], series: &mut [i16]) {
    for (digit, coefficient) in series.iter_mut().zip(poly[..P].iter().rev()) {
        *digit = *coefficient;
    }
    series[P - 1] = centre::<Q>(series[P - 1].wrapping_add(series[0]));
    for n in P..series.len() {
        series[n] = centre::<Q>(series[n - P].wrapping_add(series[n - P + 1]));
    }
}

/// Turns the first `P` digits of an element into its coefficients, with zeros after them.
pub(crate) fn contract<const P: usize, const Q: i16>(lanes: &mut [i16]) {
    let (digits, padding) = lanes.split_at_mut(P);
    digits[P - 1] = centre::<Q>(digits[P - 1].wrapping_sub(digits[0]));
    digits.reverse();
    padding.fill(0);
}
