//! Inversion in R/3, bit-sliced.
//!
//! A coefficient is two bits in two planes: whether it is nonzero, and whether it is negative. The
//! sign of a zero means nothing. With `N` vectors in a plane, coefficient `i + N·(j + 8k)` is in
//! vector `i`, word `j`, at bit `31 − k`. Dividing by `x` then renames the vectors and rotates just
//! one.
//!
//! The steps start from `g + x²ᵖ⁻¹` in place of `g`. With `k` steps left they then hold `f + xᵏv` and
//! `g + xᵏr`. The added terms are too high to change a step. If there is an inverse, `f` ends as a
//! constant, with `v` right above it.

use super::reverse::reverse;
use crate::loops::groups_mut;
use crate::simd::backend::{Backend, dispatch};
use crate::simd::{Row, RowWise, Words, pass, step};

/// Vectors in each plane of `2p` coefficients.
pub(crate) const fn vectors(p: usize) -> usize {
    (2 * p).div_ceil(256)
}

/// The scratch rows that [`invert`] needs: one lane for each bit in the lower half of a plane.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    8 * vectors(p)
}

#[inline(never)]
pub(crate) fn invert_on<const P: usize, const N: usize>(
    backend: Backend,
    poly: &mut [i16],
    scratch: &mut [Row],
) -> i16 {
    // Most of a step does not shrink with fewer vectors, so wide ones gain nothing.
    dispatch!(backend, |s| invert::<_, P, N>(s.narrow(), poly, scratch))
}

/// 256 coefficients.
#[derive(Clone, Copy)]
struct Trits<S: Words<8>> {
    nonzero: S::Words,
    negative: S::Words,
}

/// A polynomial in memory: both planes, each word at the index of its first coefficient.
type Planes<const N: usize> = [[[u32; N]; 8]; 2];

/// Replaces the `P` small coefficients of `poly` with their inverse, and returns zero.
/// If there is no inverse, it returns something else, and `poly` is small and meaningless.
fn invert<S: Words<8>, const P: usize, const N: usize>(
    s: S,
    poly: &mut [i16],
    scratch: &mut [Row],
) -> i16 {
    let lanes = scratch[..8 * N].as_flattened_mut();

    lanes.fill(0);
    lanes[0] = 1;
    lanes[P - 1..=P].fill(-1);
    let mut f = slice::<S, N>(s, lanes);
    reverse(s, poly, lanes);
    lanes[P] = 0;
    let g = slice::<S, N>(s, lanes);

    let minus_delta = run_steps::<S, P, N>(s, &mut f, &g);
    unslice(s, &f, lanes);
    reverse(s, &lanes[1..=P], poly);
    minus_delta
}

/// Runs all divsteps from `δ = 1`. Replaces `poly`, the first `f`, with `1 + v/f₀`, and returns `−δ`.
fn run_steps<S: Words<8>, const P: usize, const N: usize>(
    s: S,
    poly: &mut [Trits<S>; N],
    g: &[Trits<S>; N],
) -> i16 {
    let (vector, top) = const {
        let (degree, mut words) = (2 * P - 1, [0; 8]);
        words[degree / N % 8] = 1 << (31 - degree / N / 8);
        (degree % N, words)
    };
    pass!(s, {
        let (mut f, mut g) = (*poly, *g);
        g[vector].nonzero = s.or32(g[vector].nonzero, s.load32(&top));
        let ones = s.splat32(u32::MAX);
        let mut minus_delta = ones;
        for _ in 0..2 * P - 1 {
            let (f0, g0) = (constant_term(s, f[0]), constant_term(s, g[0]));
            let swap = s.and32(s.spread_sign32(minus_delta), g0.nonzero);
            minus_delta = s.add32(s.xor32(minus_delta, swap), s.xor32(swap, ones));
            // g₀/f₀, as f₀ is ±1.
            let factor = Trits {
                nonzero: g0.nonzero,
                negative: s.xor32(g0.negative, f0.negative),
            };
            let lowest = sub_product(s, g[0], factor, f[0]);
            f[0] = select(s, swap, g[0], f[0]);
            unroll!(I in 0, N - 1 => step!(s, {
                g[I] = sub_product(s, g[I + 1], factor, f[I + 1]);
                f[I + 1] = select(s, swap, g[I + 1], f[I + 1]);
            }));
            g[N - 1] = wrap_round(s, lowest);
        }

        let f0 = constant_term(s, f[0]);
        unroll!(I in 0, N => step!(s, {
            poly[I].nonzero = f[I].nonzero;
            poly[I].negative = s.xor32(f[I].negative, f0.negative);
        }));
        let mut words = [0; 8];
        s.store32(&mut words, minus_delta);
        words[0] as i16
    })
}

