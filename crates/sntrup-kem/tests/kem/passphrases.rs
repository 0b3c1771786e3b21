//! Secret keys under a passphrase.

use sntrup_kem::Sntrup761;
use sntrup_kem::internal::Lock;
use sntrup_kem::pkcs8::der::{Decode, Encode};
use sntrup_kem::pkcs8::pkcs5::EncryptionScheme;
use sntrup_kem::pkcs8::pkcs5::pbes2::{self, Kdf, Pbkdf2Params, Pbkdf2Prf, ScryptParams};
use sntrup_kem::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncryptedPrivateKeyInfoRef};

use crate::key_files::{Dk, assert_refused, file};

fn quickly_locked() -> Vec<u8> {
    let lock = Lock {
        rounds: 1,
        ..Lock::DEFAULT
    };
    lock.encrypt(&file::<Sntrup761>("key"), b"word")
        .unwrap()
        .as_bytes()
        .into()
}

#[test]
fn a_key_is_locked_as_documented_and_opens_again() {
    let key = Dk::from_pkcs8_der(&file::<Sntrup761>("key")).unwrap();
    let [first, second] = [(); 2].map(|()| key.to_pkcs8_encrypted_der("word").unwrap());
    assert_eq!(
        Dk::from_pkcs8_encrypted_der(first.as_bytes(), "word"),
        Ok(key)
    );

    let [first, second] = [first, second].map(|der| {
        let file = der.decode_msg::<EncryptedPrivateKeyInfoRef>().unwrap();
        let scheme = file.encryption_algorithm.pbes2().unwrap();
        let kdf = scheme.kdf.pbkdf2().unwrap();
        assert_eq!(
            (kdf.iteration_count, kdf.prf),
            (600_000, Pbkdf2Prf::HmacWithSha256)
        );
        let pbes2::EncryptionScheme::Aes256Cbc { iv } = scheme.encryption else {
            panic!("{scheme:?}");
        };
        (<[u8; 16]>::try_from(kdf.salt.as_bytes()).unwrap(), iv)
    });
    assert!(first.0 != second.0 && first.1 != second.1);
}

/// About eight of these give good padding.
#[test]
fn every_wrong_passphrase_gets_the_same_error() {
    let der = quickly_locked();
    for guess in 0..2000 {
        assert_refused(
            Dk::from_pkcs8_encrypted_der(&der, guess.to_string()),
            "decryption failed",
        );
    }
}

#[test]
fn a_file_that_asks_too_much_is_refused_before_any_work() {
    let der = quickly_locked();
    let salt = Pbkdf2Params::hmac_sha256(1, b"salt").unwrap().salt;
    let pbkdf2 = |rounds| Kdf::from(Pbkdf2Params::hmac_sha256(rounds, b"salt").unwrap());
    let scrypt = |cost_parameter, block_size, parallelization| {
        Kdf::from(ScryptParams {
            salt,
            cost_parameter,
            block_size,
            parallelization,
            key_length: None,
        })
    };
    for kdf in [
        pbkdf2(10_000_001),
        scrypt(1 << 19, 8, 1),
        scrypt(1 << 63, u16::MAX, u16::MAX),
        scrypt(1 << 14, 8, 65),
        scrypt(2, u16::MAX, 64),
        scrypt(0, 8, 1),
        scrypt(16, 0, 1),
        scrypt(16, 8, 0),
        scrypt(15, 8, 1),
    ] {
        let mut file = EncryptedPrivateKeyInfoRef::from_der(&der).unwrap();
        let EncryptionScheme::Pbes2(scheme) = &mut file.encryption_algorithm else {
            panic!("not PBES2");
        };
        scheme.kdf = kdf;
        let outcome = Dk::from_pkcs8_encrypted_der(&file.to_der().unwrap(), "word");
        assert_refused(outcome, "parameters for algorithm");
    }
    assert_refused(
        Dk::from_pkcs8_encrypted_der(&vec![0; 1 << 20], "word"),
        "too long",
    );
}
