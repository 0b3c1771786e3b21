//! The inner loops for any CPU.

use super::TERMS;
use crate::plain::field::{reduce, wide};

/// `Σⱼ series[n + j]·b[j]` for `N` values of `n`, which share their loads. `b` is whole groups of four,
/// and `series` has one more.
#[inline(always)]
fn dots<const N: usize>(series: &[i16], b: &[i16]) -> [i32; N] {
    let (groups, mut sums) = (series.as_chunks::<4>().0, [0i32; N]);
    for ((b, this), next) in b.as_chunks::<4>().0.iter().zip(groups).zip(&groups[1..]) {
        unroll!(J in 0, 4 => unroll!(K in 0, N => {
            let digit = if J + K < 4 { this } else { next }[(J + K) & 3];
            sums[K] = sums[K].wrapping_add(wide(digit, b[J]));
        }));
    }
    sums
}

/// Writes `Σⱼ series[n + j]·b[j]` for each `n`. Both are centred, and `series` is twice as long.
#[inline(always)]
pub(crate) fn block<const LEN: usize>(series: &[i16], b: &[i16; LEN], sums: &mut [i32; LEN]) {
    let series = &series[..2 * LEN];
    for (i, four) in sums.as_chunks_mut().0.iter_mut().enumerate() {
        *four = dots::<4>(&series[4 * i..][..LEN + 4], b);
    }
}

/// The first two such sums, for a public `b` of `len` coefficients and then zeros. It is at most `2q/3`.
#[inline(always)]
pub(crate) fn two_dots(series: &[i16], (b, len): (&[i16], usize)) -> [i64; 2] {
    let mut totals = [0; 2];
    for (i, part) in b[..len.next_multiple_of(4)].chunks(TERMS).enumerate() {
        let sums = dots::<2>(&series[TERMS * i..], part);
        unroll!(K in 0, 2 => totals[K] += i64::from(sums[K]));
    }
    totals
}

/// `a ← (γ·a + (α·x + β)·b) / 2¹⁶`, for `len` coefficients. `b` starts one lane below its constant term.
///
/// The factors are at most `2Q/3` in size. Coefficients that are stay so.
#[inline(never)]
pub(crate) fn combine<const Q: i16>(
    (a, len): (&mut [i16], usize),
    b: &[i16],
    [gamma, alpha, beta]: [i16; 3],
) {
    for ((a, below), b) in a[..len].iter_mut().zip(b).zip(&b[1..]) {
        let of_b = wide(alpha, *below).wrapping_add(wide(beta, *b));
        *a = reduce::<Q>(wide(gamma, *a).wrapping_add(of_b));
    }
}
