//! Every entry point refuses every wrong length, and says what it expected.

use std::fmt::Debug;

use sntrup_kem::kem::{Decapsulate, Encapsulate, KeyExport, TryKeyInit};
use sntrup_kem::{DecapsulationKey, EncapsulationKey, Error, Item};

use sntrup_tests::generators::shake;
use sntrup_tests::specification::Specified;

test_each_set!(
    constants,
    encapsulation_key,
    decapsulation_key,
    ciphertext,
    from_bytes
);

fn constants<P: Specified>() {
    let lengths = [
        P::ENCAPSULATION_KEY_LEN,
        P::DECAPSULATION_KEY_LEN,
        P::CIPHERTEXT_LEN,
    ];
    assert_eq!(lengths, P::LENGTHS);
    assert_eq!(P::NAME, format!("sntrup{}", P::DEGREE));
}

fn encapsulation_key<P: Specified>() {
    let (_, ek) = P::generate_keypair_from_rng(&mut shake("lengths"));
    only_one_length_passes(
        (Item::EncapsulationKey, "encapsulation key"),
        ek.as_bytes(),
        EncapsulationKey::<P>::from_bytes,
        |bytes| EncapsulationKey::<P>::new_from_slice(bytes).is_ok(),
    );
}

fn decapsulation_key<P: Specified>() {
    let (dk, _) = P::generate_keypair_from_rng(&mut shake("lengths"));
    only_one_length_passes(
        (Item::DecapsulationKey, "decapsulation key"),
        &dk.to_bytes(),
        DecapsulationKey::<P>::from_bytes,
        |bytes| DecapsulationKey::<P>::new_from_slice(bytes).is_ok(),
    );
}

fn ciphertext<P: Specified>() {
    let rng = &mut shake("lengths");
    let (dk, ek) = P::generate_keypair_from_rng(rng);
    only_one_length_passes(
        (Item::Ciphertext, "ciphertext"),
        &ek.encapsulate_with_rng(rng).0,
        |bytes| dk.decapsulate_secret(bytes),
        |bytes| dk.decapsulate_slice(bytes).is_ok(),
    );
}

fn from_bytes<P: Specified>() {
    let (dk, ek) = P::generate_keypair_from_rng(&mut shake("lengths"));
    let (sk, ct) = (
        dk.to_bytes(),
        ek.encapsulate_with_rng(&mut shake("lengths")).0,
    );
    names_each_wrong_length(
        (Item::EncapsulationKey, "encapsulation key"),
        ek.as_bytes(),
        |pk| sntrup_kem::encapsulate::<P>(pk, &mut shake("lengths")),
    );
    names_each_wrong_length((Item::DecapsulationKey, "decapsulation key"), &sk, |sk| {
        sntrup_kem::decapsulate::<P>(sk, &ct)
    });
    names_each_wrong_length((Item::Ciphertext, "ciphertext"), &ct, |ct| {
        sntrup_kem::decapsulate::<P>(&sk, ct)
    });
}

fn only_one_length_passes<T: Debug>(
    item: (Item, &str),
    valid: &[u8],
    call: impl Fn(&[u8]) -> Result<T, Error>,
    trait_accepts: impl Fn(&[u8]) -> bool,
) {
    names_each_wrong_length(item, valid, |bytes| {
        assert_eq!(
            trait_accepts(bytes),
            bytes == valid,
            "{} bytes",
            bytes.len()
        );
        call(bytes)
    });
}

/// Tries `valid`, each of its prefixes, and `valid` with one more byte.
fn names_each_wrong_length<T: Debug>(
    (kind, name): (Item, &str),
    valid: &[u8],
    call: impl Fn(&[u8]) -> Result<T, Error>,
) {
    call(valid).unwrap();

    let too_long = [valid, &[0]].concat();
    for len in (0..valid.len()).chain([too_long.len()]) {
        let error = call(&too_long[..len]).unwrap_err();
        let Error::Length {
            item,
            expected,
            found,
            ..
        } = error
        else {
            panic!("{len} bytes gave {error:?}");
        };
        assert_eq!((item, expected, found), (kind, valid.len(), len));

        let message = error.to_string();
        assert!(message.contains(name), "{message}");
        let numbers: Vec<usize> = message
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect();
        assert!(
            numbers.contains(&expected) && numbers.contains(&found),
            "{message}"
        );
    }
}
