//! Short polynomials from random words, by a sorting network.
//!
//! The words fill `N` columns, one for each lane, of `64/N` blocks of `B` vectors. They are sorted
//! down the columns: the first lane of every vector, then the second, and so on. Most comparisons
//! are then between whole vectors, and only the last `log₂ N` bitonic merges cross lanes.

use bytemuck::{cast_slice_mut, from_bytes_mut};

use crate::codec::trits::clear_unused_bits;
use crate::simd::backend::entry;
use crate::simd::{Row, Words, pass, step};

type Block<const N: usize, const B: usize> = [[u32; N]; B];

/// The block length for `p` words. It is even, so that a column packs into pairs of bytes.
pub(crate) const fn block_len(p: usize) -> usize {
    p.div_ceil(64).next_multiple_of(2)
}

/// The scratch rows that [`short`] needs, for the blocks.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    8 * block_len(p)
}

entry!(short_on<B> = short<_, _, B>(random: &mut [u8], weight: usize, scratch: &mut [Row], out: &mut [u8]));

/// Tags the first `weight` little-endian words of `random` as ±1 and the others as 0, sorts them all,
/// and writes the tags as packed small coefficients. It uses `random` up.
fn short<S: Words<N>, const N: usize, const B: usize>(
    s: S,
    random: &mut [u8],
    weight: usize,
    scratch: &mut [Row],
    out: &mut [u8],
) {
    let (words, blocks) = (random.as_chunks::<4>().0, &mut scratch[..8 * B]);
    let p = words.len();
    // With an array, no build divides by `B`.
    let blocks: &mut [Block<N, B>] = match N {
        8 => from_bytes_mut::<[_; 8]>(cast_slice_mut(blocks)),
        _ => from_bytes_mut::<[_; 4]>(cast_slice_mut(blocks)),
    };
    let (tagged, padding) = blocks.as_flattened_mut().as_flattened_mut().split_at_mut(p);
    // Padding sorts last, because a tagged word never ends in two ones.
    padding.fill(u32::MAX);
    pass!(s, {
        let (signs, zeros) = tagged.split_at_mut(weight);
        for (tagged, word) in signs.iter_mut().zip(words) {
            *tagged = u32::from_le_bytes(*word) & !1;
        }
        for (tagged, word) in zeros.iter_mut().zip(&words[weight..]) {
            *tagged = (u32::from_le_bytes(*word) & !3) | 1;
        }
    });
    sort(s, blocks);
    pack_tags(s, blocks, random, out);
    clear_unused_bits(p, out);
}

fn sort<S: Words<N>, const N: usize, const B: usize>(s: S, blocks: &mut [Block<N, B>]) {
    sort_blocks::<S, N, B, false>(s, blocks);
    merge_blocks::<S, N, B, 2>(s, blocks);
    merge_blocks::<S, N, B, 4>(s, blocks);
    if const { N == 8 } {
        merge_blocks::<S, N, B, 8>(s, blocks);
    }
    merge_columns::<S, N, B, 1>(s, blocks);
    merge_columns::<S, N, B, 2>(s, blocks);
    merge_columns::<S, N, B, 4>(s, blocks);
    if const { N == 16 } {
        merge_columns::<S, N, B, 8>(s, blocks);
    }
}

/// Sorts each block in registers. A block known to be `BITONIC` needs fewer comparisons.
fn sort_blocks<S: Words<N>, const N: usize, const B: usize, const BITONIC: bool>(
    s: S,
    blocks: &mut [Block<N, B>],
) {
    pass!(s, {
        for block in blocks {
            let mut v = [s.splat32(0); B];
            for (v, words) in v.iter_mut().zip(&*block) {
                *v = s.load32(words);
            }
            repeat!(S, HIGH in 0, (Sorter::<B, BITONIC>::NETWORK.len.div_ceil(16)) => repeat!(S, LOW in 0, 16 => {
                let network = Sorter::<B, BITONIC>::NETWORK;
                if 16 * HIGH + LOW < network.len {
                    let (i, j) = network.pairs[16 * HIGH + LOW];
                    order(s, &mut v, i.into(), j.into());
                }
            }));
            for (words, v) in block.iter_mut().zip(v) {
                s.store32(words, v);
            }
        }
    });
}

