//! The invertibility test in R/3, by remainders.
//!
//! `g` is invertible exactly if no irreducible factor `f` of `x^p − x − 1` divides it. As in
//! Barrett reduction, multiply `g` by the series `1/f = Σ uₙ·x⁻ⁿ⁻¹`. The fractional part of the
//! product is `(g mod f)/f`, and its digits are `Σⱼ gⱼ·uⱼ₊ₖ`. The first `k` digits vanish exactly if
//! the top `k` coefficients of the remainder do, so neither the quotient nor its product with `f`
//! is needed.
//!
//! At most [`MAX_DIGITS`] digits are computed for a factor. They all vanish on a `3⁻⁹⁶` share of
//! the inputs that a longer factor does not divide, and the caller decides those by inverting.

pub(crate) mod factors;
#[cfg(test)]
mod tests;

use crate::secret::declassify::{Fact, declassify};
use crate::simd::backend::{Backend, dispatch_narrow};
use crate::simd::{OneRow, Row, pass};

/// Digits computed in one group: sixteen lanes, with two digits packed in each.
const GROUP: usize = 32;
const MAX_DIGITS: usize = 3 * GROUP;

/// The series of `1/f` for one factor `f`. `T` is an array of [`series_len`] lanes, or its slice.
pub(crate) struct Series<T: ?Sized = [i16]> {
    degree: usize,
    /// `uₙ + 2¹³·uₙ₊₁₆`, with each `u` centred.
    packed: T,
}

pub(crate) const fn series_len(p: usize) -> usize {
    p + MAX_DIGITS
}

impl<const N: usize> Series<[i16; N]> {
    /// Runs the shift register whose characteristic polynomial is `factor`.
    pub(crate) const fn new(factor: &str) -> Self {
        let factor = factor.as_bytes();
        let degree = factor.len() - 1;
        // One bit plane for each digit value keeps compile-time evaluation short.
        let mut taps = [[0u128; 7]; 3];
        each!(i in 0, degree => taps[(factor[i] - b'0') as usize][i / 128] |= 1 << (i % 128));
        let mut recent = [[0u128; 7]; 3];
        let mut packed = [0; N];
        let mut digit = 1;
        each!(n in degree - 1, N => {
            let centred = [0, 1, -1][digit];
            packed[n] += centred;
            if n >= 16 {
                packed[n - 16] += centred << 13;
            }
            recent[digit][degree / 128] |= 1 << (degree % 128);
            let mut sum = 0;
            each!(word in 0, degree / 128 + 1 => {
                let ones = (recent[1][word] >> 1) | (recent[1][word + 1] << 127);
                let twos = (recent[2][word] >> 1) | (recent[2][word + 1] << 127);
                (recent[1][word], recent[2][word]) = (ones, twos);
                sum += 2 * ((ones & taps[1][word]) | (twos & taps[2][word])).count_ones();
                sum += ((ones & taps[2][word]) | (twos & taps[1][word])).count_ones();
            });
            digit = sum as usize % 3;
        });
        Self { degree, packed }
    }
}

/// The factors that divide more than one polynomial in 10⁵. `all` is in order of degree.
pub(crate) fn likely_factors<'a>(all: &'a [&'a Series]) -> &'a [&'a Series] {
    &all[..all.partition_point(|series| series.degree <= 10)]
}

/// What the remainders say of a polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Invertible,
    Divisible,
    /// The remainder by a long factor starts with [`MAX_DIGITS`] zeros.
    Undecided,
}

/// Tests the small polynomial `g`, of degree below the odd `p`. Only the verdict steers a branch.
#[inline(never)]
pub(crate) fn test(backend: Backend, p: usize, all: &[&Series], g: &[Row]) -> Verdict {
    // Whether every factor so far, among the short ones and the long ones, has left a digit.
    let mut coprime = [1; 2];
    for series in all {
        let counts = dispatch_narrow!(backend, |s| count_digits(s, p, series, g));
        let total = counts.into_iter().fold(0, i16::wrapping_add);
        // Without the barrier, the optimiser turns this mask into a branch.
        let any = core::hint::black_box(total.wrapping_neg() >> 15);
        coprime[usize::from(series.degree > MAX_DIGITS)] &= any;
    }
    match coprime.map(|all| declassify(Fact::Invertibility, all)) {
        [true, true] => Verdict::Invertible,
        [true, false] => Verdict::Undecided,
        [false, _] => Verdict::Divisible,
    }
}

/// Counts, lane by lane, the nonzero digits at the start of the fractional part of `g/f`.
pub(crate) fn count_digits<S: OneRow>(
    s: S,
    p: usize,
    series: &Series,
    g: &[Row<S::Lane>],
) -> Row<S::Lane> {
    // The series starts with degree − 1 zeros, which the low coefficients would meet.
    let start = series.degree.saturating_sub(MAX_DIGITS + 1) & !1;
    let (g, packed) = (&g.as_flattened()[start..=p], &series.packed[start..]);
    match series.degree.div_ceil(GROUP) {
        1 => correlate::<S, 1>(s, packed, g),
        2 => correlate::<S, 2>(s, packed, g),
        _ => correlate::<S, 3>(s, packed, g),
    }
}

/// Each half of a packed sum is at most `p` in size, so eight times the sum has them 16 bits apart.
fn correlate<S: OneRow, const GROUPS: usize>(s: S, packed: &[i16], g: &[S::Lane]) -> Row<S::Lane> {
    pass!(s, {
        let zero = s.splat(0);
        let mut sums = [s.zero_sums(); GROUPS];
        let windows = packed.windows(GROUP * GROUPS - 15).step_by(2);
        for (pair, window) in g.as_chunks().0.iter().zip(windows) {
            let (weights, rows, next) = (
                s.load_weights(pair),
                window.as_chunks().0,
                window[1..].as_chunks().0,
            );
            unroll!(I in 0, GROUPS => {
                let terms = s.pair_neighbours(s.constant(&rows[2 * I]), s.constant(&next[2 * I]));
                sums[I] = s.weigh_onto(sums[I], terms, weights);
            });
        }

        let mut counts = zero;
        for mut sums in sums {
            for _ in 0..3 {
                sums = s.add_sums(sums, sums);
            }
            let [low, high] = s.split_sums(sums);
            // A negative low half has borrowed from the high half.
            let high = s.sub(high, s.greater(zero, low));
            for digit in [s.mul_high(low, s.splat(1 << 13)), high] {
                counts = s.add(counts, s.abs(s.reduce_mod_3(digit)));
            }
        }
        let mut row = [0.into(); 16];
        s.store(&mut row, counts);
        row
    })
}
