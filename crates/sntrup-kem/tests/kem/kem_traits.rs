//! The traits of the `kem` crate, which code that swaps one KEM for another relies on.

use sntrup_kem::kem::{
    Decapsulate, Decapsulator, Encapsulate, Generate, Kem, KeyExport, TryKeyInit,
};
use sntrup_kem::{DecapsulationKey, EncapsulationKey};

use sntrup_tests::generators::shake;
use sntrup_tests::specification::Specified;

test_each_set!(
    round_trip,
    round_trip_with_system_randomness,
    keys_survive_export_and_import,
    traits_agree_with_the_fallible_calls,
);

fn round_trip<K: Kem<DecapsulationKey: Decapsulate>>() {
    let rng = &mut shake("round trip");
    let (dk, ek) = K::generate_keypair_from_rng(rng);
    let (ct, sent) = ek.encapsulate_with_rng(rng);
    assert_eq!(dk.encapsulation_key(), &ek);
    assert_eq!(dk.decapsulate(&ct), sent);

    let (other_dk, other_ek) = K::generate_keypair_from_rng(rng);
    assert_ne!(other_ek, ek);
    assert_ne!(other_dk.decapsulate(&ct), sent);
}

fn round_trip_with_system_randomness<K: Kem<DecapsulationKey: Decapsulate>>() {
    let (dk, ek) = K::generate_keypair();
    let (ct, sent) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ct), sent);
    assert_ne!(K::generate_keypair().1, ek);
    assert_ne!(ek.encapsulate().1, sent);

    let generate = K::DecapsulationKey::generate;
    let try_generate = || K::DecapsulationKey::try_generate().unwrap();
    for [first, second] in [[generate(), generate()], [try_generate(), try_generate()]] {
        assert_ne!(first.encapsulation_key(), second.encapsulation_key());
    }
}

fn keys_survive_export_and_import<P: Specified>() {
    let rng = &mut shake("export");
    let (dk, ek) = P::generate_keypair_from_rng(rng);
    let imported_dk = DecapsulationKey::<P>::new(&dk.to_bytes()).unwrap();
    let imported_ek = EncapsulationKey::<P>::new(&ek.to_bytes()).unwrap();
    assert_eq!(imported_dk.to_bytes(), dk.to_bytes());
    assert_eq!(imported_dk.encapsulation_key(), &ek);
    assert_eq!(imported_ek, ek);
    assert_eq!(ek.to_bytes()[..], dk.to_bytes()[P::PUBLIC_KEY]);

    let (ct, sent) = imported_ek.encapsulate_with_rng(rng);
    assert_eq!(imported_dk.decapsulate(&ct), sent);
    assert_eq!(dk.decapsulate(&ct), sent);
}

fn traits_agree_with_the_fallible_calls<P: Specified>() {
    let (dk, ek) = P::generate_keypair_from_rng(&mut shake("key"));
    let same_dk = DecapsulationKey::<P>::try_from_rng(&mut shake("key")).unwrap();
    assert_eq!(same_dk.to_bytes(), dk.to_bytes());

    let (ct, key) = ek.encapsulate_with_rng(&mut shake("ciphertext"));
    let (same_ct, secret) = ek.encapsulate_secret(&mut shake("ciphertext")).unwrap();
    assert_eq!(same_ct, ct);
    assert_eq!(secret.as_bytes()[..], key[..]);
    assert_eq!(secret.as_ref(), &key[..]);
    assert_eq!(dk.decapsulate_secret(&ct).unwrap(), secret);
    assert_ne!(
        ek.encapsulate_secret(&mut shake("other")).unwrap().1,
        secret
    );
}
