//! The published crates `sntrup` and `pqcrypto-ntruprime`, as contenders. Neither makes batches.

use std::marker::PhantomData;

use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};
use sntrup::{DecapsulationKey, EncapsulationKey, SntrupKem, SntrupParams};

use crate::implementation::{Generator, Implementation, SharedKey};

#[derive(Clone, Copy)]
pub struct SntrupCrate<P>(PhantomData<P>);

impl<P> SntrupCrate<P> {
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<P: SntrupParams + Copy> Implementation for SntrupCrate<P> {
    const NAME: &str = "sntrup";

    type KeyPair = (EncapsulationKey<P>, DecapsulationKey<P>);
    type PublicKey = EncapsulationKey<P>;
    type SecretKey = DecapsulationKey<P>;

    fn generate(self, rng: &mut Generator) -> Self::KeyPair {
        SntrupKem::generate_key(rng)
    }

    fn secret_key(pair: &Self::KeyPair) -> &Self::SecretKey {
        &pair.1
    }

    fn export_public(pair: &Self::KeyPair) -> Vec<u8> {
        pair.0.as_ref().to_vec()
    }

    fn export_secret(pair: &Self::KeyPair) -> Vec<u8> {
        pair.1.as_ref().to_vec()
    }

    fn parse_public(self, bytes: &[u8]) -> Self::PublicKey {
        bytes.try_into().unwrap()
    }

    fn parse_secret(self, bytes: &[u8]) -> Self::SecretKey {
        bytes.try_into().unwrap()
    }

    fn encapsulate(self, key: &Self::PublicKey, rng: &mut Generator) -> (Vec<u8>, SharedKey) {
        let (ciphertext, secret) = key.encapsulate(rng);
        (
            ciphertext.as_ref().to_vec(),
            secret.as_ref().try_into().unwrap(),
        )
    }

    fn decapsulate(self, key: &Self::SecretKey, ciphertext: &[u8]) -> SharedKey {
        key.decapsulate(&ciphertext.try_into().unwrap())
            .as_ref()
            .try_into()
            .unwrap()
    }
}

/// This crate has a module for each set. It asks the OS for all its randomness, and wipes nothing.
macro_rules! pqcrypto {
    ($($name:ident: $module:ident),+) => {$(
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Implementation for $name {
            const NAME: &str = "pqcrypto";

            type KeyPair = (Self::PublicKey, Self::SecretKey);
            type PublicKey = pqcrypto_ntruprime::$module::PublicKey;
            type SecretKey = pqcrypto_ntruprime::$module::SecretKey;

            fn generate(self, _: &mut Generator) -> Self::KeyPair {
                pqcrypto_ntruprime::$module::keypair()
            }

            fn secret_key(pair: &Self::KeyPair) -> &Self::SecretKey {
                &pair.1
            }

            fn export_public(pair: &Self::KeyPair) -> Vec<u8> {
                pair.0.as_bytes().to_vec()
            }

            fn export_secret(pair: &Self::KeyPair) -> Vec<u8> {
                pair.1.as_bytes().to_vec()
            }

            fn parse_public(self, bytes: &[u8]) -> Self::PublicKey {
                Self::PublicKey::from_bytes(bytes).unwrap()
            }

            fn parse_secret(self, bytes: &[u8]) -> Self::SecretKey {
                Self::SecretKey::from_bytes(bytes).unwrap()
            }

            fn encapsulate(self, key: &Self::PublicKey, _: &mut Generator) -> (Vec<u8>, SharedKey) {
                let (secret, ciphertext) = pqcrypto_ntruprime::$module::encapsulate(key);
                (ciphertext.as_bytes().to_vec(), secret.as_bytes().try_into().unwrap())
            }

            fn decapsulate(self, key: &Self::SecretKey, ciphertext: &[u8]) -> SharedKey {
                use pqcrypto_ntruprime::$module::{Ciphertext, decapsulate};
                let secret = decapsulate(&Ciphertext::from_bytes(ciphertext).unwrap(), key);
                secret.as_bytes().try_into().unwrap()
            }
        }
    )+};
}

pqcrypto!(
    Pq653: sntrup653, Pq761: sntrup761, Pq857: sntrup857,
    Pq953: sntrup953, Pq1013: sntrup1013, Pq1277: sntrup1277
);
