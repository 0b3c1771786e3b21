//! Format version 1, from release 0.1.0: raw bytes, their `serde` forms, and what a seeded generator gives.

use chacha20::ChaCha20Rng;
use rand_core::SeedableRng;
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, ParameterSet};

type Pair<P> = (DecapsulationKey<P>, EncapsulationKey<P>);

/// The set's file with this extension, which must hold what this release `writes` too.
fn stored<P: ParameterSet>(extension: &str, writes: &[u8]) -> Vec<u8> {
    let file = crate::read(P::SET, extension);
    assert!(
        file == writes,
        "{}.{extension} is no longer what is written",
        P::NAME
    );
    file
}

/// The files come from one seeded generator: a key, an encapsulation, and a batch of three.
fn open<P: ParameterSet>() {
    let rng = &mut ChaCha20Rng::from_seed([7; 32]);
    let dk = DecapsulationKey::<P>::try_from_rng(rng).unwrap();
    let ek = dk.encapsulation_key().clone();
    let (ciphertext, secret) = ek.encapsulate_secret(rng).unwrap();
    let batch = sntrup_batch::generate::<P>(3, rng).unwrap();
    stored::<P>("third", &batch[2].to_bytes());

    let read = DecapsulationKey::<P>::from_bytes(&stored::<P>("sk", &dk.to_bytes())).unwrap();
    assert_eq!(
        EncapsulationKey::from_bytes(&stored::<P>("pk", ek.as_bytes())).unwrap(),
        ek
    );
    let received = read
        .decapsulate_secret(&stored::<P>("ct", &ciphertext))
        .unwrap();
    assert_eq!(received.as_ref(), stored::<P>("secret", secret.as_ref()));

    let (pair, mut cbor) = ((dk, ek), Vec::new());
    let json = stored::<P>("json", &serde_json::to_vec(&pair).unwrap());
    assert_eq!(serde_json::from_slice::<Pair<P>>(&json).unwrap(), pair);
    ciborium::into_writer(&pair, &mut cbor).unwrap();
    assert_eq!(
        ciborium::from_reader::<Pair<P>, _>(&stored::<P>("cbor", &cbor)[..]).unwrap(),
        pair
    );
}

#[test]
fn every_file_opens() {
    open::<sntrup_kem::Sntrup653>();
    open::<sntrup_kem::Sntrup761>();
    open::<sntrup_kem::Sntrup857>();
    open::<sntrup_kem::Sntrup953>();
    open::<sntrup_kem::Sntrup1013>();
    open::<sntrup_kem::Sntrup1277>();
}
