//! Inversion in R/3, bit-sliced.
//!
//! A coefficient is two bits in two planes: whether it is nonzero, and whether it is negative. The
//! sign of a zero means nothing. With `N` vectors in a plane, coefficient `i + N·(j + 8k)` is in
//! vector `i`, word `j`, at bit `31 − k`. Multiplying or dividing by `x` then renames the vectors
//! and rotates just one.

use super::reverse::reverse;
use crate::simd::backend::{Backend, dispatch};
use crate::simd::{Row, RowWise, Words, pass};

/// Vectors in each plane of a polynomial of degree `p`.
pub(crate) const fn vectors(p: usize) -> usize {
    (p + 1).div_ceil(256)
}

/// The scratch rows that [`invert`] needs: one lane for each bit of a plane.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    16 * vectors(p)
}

#[inline(never)]
pub(crate) fn invert_on<const N: usize>(
    backend: Backend,
    poly: &mut [i16],
    scratch: &mut [Row],
) -> i16 {
    // Most of a step does not shrink with fewer vectors, so wide ones gain nothing.
    dispatch!(backend, |s| invert::<_, N>(s.narrow(), poly, scratch))
}

/// 256 coefficients.
#[derive(Clone, Copy)]
struct Trits<S: Words<8>> {
    nonzero: S::Words,
    negative: S::Words,
}

/// A polynomial in memory: both planes, each word at the index of its first coefficient.
type Planes<const N: usize> = [[[u32; N]; 8]; 2];

/// Replaces the `p` small coefficients of `poly` with their inverse, and returns zero.
/// If there is no inverse, it returns something else, and `poly` is small and meaningless.
fn invert<S: Words<8>, const N: usize>(s: S, poly: &mut [i16], scratch: &mut [Row]) -> i16 {
    let p = poly.len();
    let lanes = scratch[..16 * N].as_flattened_mut();

    lanes.fill(0);
    lanes[0] = 1;
    lanes[p - 1..=p].fill(-1);
    let f = slice::<S, N>(s, lanes);
    reverse(s, poly, lanes);
    lanes[p] = 0;
    let g = slice::<S, N>(s, lanes);

    let (v, minus_delta) = run_steps(s, 2 * p - 1, [&f, &g]);
    unslice(s, &v, lanes);
    // The last step's factor x is still to come, so the inverse starts at p − 1.
    reverse(s, &lanes[..p], poly);
    minus_delta
}

/// Runs divsteps from `v = 0`, `r = 1` and `δ = 1`. Returns `v/f₀` and `−δ`.
fn run_steps<S: Words<8>, const N: usize>(
    s: S,
    steps: usize,
    start: [&[Trits<S>; N]; 2],
) -> ([Trits<S>; N], i16) {
    pass!(s, {
        let zero = Trits {
            nonzero: s.splat32(0),
            negative: s.splat32(0),
        };
        let [&(mut f), &(mut g)] = start;
        let mut r = [zero; N];
        r[0].nonzero = s.load32(&[1 << 31, 0, 0, 0, 0, 0, 0, 0]);
        let ones = s.splat32(u32::MAX);
        let (mut v, mut minus_delta) = ([zero; N], ones);
        for _ in 0..steps {
            v = times_x(s, v);
            let (f0, g0) = (constant_term(s, f[0]), constant_term(s, g[0]));
            let swap = s.and32(s.spread_sign32(minus_delta), g0.nonzero);
            minus_delta = s.add32(s.xor32(minus_delta, swap), s.xor32(swap, ones));
            // −g₀/f₀, as f₀ is ±1.
            let factor = Trits {
                nonzero: g0.nonzero,
                negative: s.xor32(g0.negative, s.xor32(f0.negative, ones)),
            };
            unroll!(I in 0, N => {
                (f[I], g[I]) = (select(s, swap, g[I], f[I]), add_product(s, g[I], factor, f[I]));
                (v[I], r[I]) = (select(s, swap, r[I], v[I]), add_product(s, r[I], factor, v[I]));
            });
            g = over_x(s, g);
        }

        let f0 = constant_term(s, f[0]);
        for v in &mut v {
            v.negative = s.xor32(v.negative, f0.negative);
        }
        let mut words = [0; 8];
        s.store32(&mut words, minus_delta);
        (v, words[0] as i16)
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

/// `a + b·c`.
#[inline(always)]
fn add_product<S: Words<8>>(s: S, a: Trits<S>, b: Trits<S>, c: Trits<S>) -> Trits<S> {
    let (nonzero, negative) = (
        s.and32(b.nonzero, c.nonzero),
        s.xor32(b.negative, c.negative),
    );
    // Where both terms are nonzero this marks equal signs, whose sum has the opposite sign.
    // Where only `a` is, it marks the signs that must change to become `a`'s.
    let flip = s.and32(a.nonzero, s.xor32(s.xor32(a.negative, nonzero), negative));
    Trits {
        nonzero: s.or32(s.xor32(a.nonzero, nonzero), flip),
        negative: s.xor32(negative, flip),
    }
}

#[inline(always)]
fn times_x<S: Words<8>, const N: usize>(s: S, a: [Trits<S>; N]) -> [Trits<S>; N] {
    const ORDER: [u32; 8] = [7, 0, 1, 2, 3, 4, 5, 6];
    let counts = s.load32(&[1, 0, 0, 0, 0, 0, 0, 0]);
    let wrapped = Trits {
        nonzero: s.shift_right32(s.permute32(a[N - 1].nonzero, &ORDER), counts),
        negative: s.shift_right32(s.permute32(a[N - 1].negative, &ORDER), counts),
    };
    let mut out = [wrapped; N];
    unroll!(I in 0, N - 1 => out[I + 1] = a[I]);
    out
}

#[inline(always)]
fn over_x<S: Words<8>, const N: usize>(s: S, a: [Trits<S>; N]) -> [Trits<S>; N] {
    const ORDER: [u32; 8] = [1, 2, 3, 4, 5, 6, 7, 0];
    let counts = s.load32(&[0, 0, 0, 0, 0, 0, 0, 1]);
    let wrapped = Trits {
        nonzero: s.shift_left32(s.permute32(a[0].nonzero, &ORDER), counts),
        negative: s.shift_left32(s.permute32(a[0].negative, &ORDER), counts),
    };
    let mut out = [wrapped; N];
    unroll!(I in 0, N - 1 => out[I] = a[I + 1]);
    out
}

/// Bit-slices `256·N` small coefficients.
fn slice<S: Words<8>, const N: usize>(s: S, lanes: &[i16]) -> [Trits<S>; N] {
    pass!(s, {
        let mut planes: Planes<N> = [[[0; N]; 8]; 2];
        let (one, top) = (s.splat32(1), s.splat32(31));
        for chunk in 0..N {
            let [mut nonzero, mut negative] = [s.splat32(0); 2];
            for group in lanes.as_chunks::<8>().0.as_chunks::<N>().0 {
                let mut words = [0; 8];
                unroll!(I in 0, 8 => words[I] = group[chunk][I] as u32);
                let words = s.load32(&words);
                nonzero = s.or32(s.add32(nonzero, nonzero), s.and32(words, one));
                negative = s.or32(s.add32(negative, negative), s.shift_right32(words, top));
            }
            for (plane, vector) in planes.iter_mut().zip([nonzero, negative]) {
                s.store32(
                    &mut plane.as_flattened_mut().as_chunks_mut().0[chunk],
                    vector,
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
        for (k, group) in lanes.chunks_exact_mut(8 * N).enumerate() {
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
