//! Signed arithmetic modulo 12289.
//!
//! The paper's C works on unsigned values with a Montgomery radix of 2¹⁸. Lanes of 16 bits have the
//! high half of a product for free, so here values are signed and the radix is 2¹⁶.

use super::Q;
use crate::baselines::simd::{Row, Simd};

/// No reduction gives a larger absolute value.
pub const LOOSE: i16 = 9560;

/// `1/q` modulo 2¹⁶.
const Q_INVERSE: i16 = -12287;
const _: () = assert!(Q.wrapping_mul(Q_INVERSE) == 1);

/// 2¹⁶ modulo `q`.
pub const RADIX: i32 = (1 << 16) % Q as i32;

/// A constant for each lane, prepared for [`mul_by`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Factors {
    /// Times the radix, and centred.
    scaled: Row,
    /// That over `q`, modulo the radix.
    over_q: Row,
}

impl Factors {
    /// Prepares residues from 0 to `q − 1`.
    pub const fn new(residues: [i32; 16]) -> Self {
        let (mut scaled, mut over_q) = ([0; 16], [0; 16]);
        let mut i = 0;
        while i < 16 {
            scaled[i] = ((residues[i] * RADIX + Q as i32 / 2) % Q as i32) as i16 - Q / 2;
            over_q[i] = scaled[i].wrapping_mul(Q_INVERSE);
            i += 1;
        }
        Self { scaled, over_q }
    }
}

/// The product of any `a` and the constants. It is at most 9217.
#[inline(always)]
pub fn mul_by<S: Simd>(s: S, a: S::Vector, factors: &Factors) -> S::Vector {
    montgomery(s, a, s.load(&factors.scaled), s.load(&factors.over_q))
}

/// `ab/2¹⁶`. It is at most 7540 if the operands are at most [`LOOSE`].
#[inline(always)]
pub fn mul<S: Simd>(s: S, a: S::Vector, b: S::Vector) -> S::Vector {
    montgomery(s, a, b, s.times(b, Q_INVERSE))
}

/// Subtracts from `ab` the multiple of `q` that clears its low half, and returns the high half.
#[inline(always)]
fn montgomery<S: Simd>(s: S, a: S::Vector, b: S::Vector, b_over_q: S::Vector) -> S::Vector {
    let multiple = s.mul_high(s.mul(a, b_over_q), s.splat(Q));
    s.sub(s.mul_high(a, b), multiple)
}

/// Short Barrett reduction of any `a`, to at most [`LOOSE`].
///
/// The quotient is a single short product: `3a/2¹⁵` rounded, where the paper floors `5a/2¹⁶`.
#[inline(always)]
pub fn reduce<S: Simd>(s: S, a: S::Vector) -> S::Vector {
    s.sub(a, s.times(s.mul_round(a, s.splat(3)), Q))
}

/// The residue from 0 to `q − 1`, for `|a| < q`.
#[inline(always)]
pub fn canonical<S: Simd>(s: S, a: S::Vector) -> S::Vector {
    s.add(a, s.and(s.shift_right::<15>(a), s.splat(Q)))
}

#[cfg(test)]
mod tests {
    use sntrup_arith::Backend;

    use super::*;
    use crate::baselines::simd::{pass, with_simd};

    /// Applies `$operation` to every `i16` on every back end, and gives `$check` both lists.
    macro_rules! on_every_input {
        (|$s:ident, $a:ident| $operation:expr, $check:expr) => {
            for backend in Backend::available() {
                let mut results = INPUTS;
                let rows = results.as_chunks_mut().0;
                with_simd!(backend, |$s| pass!($s, {
                    for row in rows {
                        let $a = $s.load(row);
                        $s.store(row, $operation);
                    }
                }));
                $check(&INPUTS, &results);
            }
        };
    }

    static INPUTS: [i16; 1 << 16] = {
        let (mut inputs, mut i) = ([0; 1 << 16], 0);
        while i < inputs.len() {
            inputs[i] = i as i16;
            i += 1;
        }
        inputs
    };

    /// Checks that each `result·divisor ≡ input·factor`, and that no result exceeds `bound`.
    fn check(inputs: &[i16], results: &[i16], [factor, divisor]: [i32; 2], bound: i16) {
        // The products are below 2³⁰, and without overflow checks the loop vectorises.
        let wrong = inputs.iter().zip(results).fold(false, |wrong, (&a, &r)| {
            let error = (i32::from(a).wrapping_mul(factor))
                .wrapping_sub(i32::from(r).wrapping_mul(divisor));
            wrong | (error % i32::from(Q) != 0) | (r.unsigned_abs() > bound as u16)
        });
        assert!(!wrong, "times {factor}, over {divisor}");
    }

    #[test]
    fn barrett_reduces_every_input() {
        on_every_input!(|s, a| reduce(s, a), |a, r| check(a, r, [1, 1], LOOSE));
    }

    #[test]
    fn every_constant_multiplies_every_input() {
        for c in 0..Q.into() {
            let factors = &Factors::new([c; 16]);
            on_every_input!(|s, a| mul_by(s, a, factors), |a, r| check(
                a,
                r,
                [c, 1],
                9217
            ));
        }
    }

    #[test]
    fn every_loose_pair_multiplies() {
        for b in -LOOSE..=LOOSE {
            on_every_input!(|s, a| mul(s, a, s.splat(b)), |a: &[i16], r: &[i16]| {
                let loose = LOOSE as usize;
                for range in [0..loose + 1, a.len() - loose..a.len()] {
                    check(&a[range.clone()], &r[range], [b.into(), RADIX], 7540);
                }
            });
        }
    }

    #[test]
    fn canonical_gives_the_least_residue() {
        on_every_input!(|s, a| canonical(s, a), |a: &[i16], r: &[i16]| {
            for (a, r) in a.iter().zip(r).filter(|(a, _)| (1 - Q..Q).contains(a)) {
                assert_eq!(*r, a.rem_euclid(Q));
            }
        });
    }
}
