//! The loops of [`any`](super::any) on SSE2. They give the same bits.

#![expect(unsafe_code, reason = "vector intrinsics")]

use core::arch::x86_64::*;

use bytemuck::cast;

use super::TERMS;
use crate::ring::modulus::Modulus;

/// Calls intrinsics that take no pointer.
macro_rules! intrinsics {
    ($($body:tt)*) => {
        // SAFETY: this module is compiled only for targets that always have SSE2.
        unsafe { $($body)* }
    };
}

/// Four parts of `Σⱼ series[n + j]·b[j]`, for each of `N` values of `n`. `b` is whole vectors.
#[inline(always)]
fn parts<const N: usize>(series: &[i16], b: &[i16]) -> [__m128i; N] {
    let (series, mut sums) = (&series[..b.len() + N - 1], [cast([0; 4]); N]);
    for (i, b) in b.as_chunks::<8>().0.iter().enumerate() {
        unroll!(K in 0, N => {
            let digits = series[8 * i + K..][..8].as_chunks::<8>().0[0];
            sums[K] = intrinsics!(_mm_add_epi32(sums[K], _mm_madd_epi16(cast(digits), cast(*b))));
        });
    }
    sums
}

/// The sums of the two halves of `a` and of `b`, in turn.
#[inline(always)]
fn fold(a: __m128i, b: __m128i) -> __m128i {
    intrinsics!(_mm_add_epi32(
        _mm_unpacklo_epi32(a, b),
        _mm_unpackhi_epi32(a, b)
    ))
}

#[inline(always)]
pub(crate) fn block<const LEN: usize>(series: &[i16], b: &[i16; LEN], sums: &mut [i32; LEN]) {
    let series = &series[..2 * LEN];
    for (i, four) in sums.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let [a, b, c, d] = parts(&series[4 * i..], b);
        *four = cast(fold(fold(a, c), fold(b, d)));
    }
}

#[inline(always)]
pub(crate) fn two_dots(series: &[i16], (b, len): (&[i16], usize)) -> [i64; 2] {
    let mut totals = [0; 2];
    // Each lane has a quarter of the terms, and a fold joins two lanes.
    for (i, part) in b[..len.next_multiple_of(8)].chunks(2 * TERMS).enumerate() {
        let [first, second] = parts(&series[2 * TERMS * i..], part);
        let sums: [i32; 4] = cast(fold(first, second));
        unroll!(K in 0, 4 => totals[K & 1] += i64::from(sums[K]));
    }
    totals
}

#[inline(always)]
pub(crate) fn combine<const Q: i16>(
    (a, len): (&mut [i16], usize),
    b: &[i16],
    [gamma, alpha, beta]: [i16; 3],
) {
    let pairs = |pair: [i16; 2]| cast::<_, __m128i>([pair; 4]);
    let (gamma_beta, alpha_q) = (pairs([gamma, beta]), pairs([alpha, -Q]));
    // Montgomery's quotient needs only the low halves of the products.
    let over_q = [gamma, alpha, beta]
        .map(|factor| pairs([factor.wrapping_mul(const { Modulus::new(Q).inverse }); 2]));
    let vectors = a[..len.next_multiple_of(8)]
        .as_chunks_mut::<8>()
        .0
        .iter_mut();
    for ((out, below), b) in vectors
        .zip(b.as_chunks::<8>().0)
        .zip(b[1..].as_chunks::<8>().0)
    {
        let [a, below, b]: [__m128i; 3] = [cast(*out), cast(*below), cast(*b)];
        *out = cast(intrinsics! {
            let of_b = _mm_add_epi16(_mm_mullo_epi16(below, over_q[1]), _mm_mullo_epi16(b, over_q[2]));
            let quotient = _mm_add_epi16(_mm_mullo_epi16(a, over_q[0]), of_b);
            let low = _mm_add_epi32(
                _mm_madd_epi16(_mm_unpacklo_epi16(a, b), gamma_beta),
                _mm_madd_epi16(_mm_unpacklo_epi16(below, quotient), alpha_q),
            );
            let high = _mm_add_epi32(
                _mm_madd_epi16(_mm_unpackhi_epi16(a, b), gamma_beta),
                _mm_madd_epi16(_mm_unpackhi_epi16(below, quotient), alpha_q),
            );
            _mm_packs_epi32(_mm_srai_epi32::<16>(low), _mm_srai_epi32::<16>(high))
        });
    }
}
