//! Importing a secret key catches damage to all but `ρ`, and names it.

use sntrup_kem::kem::{KeyExport, TryKeyInit};
use sntrup_kem::{Ciphertext, Damage, DecapsulationKey, Error, Sntrup1277};

use sntrup_tests::backends;
use sntrup_tests::generators::shake;
use sntrup_tests::specification::Specified;

test_each_set!(
    digit_out_of_range,
    unused_bit_set,
    two_faults_do_not_cancel,
    wrong_weight,
    wrong_hash,
    no_flipped_bit_goes_unnoticed,
    parts_of_other_keys,
    equivalent_keys_load
);

/// The digit that stands for the coefficient 0.
const ZERO: u8 = 1;

fn digit_out_of_range<P: Specified>() {
    let key = sound_key::<P>();
    for field in [P::F, P::V] {
        for index in 0..P::DEGREE {
            let mut damaged = key.clone();
            set_digit(&mut damaged[field.clone()], index, 3);
            assert_refused::<P>(&damaged, Damage::Digit);
        }
    }
}

fn unused_bit_set<P: Specified>() {
    let key = sound_key::<P>();
    for field in [P::F, P::V] {
        for bit in 2 * P::DEGREE..8 * P::SMALL_LEN {
            let mut damaged = key.clone();
            damaged[field.start + bit / 8] |= 1 << (bit % 8);
            assert_refused::<P>(&damaged, Damage::Digit);
        }
    }
}

/// The check folds every byte into one, where a careless sum would lose pairs.
fn two_faults_do_not_cancel<P: Specified>() {
    let key = sound_key::<P>();
    let mut faults = Vec::new();
    for field in [P::F, P::V] {
        // A digit of 3 in each place of two bytes, and each unused bit.
        faults.extend((0..8).map(|index| (field.start + index / 4, 3 << (2 * (index % 4)))));
        faults.extend((2 * P::DEGREE % 8..8).map(|bit| (field.end - 1, 1 << bit)));
    }
    for (i, first) in faults.iter().enumerate() {
        for second in &faults[..i] {
            let mut damaged = key.clone();
            for &(position, bits) in [first, second] {
                damaged[position] |= bits;
            }
            assert_refused::<P>(&damaged, Damage::Digit);
        }
    }
}

fn wrong_weight<P: Specified>() {
    let key = sound_key::<P>();
    let nonzero = (0..P::DEGREE).filter(|&index| digit(&key, index) != ZERO);
    assert_eq!(nonzero.count(), P::SHORT_WEIGHT);

    // Each change makes f one too heavy or one too light.
    for index in 0..P::DEGREE {
        let mut damaged = key.clone();
        set_digit(
            &mut damaged,
            index,
            if digit(&key, index) == ZERO { 2 } else { ZERO },
        );
        assert_refused::<P>(&damaged, Damage::Weight);
    }
}

fn wrong_hash<P: Specified>() {
    let key = sound_key::<P>();
    for position in P::PUBLIC_KEY.chain(P::KEY_HASH) {
        let mut damaged = key.clone();
        damaged[position] ^= 1 << (position % 8);
        assert_refused::<P>(&damaged, Damage::Hash);
    }
}

fn no_flipped_bit_goes_unnoticed<P: Specified>() {
    let (key, ciphertext) = (sound_key::<P>(), Ciphertext::<P>::default());
    let mut mismatches = 0;
    for bit in 0..8 * P::V.end {
        let mut damaged = key.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let error = DecapsulationKey::<P>::from_bytes(&damaged).unwrap_err();
        assert!(matches!(error, Error::DamagedKey(_)), "bit {bit}");
        assert_eq!(
            sntrup_kem::decapsulate::<P>(&damaged, &ciphertext),
            Err(error)
        );
        mismatches += usize::from(error == Error::DamagedKey(Damage::Mismatch));
    }
    // At least each change of sign in f, and one change to each coefficient of v.
    assert!(mismatches >= P::SHORT_WEIGHT + P::DEGREE);
}

