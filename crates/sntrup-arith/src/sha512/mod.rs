//! SHA-512 (FIPS 180-4) of four messages of one length, one in each lane.

mod constants;

use self::constants::{INITIAL, ROUND_CONSTANTS};
use crate::simd::backend::{Backend, entry};
use crate::simd::{Aligned, Longs, pass, step};

/// The first 32 bytes of the digest of `prefix` followed by each message.
///
/// # Panics
///
/// Unless the messages have one length.
pub fn sha512x4(backend: Backend, prefix: u8, messages: [&[u8]; 4]) -> [[u8; 32]; 4] {
    let is_even = messages
        .iter()
        .all(|message| message.len() == messages[0].len());
    assert!(is_even, "a slice of the wrong length");
    digest_on(backend, prefix, messages)
}

entry!(digest_on = digest(prefix: u8, messages: [&[u8]; 4]) -> [[u8; 32]; 4]);

fn digest<S: Longs>(s: S, prefix: u8, messages: [&[u8]; 4]) -> [[u8; 32]; 4] {
    pass!(s, {
        let len = 1 + messages[0].len();
        let mut state = [s.load64(&[0; 4]); 8];
        for (state, initial) in state.iter_mut().zip(INITIAL) {
            *state = s.load64(&[initial; 4]);
        }

        let Aligned(schedule) = &mut Aligned([[0; 4]; 16]);
        let padded_len = (len + 17).next_multiple_of(128);
        for start in (0..padded_len).step_by(128) {
            for (lane, message) in messages.into_iter().enumerate() {
                let mut edge = [0; 128];
                let block = padded_block(prefix, message, start, &mut edge);
                for (words, bytes) in schedule.iter_mut().zip(block.as_chunks().0) {
                    words[lane] = u64::from_be_bytes(*bytes);
                }
            }
            if start + 128 == padded_len {
                schedule[15] = [8 * len as u64; 4];
            }
            compress(s, &mut state, schedule);
        }

        let mut digests = [[0; 32]; 4];
        for (i, vector) in state[..4].iter().enumerate() {
            let mut words = [0; 4];
            s.store64(&mut words, *vector);
            for (digest, word) in digests.iter_mut().zip(words) {
                digest.as_chunks_mut().0[i] = word.to_be_bytes();
            }
        }
        digests
    })
}

/// The 128 bytes from `start` of `prefix ‖ message ‖ 0x80 ‖ 0…`, built in `edge` if need be.
#[inline(always)]
fn padded_block<'a>(
    prefix: u8,
    message: &'a [u8],
    start: usize,
    edge: &'a mut [u8; 128],
) -> &'a [u8; 128] {
    let (rest, room) = if start == 0 {
        edge[0] = prefix;
        (message, 1)
    } else if let Some(rest) = message.get(start - 1..) {
        if let Some(block) = rest.first_chunk() {
            return block;
        }
        (rest, 0)
    } else {
        return edge;
    };
    let len = rest.len().min(128 - room);
    edge[room..room + len].copy_from_slice(&rest[..len]);
    if let Some(end) = edge.get_mut(room + len) {
        *end = 0x80;
    }
    edge
}

#[inline(always)]
fn compress<S: Longs>(s: S, state: &mut [S::Longs; 8], w: &mut [[u64; 4]; 16]) {
    let [mut a, mut b, mut c, mut d, mut e, mut f, mut g, mut h] = *state;
    for (sweep, constants) in ROUND_CONSTANTS.as_chunks::<16>().0.iter().enumerate() {
        unroll!(HIGH in 0, 4 => step!(s, unroll!(LOW in 0, 4 => {
            const I: usize = 4 * HIGH + LOW;
            let mut word = s.load64(&w[I]);
            if sweep > 0 {
                let early = small_sigma(s, s.load64(&w[(I + 1) & 15]), [1, 8, 7]);
                let late = small_sigma(s, s.load64(&w[(I + 14) & 15]), [19, 61, 6]);
                word = s.add64(s.add64(word, early), s.add64(s.load64(&w[(I + 9) & 15]), late));
                s.store64(&mut w[I], word);
            }
            let choice = s.xor64(g, s.and64(e, s.xor64(f, g)));
            let majority = s.xor64(b, s.and64(s.xor64(a, b), s.xor64(b, c)));
            // The sigmas take longest, so they are added last.
            let input = s.finish64(s.add64(h, s.add64(word, s.load64(&[constants[I]; 4]))));
            let t1 = s.add64(s.finish64(s.add64(input, choice)), big_sigma(s, e, [14, 18, 41]));
            let t1 = s.finish64(t1);
            let t2 = s.finish64(s.add64(majority, big_sigma(s, a, [28, 34, 39])));
            [a, b, c, d, e, f, g, h] = [s.add64(t1, t2), a, b, c, s.add64(d, t1), e, f, g];
        })));
    }
    for (state, working) in state.iter_mut().zip([a, b, c, d, e, f, g, h]) {
        *state = s.add64(*state, working);
    }
}

#[inline(always)]
fn big_sigma<S: Longs>(s: S, x: S::Longs, [i, j, k]: [u32; 3]) -> S::Longs {
    s.xor64(
        s.xor64(s.rotate_right64(x, i), s.rotate_right64(x, j)),
        s.rotate_right64(x, k),
    )
}

#[inline(always)]
fn small_sigma<S: Longs>(s: S, x: S::Longs, [i, j, k]: [u32; 3]) -> S::Longs {
    s.xor64(
        s.xor64(s.rotate_right64(x, i), s.rotate_right64(x, j)),
        s.shift_right64(x, k),
    )
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use sha2::{Digest, Sha512};

    use super::{Backend, sha512x4};

    #[test]
    fn agrees_with_sha2_at_every_padding_length() {
        let bytes: Vec<u8> = (0..600u32)
            .map(|i| (i * i + 7 * i) as u8 ^ (i >> 3) as u8)
            .collect();
        for backend in Backend::available() {
            for len in 0..400 {
                let messages = [0, 31, 100, 199].map(|start| &bytes[start..start + len]);
                let digests = sha512x4(backend, len as u8, messages);
                for (message, digest) in messages.iter().zip(digests) {
                    let expected = Sha512::new_with_prefix([len as u8]).chain_update(message);
                    assert_eq!(digest, expected.finalize()[..32], "{backend}, {len} bytes");
                }
            }
        }
    }
}