/// Sorts each run of `RUN` blocks, whose halves are sorted.
fn merge_blocks<S: Words<N>, const N: usize, const B: usize, const RUN: usize>(
    s: S,
    blocks: &mut [Block<N, B>],
) {
    let runs = blocks.as_chunks_mut::<RUN>().0;
    pass!(s, {
        for run in runs {
            for row in 0..B {
                // Reading the upper half backwards makes two sorted halves bitonic.
                let rows = [row, B - 1 - row];
                let mut v = [s.splat32(0); RUN];
                repeat!(S, I in 0, RUN => v[I] = s.load32(&run[I][rows[usize::from(2 * I >= RUN)]]));
                repeat!(S, I in 0, 4 => if 2 * I < RUN { order(s, &mut v, I, RUN - 1 - I) });
                order_halves(s, &mut v, RUN >> 2);
                repeat!(S, I in 0, RUN => s.store32(&mut run[I][rows[usize::from(2 * I >= RUN)]], v[I]));
            }
        }
    });
    sort_blocks::<S, N, B, true>(s, blocks);
}

/// Merges sorted runs of `HALF` columns in pairs.
fn merge_columns<S: Words<N>, const N: usize, const B: usize, const HALF: u32>(
    s: S,
    blocks: &mut [Block<N, B>],
) {
    let all = &mut *blocks;
    pass!(s, {
        let count = const { 64 / N };
        let blocks = &mut all[..count];
        for row in 0..B >> 1 {
            // The same row of every block, and the rows that mirror them.
            let [mut upper, mut lower] = [[s.splat32(0); 8]; 2];
            repeat!(S, I in 0, 8 => if I < count {
                let rows = [&blocks[I][row], &blocks[count - 1 - I][B - 1 - row]];
                [upper[I], lower[count - 1 - I]] = order_mirrored::<S, N, HALF>(s, rows);
            });
            repeat!(S, SIDE in 0, 2 => {
                let (v, row) = if SIDE == 0 { (&mut upper, row) } else { (&mut lower, B - 1 - row) };
                let v = &mut v[..count];
                order_lanes::<S, N, HALF, 4>(s, v);
                order_lanes::<S, N, HALF, 2>(s, v);
                order_lanes::<S, N, HALF, 1>(s, v);
                order_halves(s, v, count >> 1);
                repeat!(S, I in 0, 8 => if I < count { s.store32(&mut blocks[I][row], v[I]) });
            });
        }
    });
    sort_blocks::<S, N, B, true>(s, blocks);
}

/// Orders each word of `top` with the word of `bottom` whose lane mirrors it in two runs of `HALF`.
#[inline(always)]
fn order_mirrored<S: Words<N>, const N: usize, const HALF: u32>(
    s: S,
    [top, bottom]: [&[u32; N]; 2],
) -> [S::Words; 2] {
    step!(s, {
        let mirror = const { &partners(2 * HALF - 1) };
        let (mut min, mut max) = (s.load32(top), s.permute32(s.load32(bottom), mirror));
        s.order32(&mut min, &mut max);
        [
            s.blend32::<HALF>(max, min),
            s.permute32(s.blend32::<HALF>(min, max), mirror),
        ]
    })
}

/// Orders the vectors, at most eight, that are `distance` apart, then half as far, and so on.
#[inline(always)]
fn order_halves<S: Words<N>, const N: usize>(s: S, v: &mut [S::Words], distance: usize) {
    repeat!(S, LAYER in 0, 4 => repeat!(S, I in 0, 8 => {
        let partner = I ^ (distance >> LAYER);
        if I < partner && partner < v.len() {
            order(s, v, I, partner);
        }
    }));
}

/// Orders the vectors at `i < j`.
#[inline(always)]
fn order<S: Words<N>, const N: usize>(s: S, v: &mut [S::Words], i: usize, j: usize) {
    let (below, rest) = v.split_at_mut(j);
    s.order32(&mut below[i], &mut rest[0]);
}

