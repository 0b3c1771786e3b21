//! Short polynomials from random words, by a sorting network.
//!
//! The words fill eight columns, one for each lane, of eight blocks of `B` vectors. They are sorted
//! down the columns: word `i` ends in lane `⌊i / 8B⌋` of vector `i mod 8B`. Most comparisons are
//! then between whole vectors, and only the last three bitonic merges cross lanes.

use bytemuck::{cast_slice_mut, from_bytes_mut};

use crate::codec::trits::clear_unused_bits;
use crate::simd::backend::entry;
use crate::simd::{Row, Words, pass};

type Block<const B: usize> = [[u32; 8]; B];

/// The block length for `p` words. It is even, so that a column packs into whole words.
pub(crate) const fn block_len(p: usize) -> usize {
    p.div_ceil(64).next_multiple_of(2)
}

/// The scratch rows that [`short`] needs: the eight blocks, and two bits for each of their words.
pub(crate) const fn scratch_rows(p: usize) -> usize {
    8 * block_len(p) + block_len(p) / 2
}

entry!(short_on = short<B>(words: &[u8], weight: usize, scratch: &mut [Row], out: &mut [u8]));

/// Tags the first `weight` little-endian words as ±1 and the others as 0, sorts them all, and
/// writes the tags as packed small coefficients.
fn short<S: Words, const B: usize>(
    s: S,
    words: &[u8],
    weight: usize,
    scratch: &mut [Row],
    out: &mut [u8],
) {
    let words = words.as_chunks::<4>().0;
    let (blocks, columns) = scratch.split_at_mut(8 * B);
    let blocks: &mut [Block<B>; 8] = from_bytes_mut(cast_slice_mut(blocks));
    let (tagged, padding) = blocks
        .as_flattened_mut()
        .as_flattened_mut()
        .split_at_mut(words.len());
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
    pack_tags(
        s,
        blocks,
        from_bytes_mut(cast_slice_mut(&mut columns[..B >> 1])),
        out,
    );
    clear_unused_bits(words.len(), out);
}

fn sort<S: Words, const B: usize>(s: S, blocks: &mut [Block<B>; 8]) {
    sort_blocks::<S, B, false>(s, blocks);
    merge_blocks::<S, B, 2, true>(s, blocks);
    merge_blocks::<S, B, 4, true>(s, blocks);
    merge_blocks::<S, B, 8, true>(s, blocks);
    merge_columns::<S, B, 2>(s, blocks);
    merge_columns::<S, B, 4>(s, blocks);
    merge_columns::<S, B, 8>(s, blocks);
}

/// Sorts each block in registers. A block known to be `BITONIC` needs fewer comparisons.
fn sort_blocks<S: Words, const B: usize, const BITONIC: bool>(s: S, blocks: &mut [Block<B>; 8]) {
    pass!(s, {
        for block in blocks {
            let mut v = [s.splat32(0); B];
            for (v, words) in v.iter_mut().zip(&*block) {
                *v = s.load32(words);
            }
            let network = const { &Network::new(B, BITONIC) };
            unroll!(HIGH in 0, 7 => unroll!(LOW in 0, 16 => {
                if const { 16 * HIGH + LOW < Network::new(B, BITONIC).len } {
                    let (i, j) = network.pairs[16 * HIGH + LOW];
                    order(s, &mut v, i, j);
                }
            }));
            for (words, v) in block.iter_mut().zip(v) {
                s.store32(words, v);
            }
        }
    });
}

