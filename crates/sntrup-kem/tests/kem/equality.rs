//! Keys are equal, and hash alike, exactly when their encodings are equal.

use std::hash::{BuildHasher, RandomState};

use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey};

use sntrup_tests::generators::shake;
use sntrup_tests::specification::{Specified, key_hash};

test_each_set!(secret_keys_compare_every_part, public_keys_hash_by_value);

fn secret_keys_compare_every_part<P: Specified>() {
    let (dk, _) = P::generate_keypair_from_rng(&mut shake("equality"));
    let import = |bytes: &[u8]| DecapsulationKey::<P>::from_bytes(bytes).unwrap();
    assert_eq!(import(&dk.to_bytes()), dk);

    // Each change leaves a working key: −f and −v, a neighbour of h, and another ρ.
    let negate = |byte: &mut u8| *byte ^= (!*byte & 0b0101_0101) << 1;
    type Change<'a> = &'a dyn Fn(&mut [u8]);
    let changes: [Change; 3] = [
        &|key| {
            for field in [P::F, P::V] {
                key[field.clone()].iter_mut().for_each(negate);
                key[field.end - 1] &= 0b11;
            }
        },
        &|key| key[P::PUBLIC_KEY.start] ^= 1,
        &|key| key[P::RHO.start] ^= 1,
    ];
    for (i, change) in changes.into_iter().enumerate() {
        let mut other = dk.to_bytes();
        change(&mut other);
        let hash = key_hash(&other[P::PUBLIC_KEY]);
        other[P::KEY_HASH].copy_from_slice(&hash);
        assert_ne!(import(&other), dk, "change {i}");
    }
}

fn public_keys_hash_by_value<P: Specified>() {
    let rng = &mut shake("equality");
    let [ek, other] = [(); 2].map(|()| P::generate_keypair_from_rng(rng).1);
    let same = EncapsulationKey::<P>::from_bytes(ek.as_bytes()).unwrap();
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&same), hasher.hash_one(&ek));
    assert_ne!(hasher.hash_one(&other), hasher.hash_one(&ek));
}
