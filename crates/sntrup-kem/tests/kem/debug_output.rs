//! Secrets stay out of logs, and public keys can be told apart there.

use sntrup_tests::generators::shake;
use sntrup_tests::specification::{Specified, key_hash};

test_each_set!(
    debug_output_does_not_depend_on_secrets,
    a_public_key_shows_its_fingerprint
);

fn debug_output_does_not_depend_on_secrets<P: Specified>() {
    let [first, second] = ["one", "another"].map(|seed| {
        let rng = &mut shake(seed);
        let (dk, ek) = P::generate_keypair_from_rng(rng);
        let (_, secret) = ek.encapsulate_secret(rng).unwrap();
        format!("{dk:?} {dk:#x?} {secret:?} {secret:#x?}")
    });
    assert_eq!(first, second);
    assert!(
        first.contains("DecapsulationKey") && first.contains("SharedSecret"),
        "{first}"
    );
}

fn a_public_key_shows_its_fingerprint<P: Specified>() {
    let (_, ek) = P::generate_keypair_from_rng(&mut shake("one"));
    let fingerprint = hex::encode(&key_hash(ek.as_bytes())[..8]);
    let expected = format!("EncapsulationKey({}, {fingerprint})", P::NAME);
    assert_eq!(format!("{ek:?}"), expected);
}
