//! The mixed-radix encoding of `p` digits with one bound.
//!
//! Each pass joins neighbouring digits, writes the low bytes of each pair, and leaves half as many
//! digits for the next. All bounds are known at compile time, and all digits but the last share
//! one. The loops work on a vector of pairs at a time, in plain Rust that the compiler vectorises.

use core::hint::black_box;

use bytemuck::cast_slice_mut;

use crate::simd::backend::entry;
use crate::simd::{Row, RowWise, pass};

/// A pair sheds bytes until its bound is below this.
const LIMIT: u32 = 1 << 14;
/// Fewer pairs than this are quicker one by one than through the latency of a vector.
const FEW: usize = 8;
/// The bytes that a last group of pairs may touch past the end of an encoding.
const OVERRUN: usize = 64;

/// The scratch rows that the codec needs: half for whole groups of digits, and half for the bytes.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    8 * p.div_ceil(64)
}

entry!(encode_on = encode(radix: &Radix, poly: &[Row], scratch: &mut [Row], out: &mut [u8]));
entry!(decode_on = decode(radix: &Radix, encoded: &[u8], scratch: &mut [Row], out: &mut [Row]));

/// The passes that encode one kind of polynomial.
#[expect(missing_debug_implementations, reason = "not reachable from outside")]
pub struct Radix {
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
    /// Where the pass's bytes start.
    start: usize,
    /// Splits a pair without the last digit.
    pair: Divisor,
    /// Splits the last digit's pair, if it has one.
    last_pair: Divisor,
    /// Reduces the last digit.
    last: Divisor,
}

/// Divides a digit with `shed` bytes below it by `bound`, in 16-bit arithmetic.
#[derive(Clone, Copy)]
struct Divisor {
    bound: u16,
    shed: usize,
    /// `256^shed / bound`, before and after the point.
    whole: u16,
    fraction: u16,
    /// `1 / bound`, after the point.
    reciprocal: u16,
}

impl Divisor {
    const fn new(bound: u32, shed: usize) -> Self {
        assert!(bound > 1 && bound < LIMIT && shed <= 2);
        let ratio = (1 << (16 + 8 * shed)) / bound as u64;
        Self {
            bound: bound as u16,
            shed,
            whole: (ratio >> 16) as u16,
            fraction: ratio as u16,
            reciprocal: ((1 << 16) / bound) as u16,
        }
    }

    /// The remainder and the quotient, which is below 2¹⁶. `digit` is below [`LIMIT`].
    #[inline(always)]
    fn divide(self, digit: u16, bytes: u16, shed: usize) -> [u16; 2] {
        // Truncation loses less than 4 from the quotient, so the remainder fits 16 bits.
        let mut quotient = (digit.wrapping_mul(self.whole))
            .wrapping_add(mul_high(digit, self.fraction))
            .wrapping_add(mul_high(bytes, self.reciprocal));
        let low_half = (u32::from(digit) << (8 * shed)) as u16 | bytes;
        let mut remainder = low_half.wrapping_sub(quotient.wrapping_mul(self.bound));
        for times in [2, 1] {
            let less = remainder.min(remainder.wrapping_sub(self.bound.wrapping_mul(times)));
            quotient = quotient.wrapping_add(if less == remainder { 0 } else { times });
            remainder = less;
        }
        [remainder, quotient]
    }

    /// The two digits of a pair whose digits both have this bound.
    #[inline(always)]
    fn split(self, digit: u16, bytes: u16, shed: usize) -> [u16; 2] {
        // The shed bytes can take the quotient past the bound, but never to twice the bound.
        let [low, high] = self.divide(digit, bytes, shed);
        [low, high.min(high.wrapping_sub(self.bound))]
    }
}

