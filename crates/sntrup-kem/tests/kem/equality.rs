//! Keys are equal, and hash alike, exactly when their encodings are equal.

use std::hash::{BuildHasher, RandomState};

use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey};

use sntrup_test_support::generators::shake;
use sntrup_test_support::specification::{Specified, key_hash};

test_each_set!(secret_keys_compare_every_part, public_keys_hash_by_value);

fn secret_keys_compare_every_part<P: Specified>() {
    let (dk, _) = P::generate_keypair_from_rng(&mut shake("equality"));
    let import = |bytes: &[u8]| DecapsulationKey::<P>::from_bytes(bytes).unwrap();
    assert_eq!(import(&dk.to_bytes()), dk);

    for part in [P::F, P::V, P::PUBLIC_KEY, P::RHO] {
        // In a polynomial this negates one nonzero coefficient, so the key stays sound.
        let mut other = dk.to_bytes();
        let mut bytes = other[part.clone()].iter_mut();
        *bytes.find(|byte| **byte & 1 == 0).unwrap() ^= 2;
        let hash = key_hash(&other[P::PUBLIC_KEY]);
        other[P::KEY_HASH].copy_from_slice(&hash);
        assert_ne!(import(&other), dk, "bytes {part:?}");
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