/// The constant term in every position.
#[inline(always)]
fn constant_term<S: Words<8>>(s: S, first: Trits<S>) -> Trits<S> {
    Trits {
        nonzero: s.spread_sign32(s.permute32(first.nonzero, &[0; 8])),
        negative: s.spread_sign32(s.permute32(first.negative, &[0; 8])),
    }
}

#[inline(always)]
fn select<S: Words<8>>(s: S, mask: S::Words, set: Trits<S>, unset: Trits<S>) -> Trits<S> {
    Trits {
        nonzero: s.select32(mask, set.nonzero, unset.nonzero),
        negative: s.select32(mask, set.negative, unset.negative),
    }
}

/// `a − b·c`, in five instructions on a CPU whose logic takes three inputs.
#[inline(always)]
fn sub_product<S: Words<8>>(s: S, a: Trits<S>, b: Trits<S>, c: Trits<S>) -> Trits<S> {
    let nonzero = s.and32(b.nonzero, c.nonzero);
    let negative = s.xor32(b.negative, c.negative);
    // Where both terms are nonzero this marks unlike signs, which give −a and do not cancel.
    // Where only `a` is, it marks the signs that must change to become `a`'s.
    let differ = s.and32(a.nonzero, s.xor32(a.negative, negative));
    Trits {
        nonzero: s.or32(s.xor32(a.nonzero, nonzero), differ),
        negative: s.xor32(s.xor32(differ, negative), nonzero),
    }
}

/// The last vector of a polynomial over `x`, from the first vector of the polynomial.
#[inline(always)]
fn wrap_round<S: Words<8>>(s: S, first: Trits<S>) -> Trits<S> {
    const ORDER: [u32; 8] = [1, 2, 3, 4, 5, 6, 7, 0];
    let counts = s.load32(&[0, 0, 0, 0, 0, 0, 0, 1]);
    Trits {
        nonzero: s.shift_left32(s.permute32(first.nonzero, &ORDER), counts),
        negative: s.shift_left32(s.permute32(first.negative, &ORDER), counts),
    }
}

/// Bit-slices `128·N` small coefficients into the lower half of a polynomial.
fn slice<S: Words<8>, const N: usize>(s: S, lanes: &[i16]) -> [Trits<S>; N] {
    pass!(s, {
        let mut planes: Planes<N> = [[[0; N]; 8]; 2];
        let (one, top) = (s.splat32(1), s.splat32(31));
        for chunk in 0..N {
            let [mut nonzero, mut negative] = [s.splat32(0); 2];
            for group in lanes[..128 * N].as_chunks::<8>().0.as_chunks::<N>().0 {
                let mut words = [0; 8];
                unroll!(I in 0, 8 => words[I] = group[chunk][I] as u32);
                let words = s.load32(&words);
                nonzero = s.or32(s.add32(nonzero, nonzero), s.and32(words, one));
                negative = s.or32(s.add32(negative, negative), s.shift_right32(words, top));
            }
            for (plane, vector) in planes.iter_mut().zip([nonzero, negative]) {
                s.store32(
                    &mut plane.as_flattened_mut().as_chunks_mut().0[chunk],
                    s.shift_left32(vector, s.splat32(16)),
                );
            }
        }
        let mut out = [Trits {
            nonzero: s.splat32(0),
            negative: s.splat32(0),
        }; N];
        for (i, trits) in out.iter_mut().enumerate() {
            trits.nonzero = s.load32(&planes[0].map(|words| words[i]));
            trits.negative = s.load32(&planes[1].map(|words| words[i]));
        }
        out
    })
}

/// Undoes [`slice()`].
fn unslice<S: Words<8>, const N: usize>(s: S, poly: &[Trits<S>; N], lanes: &mut [i16]) {
    pass!(s, {
        let mut planes: Planes<N> = [[[0; N]; 8]; 2];
        for (i, trits) in poly.iter().enumerate() {
            let vectors = [trits.nonzero, s.and32(trits.nonzero, trits.negative)];
            for (plane, vector) in planes.iter_mut().zip(vectors) {
                let mut words = [0; 8];
                s.store32(&mut words, vector);
                for (target, word) in plane.iter_mut().zip(words) {
                    target[i] = word;
                }
            }
        }
        for (k, group) in groups_mut(lanes, 8 * N).enumerate() {
            let words = planes[0]
                .as_flattened()
                .iter()
                .zip(planes[1].as_flattened());
            for (lane, (nonzero, negative)) in group.iter_mut().zip(words) {
                *lane =
                    ((nonzero << k) >> 31) as i16 | ((negative << k).cast_signed() >> 31) as i16;
            }
        }
    })
}
