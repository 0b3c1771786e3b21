//! Keys from seeds. These are a stored format, and may never change.

use sha2::{Digest, Sha256};
use sntrup_kem::ParameterSet;
use sntrup_kem::kem::KeyExport;

test_each_set!(seeds_give_the_keys_that_they_always_did);

/// For each set, SHA-256 of the secret keys from the seeds `[0; 32]` to `[31; 32]`, end to end, as the
/// `sntrup` crate 0.4 makes them.
#[rustfmt::skip]
const DIGESTS: [(&str, &str); 6] = [
    ("sntrup653", "d0945499f45ac00aa94e6cece81d30f67670cb1062fa293a1d95f1d8b2412aa8"),
    ("sntrup761", "cf3b299d2a13318e0e3e3d6e0d1b5b1feb9f9090bb4c04b0cdb43cf3df1f5593"),
    ("sntrup857", "c10089bfaa8907a45098e1d870eea89da2f77e7c91063400895020c6ce7dc440"),
    ("sntrup953", "c0d72a5fd05b0ab97603f570a0b8c0ce91480f154bb4792113de8c47686440e1"),
    ("sntrup1013", "52dd3615edde719ef192f98a4f2095dbf4331bcf862d4e8105cab65790501036"),
    ("sntrup1277", "ca69797cacecdaa79cd20c5c6d55e99303561eac7ad6100e28ef92939b295b8b"),
];

fn seeds_give_the_keys_that_they_always_did<P: ParameterSet>() {
    let mut digest = Sha256::new();
    for byte in 0..32 {
        let (dk, ek) = P::from_seed(&[byte; 32].into());
        assert_eq!(dk.encapsulation_key(), &ek);
        digest.update(dk.to_bytes());
    }
    let found = hex::encode(digest.finalize());
    assert!(DIGESTS.contains(&(P::NAME, &found)), "{found}");
}
