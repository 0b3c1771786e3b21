//! Whole exchanges with AWS-LC: all that both sides compute, with shares passed as bytes.

use aws_lc_rs::agreement::{self, Algorithm, PrivateKey, PublicKey, UnparsedPublicKey};
use aws_lc_rs::kem::{DecapsulationKey, EncapsulationKey, ML_KEM_768};

use crate::implementation::SharedKey;
use sntrup_bench_support::measure::Work;

pub fn ml_kem_768() -> Work {
    Work::new(1, || {
        let dk = DecapsulationKey::generate(&ML_KEM_768).unwrap();
        let share = dk.encapsulation_key().unwrap().key_bytes().unwrap();
        let ek = EncapsulationKey::new(&ML_KEM_768, share.as_ref()).unwrap();
        let (ciphertext, sent) = ek.encapsulate().unwrap();
        assert_eq!(dk.decapsulate(ciphertext).unwrap().as_ref(), sent.as_ref());
    })
}

pub fn diffie_hellman(curve: &'static Algorithm) -> Work {
    Work::new(1, move || {
        let keys = [(); 2].map(|()| PrivateKey::generate(curve).unwrap());
        let shares = keys.each_ref().map(|key| key.compute_public_key().unwrap());
        assert_eq!(agree(&keys[0], &shares[1]), agree(&keys[1], &shares[0]));
    })
}

fn agree(key: &PrivateKey, share: &PublicKey) -> SharedKey {
    let share = UnparsedPublicKey::new(key.algorithm(), share.as_ref());
    agreement::agree(key, share, (), |secret| secret.try_into().map_err(drop)).unwrap()
}
