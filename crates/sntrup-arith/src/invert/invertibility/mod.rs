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

use crate::loops::groups;
use crate::ring::trinomial::rows;
use crate::secret::declassify::{Fact, declassify};
use crate::simd::backend::{Backend, dispatch};
use crate::simd::{Lanes, OneRow, Row, RowWise, pass};

/// Digits computed in one group: two rows, packed into one.
const GROUP: usize = 32;
const MAX_DIGITS: usize = 3 * GROUP;

/// The series of `1/f` for one factor `f`. `T` is an array of [`series_len`] rows, or its slice.
#[expect(missing_debug_implementations, reason = "not reachable from outside")]
pub struct Series<T: ?Sized = [Row]> {
    degree: usize,
    /// `uₙ + 2¹³·uₙ₊₁₆`, with each `u` centred.
    packed: T,
}

pub(crate) const fn series_len(p: usize) -> usize {
    rows(p) + MAX_DIGITS / 16
}

impl<const N: usize> Series<[Row; N]> {
    /// Runs the shift register whose characteristic polynomial is `factor`.
    pub(crate) const fn new(factor: &str) -> Self {
        let factor = factor.as_bytes();
        let degree = factor.len() - 1;
        // One bit plane for each digit value keeps compile-time evaluation short.
        let mut taps = [[0u128; 7]; 3];
        each!(i in 0, degree => taps[(factor[i] - b'0') as usize][i / 128] |= 1 << (i % 128));
        let mut recent = [[0u128; 7]; 3];
        let mut packed = [[0; 16]; N];
        let mut digit = 1;
        each!(n in degree - 1, 16 * N => {
            let centred = [0, 1, -1][digit];
            packed[n / 16][n % 16] += centred;
            if n >= 16 {
                packed[n / 16 - 1][n % 16] += centred << 13;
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

impl Series {
    /// For each group of digits, the first row of `g` that counts, and the series from there on.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (usize, &[Row])> {
        (0..self.degree.min(MAX_DIGITS).div_ceil(GROUP)).map(|group| {
            // The series starts with degree − 1 zeros, which the low coefficients would meet.
            let first = 2 * (self.degree / GROUP).saturating_sub(group + 1);
            (first, &self.packed[first + 2 * group..])
        })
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

/// Tests the small polynomial `g`. Only the verdict steers a branch.
#[inline(never)]
pub(crate) fn test(backend: Backend, all: &[&Series], g: &[Row]) -> Verdict {
    // Whether every factor so far, among the short ones and the long ones, has left a digit.
    let mut coprime = [1; 2];
    for series in all {
        let mut total = 0;
        for (first, series) in series.groups() {
            let counts = dispatch!(backend, |s| count_digits(s, series, &g[first..]));
            total = counts.into_iter().fold(total, i16::wrapping_add);
        }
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

/// Counts, lane by lane, the nonzero digits in one group of the fractional part of `g/f`.
///
/// `g` has an even number of rows, and `series` starts at the group's first digit. Each half of a
/// packed sum is at most `p` in size, so eight times the sum has them 16 bits apart.
pub(crate) fn count_digits<S: RowWise>(
    s: S,
    series: &[Row<S::Lane>],
    g: &[Row<S::Lane>],
) -> Row<S::Lane> {
    pass!(s, {
        // Each row of a vector sums its own share of `g`.
        let mut sums = s.zero_sums();
        for (i, g) in groups(g, S::ROWS).enumerate() {
            let series = &series[S::ROWS * i..][..=S::ROWS];
            let windows = s.per_row(|row| &series[row..].as_chunks().0[0]);
            // A short chain of its own, which can overlap with the next.
            let mut part = s.zero_sums();
            unroll!(PAIR in 0, 8 => {
                let pairs = s.window_pairs(windows, 2 * PAIR);
                part = s.weigh_rows::<PAIR>((PAIR > 0).then_some(part), pairs, s.at(g, 0));
            });
            sums = s.add_sums(sums, part);
        }

        for _ in 0..3 {
            sums = s.add_sums(sums, sums);
        }
        let [low, high] = s.split_sums(sums);
        // A negative low half has borrowed from the high half.
        let high = s.sub(high, s.greater(s.splat(0), low));

        let narrow = s.narrow();
        let (mut counts, mut shares) = (narrow.splat(0), [[0.into(); 16]; 2]);
        for digits in [s.mul_high(low, s.splat(1 << 13)), high] {
            s.write(&mut shares, s.unweave(digits));
            let digits = narrow.add(narrow.load(&shares[0]), narrow.load(&shares[1]));
            counts = narrow.add(counts, narrow.abs(narrow.reduce_mod_3(digits)));
        }
        narrow.store(&mut shares[0], counts);
        shares[0]
    })
}
