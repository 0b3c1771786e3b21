use std::vec::Vec;

use sha2::{Digest as _, Sha512};

use super::{Backend, Digest, Hasher, Pending, SCRATCH_ROWS};
use crate::simd::Aligned;

fn bytes() -> Vec<u8> {
    (0..2000u32)
        .map(|i| (i * i + 7 * i) as u8 ^ (i >> 3) as u8)
        .collect()
}

fn expected(prefix: u8, message: &[u8]) -> Digest {
    let digest = Sha512::new_with_prefix([prefix])
        .chain_update(message)
        .finalize();
    digest.as_chunks().0[0]
}

/// Runs `test` on each back end, in scratch space that is dirty.
fn on_every_back_end(test: impl Fn(Backend, &mut Hasher)) {
    for backend in Backend::with_twin() {
        let Aligned(scratch) = &mut Aligned([[0x5a5a; 16]; SCRATCH_ROWS]);
        test(backend, &mut Hasher { backend, scratch });
    }
}

#[test]
fn any_number_of_lanes_agrees_with_sha2_at_every_padding_length() {
    let bytes = bytes();
    on_every_back_end(|backend, hasher| {
        for (len, count) in (0..400).flat_map(|len| (0..=9).map(move |count| (len, count))) {
            let messages: Vec<_> = (0..count).map(|i| &bytes[31 * i..][..len]).collect();
            let mut digests = [[0; 32]; 9];
            hasher.hash_each(len as u8, messages.iter().copied().zip(&mut digests));
            for (message, digest) in messages.iter().zip(digests) {
                assert_eq!(
                    digest,
                    expected(len as u8, message),
                    "{backend}, {count} × {len} bytes"
                );
            }
        }
    });
}

#[test]
#[should_panic = "the wrong length"]
fn lanes_of_unlike_lengths_are_refused() {
    on_every_back_end(|_, hasher| {
        hasher.hash_each(0, [&[0][..], &[]].into_iter().zip(&mut [[0; 32]; 2]))
    });
}

#[test]
fn hashes_that_share_lanes_agree_with_sha2_wherever_they_are_cut() {
    let bytes = bytes();
    on_every_back_end(|backend, hasher| {
        for len in 0..1400 {
            let (short, long) = (&bytes[5..][..len % 300], &bytes[9..][..len]);
            let (head, rest) = long.split_at(len / 7);
            let (body, tail) = rest.split_at(rest.len() - rest.len().min(len % 150));
            let passenger = &bytes[..len * 37 % 2000];

            let beside = &mut Pending::new(4, [passenger]);
            let first = hasher.finish_beside(Pending::new(3, [short]), beside);
            let second = &mut Pending::new(1, [head, body]);
            hasher.advance_beside(second, beside);
            second.append(tail);
            let found = [first, hasher.finish(beside), hasher.finish(second)];
            let expected = [
                expected(3, short),
                expected(4, passenger),
                expected(1, long),
            ];
            assert_eq!(found, expected, "{backend}, {len} bytes");

            let finished = &mut Pending::finished(&first);
            assert_eq!(
                hasher.finish_beside(Pending::new(3, [short]), finished),
                first
            );
            assert_eq!(hasher.finish(finished), first);
        }
    });
}
