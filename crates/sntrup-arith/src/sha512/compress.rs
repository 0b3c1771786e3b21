//! Three ways to take hashes through their next blocks.

use super::constants::ROUND_CONSTANTS;
use super::pending::Pending;
use super::rounds::{round, short_round, start, word};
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
                unroll!(HIGH in 0, 4 => step!(s, unroll!(LOW in 0, 4 => {
                    const I: usize = 4 * HIGH + LOW;
                    let input = s.add64(word(s, schedule, sweep, I), s.load64(&[constants[I]; N]));
                    round(s, &mut working, input);
                })));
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
#[allow(dead_code, reason = "some targets have no back end for it")]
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
            let mut working = load(r, states);
            let sweeps = inputs
                .as_chunks_mut::<16>()
                .0
                .iter_mut()
                .zip(ROUND_CONSTANTS.as_chunks::<16>().0);
            for (sweep, (inputs, constants)) in sweeps.enumerate() {
                unroll!(I in 0, 16 => step!(s, {
                    let input = s.add64(word(s, schedule, sweep, I), s.load64(&[constants[I]; 4]));
                    s.store64(&mut inputs[I], input);
                    short_round(r, &mut working, r.load64(&inputs[I].as_chunks().0[0]));
                }));
            }
            add(r, states, &mut working);

            for lane in (1..lanes >> shift).map(|block| block << shift) {
                for inputs in inputs.as_flattened()[lane..][..4 * 80].as_chunks::<32>().0 {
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

/// One hash, by the `sha2` crate. It has the SHA-512 instructions of Arm, and small portable code.
pub(super) fn by_sha2(hash: &mut Pending, blocks: usize) {
    let spare = &mut [0; 128];
    for _ in 0..blocks {
        let block = core::slice::from_ref(hash.message.block(hash.done, spare));
        sha2::block_api::compress512(&mut hash.state, block);
        hash.done += 1;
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
