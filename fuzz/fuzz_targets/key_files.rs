//! Damaged key files into the importers, which the OpenSSL provider shares.
//!
//! A set's files all have one layout, so the oracle needs no DER: it looks at fixed places.

#![no_main]

use std::ops::Range;

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use sntrup_fuzz::{Damage, Set, noise, observe, with_set};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet};

#[derive(Arbitrary, Debug)]
struct Input {
    set: Set,
    seed: u64,
    damage: Damage,
}

fuzz_target!(|input: Input| with_set!(input.set, check(&input)));

fn check<P: ParameterSet>(Input { seed, damage, .. }: &Input) {
    let dk = DecapsulationKey::<P>::try_from_rng(&mut noise(*seed)).unwrap();
    let (ek, sk) = (dk.encapsulation_key(), dk.to_bytes());

    let valid = ek.to_public_key_der().unwrap().into_vec();
    let file = damage.apply(&valid);
    let found = EncapsulationKey::<P>::from_public_key_der(&file);
    let found = found.ok().map(|key| observe(key.as_bytes()));
    assert_eq!(found, contents(&file, &valid, &[ek.as_bytes()]));

    let packed = (sk.len() - ek.as_bytes().len() - 32) / 3;
    let rest = &mut &sk[..];
    let parts =
        [packed, packed, ek.as_bytes().len(), packed, 32].map(|len| rest.split_off(..len).unwrap());
    let valid = dk.to_pkcs8_der().unwrap();
    let file = damage.apply(valid.as_bytes());
    let expected = contents(&file, valid.as_bytes(), &parts);
    let expected = expected.and_then(|sk| DecapsulationKey::<P>::from_bytes(&sk).ok());
    assert_eq!(DecapsulationKey::from_pkcs8_der(&file).ok(), expected);

    // A key that is read has just the digits of the text.
    let text = damage.apply(dk.to_pkcs8_pem(LineEnding::LF).unwrap().as_bytes());
    let text = String::from_utf8_lossy(&text);
    if let Ok(key) = DecapsulationKey::<P>::from_pkcs8_pem(&text) {
        let written = key.to_pkcs8_pem(LineEnding::LF).unwrap();
        let digits = String::from_iter(written.lines().filter(|line| !line.starts_with('-')));
        assert!(
            text.replace(|c: char| !c.is_ascii_graphic(), "")
                .contains(&digits)
        );
    }
}

/// What `file` has where `valid` has these parts, if all its other bytes are the same.
fn contents(file: &[u8], valid: &[u8], parts: &[&[u8]]) -> Option<Vec<u8>> {
    let place = |part: &&[u8]| -> Range<usize> {
        let start = valid
            .windows(part.len())
            .position(|bytes| bytes == *part)
            .unwrap();
        start..start + part.len()
    };
    let (mut expected, mut contents) = (valid.to_vec(), Vec::new());
    for place in parts.iter().map(place) {
        let part = file.get(place.clone())?;
        expected[place].copy_from_slice(part);
        contents.extend(part);
    }
    (file == expected).then_some(contents)
}
