//! Inversion in R/3, bit-sliced.
//!
//! A coefficient is two bits in two planes: whether it is nonzero, and whether it is negative. The
//! sign of a zero means nothing. With `N` vectors in a plane, coefficient `i + N·(j + 8k)` is in
//! vector `i`, word `j`, at bit `31 − k`. Dividing by `x` then renames the vectors and rotates just
//! one.
//!
//! The steps start from `g + xᵉ` in place of `g`. After `n` of them they then hold `f + xᵉ⁻ⁿv` and
//! `g + xᵉ⁻ⁿr`. The added terms are too high to change a step. If there is an inverse, `f` ends as a
//! constant, with `v` above it. With `e = 2p − 1` that works for every input, in `2p` coefficients.
//!
//! Usually half of those are zeros: with `k` steps left, `f` and `g` have degree at most `(k + |δ|)/2`, and
//! `v` and `r` at most `p − (k − |δ|)/2`. So the *tight* form starts with `v` just above `f`, and moves
//! it up by one bit of each word whenever it has come down by two. That needs `δ` to be small.

use super::reverse::reverse;
use crate::loops::groups_mut;
use crate::secret::declassify::{Fact, declassify};
use crate::simd::backend::entry;
use crate::simd::{Row, RowWise, Words, pass};

/// The tight form has room for `|δ|` up to this. Only a move of `v` can lose a coefficient, so it
/// checks `δ` just before each, where `δ` is even.
const USUAL_DELTA: usize = 95;

/// The tight form's room above the usual degree of `f`, in whole bits of `n` vectors.
const fn margin(n: usize) -> usize {
    (USUAL_DELTA / 2 + 1).next_multiple_of(8 * n)
}

/// Vectors in each plane of the tight form.
pub(crate) const fn tight_vectors(p: usize) -> usize {
    let mut n = 1;
    while margin(n) + 8 * n + p + USUAL_DELTA / 2 >= 256 * n {
        n += 1;
    }
    n
}

/// Vectors in each plane of `2p` coefficients.
pub(crate) const fn vectors(p: usize) -> usize {
    (2 * p).div_ceil(256)
}

/// The *laps* of `16n` steps that each follow a move of `v`, the steps before them, and the bits
/// that the margin takes.
const fn schedule(p: usize, n: usize) -> (usize, usize, usize) {
    let (steps, lap) = (2 * p - 1, 16 * n);
    if n < vectors(p) {
        (steps / lap, steps % lap, margin(n) / (8 * n))
    } else {
        (0, steps, 0)
    }
}

/// The lanes that hold `p + 1` coefficients in whole bits of `n` vectors.
const fn lane_count(p: usize, n: usize) -> usize {
    (p + 1).next_multiple_of(8 * n)
}

/// The scratch rows that [`invert`] needs in either form.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    let (tight, full) = (lane_count(p, tight_vectors(p)), lane_count(p, vectors(p)));
    if tight > full { tight } else { full }.div_ceil(16)
}

entry!(invert_on<P, N> = invert<_, P, N>(poly: &mut [i16], scratch: &mut [Row]) -> Option<i16>);

/// 256 coefficients.
#[derive(Clone, Copy)]
struct Trits<S: Words<8>> {
    nonzero: S::Words,
    negative: S::Words,
}

impl<S: Words<8>> Trits<S> {
    #[inline(always)]
    fn part(&self, s: S, i: usize) -> Self {
        Self {
            nonzero: s.part(&self.nonzero, i),
            negative: s.part(&self.negative, i),
        }
    }

    #[inline(always)]
    fn set_part(&mut self, s: S, i: usize, part: Self) {
        s.set_part(&mut self.nonzero, i, part.nonzero);
        s.set_part(&mut self.negative, i, part.negative);
    }
}

/// A polynomial in memory: both planes, each word at the index of its first coefficient.
type Planes<const N: usize> = [[[u32; N]; 8]; 2];