#[inline(always)]
fn mul_high(a: u16, b: u16) -> u16 {
    (u32::from(a).wrapping_mul(b.into()) >> 16) as u16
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
        let any = Divisor::new(first, 0);
        let mut passes = [Pass {
            digits,
            start: 0,
            pair: any,
            last_pair: any,
            last: any,
        }; 11];
        let (mut count, mut start) = (0, 0);
        while digits > 1 {
            let (next, bytes) = shed(bound * bound, LIMIT);
            let (next_last, last_bytes) = if digits.is_multiple_of(2) {
                shed(bound * last, LIMIT)
            } else {
                (last, 0)
            };
            passes[count] = Pass {
                digits,
                start,
                pair: Divisor::new(bound, bytes),
                last_pair: Divisor::new(bound, last_bytes),
                last: Divisor::new(last, 0),
            };
            start += (digits - 1) / 2 * bytes + last_bytes;
            (digits, bound, last, count) = (digits.div_ceil(2), next, next_last, count + 1);
        }
        let len = start + shed(last, 2).1;
        assert!(len + OVERRUN <= 16 * scratch_rows(p));
        Self {
            step,
            offset: q / 2,
            passes,
            count,
            top: (Divisor::new(last, 0), start),
            len,
        }
    }

    /// The places for the digits and for the bytes.
    #[inline(always)]
    fn carve<'a>(&self, scratch: &'a mut [Row]) -> (&'a mut [u16], &'a mut [u8]) {
        let (digits, bytes) = scratch.split_at_mut(scratch_rows(self.passes[0].digits) >> 1);
        (
            cast_slice_mut(digits),
            &mut cast_slice_mut(bytes)[..self.len + OVERRUN],
        )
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
        self.start + self.pairs() * self.pair.shed
    }
}

/// Encodes centred coefficients to `radix.len` bytes, rounding each to the nearest step.
fn encode<S: RowWise>(s: S, radix: &Radix, poly: &[Row], scratch: &mut [Row], out: &mut [u8]) {
    let (digits, bytes) = radix.carve(scratch);
    pass!(s, {
        for (digit, coefficient) in digits.iter_mut().zip(poly.as_flattened()) {
            let raised = coefficient.cast_unsigned().wrapping_add(radix.offset);
            // Multiplying by ⌈2¹⁶/3⌉ divides numbers below 2¹⁵ exactly.
            let third = mul_high(raised.wrapping_add(1), 21846);
            *digit = if radix.step == 1 { raised } else { third };
        }

        for pass in &radix.passes[..radix.count] {
            let (pairs, bound) = (pass.pairs(), pass.pair.bound.into());
            let high = if pass.digits & 1 == 0 {
                digits[2 * pairs + 1]
            } else {
                0
            };
            let last = join(digits[2 * pairs], high, bound);
            match pass.pair.shed {
                shed if !S::UNROLLS => {
                    join_singly(shed, bound, pairs, digits, &mut bytes[pass.start..])
                }
                0 => join_pairs::<S, 0>(bound, pairs, digits, &mut bytes[pass.start..]),
                1 => join_pairs::<S, 1>(bound, pairs, digits, &mut bytes[pass.start..]),
                _ => join_pairs::<S, 2>(bound, pairs, digits, &mut bytes[pass.start..]),
            }
            // Later passes overwrite whatever goes past this one's bytes.
            bytes[pass.tail()..][..4].copy_from_slice(&last.to_le_bytes());
            digits[pairs] = (last >> (8 * pass.last_pair.shed)) as u16;
        }
        bytes[radix.top.1..][..2].copy_from_slice(&digits[0].to_le_bytes());
        out.copy_from_slice(&bytes[..radix.len]);
    });
}

#[inline(always)]
fn join(low: u16, high: u16, bound: u32) -> u32 {
    u32::from(high).wrapping_mul(bound).wrapping_add(low.into())
}

/// The next pair, or the next pass, overwrites any byte that is not shed.
#[inline(always)]
fn join_singly(shed: usize, bound: u32, pairs: usize, digits: &mut [u16], bytes: &mut [u8]) {
    for i in 0..pairs {
        let value = join(digits[2 * i], digits[2 * i + 1], bound);
        bytes[shed * i..][..2].copy_from_slice(&(value as u16).to_le_bytes());
        digits[i] = (value >> (8 * shed)) as u16;
    }
}

