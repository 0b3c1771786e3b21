//! What another implementation must know to talk to this one.

use std::collections::HashSet;

use rustls::crypto::SupportedKxGroup;
use rustls_sntrup::{SNTRUP653, SNTRUP761, SNTRUP857, SNTRUP953, SNTRUP1013, SNTRUP1277};
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet, SystemRng};

#[test]
fn shares_are_a_bare_public_key_and_ciphertext() {
    check::<sntrup_kem::Sntrup653>(SNTRUP653, 0xFE60);
    check::<sntrup_kem::Sntrup761>(SNTRUP761, 0xFE00);
    check::<sntrup_kem::Sntrup857>(SNTRUP857, 0xFE01);
    check::<sntrup_kem::Sntrup953>(SNTRUP953, 0xFE63);
    check::<sntrup_kem::Sntrup1013>(SNTRUP1013, 0xFE64);
    check::<sntrup_kem::Sntrup1277>(SNTRUP1277, 0xFE65);
}

/// Plays each end against the plain KEM.
fn check<P: ParameterSet>(group: &dyn SupportedKxGroup, code_point: u16) {
    assert_eq!(u16::from(group.name()), code_point);
    assert_eq!(format!("{group:?}"), P::NAME);

    let offer = group.start().unwrap();
    assert_eq!(offer.group(), group.name());
    let ek = EncapsulationKey::<P>::from_bytes(offer.pub_key()).unwrap();
    let (ct, sent) = ek.encapsulate_secret(&mut SystemRng).unwrap();
    assert_eq!(offer.complete(&ct).unwrap().secret_bytes(), sent.as_bytes());

    let dk = DecapsulationKey::<P>::try_from_rng(&mut SystemRng).unwrap();
    let answer = group
        .start_and_complete(dk.encapsulation_key().as_bytes())
        .unwrap();
    assert_eq!(answer.group, group.name());
    let received = dk.decapsulate_secret(&answer.pub_key).unwrap();
    assert_eq!(answer.secret.secret_bytes(), received.as_bytes());
}

#[test]
fn no_share_is_sent_twice() {
    let mut shares = HashSet::new();
    let first = SNTRUP761.start().unwrap();
    for _ in 0..100 {
        assert!(shares.insert(SNTRUP761.start().unwrap().pub_key().to_vec()));
        assert!(
            shares.insert(
                SNTRUP761
                    .start_and_complete(first.pub_key())
                    .unwrap()
                    .pub_key
            )
        );
    }
}
