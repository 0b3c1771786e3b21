//! ChaCha12, which stretches a seed from the operating system to the kilobytes that sntrup draws.
//!
//! Each lane makes one block of a *group*: the lane is the block counter, and the group's number is
//! the nonce. The words are written vector by vector, which saves transposing them. So the bytes
//! are ChaCha's, in an order that depends on the vector's width, and they suit no seed that is kept.
//! A [blind](super::uniform) relies on the order for eight lanes.

use crate::secret::zeroed::wipe;
use crate::simd::backend::{Backend, entry};
use crate::simd::{Words, pass};

/// The stream of one key. It wipes the key on drop, and leaves spills to the caller's guard.
#[expect(missing_debug_implementations, reason = "secret")]
pub struct Keystream {
    /// To be filled before the first request.
    pub key: [u8; 32],
    next_group: u64,
}

crate::zeroed!(Keystream { key, next_group });

impl Keystream {
    /// Fills `out` from groups that no other request gets.
    pub fn fill(&mut self, backend: Backend, out: &mut [u8]) {
        fill_on(backend, self, out);
    }
}

impl Drop for Keystream {
    fn drop(&mut self) {
        wipe(self);
    }
}

entry!(fill_on = fill(stream: &mut Keystream, out: &mut [u8]));

pub(super) fn fill<S: Words<N>, const N: usize>(s: S, stream: &mut Keystream, out: &mut [u8]) {
    pass!(s, {
        let mut words = [0; 16];
        let (constant, key) = (b"expand 32-byte k".as_chunks().0, stream.key.as_chunks().0);
        for (word, bytes) in words.iter_mut().zip(constant.iter().chain(key)) {
            *word = u32::from_le_bytes(*bytes);
        }
        for mut out in out.chunks_mut(64 * N) {
            [words[14], words[15]] = [stream.next_group as u32, (stream.next_group >> 32) as u32];
            stream.next_group += 1;

            let mut state = [s.splat32(0); 16];
            repeat!(S, I in 0, 16 => state[I] = input(s, &words, I));
            for _ in 0..6 {
                each_part!(S, part => {
                    let mut x = [s.splat32(0); 16];
                    unroll!(I in 0, 16 => x[I] = s.part(&state[I], part));
                    double_round(s, &mut x);
                    unroll!(I in 0, 16 => s.set_part(&mut state[I], part, x[I]));
                });
            }

            repeat!(S, I in 0, 16 => if let Some(whole) = out.split_off_mut(..4 * N) {
                let mut vector = [0; N];
                s.store32(&mut vector, s.add32(state[I], input(s, &words, I)));
                whole.copy_from_slice(bytemuck::bytes_of(&vector));
            });
            // A request that ends inside a vector ends with the last one, which is then unused.
            if !out.is_empty() {
                let mut tail = [0; N];
                s.store32(&mut tail, s.add32(state[15], input(s, &words, 15)));
                out.copy_from_slice(&bytemuck::bytes_of(&tail)[..out.len()]);
            }
        }
        wipe(&mut words);
    });
}

/// Word `i` of the input of each lane's block.
#[inline(always)]
fn input<S: Words<N>, const N: usize>(s: S, words: &[u32; 16], i: usize) -> S::Words {
    let counters = const {
        let mut lanes = [0; N];
        each!(lane in 0, N => lanes[lane] = lane as u32);
        lanes
    };
    if i == 12 {
        s.load32(&counters)
    } else {
        s.splat32(words[i])
    }
}

#[inline(always)]
fn double_round<S: Words<N>, const N: usize>(s: S, x: &mut [S::Words; 16]) {
    unroll!(I in 0, 4 => quarter_round(s, x, [I, 4 + I, 8 + I, 12 + I]));
    unroll!(I in 0, 4 => {
        let diagonal = [I, 4 + ((I + 1) & 3), 8 + ((I + 2) & 3), 12 + ((I + 3) & 3)];
        quarter_round(s, x, diagonal);
    });
}

#[inline(always)]
fn quarter_round<S: Words<N>, const N: usize>(
    s: S,
    x: &mut [S::Words; 16],
    [a, b, c, d]: [usize; 4],
) {
    unroll!(HALF in 0, 2 => {
        x[a] = s.add32(x[a], x[b]);
        x[d] = s.rotate_left32(s.xor32(x[d], x[a]), [16, 8][HALF]);
        x[c] = s.add32(x[c], x[d]);
        x[b] = s.rotate_left32(s.xor32(x[b], x[c]), [12, 7][HALF]);
    });
}

#[cfg(test)]
mod tests {
    use core::array::from_fn;
    use std::vec;
    use std::vec::Vec;

    use chacha20::ChaCha12Rng;
    use chacha20::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::simd::RowWise;
    use crate::simd::backend::dispatch;

    /// The sixteen vectors of a group, by the `chacha20` crate.
    fn group(key: [u8; 32], number: u64, lanes: usize) -> [Vec<u8>; 16] {
        let mut rng = ChaCha12Rng::from_seed(key);
        rng.set_stream(number);
        let blocks: Vec<[u32; 16]> = (0..lanes).map(|_| from_fn(|_| rng.next_u32())).collect();
        from_fn(|i| {
            blocks
                .iter()
                .flat_map(|block| block[i].to_ne_bytes())
                .collect()
        })
    }

    #[test]
    fn requests_of_every_length_get_chacha12_and_share_no_group() {
        fn lanes<S: RowWise>(_: S) -> usize {
            8 * S::ROWS
        }
        let key = from_fn(|i| (i * i + 1) as u8);
        for backend in Backend::with_twin() {
            let lanes = dispatch!(backend, |s| lanes(s));
            // The numbers pass 2³² on the way.
            let mut numbers = u64::from(u32::MAX) - 50..;
            let mut stream = Keystream {
                key,
                next_group: numbers.start,
            };
            for len in (0..1100).chain([2048, 3044, 5108]) {
                let mut found = vec![0; len];
                stream.fill(backend, &mut found);
                for (found, number) in found.chunks(64 * lanes).zip(&mut numbers) {
                    let vectors = group(key, number, lanes);
                    for (i, found) in found.chunks(4 * lanes).enumerate() {
                        let vector = &vectors[if found.len() == 4 * lanes { i } else { 15 }];
                        assert_eq!(found, &vector[..found.len()], "{backend}, {len} bytes");
                    }
                }
            }
        }
    }
}