/// Replaces the `P` small coefficients of `poly` with their inverse, and returns zero.
/// If there is no inverse, it returns something else, and `poly` is small and meaningless.
///
/// With fewer than [`vectors`] it takes the tight form. If that has too little room, it returns
/// nothing and leaves `poly` as it was.
fn invert<S: RowWise<Narrow: Words<8>>, const P: usize, const N: usize>(
    s: S,
    poly: &mut [i16],
    scratch: &mut [Row],
) -> Option<i16> {
    // Most of a step does not shrink with fewer vectors, so wide ones gain nothing.
    let s = s.narrow();
    let lanes = &mut scratch.as_flattened_mut()[..const { lane_count(P, N) }];

    lanes.fill(0);
    lanes[0] = 1;
    lanes[P - 1..=P].fill(-1);
    let mut f = slice::<_, P, N>(s, lanes);
    reverse(s, poly, lanes);
    lanes[P] = 0;
    let g = slice::<_, P, N>(s, lanes);

    let [minus_delta, overflow] = run_steps::<_, P, N>(s, &mut f, &g);
    if const { N < vectors(P) } && declassify(Fact::UsualDegrees, overflow) {
        return None;
    }
    unslice(s, &f, lanes);
    reverse(s, &lanes[1..=P], poly);
    Some(minus_delta)
}

/// Runs all divsteps from `δ = 1`, and replaces `poly`, the first `f`, with `v/f₀` and any constant.
/// Returns `−δ`, and the mask of whether the tight form ran out of room.
fn run_steps<S: Words<8>, const P: usize, const N: usize>(
    s: S,
    poly: &mut [Trits<S>; N],
    g: &[Trits<S>; N],
) -> [i16; 2] {
    pass!(s, {
        let (laps, odd_steps, margin_bits) = const { schedule(P, N) };
        let (vector, top) = const {
            let (laps, odd_steps, margin_bits) = schedule(P, N);
            let (e, mut words) = (odd_steps + 8 * N * (laps + margin_bits), [0; 8]);
            words[e / N % 8] = 1 << (31 - e / N / 8);
            (e % N, words)
        };
        let (mut f, mut g) = (*poly, *g);
        g[vector].nonzero = s.or32(g[vector].nonzero, s.load32(&top));
        let ones = s.splat32(u32::MAX);
        let (mut minus_delta, mut overflow) = (ones, s.splat32(0));
        for lap in 0..=laps {
            if lap > 0 {
                let size = s.xor32(minus_delta, s.spread_sign32(minus_delta));
                let room = s.add32(s.xor32(size, ones), s.splat32(USUAL_DELTA as u32));
                overflow = s.or32(overflow, room);
                let of_v = s.splat32(u32::MAX >> (margin_bits + laps + 1 - lap));
                repeat!(S, I in 0, N => each_part!(S, part => {
                    let (old_f, old_g) = (f[I].part(s, part), g[I].part(s, part));
                    f[I].set_part(s, part, move_up(s, of_v, old_f));
                    g[I].set_part(s, part, move_up(s, of_v, old_g));
                }));
            }
            for _ in 0..if lap > 0 { 16 * N } else { odd_steps } {
                divstep(s, &mut minus_delta, &mut f, &mut g);
            }
        }

        let (f0, down) = (constant_term(s, f[0]), s.splat32(margin_bits as u32));
        repeat!(S, I in 0, N => each_part!(S, part => {
            let v = f[I].part(s, part);
            let nonzero = s.shift_left32(v.nonzero, down);
            let negative = s.shift_left32(s.xor32(v.negative, f0.negative), down);
            poly[I].set_part(s, part, Trits { nonzero, negative });
        }));
        let mut words = [[0; 8]; 2];
        s.store32(&mut words[0], minus_delta);
        s.store32(&mut words[1], s.spread_sign32(overflow));
        [words[0][0] as i16, words[1][0] as i16]
    })
}

