//! Three ways to take hashes through their next blocks.

use core::hint::black_box;

use super::constants::ROUND_CONSTANTS;
use super::pending::Pending;
use super::rounds::{next_word, round, short_round, start, word};
use crate::simd::{Aligned, Longs, Row, pass, step};

/// The scratch rows of [`schedules_ahead`]: one for each round, and one more, since a load that
/// starts past lane 0 runs on into the next row.
pub(super) const INPUT_ROWS: usize = 80 + 1;

/// Up to `N` hashes, one in each lane. Idle lanes work on whatever `scratch` held.
pub(super) fn side_by_side<S: Longs<N>, const N: usize>(
    s: S,
    hashes: &mut [Pending],
    blocks: usize,
    scratch: &mut [Row],
) {
    pass!(s, {
        let schedule = bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut scratch[..4 * N]));
        let Aligned(states) = &mut Aligned(gather(hashes));
        let spare = &mut [0; 128];
        for block in 0..blocks {
            for (lane, hash) in hashes.iter().enumerate() {
                start(schedule, lane, &hash.message, hash.done + block, spare);
            }
            let mut working = load(s, states);
            for (sweep, constants) in ROUND_CONSTANTS.as_chunks::<16>().0.iter().enumerate() {
                repeat!(S, I in 0, 16 => step!(s, {
                    let input = s.add64(word(s, schedule, sweep, I), s.load64(&[constants[I]; N]));
                    round(s, &mut working, input);
                }));
            }
            add(s, states, &mut working);
        }
        scatter(states, hashes, blocks);
    });
}

/// One hash or two, whose rounds run in the `N` lanes of `r`.
///
/// Rounds form a chain, but the schedules of different blocks are independent. So `s` makes four
/// at a time, during the rounds of the first block, and the other blocks have only their rounds left.
pub(super) fn schedules_ahead<S: Longs<4>, R: Longs<N>, const N: usize>(
    (s, r): (S, R),
    hashes: &mut [Pending],
    blocks: usize,
    scratch: &mut [Row],
) {
    pass!(s, {
        let Aligned(schedule) = &mut Aligned([[0; 4]; 16]);
        let inputs: &mut [[u64; 4]] = bytemuck::cast_slice_mut(&mut scratch[..INPUT_ROWS]);
        let (states, shift) = (&mut gather(hashes), hashes.len() >> 1);
        let spare = &mut [0; 128];
        let mut first = 0;
        while first < blocks {
            let lanes = ((blocks - first) << shift).min(4);
            for lane in 0..lanes {
                let hash = &hashes[lane & shift];
                start(
                    schedule,
                    lane,
                    &hash.message,
                    hash.done + first + (lane >> shift),
                    spare,
                );
            }
            let mut words = [s.load64(&[0; 4]); 16];
            unroll!(I in 0, 16 => {
                words[I] = s.load64(&schedule[I]);
                s.store64(&mut inputs[I], s.add64(words[I], s.load64(&[ROUND_CONSTANTS[I]; 4])));
            });
            let mut working = load(r, states);
            for sweep in 0..4 {
                // Hidden, so that each takes one register and not a base and an index.
                let inputs: &mut [_; 32] =
                    black_box(&mut inputs[16 * sweep..].as_chunks_mut().0[0]);
                let constants: &[_; 16] = black_box(&ROUND_CONSTANTS.as_chunks().0[sweep + 1]);
                unroll!(I in 0, 16 => step!(s, {
                    let earlier = |offset: usize| words[(I + offset) & 15];
                    words[I] = next_word(s, [earlier(0), earlier(1), earlier(9), earlier(14)]);
                    let input = s.add64(words[I], s.load64(&[constants[I]; 4]));
                    s.store64(&mut inputs[16 + I], input);
                    short_round(r, &mut working, r.load64(&inputs[I].as_chunks().0[0]));
                }));
            }

            for block in 0..lanes >> shift {
                let done = if block == 0 { 64 } else { 0 };
                let inputs = &inputs.as_flattened()[block << shift..][4 * done..4 * 80];
                for inputs in inputs.as_chunks::<32>().0 {
                    let inputs = black_box(inputs);
                    unroll!(I in 0, 8 => step!(s, {
                        short_round(r, &mut working, r.load64(&inputs[4 * I..].as_chunks().0[0]));
                    }));
                }
                add(r, states, &mut working);
            }
            first += 4 >> shift;
        }
        scatter(states, hashes, blocks);
    });
}

/// Each hash in turn, by the `sha2` crate, which has the SHA-512 instructions of Arm.
#[cfg(target_arch = "aarch64")]
pub(super) fn one_by_one(hashes: &mut [Pending], blocks: usize, _: &mut [Row]) {
    let spare = &mut [0; 128];
    for hash in hashes {
        for _ in 0..blocks {
            let block = core::slice::from_ref(hash.message.block(hash.done, spare));
            sha2::block_api::compress512(&mut hash.state, block);
            hash.done += 1;
        }
    }
}

/// Each hash in turn. The `sha2` crate unrolls all its rounds, which is 26 KiB on a Cortex-M4.
#[cfg(not(target_arch = "aarch64"))]
#[inline(never)]
pub(super) fn one_by_one(hashes: &mut [Pending], blocks: usize, scratch: &mut [Row]) {
    for hash in hashes {
        side_by_side(
            crate::simd::Scalar,
            core::slice::from_mut(hash),
            blocks,
            scratch,
        );
    }
}

/// The eight words of `N` states.
type States<const N: usize> = [[u64; N]; 8];

#[inline(always)]
fn gather<const N: usize>(hashes: &[Pending]) -> States<N> {
    assert!(hashes.len() <= N);
    let mut states = [[0; N]; 8];
    for (lane, hash) in hashes.iter().enumerate() {
        unroll!(I in 0, 8 => states[I][lane] = hash.state[I]);
    }
    states
}

#[inline(always)]
fn scatter<const N: usize>(states: &States<N>, hashes: &mut [Pending], blocks: usize) {
    for (lane, hash) in hashes.iter_mut().enumerate() {
        unroll!(I in 0, 8 => hash.state[I] = states[I][lane]);
        hash.done += blocks;
    }
}

#[inline(always)]
fn load<S: Longs<N>, const N: usize>(s: S, states: &States<N>) -> [S::Longs; 8] {
    let mut working = [s.load64(&[0; N]); 8];
    unroll!(I in 0, 8 => working[I] = s.load64(&states[I]));
    working
}

/// Ends a block. The new states are left in `working` too.
#[inline(always)]
fn add<S: Longs<N>, const N: usize>(s: S, states: &mut States<N>, working: &mut [S::Longs; 8]) {
    unroll!(I in 0, 8 => {
        working[I] = s.add64(working[I], s.load64(&states[I]));
        s.store64(&mut states[I], working[I]);
    });
}
