//! The mixed-radix encoding of `p` digits with one bound.
//!
//! Each pass joins neighbouring digits, writes the low bytes of each pair, and leaves half as many
//! digits for the next. All bounds are known at compile time, and all digits but the last share
//! one. The loops work on sixteen pairs at a time, in plain Rust that the compiler vectorises.

use crate::simd::{Aligned, Row, Token, pass};

/// Room for the digits or the bytes of the largest ring, and for a last group to overrun.
const MAX_DIGITS: usize = 1280;
const MAX_BYTES: usize = 2067 + 32;
/// A pair sheds bytes until its bound is below this.
const LIMIT: u32 = 1 << 14;

/// The passes that encode one kind of polynomial.
pub(crate) struct Radix {
    /// What each digit stands for: `step·digit − offset`. The step is 1, or 3 for rounding.
    step: u16,
    offset: u16,
    passes: [Pass; 11],
    count: usize,
    /// The bound of the one digit left after the passes, and where its bytes start.
    top: (Divisor, usize),
    /// Bytes in an encoding.
    pub(crate) len: usize,
}

#[derive(Clone, Copy)]
struct Pass {
    digits: usize,
    /// The bound of every digit but the last, and the last one's.
    bounds: [Divisor; 2],
    /// Bytes written for a pair without the last digit, and for the pair with it.
    shed: [usize; 2],
    /// Where the pass's bytes start.
    start: usize,
}

/// Divides numbers below 2²⁹ by multiplying.
#[derive(Clone, Copy)]
struct Divisor {
    value: u32,
    reciprocal: u32,
    shift: u32,
}

impl Divisor {
    const fn new(value: u32) -> Self {
        let shift = 30 + value.ilog2();
        let reciprocal = (1u64 << shift).div_ceil(value as u64) as u32;
        Self {
            value,
            reciprocal,
            shift,
        }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    fn divide(self, n: u32) -> (u32, u32) {
        let quotient = ((u64::from(n) * u64::from(self.reciprocal)) >> self.shift) as u32;
        (quotient, n.wrapping_sub(quotient.wrapping_mul(self.value)))
    }
}

/// Sheds bytes from `bound` until it is below `limit`. Returns what is left and their number.
const fn shed(mut bound: u32, limit: u32) -> (u32, usize) {
    let mut bytes = 0;
    while bound >= limit {
        (bound, bytes) = (bound.div_ceil(256), bytes + 1);
    }
    (bound, bytes)
}

impl Radix {
    /// For centred coefficients modulo `q`, rounded to multiples of `step`.
    pub(crate) const fn new(p: usize, q: i16, step: u16) -> Self {
        let q = q as u16;
        let first = q.div_ceil(step) as u32;
        let (mut digits, mut bound, mut last) = (p, first, first);
        let unused = Pass {
            digits: 0,
            bounds: [Divisor::new(1); 2],
            shed: [0; 2],
            start: 0,
        };
        let (mut passes, mut count, mut start) = ([unused; 11], 0, 0);
        while digits > 1 {
            let bounds = [Divisor::new(bound), Divisor::new(last)];
            let (next, bytes) = shed(bound * bound, LIMIT);
            let paired = digits.is_multiple_of(2);
            let (next_last, last_bytes) = if paired {
                shed(bound * last, LIMIT)
            } else {
                (last, 0)
            };
            passes[count] = Pass {
                digits,
                bounds,
                shed: [bytes, last_bytes],
                start,
            };
            start += (digits - 1) / 2 * bytes + last_bytes;
            (digits, bound, last, count) = (digits.div_ceil(2), next, next_last, count + 1);
        }
        let len = start + shed(last, 2).1;
        assert!(p < MAX_DIGITS && len + 32 <= MAX_BYTES);
        Self {
            step,
            offset: q / 2,
            passes,
            count,
            top: (Divisor::new(last), start),
            len,
        }
    }
}

impl Pass {
    /// The number of pairs without the last digit.
    #[inline(always)]
    fn pairs(&self) -> usize {
        (self.digits - 1) >> 1
    }

