//! Format version 2, from release 0.1.1: seeds and key files. A key file has the key of the set's `sk` file.

use sntrup_kem::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use sntrup_kem::{AnyDecapsulationKey as Secret, AnyEncapsulationKey as Public, Set};

use crate::{path, read};

fn key(set: Set) -> Secret {
    Secret::from_bytes(&read(set, "sk")).unwrap()
}

#[test]
fn a_seed_gives_the_key_that_it_gave() {
    for set in Set::ALL {
        let seed = read(set, "seed").try_into().unwrap();
        let key = Secret::from_seed(set, &seed).unwrap();
        assert!(*key.to_bytes() == read(set, "seed.sk"), "{set}");
    }
}

#[test]
fn plain_files_open_and_are_still_what_is_written() {
    for set in Set::ALL {
        let (key, path) = (key(set), |extension| path(set, extension));
        let public = key.encapsulation_key();
        assert_eq!(Secret::from_seed(set, &[7; 32]).unwrap(), key);
        assert_eq!(Secret::read_pkcs8_der_file(path("key.der")).unwrap(), key);
        assert_eq!(Secret::read_pkcs8_pem_file(path("key.pem")).unwrap(), key);
        assert_eq!(
            &Public::read_public_key_der_file(path("pub.der")).unwrap(),
            public
        );
        assert_eq!(
            &Public::read_public_key_pem_file(path("pub.pem")).unwrap(),
            public
        );

        let written = [
            ("key.der", key.to_pkcs8_der().unwrap().to_bytes().to_vec()),
            ("key.pem", key.to_pkcs8_pem(LF).unwrap().as_bytes().to_vec()),
            ("pub.der", public.to_public_key_der().unwrap().into_vec()),
            (
                "pub.pem",
                public.to_public_key_pem(LF).unwrap().into_bytes(),
            ),
        ];
        for (extension, bytes) in written {
            assert!(bytes == read(set, extension), "{set}.{extension}");
        }
    }
}

/// Rust programs wrote scrypt, by the `pkcs8` crate's default.
#[test]
fn files_that_rust_encrypted_open() {
    open_each("rust.pem");
}

/// The provider wrote PBKDF2.
#[test]
fn files_that_the_provider_encrypted_open() {
    open_each("provider.pem");
}

fn open_each(extension: &str) {
    for set in Set::ALL {
        let opened = Secret::read_pkcs8_encrypted_pem_file(path(set, extension), "open sesame");
        assert_eq!(opened, Ok(key(set)));
    }
}