#[inline(always)]
fn join_pairs<S: RowWise, const SHED: usize>(
    bound: u32,
    pairs: usize,
    digits: &mut [u16],
    bytes: &mut [u8],
) {
    if pairs < FEW {
        return join_singly(SHED, bound, pairs, digits, bytes);
    }
    let n = 16 * S::ROWS;
    for first in (0..pairs).step_by(n) {
        let values = &mut [0; 32][..n];
        for (value, &[low, high]) in values
            .iter_mut()
            .zip(digits[2 * first..][..2 * n].as_chunks().0)
        {
            *value = join(low, high, bound);
        }
        let (digits, bytes) = (
            &mut digits[first..][..n],
            &mut bytes[SHED * first..][..SHED * n],
        );
        for (i, value) in values.iter().enumerate() {
            bytes[SHED * i..][..SHED].copy_from_slice(&value.to_le_bytes()[..SHED]);
        }
        for (digit, value) in digits.iter_mut().zip(values) {
            *digit = (*value >> (8 * SHED)) as u16;
        }
    }
}

/// Decodes any `radix.len` bytes to centred coefficients, with zeros after the `p`th.
///
/// The bytes are public: this compares them.
fn decode<S: RowWise>(s: S, radix: &Radix, encoded: &[u8], scratch: &mut [Row], out: &mut [Row]) {
    let (digits, bytes) = radix.carve(scratch);
    pass!(s, {
        // A group that overruns must not compare a secret that an earlier step left.
        digits.fill(0);
        bytes[radix.len..].fill(0);
        bytes[..radix.len].copy_from_slice(encoded);

        let (top, start) = radix.top;
        digits[0] = top.divide(0, read(&bytes[start..], 2), 2)[0];
        for pass in radix.passes[..radix.count].iter().rev() {
            let pairs = pass.pairs();
            let last = digits[pairs];
            match pass.pair.shed {
                shed if !S::UNROLLS => {
                    split_singly(shed, pass.pair, pairs, digits, &bytes[pass.start..])
                }
                0 => split_pairs::<S, 0>(pass.pair, pairs, digits, &bytes[pass.start..]),
                1 => split_pairs::<S, 1>(pass.pair, pairs, digits, &bytes[pass.start..]),
                _ => split_pairs::<S, 2>(pass.pair, pairs, digits, &bytes[pass.start..]),
            }
            if pass.digits & 1 == 0 {
                let shed = pass.last_pair.shed;
                let [low, high] =
                    pass.last_pair
                        .divide(last, read(&bytes[pass.tail()..], shed), shed);
                digits[2 * pairs] = low;
                digits[2 * pairs + 1] = pass.last.divide(0, high, 2)[0];
            } else {
                digits[2 * pairs] = last;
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

/// The first `count` of `bytes` as a number, for a `count` up to 2.
#[inline(always)]
fn read(bytes: &[u8], count: usize) -> u16 {
    match count {
        0 => 0,
        1 => bytes[0].into(),
        _ => u16::from_le_bytes([bytes[0], bytes[1]]),
    }
}

/// Going down, no pair overwrites a digit that is still to be read.
#[inline(always)]
fn split_singly(shed: usize, divisor: Divisor, pairs: usize, digits: &mut [u16], bytes: &[u8]) {
    for i in (0..pairs).rev() {
        let pair = divisor.split(digits[i], read(&bytes[shed * i..], shed), shed);
        digits[2 * i..][..2].copy_from_slice(&pair);
    }
}

#[inline(always)]
fn split_pairs<S: RowWise, const SHED: usize>(
    divisor: Divisor,
    pairs: usize,
    digits: &mut [u16],
    bytes: &[u8],
) {
    if pairs < FEW {
        return split_singly(SHED, divisor, pairs, digits, bytes);
    }
    let n = 16 * S::ROWS;
    let constants = [[divisor.fraction; 32], [divisor.reciprocal; 32]];
    for group in (0..(pairs + n - 1) >> n.ilog2()).rev() {
        // Given constants that it can hoist, the compiler widens the high multiplications.
        let [fractions, reciprocals] = black_box(&constants);
        let first = n * group;
        let (upper, bytes) = (&digits[first..][..n], &bytes[SHED * first..][..SHED * n]);
        let split = &mut [[0; 2]; 32][..n];
        for (i, pair) in split.iter_mut().enumerate() {
            let divisor = Divisor {
                fraction: fractions[i],
                reciprocal: reciprocals[i],
                ..divisor
            };
            *pair = divisor.split(upper[i], read(&bytes[SHED * i..], SHED), SHED);
        }
        digits[2 * first..][..2 * n].copy_from_slice(split.as_flattened());
    }
}