    /// Where the bytes of the last digit's pair start.
    #[inline(always)]
    fn tail(&self) -> usize {
        self.start + self.pairs() * self.shed[0]
    }
}

/// Encodes centred coefficients to `radix.len` bytes, rounding each to the nearest step.
pub(crate) fn encode<S: Token>(s: S, radix: &Radix, poly: &[Row], out: &mut [u8]) {
    pass!(s, {
        let Aligned(digits) = &mut Aligned([0u16; MAX_DIGITS]);
        let bytes = &mut [0; MAX_BYTES];
        for (digit, coefficient) in digits.iter_mut().zip(poly.as_flattened()) {
            let raised = coefficient.cast_unsigned().wrapping_add(radix.offset);
            // Multiplying by ⌈2¹⁶/3⌉ divides numbers below 2¹⁵ exactly.
            let third = (u32::from(raised.wrapping_add(1)).wrapping_mul(21846) >> 16) as u16;
            *digit = if radix.step == 1 { raised } else { third };
        }

        for pass in &radix.passes[..radix.count] {
            let (pairs, bound) = (pass.pairs(), pass.bounds[0].value);
            let high = if pass.digits & 1 == 0 {
                digits[2 * pairs + 1]
            } else {
                0
            };
            let last = join(digits[2 * pairs], high, bound);
            match pass.shed[0] {
                0 => join_pairs::<0>(bound, pairs, digits, &mut bytes[pass.start..]),
                1 => join_pairs::<1>(bound, pairs, digits, &mut bytes[pass.start..]),
                _ => join_pairs::<2>(bound, pairs, digits, &mut bytes[pass.start..]),
            }
            // Later passes overwrite whatever goes past this one's bytes.
            bytes[pass.tail()..][..4].copy_from_slice(&last.to_le_bytes());
            digits[pairs] = (last >> (8 * pass.shed[1])) as u16;
        }
        bytes[radix.top.1..][..2].copy_from_slice(&digits[0].to_le_bytes());
        out.copy_from_slice(&bytes[..radix.len]);
    });
}

#[inline(always)]
fn join(low: u16, high: u16, bound: u32) -> u32 {
    u32::from(high).wrapping_mul(bound).wrapping_add(low.into())
}

#[inline(always)]
fn join_pairs<const SHED: usize>(bound: u32, pairs: usize, digits: &mut [u16], bytes: &mut [u8]) {
    for first in (0..pairs).step_by(16) {
        let mut values = [0; 16];
        for (value, &[low, high]) in values
            .iter_mut()
            .zip(digits[2 * first..][..32].as_chunks().0)
        {
            *value = join(low, high, bound);
        }
        let (digits, bytes) = (
            &mut digits[first..][..16],
            &mut bytes[SHED * first..][..SHED * 16],
        );
        for (i, value) in values.into_iter().enumerate() {
            bytes[SHED * i..][..SHED].copy_from_slice(&value.to_le_bytes()[..SHED]);
            digits[i] = (value >> (8 * SHED)) as u16;
        }
    }
}

/// Decodes any `radix.len` bytes to centred coefficients, with zeros after the `p`th.
pub(crate) fn decode<S: Token>(s: S, radix: &Radix, encoded: &[u8], out: &mut [Row]) {
    pass!(s, {
        let Aligned(digits) = &mut Aligned([0u16; MAX_DIGITS]);
        let bytes = &mut [0; MAX_BYTES];
        bytes[..radix.len].copy_from_slice(encoded);

        let (bound, start) = radix.top;
        digits[0] = bound.divide(append(0, &bytes[start..], 2)).1 as u16;
        for pass in radix.passes[..radix.count].iter().rev() {
            let (pairs, [bound, last_bound]) = (pass.pairs(), pass.bounds);
            let last = append(digits[pairs], &bytes[pass.tail()..], pass.shed[1]);
            match pass.shed[0] {
                0 => split_pairs::<0>(bound, pairs, digits, &bytes[pass.start..]),
                1 => split_pairs::<1>(bound, pairs, digits, &bytes[pass.start..]),
                _ => split_pairs::<2>(bound, pairs, digits, &bytes[pass.start..]),
            }
            if pass.digits & 1 == 0 {
                let (high, low) = bound.divide(last);
                digits[2 * pairs] = low as u16;
                digits[2 * pairs + 1] = last_bound.divide(high).1 as u16;
            } else {
                digits[2 * pairs] = last as u16;
            }
        }

        let lanes = out.as_flattened_mut();
        for (lane, digit) in lanes.iter_mut().zip(&*digits) {
            *lane = digit
                .wrapping_mul(radix.step)
                .wrapping_sub(radix.offset)
                .cast_signed();
        }
        lanes[radix.passes[0].digits..].fill(0);
    });
}

/// `digit` with the first `count` of `bytes` below it, for a `count` up to 2.
#[inline(always)]
fn append(digit: u16, bytes: &[u8], count: usize) -> u32 {
    let low = u32::from(u16::from_le_bytes([bytes[0], bytes[1]])) & ((1 << (8 * count)) - 1);
    (u32::from(digit) << (8 * count)) | low
}

#[inline(always)]
fn split_pairs<const SHED: usize>(bound: Divisor, pairs: usize, digits: &mut [u16], bytes: &[u8]) {
    // Going down, a group never overwrites digits that are still to be read.
    for group in (0..pairs.div_ceil(16)).rev() {
        let first = 16 * group;
        let (upper, bytes) = (&digits[first..][..16], &bytes[SHED * first..][..SHED * 16]);
        let mut values = [0; 16];
        for (i, value) in values.iter_mut().enumerate() {
            let mut low = [0; 4];
            low[..SHED].copy_from_slice(&bytes[SHED * i..][..SHED]);
            *value = (u32::from(upper[i]) << (8 * SHED)) | u32::from_le_bytes(low);
        }
        for (pair, value) in digits[2 * first..][..32]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(values)
        {
            // The shed bytes can take the quotient past the bound, but never to twice the bound.
            let (high, low) = bound.divide(value);
            *pair = [low as u16, high.min(high.wrapping_sub(bound.value)) as u16];
        }
    }
}
