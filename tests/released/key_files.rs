//! Key files of format version 2, which release 0.1.1 wrote. Each has the key of the set's `sk` file.

use std::fs;

use sntrup_kem::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use sntrup_kem::{AnyDecapsulationKey as Secret, AnyEncapsulationKey as Public, Set};

fn path(set: Set, extension: &str) -> String {
    format!(
        "{}/released/files/{set}.{extension}",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn key(set: Set) -> Secret {
    Secret::from_bytes(&fs::read(path(set, "sk")).unwrap()).unwrap()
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

        let text = |extension| fs::read_to_string(path(extension)).unwrap();
        assert_eq!(*key.to_pkcs8_pem(LF).unwrap(), text("key.pem"));
        assert_eq!(public.to_public_key_pem(LF).unwrap(), text("pub.pem"));
    }
}

/// Rust programs wrote scrypt, by the `pkcs8` crate's default, and the provider wrote PBKDF2.
#[test]
fn encrypted_files_open() {
    for (set, writer) in [
        (Set::Sntrup761, "rust.pem"),
        (Set::Sntrup1277, "provider.pem"),
    ] {
        let opened = Secret::read_pkcs8_encrypted_pem_file(path(set, writer), "open sesame");
        assert_eq!(opened, Ok(key(set)));
    }
}