/// In each vector, orders the lanes whose indices differ in `BIT`, if that is below `HALF`.
#[inline(always)]
fn order_lanes<S: Words<N>, const N: usize, const HALF: u32, const BIT: u32>(
    s: S,
    v: &mut [S::Words],
) {
    if const { BIT < HALF } {
        repeat!(S, I in 0, 8 => if let Some(a) = v.get_mut(I) {
            *a = order_partners::<S, N, BIT>(s, *a);
        });
    }
}

#[inline(always)]
fn order_partners<S: Words<N>, const N: usize, const BIT: u32>(s: S, a: S::Words) -> S::Words {
    step!(s, {
        let (mut min, mut max) = (a, s.permute32(a, const { &partners(BIT) }));
        s.order32(&mut min, &mut max);
        s.blend32::<BIT>(max, min)
    })
}

const fn partners<const N: usize>(bits: u32) -> [u32; N] {
    let mut order = [0; N];
    each!(lane in 0, N => order[lane] = lane as u32 ^ bits);
    order
}

/// Writes the two low bits of each word, in sorted order, until `out` is full.
fn pack_tags<S: Words<N>, const N: usize, const B: usize>(
    s: S,
    blocks: &[Block<N, B>],
    columns: &mut [u8],
    out: &mut [u8],
) {
    pass!(s, {
        // Each turn adds this many bytes to every column.
        let (bytes, columns) = (const { 32 / N }, &mut columns[..16 * B]);
        for i in 0..B >> 1 {
            let vectors = &blocks.as_flattened()[4 * bytes * i..][..4 * bytes];
            let mut tags = s.splat32(0);
            repeat!(S, J in 0, (128 / N) => {
                let tag = s.and32(s.load32(&vectors[J]), s.splat32(3));
                tags = s.or32(tags, s.shift_left32(tag, s.splat32(2 * J as u32)));
            });
            let mut words = [0; N];
            s.store32(&mut words, tags);
            for (column, word) in words.into_iter().enumerate() {
                let start = bytes * (column * (B >> 1) + i);
                columns[start..][..bytes].copy_from_slice(&word.to_le_bytes()[..bytes]);
            }
        }
        out.copy_from_slice(&columns[..out.len()]);
    });
}

/// Names a network, so that the compiler derives it only once.
struct Sorter<const B: usize, const BITONIC: bool>;

impl<const B: usize, const BITONIC: bool> Sorter<B, BITONIC> {
    const NETWORK: &Network = &Network::new(B, BITONIC);
}

/// The comparisons that sort one block.
struct Network {
    pairs: [(u8, u8); 8 * 16],
    len: usize,
}

impl Network {
    const fn new(n: usize, bitonic: bool) -> Self {
        let mut network = Self {
            pairs: [(0, 0); _],
            len: 0,
        };
        // Comparing the halves of a bitonic run leaves two bitonic runs, one below the other.
        let mut run = n;
        while bitonic && run.is_multiple_of(2) {
            run /= 2;
            each!(i in 0, n => if (i / run).is_multiple_of(2) { network.push(i, i + run) });
        }
        each!(i in 0, n / run => network.merge_exchange(i * run, run));
        network
    }

    /// Batcher's merge exchange sort of `n` vectors from `start`.
    const fn merge_exchange(&mut self, start: usize, n: usize) {
        let top = n.next_power_of_two() / 2;
        let mut bit = top;
        while bit > 0 {
            let (mut reach, mut side, mut distance) = (top, 0, bit);
            while distance > 0 {
                each!(i in 0, n - distance => if i & bit == side {
                    self.push(start + i, start + i + distance);
                });
                (distance, reach, side) = (reach - bit, reach / 2, bit);
            }
            bit /= 2;
        }
    }

    const fn push(&mut self, i: usize, j: usize) {
        self.pairs[self.len] = (i as u8, j as u8);
        self.len += 1;
    }
}
