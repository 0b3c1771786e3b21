//! Importing a secret key catches the damage that can be caught, and names it.

use sntrup_kem::kem::{KeyExport, TryKeyInit};
use sntrup_kem::{Ciphertext, Damage, DecapsulationKey, Error};

use sntrup_test_support::backends;
use sntrup_test_support::generators::shake;
use sntrup_test_support::specification::Specified;

test_each_set!(
    digit_out_of_range,
    unused_bit_set,
    two_faults_do_not_cancel,
    wrong_weight,
    wrong_hash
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

#[test]
fn each_kind_of_damage_has_its_message() {
    let kinds = [
        (Damage::Digit, "digit"),
        (Damage::Weight, "weight"),
        (Damage::Hash, "hash"),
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
    let secret = sntrup_kem::decapsulate::<P>(key, &Ciphertext::<P>::default());
    assert_eq!(secret, Err(Error::DamagedKey(damage)));
}

fn digit(small: &[u8], index: usize) -> u8 {
    small[index / 4] >> (2 * (index % 4)) & 3
}

fn set_digit(small: &mut [u8], index: usize, value: u8) {
    small[index / 4] ^= (digit(small, index) ^ value) << (2 * (index % 4));
}