#[inline(always)]
fn divstep<S: Words<8>, const N: usize>(
    s: S,
    minus_delta: &mut S::Words,
    f: &mut [Trits<S>; N],
    g: &mut [Trits<S>; N],
) {
    let (f0, g0) = (constant_term(s, f[0]), constant_term(s, g[0]));
    let swap = s.and32(s.spread_sign32(*minus_delta), g0.nonzero);
    *minus_delta = s.add32(
        s.xor32(*minus_delta, swap),
        s.xor32(swap, s.splat32(u32::MAX)),
    );
    // g₀/f₀, as f₀ is ±1.
    let factor = Trits {
        nonzero: g0.nonzero,
        negative: s.xor32(g0.negative, f0.negative),
    };
    // Those masks are the same in every word, and so in every part.
    let mut lowest = factor;
    each_part!(S, part => {
        let (old_f, old_g) = (f[0].part(s, part), g[0].part(s, part));
        f[0].set_part(s, part, select(s, swap, old_g, old_f));
        lowest.set_part(s, part, sub_product(s, old_g, factor, old_f));
        repeat!(S, I in 0, (N - 1) => {
            let (old_f, old_g) = (f[I + 1].part(s, part), g[I + 1].part(s, part));
            f[I + 1].set_part(s, part, select(s, swap, old_g, old_f));
            g[I].set_part(s, part, sub_product(s, old_g, factor, old_f));
        });
    });
    g[N - 1] = wrap_round(s, lowest);
}

/// Multiplies the coefficients in the low `bits` of each word by `x⁸ᴺ`.
#[inline(always)]
fn move_up<S: Words<8>>(s: S, bits: S::Words, a: Trits<S>) -> Trits<S> {
    let mut planes = [a.nonzero, a.negative];
    unroll!(I in 0, 2 => {
        let moving = s.and32(planes[I], bits);
        planes[I] = s.or32(s.xor32(planes[I], moving), s.shift_right32(moving, s.splat32(1)));
    });
    let [nonzero, negative] = planes;
    Trits { nonzero, negative }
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

/// Bit-slices small coefficients, of which there are `8N` for each bit that they fill.
fn slice<S: Words<8>, const P: usize, const N: usize>(s: S, lanes: &[i16]) -> [Trits<S>; N] {
    pass!(s, {
        let mut planes: Planes<N> = [[[0; N]; 8]; 2];
        let (one, top) = (s.splat32(1), s.splat32(31));
        let lanes = &lanes[..const { lane_count(P, N) }];
        let groups = lanes.as_chunks::<8>().0.as_chunks::<N>().0;
        for chunk in 0..N {
            let [mut nonzero, mut negative] = [s.splat32(0); 2];
            for group in groups {
                let mut words = [0; 8];
                unroll!(I in 0, 8 => words[I] = group[chunk][I] as u32);
                let words = s.load32(&words);
                nonzero = s.or32(s.add32(nonzero, nonzero), s.and32(words, one));
                negative = s.or32(s.add32(negative, negative), s.shift_right32(words, top));
            }
            for (plane, vector) in planes.iter_mut().zip([nonzero, negative]) {
                s.store32(
                    &mut plane.as_flattened_mut().as_chunks_mut().0[chunk],
                    s.shift_left32(vector, s.splat32(32 - groups.len() as u32)),
                );
            }
        }
        let mut out = [Trits {
            nonzero: s.splat32(0),
            negative: s.splat32(0),
        }; N];
        for (i, trits) in out.iter_mut().enumerate() {
            let mut words = [[0; 8]; 2];
            repeat!(S, J in 0, 8 => (words[0][J], words[1][J]) = (planes[0][J][i], planes[1][J][i]));
            (trits.nonzero, trits.negative) = (s.load32(&words[0]), s.load32(&words[1]));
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

#[cfg(test)]
mod tests {
    use std::vec;
    use std::vec::Vec;

    use proptest::prelude::Rng;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    use super::*;
    use crate::Backend;
    use crate::proof::RINGS;

    /// Giving up is always right, so the tests of results would not notice.
    #[test]
    fn the_tight_form_gives_up_only_on_unusual_degrees() {
        let rng = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        for tables in RINGS {
            let (p, invert) = (tables.plan.p, tables.invert_mod_3_tightly);
            let scratch = &mut vec![[-1; 16]; scratch_rows(p)];
            for backend in Backend::with_twin() {
                let mut poly = Vec::from_iter((0..p).map(|_| (rng.next_u32() % 3) as i16 - 1));
                assert!(invert(backend, &mut poly.clone(), scratch).is_some());

                poly[p / 2..].fill(0);
                let before = poly.clone();
                assert_eq!(invert(backend, &mut poly, scratch), None);
                assert_eq!(poly, before);
            }
        }
    }
}