/// Sorts each run of `N` blocks. Its halves are sorted if `HALVES`, and otherwise it is bitonic.
fn merge_blocks<S: Words, const B: usize, const N: usize, const HALVES: bool>(
    s: S,
    blocks: &mut [Block<B>; 8],
) {
    let runs = blocks.as_chunks_mut::<N>().0;
    pass!(s, {
        for run in runs {
            for row in 0..B {
                // Reading the upper half backwards makes two sorted halves bitonic.
                let rows = [row, if HALVES { B - 1 - row } else { row }];
                let mut v = [s.splat32(0); N];
                unroll!(I in 0, N => v[I] = s.load32(&run[I][rows[usize::from(2 * I >= N)]]));
                unroll!(LAYER in 0, N.ilog2() => unroll!(I in 0, N => {
                    let partner = I ^ if HALVES && LAYER == 0 { N - 1 } else { N >> 1 >> LAYER };
                    if I < partner {
                        order(s, &mut v, I, partner);
                    }
                }));
                unroll!(I in 0, N => s.store32(&mut run[I][rows[usize::from(2 * I >= N)]], v[I]));
            }
        }
    });
    sort_blocks::<S, B, true>(s, blocks);
}

/// Sorts each run of `N` columns, whose halves are sorted.
fn merge_columns<S: Words, const B: usize, const N: u32>(s: S, blocks: &mut [Block<B>; 8]) {
    let (upper, lower) = blocks.as_flattened_mut().split_at_mut(4 * B);
    pass!(s, {
        for (top, bottom) in upper.iter_mut().zip(lower.iter_mut().rev()) {
            let (mirror, later) = const { (&partners(N - 1), &lanes_with(N >> 1)) };
            let (a, b) = (s.load32(top), s.permute32(s.load32(bottom), mirror));
            let (min, max, later) = (s.min32(a, b), s.max32(a, b), s.load32(later));
            let mut pair = [
                s.select32(later, max, min),
                s.permute32(s.select32(later, min, max), mirror),
            ];
            for v in &mut pair {
                if N > 4 {
                    *v = order_lanes::<S, 2>(s, *v);
                }
                if N > 2 {
                    *v = order_lanes::<S, 1>(s, *v);
                }
            }
            s.store32(top, pair[0]);
            s.store32(bottom, pair[1]);
        }
    });
    merge_blocks::<S, B, 8, false>(s, blocks);
}

#[inline(always)]
fn order<S: Words>(s: S, v: &mut [S::Words], i: usize, j: usize) {
    (v[i], v[j]) = (s.min32(v[i], v[j]), s.max32(v[i], v[j]));
}

/// Orders the lanes whose indices differ in `BIT`.
#[inline(always)]
fn order_lanes<S: Words, const BIT: u32>(s: S, a: S::Words) -> S::Words {
    let b = s.permute32(a, const { &partners(BIT) });
    s.select32(
        s.load32(const { &lanes_with(BIT) }),
        s.max32(a, b),
        s.min32(a, b),
    )
}

const fn partners(bits: u32) -> [u32; 8] {
    let mut order = [0; 8];
    each!(lane in 0, 8 => order[lane] = lane as u32 ^ bits);
    order
}

const fn lanes_with(bit: u32) -> [u32; 8] {
    let mut mask = [0; 8];
    each!(lane in 0, 8 => if lane as u32 & bit != 0 { mask[lane] = u32::MAX });
    mask
}

/// Writes the two low bits of each word, in sorted order, until `out` is full.
fn pack_tags<S: Words, const B: usize>(
    s: S,
    blocks: &[Block<B>; 8],
    columns: &mut [[[u8; 2]; B]; 8],
    out: &mut [u8],
) {
    pass!(s, {
        for (i, vectors) in blocks.as_flattened().as_chunks::<16>().0.iter().enumerate() {
            let mut tags = s.splat32(0);
            unroll!(J in 0, 16 => {
                let tag = s.and32(s.load32(&vectors[J]), s.splat32(3));
                tags = s.or32(tags, s.shift_left32(tag, s.splat32(2 * J as u32)));
            });
            let mut words = [0; 8];
            s.store32(&mut words, tags);
            for (column, word) in columns.iter_mut().zip(words) {
                column.as_flattened_mut().as_chunks_mut().0[i] = word.to_le_bytes();
            }
        }
        out.copy_from_slice(&columns.as_flattened().as_flattened()[..out.len()]);
    });
}

/// The comparisons that sort one block.
struct Network {
    pairs: [(usize, usize); 7 * 16],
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
        self.pairs[self.len] = (i, j);
        self.len += 1;
    }
}