fn parts_of_other_keys<P: Specified>() {
    let key = sound_key::<P>();
    let other = P::generate_keypair_from_rng(&mut shake("other"))
        .0
        .to_bytes();
    for fields in [
        vec![P::F],
        vec![P::V],
        vec![P::F, P::V],
        vec![P::PUBLIC_KEY, P::KEY_HASH],
    ] {
        let mut damaged = key.clone();
        for field in fields {
            damaged[field.clone()].copy_from_slice(&other[field]);
        }
        assert_refused::<P>(&damaged, Damage::Mismatch);
        let on_paper = sntrup_kem::paper::decapsulate::<P>(&damaged, &Ciphertext::<P>::default());
        assert_eq!(on_paper, Err(Error::DamagedKey(Damage::Mismatch)));
    }

    // These make g·v come out as −1, as 0 and as x, which are each nearly 1.
    let v = &key[P::V];
    let changes: [&dyn Fn(usize) -> u8; 3] = [&|i| 2 - digit(v, i), &|_| ZERO, &|i| match i {
        0 => digit(v, P::DEGREE - 1),
        1 => (digit(v, 0) + digit(v, P::DEGREE - 1) + 2) % 3,
        _ => digit(v, i - 1),
    }];
    for change in changes {
        let mut damaged = key.clone();
        (0..P::DEGREE).for_each(|i| set_digit(&mut damaged[P::V], i, change(i)));
        assert_refused::<P>(&damaged, Damage::Mismatch);
    }
}

/// With `−f` and `−v`, or with any other `ρ`, a key opens the same ciphertexts.
fn equivalent_keys_load<P: Specified>() {
    let mut key = sound_key::<P>();
    for field in [P::F, P::V] {
        let small = &mut key[field];
        (0..P::DEGREE).for_each(|i| set_digit(small, i, 2 - digit(small, i)));
    }
    key[P::RHO].fill(0xFF);
    assert_works::<P>(&key);
}

/// RustCrypto's 0.1.0-rc.0 made this key from a seed. Its `3f·h` has a coefficient of 7.
#[test]
fn a_working_key_that_departs_from_the_specification_loads() {
    assert_works::<Sntrup1277>(include_bytes!(
        "../../../../tests/vectors/odd-sntrup1277.sk"
    ));
}

#[test]
fn each_kind_of_damage_has_its_message() {
    let kinds = [
        (Damage::Digit, "digit"),
        (Damage::Weight, "weight"),
        (Damage::Hash, "hash"),
        (Damage::Mismatch, "match"),
    ];
    for (damage, word) in kinds {
        let message = Error::DamagedKey(damage).to_string();
        assert!(
            message.contains("damaged") && message.contains(word),
            "{message}"
        );
    }
}

fn sound_key<P: Specified>() -> Vec<u8> {
    P::generate_keypair_from_rng(&mut shake("damage"))
        .0
        .to_bytes()
        .to_vec()
}

#[track_caller]
fn assert_refused<P: Specified>(key: &[u8], damage: Damage) {
    for backend in backends::all() {
        let error = DecapsulationKey::<P>::from_bytes_on(backend, key).unwrap_err();
        assert_eq!(error, Error::DamagedKey(damage), "{backend}");
    }
    assert!(DecapsulationKey::<P>::new_from_slice(key).is_err());
    for ciphertext in [&Ciphertext::<P>::default()[..], &[]] {
        let secret = sntrup_kem::decapsulate::<P>(key, ciphertext);
        assert_eq!(secret, Err(Error::DamagedKey(damage)));
    }
}

#[track_caller]
fn assert_works<P: Specified>(key: &[u8]) {
    let sent = sntrup_kem::encapsulate::<P>(&key[P::PUBLIC_KEY], &mut shake("works"));
    let (ciphertext, secret) = sent.unwrap();
    for backend in backends::all() {
        let loaded = DecapsulationKey::<P>::from_bytes_on(backend, key).unwrap();
        assert_eq!(
            loaded.decapsulate_secret_on(backend, &ciphertext).unwrap(),
            secret
        );
    }
    assert_eq!(sntrup_kem::decapsulate::<P>(key, &ciphertext), Ok(secret));
}

fn digit(small: &[u8], index: usize) -> u8 {
    small[index / 4] >> (2 * (index % 4)) & 3
}

fn set_digit(small: &mut [u8], index: usize, value: u8) {
    small[index / 4] ^= (digit(small, index) ^ value) << (2 * (index % 4));
}
