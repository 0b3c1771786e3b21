//! Inversion of a public element `a`, by Euclid's algorithm in Berlekamp and Massey's form.
//!
//! Each remainder is `t·a` for a *cofactor* `t`. Only the cofactors are kept. A step needs just the
//! two leading [digits](super::series) of each remainder, and those are dot products.

use super::field::{divide, raise, reduce, reduce_long, wide};
use super::inner::{OVERRUN, combine, two_dots};
use super::series::expand;
use crate::simd::Row;

/// The lanes of a cofactor: a zero, the coefficients, and room to overrun.
const fn cofactor_len(p: usize) -> usize {
    1 + p + OVERRUN
}

/// The scratch rows that [`invert`] needs: two cofactors, and the digits that they can meet.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    (3 * cofactor_len(p) + p).div_ceil(16)
}

struct Remainder<'a> {
    /// A zero, and then the cofactor's coefficients. They are at most `2Q/3` in size.
    cofactor: &'a mut [i16],
    /// The number of those that may be nonzero.
    len: usize,
    /// `p` less the remainder's degree. Its first nonzero digit is the one before this.
    depth: usize,
    /// That digit and the next, over 2³².
    lead: [i16; 2],
}

/// Writes the inverse of `input` to the first `P` lanes of `out`. Zero gives zero.
pub(crate) fn invert<const P: usize, const Q: i16>(
    input: &[Row],
    scratch: &mut [Row],
    out: &mut [Row],
) {
    let (len, out) = (cofactor_len(P), &mut out.as_flattened_mut()[..P]);
    let (cofactors, series) = scratch.as_flattened_mut()[..3 * len + P].split_at_mut(2 * len);
    expand::<P, Q>(input.as_flattened(), series);
    cofactors.fill(0);
    let (zero, one) = cofactors.split_at_mut(len);
    one[1] = 1;

    // The modulus, whose fraction is a whole 1, and `a`. The first turn exchanges them.
    let divisor = &mut Remainder {
        cofactor: zero,
        len: 0,
        depth: 0,
        lead: [reduce_long::<Q>(1), 0],
    };
    let dividend = &mut Remainder {
        cofactor: one,
        len: 1,
        depth: 1,
        lead: [0; 2],
    };
    while dividend.find_lead::<P, Q>(series) < P {
        if dividend.depth > divisor.depth {
            core::mem::swap(dividend, divisor);
        }
        dividend.cancel::<Q>(divisor);
    }
    // The remainder is now a constant, which is its one digit.
    out.copy_from_slice(&dividend.cofactor[1..=P]);
    divide::<Q>(out, raise::<Q>(raise::<Q>(dividend.lead[0])));
}

impl Remainder<'_> {
    /// Passes over digits that are zero, as far as the constant term. Returns the depth.
    #[inline(always)]
    fn find_lead<const P: usize, const Q: i16>(&mut self, series: &[i16]) -> usize {
        loop {
            let [a, b] = two_dots(&series[self.depth - 1..], (&self.cofactor[1..], self.len));
            self.lead = [reduce_long::<Q>(a), reduce_long::<Q>(b)];
            if self.lead[0] != 0 || self.depth == P {
                return self.depth;
            }
            self.depth += 1;
        }
    }

    /// Cancels two leading digits against a `divisor` of lower degree, or one if it has the same.
    #[inline(always)]
    fn cancel<const Q: i16>(&mut self, divisor: &Self) {
        let ([a0, a1], [b0, b1]) = (self.lead, divisor.lead);
        let gap = divisor.depth - self.depth;
        let (digits, shift, factors) = match gap {
            0 => (1, 0, [b0, 0, -a0]),
            _ => {
                let beta = wide(a0, b1) - wide(a1, b0);
                (
                    2,
                    gap - 1,
                    [
                        reduce::<Q>(wide(b0, b0)),
                        reduce::<Q>(-wide(a0, b0)),
                        reduce::<Q>(beta),
                    ],
                )
            }
        };
        (self.depth, self.len) = (self.depth + digits, self.len.max(divisor.len + gap));
        // The divisor is multiplied by x^shift too, so it does not reach these.
        let (low, high) = self.cofactor[1..].split_at_mut(shift);
        for coefficient in low {
            *coefficient = reduce::<Q>(wide(factors[0], *coefficient));
        }
        combine::<Q>((high, self.len - shift), divisor.cofactor, factors);
    }
}
