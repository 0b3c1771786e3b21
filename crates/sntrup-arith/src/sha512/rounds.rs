//! The formulas of FIPS 180-4, section 6.4.2, on any number of lanes.

use super::message::{Block, Message};
use crate::simd::Longs;

/// The last sixteen words of the schedule of each of `N` blocks.
pub(super) type Schedule<const N: usize> = [[u64; N]; 16];

/// Starts one lane of a schedule with a block of `message`.
#[inline(always)]
pub(super) fn start<const N: usize>(
    w: &mut Schedule<N>,
    lane: usize,
    message: &Message,
    index: usize,
    spare: &mut Block,
) {
    for (words, bytes) in w.iter_mut().zip(message.block(index, spare).as_chunks().0) {
        words[lane] = u64::from_be_bytes(*bytes);
    }
}

/// Word `16·sweep + i` of the schedule. After the first sweep it replaces the oldest word.
#[inline(always)]
pub(super) fn word<S: Longs<N>, const N: usize>(
    s: S,
    w: &mut Schedule<N>,
    sweep: usize,
    i: usize,
) -> S::Longs {
    let mut word = s.load64(&w[i]);
    if sweep > 0 {
        let (second, late) = (s.load64(&w[(i + 1) & 15]), s.load64(&w[(i + 14) & 15]));
        word = next_word(s, [word, second, s.load64(&w[(i + 9) & 15]), late]);
        s.store64(&mut w[i], word);
    }
    word
}

/// Word `t + 16` of a schedule, from the words `t`, `t + 1`, `t + 9` and `t + 14`.
#[inline(always)]
pub(super) fn next_word<S: Longs<N>, const N: usize>(s: S, w: [S::Longs; 4]) -> S::Longs {
    let early = small_sigma(s, w[1], [1, 8, 7]);
    let late = small_sigma(s, w[3], [19, 61, 6]);
    s.add64(s.add64(w[0], early), s.add64(w[2], late))
}

/// One round, whose `input` is a word of the schedule plus the round's constant.
#[inline(always)]
pub(super) fn round<S: Longs<N>, const N: usize>(s: S, state: &mut [S::Longs; 8], input: S::Longs) {
    let [a, b, c, d, e, f, g, h] = *state;
    // The sigmas take longest, so they are added last.
    let t1 = s.finish64(s.add64(s.finish64(s.add64(h, input)), s.choose(e, f, g)));
    let t1 = s.finish64(s.add64(t1, big_sigma(s, e, [14, 18, 41])));
    let t2 = s.finish64(s.add64(s.majority(a, b, c), big_sigma(s, a, [28, 34, 39])));
    *state = [s.add64(t1, t2), a, b, c, s.add64(d, t1), e, f, g];
}

/// [`round`] with one step more, but with only three between one round's `a` or `e` and the next.
#[inline(always)]
pub(super) fn short_round<S: Longs<N>, const N: usize>(
    s: S,
    state: &mut [S::Longs; 8],
    input: S::Longs,
) {
    let [a, b, c, d, e, f, g, h] = *state;
    let early = s.finish64(s.add64(s.add64(h, input), d));
    let next_e = s.finish64(s.add64(early, s.choose(e, f, g)));
    let next_e = s.finish64(s.add64(next_e, big_sigma(s, e, [14, 18, 41])));
    let next_a = s.finish64(s.add64(s.finish64(s.sub64(next_e, d)), s.majority(a, b, c)));
    let next_a = s.finish64(s.add64(next_a, big_sigma(s, a, [28, 34, 39])));
    *state = [next_a, a, b, c, next_e, e, f, g];
}

#[inline(always)]
fn big_sigma<S: Longs<N>, const N: usize>(s: S, x: S::Longs, [i, j, k]: [u32; 3]) -> S::Longs {
    s.xor64(
        s.xor64(s.rotate_right64(x, i), s.rotate_right64(x, j)),
        s.rotate_right64(x, k),
    )
}

#[inline(always)]
fn small_sigma<S: Longs<N>, const N: usize>(s: S, x: S::Longs, [i, j, k]: [u32; 3]) -> S::Longs {
    s.xor64(
        s.xor64(s.rotate_right64(x, i), s.rotate_right64(x, j)),
        s.shift_right64(x, k),
    )
}
